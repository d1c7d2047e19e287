import { describeMutant, type Mutant } from '../../contracts/mutant.js';
import { specOfStep } from '../../jcl/model/step-spec.js';
import { type Block, type Blocks, type Inline, joined, list, place, section, table } from '../formats/document.js';
import type { Language, Phrase } from '../text/language.js';
import { configuredFields } from './assumptions.js';
import { branchStates } from './branch-states.js';
import type { Judged, Reported } from './reported.js';

const MAX_ROWS = 100;

/** A table under its own heading, cut short if it is long. */
export function titledTable(
  [title, ...head]: readonly [Phrase, ...Phrase[]],
  rows: readonly (readonly Inline[])[],
  { say, heads }: Language,
): Block | undefined {
  return section(say(title), [
    table(heads(...head), rows.slice(0, MAX_ROWS)),
    rows.length > MAX_ROWS && { paragraph: say('andMore', rows.length - MAX_ROWS) },
  ]);
}

/** What the settings and the data left out. A job has the settings of its programs too. */
export function limits({ spec, model, tally, hasPort, recordings }: Judged, { say }: Language) {
  const specs = [spec, ...(model.job?.steps.map((_, step) => specOfStep(spec, model, step)) ?? [])];
  const targets = specs.flatMap(({ target }) => target ?? []);
  const about = (phrase: Phrase, names: readonly string[]): Inline | false =>
    names.length > 0 && say(phrase, joined([...new Set(names)].map((code) => ({ code }))));
  const written = new Set(tally.outputs.filter((output) => output.written > 0).map(({ name }) => name));
  const unwritten = model.files.filter(({ output, dd }) => output && !written.has(dd)).map(({ dd }) => dd);
  const narrowed = specs.flatMap((one) => [...Object.keys(one.inputs ?? {}), ...configuredFields(one)]);
  const skipped = model.job?.steps.filter(({ utility }) => utility?.kind === 'skipped').map(({ name }) => name);
  const ignored = targets.flatMap(({ stdout }) => (typeof stdout === 'object' && stdout.ignore_lines) || []);
  const canAbend = model.branches.some(({ abend_only }) => abend_only);
  return [
    !hasPort && say('noTarget'),
    targets.some(({ stdout }) => stdout === 'ignore') && say('stdoutIgnored'),
    about('linesIgnored', ignored),
    hasPort && about('neverWritten', unwritten),
    canAbend && targets.some(({ abend_outputs }) => abend_outputs !== 'compare') && say('abendOutputs'),
    about('skippedSteps', skipped ?? []),
    about(
      'stubs',
      specs.flatMap(({ stubs }) => stubs),
    ),
    about('narrowed', narrowed),
    spec.parm !== undefined && say('oneParm', { code: `'${spec.parm}'` }),
    say('clocks', joined([spec.clock, ...((hasPort && spec.other_clocks) || [])])),
    recordings.every(({ recorded }) => recorded.length === 0) && say('noRecording'),
    ...recordings.map(({ name, unchecked }) => unchecked && say('recordingLeft', name, unchecked)),
  ];
}

/** The surviving mutants, as rows. One that is shown to be equivalent has the reason too. */
export function survivorRows(
  { execution }: Judged,
  { say, reason }: Language,
): Record<'gaps' | 'equivalents', Inline[][]> {
  const { survivors = [] } = execution.mutants ?? {};
  const row = (mutant: Mutant): Inline[] => [place(mutant), reason(describeMutant(mutant))];
  return {
    gaps: survivors.filter(({ equivalent }) => !equivalent).map(row),
    equivalents: survivors.flatMap((one) => (one.equivalent ? [[...row(one), say(one.equivalent)]] : [])),
  };
}

/** What a verdict does not rest on. */
export function notChecked({ result, judged }: Reported, language: Language): Blocks {
  const { say, term } = language;
  if (!judged) return [{ paragraph: say('nothingRan', language.why(result)) }];
  const { execution, hasPort, port } = judged;
  const { branches, mcdc } = result;
  const { gaps, equivalents } = survivorRows(judged, language);
  const left = branchStates(judged).filter(({ state }) => state === 'not reached' || (hasPort && state === 'covered'));
  return [
    list([
      ...limits(judged, language),
      branches.fault_only > 0 && say('faultBranches', branches.fault_only),
      branches.dead > 0 && say('deadBranches', branches.dead),
      mcdc && mcdc.shown < mcdc.conditions && say('mcdcLeft', mcdc.conditions - mcdc.shown, mcdc.conditions),
      !execution.mutants && say('noMutants'),
      port?.not_analysed && say('javaUnread', port.not_analysed),
      port?.not_measured && say('javaUnmeasured', port.not_measured),
    ]),
    titledTable(
      [hasPort ? 'missedBranches' : 'unreachedBranches', 'place', 'branch', 'outcome', 'branchId'],
      left.map((branch) => [place(branch), branch.label, term(branch.state), branch.id ? { code: branch.id } : '']),
      language,
    ),
    titledTable(['gaps', 'place', 'change'], gaps, language),
    titledTable(['equivalents', 'place', 'change', 'reason'], equivalents, language),
  ];
}
