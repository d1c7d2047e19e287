import type { Finding } from '../../contracts/evidence.js';
import type { Edit } from '../../java/edits/edit.js';
import { textOf } from '../../java/java-tree.js';
import { traceProbes } from '../../java/trace-probes.js';
import { isCure } from '../port-lines/lab-cases.js';
import { type Inquiry, traceEvidence } from '../port-lines/trace-evidence.js';
import { promisingEdits, type TriedEdit, triedBuilds } from '../port-lines/try-edits.js';

/** How many edits go into one build, and how many builds are made. */
const EFFORTS = {
  quick: { edits: 500, builds: 6 },
  slow: { edits: 200, builds: 3 },
  process: { edits: 60, builds: 1 },
};
/** Of the edits of one build that cure the finding's case, so many are put to all the other cases. */
const FINALISTS = 12;
const CHUNK = 100;

export interface Wanted {
  /** Whether another defect may show the same symptom, so that no edit can cure every case that has it. */
  readonly hasRivals: boolean;
  /** False for an edit that a verification has already refused. */
  isUntried(edit: Edit): boolean;
}

/** The share of the cases with the symptom that an edit cures. It is 0 if the edit breaks a case that was right. */
async function shareCured(
  { lab, target, own, others }: Inquiry,
  { id }: TriedEdit,
  hasRivals: boolean,
): Promise<number> {
  const failing = [own, ...others.filter(target.showsIn)];
  const passing = others.filter(({ before }) => before.length === 0);
  const cured = (await target.effects(lab, failing, { edit: id })).filter(isCure).length / failing.length;
  if (cured < 1 && !hasRivals) return 0;
  for (let at = 0; at < passing.length; at += CHUNK) {
    const effects = await target.effects(lab, passing.slice(at, at + CHUNK), { edit: id });
    if (effects.some((effect) => effect !== 'none')) return 0;
  }
  return cured;
}

/** Whether one edit takes out the code in which the other changes something, which that would most likely leave dead. */
function removes({ node, text, how, family }: Edit, other: Edit): boolean {
  const isRemoval =
    how === 'replace' && (family === 'logic' || family === 'extra-statement') && textOf(node).includes(text);
  const isWithin = node.source === other.node.source && node.start <= other.node.start && other.node.end <= node.end;
  return isRemoval && isWithin && node !== other.node && other.how === 'replace' && !text.includes(textOf(other.node));
}

/** The most usual edit that cures a finding in every case at hand, and changes none that was right. */
export async function findEdit(
  inquiry: Inquiry,
  finding: Finding,
  { hasRivals, isUntried }: Wanted,
): Promise<Edit | undefined> {
  const { lab } = inquiry;
  const sites = await lab.load(traceProbes(lab.nodes));
  const traced = sites && (await traceEvidence(inquiry, sites));
  const all = traced ? promisingEdits(inquiry, traced, finding) : [];
  for await (const tried of triedBuilds(inquiry, all, EFFORTS[lab.pace])) {
    const isPartial = ({ effect }: TriedEdit): number => Number(effect !== 'clears');
    const finalists = tried
      .filter(({ fit, edit }) => (hasRivals ? fit > 0 : fit === 1) && isUntried(edit))
      .sort((a, b) => isPartial(a) - isPartial(b) || b.fit - a.fit || a.cost - b.cost);
    let best: { edit?: Edit; share: number } = { share: 0 };
    const [usual] = finalists;
    const tidier = finalists.filter(({ edit, fit }) => fit === 1 && usual && removes(edit, usual.edit));
    for (const finalist of [...new Set([...tidier, ...finalists])].slice(0, FINALISTS)) {
      const share = best.share < 1 ? await shareCured(inquiry, finalist, hasRivals) : 0;
      if (share > best.share) best = { edit: finalist.edit, share };
    }
    if (best.edit) return best.edit;
  }
  return undefined;
}
