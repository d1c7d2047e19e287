import type { Case, Row } from '../../contracts/case.js';
import type { Design, InputNotes } from '../../contracts/design.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { writeCell } from '../../records/table-row.js';
import { isSetting } from '../../resources/kinds.js';
import { unqualified } from '../../rules/review/used-tables.js';
import { CaseSpace } from '../case-space.js';
import type { Random } from '../random.js';
import { inPattern } from './calendar.js';
import { everydayValue } from './everyday-values.js';
import { type Meaning, meaningOf } from './field-meaning.js';
import { valueFrom } from './field-value.js';

/** A file, the PARM, SYSIN or a table. */
export interface Input {
  readonly index: number;
  readonly file: DataFile;
  readonly notes?: InputNotes;
  /** For each of its layouts. */
  readonly meanings: readonly (readonly Meaning[])[];
  /** The longest layout of its first form. */
  readonly usual: number;
}

/** A record, or a row with the names of its columns that are NULL. */
export type Entry = Row & { readonly nulls?: readonly string[] };

/** A program's inputs with its tables among them, and what each field means. */
export class InputSpace {
  /** The files in the document's order, then the tables. */
  readonly inputs: readonly Input[];
  readonly cases: CaseSpace;
  readonly clock: string;

  constructor(
    readonly model: ProgramModel,
    design: Design | undefined,
    spec: Pick<ProgramSpec, 'parm' | 'dialect' | 'clock'>,
    random: Random,
  ) {
    const { files } = model;
    this.clock = spec.clock;
    this.cases = new CaseSpace(model, spec, random);
    const rank = ({ notes }: Input): number => (notes && design ? design.inputs.indexOf(notes) : files.length);
    const inputs = [...files.entries()]
      .filter(([index]) => this.cases.inputs.includes(index))
      .map(([index, file]): Input => {
        const table = file.table && design?.tables.find(({ name }) => unqualified(name) === unqualified(file.dd));
        const notes = design?.inputs.find(({ dd }) => dd === file.dd);
        const meanings = file.layouts.map((_, layout) =>
          this.cases
            .fieldsOf(index, layout)
            .slice(0, file.table?.columns.length)
            .map((domain) => {
              const said = (table?.columns ?? notes?.fields)?.find(({ name }) => name === domain.slot.name);
              return meaningOf(domain, model.links[domain.slot.link]?.texts ?? [], said?.label, said?.remark);
            }),
        );
        const longest = Math.max(...file.layouts.map(({ form, size }) => (form === 0 ? size : 0)));
        const usual = Math.max(
          0,
          file.layouts.findIndex(({ form, size }) => form === 0 && size === longest),
        );
        return { index, file, notes, meanings, usual };
      });
    this.inputs = withDatesShared(inputs).sort((a, b) => rank(a) - rank(b));
  }

  /** A record with the given values, and everyday ones for the rest. */
  makeRow(
    { index, file, meanings }: Input,
    layout: number,
    step: number,
    given: (meaning: Meaning) => Buffer | undefined,
  ): Row {
    const values = (meanings[layout] ?? []).map((meaning, at) => {
      const { domain, date } = meaning;
      // A PARM's date is the day of the run, and no record should be later than it.
      const today = isSetting(file) && date ? valueFrom(domain, inPattern(this.clock.slice(0, 10), date)) : undefined;
      return (
        given(meaning) ??
        today ??
        everydayValue(meaning, step, at + 5 * index, this.clock) ??
        this.cases.values.typical(domain)
      );
    });
    // After the columns of a row come the fields that say which are NULL.
    const rest = this.cases.fieldsOf(index, layout).slice(values.length);
    return { bytes: Buffer.concat([...values, ...rest.map((domain) => this.cases.values.plain(domain))]), layout };
  }

  /** The data in the order that each input must have. Records that repeat a unique key or lack their parent are left out. */
  settle(entries: ReadonlyMap<Input, readonly Entry[]>): Case {
    const files: (readonly Row[])[] = [];
    for (const input of this.inputs) {
      const [{ index, file }, own = []] = [input, entries.get(input)];
      const isBare = isSetting(file) && own.length === 0;
      files[index] = isBare
        ? [this.makeRow(input, input.usual, 1, () => undefined)]
        : own.map((entry) => withNulls(file, entry));
    }
    const arranged = this.model.files.map((_, index) => this.cases.arrange(index, files[index] ?? []));
    return { files: this.cases.join(arranged, false) };
  }
}

function withNulls({ table }: DataFile, { bytes, layout, nulls = [] }: Entry): Row {
  const row = Buffer.from(bytes);
  for (const column of table?.columns ?? []) if (nulls.includes(column.value.name)) writeCell(row, column, null);
  return { bytes: row, layout };
}

/** The columns of a table that may be NULL. */
export function nullableIn({ table }: DataFile): string[] {
  return table?.columns.flatMap(({ null_at, value }) => (null_at === undefined ? [] : value.name)) ?? [];
}

/** A field that is compared with a date, or moved to one, is a date whatever its name. */
function withDatesShared(inputs: readonly Input[]): Input[] {
  const dates = inputs.flatMap(({ meanings }) => meanings.flat()).filter(({ date }) => date);
  const shared = (meaning: Meaning): Meaning => {
    const { link, size } = meaning.domain.slot;
    const twin = dates.find(({ domain: { slot } }) => slot.link === link && slot.size === size);
    return { ...meaning, date: meaning.date ?? twin?.date };
  };
  return inputs.map((input) => ({ ...input, meanings: input.meanings.map((layout) => layout.map(shared)) }));
}
