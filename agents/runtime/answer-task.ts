import { join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { CodedError } from '../../contracts/coded-error.js';
import { failure } from '../../contracts/failure.js';
import type { Handler, ReportHandler, StageHandler } from '../../contracts/handler.js';
import { INPUT_CHANGED, InputChanged } from '../../contracts/input-changed.js';
import type { Artifact, Result, ResultData, ResultError, Task } from '../../contracts/messages.js';
import { reason } from '../../contracts/reason.js';
import type { Role } from '../../contracts/stage.js';
import { UserError } from '../../contracts/user-error.js';
import { hashPath } from '../../system/hash.js';
import { requireSnapshot } from '../../system/snapshot.js';
import { isDiskFull } from '../../system/system-error.js';

type Progress = (text: string) => void;

const watchedSchema = z.object({ base: z.string(), watched: z.record(z.string(), z.string()) });

/** Runs a handler, and puts what it returned or threw into the task's envelope. */
export async function answerTask(out: string, task: Task, handler: Handler, progress: Progress): Promise<Result> {
  const answer = await runHandler(out, task, handler, progress).then(
    (data) => ({ ok: true, data }) as const,
    (error: unknown) => ({ ok: false, error: describeError(task, error) }) as const,
  );
  const { schema_version, trace_id, task_id, attempt, serial } = task;
  return { schema_version, trace_id, task_id, ts_ms: Date.now(), attempt, serial, ...answer };
}

async function runHandler(out: string, task: Task, handler: Handler, progress: Progress): Promise<ResultData> {
  const absolute = (inputs: Record<string, string>) => mapValues(inputs, (path) => join(out, path));
  if (task.role === 'reporter') {
    const programs = task.data.programs.map((entry) => ({
      ...entry,
      spec: entry.spec,
      inputs: absolute(entry.inputs),
    }));
    await (handler as ReportHandler)({ out, settings: task.data.settings, programs });
    return { artifacts: {} };
  }
  const { program, spec, round, inputs, proves } = task.data;
  const dir = join(out, task.data.dir);
  const context = { out, program, spec, round, dir, inputs: absolute(inputs), proves, progress };
  const requireUnchanged = await watchInputs(out, task.role, spec);
  // A failure that follows an edit is no more to be kept than a result.
  const { artifacts, ...rest } = await (handler as StageHandler)(context).finally(requireUnchanged);
  return { artifacts: mapValues(artifacts, (file) => describeArtifact(out, resolve(dir, file))), ...rest };
}

/** Only the roles that run ports and recordings read any file in place. */
async function watchInputs(out: string, role: Role, given: unknown): Promise<() => void> {
  const spec = role === 'executor' || role === 'judge' ? watchedSchema.safeParse(given).data : undefined;
  const watch = spec && (await import('../../runners/port/watched-files.js')).watchFiles(spec, out);
  return () => {
    requireSnapshot();
    watch?.();
  };
}

function describeArtifact(out: string, path: string): Artifact {
  const sha256 = hashPath(path);
  if (!sha256) throw new Error(`it named an artifact that it did not write, ${path}`);
  return { path: relative(out, path), sha256 };
}

function describeError(task: Task, error: unknown): ResultError {
  if (error instanceof UserError) return { code: 'user-error', ...failure(error.reason) };
  if (error instanceof InputChanged) return { code: INPUT_CHANGED, ...failure(error.reason) };
  const { message, stack } = error instanceof Error ? error : { message: String(error), stack: undefined };
  const code = isDiskFull(error) ? 'disk-full' : 'handler-failed';
  const why = error instanceof CodedError ? error.reason : message;
  return { code, ...failure(reason('handler-failed', { role: task.role, error: why })), stack };
}

function mapValues<T>(record: Record<string, string>, change: (value: string) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}
