import { basename, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SERVER_PROGRAM = 'fork-server';
export const SERVER_LIBRARY = 'libfork-server.so';
export const PYTHON_SERVER = fileURLToPath(new URL('python-server.py', import.meta.url));

/** Options that mean the same when another script runs the port's. */
const PLAIN_PYTHON_OPTION = /^-[BEOqsu]+$/;

export interface ServerCommand {
  readonly argv: readonly string[];
  /** Whether each case is a copy of one interpreter, and not a program that starts anew. */
  readonly copiesInterpreter: boolean;
}

/** How the server of a command is started. `built` is the folder of the server's build. */
export function serverCommand(command: readonly string[], built: string): ServerCommand {
  const [program = '', ...words] = command;
  const at = words.findIndex((word) => !PLAIN_PYTHON_OPTION.test(word));
  const script = words[at] ?? '';
  const isPython = /^python3(\.\d+)?$|^python$/.test(basename(program)) && isAbsolute(script) && script.endsWith('.py');
  if (!isPython) return { argv: [join(built, SERVER_PROGRAM), ...command], copiesInterpreter: false };
  const argv = [program, ...words.slice(0, at), PYTHON_SERVER, join(built, SERVER_LIBRARY), String(at), ...words];
  return { argv, copiesInterpreter: true };
}
