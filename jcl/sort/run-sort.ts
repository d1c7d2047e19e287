import { type KindedBytes, partAt, withBytesAt } from '../bytes/byte-kinds.js';
import type { UtilityContext } from '../utilities/utility.js';
import { fieldsOf, Tester } from './conditions.js';
import type { SortOutput } from './outfil-plan.js';
import { lengthAfter } from './reformat.js';
import { Reformatter, Stopped, withoutRdw, withRdw } from './reformatter.js';
import {
  compareNumbers,
  fits,
  isBytes,
  numberOf,
  orderOf,
  type SortField,
  type SortNumber,
  spell,
} from './sort-field.js';
import type { SortPlan } from './sort-plan.js';
import { inRange, writeOutfil } from './write-outfil.js';

export interface SortResult {
  /** 16 if DFSORT stops. */
  readonly code: number;
  /** Set if it meets a number that it cannot add or convert. */
  readonly abends: boolean;
  /** By DD name. SORTOUT is always among them, unless it stops. */
  readonly outputs: ReadonlyMap<string, readonly KindedBytes[]>;
}

/** Larger groups tell the search nothing more. */
const MAX_GROUP_TOLD = 5;

/** A record with the value of each of its keys. */
interface Keyed {
  readonly record: KindedBytes;
  readonly keys: readonly (Buffer | SortNumber)[];
}

class SortRun {
  /** Whether records may have been written by now. A sort writes none until it has read all. */
  hasStartedOutput: boolean;
  private code = 0;
  private readonly signedZero: boolean;
  private readonly tester: Tester;
  private readonly reformatter: Reformatter;

  constructor(
    private readonly plan: SortPlan,
    private readonly context: UtilityContext,
  ) {
    this.hasStartedOutput = plan.mode !== 'sort';
    this.signedZero = !plan.options.has('NOSZERO');
    this.tester = new Tester(context, this.signedZero);
    this.reformatter = new Reformatter(context, this.tester);
  }

  /** Whether a variable record ends before one of the fields, which only VLSHRT lets pass. */
  private isShort({ bytes }: KindedBytes, fields: readonly SortField[]): boolean {
    if (fields.every(({ offset, size }) => offset + size <= bytes.length)) return false;
    const { options, inrec, outrec } = this.plan;
    this.context.note('sort-short-record');
    if (options.has('VLSHRT') && !inrec && !outrec) return true;
    throw new Stopped();
  }

  private selected(records: readonly KindedBytes[], filter: SortPlan['filter']): readonly KindedBytes[] {
    if (!filter) return records;
    const fields = this.plan.options.has('VLSCMP') ? [] : fieldsOf(filter);
    // A test that cannot be made is false, so that INCLUDE drops the record and OMIT keeps it.
    return records.filter((record) =>
      this.isShort(record, fields) ? filter.kind === 'none' : this.tester.holds(filter, record),
    );
  }

  private keyed(record: KindedBytes): Keyed {
    const { keys } = this.plan;
    const { codes } = this.context;
    this.isShort(record, keys);
    const value = (key: SortField): Buffer | SortNumber =>
      isBytes(key) ? orderOf(partAt(record, key, 0), key, codes) : numberOf(record, key, codes);
    return { record, keys: keys.map(value) };
  }

  private keyOrder(at: number, first: Keyed, second: Keyed): number {
    const a = first.keys[at];
    const b = second.keys[at];
    if (Buffer.isBuffer(a) && Buffer.isBuffer(b)) return Buffer.compare(a, b);
    return a && b && 'value' in a && 'value' in b ? compareNumbers(a, b, this.signedZero) : 0;
  }

  private readonly order = (a: Keyed, b: Keyed): number => {
    for (const [at, key] of this.plan.keys.entries()) {
      const order = this.keyOrder(at, a, b);
      if (order !== 0) return key.descending ? -order : order;
    }
    return 0;
  };

  /** Undefined if a total would overflow, and the two records then stay apart. */
  private added(first: KindedBytes, second: KindedBytes, fields: readonly SortField[]): KindedBytes | undefined {
    const { options } = this.plan;
    const { codes } = this.context;
    if (this.isShort(first, fields) || this.isShort(second, fields)) return undefined;
    let sum = first;
    for (const field of fields) {
      const a = numberOf(first, field, codes);
      const b = numberOf(second, field, codes);
      this.reformatter.metBadDigits ||= !a.valid || !b.valid;
      if (!fits(a.value + b.value, field)) {
        this.code = Number(options.get('OVFLO')?.slice(2) ?? 0);
        if (this.code === 16) throw new Stopped();
        return undefined;
      }
      const printable = field.format === 'ZD' && !options.has('NZDPRINT');
      sum = withBytesAt(sum, field.offset, spell(a.value + b.value, field, printable, codes));
    }
    return sum;
  }

  private summed(sorted: readonly Keyed[], fields: readonly SortField[] | undefined): KindedBytes[] {
    const kept: KindedBytes[] = [];
    for (const [at, next] of sorted.entries()) {
      const before = sorted[at - 1];
      const last = kept.at(-1);
      const isEqual = fields && before && last && this.order(before, next) === 0;
      const sum = isEqual ? this.added(last, next.record, fields) : undefined;
      if (sum) kept[kept.length - 1] = sum;
      else kept.push(next.record);
    }
    return kept;
  }

  private sorted(inputs: readonly (readonly KindedBytes[])[], length: number | undefined): Keyed[] {
    const { plan, order } = this;
    const { listener, reversesTies, codes, note } = this.context;
    const option = (name: string): number | undefined =>
      plan.mode === 'merge' ? undefined : Number(plan.options.get(name)) || undefined;
    const all = inputs.flatMap((input) => {
      const taken = this.selected(input.slice(option('SKIPREC')), plan.filter).slice(0, option('STOPAFT'));
      const records = this.reformatter.reformat(plan.inrec, taken, length).map((record) => this.keyed(record));
      if (plan.mode === 'merge' && records.some((record, at) => order(records[at - 1] ?? record, record) > 0))
        throw new Stopped();
      return records;
    });
    if (plan.mode === 'copy') return all;
    const sorted = (reversesTies ? all.reverse() : all).sort(order);
    if (all.length > 1 && plan.keys.some(isBytes) && codes.tables.dialect.collation === 'ebcdic') note('utility-order');
    for (const [at, next] of listener ? sorted.slice(1).entries() : [])
      listener?.ordered(plan.keys.findIndex((_, key) => this.keyOrder(key, sorted[at] ?? next, next) !== 0));
    return sorted;
  }

  /** What ICETOOL's operator keeps of each group of equal records, and what it does not. */
  private operated(records: readonly KindedBytes[]): { kept: readonly KindedBytes[]; discarded: KindedBytes[] } {
    const { operator, keys } = this.plan;
    if (!operator) return { kept: records, discarded: [] };
    const all = records.map((record) => this.keyed(record));
    const groups: KindedBytes[][] = [];
    for (const [at, next] of all.entries()) {
      const before = all[at - 1];
      const isEqual =
        before && keys.slice(0, operator.keyCount).every((_, key) => this.keyOrder(key, before, next) === 0);
      if (isEqual) groups.at(-1)?.push(next.record);
      else groups.push([next.record]);
    }
    for (const { length } of groups) this.context.listener?.grouped(Math.min(length, MAX_GROUP_TOLD));
    const kept = groups.flatMap((group) => operator.kept(group));
    const isKept = new Set(kept);
    return { kept, discarded: records.filter((record) => !isKept.has(record)) };
  }

  private outfilled(
    outfils: readonly SortOutput[],
    records: readonly KindedBytes[],
    length: number | undefined,
  ): [string, readonly KindedBytes[]][] {
    const taken = new Set<KindedBytes>();
    return outfils
      .toSorted((a, b) => Number(a.saves) - Number(b.saves))
      .flatMap((output) => {
        const { saves, filter, most, codeIfEmpty } = output;
        const given = inRange(output, records);
        const own = (saves ? given.filter((record) => !taken.has(record)) : this.selected(given, filter)).slice(
          0,
          most,
        );
        for (const record of saves ? [] : own) taken.add(record);
        if (own.length === 0) this.code = Math.max(this.code, codeIfEmpty);
        return writeOutfil(output, own, length, this.reformatter, this.context);
      });
  }

  run(inputs: readonly (readonly KindedBytes[])[], length: number | undefined): SortResult {
    const { plan, reformatter } = this;
    const sorted = this.sorted(inputs, length);
    this.hasStartedOutput = true;
    const sortedLength = length && lengthAfter(plan.inrec, length);
    const { kept, discarded } = this.operated(this.summed(sorted, plan.sum));
    const records = reformatter.reformat(plan.outrec, kept, sortedLength);
    const writtenLength = sortedLength && lengthAfter(plan.outrec, sortedLength);
    const bare = (some: readonly KindedBytes[]) => (length === undefined ? some.map(withoutRdw) : some);
    const outputs = new Map([['SORTOUT', bare(records)]]);
    const discard = plan.operator?.discard;
    if (discard) outputs.set(discard, bare(discarded));
    const ofDiscarded = plan.outfils.filter(({ dds }) => discard && dds.includes(discard));
    const ofKept = plan.outfils.filter((output) => !ofDiscarded.includes(output));
    const written = [
      ...this.outfilled(ofKept, records, writtenLength),
      ...this.outfilled(ofDiscarded, discarded, writtenLength),
    ];
    for (const [dd, own] of written) outputs.set(dd, own);
    const whenEmpty = records.length === 0 ? Number(plan.options.get('NULLOUT')?.slice(2) ?? 0) : 0;
    return { code: Math.max(this.code, whenEmpty), abends: reformatter.metBadDigits, outputs };
  }
}

/** `inputs` are SORTIN, or each SORTINnn. `length` is that of their records, and undefined if they are variable. */
export function runSort(
  plan: SortPlan,
  inputs: readonly (readonly KindedBytes[])[],
  length: number | undefined,
  context: UtilityContext,
): SortResult {
  const run = new SortRun(plan, context);
  try {
    return run.run(length === undefined ? inputs.map((records) => records.map(withRdw)) : inputs, length);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    if (context.whole && run.hasStartedOutput && inputs.flat().length > 1) context.note('sort-stopped');
    return { code: 16, abends: false, outputs: new Map() };
  }
}
