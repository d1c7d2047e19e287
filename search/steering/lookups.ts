import type { SeenValue, TraceEvent } from '../../contracts/feedback.js';
import type { CaseSpace } from '../case-space.js';
import type { Attempt } from './attempt.js';
import type { Origins } from './origins.js';
import type { Occurrence, Path } from './path.js';
import { spellOperands, spellValue } from './path.js';
import type { Turn } from './turns.js';
import { isTurned } from './turns.js';
import type { Edit } from './write-operand.js';
import { editFor, withEdits } from './write-operand.js';

const MAX_KEYS = 2000;
/** After this many other keys with no effect, an operand is taken not to come from a table. */
const MAX_IDLE_TRIES = 10;
/** A site is taken for a search of a table once it has been passed this often. */
const LEAST_PASSES = 4;

interface Lookup {
  /** The operand that is looked for. */
  readonly side: number;
  readonly keys: Map<string, SeenValue>;
}

/** Collects the keys of the tables that a program searches. Another key brings other values out of such a table. */
export class Lookups {
  private readonly bySite = new Map<number, Lookup>();
  /** The sites whose operands come out of a table. */
  private readonly dependent = new Set<number>();
  private readonly collected = new WeakSet<Path>();

  constructor(
    private readonly space: CaseSpace,
    private readonly origins: Origins,
  ) {}

  collect(path: Path): void {
    if (this.collected.has(path)) return;
    this.collected.add(path);
    const { run } = path;
    const firsts = new Map<number, TraceEvent>();
    for (const event of run.events) {
      const { sources, holds = [] } = this.space.model.sites[event.site] ?? {};
      const isEquality = holds.includes(1) === holds.includes(-1);
      if (!isEquality || !sources?.[0] || !sources[1]) continue;
      const first = firsts.get(event.site);
      if (!first) firsts.set(event.site, event);
      if (first && event.nth >= LEAST_PASSES) this.note(event, first);
    }
  }

  private note({ site, values }: TraceEvent, first: TraceEvent): void {
    const same = first.values.map((value, side) => spellValue(value) === spellValue(values[side]));
    if (same[0] === same[1]) return;
    const lookup = this.bySite.get(site) ?? { side: same.indexOf(true), keys: new Map() };
    this.bySite.set(site, lookup);
    const key = values[1 - lookup.side];
    // The bytes of an event lie in the answer of its whole run.
    const own = key?.kind === 'text' ? { ...key, bytes: Buffer.from(key.bytes) } : key;
    if (own && lookup.keys.size < MAX_KEYS) lookup.keys.set(spellValue(own), own);
  }

  /** Has the searches before an event look for other keys, and stays with the one that changes its operands. */
  async turn(path: Path, turn: Turn, attempt: Attempt): Promise<Path | undefined> {
    const { site } = turn.event;
    let searches = this.before(path, turn.event);
    for (let tries = 0; !attempt.isSpent && (tries < MAX_IDLE_TRIES || this.dependent.has(site)); tries += 1) {
      const search = searches[tries % searches.length];
      if (!search) break;
      const edit = this.retarget(path, search);
      const child = edit && (await attempt.run(withEdits(this.space, path.input, [edit])));
      const event = child?.find(turn.event);
      if (isTurned(child, turn)) return child;
      if (!child) searches = searches.filter((other) => other !== search);
      if (!event || spellOperands(event) === spellOperands(turn.event)) continue;
      this.dependent.add(site);
      searches = [search];
    }
    return undefined;
  }

  /** The first event of each search of a table that comes before an event. */
  private before({ run }: Path, { site }: Occurrence): TraceEvent[] {
    const end = run.events.findLastIndex((event) => event.site === site);
    return run.events.slice(0, end).filter((event) => event.nth === 0 && this.bySite.has(event.site));
  }

  /** The edit that makes a search look for another key of its table. */
  private retarget({ input }: Path, { site, values, record }: TraceEvent): Edit | undefined {
    const { side = 0, keys } = this.bySite.get(site) ?? {};
    const seen = values[side];
    const goal = this.space.random.pick([...(keys?.values() ?? [])]);
    const [spot] = seen ? this.origins.spotsOf(input, { site, side }, seen, { guesses: false, record }) : [];
    return seen && goal && spot && editFor(this.space, input, spot, { seen, goal, sign: 0 });
  }
}
