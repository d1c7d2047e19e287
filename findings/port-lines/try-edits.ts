import type { Finding } from '../../contracts/evidence.js';
import { type Edit, placeOfEdit } from '../../java/edits/edit.js';
import { listEdits } from '../../java/edits/list-edits.js';
import { switchEdits } from '../../java/edits/switch-edits.js';
import { enclosing, keyOfPlace, placeOf } from '../../java/java-tree.js';
import { spread } from '../case-size.js';
import { costOfEdit } from './edit-hints.js';
import { type Effect, isCure, type LabCase } from './lab-cases.js';
import type { Inquiry, Traced } from './trace-evidence.js';

/** An edit is put to more cases only while it gets all of them right. Each stage has so many that differ, and twice as many that agree. */
const STAGES = { quick: [3, 16], slow: [2, 6], process: [1] };
/** How much an edit's cost counts against the evidence for its line. */
const COST_WEIGHT = 2.5;

export interface CostedEdit {
  readonly edit: Edit;
  readonly cost: number;
}

export interface TriedEdit extends CostedEdit {
  /** What turns it on in the copy that the lab has loaded. */
  readonly id: number;
  /** On the finding's own case. */
  readonly effect: Effect;
  /** From 0 to 1, how well it does on the cases around that. It is 1 only if it gets them all right. */
  readonly fit: number;
}

/** The edits of the code that a finding's case ran, the most promising first. */
export function promisingEdits({ lab, hints }: Inquiry, { evidence, reached }: Traced, finding: Finding): CostedEdit[] {
  const ranked = evidence.ranked();
  const scores = new Map(ranked.map((line) => [keyOfPlace(line), line.score]));
  const ofMethods = new Map<unknown, number>();
  for (const node of reached) {
    const method = enclosing(node, 'METHOD');
    ofMethods.set(method, Math.max(ofMethods.get(method) ?? 0, scores.get(keyOfPlace(placeOf(node))) ?? 0));
  }
  const costed = listEdits(lab.sources, reached, hints).map((edit) => {
    // A statement that is missing leaves no evidence on any one line.
    const near = (ofMethods.get(enclosing(edit.node, 'METHOD')) ?? 0) * (edit.how === 'replace' ? 0.3 : 0.6);
    const score = Math.max(near, scores.get(keyOfPlace(placeOfEdit(edit))) ?? 0);
    const cost = costOfEdit(edit, finding);
    return { edit, cost, promise: Math.min(score, 2) - COST_WEIGHT * cost };
  });
  return costed.sort((a, b) => b.promise - a.promise).map(({ edit, cost }) => ({ edit, cost }));
}

export async function fitOf({ lab, target, others }: Inquiry, id: number): Promise<number> {
  const failing = others.filter(target.showsIn);
  const passing = others.filter(({ before }) => before.length === 0);
  const share = async (cases: readonly LabCase[], isRight: (effect: Effect) => boolean): Promise<number> =>
    cases.length === 0 ? 1 : (await target.effects(lab, cases, { edit: id })).filter(isRight).length / cases.length;
  const stages = STAGES[lab.pace];
  for (const [stage, count] of stages.entries()) {
    const cured = await share(spread(failing, count), isCure);
    const kept = await share(spread(passing, 2 * count), (effect) => effect === 'none');
    if (cured * kept < 1) return (0.6 * cured * kept * kept * (stage + 1)) / stages.length;
  }
  return 1;
}

/** Builds the edits into one copy of the port, and tries each. That copy stays loaded. */
async function tryEdits(inquiry: Inquiry, edits: readonly CostedEdit[]): Promise<TriedEdit[]> {
  const { lab, target, own } = inquiry;
  const wraps = switchEdits(
    edits.map(({ edit }) => edit),
    lab.nodes,
  );
  const taken = edits.length > 0 ? await lab.load(wraps) : undefined;
  if (!taken || (await target.effects(lab, [own], {}))[0] !== 'none') return [];
  const tried: TriedEdit[] = [];
  for (const [id, costed] of edits.entries()) {
    if (!taken.has(id) || lab.isSpent) continue;
    const [effect = 'breaks'] = await target.effects(lab, [own], { edit: id });
    tried.push({ ...costed, id, effect, fit: isCure(effect) ? await fitOf(inquiry, id) : 0 });
  }
  return tried;
}

/** What the edits of each build do, one build after another. */
export async function* triedBuilds(
  inquiry: Inquiry,
  all: readonly CostedEdit[],
  { edits, builds }: { readonly edits: number; readonly builds: number },
): AsyncGenerator<TriedEdit[]> {
  for (let at = 0; at < Math.min(all.length, edits * builds); at += edits)
    yield await tryEdits(inquiry, all.slice(at, at + edits));
}
