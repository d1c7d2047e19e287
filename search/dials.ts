import type { Case } from '../contracts/case.js';
import { powerOfTen } from '../records/decimal.js';
import { formatDecimal } from '../records/number.js';
import { isShared } from '../resources/kinds.js';
import type { CaseSpace } from './case-space.js';
import { dateDialsIn, hasUsualDate } from './date-dials.js';
import { isDate } from './dates.js';
import type { Dial } from './dial.js';
import type { Domain, Range } from './domain.js';
import { type Cell, Draft } from './draft.js';
import { withToken } from './text/tokens.js';

const DAY_MS = 86_400_000;
const LEAST_DATE = 16_010_101n;
const [FIRST_YEAR, LAST_YEAR] = [1601, 9999];

/** A date in text has two: its month, counted from the year 0, and its day, counted from 1970. */
function dateDials(cell: Cell, text: string): Dial[] {
  if (!cell.domain.slot.rule?.format?.toLowerCase().startsWith('yyyy-mm-dd')) return [];
  const withDay = (day: string): Buffer => Buffer.from(day + text.slice(10), 'latin1');
  const dayOf = (year: number): bigint => BigInt(Date.UTC(year, 0, 1) / DAY_MS);
  const inMonth = (month: bigint): Buffer => {
    const start = `${month / 12n}-${String((month % 12n) + 1n).padStart(2, '0')}-`;
    return withDay(isDate(start + text.slice(8, 10), 'yyyy-mm-dd') ? start + text.slice(8, 10) : `${start}28`);
  };
  const [year = 0, month = 1, day = 1] = text.slice(0, 10).split('-').map(Number);
  if (!(year >= FIRST_YEAR)) return [];
  return [
    {
      cell,
      at: BigInt(12 * year + month - 1),
      min: BigInt(12 * FIRST_YEAR),
      max: BigInt(12 * LAST_YEAR),
      bytes: inMonth,
    },
    {
      cell,
      at: BigInt(Date.UTC(year, month - 1, day) / DAY_MS),
      min: dayOf(FIRST_YEAR),
      max: dayOf(LAST_YEAR),
      bytes: (days) => withDay(new Date(Number(days) * DAY_MS).toISOString().slice(0, 10)),
    },
  ];
}

/** The dials that can reach a condition. A table's keys are none: turning one only parts its row from the others. */
export function dialsOf(draft: Draft, isWanted = (_: Domain): boolean => true): Dial[] {
  const isKey = ({ file, domain: { slot } }: Cell): boolean => {
    const resource = draft.space.model.files[file];
    return isShared(resource) && slot.offset < (resource?.keys[0]?.size ?? 0) && !slot.rule?.format;
  };
  return draft
    .cells((domain) => (domain.slot.decides || domain.slot.grammar !== undefined) && !domain.listed && isWanted(domain))
    .filter((cell) => !isKey(cell))
    .flatMap((cell) => dialsOfCell(draft, cell));
}

/** Each number in text is one. It keeps its decimals, or leaves out their last zeros. In delimited text it may get two. */
function tokenDials({ values, random }: CaseSpace, cell: Cell, text: string): Dial[] {
  return [...text.matchAll(/(?<![\w.])\d{1,12}(?:\.(\d{1,6}))?(?![\d.])/g)].map(
    ({ 0: word, 1: decimals = '', index }) => {
      const scale = decimals.length || (cell.domain.slot.grammar ? random.pick([0, 0, 0, 1, 2, 2]) : 0);
      const zeros = decimals ? random.pick([/$/, /$/, /\.?0+$/]) : /\.0+$/;
      const width = /^0\d+$/.test(word) ? word.length : 0;
      const spell = (value: bigint): string => formatDecimal(value, scale).replace(zeros, '').padStart(width, '0');
      const token = { from: index, to: index + word.length };
      return {
        cell,
        at: BigInt(word.replace('.', '')) * powerOfTen(scale - decimals.length),
        min: 0n,
        max: powerOfTen(Math.max(7, word.length) + scale) - 1n,
        bytes: (value) => values.fromText(cell.domain, withToken(text, token, spell(value))),
      };
    },
  );
}

function numberDials(draft: Draft, cell: Cell, { min, max, scale }: Range): Dial[] {
  const { domain } = cell;
  const at = domain.numberIn(draft.rows(cell.file)[cell.row]?.bytes ?? Buffer.alloc(0));
  if (at === undefined) return [];
  const plain: Dial = { cell, at, min, max, bytes: (value) => domain.fromNumber(value) };
  if (scale !== 0 || at < LEAST_DATE) return [plain];
  const dates = dateDialsIn(cell, String(at), (text) => domain.fromNumber(BigInt(text)));
  return hasUsualDate(String(at)) ? dates : [plain, ...dates];
}

export function dialsOfCell(draft: Draft, cell: Cell): Dial[] {
  const { domain } = cell;
  if (domain.range) return numberDials(draft, cell, domain.range);
  const text = draft.get(cell).toString('latin1');
  const ruled = dateDials(cell, text);
  if (ruled.length > 0) return ruled;
  const dates = dateDialsIn(cell, text, (moved) => Buffer.from(moved, 'latin1'));
  // A number as a person types it, on a card.
  const isTyped = /^[1-9]\d*(\.\d+)? +$/.test(text) && !domain.slot.rule?.format && !hasUsualDate(text);
  return domain.slot.grammar || isTyped ? [...dates, ...tokenDials(draft.space, cell, text.trimEnd())] : dates;
}

export function withDialAt(space: CaseSpace, base: Case, dial: Dial, value: bigint): Case | undefined {
  const draft = new Draft(space, base);
  return value >= dial.min && value <= dial.max && draft.set(dial.cell, dial.bytes(value)) ? draft.finish() : undefined;
}
