import { join } from 'node:path';
import { CommandError } from '../contracts/command-error.js';
import { type Results, resultsSchema } from '../contracts/results.js';
import type { Seal } from '../contracts/sign-off.js';
import { UserError } from '../contracts/user-error.js';
import { describeParts } from '../plan/describe-parts.js';
import { plainText } from '../report/formats/document.js';
import { type Standing, sealOf, standingsOf } from '../report/signing/seal.js';
import { describeChanges, shownTime } from '../report/signing/signature-section.js';
import { readSignatures } from '../report/signing/stored-signatures.js';
import { ENGLISH } from '../report/text/language.js';
import { readStored } from '../system/read-stored.js';
import { ReopenedRun } from './reopen-run.js';

export interface SealedRun {
  readonly run: ReopenedRun;
  readonly results: Results;
  /** Of the report, and of the same results with the portfolio as it is now. */
  readonly reported: Seal;
  readonly now: Seal;
}

/** The portfolio is planned again, so that a file that was added counts as a change too. */
export async function sealRun(out: string): Promise<SealedRun> {
  const run = new ReopenedRun(out);
  const results = readStored(join(run.out, 'results.json'), resultsSchema);
  const reported = results && sealOf(run.metadata, results);
  if (!results || !reported)
    throw new CommandError(`${run.out} has no whole report that can be signed. Run \`lockstep verify\` again`);
  const plan = await run.planNow();
  const now = { ...reported, parts: describeParts(plan), inputs: plan.settings.inputs ?? {} };
  return { run, results, reported, now };
}

/** A signature as `--json` prints it. */
export interface SignatureStatus {
  readonly name: string;
  readonly role?: string;
  readonly signed_at: string;
  readonly status: 'current' | 'stale';
  readonly reason?: string;
}

function statusOf({ signature: { name, role, signed_at }, changes }: Standing): SignatureStatus {
  const reason = changes && plainText(describeChanges(changes, ENGLISH));
  return { name, role, signed_at, status: changes ? 'stale' : 'current', reason };
}

/** Newest first. Where the report or the portfolio cannot be read, none holds. */
export async function checkSignatures(out: string): Promise<SignatureStatus[]> {
  const signatures = readSignatures(out);
  if (signatures.length === 0) return [];
  try {
    const { reported, now } = await sealRun(out);
    const ofReport = standingsOf(signatures, reported);
    return standingsOf(signatures, now).map((one, at) => statusOf(one.changes ? one : (ofReport[at] ?? one)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const reason = `It cannot be checked: ${error.message}.`;
    return signatures.toReversed().map((signature) => ({ ...statusOf({ signature }), status: 'stale', reason }));
  }
}

export function describeSignature({ name, role, signed_at, status, reason }: SignatureStatus): string {
  const who = role ? `${name} (${role})` : name;
  return `Signed by ${who} on ${shownTime(signed_at)}: ${status}.${reason ? ` ${reason}` : ''}`;
}
