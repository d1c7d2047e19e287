import type { StageHandler } from '../../contracts/handler.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { judgeRound } from '../../findings/judge-round.js';
import { keepSpareJvms } from '../../runners/port/drivers/jvm/spare-jvm.js';
import { findArtifact, readArtifact, writeArtifact } from '../../state/artifacts.js';

keepSpareJvms();

/** Turns differences into findings, and gives the verdict or asks for another round. */
const judge: StageHandler = async (context) => {
  const { judgement, reflections, outcome } = await judgeRound(context, {
    spec: programSpecSchema.parse(context.spec),
    model: readArtifact(context, 'model'),
    execution: readArtifact(context, 'execution'),
    comparison: readArtifact(context, 'comparison'),
    proposals: readArtifact(context, 'proposals'),
    design: findArtifact(context, 'design'),
    recordings: findArtifact(context, 'recordings')?.runs ?? [],
    earlier: { reflections: findArtifact(context, 'reflections'), judgement: findArtifact(context, 'judgement') },
  });
  const artifacts = {
    ...writeArtifact(context, 'judgement', judgement),
    ...writeArtifact(context, 'reflections', reflections),
  };
  return outcome ? { artifacts, outcome } : { artifacts };
};

export default judge;
