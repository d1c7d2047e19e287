import type { TraceEvent } from '../../contracts/feedback.js';
import type { Site } from '../../contracts/program-model.js';
import { groupBy } from '../../system/group-by.js';
import { otherSigns, type Turn } from './turns.js';

/** The rounds of a loop are told apart up to this many. */
const MAX_ROUNDS = 32;
const OVERFLOWS = [1];

/** The first or the last test of a site for one record. A result counts as a test of whether it overflows. */
export interface OuterTest {
  readonly turn: Turn;
  /** How often the site had been tested for that record before. */
  readonly round: number;
  /** The same wherever that site has the same outcome, in the same round of its loop and on the same side of the gate. */
  readonly key: string;
  /** What the key would be after the turn. */
  readonly turnedKey: string;
}

/** A total may need several records to overflow. A scan of text has a round for each character, and all are alike. */
function roundOf({ kind }: Site, event: TraceEvent, first: TraceEvent): number {
  if (kind === 'result') return Math.min(event.nth, 1);
  const round = event.nth - first.nth;
  const [operand] = round > 1 ? event.values : [];
  return operand?.kind === 'text' && operand.bytes.length === 1 ? 1 : Math.min(round, MAX_ROUNDS);
}

export function outerTests(sites: readonly Site[], events: readonly TraceEvent[], gate: number): OuterTest[] {
  const passed = new Set(events.slice(events.findIndex(({ branch }) => branch === gate)));
  const testOf = (event: TraceEvent, first: TraceEvent): OuterTest[] => {
    const site = sites[event.site];
    const holds = site?.kind === 'result' ? OVERFLOWS : site?.holds;
    if (!site || !holds) return [];
    const isHolding = holds.includes(event.sign);
    const round = roundOf(site, event, first);
    const place = `${event.site} ${round} ${passed.has(event)} ${event.wrapped}`;
    const turn = { event, signs: isHolding ? otherSigns(holds) : holds };
    return [{ turn, round, key: `${place} ${isHolding}`, turnedKey: `${place} ${!isHolding}` }];
  };
  return [...groupBy(events, ({ record, site }) => [`${record} ${site}`]).values()].flatMap(([first, ...later]) =>
    first ? [first, ...later.slice(-1)].flatMap((event) => testOf(event, first)) : [],
  );
}
