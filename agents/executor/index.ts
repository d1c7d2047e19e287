import type { StageHandler } from '../../contracts/handler.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { whyNotAttempted } from '../../proof/attempt.js';
import { keepSpareJvms } from '../../runners/port/drivers/jvm/spare-jvm.js';
import { findArtifact, readArtifact, writeArtifact } from '../../state/artifacts.js';
import { runRound } from '../../trials/run-round.js';

keepSpareJvms();

/** Searches the COBOL for cases, and runs the port on them. */
const execute: StageHandler = async (context) => {
  const spec = programSpecSchema.parse(context.spec);
  const model = readArtifact(context, 'model');
  const { execution, corpus, port, recordings, acceptances, differs } = await runRound(context, {
    spec,
    model,
    seeds: readArtifact(context, 'seeds').cases,
    earlier: {
      execution: findArtifact(context, 'execution'),
      tally: findArtifact(context, 'comparison')?.tally,
      fallbacks: findArtifact(context, 'judgement')?.slow_ways,
    },
  });
  // One attempt serves all rounds.
  const isDue = (spec.target ?? spec.job) !== undefined && !context.inputs.proof;
  const why = isDue ? whyNotAttempted(spec, model, differs) : undefined;
  return {
    ...(isDue && !why && { wants_proof: true }),
    artifacts: {
      ...(why && writeArtifact(context, 'proof', { status: 'not-attempted', why })),
      ...writeArtifact(context, 'execution', execution),
      ...writeArtifact(context, 'corpus', { cases: corpus }),
      ...(port && writeArtifact(context, 'port', port)),
      ...(recordings && writeArtifact(context, 'recordings', { runs: recordings })),
      ...(acceptances && writeArtifact(context, 'acceptances', { uses: acceptances })),
    },
  };
};

/** The interpreters are loaded only for a proof. */
const handle: StageHandler = async (context) =>
  context.proves ? (await import('./prove.js')).proveStage(context) : execute(context);

export default handle;
