import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { TargetConfig } from '../../contracts/config.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { reason } from '../../contracts/reason.js';
import { SCHEMA_VERSION, schemaVersion } from '../../contracts/schema-version.js';
import { UserError } from '../../contracts/user-error.js';
import { buildOnce } from '../../sandbox/build-cache.js';
import { expandInSnapshot, expandPattern, filesUnder } from '../../system/find-files.js';
import { withUserPaths } from '../../system/snapshot.js';
import { requireTools } from '../../system/toolchain.js';
import { findJdbcDriver } from '../database/installation.js';
import { compileJava, type JavaError } from './compile-java.js';
import { portKindOf } from './kinds.js';
import { runOwnBuild } from './own-build.js';
import type { Launch } from './port-command.js';
import { type Access, configuredAccess, jvmInputs } from './port-inputs.js';
import { resolveCommand, resolveInSnapshot } from './resolve-command.js';
import { watchFiles } from './watched-files.js';

const javacErrorsSchema = z.strictObject({
  schema_version: schemaVersion,
  errors: z.array(z.strictObject({ file: z.string(), line: z.int(), message: z.string() })),
});

/** Where Maven and Gradle leave classes, for a build whose target names no class path. */
const USUAL_CLASSES = ['target/classes', 'build/classes/java/main', 'build/resources/main'];

type Expand = (pattern: string) => string[];

function existing(expand: Expand, patterns: readonly string[], key: string): string[] {
  return patterns.flatMap((pattern) => {
    const paths = expand(pattern);
    if (paths.length > 0 || (key === 'classpath' && pattern.includes('*'))) return paths;
    throw new UserError(reason('target-path-missing', { key, pattern }));
  });
}

function explainMissingClass(main: string, errors: readonly JavaError[], base: string): UserError | undefined {
  const own = errors.filter(({ file }) => basename(file) === `${main.replace(/^.*\.|\$.*$/g, '')}.java`);
  if (own.length === 0 && errors.every(({ file }) => file !== '')) return undefined;
  const isCause =
    own.length > 0 && !own.every(({ message }) => /cannot find symbol|does not exist|static import only/.test(message));
  const shown = [...new Set([...(isCause ? [] : errors.slice(0, 2)), ...own.slice(0, 3)])].slice(0, 3);
  const said = shown.map(({ file, line, message }) => (file ? `${relative(base, file)}:${line}: ${message}` : message));
  return new UserError(reason('port-does-not-compile', { said: said.join('; ') }));
}

/** Builds a target from the run's snapshot, once for all the programs that share it. */
export async function buildPort(spec: ProgramSpec, target: TargetConfig, out: string, cache: string): Promise<Launch> {
  const { build, command, jar, main } = target;
  const javaHome = target.java_home && resolve(spec.base, target.java_home);
  const asHashed: Expand = (pattern) => expandInSnapshot(spec.base, pattern);
  const own = build ? [] : existing(asHashed, target.sources ?? [], 'sources');
  const sources = [...own, ...portKindOf(target).sources];
  const { wrapper } = portKindOf(target);
  const supplied = wrapper?.libraries() ?? [];
  const access = configuredAccess(target, spec.base, out);
  const built = await buildOnce(join(cache, 'target', spec.build_key?.slice(0, 24) ?? 'none'), async (made) => {
    if (build) {
      const requireUnchanged = watchFiles(spec, out);
      await runOwnBuild(build, { base: spec.base, out, javaHome, reads: access.reads }, made);
      requireUnchanged();
    }
    const files = sources.flatMap((source) => filesUnder(source, [out]));
    const libraries = files.length > 0 && !build ? existing(asHashed, target.classpath ?? [], 'classpath') : [];
    const driver = findJdbcDriver();
    if (driver && !build) libraries.push(driver);
    libraries.push(...supplied);
    const found =
      files.length > 0
        ? await compileJava(requireTools(['javac'], javaHome).javac.path, files, libraries, made, sources)
        : [];
    const errors = found.map(({ file, line, message }) => ({
      file: withUserPaths(file),
      line,
      message: withUserPaths(message),
    }));
    // An annotation processor may have left a link in its place.
    rmSync(join(made, 'errors.json'), { force: true });
    writeFileSync(join(made, 'errors.json'), JSON.stringify({ schema_version: SCHEMA_VERSION, errors }));
  });
  const folder = realpathSync(built);
  const base = build ? join(folder, 'copy') : spec.base;
  const asBuilt: Expand = (pattern) =>
    build && !isAbsolute(pattern) ? expandPattern(base, pattern) : asHashed(pattern);
  const granted = (...more: string[]): Access => ({ ...access, reads: [...access.reads, folder, ...more] });
  if (command) {
    const argv = build ? resolveCommand(command, base, 'command') : resolveInSnapshot(command, base);
    const script = argv.slice(1).find((word) => isAbsolute(word));
    return { kind: 'command', argv, access: granted(...(script ? [script] : []), ...jvmInputs(argv)) };
  }

  const { errors } = javacErrorsSchema.parse(JSON.parse(readFileSync(join(folder, 'errors.json'), 'utf8')));
  const classes = join(folder, 'classes');
  const failure =
    main &&
    !existsSync(join(classes, `${main.replaceAll('.', '/')}.class`)) &&
    explainMissingClass(main, errors, spec.base);
  if (failure) throw failure;
  const listed = target.classpath
    ? existing(asBuilt, target.classpath, 'classpath')
    : USUAL_CLASSES.flatMap((path) => (build ? expandPattern(base, path) : []));
  // Source folders are on the class path for the resources in them.
  const classpath = [...existing(asBuilt, jar ? [jar] : [], 'jar').slice(0, 1), classes, ...sources, ...listed];
  const java = requireTools(['java'], javaHome).java.path;
  return { kind: 'jvm', java, classpath: [...classpath, ...supplied], main: wrapper?.main ?? main, access: granted() };
}
