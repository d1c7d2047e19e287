import { withoutSubscripts } from '../../contracts/field.js';
import type { DataFile, Layout } from '../../contracts/program-model.js';
import { type Reason, reason } from '../../contracts/reason.js';
import type { BoundFields } from '../../records/mappings/bind-fields.js';
import { bindFields } from '../../records/mappings/bind-fields.js';
import type { FieldsInUse } from '../../records/mappings/fields-in-use.js';
import type { PortRow } from '../../records/mappings/file-form.js';
import type { FileMapping } from '../../records/mappings/file-mapping.js';
import { quoted } from '../../records/mappings/plain-value.js';
import { columnsShape, mergeShapes, type PortShape } from '../../records/mappings/port-shape.js';
import type { Misfit } from '../../records/mappings/value.js';
import type { PairedRow } from './row-pairer.js';

const MAX_NAMED = 12;

/** An input in which the port's names for some fields are not certain. */
export interface GuessedInput {
  readonly file: DataFile;
  readonly fields: readonly string[];
  readonly mayGoByOrder: boolean;
  /** Whether the sides have agreed on no case with records in it. */
  readonly alwaysDiffers: boolean;
}

const bareNames = (fields: readonly { name: string }[]): string[] => fields.map(({ name }) => withoutSubscripts(name));

/**
 * What all cases have shown of one mapped file. A row that lacks a field, or cannot be read, is a defect of the port.
 * If every row is so, it is the configuration that is wrong.
 */
export class PartnerLog {
  /** For each layout, all that the rows for it have had. */
  readonly shapes = new Map<FieldsInUse, PortShape>();
  private readonly seen = new WeakSet<BoundFields>();
  private readonly paired = new Set<string>();
  private readonly unpaired = new Map<string, BoundFields>();
  private unreadable?: Reason;
  private hasRead = false;
  private hasHeader?: boolean;
  /** What the sides have done on the cases with records in the file. */
  private readonly asInput = new Set<'agreed' | 'differed'>();

  constructor(private readonly mapping: FileMapping) {}

  /** Whether a row's cells are the names of the fields. */
  private isHeader({ values: [value] }: PortRow): boolean {
    const { file, settings } = this.mapping;
    if (settings.format !== 'csv' || settings.header || value?.kind !== 'object') return false;
    const cells = [...value.properties.values()].map((cell) => (cell.kind === 'text' ? cell.text : ''));
    const namesMost = ({ fields }: Layout): boolean =>
      2 * bindFields(fields, columnsShape(cells), settings).bindings.fields.length >= cells.length;
    return [...file.written_layouts, ...file.layouts].some(namesMost);
  }

  noteRows(rows: readonly PortRow[] | Misfit, expected: number): void {
    if (!('length' in rows)) {
      this.unreadable ??= rows.why;
      return;
    }
    const [first] = rows;
    if (!first) return;
    if (this.hasHeader !== false) this.hasHeader = rows.length === expected + 1 && this.isHeader(first);
    this.hasRead ||= rows.some(({ values }) => values.length > 0);
    if (!this.hasRead) this.unreadable ??= reason('row-malformed', { row: quoted(first.shown) });
  }

  /** A record and a row that are not surely each other's show what the port has, and not what it lacks. */
  notePair({ inUse, shape, bound }: PairedRow, isSure: boolean): void {
    if (this.seen.has(bound)) return;
    const { fields, lists } = bound.bindings;
    const counters = lists.flatMap(({ counter }) => counter ?? []);
    for (const name of bareNames([...fields.flatMap(({ parts }) => parts), ...counters])) this.paired.add(name);
    if (!isSure) return;
    for (const name of bareNames(bound.unpaired)) if (!this.unpaired.has(name)) this.unpaired.set(name, bound);
    if (fields.length > 0) this.shapes.set(inUse, mergeShapes(this.shapes.get(inUse), shape));
    this.seen.add(bound);
  }

  noteInput(agrees: boolean): void {
    this.asInput.add(agrees ? 'agreed' : 'differed');
  }

  private whyUnpaired(): Reason | undefined {
    const { file, settings, form } = this.mapping;
    const missing = [...this.unpaired].filter(([name]) => !this.paired.has(name));
    const bound = missing[0]?.[1];
    if (!bound) return undefined;
    const { dd } = file;
    if (settings.format === 'csv' && !settings.header && !settings.port_fields) {
      const fields = bound.unpaired.map(({ name }) => name).slice(0, MAX_NAMED);
      return reason('mapping-column-count', { dd, columns: bound.unused.length, count: bound.unpaired.length, fields });
    }
    const [unsure] = bound.ambiguous;
    if (unsure) {
      const what = reason('names-ambiguous', { field: unsure.name, candidates: unsure.candidates });
      return reason('about-file', { file: dd, what });
    }
    const fields = missing.map(([name]) => name).slice(0, MAX_NAMED);
    const spare = bound.unused.map((path) => form.nameOf(path)).slice(0, MAX_NAMED);
    return spare.length > 0
      ? reason('mapping-fields-unpaired', { dd, fields, spare })
      : reason('mapping-fields-lacking', { dd, fields });
  }

  /** What is wrong with the configuration of the file as the port writes it. */
  get outputFault(): Reason | undefined {
    const { dd } = this.mapping.file;
    if (this.hasHeader) return reason('mapping-has-header', { dd });
    if (this.unreadable && !this.hasRead) return reason('mapping-never-read', { dd, why: this.unreadable });
    return this.whyUnpaired();
  }

  /** Undefined unless the sides have differed on a case with records in the file, and some name in it is a guess. */
  get guessedInput(): GuessedInput | undefined {
    if (!this.asInput.has('differed')) return undefined;
    const { file, lengths } = this.mapping;
    const blank = Buffer.alloc(file.max_length, ' ');
    const placings = file.layouts.map(({ fields }) => this.mapping.placingOf(lengths.inUse(blank, fields)));
    const fields = [...new Set(placings.flatMap(({ guessed }) => guessed.map(withoutSubscripts)))];
    const mayGoByOrder = placings.every((placing) => placing.mayGoByOrder);
    return fields.length > 0 ? { file, fields, mayGoByOrder, alwaysDiffers: !this.asInput.has('agreed') } : undefined;
  }
}
