// What a port and its build may read in a sandbox.

import { userInfo } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { TargetConfig } from '../../contracts/config.js';
import { manifestClassPath } from '../../java/jar-manifest.js';
import type { Command } from '../../sandbox/command.js';
import { isWithin } from '../../sandbox/isolation/mounts.js';
import { installationOf, toolsOnPath } from '../../sandbox/isolation/toolchain-folders.js';
import { readText } from '../../system/read-stored.js';
import { snapshotRoot } from '../../system/snapshot.js';

export type Access = Required<Pick<Command, 'reads' | 'hidden'>> & Pick<Command, 'writes'>;

const PATH_OPTION = /^(-cp|-classpath|--class-path|-p|--module-path|-jar)$/;
const JOINED_PATH_OPTION = /^(?:-javaagent:|-agentpath:|-Xbootclasspath\/a:|--class-path=|--module-path=)([^=]+)/;
/** Each mount makes a sandbox slower to start, so a folder with this many of the jars is shown whole. */
const MANY_JARS = 8;

/** What the configuration lets a port read: `reads`, and the portfolio's own files that its settings name. */
export function grantedPaths(target: TargetConfig, base: string): string[] {
  const { args = [], jvm_args = [], env = {}, properties = {}, reads = [] } = target;
  const words = [...args, ...jvm_args, ...Object.values(env), ...Object.values(properties)];
  const named = words.flatMap((word) => word.split(/[=:]/)).filter((path) => isAbsolute(path));
  return [...reads.map((path) => resolve(base, path)), ...named.filter((path) => isWithin(resolve(path), base))];
}

export function hiddenPaths(base: string, out: string): string[] {
  return [out, ...['.lockstep', '.git', '.env'].map((name) => join(base, name))];
}

export function configuredAccess(target: TargetConfig, base: string, out: string): Access {
  const { java_home } = target;
  return {
    reads: [
      ...grantedPaths(target, base),
      ...(java_home ? installationOf(resolve(base, java_home, 'bin/java')) : []),
      // A script may call any tool, and use any file beside it.
      ...(target.command ? [...toolsOnPath(), base, snapshotRoot() ?? base] : []),
    ],
    hidden: hiddenPaths(base, out),
  };
}

const isJar = (path: string): boolean => path.endsWith('.jar');

/** Class path entries, with the jars that their manifests add. */
export function manifestClosure(entries: readonly string[]): string[] {
  const paths = new Set(entries);
  for (const path of paths) if (isJar(path)) for (const more of manifestClassPath(path).filter(isJar)) paths.add(more);
  return [...paths];
}

/** What a sandbox must show of a class path. */
export function classPathInputs(entries: readonly string[]): string[] {
  const paths = manifestClosure(entries.map((entry) => entry.replace(/\/\*$/, '')));
  const folders = paths.filter(isJar).map(dirname);
  const crowded = [...new Set(folders)].filter((one) => folders.filter((other) => other === one).length >= MANY_JARS);
  return [...crowded, ...paths.filter((path) => !crowded.includes(dirname(path)))];
}

/** The classes, jars and agents that a JVM's options name. */
export function jvmInputs(argv: readonly string[]): string[] {
  const lists = argv.map((word, at) =>
    PATH_OPTION.test(argv[at - 1] ?? '') ? word : JOINED_PATH_OPTION.exec(word)?.[1],
  );
  return lists.flatMap((list) => list?.split(delimiter) ?? []).filter((path) => isAbsolute(path));
}

function homeFolders(): string[] {
  try {
    // The JVM asks the user database for the home folder, and a script asks HOME.
    return [...new Set([process.env.HOME ?? '', userInfo().homedir])];
  } catch {
    return [process.env.HOME ?? ''];
  }
}

const CACHES = ['.m2/repository', '.m2/wrapper', '.gradle/caches', '.gradle/wrapper', '.gradle/jdks', '.ivy2/cache'];

/** A build gets an empty home folder with the libraries that were fetched before, and none of the passwords kept there. */
export function buildAccess(build: readonly string[]): Pick<Command, 'temporary' | 'borrows' | 'env'> {
  const homes = homeFolders().filter((home) => isAbsolute(home) && home !== '/');
  const settings = homes.map((home) => readText(join(home, '.m2/settings.xml')) ?? '').join('');
  const configured = /<localRepository>\s*(.+?)\s*</.exec(settings.replace(/<!--.*?-->/gs, ''))?.[1];
  const repository = configured?.replace(/\$\{(user\.home|env\.HOME)\}/, homes[0] ?? '');
  const given = build.flatMap((word) => /^-Dmaven\.repo\.local=(\/.+)/.exec(word)?.[1] ?? []);
  const options = [
    // Without the user's settings, Maven would not trust a library that it once fetched through a mirror.
    '-Daether.enhancedLocalRepository.trackingFilename=_untracked',
    ...(repository && !/\s/.test(repository) ? [`-Dmaven.repo.local=${repository}`] : []),
  ];
  return {
    temporary: homes,
    borrows: [...homes.flatMap((home) => CACHES.map((cache) => join(home, cache))), ...given, repository ?? ''].filter(
      (path) => isAbsolute(path),
    ),
    env: { MAVEN_OPTS: options.join(' ') },
  };
}
