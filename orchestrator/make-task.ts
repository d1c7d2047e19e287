import type { Task } from '../contracts/messages.js';
import type { ProgramState } from '../contracts/pipeline-state.js';
import { SCHEMA_VERSION } from '../contracts/schema-version.js';
import { ROLE_OF_STAGE } from '../contracts/stage.js';
import { outcomeOf } from '../state/outcome.js';
import { sha256 } from '../system/hash.js';
import { attemptFolder, folderName, inputsOf, latestArtifacts } from './program-folder.js';

const digest = (value: unknown) => sha256(JSON.stringify(value)).slice(0, 16);

/** One id for all the work that rests on one parse of a program. */
export function traceId(program: ProgramState): string {
  return digest([program.name, program.legacy_key]);
}

/** The task of a running program. All but `spec` follows from its state, so a later orchestrator knows the answer. */
export function stageTask(program: ProgramState, spec: unknown): Task {
  const { name, stage, round } = program;
  const inputs = [...latestArtifacts(program)].map(([input, artifact]) => [input, artifact.sha256]);
  return {
    schema_version: SCHEMA_VERSION,
    trace_id: traceId(program),
    task_id: `${folderName(name)}-r${round}-${stage}-${digest([program.legacy_key, program.target_key, inputs])}`,
    ts_ms: Date.now(),
    attempt: program.attempts + 1,
    serial: program.serial,
    role: ROLE_OF_STAGE[stage],
    data: {
      program: name,
      spec,
      round,
      dir: attemptFolder(program),
      inputs: inputsOf(program),
      ...(stage === 'prove' && { proves: true }),
    },
  };
}

export function reportTask(
  entries: readonly { readonly program: ProgramState; readonly spec: unknown }[],
  settings: unknown,
  attempt: number,
): Task {
  const programs = entries.map(({ program, spec }) => ({
    name: program.name,
    trace_id: traceId(program),
    spec,
    outcome: outcomeOf(program),
    inputs: inputsOf(program),
  }));
  const id = digest([settings, programs]);
  return {
    schema_version: SCHEMA_VERSION,
    trace_id: id,
    task_id: `report-${id}`,
    ts_ms: Date.now(),
    attempt,
    serial: attempt,
    role: 'reporter',
    data: { settings, programs },
  };
}
