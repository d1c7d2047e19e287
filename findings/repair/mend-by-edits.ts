import { isReason, type Reason, reason } from '../../contracts/reason.js';
import { applyEdit, type Edit } from '../../java/edits/edit.js';
import type { Texts } from '../../java/java-workbench.js';
import { findEdit } from './find-edit.js';
import type { RepairBench, Verified } from './repair-bench.js';

/** Each attempt ends in a whole verification, whose findings the next one must mend too. */
const MAX_ATTEMPTS = 3;

export type Verify<Passed> = (texts: Texts) => Promise<Verified<Passed>>;
export type Mending<Passed> = { readonly passed: Passed } | { readonly why: Reason };

const keyOf = (texts: Texts): string => JSON.stringify([...texts]);
const withEdit = (texts: Texts, edit: Edit): Texts => new Map(texts).set(edit.node.source.file, applyEdit(edit));

/** One edit for each finding that the edits before it have not mended. The first `reported` findings are the run's. */
async function editAll(bench: RepairBench, refused: ReadonlySet<string>, reported: number): Promise<Texts | Reason> {
  let texts: Texts = new Map();
  for (const [at, open] of bench.findings.entries()) {
    const inquiry = await bench.inquire(open, texts);
    if (isReason(inquiry)) return inquiry;
    if (!inquiry.target.showsIn(inquiry.own)) continue;
    const isLast = at === bench.findings.length - 1;
    const isUntried = (edit: Edit): boolean => !isLast || !refused.has(keyOf(withEdit(texts, edit)));
    const edit = await findEdit(inquiry, open.finding, { hasRivals: at < reported - 1, isUntried });
    if (!edit) return reason('fix-no-edit', { finding: open.id });
    texts = withEdit(texts, edit);
  }
  return texts;
}

/** Mends a port with small edits, and no language model. */
export async function mendByEdits<Passed>(bench: RepairBench, verify: Verify<Passed>): Promise<Mending<Passed>> {
  const refused = new Set<string>();
  const reported = bench.findings.length;
  let why: Reason | undefined;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt += 1) {
    const texts = await editAll(bench, refused, reported);
    if (isReason(texts)) return { why: why ?? texts };
    if (texts.size === 0 || refused.has(keyOf(texts))) break;
    refused.add(keyOf(texts));
    const wrong = await bench.whyWrong(texts);
    const verified = wrong ? { why: wrong, findings: [] } : await verify(texts);
    if ('passed' in verified) return verified;
    why = verified.why;
    // A verification that was not whole would not be so for another edit either.
    if (why.code === 'fix-not-checked') break;
    await bench.learn(verified.findings);
  }
  return { why: why ?? reason('fix-needs-sources') };
}
