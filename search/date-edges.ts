// Finds the day on which a path changes, as on a birthday. What the program compares there may be far from any date.
import type { Case } from '../contracts/case.js';
import type { Entry } from './corpus.js';
import { type DateSpot, fieldOf, findDays, withDaysMoved } from './date-spots.js';
import { Draft } from './draft.js';
import type { MakeDateMover } from './move-dates.js';

const DAY_MS = 86_400_000;
const LIMITS = [Date.UTC(1900, 0, 1), Date.UTC(2099, 11, 31)];
const MAX_DATES = 6;
const MAX_KEPT = 400;
/** A date is followed to an edge from this many cases that lose the same branches. */
const CASES_AN_EDGE = 2;

/** Moved by `same` days, a date leaves the path as it is. Moved by `other`, it does not. */
interface Span {
  readonly day: [DateSpot, number];
  same: number;
  other: number;
}

/** For each date field, the cases on both sides of a day on which the program starts to go another way. */
export const dateEdges: MakeDateMover = (space, explorer) => {
  const followed = new Map<string, number>();
  const casesFrom = async ({ input, branches }: Entry): Promise<Case[]> => {
    const moved = ({ day }: Span, days: number): Case => withDaysMoved(space, input, [day], days * DAY_MS);
    const lostBy = async (cases: readonly Case[]): Promise<string[]> =>
      (await explorer.observe(cases)).first.map((run) => {
        const taken = new Set(run.branches);
        return branches.filter((branch) => !taken.has(branch)).join();
      });
    const days = space.random.sample([...findDays(new Draft(space, input))], MAX_DATES);
    const all = days.flatMap((day) =>
      LIMITS.map((limit): Span => ({ day, same: 0, other: (limit - day[1]) / DAY_MS })),
    );
    const lost = await lostBy(all.map((span) => moved(span, span.other)));
    const spans = all.filter(({ day, other }, at) => {
      const key = `${fieldOf(day[0])} ${other > 0} ${lost[at]}`;
      followed.set(key, (followed.get(key) ?? 0) + 1);
      return lost[at] && (followed.get(key) ?? 0) <= CASES_AN_EDGE;
    });
    const middleOf = ({ same, other }: Span): number => Math.trunc((same + other) / 2);
    for (let open = spans; open.length > 0; open = open.filter(({ same, other }) => Math.abs(other - same) > 1)) {
      const lostHalfway = await lostBy(open.map((span) => moved(span, middleOf(span))));
      for (const [at, span] of open.entries()) span[lostHalfway[at] ? 'other' : 'same'] = middleOf(span);
    }
    return spans.flatMap((span) => [moved(span, span.same), moved(span, span.other)]);
  };
  return { mostCases: MAX_KEPT, casesFrom };
};
