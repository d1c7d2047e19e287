import { basename, join } from 'node:path';
import { buildOnce } from '../sandbox/build-cache.js';
import { nativePart, partFailure } from '../sandbox/part-cache.js';
import { runBuild } from '../sandbox/run-process.js';
import { requireTools, type Tool } from '../system/toolchain.js';
import { libraryFlags } from './legacy/gnucobol.js';
import { SERVER_LIBRARY, SERVER_PROGRAM } from './port/drivers/process/server-command.js';
import { jvmInputs } from './port/port-inputs.js';

export const CLOCK_LIBRARY = 'liblockstep-clock.so';

function buildPart(
  name: string,
  runCache: string,
  tools: readonly Tool[],
  ...commands: ((sources: string[]) => string[])[]
): Promise<string> {
  const { source, sources, folder } = nativePart(new URL(name, import.meta.url), tools, () => runCache);
  return buildOnce(folder, async (cwd) => {
    for (const command of commands) {
      const words = command(sources);
      const failure = await runBuild({ argv: words, cwd, reads: [source, ...jvmInputs(words)] });
      if (failure) throw partFailure(basename(name), failure);
    }
  });
}

/** The path of the COBOL host, built on first use. */
export async function cobolHost(runCache: string): Promise<string> {
  const { cobc, gcc } = requireTools(['cobc', 'gcc']);
  const argv = (sources: string[]): string[] => [
    gcc.path,
    '-O1',
    '-std=gnu17',
    '-rdynamic',
    '-o',
    'host',
    ...sources,
    ...libraryFlags(cobc),
    '-lcob',
    '-lgmp',
    '-lm',
    '-ldl',
  ];
  return join(await buildPart('legacy/cobol-host', runCache, [cobc, gcc], argv), 'host');
}

/** The class path of the JVM host. */
export function jvmHost(runCache: string, javaHome: string | undefined): Promise<string> {
  const { javac } = requireTools(['javac'], javaHome);
  return buildPart('port/drivers/jvm/jvm-host', runCache, [javac], (sources) => [javac.path, '-d', '.', ...sources]);
}

/** The folder that holds CLOCK_LIBRARY. */
export function frozenClock(runCache: string): Promise<string> {
  const { gcc } = requireTools(['gcc']);
  return buildPart('port/frozen-clock', runCache, [gcc], (sources) => [
    gcc.path,
    '-O2',
    '-shared',
    '-fPIC',
    '-o',
    CLOCK_LIBRARY,
    ...sources,
    '-ldl',
  ]);
}

/** The path of the program through which a service is started and reached. */
export async function serviceStarter(runCache: string): Promise<string> {
  const { gcc } = requireTools(['gcc']);
  const argv = (sources: string[]): string[] => [gcc.path, '-O1', '-o', 'starter', ...sources];
  return join(await buildPart('port/drivers/http/service-starter', runCache, [gcc], argv), 'starter');
}

/** The folder that holds SERVER_PROGRAM and SERVER_LIBRARY. */
export function forkServer(runCache: string): Promise<string> {
  const { gcc } = requireTools(['gcc']);
  const compile = (options: string[]) => (sources: string[]) => [gcc.path, '-O1', ...options, ...sources, '-ldl'];
  const asLibrary = compile(['-shared', '-fPIC', '-Wl,-Bsymbolic', '-o', SERVER_LIBRARY]);
  return buildPart('port/drivers/process/fork-server', runCache, [gcc], compile(['-o', SERVER_PROGRAM]), asLibrary);
}
