import type { Case } from '../../contracts/case.js';
import type { StageContext } from '../../contracts/handler.js';
import { hasEnded } from '../../contracts/observation.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { isStillValid } from '../../findings/still-valid.js';
import { storedFindingsOf } from '../../findings/stored-findings.js';
import { CaseSpace } from '../../search/case-space.js';
import { Random } from '../../search/random.js';
import { readArtifact } from '../../state/artifacts.js';
import { Acceptances } from '../../trials/acceptance/acceptances.js';
import { fillerBlanker } from '../../trials/blank-fillers.js';
import { withSides } from '../../trials/both-sides.js';
import { isExposed } from '../../trials/masking/exposed-findings.js';
import { onPlatformOf } from '../../trials/stored-case.js';
import type { TitledCase } from './junit-suite.js';
import { caseOfStep } from './program-case.js';

/** A job that is ported step by step has a case for each program that ran, with the data that it was handed. */
function stepCases(whole: TitledCase): TitledCase[] {
  const { model, spec, title } = whole;
  if (!model.job || spec.job?.whole) return [whole];
  return model.job.steps.flatMap(({ name }, step) => {
    const own = caseOfStep(whole, step);
    return own ? [{ ...own, title: `${title}, ${name}` }] : [];
  });
}

function distinct<T extends { input: Case }>(cases: readonly T[]): T[] {
  const seen = new Set<string>();
  return cases.filter(({ input }) => {
    const key = JSON.stringify(input.files.map((rows) => rows.map(({ bytes }) => bytes.toString('hex'))));
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * The cases of a program's defects, mended or not, and those that cover its branches. Other kept cases follow up to
 * `most`, first those that tell mutants apart. The COBOL is run on each, so every expected output is its own.
 */
export async function keptCases(context: StageContext, spec: ProgramSpec, most: number): Promise<TitledCase[]> {
  const [model, execution] = [readArtifact(context, 'model'), readArtifact(context, 'execution')];
  const space = new CaseSpace(model, spec, new Random(spec.seed, 'export'));
  const defects = storedFindingsOf(context.out, spec.name)
    .map((stored) => onPlatformOf(model, stored))
    .filter(
      (stored) => stored.listed.class === 'port-defect' && isStillValid(space, stored) && !isExposed(stored, spec),
    );
  const needed = distinct([
    ...defects.map(({ listed, finding }) => ({ title: listed.id, input: finding.input })),
    ...execution.baseline.map(({ input }) => ({ title: 'covers branches', input })),
  ]);
  const others = readArtifact(context, 'corpus').cases.map((input) => ({ title: 'kept by the search', input }));
  const blanked = fillerBlanker(model, spec);
  const chosen = distinct([...needed, ...others].map((one) => ({ ...one, input: blanked(one.input) })))
    .filter(({ input }) => !input.fault && !input.invalid && !input.after)
    .slice(0, Math.max(most, needed.length));
  const inputs = chosen.map(({ input }) => input);
  // The port may not even compile. Only an accepted finding needs it, the names in the replies of a service, and the
  // cases that its tables refuse.
  const needsPort = spec.accepted?.length || spec.endpoint || execution.port_schemas;
  const sidesSpec = needsPort ? spec : { ...spec, target: undefined };
  return withSides(context, sidesSpec, model, execution.slow_ways, async ({ legacy, port, rebuilt }) => {
    const runs = await legacy.probed(inputs, { outputs: true });
    const fills = await legacy.runsWithOtherInitialBytes(inputs);
    const answers = (await port?.run(inputs)) ?? [];
    const trials = answers.flatMap((port, at) => {
      const input = inputs[at];
      const run = runs[at];
      return input && port && run && hasEnded(run)
        ? [{ input, legacy: run, other_fills: fills[at] ?? [], target: port }]
        : [];
    });
    const replyPaths = Object.assign({}, ...trials.map(({ target }) => target.replies?.paths));
    const acceptances = port && (await Acceptances.open(spec, model, readArtifact(context, 'sources'), rebuilt));
    const held = (await acceptances?.hold(trials)) ?? [];
    const accepted = new Set(held.filter(({ covered }) => covered.length > 0).map(({ given }) => given.input));
    return chosen.flatMap((one, at) => {
      const run = runs[at];
      const runsWithOtherInitialBytes = fills[at] ?? [];
      const endsAlike = runsWithOtherInitialBytes.every(
        ({ ending, code }) => ending === run?.ending && code === run.code,
      );
      if (!run || !hasEnded(run) || run.doubt || !endsAlike || accepted.has(one.input)) return [];
      if (at < answers.length && !answers[at]) return [];
      return stepCases({
        ...one,
        model,
        spec,
        legacy: run,
        runsWithOtherInitialBytes,
        replyPaths,
        portShapes: execution.port_shapes,
        portSchemas: execution.port_schemas,
      });
    });
  });
}
