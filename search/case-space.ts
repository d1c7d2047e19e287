import type { Case, Row } from '../contracts/case.js';
import type { Field } from '../contracts/field.js';
import type { DataFile, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { encodeText, padded } from '../records/charset.js';
import { legacyStyle } from '../records/conventions.js';
import { readNumber } from '../records/number.js';
import type { RecordStyle } from '../records/style.js';
import { isSetting, isTyped, kindOf } from '../resources/kinds.js';
import { withParents } from '../resources/segment/segment-tables.js';
import { Domain } from './domain.js';
import type { Answers } from './open-questions.js';
import type { Random } from './random.js';
import { RecordForms } from './record-forms.js';
import { RowOrder } from './row-order.js';
import { TableKeeper } from './table-keeper.js';
import { Values } from './values.js';

/** Enough for page breaks and for most tables to fill. No change makes a file longer than this, or than it was. */
export const MAX_ROWS = 1200;
/** A file whose records have more fields than this has only a few of them. */
const WIDE = { fields: 1000, rows: 3 };

/** All the valid cases of one program: how to make a record, and how to bring any case back among them. */
export class CaseSpace {
  readonly values: Values;
  readonly forms: RecordForms;
  readonly tables: TableKeeper;
  /** The files that a case can vary. */
  readonly inputs: readonly number[];
  private readonly domains: readonly (readonly (readonly Domain[])[])[];
  private readonly style: RecordStyle;
  private readonly parm?: Row;
  private readonly startingForms: readonly (readonly number[] | undefined)[];
  private readonly orders: readonly RowOrder[];

  constructor(
    readonly model: ProgramModel,
    readonly spec: Pick<ProgramSpec, 'parm' | 'dialect'> &
      Answers &
      Partial<Pick<ProgramSpec, 'clock' | 'other_clocks' | 'test_data' | 'text_without'>>,
    readonly random: Random,
  ) {
    this.style = legacyStyle(model.charset, spec.dialect.sign);
    this.orders = model.files.map((file) => new RowOrder(file, spec.dialect, this.style));
    this.startingForms = model.files.map((file) => kindOf(file).startingForms?.(file));
    this.values = new Values(model, random);
    this.parm = spec.parm === undefined ? undefined : { bytes: encodeText(spec.parm, model.charset), layout: 0 };
    const isFixed = (file: DataFile): boolean => isSetting(file) && this.parm !== undefined;
    this.inputs = model.files.flatMap((file, index) =>
      file.input && file.layouts.length > 0 && !isFixed(file) ? [index] : [],
    );
    // Test data is held against no port, so it may use the code page of the program's literals unasked.
    const charset = spec.charset ?? (spec.test_data === undefined ? undefined : model.charset);
    this.domains = model.files.map((file) => {
      // A PARM travels as an argument, which only ASCII does unchanged.
      const limits = isSetting(file) ? { ...model, charset: ['ascii'] } : model;
      const text_without = isSetting(file) ? undefined : spec.text_without;
      const said = { charset, text_without, signs: isTyped(file) ? undefined : spec.signs };
      return isFixed(file)
        ? []
        : file.layouts.map(({ fields }) => fields.map((slot) => new Domain(slot, limits, this.style, said)));
    });
    this.forms = new RecordForms(model.files, this.domains);
    this.tables = new TableKeeper(this);
  }

  /** The clocks beside the usual one that the search gives to cases. Test data is made for one clock. */
  get searchedClocks(): readonly string[] {
    return (this.model.traits.reads_clock && this.spec.target && this.spec.other_clocks) || [];
  }

  fieldsOf(file: number, layout: number): readonly Domain[] {
    return this.domains[file]?.[layout] ?? [];
  }

  mostRows(file: number): number {
    return this.fieldsOf(file, 0).length > WIDE.fields ? WIDE.rows : MAX_ROWS;
  }

  makeRow(file: number, layout: number, value: (domain: Domain) => Buffer): Row {
    return { bytes: Buffer.concat(this.fieldsOf(file, layout).map(value)), layout };
  }

  /** A layout of the strictest form, at any of its lengths. The program shows later if it wants another form. */
  pickLayout(file: number, forms: readonly number[] = this.startingForms[file] ?? [0]): number {
    const layouts = this.model.files[file]?.layouts ?? [];
    const form = this.random.pick(forms);
    return this.random.pick(layouts.flatMap((layout, index) => (layout.form === form ? [index] : []))) ?? 0;
  }

  /** A record in a layout, with those of its bytes that are valid there, and typical values for the rest. */
  recast(file: number, bytes: Buffer, layout: number): Row {
    return this.makeRow(file, layout, (domain) => {
      const kept = domain.of(bytes);
      const value = kept.length > 0 && domain.slot.type.kind === 'text' ? padded(kept, domain.slot.size) : kept;
      return value.length === domain.slot.size && domain.accepts(value) ? value : this.values.typical(domain);
    });
  }

  /** The parts of each key of a file that no two records share. */
  uniqueKeysOf(index: number): Pick<Field, 'offset' | 'size'>[][] {
    const file = this.model.files[index];
    return file ? kindOf(file).uniqueKeys(file) : [];
  }

  /** Where any sign is valid, one number has two spellings. */
  private keyPart(field: Field | Pick<Field, 'offset' | 'size'>, bytes: Buffer): string {
    const number = 'type' in field && this.spec.signs === 'any' ? readNumber(bytes, field, this.style) : undefined;
    return number?.toString() ?? bytes.toString('latin1', field.offset, field.offset + field.size);
  }

  /** Puts records in the order that the file must have, and drops those that repeat a key which must be unique. */
  arrange(index: number, rows: readonly Row[]): Row[] {
    const file = this.model.files[index];
    if (!file?.input) return [];
    if (file.table) return this.tables.arrange(index, file.table, rows);
    if (isSetting(file))
      return [this.parm ?? rows[0] ?? this.makeRow(index, 0, (domain) => this.values.typical(domain))];
    let arranged = rows.map((row) => {
      const forms = this.forms.expectedOf(index, row);
      return forms ? this.recast(index, row.bytes, this.pickLayout(index, forms)) : row;
    });
    arranged = kindOf(file).arrange?.(file, arranged, this.spec.dialect) ?? arranged;
    arranged = this.orders[index]?.sorted(arranged) ?? arranged;
    for (const fields of this.uniqueKeysOf(index)) {
      const seen = new Set<string>();
      arranged = arranged.filter(({ bytes }) => {
        const key = fields.map((field) => this.keyPart(field, bytes)).join();
        return seen.size < seen.add(key).size;
      });
    }
    return arranged;
  }

  /** The case with every file arranged. Its fields must be valid already. */
  settle(files: readonly (readonly Row[])[]): Case {
    const arranged = this.model.files.map((_, index) => this.arrange(index, files[index] ?? []));
    return { files: this.join(arranged, true) };
  }

  /** Sees that each row of a table, and each segment of a database, has its parent. */
  join(files: Case['files'], adopts: boolean): Case['files'] {
    return withParents(this.model.files, this.tables.join(files, adopts), (index, rows) => this.arrange(index, rows));
  }
}
