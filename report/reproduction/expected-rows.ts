// A file that the port keeps in another form, as runner/MappedOutput.java holds the port to it.

import { asWritten, type ExpectedLine } from '../../compare/compare-file.js';
import { Excuses } from '../../compare/excuses.js';
import { asSlot, MappedFileComparer } from '../../compare/mappings/mapped-file-comparer.js';
import { shapesKey } from '../../compare/mappings/mapping-log.js';
import { dueFields, mayBeAbsent } from '../../compare/mappings/wrong-fields.js';
import { isSameFile } from '../../compare/same-run.js';
import { alignedWith } from '../../compare/unset-storage.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { DataFile } from '../../contracts/program-model.js';
import { legacyStyle } from '../../records/conventions.js';
import type { Binding, BoundFields, ListBinding } from '../../records/mappings/bind-fields.js';
import type { FieldsInUse } from '../../records/mappings/fields-in-use.js';
import type { FileMapping } from '../../records/mappings/file-mapping.js';
import { CopybookForm } from '../../records/mappings/forms/copybook-form.js';
import { CsvForm } from '../../records/mappings/forms/csv-form.js';
import { parseJson } from '../../records/mappings/json-value.js';
import { bytesOf } from '../../records/mappings/plain-value.js';
import { type PortShape, shapeOf } from '../../records/mappings/port-shape.js';
import { entriesInUse, recordToTree } from '../../records/mappings/record-tree.js';
import { NULL, type Path, showPath, textOf } from '../../records/mappings/value.js';
import { showField } from '../../records/show-field.js';
import { conventionsOf } from '../../resources/kinds.js';
import { acceptedValues } from './accepted-values.js';
import { rulesFor } from './allowances.js';
import { type Expected, fieldWords, formName, javaCharset } from './expected-file.js';
import type { ProgramCase } from './program-case.js';
import type { SheetLine } from './sheet.js';

/** A record with the places of its fields in the port's row. */
interface PlacedRecord {
  readonly inUse: FieldsInUse;
  readonly bound: BoundFields;
}

/** What storage that is never set may be in a port. */
const UNSET = ['absent', 'text ', 'number 0 0'];

/** How runner/Rows.java reads the file. */
function formLines(name: string, { form, settings, file }: FileMapping): SheetLine[] {
  const order = file.keys.length > 0 || form.isUnordered ? 'any-order' : 'in-order';
  if (form instanceof CsvForm) {
    const emptyLines = form.skipsEmptyLines ? 'skip' : 'keep';
    const columns = settings.header ? ['header'] : ['columns', ...(settings.port_fields ?? [])];
    const delimiters = [form.delimiter, ...(settings.other_delimiters ?? [])].join('\n');
    return [['rows', name, order, 'csv', delimiters, form.quote, emptyLines, settings.skip_columns ?? 0, ...columns]];
  }
  if (!(form instanceof CopybookForm)) return [['rows', name, order, settings.format ?? 'json']];
  const fields = form.layouts.flatMap((layout, index) =>
    [...layout.fields].map(([own, field]): SheetLine => {
      const words = fieldWords({ ...field, name: `${index}.${own}` }, form.style);
      return ['port_field', name, ...(field.type.kind === 'national' ? words.with(3, 'national') : words)];
    }),
  );
  return [['rows', name, order, 'copybook', form.framings.result, form.length], ...fields];
}

class RowSheet {
  private readonly mapping: FileMapping;

  constructor(
    private readonly comparer: MappedFileComparer,
    private readonly shapes: readonly PortShape[],
    private readonly rules: NonNullable<ProgramCase['spec']['compare']>,
  ) {
    this.mapping = comparer.mapping;
  }

  /** As the port wrote such a record during the run, and else as it would be given one. */
  private place(line: ExpectedLine): PlacedRecord {
    const { pairer } = this.comparer;
    const layouts = [...pairer.layoutsOf(line)];
    const known = this.mapping.form instanceof CopybookForm ? [] : this.shapes;
    const attempts = layouts.flatMap((inUse) => known.map((shape) => ({ inUse, bound: pairer.bind(inUse, shape) })));
    const whole = attempts.filter(({ bound }) => bound.unpaired.length === 0 && bound.bindings.fields.length > 0);
    const [best] = whole.sort((a, b) => a.bound.unused.length - b.bound.unused.length);
    if (best) return best;
    const [inUse = { fields: [], unused: new Set<never>() }] = layouts;
    return { inUse, bound: { ...this.mapping.placingOf(inUse), unpaired: [], unused: [], ambiguous: [] } };
  }

  private cell(record: Buffer, binding: Binding, others: readonly Buffer[]): (string | number)[] | undefined {
    const { mapping } = this;
    const { field, parts, path } = binding;
    const rules = parts.map((part) => rulesFor(asSlot(part), { dd: mapping.file.dd, rules: this.rules })[0]);
    if (rules.every((rule) => rule?.ignore)) return undefined;
    const unset = others.filter((other) => !bytesOf(other, field).equals(bytesOf(record, field)));
    const accepted = [record, ...unset].flatMap((one) => acceptedValues(mapping, one, binding, rules[0]?.tolerance));
    if (mayBeAbsent(mapping, record, binding)) accepted.push('absent');
    if (unset.length > 0) accepted.push(...UNSET);
    const own = mapping.portValue(record, binding);
    const shown = own.kind === 'misfit' ? showField(record, field, mapping.style) : textOf(own);
    return [field.name, mapping.form.nameOf(path), showPath(path), shown, ...new Set(accepted)];
  }

  /** A place at which the port must have nothing. */
  private nothingAt(path: Path): string[] {
    return ['', this.mapping.form.nameOf(path), showPath(path), '', 'absent'];
  }

  private pastList(record: Buffer, list: ListBinding, { bindings }: BoundFields): Path {
    const hasOwnValue = bindings.fields.some(({ field }) => field === list.counter);
    const count = hasOwnValue ? undefined : entriesInUse(record, list, this.mapping.style);
    return [...list.path, count ?? list.room];
  }

  cellsOf(line: ExpectedLine, others: readonly Buffer[]): (string | number)[][] {
    const { mapping } = this;
    const { inUse, bound } = this.place(line);
    const { fields, lists } = bound.bindings;
    const ends = lists.map((list) => this.pastList(line.spelt, list, bound));
    if (mapping.form instanceof CsvForm && mapping.form.isPositional) ends.push([String(fields.length + 1)]);
    const due = dueFields(mapping, line.spelt, inUse, bound);
    const cells = due.map((binding) => this.cell(line.spelt, binding, others)).filter((cell) => cell !== undefined);
    return [...cells, ...ends.map((path) => this.nothingAt(path))];
  }

  /** For people to read: the file as a port might write it. What its form cannot hold is empty. */
  sample(lines: readonly ExpectedLine[]): Buffer {
    const { mapping } = this;
    const trees = lines.map((line) => {
      const { inUse, bound } = this.place(line);
      const bindings = mapping.form instanceof CsvForm ? mapping.placingOf(inUse).bindings : bound.bindings;
      const read = (binding: Binding) => mapping.given(line.spelt, binding);
      return recordToTree(line.spelt, bindings, mapping.style, read).value;
    });
    return mapping.form.write(trees);
  }
}

/** The forms that the port may give a mapped file, of which the first is the COBOL's own. None if the rules ignore it. */
export function expectedRows(
  programCase: ProgramCase,
  target: TargetConfig,
  file: DataFile,
  ofTable?: FileMapping,
): Expected[] {
  const { model, spec, input, legacy, runsWithOtherInitialBytes, portShapes = {} } = programCase;
  const index = model.files.indexOf(file);
  const rules = spec.compare ?? [];
  const conventions = conventionsOf(file, target, legacyStyle(model.charset, spec.dialect.sign));
  const mapping = ofTable ?? conventions.mapping;
  const comparer = mapping && new MappedFileComparer(mapping, conventions, new Excuses(rules));
  if (!comparer || comparer.isIgnored) return [];
  const shapes = (portShapes[shapesKey(model.name, file.dd)] ?? []).map((text) => shapeOf(parseJson(text) ?? NULL));
  const sheet = new RowSheet(comparer, shapes, rules);
  const own = (file.output && legacy.files[index]) || asWritten(file, input.files[index]);
  const others = file.output ? runsWithOtherInitialBytes.flatMap(({ files }) => files[index] ?? []) : [];
  const all = [own, ...others.filter((other) => !isSameFile(own, other))].map((one) => comparer.expectedLines(one));
  return all.map((lines, form) => {
    const name = formName(file.dd, form);
    const aligned = alignedWith(lines, all);
    const cells = lines.flatMap((line, at) => {
      const fills = aligned.flatMap((other) => other[at]?.spelt ?? []);
      return sheet.cellsOf(line, fills).map((cell): SheetLine => ['cell', name, at + 1, ...cell]);
    });
    return {
      name,
      bytes: sheet.sample(lines),
      form: ['rows', lines.length, javaCharset(comparer.mapping.form.encoding)],
      lines: [...formLines(name, comparer.mapping), ...cells],
    };
  });
}
