import type { TrialComparer } from '../../compare/trial-comparer.js';
import type { Case } from '../../contracts/case.js';
import { type Difference, isDefect } from '../../contracts/evidence.js';
import type { LegacyRun, PortRun } from '../../contracts/observation.js';
import { MainframeJudge } from './hold-to-mainframe.js';
import type { MainframeOutputs } from './mainframe-outputs.js';
import type { Recording } from './recorded-inputs.js';

export const MAX_DIFFERENCES = 20;

/** What each of the three left behind. */
export interface Observed {
  readonly input: Case;
  readonly legacy: LegacyRun;
  readonly fills: LegacyRun[];
  readonly target?: PortRun;
  readonly mainframe?: MainframeOutputs;
}

export interface Comparison {
  /** Of the port from the mainframe where that is recorded, and else from GnuCOBOL. */
  readonly differences: readonly Difference[];
  /** Of GnuCOBOL from the mainframe. */
  readonly disagreements: readonly Difference[];
}

export function compareRecorded(recording: Recording, comparer: TrialComparer, observed: Observed): Comparison {
  const { input, legacy, fills, target, mainframe } = observed;
  const judge = mainframe && new MainframeJudge(recording, mainframe, input, legacy, fills);
  const disagreements = judge?.disagreements ?? [];
  if (!target) return { differences: [], disagreements };
  const { differences } = comparer.compare({ input, legacy, other_fills: fills, target });
  return { differences: judge?.differences(comparer, target, differences) ?? differences, disagreements };
}

/** The first of each kind in each place come first, so that a common difference does not crowd out a rare one. */
export function mostTelling(differences: readonly Difference[]): Difference[] {
  const firsts = new Map<string, Difference>();
  for (const one of differences) {
    const symptom = JSON.stringify([one.class, one.output, one.field, one.kind]);
    if (!firsts.has(symptom)) firsts.set(symptom, one);
  }
  const rank = (one: Difference): number => (isDefect(one) ? 0 : Number(one.class !== 'invalid-input') + 1);
  const chosen = [...new Set([...firsts.values(), ...differences])];
  return chosen.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_DIFFERENCES);
}
