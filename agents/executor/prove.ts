import type { StageHandler } from '../../contracts/handler.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { prove } from '../../proof/prove.js';
import { readArtifact, writeArtifact } from '../../state/artifacts.js';

/** Proves the port equal to the COBOL within a bound, or finds an input on which it is not. */
export const proveStage: StageHandler = async (context) => {
  const spec = programSpecSchema.parse(context.spec);
  const proof = await prove(context, {
    spec,
    target: spec.target ?? {},
    model: readArtifact(context, 'model'),
    kept: readArtifact(context, 'corpus').cases,
    fallbacks: readArtifact(context, 'execution').slow_ways,
  });
  return { artifacts: writeArtifact(context, 'proof', proof) };
};
