import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { TargetConfig } from '../../contracts/config.js';
import { portKindOf } from '../../runners/port/kinds.js';
import { needsDatabase } from '../../runners/port/open-database.js';
import { MEGABYTE } from '../../sandbox/confine.js';
import { type FileSet, readFileSet, under } from './file-set.js';
import type { ProgramCase } from './program-case.js';
import { serviceLines } from './service-lines.js';
import { type SheetLine, sheet } from './sheet.js';

/** The runner's limit is on the clock, which a busy machine stretches. */
const WALL_FACTOR = 3;

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The Java that puts a case to a port and compares what comes back. It needs nothing but the JDK. */
export function runnerFiles(): FileSet {
  return {
    ...readFileSet(beside('runner')),
    'ConstantPool.java': readFileSync(beside('../../runners/port/drivers/jvm/jvm-host/ConstantPool.java')),
  };
}

export function hostFiles(): FileSet {
  return readFileSet(beside('../../runners/legacy/cobol-host'));
}

/** `port.txt`, which says how the port is built and started, and what it refers to. */
export function portFiles(
  { spec: { limits }, model }: Pick<ProgramCase, 'spec' | 'model'>,
  target: TargetConfig,
  more: readonly SheetLine[] = [],
): FileSet {
  const { sources = [], classpath, build, command, jar, main, java_home, abend_codes } = target;
  const drivers: FileSet = Object.assign(
    {},
    ...portKindOf(target).sources.map((folder) => under('driver', readFileSet(folder))),
  );
  const { wrapper } = portKindOf(target);
  const ownClass = target.method ? target.method.name.replace(/[.#][^.#]*$/, '') : main;
  const text = sheet([
    !build && ['sources', ...sources],
    classpath && ['classpath', ...classpath],
    build && ['build', ...build],
    command && ['command', ...command],
    jar !== undefined && ['jar', jar],
    main !== undefined && ['main', wrapper?.main ?? main],
    wrapper && ['libraries', ...wrapper.libraries()],
    ownClass !== undefined && ['class', ownClass],
    java_home !== undefined && ['java_home', java_home],
    abend_codes && ['abend_codes', ...abend_codes],
    Object.keys(drivers).length > 0 && ['driver', ...Object.keys(drivers)],
    needsDatabase(model, target) && ['database'],
    ['seconds', WALL_FACTOR * limits.seconds],
    ['output_bytes', limits.output_mb * MEGABYTE],
    ...serviceLines(target),
    ...more,
  ]);
  const clockLibrary: FileSet =
    command || needsDatabase(model, target) ? readFileSet(beside('../../runners/port/frozen-clock')) : {};
  return { 'port.txt': text, ...drivers, ...clockLibrary };
}
