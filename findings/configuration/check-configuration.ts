import { type Case, isUnusual, recordCount } from '../../contracts/case.js';
import type { Comparison } from '../../contracts/evidence.js';
import { type Reason, reason } from '../../contracts/reason.js';
import { legacyStyle } from '../../records/conventions.js';
import type { ProgramSides } from '../../runners/sides.js';
import { spread } from '../case-size.js';
import type { TrialBench } from '../trial-bench.js';
import { overrules } from './alternative.js';
import { type Better, ConfigurationTrial, disagrees } from './configuration-trial.js';
import { type Configured, wordAlternative } from './word-alternative.js';

/** How many cases are run beside those that differed, and the trial's own effort. */
const EFFORTS = {
  quick: { cases: 60, alternatives: 120, probes: 3 },
  slow: { cases: 4, alternatives: 5, probes: 1 },
};
const MAX_RECORDS = 50;

export interface ConfigurationCheck {
  /** The settings are likely to be wrong, so no difference can be held against the port. */
  readonly misconfigured?: Reason;
  readonly warning?: Reason;
}

export function judgeBetter(configured: Configured, { alternative, agreed, compared }: Better): ConfigurationCheck {
  const { settings, line, otherwise } = wordAlternative(configured, alternative);
  if (overrules(alternative, configured.target))
    return agreed === compared ? { warning: reason('agrees-against-setting', { settings }) } : {};
  const cure = reason('set-form-or-insist', { line, otherwise });
  if (agreed === undefined) return { misconfigured: reason('port-has-form', { settings, cure }) };
  if (agreed === compared) return { misconfigured: reason('port-agrees-with', { settings, cure }) };
  return { misconfigured: reason('port-mostly-agrees-with', { settings, agreed, compared, cure }) };
}

function isPlain(input: Case): boolean {
  return !isUnusual(input) && !input.after && recordCount(input) <= MAX_RECORDS;
}

/**
 * Tests the settings of a port that differs, on the cases that differed and some others. A user who has accepted a
 * finding has settings that work.
 */
export async function checkConfiguration(
  { spec, model, port }: ProgramSides,
  bench: TrialBench,
  suspects: Comparison['suspects'],
  corpus: readonly Case[],
): Promise<ConfigurationCheck> {
  const { target } = spec;
  const shown = suspects
    .filter(({ difference }) => disagrees(difference) && difference.class !== 'representation')
    .flatMap(({ trials }) => trials.slice(0, 1));
  const differed = shown.map(({ input }) => input).filter(isPlain);
  const hasStopped = shown.some((trial) => trial.target.ending !== 'exit');
  if (!port || !target || differed.length === 0 || hasStopped || spec.accepted?.length) return {};

  const effort = EFFORTS[bench.runMode === 'hosted' ? 'quick' : 'slow'];
  const cases = [...spread([...new Set(differed)], effort.cases), ...spread(corpus.filter(isPlain), effort.cases)];
  // What an earlier run left is spelt by the settings too.
  const sample = await bench.tryAll(cases.map((input) => ({ ...input, stale: undefined })));
  const trial = new ConfigurationTrial(
    { model, spec, target, effort, run: (other, inputs) => port.under(other).run(inputs) },
    sample.map((one) => one.trial),
  );
  const better = await trial.findBetter();
  const style = legacyStyle(model.charset, spec.dialect.sign);
  return better ? judgeBetter({ name: spec.name, files: model.files, target, style }, better) : {};
}
