import type { StageContext } from '../../contracts/handler.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { reason } from '../../contracts/reason.js';
import { JavaToolFailure } from '../../java/java-tool.js';
import { CaseSpace } from '../../search/case-space.js';
import { Random } from '../../search/random.js';
import { readArtifact } from '../../state/artifacts.js';
import { withSides } from '../../trials/both-sides.js';
import { openConfirmer } from '../open-confirmer.js';
import { PortLabs } from '../port-lines/port-labs.js';
import { type Mending, mendByEdits, type Verify } from './mend-by-edits.js';
import { ModelMender, type ModelUse } from './mend-by-model.js';
import { type OpenFinding, RepairBench } from './repair-bench.js';

export interface Repair<Passed> {
  /** Its inputs are the artifacts of the run that has the findings. */
  readonly context: StageContext;
  readonly spec: ProgramSpec;
  readonly findings: readonly OpenFinding[];
  readonly verify: Verify<Passed>;
  readonly model?: ModelUse;
}

/** Looks for a change to a port that passes `verify`: among small edits first, and then by asking a model. */
export function mendPort<Passed>(repair: Repair<Passed>): Promise<Mending<Passed> & { readonly model?: string }> {
  const { context, spec, findings, verify } = repair;
  const model = readArtifact(context, 'model');
  const sources = readArtifact(context, 'sources');
  const { tally, suspects } = readArtifact(context, 'comparison');
  return withSides(context, spec, model, readArtifact(context, 'judgement').slow_ways, async (sides) => {
    const { port } = sides;
    if (!port) return { why: reason('fix-needs-sources') };
    const space = new CaseSpace(model, spec, new Random(spec.seed, 'fix'));
    const { bench } = await openConfirmer(context, { spec, model, tally }, { sides, port, sources, space });
    const corpus = readArtifact(context, 'corpus').cases;
    const setting = { context, spec, model, sides, bench, comparer: bench.comparer, sources, corpus };
    const labs = new PortLabs(setting);
    try {
      const repairs = new RepairBench(setting, labs, findings);
      const differing = suspects.flatMap(({ trials }) => trials).filter(({ target }) => target.ending === 'exit');
      context.progress('trying edits');
      await repairs.prepare(differing.map(({ input }) => input).filter(({ fault, invalid }) => !fault && !invalid));
      const edited = await mendByEdits(repairs, verify);
      if ('passed' in edited || !repair.model || edited.why.code === 'fix-not-checked') return edited;
      context.progress(`asking ${repair.model.name}`);
      return { ...(await new ModelMender(repairs, repair.model, verify).mend()), model: repair.model.name };
    } catch (error) {
      if (error instanceof JavaToolFailure) return { why: reason('jdk-cannot-parse', { said: error.reason }) };
      throw error;
    } finally {
      await labs.close();
    }
  });
}
