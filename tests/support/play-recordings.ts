import { join } from 'node:path';
import parse from '../../agents/parser/index.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { readArtifact } from '../../state/artifacts.js';
import { runRecordings } from '../../trials/recordings/run-recordings.js';
import type { TestPortfolio } from './portfolio.js';
import { temporaryFolder } from './test-run.js';

/** Runs the recordings of one program or job on both sides, with no search. The runs go by their names. */
export async function playRecordings(portfolio: TestPortfolio, name: string) {
  const { spec } = portfolio.plan().find((program) => program.name === name) ?? {};
  const dir = temporaryFolder();
  const empty = { out: portfolio.out, program: name, spec, round: 1, dir, inputs: {}, progress: () => {} };
  const { artifacts } = await parse(empty);
  const inputs = Object.fromEntries(Object.entries(artifacts).map(([artifact, file]) => [artifact, join(dir, file)]));
  const context = { ...empty, inputs };
  const recorded = await runRecordings(context, programSpecSchema.parse(spec), readArtifact(context, 'model'), {});
  return { ...recorded, runs: Object.fromEntries((recorded.runs ?? []).map((run) => [run.name, run])) };
}
