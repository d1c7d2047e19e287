import { bothValues } from '../compare/both-values.js';
import { describeLegacyEnding } from '../compare/compare-ending.js';
import { isOffByAUnit, stopsAtGreatest, symptomName } from '../compare/symptoms.js';
import type { Difference, Finding } from '../contracts/evidence.js';
import type { Execution, Tally } from '../contracts/execution.js';
import { withoutSubscripts } from '../contracts/field.js';
import { fingerprintOf } from '../contracts/fingerprint.js';
import type { Mutant } from '../contracts/mutant.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { reason } from '../contracts/reason.js';
import { ASCII_ORDER } from '../contracts/results.js';
import { isShared } from '../resources/kinds.js';
import { observed } from '../runners/legacy/legacy-side.js';
import { sha256 } from '../system/hash.js';
import { trait } from '../trials/acceptance/traits.js';
import { noCase } from '../trials/masking/exposed-findings.js';
import { chooseRule, rounds, ruleFacts } from './cause/choose-rule.js';
import type { Traced } from './cause/tracer.js';
import { judgeDocuments, type Papers } from './panel/document-judge.js';
import { judgeEvidence, type Outcome } from './panel/evidence-judge.js';
import { judgeSeverity } from './panel/severity-judge.js';
import type { Confirmation } from './reproduce.js';
import { type Coverage, coverageOfTraits } from './scope/coverage.js';

const MAX_DIFFERENCES = 40;

type Place = Finding['also_spoils'][number];

export interface FindingContext extends Papers {
  readonly model: Papers['model'] & Pick<ProgramModel, 'online'>;
  readonly spec: Papers['spec'] & Pick<ProgramSpec, 'name' | 'accepted' | 'diverge_on'>;
  readonly tally: Tally;
  readonly recordedDigits?: Execution['recorded_digits'];
}

/** A difference that came again, with what is known of its cause. */
export interface Confirmed {
  readonly confirmation: Extract<Confirmation, { outcome: 'confirmed' }>;
  readonly traced?: Traced;
  /** The ways of differing that lead in its cases, its own first. */
  readonly ids: readonly string[];
  readonly spoils: readonly Difference[];
  readonly matchingMutant?: Mutant;
  readonly coverage?: Coverage;
  readonly vanishesUnder?: Finding['vanishes_under'];
  readonly bounds?: Finding['only_beyond'];
  /** In how many cases it showed, where the tally does not have that. */
  readonly cases?: number;
}

type Facts = Omit<Finding, 'fingerprint' | 'merged' | 'severity' | 'citations' | 'opinions' | 'accepted'>;

/** It is never `accepted` here: a difference that came this far is one that no acceptance covered. */
function judged(
  findingContext: FindingContext,
  facts: Facts,
  confirmation: Outcome,
  ids: readonly string[],
  coverage?: Coverage,
): Finding {
  const [first] = facts.differences as [Difference];
  const { paragraph = '' } = facts.cause.origin ?? facts.cause.statement ?? {};
  // The line of a crash moves with every edit above it.
  const lasting = first.crash ? ids.map((id) => id.replace(/:\d+/g, '')) : ids;
  const hashes = [...new Set(lasting)].map((id) =>
    sha256([findingContext.spec.name, id, paragraph].join('\n')).slice(0, 10),
  );
  const [identity, ...merged] = hashes.map((id) => fingerprintOf({ kind: 'outdated', id }));
  const { opinion, weight, citations } = judgeDocuments(findingContext, facts.input, first);
  const rating = judgeSeverity(first, facts.frequency, weight);
  return {
    ...facts,
    fingerprint: coverage?.fingerprint ?? fingerprintOf({ kind: 'nothing', id: hashes[0] ?? '' }),
    covers: [...(coverage?.covers ?? [])],
    identity,
    merged,
    severity: rating.severity,
    citations,
    opinions: [opinion, judgeEvidence(confirmation, facts.cause), rating.opinion],
  };
}

/** Each place once, without subscripts. */
function placesOf(differences: readonly Place[]): Place[] {
  const places = differences.map(({ output, field }) => ({ output, field: field && withoutSubscripts(field) }));
  return [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
}

/** One finding for two that have the same cause. A field names it better than a line or an ending does. */
export function joined(one: Finding, other: Finding): Finding {
  const hasField = ({ differences }: Finding): boolean => differences[0]?.field !== undefined;
  if (hasField(other) && !hasField(one)) return joined(other, one);
  const places = [one, other].flatMap(({ differences, also_spoils }) => [...differences.slice(0, 1), ...also_spoils]);
  const merged = new Set([...one.merged, ...[other.identity ?? []].flat(), ...other.merged]);
  const only_beyond = other.only_beyond && one.only_beyond;
  return { ...one, only_beyond, merged: [...merged], also_spoils: placesOf(places).slice(1) };
}

/** A wrong value that needs an earlier record of the same file, and that is not worked out from that record. */
function isCarriedOver({ model }: FindingContext, { confirmation, traced }: Confirmed): boolean {
  const [first] = confirmation.differences;
  // At a terminal, the first request only starts the transaction.
  const least = model.online?.has_terminal ? 2 : 1;
  const needsEarlier = model.files.some(
    (file, at) =>
      file.input && !file.keyed && !isShared(file) && (confirmation.trial.input.files[at]?.length ?? 0) > least,
  );
  const isSum = traced?.lineage?.origin.values.some(({ operand }) => operand.use === 'changes');
  return (
    needsEarlier &&
    !isSum &&
    first?.class === 'port-defect' &&
    /^(value|text)$/.test(first.kind) &&
    (first.record ?? 1) > 1 &&
    first.field !== undefined
  );
}

/** The kind, where the case and its trace say more than the two values do. */
function kindOf(findingContext: FindingContext, confirmed: Confirmed, difference: Difference): string {
  const isRounded = [...(confirmed.traced?.lineage?.data ?? [])].some(({ statement }) => rounds(statement));
  if (isRounded && isOffByAUnit(difference)) return 'rounding';
  if (stopsAtGreatest(difference)) return 'high-order-truncation';
  return isCarriedOver(findingContext, confirmed) ? 'state-carried-over' : difference.kind;
}

/** Puts a confirmed difference before the judges. */
export function writeUp(findingContext: FindingContext, confirmed: Confirmed): Finding {
  const { confirmation, traced, ids, spoils, matchingMutant, coverage, vanishesUnder } = confirmed;
  const { trial, runs, isAmended } = confirmation;
  const [own, ...others] = confirmation.differences as [Difference, ...Difference[]];
  const first = { ...own, kind: kindOf(findingContext, confirmed, own) };
  const { tally } = findingContext;
  const of = trial.input.fault ? tally.lanes.fault : trial.input.invalid ? tally.lanes.invalid : tally.cases;
  const cases = Math.max(1, confirmed.cases ?? tally.symptoms?.[symptomName(own)] ?? 1);
  const path = traced?.run.causeOf(traced.lineage, matchingMutant) ?? { chain: [], decisions: [] };
  const kind = vanishesUnder === ASCII_ORDER ? 'character-order' : first.kind;
  const facts = {
    input: trial.input,
    differences: [first, ...others].slice(0, MAX_DIFFERENCES),
    also_spoils: placesOf([own, ...spoils]).slice(1),
    legacy: observed(trial.legacy),
    other_fills: trial.other_fills.map(observed),
    amended: isAmended || undefined,
    target: trial.target,
    stderr: trial.target.stderr,
    runs,
    cause: {
      ...path,
      mimic: matchingMutant,
      rule: chooseRule(ruleFacts(kind, traced?.lineage, matchingMutant)),
    },
    only_beyond: confirmed.bounds,
    vanishes_under: vanishesUnder,
    frequency: { cases, of: Math.max(of, cases) },
  };
  return judged(findingContext, facts, confirmation, ids, coverage);
}

/** A valid case on which the COBOL does not come to an end of its own. */
export function legacyDefect(
  findingContext: FindingContext,
  { input, legacy }: Execution['unfinished'][number],
): Finding {
  const kind = legacy.ending === 'crash' ? 'run-time-error' : legacy.ending;
  const ending = describeLegacyEnding(legacy);
  const values = bothValues(reason('normal-end-or-abend'), ending);
  const differences = [{ class: 'legacy-defect' as const, kind, output: 'return-code', ...values }];
  const cause = { chain: [], decisions: [] };
  const facts = {
    input,
    differences,
    also_spoils: [],
    legacy,
    stderr: '',
    runs: 0,
    cause,
    frequency: { cases: 1, of: 1 },
  };
  const coverage = coverageOfTraits([trait(reason('place-cobol'), reason('way-of-failing', { ending }))]);
  const finding = judged(
    findingContext,
    facts,
    { outcome: 'confirmed', runs: 0 },
    [`${kind} ${legacy.place}`],
    coverage,
  );
  // No port is run on such a case, so there is no difference to hold to the acceptance.
  return {
    ...finding,
    accepted: findingContext.spec.accepted?.find((one) => one.finding === finding.fingerprint)?.reason,
  };
}

/** A difference that only a whole recording shows. The executor has seen it three times, and its data is not kept. */
export function recordedDefect(findingContext: FindingContext, recording: string, differences: Difference[]): Finding {
  const facts = {
    ...noCase(findingContext.model.files.length),
    recording,
    differences,
    also_spoils: [],
    runs: 3,
    frequency: { cases: 1, of: 1 },
  };
  const ids = differences.slice(0, 1).map((first) => `${recording} ${symptomName(first)}`);
  return judged(findingContext, facts, { outcome: 'confirmed', runs: 3 }, ids);
}
