// Where a case has dates.
import type { Case } from '../contracts/case.js';
import type { CaseSpace } from './case-space.js';
import { datesInText } from './date-dials.js';
import { isDate } from './dates.js';
import { type Cell, Draft } from './draft.js';
import { inPattern } from './groups/calendar.js';

const MAX_CELLS = 400;
const PATTERNS = ['yyyy-mm-dd', 'yyyy/mm/dd', 'yyyymmdd', 'dd.mm.yyyy', 'mm/dd/yyyy', 'dd/mm/yyyy'];
/** Many numbers can be read in these, so they count only in a field of just that size. */
const SHORT_PATTERNS = ['yyyyddd', 'yyyymm', 'yymmdd'];

/** A date in a case. It begins in a cell, and if it is text it may go on through the next ones. */
export interface DateSpot {
  readonly cell: Cell;
  readonly pattern: string;
  /** In delimited text, how far into the cell it begins. */
  readonly at?: number;
}

function isPacked({ domain }: Cell): boolean {
  return domain.slot.type.kind === 'packed' || domain.slot.type.kind === 'binary';
}

export function dateAt(draft: Draft, { cell, pattern, at = 0 }: DateSpot): string {
  const { domain, file, row } = cell;
  if (domain.range && (isPacked(cell) || domain.range.digits === pattern.length))
    return String(domain.toNumber(draft.get(cell)) ?? '').padStart(pattern.length, '0');
  const offset = domain.slot.offset + at;
  return draft.rows(file)[row]?.bytes.toString('latin1', offset, offset + pattern.length) ?? '';
}

function patternsOf(cell: Cell): string[] {
  const { range, slot } = cell.domain;
  if (slot.rule?.format) return /mm|ddd/i.test(slot.rule.format) ? [slot.rule.format.toLowerCase()] : [];
  if (range?.scale) return [];
  const size = range?.digits ?? slot.size;
  return [...(size >= 2 ? PATTERNS : []), ...SHORT_PATTERNS.filter(({ length }) => length === size)];
}

/** Of a case with very many fields, those that the program decides on come first, and the rest are left out. */
export function findDates(draft: Draft): DateSpot[] {
  const cells = draft.cells(() => true);
  const deciding = cells.filter(({ domain }) => domain.slot.decides);
  const chosen = cells.length <= MAX_CELLS ? cells : [...new Set([...deciding, ...cells])].slice(0, MAX_CELLS);
  return chosen.flatMap((cell): DateSpot[] => {
    const text = cell.domain.slot.grammar ? draft.get(cell).toString('latin1') : '';
    const inText = datesInText(text).filter(({ isUsual }) => isUsual);
    if (inText.length > 0) return inText.map(({ pattern, at }) => ({ cell, pattern, at }));
    const pattern = patternsOf(cell).find((one) => {
      const text = dateAt(draft, { cell, pattern: one });
      const at = one.indexOf('yyyy');
      return /^\d/.test(text) && (at < 0 || /^(19|20|21)/.test(text.slice(at))) && isDate(text, one);
    });
    return pattern ? [{ cell, pattern }] : [];
  });
}

export function writeDate(draft: Draft, { cell, pattern, at = 0 }: DateSpot, text: string): boolean {
  const { domain, file, row } = cell;
  if (domain.range && (isPacked(cell) || domain.range.digits === pattern.length))
    return draft.set(cell, domain.fromNumber(BigInt(text.replace(/\D/g, ''))));
  return draft.patch(file, row, domain.slot.offset + at, Buffer.from(text, 'latin1'));
}

/** The same for a field in any record of its file. */
export function fieldOf({ cell: { file, domain } }: DateSpot): string {
  return `${file} ${domain.slot.offset} ${domain.slot.name}`;
}

function timeAt(draft: Draft, spot: DateSpot): number {
  const text = dateAt(draft, spot);
  const part = (name: string): number | undefined => {
    const at = spot.pattern.indexOf(name);
    return at < 0 ? undefined : Number(text.slice(at, at + name.length));
  };
  return Date.UTC(part('yyyy') ?? 0, (part('mm') ?? 1) - 1, part('ddd') ?? part('dd'));
}

/** The dates that name one day, each with its time in milliseconds. */
export function findDays(draft: Draft): Map<DateSpot, number> {
  const isDay = ({ pattern }: DateSpot): boolean =>
    pattern.includes('yyyy') && pattern.includes('dd') && !pattern.includes('hh');
  return new Map(
    findDates(draft)
      .filter(isDay)
      .map((spot) => [spot, timeAt(draft, spot)]),
  );
}

export function withDaysMoved(space: CaseSpace, input: Case, days: Iterable<[DateSpot, number]>, byMs: number): Case {
  const draft = new Draft(space, input);
  for (const [spot, time] of days)
    writeDate(draft, spot, inPattern(new Date(time + byMs).toISOString().slice(0, 10), spot.pattern));
  return draft.finish();
}
