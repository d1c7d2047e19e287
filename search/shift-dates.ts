// Moves all the dates of a case by the same number of days. Their order and spans stay, so the case keeps its path.
import type { Case } from '../contracts/case.js';
import type { Entry } from './corpus.js';
import { fieldOf, findDays, withDaysMoved } from './date-spots.js';
import { Draft } from './draft.js';
import type { MakeDateMover } from './move-dates.js';
import { addsTo } from './smallest-takers.js';

const MAX_DATES = 10;
const MAX_KEPT = 1500;

/** The ends of months of each length, in or near a year. Programs often accept only certain years. */
export function monthEndsNear(year: number): string[] {
  const fourth = 4 * Math.round(year / 4);
  const leap = fourth % 100 === 0 && fourth % 400 !== 0 ? fourth + 4 : fourth;
  const common = year % 4 === 0 ? year + 1 : year;
  const ofYear = ['01-01', '01-31', '04-30', '08-31', '12-31'].map((day) => `${year}-${day}`);
  return [`${leap}-02-28`, `${leap}-02-29`, `${common}-02-28`, ...ofYear];
}

/** Cases that take each branch with each date field at each kind of month end, as far as they can. */
export const dateShifts: MakeDateMover = (space, explorer) => {
  const seen = new Map<string, Set<number>>();
  const casesFrom = async ({ input, branches }: Entry): Promise<Case[]> => {
    const dates = findDays(new Draft(space, input));
    const tries = space.random.sample([...dates], MAX_DATES).flatMap(([spot, time]) =>
      monthEndsNear(new Date(time).getUTCFullYear()).flatMap((day, kind) => {
        const key = `${fieldOf(spot)} ${kind}`;
        const known = seen.get(key) ?? new Set<number>();
        seen.set(key, known);
        if (branches.every((branch) => known.has(branch))) return [];
        return [{ known, input: withDaysMoved(space, input, dates, Date.parse(day) - time) }];
      }),
    );
    const { first } = await explorer.observe(tries.map((one) => one.input));
    // In a case of several records, another record may have taken the branch, so all that might add one are kept.
    return tries.flatMap((one, at) => {
      const run = first[at];
      if (!run || run.doubt) return [];
      return addsTo(one.known, run.branches) || input.files.some((rows) => rows.length > 1) ? [one.input] : [];
    });
  };
  return { mostCases: MAX_KEPT, casesFrom };
};
