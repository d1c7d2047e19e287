// The second pass. It follows the ranges of values over the states that the first pass found, so a flag that
// records the outcome of a test keeps the ranges of its two settings apart.
import type { DataItem } from '../../data/data-item.js';
import type { State } from '../explore.js';
import type { FlowNode } from '../flow-node.js';
import type { Arithmetic, Cell } from './cells.js';
import { capacityOf, numberType, pictureOf } from './place.js';
import { type Ranges, union, widened } from './ranges.js';
import { type Transfer, Transfers } from './transfers.js';
import { ValueTable } from './value-table.js';

/** In visits to states and changes to cells: a few seconds. */
const MAX_WORK = 10_000_000;
/** How often a cell may grow at the head of a loop before it jumps to the next limit, and before it jumps past all. */
const FREE_GROWTHS = 2;
const LIMITED_GROWTHS = 12;

interface Visit {
  readonly state: State;
  readonly transfer?: Transfer;
  /** By successor. */
  next: (Visit | undefined)[];
  position: number;
  sources: number;
  values?: ValueTable;
  isPending: boolean;
  readonly taken: Set<State>;
  growths?: Map<number, number>;
}

export interface Followed {
  /** The states that can come after each one that is reached. */
  readonly edges: ReadonlyMap<State, Iterable<State>>;
  /** The items that a test may read as numbers while they hold something else. */
  readonly unsure: ReadonlySet<DataItem>;
}

/** The states that can be reached, each before those that follow it, but for the edges that close a loop. */
function inOrder(start: State): State[] {
  const finished: State[] = [];
  const seen = new Set([start]);
  const path = [{ state: start, tried: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    if (top.tried === top.state.next.length) {
      finished.push(top.state);
      path.pop();
      continue;
    }
    const next = top.state.next[top.tried];
    top.tried += 1;
    if (!next || seen.has(next)) continue;
    seen.add(next);
    path.push({ state: next, tried: 0 });
  }
  return finished.reverse();
}

function grown(cell: Cell | undefined, old: Ranges, joined: Ranges, count: number): Ranges {
  const type = cell?.place && numberType(cell.place);
  if (!cell?.place || !type) return count > LIMITED_GROWTHS ? union(cell?.anything ?? [], joined) : joined;
  if (count <= FREE_GROWTHS) return joined;
  const capacity = capacityOf(type, cell.place.size);
  if (count > LIMITED_GROWTHS + FREE_GROWTHS) return union(capacity, joined);
  const limits = count > LIMITED_GROWTHS ? [] : [...cell.limits];
  return widened(old, joined, [...limits, 0n, ...pictureOf(type).flat(), ...capacity.flat()]);
}

function listVisits(states: readonly State[], transfers: Transfers): Visit[] {
  const byNode = new Map<FlowNode, Transfer | undefined>();
  const visits = new Map<State, Visit>();
  for (const [position, state] of states.entries()) {
    const { node, next } = state;
    if (!byNode.has(node)) byNode.set(node, node.step && transfers.of(node.step, next.length));
    const transfer = byNode.get(node);
    visits.set(state, { state, transfer, next: [], position, sources: 0, isPending: false, taken: new Set() });
  }
  for (const visit of visits.values()) {
    visit.next = visit.state.next.map((state) => state && visits.get(state));
    for (const next of visit.next) if (next) next.sources += 1;
  }
  return [...visits.values()];
}

function arrive(to: Visit, from: Visit, values: ValueTable, transfers: Transfers): void {
  const closesLoop = to.position <= from.position;
  const merge = (old: Ranges, other: Ranges, cell: number): Ranges => {
    transfers.work += 1;
    const joined = union(old, other);
    if (joined === old || !closesLoop) return joined;
    to.growths ??= new Map();
    const count = (to.growths.get(cell) ?? 0) + 1;
    to.growths.set(cell, count);
    return grown(transfers.cells.all[cell], old, joined, count);
  };
  const merged = to.values && (to.sources > 1 || closesLoop) ? to.values.merged(values, merge) : values;
  if (merged === to.values) return;
  to.values = merged;
  to.isPending = true;
}

/** Undefined if it takes too much work. */
export function followRanges(start: State, arithmetic: Arithmetic): Followed | undefined {
  const states = inOrder(start);
  const steps = [...new Set(states.map(({ node }) => node))].flatMap(({ step }) => step ?? []);
  const transfers = new Transfers(steps, arithmetic);
  const visits = listVisits(states, transfers);
  if (!visits[0] || !transfers.connect(MAX_WORK)) return undefined;
  visits[0].values = new ValueTable();
  visits[0].isPending = true;
  while (visits.some(({ isPending }) => isPending)) {
    transfers.work += visits.length;
    for (const visit of visits) {
      const { values, transfer, isPending } = visit;
      if (!isPending || !values) continue;
      visit.isPending = false;
      transfers.work += 8;
      for (const [successor, next] of visit.next.entries()) {
        const onward = next && transfer ? transfer(values, successor) : values;
        if (!next || !onward) continue;
        visit.taken.add(next.state);
        arrive(next, visit, onward, transfers);
      }
      if (transfers.work > MAX_WORK) return undefined;
    }
  }
  const reached = visits.filter(({ values }) => values !== undefined);
  return { edges: new Map(reached.map(({ state, taken }) => [state, taken])), unsure: transfers.unsure };
}
