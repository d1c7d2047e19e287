import { describeLegacyEnding } from '../../compare/compare-ending.js';
import type { Difference } from '../../contracts/evidence.js';
import { isUnheldArgument } from '../../contracts/method-note.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { entryOf } from '../../contracts/register/register.js';
import { answersTo } from '../question-answers.js';
import { dueOutputs } from './due-outputs.js';
import type { Evidence } from './evidence.js';
import { whyCalleeAbsent } from './why-callee-absent.js';
import { whyUnmodelled } from './why-unmodelled.js';

/** A few dozen cases can take every branch, and still hold no boundary and no half-cent. */
const LEAST_IF_CUT_SHORT = 100;

const CUT_SHORT = { search: 'cut-short-search', mutants: 'cut-short-mutants', port: 'cut-short-port' } as const;
const LIMITS: Partial<Record<LegacyRun['ending'], string>> = {
  loop: 'limits.seconds',
  'output-limit': 'limits.output_mb',
};

/** A loop that no input gets past leaves the code behind it unseen, whatever share of the branches that is. */
export function whyUnfinished({ execution }: Evidence): Reason | undefined {
  const finished = new Set(execution.baseline.flatMap(({ legacy }) => legacy.branches));
  const stuck = execution.unfinished.find(
    ({ legacy }) =>
      execution.baseline.length === 0 ||
      (legacy.ending !== 'crash' && legacy.branches.some((branch) => !finished.has(branch))),
  );
  if (!stuck) return undefined;
  const ending = describeLegacyEnding(stuck.legacy);
  const limit = LIMITS[stuck.legacy.ending];
  return limit ? reason('cobol-meets-limit', { ending, limit }) : reason('cobol-fails', { ending });
}

function whyUnported({ spec: { job } }: Evidence): Reason | undefined {
  const steps = job?.unported ?? [];
  return job && steps.length > 0 ? reason('steps-unported', { steps, job: job.jcl.name }) : undefined;
}

function whyUnfit({ execution }: Evidence): Reason | undefined {
  return execution.unfit && reason('open-question', { questions: execution.unfit });
}

function whyUnasked({ findings, model }: Evidence): Reason | undefined {
  const open = findings.flatMap(({ differences: [first], input, accepted }) =>
    first?.question && accepted === undefined ? [{ question: first.question, input }] : [],
  );
  const asked = open.map(({ question }) => question);
  const [earliest, ...others] = open
    .filter(({ question }, at) => asked.indexOf(question) === at)
    .map(({ question, input }) => reason('question-and-answers', answersTo(question, input, model.charset, asked)));
  if (!earliest) return undefined;
  return reason('open-question', {
    questions: others.reduce((first, second) => reason('and-also', { first, second }), earliest),
  });
}

function whyNotCalled({ findings }: Evidence): Reason | undefined {
  const standing = findings.filter(({ accepted }) => accepted === undefined);
  const [first, ...others] = standing.map(({ differences }) => differences[0]?.excuse).filter(isUnheldArgument);
  if (!first) return undefined;
  const questions = others.reduce((before, second) => reason('and-also', { first: before, second }), first);
  return reason('open-question', { questions });
}

/**
 * Whether nothing but a guess of Lockstep's would excuse a difference. The user has ruled data out, and a port may fail
 * where the mainframe abends, or where a card is missing.
 */
function restsOnGuess({ doubt, kind }: Pick<Difference, 'doubt' | 'kind'>): boolean {
  if (doubt === undefined || doubt === 'ruled-out') return false;
  return !(kind === 'abend' && entryOf(doubt)?.mayAbend);
}

function whyUncertain({ findings, discarded, tally }: Evidence): Reason | undefined {
  const unsure = tally.outputs.find(({ written, uncertain }) => 2 * uncertain > written);
  const standing = findings.filter(({ accepted }) => accepted === undefined);
  if (unsure && standing.some(({ differences: [first] }) => first?.class === 'legacy-uncertain'))
    return reason('output-always-uncertain', { output: unsure.name });
  const unconfirmed = discarded.filter(({ opinions }) => opinions.length === 0).map(({ difference }) => difference);
  const guessed = [...standing.flatMap(({ differences }) => differences.slice(0, 1)), ...unconfirmed].find(
    restsOnGuess,
  );
  return guessed && reason('difference-unexplained', { excuse: guessed.excuse ?? '' });
}

function whyTooFew(evidence: Evidence): Reason | undefined {
  const { spec, model, execution, tally } = evidence;
  const { cut_short, stop, mutants } = execution;
  if (cut_short) return reason(CUT_SHORT[cut_short]);
  if (tally.cases === 0) return whyUnmodelled(evidence, []) ?? reason('nothing-compared');
  if (!mutants && model.mutants.length > 0 && spec.coverage_gate === 100) return reason('no-mutant-tried');
  return stop === 'budget' && tally.cases < LEAST_IF_CUT_SHORT
    ? reason('too-few-cases', { count: tally.cases })
    : undefined;
}

/** What keeps a port that has no defect from passing, however much more is searched. */
export function whyNotMatched(evidence: Evidence): Reason | undefined {
  const checks = [whyUnported, whyCalleeAbsent, whyUnfit, whyUnasked, whyNotCalled, whyUncertain, whyTooFew];
  return evidence.inconclusiveReason ?? checks.map((check) => check(evidence)).find(Boolean);
}

/** `missed` are the branches that were not compared, and that count for the gate. */
export function whyUnwritten(evidence: Evidence, missed: readonly number[]): Reason | undefined {
  const { spec, tally } = evidence;
  const written = new Set(tally.outputs.map(({ name }) => name));
  const compared = new Set(tally.branches);
  const counted = new Set([...compared, ...missed]);

  const files = dueOutputs(evidence, (branch) => counted.has(branch)).filter((name) => name !== 'stdout');
  const showsAnything = written.size > 0 || tally.return_codes.length > 1;
  if (files.length > 0 ? !files.some((dd) => written.has(dd)) : !showsAnything)
    return reason('only-empty-output', { outputs: files.length > 0 ? files : reason('place-any-output') });
  // What lies behind a missed branch is the gate's to report.
  const left = dueOutputs(evidence, (branch) => compared.has(branch)).filter((name) => !written.has(name));
  if (left.length === 0 || spec.coverage_gate < 100) return undefined;
  const outputs = left.map((name) => (name === 'stdout' ? reason('standard-output') : name));
  return reason('output-never-written', { outputs });
}
