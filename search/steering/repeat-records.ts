// Fills a table whose entries each take several records, or must each have another key or the next number.
import type { TraceEvent } from '../../contracts/feedback.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import type { Site } from '../../contracts/program-model.js';
import type { CaseSpace } from '../case-space.js';
import { Draft } from '../draft.js';
import { Attempt } from './attempt.js';
import { measure, type Path } from './path.js';
import { type Goal, isMet, type Turn, testsFlag, turnTowards } from './turns.js';

/** A limit that is further away is left to the large cases. */
const MAX_REPEATS = 24;
const MAX_LENGTH = 12;
const MAX_GROUPS_TRIED = 4;
const MAX_DEPARTURES = 6;
const RUNS_A_REPEAT = 60;
const TRIES_A_REPEAT = 4;

/** The branches that count an operand up towards the other, where a few more counts would turn the test. */
export function countingBranches(site: Site | undefined, { event, signs }: Turn): number[] {
  const gap = measure(event);
  if (!gap || gap.scale > 0 || Math.abs(Number(gap.value)) > MAX_REPEATS) return [];
  const [first, second] = site?.sources ?? [];
  const rising = signs.some((sign) => sign > event.sign) ? first?.counted_in : undefined;
  const falling = signs.some((sign) => sign < event.sign) ? second?.counted_in : undefined;
  return [...(rising ?? []), ...(falling ?? [])];
}

/** Records in a row that belong together. */
interface Group {
  readonly last: number;
  readonly length: number;
}

/**
 * The groups that a record may be in, the likeliest first. Records belong together if the program starts on the first of
 * them as it does on the one that follows them.
 */
export function groupsAround(events: readonly Pick<TraceEvent, 'record' | 'site'>[], record: number): Group[] {
  const starts = new Map(events.toReversed().map((event) => [event.record, event.site]));
  const first = record - (placeOfRecord(record)?.row ?? -1);
  const whole: Group[] = [];
  const others: Group[] = [];
  for (let length = 1; length <= MAX_LENGTH; length += 1) {
    for (let last = record; last < record + length; last += 1) {
      const start = last - length + 1;
      if (start < first) continue;
      if (starts.has(start) && starts.get(start) === starts.get(last + 1)) whole.push({ last, length });
      else if (last === record) others.push({ last, length });
    }
  }
  return [...whole, ...others].slice(0, MAX_GROUPS_TRIED);
}

/** The tests that lead elsewhere for the records after `last` than for the `length` before them. */
function departuresOfCopy(sites: readonly Site[], { run }: Path, last: number, length: number): Turn[] {
  const originals = new Map<string, TraceEvent>();
  const turns: Turn[] = [];
  for (const event of run.events) {
    const { record, site } = event;
    const key = `${record > last ? record - length : record} ${site}`;
    if (record > last - length && record <= last && !originals.has(key)) originals.set(key, event);
    if (record <= last || record > last + length) continue;
    turns.push(...turnTowards(sites, event, originals.get(key)));
    originals.delete(key);
  }
  return turns;
}

type Mark = Pick<TraceEvent, 'branch' | 'record'>;

export type TurnBack = (path: Path, departure: Turn, attempt: Attempt) => Promise<Path | undefined>;

/** Copies the records that took a branch, and steers each copy along the path of its original. */
export class Repeater {
  constructor(
    private readonly space: CaseSpace,
    private readonly attempt: Attempt,
    private readonly turnBack: TurnBack,
  ) {}

  /** The path with one more copy of a group, if that copy takes the branches of `marks` too or meets the goal. */
  private async copy(
    path: Path,
    { last, length }: Group,
    marks: readonly Mark[],
    goal: Goal,
  ): Promise<Path | undefined> {
    const { file = 0, row = 0 } = placeOfRecord(last) ?? {};
    const draft = new Draft(this.space, path.input);
    const rows = draft.editRows(file);
    rows.splice(row + 1, 0, ...rows.slice(row + 1 - length, row + 1));
    const attempt = new Attempt(this.attempt.follow, path, RUNS_A_REPEAT, 0);
    const counts = (one: Path, shift: number): boolean =>
      marks.every(({ branch, record }) => isMet(one, { branch, leave: false, record: record + shift }));
    const tried = new Set<number>();
    let child = await attempt.run(draft.finish());
    while (child && !isMet(child, goal) && !counts(child, length)) {
      const departures = departuresOfCopy(this.space.model.sites, child, last, length);
      const open = departures.filter(({ event }) => !tried.has(event.site));
      // A flag most often differs because the original has set it, or as the result of another departure.
      const departure = open.find(({ event }) => !testsFlag(this.space.model.sites[event.site])) ?? open[0];
      if (!departure || attempt.isSpent || tried.size === MAX_DEPARTURES) return undefined;
      tried.add(departure.event.site);
      // A loop over the table rightly runs once more for the copy. To undo that would lose the original.
      const turned = await this.turnBack(child, departure, attempt);
      if (turned && counts(turned, 0)) child = turned;
    }
    return child;
  }

  /** Copies a group again and again. Once one copy has counted, the next gets several tries. */
  private async fill(start: Path, group: Group, marks: readonly Mark[], goal: Goal): Promise<Path | undefined> {
    let path: Path | undefined = start;
    for (let repeats = 0; path && repeats <= MAX_REPEATS && !isMet(path, goal); repeats += 1) {
      const shift = repeats * group.length;
      const shifted = marks.map(({ branch, record }) => ({ branch, record: record + shift }));
      let child: Path | undefined;
      for (let tries = repeats === 0 ? 1 : TRIES_A_REPEAT; tries > 0 && !child; tries -= 1)
        child = await this.copy(path, { ...group, last: group.last + shift }, shifted, goal);
      path = child;
    }
    return path && isMet(path, goal) ? path : undefined;
  }

  /** A path that meets the goal, by taking the branch more often than `path` does. */
  async repeat(path: Path, branch: number, goal: Goal): Promise<Path | undefined> {
    const { events } = path.run;
    const taking = events.filter((event) => event.branch === branch);
    // Only the first is sure to have been followed by a count, and only the last to be after all that sets the counter.
    const counted = this.space.random.pick([...taking.slice(0, 1), ...taking.slice(-1)]);
    if (!counted) return undefined;
    for (const group of groupsAround(events, counted.record)) {
      const end = events.findLast((event) => event.record === group.last && event.branch >= 0) ?? counted;
      const filled = await this.fill(path, group, [counted, end], goal);
      if (filled) return filled;
    }
    return undefined;
  }
}
