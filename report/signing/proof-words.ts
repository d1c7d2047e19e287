import type { Reason } from '../../contracts/reason.js';
import type { Inline } from '../formats/document.js';
import type { Language } from '../text/language.js';

/** What the sign-off page reads of a result's `proof`. */
interface ShownProof {
  readonly status: 'proved' | 'open' | 'not-attempted';
  readonly bound?: number;
  readonly paths?: number;
  readonly reason?: string;
  readonly coded_reason?: Reason;
}

interface WithProof {
  readonly name: string;
  readonly proof?: ShownProof;
}

export function describeProof({ proof }: WithProof, { say }: Language): Inline {
  if (proof?.status === 'proved') return say('proofHolds', proof.bound ?? '', proof.paths ?? '');
  return say(proof?.status === 'open' ? 'proofIsOpen' : 'proofWasNotAttempted');
}

/** Undefined for a program that is proved, or has no port. */
export function whyUnproved({ proof }: WithProof, { say, reason }: Language): Inline | undefined {
  const why = proof?.coded_reason ? reason(proof.coded_reason) : proof?.reason;
  return proof?.status !== 'proved' && why ? say('proofLacking', why) : undefined;
}
