import { symptomName } from '../compare/symptoms.js';
import type { Proposals, Reflections } from '../contracts/black-box.js';
import type { Design } from '../contracts/design.js';
import type { Comparison, Difference, Finding, Judgement } from '../contracts/evidence.js';
import { isDefect } from '../contracts/evidence.js';
import type { Execution } from '../contracts/execution.js';
import type { StageContext } from '../contracts/handler.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import type { RecordedRun } from '../contracts/recorded-runs.js';
import type { ProgramOutcome } from '../contracts/results.js';
import { reflect } from '../search/strategies/reflect.js';
import { EARLIER_RUN } from '../trials/masking/exposed-findings.js';
import { withWithheld } from './earlier-findings.js';
import type { Examined } from './examine.js';
import { examine } from './examine.js';
import { afterHostFailures, nextRound } from './next-round.js';
import { weighRecordings } from './recorded-findings.js';
import { whyNoLocale } from './verdict/check-locales.js';
import { decideVerdict } from './verdict/decide-verdict.js';
import { excusesUsed } from './verdict/excuses-used.js';
import { legacyDefect, recordedDefect } from './write-up.js';

const MAX_LEGACY_DEFECTS = 8;

/** What the stages before the judge have left. `earlier` is what the judge left in the round before. */
export interface RoundInput {
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly execution: Execution;
  readonly comparison: Comparison;
  readonly proposals: Proposals;
  readonly design?: Design;
  readonly recordings: readonly RecordedRun[];
  readonly earlier: { readonly reflections?: Reflections; readonly judgement?: Judgement };
}

export interface JudgedRound {
  readonly judgement: Judgement;
  readonly reflections: Reflections;
  /** Absent if there is to be another round. */
  readonly outcome?: ProgramOutcome;
}

const isPortDefect = ({ differences: [first] }: Finding): boolean => isDefect(first);

/** A later round may not come upon a finding again, and that does not clear the port of it. */
function withEarlier(findings: readonly Finding[], earlier: readonly Finding[]): Finding[] {
  const symptomOf = ({ differences: [first], accepted, fingerprint }: Finding) =>
    accepted === undefined ? first && symptomName(first) : fingerprint;
  const known = new Set(earlier.map(symptomOf));
  const all = [...earlier, ...findings.filter((finding) => !known.has(symptomOf(finding)))];
  return all.sort((a, b) => Number(isPortDefect(b)) - Number(isPortDefect(a)));
}

function whyUnsteady({ failed }: Examined): Reason | undefined {
  const counts = (difference: Difference): boolean => isDefect(difference) || difference.class === 'open-question';
  const { difference } = failed.find((one) => one.confirmation.outcome === 'unsteady' && counts(one.difference)) ?? {};
  const place = difference && [difference.output, difference.field].filter(Boolean).join(' ');
  return place === undefined ? undefined : reason('port-unrepeatable', { place });
}

/** Turns a round's differences into findings, and gives the verdict or asks for another round. */
export async function judgeRound(context: StageContext, input: RoundInput): Promise<JudgedRound> {
  const { spec, model, execution, proposals, earlier } = input;
  const { tally, suspects } = input.comparison;
  const findingContext = { spec, model, tally, design: input.design, recordedDigits: execution.recorded_digits };
  const examined = await examine(context, findingContext, suspects, execution.slow_ways);
  const weighed = weighRecordings(
    examined.misconfigured ? [] : input.recordings,
    examined.findings,
    (name, differences) => recordedDefect(findingContext, name, differences),
  );
  const standing = withWithheld(weighed.findings, examined.withheld, (difference) =>
    recordedDefect(findingContext, EARLIER_RUN, [difference]),
  );
  const unfinished = execution.unfinished.slice(0, MAX_LEGACY_DEFECTS).map((one) => legacyDefect(findingContext, one));
  const llmRounds = [...(earlier.reflections?.rounds ?? []), proposals.model].filter((round) => round?.usage).length;
  const findings = withEarlier([...standing, ...unfinished], llmRounds > 0 ? (earlier.judgement?.findings ?? []) : []);

  const facts = {
    searchRounds: context.round - llmRounds,
    fallbacks: execution.slow_ways,
    hostFailures: examined.failed.flatMap(({ confirmation }) => ('side' in confirmation ? [confirmation.side] : [])),
  };
  const { fallbacks, unrepeatable = execution.unrepeatable } = afterHostFailures(facts);
  const unsteady = whyUnsteady(examined);
  const inconclusiveReason =
    examined.misconfigured ??
    (examined.isPartial ? reason('too-many-differences') : undefined) ??
    weighed.inconclusiveReason ??
    whyNoLocale(spec) ??
    unsteady ??
    (unrepeatable && reason('cobol-unrepeatable', { why: unrepeatable }));
  const { discarded } = examined;
  const { outcome, missed, wantsMore } = decideVerdict({
    spec,
    model,
    execution,
    tally,
    findings,
    discarded,
    inconclusiveReason,
  });

  const { verdict } = outcome;
  const hangs = verdict === 'inconclusive' && execution.unfinished.length > 0;
  const reflections = reflect({
    round: context.round,
    spec,
    model,
    proposals,
    execution,
    defects: findings.filter(isPortDefect),
    isUnsound: verdict === 'blocked' || hangs || unsteady !== undefined || unrepeatable !== undefined,
    earlier: earlier.reflections,
  });
  const next = nextRound({
    ...facts,
    verdict,
    wantsMore,
    isUnsteady: unsteady !== undefined,
    spent: execution.spent_ms / spec.budget_ms,
    hasLlmEnded: reflections.ended !== undefined,
  });
  const judgement: Judgement = {
    findings,
    discarded,
    excuses: excusesUsed(spec, tally, findings),
    warnings: [...examined.warnings, ...weighed.warnings],
    mended: examined.mended,
    slow_ways: fallbacks,
    missed,
    inconclusive_reason: inconclusiveReason,
  };
  return { judgement, reflections, outcome: next === 'none' ? outcome : undefined };
}
