import type { Step, Stretch, Value } from './steps.js';

/** Bytes that a step is about to use. */
export interface Use {
  readonly step: Step;
  readonly stretch: Stretch;
}

/** A step that stored into `receiver`, and the part of that which is being followed. */
export interface Store extends Use {
  readonly receiver: Value;
}

const COPYING_VERBS = ['MOVE', 'WRITE', 'REWRITE', 'RELEASE'];
const MAX_CHAIN = 12;
/** How many stores are looked at for one value. It bounds the time that a long case takes. */
const MAX_SLICE = 2000;
/** How many steps are looked at for all the values of one case. After that, no value has an earlier store. */
const MAX_VISITS = 20_000_000;

export function cut({ address, bytes }: Stretch, offset: number, size: number): Stretch {
  return { address: address + offset, bytes: bytes.subarray(offset, offset + size) };
}

/** What a MOVE or a FROM phrase takes its bytes from. */
export function copied({ statement, values }: Step): Value | undefined {
  const { verb, text } = statement.source;
  const isCopy = COPYING_VERBS.includes(verb) && !/^MOVE (FUNCTION|CORR)/.test(text);
  return isCopy ? values.find(({ operand }) => operand.use === 'reads') : undefined;
}

export function isInput({ statement: { source, operands } }: Step): boolean {
  const fillsArea = source.verb === 'CALL' && operands.some(({ use }) => use === 'writes');
  return fillsArea || ['READ', 'ACCEPT', 'EXEC'].includes(source.verb);
}

/** Follows bytes back through the run of a case, by their addresses, so that REDEFINES and arguments hide nothing. */
export class ValueFollower {
  private visitsLeft = MAX_VISITS;

  constructor(private readonly steps: readonly Step[]) {}

  /** The steps that last stored into a stretch, the latest first. */
  private storesBefore({ step, stretch }: Use): Store[] {
    const stores: Store[] = [];
    const open = new Set(stretch.bytes.keys());
    for (let at = step.at - 1; at >= 0 && open.size > 0 && this.visitsLeft > 0; at -= 1) {
      this.visitsLeft -= 1;
      const earlier = this.steps[at];
      for (const receiver of earlier?.values ?? []) {
        if (!earlier || (receiver.operand.use !== 'writes' && receiver.operand.use !== 'changes')) continue;
        const from = Math.max(0, receiver.address - stretch.address);
        const to = Math.min(stretch.bytes.length, receiver.address + receiver.bytes.length - stretch.address);
        const before = open.size;
        for (let offset = from; offset < to; offset += 1) open.delete(offset);
        if (open.size < before) stores.push({ step: earlier, stretch: cut(stretch, from, to - from), receiver });
      }
    }
    return stores;
  }

  /** A sort keeps no addresses, so the record that it returns is known by its bytes. */
  private released({ step, stretch, receiver }: Store): Use[] {
    const offset = stretch.address - receiver.address;
    this.visitsLeft -= step.at;
    for (const release of this.visitsLeft > 0 ? this.steps.slice(0, step.at) : []) {
      const record = release.statement.source.verb === 'RELEASE' ? copied(release) : undefined;
      const part = record && cut(record, offset, stretch.bytes.length);
      if (part?.bytes.equals(stretch.bytes)) return [{ step: release, stretch: part }];
    }
    return [];
  }

  private sourcesOf(store: Store): Use[] {
    const { step, stretch, receiver } = store;
    if (step.statement.source.verb === 'RETURN') return this.released(store);
    if (isInput(step)) return [];
    const source = copied(step);
    if (!source) {
      const isUsed = (value: Value): boolean =>
        value.operand.use === 'reads' || (value === receiver && value.operand.use === 'changes');
      return step.values.filter(isUsed).map((value) => ({ step, stretch: value }));
    }
    const types = [source.operand.type?.kind, receiver.operand.type?.kind];
    const keepsPlaces = types.includes(undefined) || types.every((kind) => kind === 'text');
    return [
      { step, stretch: keepsPlaces ? cut(source, stretch.address - receiver.address, stretch.bytes.length) : source },
    ];
  }

  /** The stores that a value passed through, the latest first. Of several operands, the one last worked out is followed. */
  chain(start: Use): Store[] {
    const chain: Store[] = [];
    for (let uses = [start]; chain.length < MAX_CHAIN; ) {
      const stores = uses.flatMap((use) => this.storesBefore(use)).sort((a, b) => b.step.at - a.step.at);
      const store = stores.find(({ step }) => !isInput(step)) ?? stores[0];
      if (!store) break;
      chain.push(store);
      uses = this.sourcesOf(store);
    }
    return chain;
  }

  /** Every step that a value rests on. With `decisions`, also those that decided that any of them would run. */
  slice(starts: readonly Use[], decisions: boolean): Set<Step> {
    const [slice, seen] = [new Set<Step>(), new Set<string>()];
    const uses = [...starts];
    const include = (step: Step): void => {
      if (slice.has(step)) return;
      slice.add(step);
      for (const value of step.values) if (value.operand.use === 'steers') uses.push({ step, stretch: value });
      if (decisions) for (const decision of step.under) include(decision.step);
    };
    for (const { step } of starts) include(step);
    for (let use = uses.pop(); use && seen.size < MAX_SLICE; use = uses.pop()) {
      const { step, stretch } = use;
      if (seen.size === seen.add(`${step.at} ${stretch.address} ${stretch.bytes.length}`).size) continue;
      for (const store of this.storesBefore(use)) {
        include(store.step);
        uses.push(...this.sourcesOf(store));
      }
    }
    return slice;
  }
}
