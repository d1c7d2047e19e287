// Which tests must come out otherwise, and what their operands would then have to be.

import type { SeenValue, TraceEvent } from '../../contracts/feedback.js';
import type { Site } from '../../contracts/program-model.js';
import type { CaseSpace } from '../case-space.js';
import type { Side } from './origins.js';
import type { Occurrence, Path } from './path.js';
import { digitsOf } from './spots.js';
import type { Wish } from './write-operand.js';

/** By the sign of a class test, plus one. */
const CLASS_SAMPLES = ['*+/', '123456789', 'ABCXYZ'];

/** An event, and the signs that it should have. */
export interface Turn {
  readonly event: TraceEvent;
  readonly signs: readonly number[];
}

/** A branch that is to be taken, or with `leave` no longer. With a record, only while that is the current one. */
export interface Goal {
  readonly branch: number;
  readonly leave: boolean;
  readonly record?: number;
}

export function otherSigns(signs: readonly number[]): number[] {
  return [0, 1, -1].filter((sign) => !signs.includes(sign));
}

export function isMet(path: Path, { branch, leave, record }: Goal): boolean {
  const isHere = (event: TraceEvent): boolean => event.branch === branch && event.record === record;
  return (path.takes(branch) && (record === undefined || path.run.events.some(isHere))) !== leave;
}

export function isTurned(path: Path | undefined, { event, signs }: Turn): path is Path {
  const found = path?.find(event);
  return found !== undefined && signs.includes(found.sign);
}

/** The tests of one evaluation of a decision that stand in the way of a goal. */
export function obstaclesIn(
  sites: readonly Site[],
  evaluation: readonly TraceEvent[],
  { branch, leave }: Goal,
): Turn[] {
  const taken = evaluation.at(-1)?.branch;
  const isOwnArm = evaluation.some(({ site }) => sites[site]?.arm === branch);
  if (leave && taken !== branch) return [];
  return evaluation.flatMap((event): Turn[] => {
    const { arm = -1, holds = [] } = sites[event.site] ?? {};
    const isHolding = holds.includes(event.sign);
    const shouldHold = leave ? !isOwnArm : arm === branch;
    const shouldFail = leave ? arm === branch : arm === taken && !(isOwnArm && branch < arm);
    if (shouldHold && !isHolding) return [{ event, signs: holds }];
    return shouldFail && isHolding ? [{ event, signs: otherSigns(holds) }] : [];
  });
}

/** What would make an event lead where its counterpart did, if it leads elsewhere. */
export function turnTowards(sites: readonly Site[], event: TraceEvent, counterpart: TraceEvent | undefined): Turn[] {
  const { holds, kind } = sites[event.site] ?? {};
  if (!counterpart || !holds || kind === 'result' || counterpart.branch === event.branch) return [];
  const held = holds.includes(counterpart.sign);
  return held === holds.includes(event.sign) ? [] : [{ event, signs: held ? holds : otherSigns(holds) }];
}

/** The events before the one that is being turned that lead elsewhere in the child, the last first. */
export function departuresOf(sites: readonly Site[], parent: Path, child: Path, turned: TraceEvent): Turn[] {
  const keyOf = ({ site, nth }: Occurrence): number => nth * sites.length + site;
  const before = new Map<number, TraceEvent>();
  for (const event of parent.run.events) {
    if (event === turned) break;
    before.set(keyOf(event), event);
  }
  return child.run.events.flatMap((event) => turnTowards(sites, event, before.get(keyOf(event)))).reverse();
}

/** What each operand would have to be. */
export function wishesFor({ random, model }: CaseSpace, { event, signs }: Turn): (Wish & Side)[] {
  const { site, values } = event;
  const [a, b] = values;
  const sign = signs.includes(0) ? 0 : (random.pick(signs) ?? 0);
  if (a && b) {
    const wishes = [
      { site, side: 0, seen: a, goal: b, sign },
      { site, side: 1, seen: b, goal: a, sign: -sign },
    ];
    // The other way is left where nothing is below spaces or zero.
    const otherWay = signs.length === 2 && sign !== 0 ? wishes.map((wish) => ({ ...wish, sign: -wish.sign })) : [];
    return [...random.sample(wishes, 2), ...otherWay];
  }
  if (!a || model.sites[site]?.kind !== 'class') return [];
  const seen: SeenValue = a.kind === 'text' ? a : { kind: 'text', bytes: digitsOf(a.value, a.size), repeated: false };
  const characters = a.kind === 'number' ? ' ' : (CLASS_SAMPLES[sign + 1] ?? ' ');
  const bytes = Buffer.from(random.text(characters, seen.bytes.length));
  return [{ site, side: 0, seen, goal: { ...seen, bytes }, sign: 0 }];
}

/** Whether an operand is ever given the constant that it is compared with. */
export function testsFlag(site: Site | undefined): boolean {
  return site?.sources?.some((source) => source?.set_same.length) ?? false;
}

/** The branches that would give a flag the wanted value, and those that give it the value which it has. */
export function settersFor(site: Site | undefined, { event, signs }: Turn): { helping: number[]; harming: number[] } {
  const sources = (site?.sources ?? []).filter((source) => source !== null);
  const same = sources.flatMap(({ set_same }) => set_same);
  const other = sources.flatMap(({ set_other }) => set_other);
  if (same.length === 0) return { helping: other, harming: other };
  const harming = event.sign === 0 ? same : other;
  if (!signs.includes(0)) return { helping: other, harming };
  return { helping: signs.length === 1 ? same : [...same, ...other], harming };
}
