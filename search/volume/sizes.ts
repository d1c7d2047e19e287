import { MOST_COPIES } from './series.js';

/** The search itself makes cases of this size. */
const SMALL = 40;
/** Just past the usual size of a chunk, and a multiple of none. */
export const FIRST_SIZE = 1003;
/** Sizes at which programmers often cut, beside those that the two programs name. */
const ROUND_SIZES = [1000, 1024];
/** Where a Java short wraps. */
const SHORT_LIMIT = 2 ** 15;

/** Up to this size, a limit may be a table that takes long to fill. */
const LARGEST_TABLE = 10_000;

/**
 * Costs are counted in probes passed, so that the sizes are the same on every machine. Ten million take the COBOL about a
 * second. More is spent on crossing a limit than on size alone, and most on filling a table, since a branch may hang on it.
 */
export const ALLOWANCES = {
  /** For the record that makes the program do the most. */
  main: {
    largest: 3.5e6,
    pastLimit: 20e6,
    pastTable: 160e6,
    aroundLimits: 4e6,
    records: 14_000,
    limitsUpTo: MOST_COPIES,
  },
  /** For that record as one long group. */
  group: { largest: 0, pastLimit: 0, pastTable: 10e6, aroundLimits: 1e6, records: 1200, limitsUpTo: LARGEST_TABLE },
  other: { largest: 0, pastLimit: 0, pastTable: 10e6, aroundLimits: 1e6, records: 1200, limitsUpTo: 5000 },
};
export type Allowance = (typeof ALLOWANCES)[keyof typeof ALLOWANCES];

/** What a run with this many copies took. */
export interface Measure {
  readonly size: number;
  readonly cost: number;
  readonly bytes: number;
}

export interface SizeFacts {
  /** The counts at which the COBOL's tables are full or its counters wrap, and the numbers in the port's code. */
  readonly capacities: readonly number[];
  readonly portNumbers: readonly string[];
  /** Two runs of different sizes, the smaller first. There are none if the COBOL does not get through FIRST_SIZE. */
  readonly measures?: readonly [Measure, Measure];
  readonly mostBytes: number;
  readonly allowance: Allowance;
}

function limitsAmong(numbers: readonly (string | number)[]): number[] {
  const counts = numbers.map(Number).filter((one) => Number.isInteger(one) && one > SMALL && one <= MOST_COPIES);
  return [...new Set(counts)].sort((a, b) => a - b);
}

/** Two records past a limit show what follows the first that does not fit. */
function sizePast(limit: number): number {
  return Math.min(MOST_COPIES, limit + 2);
}

/** The sizes at and just past each limit, in turn, as far as they add up to no more than `records`. */
function sizesAround(limits: readonly number[], records: number): number[] {
  const sizes: number[] = [];
  let left = records;
  for (const limit of new Set(limits)) {
    if (2 * limit > left) continue;
    sizes.push(limit, limit + 1);
    left -= 2 * limit;
  }
  return sizes;
}

/** The largest size that costs no more than this. A cost that grows faster than the size is taken to grow as its square. */
function affordable(cost: number, { measures, mostBytes }: SizeFacts): number {
  if (!measures) return FIRST_SIZE;
  const [small, large] = measures;
  const growth = Math.log(large.cost / small.cost) / Math.log(large.size / small.size);
  const byCost = (cost / large.cost) ** (growth > 1.2 ? 1 / 2 : 1);
  return Math.min(MOST_COPIES, Math.floor(large.size * Math.min(byCost, mostBytes / large.bytes)));
}

/**
 * The next size to try between one on which the sides agree and one on which they differ. Most differences start at a
 * limit, so the sizes around those are halved first.
 */
export function sizeBetween(agrees: number, differs: number, limits: readonly (string | number)[]): number {
  const around = limitsAmong([...limits, ...ROUND_SIZES, SHORT_LIMIT, 2 * SHORT_LIMIT, MOST_COPIES]).flatMap(
    (limit) => [limit - 1, limit, limit + 1],
  );
  const between = around.filter((size) => size > agrees && size < differs);
  return between[between.length >> 1] ?? Math.floor((agrees + differs) / 2);
}

/** The sizes to try, in rising order. The largest crosses every limit below it, but only the others end on one. */
export function planSizes(facts: SizeFacts): number[] {
  const { capacities, portNumbers, measures, allowance } = facts;
  const own = limitsAmong(capacities);
  const ports = limitsAmong(portNumbers);
  const canCross = (limit: number): boolean =>
    limit <= allowance.limitsUpTo &&
    sizePast(limit) <= affordable(limit <= LARGEST_TABLE ? allowance.pastTable : allowance.pastLimit, facts);
  const crossed = [...own, ...ports, SHORT_LIMIT].filter(canCross).map(sizePast);
  const largest = Math.max(FIRST_SIZE, affordable(allowance.largest, facts), ...crossed);
  const costOfRecord = measures ? measures[1].cost / measures[1].size : 0;
  const records = Math.min(allowance.records, allowance.aroundLimits / costOfRecord);
  const limits = [...own, ...ROUND_SIZES, ...ports].filter((limit) => limit < largest);
  return [...new Set([...sizesAround(limits, records), FIRST_SIZE, largest])].sort((a, b) => a - b);
}

/** A total of unique keys needs a few more copies than a round number. */
const MOST_TO_OVERFLOW = 1.05 * MOST_COPIES;

/** The sizes of a batch that balances: the one at which its total overflows, or else as near to that as is allowed. */
export function planBalancedSizes(overflowsAt: number, facts: SizeFacts): number[] {
  const { pastLimit, largest } = facts.allowance;
  const canOverflow =
    overflowsAt <= MOST_TO_OVERFLOW && Math.min(overflowsAt, MOST_COPIES) <= affordable(pastLimit, facts);
  const last = canOverflow ? overflowsAt : affordable(largest, facts);
  return last > FIRST_SIZE ? [FIRST_SIZE, last] : [FIRST_SIZE];
}
