import type { StageHandler } from '../../contracts/handler.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { keepSpareJvms } from '../../runners/port/drivers/jvm/spare-jvm.js';
import { findArtifact, readArtifact, writeArtifact } from '../../state/artifacts.js';
import { runRound } from '../../trials/run-round.js';

keepSpareJvms();

/** Searches the COBOL for cases, and runs the port on them. */
const execute: StageHandler = async (context) => {
  const { execution, corpus, port, recordings, acceptances } = await runRound(context, {
    spec: programSpecSchema.parse(context.spec),
    model: readArtifact(context, 'model'),
    seeds: readArtifact(context, 'seeds').cases,
    earlier: {
      execution: findArtifact(context, 'execution'),
      tally: findArtifact(context, 'comparison')?.tally,
      fallbacks: findArtifact(context, 'judgement')?.slow_ways,
    },
  });
  return {
    artifacts: {
      ...writeArtifact(context, 'execution', execution),
      ...writeArtifact(context, 'corpus', { cases: corpus }),
      ...(port && writeArtifact(context, 'port', port)),
      ...(recordings && writeArtifact(context, 'recordings', { runs: recordings })),
      ...(acceptances && writeArtifact(context, 'acceptances', { uses: acceptances })),
    },
  };
};

export default execute;
