// The part of a request and of an answer that every host of a port has.
import type { PortRun } from '../../contracts/observation.js';
import { type WireReader, WireWriter } from '../wire.js';
import type { CaseFolder, Staged } from './case-folder.js';

export const ANSWER_MARKER = Buffer.from('LOCKSTEP');
export const KEPT_STDERR = 2000;

export function writeCase({ folders, watched, stdoutPath }: CaseFolder, staged: Staged): WireWriter {
  const { args, inputs, stdin, unwritable } = staged;
  const size = inputs.reduce((sum, { bytes }) => sum + bytes.length, stdin.length);
  return new WireWriter(size + 2048)
    .list(args)
    .list(folders)
    .list(inputs.map(({ path }) => path))
    .list(inputs.map(({ bytes }) => bytes))
    .list(unwritable ? [unwritable] : [])
    .list([...watched, stdoutPath].map((path) => path ?? ''))
    .bytes(stdin);
}

/** `isUncaught` is given all of standard error, of which the run keeps the start. */
export function readRun(
  wire: WireReader,
  folder: CaseFolder,
  staged: Staged,
  isUncaught: (status: number, stderr: string) => boolean,
): PortRun {
  const status = wire.word();
  const stderr = wire.text();
  const printed = wire.bytes();
  const readResult = (): Buffer | null => {
    const isFound = wire.word() === 1;
    const bytes = wire.bytes();
    return isFound ? bytes : null;
  };
  const files = folder.leftBehind(staged, folder.watched.map(readResult));
  const written = readResult() ?? Buffer.alloc(0);
  return {
    ending: 'exit',
    status,
    uncaught: isUncaught(status, stderr),
    stdout: folder.stdoutPath ? written : printed,
    stderr: stderr.replaceAll(folder.root, '').slice(0, KEPT_STDERR),
    files,
  };
}
