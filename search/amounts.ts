import type { Case, Row } from '../contracts/case.js';
import { recordCount } from '../contracts/case.js';
import { absolute, powerOfTen } from '../records/decimal.js';
import type { CaseSpace } from './case-space.js';
import { dialsOfCell } from './dials.js';
import type { Domain } from './domain.js';
import { Draft, lastKeyCell } from './draft.js';
import type { Random } from './random.js';

/** A record is copied so often. One case then tries that many amounts. */
const COPIES = 30;
const MAX_ROWS = 12;

function isAmount({ range, listed, slot }: Domain): boolean {
  return range !== undefined && !listed && slot.decides && !slot.rule?.format && (range.scale > 0 || range.digits <= 7);
}

/** A number of about the same size, so that the record most often goes the same way through the program. */
function nearby(random: Random, at: bigint): bigint {
  const digits = String(absolute(at)).length;
  const unit = powerOfTen(Math.max(1, digits - random.pick([0, 1, 1, 2])));
  const rest = random.digits(digits + 3) % unit;
  const round = random.pick([1n, 1n, 1n, 5n, 10n, 25n, 100n]);
  return (at / unit) * unit + (at < 0n ? -1n : 1n) * (rest - (rest % round));
}

/** The share of the amounts that change, and of those the share that fill their pictures, where a `double` loses places. */
interface Spread {
  readonly share: number;
  readonly large: number;
}

/** Gives some amounts of a record other values. Keys stay, so that the records still join. */
function scatter(draft: Draft, file: number, row: number, keys: ReadonlySet<number>, { share, large }: Spread): void {
  const { random } = draft.space;
  const cells = draft
    .cellsOf(file, row)
    .filter(({ domain }) => domain.slot.grammar || (isAmount(domain) && !keys.has(domain.slot.link)));
  for (const cell of cells) {
    const isWhole = cell.domain.range?.scale === 0;
    const dial = random.chance(isWhole ? share / 2 : share) ? random.pick(dialsOfCell(draft, cell)) : undefined;
    if (!dial) continue;
    const isLarge = dial.max === cell.domain.range?.max && random.chance(large);
    draft.set(cell, dial.bytes(isLarge ? random.digits(String(dial.max).length) % dial.max : nearby(random, dial.at)));
  }
}

/**
 * The case with many other amounts. A half-cent behind a second calculation, or a `double` that is off by a cent, shows
 * on one amount in thousands, and no branch leads there.
 */
export function withOtherAmounts(space: CaseSpace, base: Case, keys: ReadonlySet<number>): Case {
  const { random } = space;
  const draft = new Draft(space, base);
  const hasAmounts = (file: number, row: number): boolean =>
    draft.cellsOf(file, row).some(({ domain }) => domain.slot.grammar || isAmount(domain));
  const records = space.inputs.flatMap((file) =>
    [...draft.rows(file).keys()].slice(0, 4 * MAX_ROWS).map((row) => ({ file, row })),
  );
  const withAmounts = records.filter(({ file, row }) => hasAmounts(file, row));
  const share = random.pick([0.3, 0.6, 1]);
  const spread = { share, large: random.pick([0, 0, 0, 0.4]) };
  for (const { file, row } of withAmounts) if (random.chance(share)) scatter(draft, file, row, keys, spread);
  const { file = 0, row = 0 } = random.pick(withAmounts) ?? {};
  const record = draft.rows(file)[row];
  if (!record || recordCount(base) > MAX_ROWS || space.mostRows(file) < COPIES) return draft.finish();
  draft.editRows(file).splice(row + 1, 0, ...Array<Row>(COPIES).fill(record));
  const key =
    lastKeyCell(draft, file, row) ??
    (random.chance(0.5)
      ? random.pick(draft.cellsOf(file, row).filter(({ domain }) => keys.has(domain.slot.link)))
      : undefined);
  for (let copy = row + 1; copy <= row + COPIES; copy += 1) {
    scatter(draft, file, copy, keys, spread);
    if (key) draft.set({ ...key, row: copy }, space.values.typical(key.domain));
  }
  return draft.finish();
}

/** The case with other values for a few of its amounts. So little changes that its totals can be mended. */
export function withFewOtherAmounts(space: CaseSpace, base: Case, keys: ReadonlySet<number>): Case {
  const { random } = space;
  const draft = new Draft(space, base);
  const mayHoldAmount = (domain: Domain): boolean =>
    domain.range
      ? isAmount(domain) && domain.range.scale > 0 && !keys.has(domain.slot.link)
      : !domain.slot.rule?.format;
  const dials = draft.cells(mayHoldAmount).flatMap((cell) => random.pick(dialsOfCell(draft, cell)) ?? []);
  const count = random.pick([1, 1, 2, Math.ceil(dials.length / 2)]);
  for (const dial of random.sample(dials, count)) draft.set(dial.cell, dial.bytes(nearby(random, dial.at)));
  return draft.finish();
}
