import { mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { methodMisfit } from '../../../../contracts/method-note.js';
import type { PortRun } from '../../../../contracts/observation.js';
import { reason } from '../../../../contracts/reason.js';
import { UserError } from '../../../../contracts/user-error.js';
import { MEGABYTE } from '../../../../sandbox/confine.js';
import { readInside } from '../../../../sandbox/read-inside.js';
import { runProcess } from '../../../../sandbox/run-process.js';
import { filesUnder } from '../../../../system/find-files.js';
import { KEPT_STDERR } from '../../host-wire.js';
import type { StagedCase } from '../../port-command.js';
import { type PortSetting, portCommand } from '../../port-command.js';
import { collectFiles, placeFiles } from './files-on-disk.js';

/** What the `java` launcher says when the port's own code never starts. */
const NOT_STARTED =
  /^(Error: (Could not (find or load main class|create the Java)|Main method|Unable to (access jarfile|initialize main)|Invalid or corrupt jarfile|LinkageError|A JNI error)|no main manifest attribute|Unrecognized (VM )?option|Error occurred during initialization|Invalid (maximum|initial|thread)).*/m;

/** A port may sleep or wait for a disk, and the machine may be busy, so the clock gets more time than the processor. */
export const WALL_FACTOR = 3;

/** Whether Java, Python or Node has reported an exception that ended the port. */
export function isUncaught(status: number, stderr: string): boolean {
  return status === 1 && /^(Exception in thread "main"|Traceback \(most recent call last\)|Node\.js v\d)/m.test(stderr);
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** The real way: one case, in a clean folder and a process of its own. */
export async function runPortProcess(setting: PortSetting, staged: StagedCase): Promise<PortRun> {
  const { folder, limits, launch } = setting;
  rmSync(folder.root, { recursive: true, force: true });
  for (const path of folder.folders) mkdirSync(path, { recursive: true });
  for (const { path, bytes } of staged.inputs) writeFileSync(path, bytes);
  const { onDisk } = staged;
  if (onDisk) placeFiles(onDisk, folder);
  // Every write to this device fails as on a full disk.
  if (staged.unwritable) symlinkSync('/dev/full', staged.unwritable);
  const outputBytes = limits.output_mb * MEGABYTE;
  const hasWrittenTooMuch = (): boolean => {
    try {
      return filesUnder(folder.root).reduce((size, path) => size + sizeOf(path), 0) > outputBytes;
    } catch {
      // The port removed a folder while it was being listed.
      return false;
    }
  };
  const bounds = { input: staged.stdin, wallMs: WALL_FACTOR * 1000 * limits.seconds, outputBytes, hasWrittenTooMuch };
  const outputPath = onDisk && !folder.stdoutPath ? join(onDisk.results, 'stdout') : undefined;
  const { ending, status, stdout, stderr } = await runProcess(portCommand(setting, staged), { ...bounds, outputPath });
  if (onDisk) collectFiles(onDisk, folder);
  const refusal =
    launch.kind === 'jvm' && status === 1 ? NOT_STARTED.exec(stderr + stdout.subarray(0, 500))?.[0] : undefined;
  if (refusal) throw new UserError(reason('port-does-not-start', { said: refusal }));
  const misfit = status === 1 && setting.target.method && methodMisfit(setting.target.method.name, stderr);
  if (misfit) throw new UserError(misfit);
  const finished = ending === 'exit';
  const readResult = (path: string | undefined): Buffer | null => readInside(folder.root, path);
  return {
    ending,
    status,
    uncaught: isUncaught(status, stderr),
    stdout: (finished && (folder.stdoutPath ? readResult(folder.stdoutPath) : stdout)) || Buffer.alloc(0),
    stderr: stderr.replaceAll(folder.root, '').slice(0, KEPT_STDERR),
    files: finished ? folder.leftBehind(staged, folder.watched.map(readResult)) : folder.watched.map(() => null),
  };
}
