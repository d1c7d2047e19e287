// The first pass. It follows constants, and keeps apart the states of a node that know different ones.
import { type FlowNode, TooLarge } from './flow-node.js';
import { eitherByte, type Known, MAX_AREA } from './known-values.js';
import type { Area } from './ranges/place.js';

const MAX_NODES = 200_000;
/** How many known bytes may be looked at in one try: a second or two. */
const MAX_WORK = 30_000_000;
/** How many bits may be looked at to find the live bytes: a few seconds. */
const MAX_LIVE_WORK = 20_000_000_000;
/** Past this many different states at one node, a new one is merged with its nearest. Fewer is quicker and shows less. */
const MANY_STATES = 24;
const FEW_STATES = 2;
/** In a graph of more nodes, there is no hope of following every byte. */
const MAX_NODES_FOR_ALL_BYTES = 30_000;
/** States that differ in a decisive byte are merged only past this many times the limit. */
const DECISIVE_FACTOR = 4;

interface Point {
  readonly node: FlowNode;
  readonly successors: Point[];
  readonly predecessors: Point[];
  /** A bit for each byte whose value can still decide a branch. */
  live: bigint;
  readonly states: KnowingState[];
}

/** A node, with some of the runs that come to it. */
export interface State {
  readonly node: FlowNode;
  /** The state that follows on the way to each successor, where that can be taken. */
  next: readonly (State | undefined)[];
}

interface KnowingState extends State {
  readonly point: Point;
  known: Known;
}

function listPoints(start: FlowNode): Point[] {
  const points = new Map<FlowNode, Point>();
  const pointOf = (node: FlowNode): Point => {
    const point = points.get(node) ?? { node, successors: [], predecessors: [], live: 0n, states: [] };
    points.set(node, point);
    return point;
  };
  const pending = new Set([pointOf(start)]);
  const growing: Point[] = [];
  for (const point of pending) {
    pending.delete(point);
    if (points.size > MAX_NODES) throw new TooLarge();
    if (point.node.grows && !growing.includes(point)) growing.push(point);
    for (const node of point.node.successors().slice(point.successors.length)) {
      if (!points.has(node)) pending.add(pointOf(node));
      point.successors.push(pointOf(node));
      pointOf(node).predecessors.push(point);
    }
    if (pending.size > 0) continue;
    for (const one of growing) if (one.node.successors().length > one.successors.length) pending.add(one);
  }
  return [...points.values()];
}

/** How many of these ascending numbers are below a limit. */
function countBelow(numbers: readonly number[], limit: number): number {
  let low = 0;
  for (let high = numbers.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Fills in `live`, and returns each address's bit. Forgetting dead bytes is what lets equal states meet. */
function findLiveBytes(points: readonly Point[], isFollowed: (address: number) => boolean): Map<number, bigint> {
  for (const point of points) point.live = 0n;
  const bits = new Map<number, bigint>();
  const read = new Set<number>();
  for (const { at, size } of points.flatMap(({ node }) => node.reads ?? []))
    for (let address = at; size <= MAX_AREA && address < at + size; address += 1) read.add(address);
  const followed = [...read].filter(isFollowed).sort((a, b) => a - b);
  for (const address of followed) bits.set(address, 1n << BigInt(bits.size));
  const below = (address: number): bigint => (1n << BigInt(countBelow(followed, address))) - 1n;
  const masks = new Map<string, bigint>();
  const maskOf = (areas: readonly Area[] = []): bigint =>
    areas.reduce((all, { at, size }) => {
      const mask = masks.get(`${at} ${size}`) ?? below(at + size) - below(at);
      masks.set(`${at} ${size}`, mask);
      return all === 0n ? mask : all | mask;
    }, 0n);
  const own = new Map(
    points.map((point) => [point, { read: maskOf(point.node.reads), written: maskOf(point.node.writes) }]),
  );
  let work = 0;
  const pending = new Set(points.toReversed());
  for (const point of pending) {
    pending.delete(point);
    const after = point.successors.reduce(
      (live, successor) => (live === 0n ? successor.live : live | successor.live),
      0n,
    );
    const { read = 0n, written = 0n } = own.get(point) ?? {};
    const killed = written === 0n ? written : after & written;
    const kept = killed === 0n ? after : after ^ killed;
    const live = read !== 0n && (point.node.decide !== undefined || killed !== 0n) ? kept | read : kept;
    work += followed.length;
    if (work > MAX_LIVE_WORK) throw new TooLarge();
    if (live === point.live) continue;
    point.live = live;
    for (const predecessor of point.predecessors) pending.add(predecessor);
  }
  return bits;
}

function common(a: Known, b: Known): Known {
  const known = new Map<number, number>();
  for (const [address, own] of a) {
    const byte = eitherByte(own, b.get(address));
    if (byte !== undefined) known.set(address, byte);
  }
  return known;
}

function covers(general: Known, special: Known): boolean {
  for (const [address, byte] of general) if (eitherByte(byte, special.get(address)) !== byte) return false;
  return true;
}

function sharedBytes(a: Known, b: Known): number {
  let count = 0;
  for (const [address, byte] of a) count += Number(b.get(address) === byte);
  return count;
}

/** The state with which a new one is merged. Undefined if there is room for it. */
function nearest(
  states: readonly KnowingState[],
  known: Known,
  decisive: readonly number[],
  maxStates: number,
): KnowingState | undefined {
  if (states.length < maxStates) return undefined;
  const agrees = (other: KnowingState): boolean => decisive.every((at) => other.known.get(at) === known.get(at));
  const candidates = states.length < maxStates * DECISIVE_FACTOR ? states.filter(agrees) : states;
  const shared = candidates.map((other) => sharedBytes(other.known, known) + (agrees(other) ? known.size : 0));
  return candidates[shared.indexOf(Math.max(...shared))];
}

/** Fills in the states of every point, and returns the first. Undefined if that takes too much work. */
function propagate(points: readonly Point[], bits: ReadonlyMap<number, bigint>, maxStates: number): State | undefined {
  const areas = points.flatMap(({ node }) => node.reads ?? []);
  const decisive = [...new Set(areas.filter((area) => area.decisive).map(({ at }) => at))];
  const pending = new Set<KnowingState>();
  let work = 0;
  const liveAt = (point: Point, all: Known): Known => {
    work += 8 * all.size;
    return new Map([...all].filter(([address]) => (point.live & (bits.get(address) ?? 0n)) !== 0n));
  };
  const arrive = (point: Point, all: Known, source?: KnowingState): State => {
    const known = all === source?.known && point.live === source.point.live ? all : liveAt(point, all);
    work += 20 + known.size * point.states.length;
    const general = point.states.find((other) => covers(other.known, known));
    if (general) return general;
    let state = nearest(point.states, known, decisive, maxStates);
    if (state) state.known = common(state.known, known);
    else {
      state = { node: point.node, next: [], point, known };
      point.states.push(state);
    }
    pending.add(state);
    return state;
  };

  for (const { states } of points) states.length = 0;
  const first = points[0] && arrive(points[0], new Map());
  for (const state of pending) {
    pending.delete(state);
    if (work > MAX_WORK) return undefined;
    const { node, successors } = state.point;
    const known = node.effect?.(state.known) ?? state.known;
    const outcomes = node.decide?.(known);
    state.next = successors.map((successor, index) => {
      const onward = outcomes ? outcomes[index] : known;
      return onward && arrive(successor, onward, state);
    });
  }
  return first;
}

/**
 * Runs the graph on every state at once, and returns the first. What is known only ever shrinks where states merge, so
 * the answer may hold a path that no run takes, but never lacks one that a run does. Where following every
 * byte takes too much work, only those of a selection are followed: of the first for which it does not.
 */
export function explore(start: FlowNode, selections: readonly ((address: number) => boolean)[]): State {
  const points = listPoints(start);
  const isSmall = points.length <= MAX_NODES_FOR_ALL_BYTES;
  const whole =
    isSmall &&
    propagate(
      points,
      findLiveBytes(points, () => true),
      MANY_STATES,
    );
  if (whole) return whole;
  for (const isFollowed of selections) {
    const bits = findLiveBytes(points, isFollowed);
    const first = propagate(points, bits, MANY_STATES) ?? propagate(points, bits, FEW_STATES);
    if (first) return first;
  }
  throw new TooLarge();
}
