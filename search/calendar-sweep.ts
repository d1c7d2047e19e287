import type { Case } from '../contracts/case.js';
import type { CaseSpace } from './case-space.js';
import type { Entry } from './corpus.js';
import { type DateSpot, dateAt, fieldOf, findDates, writeDate } from './date-spots.js';
import { isDate } from './dates.js';
import { Draft } from './draft.js';
import type { Explorer } from './explorer.js';
import { inPattern } from './groups/calendar.js';

/** Dates are looked for in this many cases, each of no more than this many records. */
const [MAX_CASES, MAX_RECORDS] = [150, 12];
const [BASES_TRIED, BASES_SWEPT, MAX_PLACES] = [8, 2, 8];

/** Enough to tell whether a run looks at a date at all. */
const PROBES = ['2023-02-29', '2024-02-29', '2023-12-31', '1900-01-01', '2400-06-15'];
const DAYS = [
  ...[1900, 2000, 2023, 2024, 2100, 2400].flatMap((year) =>
    ['01-01', '01-31', '02-28', '02-29', '02-30', '03-01', '12-31'].map((day) => `${year}-${day}`),
  ),
  ...['03', '04', '05', '06', '07', '08', '09', '10', '11'].flatMap((month) => [
    `2023-${month}-30`,
    `2023-${month}-31`,
  ]),
  // The ends of two-digit windows, days whose week belongs to another year, and the start of an era in Japan.
  ...['1949-12-31', '1950-01-01', '1969-12-31', '1999-12-31', '2049-12-31', '2050-01-01'],
  ...['2021-01-03', '2024-12-30', '2019-04-30', '2019-05-01', '2023-13-01', '2023-00-01', '2023-01-00', '2023-01-32'],
];

interface Base {
  readonly input: Case;
  readonly spot: DateSpot;
}

/** The case with a day at one spot. The dates in `together` move by as many years, so that spans stay short. */
function withDay(space: CaseSpace, { input, spot }: Base, day: string, together: readonly DateSpot[] = []): Case[] {
  const draft = new Draft(space, input);
  const yearAt = (at: DateSpot): number => Number(dateAt(draft, at).slice(at.pattern.indexOf('yyyy')).slice(0, 4));
  const others = spot.pattern.includes('yyyy') ? together : [];
  const years = Number(day.slice(0, 4)) - yearAt(spot);
  for (const other of others.filter(({ pattern }) => pattern.includes('yyyy'))) {
    const [text, at] = [dateAt(draft, other), other.pattern.indexOf('yyyy')];
    const moved = text.slice(0, at) + String(yearAt(other) + years) + text.slice(at + 4);
    if (isDate(moved, other.pattern)) writeDate(draft, other, moved);
  }
  return writeDate(draft, spot, inPattern(day, spot.pattern)) ? [draft.finish()] : [];
}

/** For each field that holds a date, small cases in which it does: those that go furthest into the program first. */
function findBases(space: CaseSpace, entries: readonly Entry[], isLate: () => boolean): Base[][] {
  const places = new Map<string, Base[]>();
  const small = entries.filter(({ clean, size }) => clean && size <= MAX_RECORDS);
  const depth = ({ branches, size }: Entry): number => branches.length / (10 + size);
  for (const { input } of small.sort((a, b) => depth(b) - depth(a)).slice(0, MAX_CASES)) {
    if (places.size > 0 && isLate()) break;
    for (const spot of findDates(new Draft(space, input))) {
      const key = fieldOf(spot);
      if (!places.get(key)?.push({ input, spot })) places.set(key, [{ input, spot }]);
    }
  }
  // A number that only happens to read as a date does so in few cases.
  return [...places.values()].sort((a, b) => b.length - a.length).slice(0, MAX_PLACES);
}

/**
 * Puts each awkward day of the calendar into each field that holds dates. The guided search can miss one: a port's
 * leap-year rule is wrong on one day in a century, where the COBOL takes no branch that other days do not take.
 */
export async function sweepCalendar(
  space: CaseSpace,
  explorer: Explorer,
  entries: readonly Entry[],
  isLate: () => boolean,
): Promise<Case[]> {
  const swept: Case[] = [];
  for (const bases of findBases(space, entries, isLate)) {
    if (swept.length > 0 && isLate()) break;
    const tried = [...bases.slice(0, BASES_TRIED / 2), ...space.random.sample(bases, BASES_TRIED / 2)];
    const scored: { base: Base; paths: number }[] = [];
    for (const base of new Set(tried)) {
      const { first } = await explorer.observe(PROBES.flatMap((day) => withDay(space, base, day)));
      scored.push({ base, paths: new Set(first.map(({ branches }) => branches.join())).size });
    }
    const best = scored.sort((a, b) => b.paths - a.paths).slice(0, BASES_SWEPT);
    for (const [rank, { base }] of best.entries()) {
      const together = rank > 0 ? findDates(new Draft(space, base.input)) : [];
      swept.push(...DAYS.flatMap((day) => withDay(space, base, day, together)));
    }
  }
  return swept;
}
