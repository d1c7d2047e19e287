import { isOffByAUnit, type Symptom, stopsAtGreatest, symptomName, symptomsOf } from '../compare/symptoms.js';
import { recordCount } from '../contracts/case.js';
import {
  type AcceptanceUse,
  type Comparison,
  type Difference,
  type Discarded,
  type Finding,
  isOfOrder,
} from '../contracts/evidence.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import type { Acceptances } from '../trials/acceptance/acceptances.js';
import type { UseLog } from '../trials/acceptance/use-log.js';
import { isLarge } from './case-size.js';
import type { DialectCauses } from './dialect-causes.js';
import { groupByCause, type Lead } from './grouping/group-by-cause.js';
import type { Inquiry } from './grouping/study-symptom.js';
import { judgeEvidence, whyDiscarded } from './panel/evidence-judge.js';
import { type Confirmation, reproduce } from './reproduce.js';
import type { ScopeFinder } from './scope/scope-finder.js';
import type { Shown, TrialBench } from './trial-bench.js';
import type { Witness, WitnessFinder } from './witness/realistic-witness.js';
import { type FindingContext, joined, writeUp } from './write-up.js';

/** Of each class but `port-defect`. */
const MAX_FINDINGS = 8;
/** The classes that keep a program from `matched`, beside those under `diverge_on`. */
const DECISIVE: readonly Difference['class'][] = ['port-defect', 'open-question', 'legacy-uncertain'];

export interface ConfirmedFindings {
  readonly findings: Finding[];
  readonly discarded: Discarded[];
  /** The differences that did not come again, and why. */
  readonly failed: {
    readonly difference: Difference;
    readonly confirmation: Exclude<Confirmation, { outcome: 'confirmed' }>;
  }[];
  /** Whether something that bears on the verdict was not looked into. */
  isPartial: boolean;
  /** Of the entries of `accepted` that cover nothing. */
  readonly warnings: readonly Reason[];
}

interface Means extends Omit<Inquiry, 'shareOf'> {
  readonly scopes: ScopeFinder;
  readonly acceptances: Pick<Acceptances, 'warnings' | 'amended'>;
  readonly uses: UseLog;
  readonly dialects: DialectCauses;
  readonly witnesses: WitnessFinder;
  /** It shows accepted differences too. */
  readonly strictBench: TrialBench;
}

/** The symptoms of one cause, and the case to report them with. */
interface Candidate {
  readonly start: Shown;
  readonly leads: readonly [Symptom, ...Symptom[]];
  readonly tied?: readonly Symptom[];
  readonly nearby?: readonly Shown[];
  readonly mutant?: number;
  /** The matching mutants of all causes. */
  readonly mutants?: readonly number[];
}

/** A value or a label tells symptoms apart only if the program has it as a constant. Any other is a case's own data. */
export function symptomIds(
  { constants, links }: Pick<ProgramModel, 'constants' | 'links'>,
  displays: string,
): Inquiry['idOf'] {
  const codes = new Set(['', ...[constants, ...links].flatMap(({ texts }) => texts.map((text) => text.trim()))]);
  return ({ name, details, difference }) => {
    const isKnown = (detail: string): boolean =>
      difference.output === 'stdout' ? displays.includes(detail.replace(/\s+/g, ' ')) : codes.has(detail);
    const isTelling = difference.kind === 'editing' || difference.crash !== undefined || details.every(isKnown);
    return isTelling ? [name, ...details].join(' ').trim() : name;
  };
}

/** Shrinks each suspect, groups them by cause, and reproduces one of each cause without instrumentation. */
export class FindingConfirmer {
  private readonly results: Omit<ConfirmedFindings, 'warnings'> = {
    findings: [],
    discarded: [],
    failed: [],
    isPartial: false,
  };

  constructor(
    private readonly findingContext: FindingContext & { readonly model: Pick<ProgramModel, 'mutants'> },
    private readonly means: Means,
  ) {}

  private discard(difference: Difference, confirmation: Exclude<Confirmation, { outcome: 'confirmed' }>): void {
    const opinion = judgeEvidence(confirmation);
    this.results.discarded.push({ difference, reason: whyDiscarded(confirmation), opinions: [opinion] });
    // What invalid data does is undefined on both sides, so it says nothing of the hosts.
    if (difference.class !== 'invalid-input') this.results.failed.push({ difference, confirmation });
  }

  /** Two findings with one fingerprint have been shown to have one cause, and so have two of the order of characters. */
  private report(finding: Finding): void {
    const { findings } = this.results;
    const at = findings.findIndex((other) =>
      isOfOrder(other) || isOfOrder(finding)
        ? isOfOrder(other) && isOfOrder(finding)
        : other.fingerprint === finding.fingerprint && other.covers?.length,
    );
    const twin = findings[at];
    if (twin) findings[at] = joined(twin, finding);
    else findings.push(finding);
  }

  /** The case with everyday values, as far as it still shows the defect with them. */
  private async realistic(small: Shown, { leads, nearby = [], mutant, mutants = [] }: Candidate): Promise<Witness> {
    const { bench, mutated, witnesses, idOf } = this.means;
    const [lead] = leads;
    const { input, target } = small.trial;
    if (lead.difference.class !== 'port-defect' || target.ending !== 'exit' || isLarge(input)) return { shown: small };
    const hasSymptom = ({ symptoms }: Shown): boolean => symptoms.some((one) => idOf(one) === idOf(lead));
    const hasCause = async ({ trial }: Shown): Promise<boolean> => {
      for (const one of mutants) {
        const [legacy] = await mutated([trial.input], { outputs: true, mutant: one });
        const cures = legacy !== undefined && !hasSymptom(bench.shown({ ...trial, legacy, other_fills: [] }));
        if (cures !== (one === mutant)) return false;
      }
      return true;
    };
    // A half cent or a boundary is rare at any size, so a search can miss it among ordinary values.
    const { operator } = this.findingContext.model.mutants[mutant ?? -1] ?? {};
    const isOfRounding = isOffByAUnit(lead.difference) && !stopsAtGreatest(lead.difference);
    const mayNeedLimit = !isOfRounding && operator !== 'replace-relation';
    return witnesses.find(small, nearby, { hasSymptom, hasCause }, mayNeedLimit);
  }

  private async confirmOne(candidate: Candidate): Promise<void> {
    const { start, leads, tied = [], nearby = [], mutant } = candidate;
    const { findingContext } = this;
    const { bench, tracer, idOf, scopes, dialects } = this.means;
    const [lead] = leads;
    const leadIn = ({ symptoms }: Shown): Symptom | undefined => symptoms.find((one) => idOf(one) === idOf(lead));
    // A defect's case has been shrunk once already.
    const staysLarge = lead.difference.class === 'port-defect' && isLarge(start.trial.input);
    const shrunk = staysLarge ? start : await bench.shrink(start, (shown) => leadIn(shown) !== undefined, 'values too');
    // Plainer values can make a defect of the order of characters out of another with the same symptom, or the reverse.
    const showsOrder = (shown: Shown) => dialects.isOfOrder(shown.trial, (leadIn(shown) ?? lead).difference);
    const witness = await this.realistic(shrunk, candidate);
    const small = (await showsOrder(witness.shown)) === (await showsOrder(start)) ? witness.shown : start;
    const amends = this.means.acceptances.amended !== undefined;
    let confirmation = await reproduce(bench, small.trial, (leadIn(small) ?? lead).difference, amends);
    if (confirmation.outcome !== 'confirmed' && small !== start)
      confirmation = await reproduce(bench, start.trial, lead.difference, amends);
    if (confirmation.outcome !== 'confirmed') return this.discard(lead.difference, confirmation);

    const { trial } = confirmation;
    const [first = lead.difference, ...beside] = confirmation.differences;
    const traced = await tracer.trace(trial, first);
    const spoils = tied.map((symptom) => symptom.difference);
    const coverage = await scopes.find({ trial, lead: first, beside, spoils, nearby, mutant });
    const matchingMutant = findingContext.model.mutants[mutant ?? -1];
    const vanishesUnder = await dialects.vanishesUnder(trial, first);
    this.report(
      writeUp(findingContext, {
        confirmation,
        traced,
        ids: leads.map(idOf),
        spoils,
        matchingMutant,
        coverage,
        vanishesUnder,
        bounds: trial.input === witness.shown.trial.input ? witness.bounds : undefined,
      }),
    );
  }

  /** All that differs only in the order of characters is one finding, shown by its smallest case. */
  private async confirmOrder(leads: readonly Lead[]): Promise<void> {
    const size = ({ cases: [shown] }: Lead): number => (shown ? recordCount(shown.trial.input) : 0);
    const isSummary = ({ symptom }: Lead): number => Number(/^(stdout|return-code)$/.test(symptom.difference.output));
    const [first, ...others] = leads.toSorted((a, b) => isSummary(a) - isSummary(b) || size(a) - size(b));
    const start = first?.cases[0];
    if (!first || !start) return;
    const symptoms = [first.symptom, ...others.map(({ symptom }) => symptom)] as const;
    await this.confirmOne({ start, leads: symptoms, tied: symptoms, nearby: leads.flatMap(({ cases }) => cases) });
  }

  /** All that a service keeps from case to case is one finding. Each try at a smaller case would start the service. */
  private async confirmLeak([lead, ...others]: readonly Lead[]): Promise<void> {
    const { bench, tracer, idOf, acceptances } = this.means;
    const start = lead?.cases[0];
    if (!lead || !start) return;
    const { difference } = lead.symptom;
    const confirmation = await reproduce(bench, start.trial, difference, acceptances.amended !== undefined);
    if (confirmation.outcome !== 'confirmed') return this.discard(difference, confirmation);
    const traced = await tracer.trace(confirmation.trial, difference);
    const spoils = others.map(({ symptom }) => symptom.difference);
    this.report(writeUp(this.findingContext, { confirmation, traced, ids: [idOf(lead.symptom)], spoils }));
  }

  /** Its case is not shrunk, since that might turn it into a case of another defect. */
  private async confirmAccepted({
    finding: fingerprint,
    covers,
    cases,
    trial,
    difference,
  }: AcceptanceUse): Promise<void> {
    const { strictBench, tracer, idOf } = this.means;
    const confirmation = await reproduce(strictBench, trial, difference);
    if (confirmation.outcome !== 'confirmed') return this.discard(difference, confirmation);
    const [first = difference] = confirmation.differences;
    const traced = await tracer.trace(confirmation.trial, first);
    const ids = symptomsOf([first]).map(idOf);
    const coverage = { fingerprint, covers };
    const accepted = this.findingContext.spec.accepted?.find(({ finding }) => finding === fingerprint)?.reason;
    const spoils = confirmation.differences;
    this.results.findings.push({
      ...writeUp(this.findingContext, { confirmation, traced, ids, spoils, coverage, cases }),
      accepted,
    });
  }

  private leadOf({ difference, trials }: Comparison['suspects'][number]): Lead[] {
    const cases = trials.map((trial) => this.means.bench.shown(trial));
    const named = cases[0]?.symptoms.filter(({ name }) => name === symptomName(difference)) ?? [];
    const symptom = named.find((one) => one.difference.record === difference.record) ?? named[0];
    return symptom ? [{ symptom, cases }] : [];
  }

  async confirm(suspects: Comparison['suspects']): Promise<ConfirmedFindings> {
    const { results } = this;
    const { tally } = this.findingContext;
    const shareOf = (name: string): number => (tally.symptoms?.[name] ?? 1) / Math.max(1, tally.cases);
    const all = suspects.flatMap((suspect) => this.leadOf(suspect));
    const isDefect = ({ symptom }: Lead): boolean => symptom.difference.class === 'port-defect';
    const isAfterOthers = ({ cases: [first] }: Lead): boolean => first?.trial.target.after_others === true;
    await this.confirmLeak(all.filter((lead) => isAfterOthers(lead) && isDefect(lead)));
    const leads = all.filter((lead) => !isAfterOthers(lead));
    const defects = await this.means.dialects.splitByOrder(leads.filter(isDefect));
    await this.confirmOrder(defects.ofOrder);
    const { causes, unstudied } = await groupByCause({ ...this.means, shareOf }, defects.others);
    const mutants = causes.flatMap(([{ mutant }]) => mutant ?? []);
    for (const cause of causes) {
      const [{ shown: start, lead, mutant }, ...others] = cause;
      const tied = cause.flatMap((one) => one.tied);
      const nearby = [
        ...cause.flatMap((one) => [one.shown, ...one.neighbours]),
        ...leads.flatMap(({ cases }) => cases),
      ];
      await this.confirmOne({ start, leads: [lead, ...others.map((one) => one.lead)], tied, nearby, mutant, mutants });
    }

    const others = leads.filter((one) => !isDefect(one));
    for (const lead of others.filter(
      (one) => one === others.find(({ symptom }) => symptom.name === one.symptom.name),
    )) {
      const { symptom, cases } = lead;
      const rivals = results.findings.filter(({ differences }) => differences[0]?.class === symptom.difference.class);
      if (cases[0] && rivals.length < MAX_FINDINGS) await this.confirmOne({ start: cases[0], leads: [symptom] });
      else unstudied.push(lead);
    }
    for (const { symptom } of unstudied)
      results.discarded.push({ difference: symptom.difference, reason: reason('too-many-to-confirm'), opinions: [] });
    const decisive = [...DECISIVE, ...this.findingContext.spec.diverge_on];
    results.isPartial = unstudied.some(({ symptom }) => decisive.includes(symptom.difference.class));

    for (const use of this.means.uses.uses) await this.confirmAccepted(use);
    return { ...results, warnings: this.means.acceptances.warnings };
  }
}
