// How the outcome of a file operation changes what is known of keys.
import type { ProgramFile } from '../program/program.js';
import { setBytes } from './data-nodes.js';
import type { FlowNode } from './flow-node.js';
import type { Holder, KeyMarks } from './key-marks.js';
import { SET } from './marks.js';
import { text } from './operands.js';
import { ifFlag, ifMarked } from './test-nodes.js';

type Fact = 'present' | 'absent' | 'latest';

function forgetting(holders: readonly Holder[], facts: readonly Fact[], next: FlowNode): FlowNode {
  const flags = holders.flatMap((holder) => facts.map((fact) => holder[fact]));
  return flags.reduce((node, flag) => setBytes(flag, undefined, node), next);
}

/** The nodes about the keys of one file, and about those that are copied from it. */
export class KeyNodes {
  private readonly own?: KeyMarks;
  /** Of every SELECT for its dataset. */
  private readonly holders: readonly Holder[];
  private readonly fed: readonly KeyMarks[];

  constructor(all: readonly KeyMarks[], file: ProgramFile) {
    this.own = all.find((marks) => marks.file === file);
    this.holders = all.filter((marks) => marks.file.assign === file.assign).flatMap(({ holders }) => holders);
    this.fed = all.filter(({ feeder }) => feeder?.file === file);
  }

  /** Goes to `known` if the fact holds of the key in the record area. */
  ifKey(fact: 'present' | 'absent', known: FlowNode, other: FlowNode): FlowNode {
    return ifMarked(this.own?.holders[0]?.[fact], known, other);
  }

  /** The fact holds of the key in the record area, and of the areas that it was just moved from. */
  learn(fact: 'present' | 'absent', next: FlowNode): FlowNode {
    const [key, ...others] = this.own?.holders ?? [];
    const sources = others.reduce(
      (node, holder) => ifMarked(holder.same, setBytes(holder[fact], SET, node), node),
      next,
    );
    return setBytes(key?.[fact], SET, sources);
  }

  opened(isEmpty: boolean, next: FlowNode): FlowNode {
    const filling = setBytes(this.own?.filling, isEmpty ? text('E') : undefined, this.repositioned(next));
    return forgetting(this.holders, ['present', 'absent'], filling);
  }

  /** The next record need not follow the last one that was read. */
  repositioned(next: FlowNode): FlowNode {
    return this.fed.reduce((node, { filling, holders }) => {
      const after = forgetting(holders, ['latest'], node);
      return ifFlag(filling, 'E', after, setBytes(filling, undefined, after));
    }, next);
  }

  /** Once a record is in the record area. */
  read(isNext: boolean, next: FlowNode): FlowNode {
    const found = setBytes(this.own?.holders[0]?.present, SET, next);
    // With sequential access, a REWRITE takes only the key that was read last.
    const present = this.own?.file.access === 'SEQUENTIAL' ? forgetting(this.holders, ['present'], found) : found;
    if (!isNext) return this.repositioned(present);
    return this.fed.reduce((node, { filling, holders, feeder }) => {
      const isNew = ifFlag(filling, 'EF', setBytes(feeder?.holder.absent, SET, node), node);
      return forgetting(holders, ['latest'], setBytes(feeder?.holder.latest, SET, isNew));
    }, present);
  }

  written(next: FlowNode): FlowNode {
    const { filling, holders: [key] = [] } = this.own ?? {};
    const after = forgetting(this.holders, ['absent'], this.learn('present', next));
    const mixed = setBytes(filling, undefined, after);
    if (!this.own?.feeder) return after;
    return ifFlag(filling, 'EF', ifMarked(key?.latest, setBytes(filling, text('F'), after), mixed), mixed);
  }

  deleted(byKey: boolean, next: FlowNode): FlowNode {
    return forgetting(this.holders, ['present'], byKey ? this.learn('absent', next) : next);
  }
}
