import type { Field } from '../../contracts/field.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { EIB } from '../cics/translate-tokens.js';
import type { DataItem } from '../data/data-item.js';
import { flatten } from '../data/flatten.js';
import { descendants, inTable, lineage, recordOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';

/** The DD names of the file of calls, and of the file of what each call left behind. */
export const [CALLS, RESULTS] = ['CALLS', 'RESULTS'];
/** The field that follows the arguments, and holds RETURN-CODE after a call. */
export const RETURN_CODE = 'CALL-RETURN-CODE';
const RETURN_CODE_DIGITS = 9;

/** Whether it is a record of CALLS or RESULTS, in which each argument has a fixed place whatever its tables hold. */
export function holdsCall({ name }: DataItem): boolean {
  return name === 'LOCKSTEP-CALL' || name === 'LOCKSTEP-RESULT';
}

/** An elementary item of a call. One in a table has a field for each entry, as in `RATE(2)`. */
export interface CallEntry {
  readonly item: DataItem;
  readonly field: Field;
}

function entriesOf(item: DataItem, first: Field): CallEntry[] {
  const tables = lineage(item).filter(({ occurs }) => occurs);
  let places = [{ offset: first.offset, subscripts: [] as number[] }];
  for (const { size, occurs } of tables.toSorted((a, b) => lineage(a).length - lineage(b).length)) {
    places = places.flatMap(({ offset, subscripts }) =>
      Array.from({ length: occurs?.max ?? 1 }, (_, at) => ({
        offset: offset + at * size,
        subscripts: [...subscripts, at + 1],
      })),
    );
  }
  const isPlain = tables.length === 0 || item.name === 'FILLER';
  return places.map(({ offset, subscripts }) => ({
    item,
    field: { ...first, offset, name: isPlain ? item.name : `${item.name}(${subscripts})` },
  }));
}

/** One call of a subprogram as a record: its arguments back to back, and then the return code. */
export class CallRecord {
  readonly areas: readonly DataItem[];
  readonly returnCode: Field;
  private readonly starts = new Map<DataItem, number>();

  constructor({ name, place, procedure, source }: Program) {
    const refusal = (why: Reason): UserError =>
      new UserError(reason('subprogram-not-verifiable', { name, why }), place);
    this.areas = procedure.using.flatMap(({ item }) => (item && item.name !== EIB ? [item] : []));
    if (procedure.using.some(({ from }) => source.tokens[from - 1]?.text === 'VALUE'))
      throw refusal(reason('takes-by-value'));
    const pointer = this.items.find(({ type }) => type?.kind === 'address');
    if (pointer) throw refusal(reason('takes-address', { name: pointer.name }));
    let offset = 0;
    for (const area of this.areas) {
      this.starts.set(area, offset);
      offset += area.size;
    }
    const type = { digits: RETURN_CODE_DIGITS, scale: 0, signed: true, sign_leading: false, sign_separate: false };
    this.returnCode = { name: RETURN_CODE, offset, size: RETURN_CODE_DIGITS, type: { kind: 'zoned', ...type } };
  }

  get size(): number {
    return this.returnCode.offset + this.returnCode.size;
  }

  get items(): DataItem[] {
    return this.areas.flatMap((area) => descendants(area));
  }

  /** Where an item lies in the record, if it is part of an argument. An item in a table stands for its first entry. */
  fieldOf(item: DataItem): Field | undefined {
    const start = this.starts.get(recordOf(item));
    const { name, offset, size, type = { kind: 'text' } } = item;
    return start === undefined ? undefined : { name, offset: start + offset, size, type };
  }

  /** With FILLER, and with those that redefine others. */
  get entries(): CallEntry[] {
    return this.items.flatMap((item) => {
      const first = item.type && this.fieldOf(item);
      return first ? entriesOf(item, first) : [];
    });
  }

  /** All that a name can stand for: each item outside a table, and each entry of a table, as in `RATE(2)`. */
  get fields(): Field[] {
    const whole = this.items.flatMap((item) => (inTable(item) ? [] : (this.fieldOf(item) ?? [])));
    const entries = [...this.starts].flatMap(([area, start]) =>
      flatten(area)
        .filter(({ name }) => name.endsWith(')'))
        .map((field) => ({ ...field, offset: start + field.offset })),
    );
    return [...whole, ...entries].filter(({ name }) => name !== 'FILLER');
  }
}
