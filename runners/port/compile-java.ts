import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { javaEncoding } from '../../java/java-text.js';
import { QUICK_START } from '../../java/java-tool.js';
import { runBuild } from '../../sandbox/run-process.js';
import { classPathInputs } from './port-inputs.js';

export interface JavaError {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

function quoted(argument: string): string {
  return `"${argument.replace(/["\\]/g, '\\$&')}"`;
}

/**
 * Compiles as much as compiles into `folder/classes`. Ports often share a folder, and one that is broken must not stop
 * the others, so files with errors are left out until the rest goes through. Returns the errors, causes first.
 */
export async function compileJava(
  javac: string,
  files: readonly string[],
  classpath: readonly string[],
  folder: string,
  /** Folders that hold the files, so that a sandbox need not be given each by itself. */
  sources: readonly string[] = [],
): Promise<JavaError[]> {
  const classes = join(folder, 'classes');
  const errors: JavaError[] = [];
  let remaining = files.filter((file) => file.endsWith('.java') && basename(file) !== 'module-info.java');
  const encoding = javaEncoding(remaining);
  while (remaining.length > 0) {
    rmSync(classes, { recursive: true, force: true });
    mkdirSync(classes);
    const options = [
      '-g',
      '-nowarn',
      '-Xmaxerrs',
      '10000',
      '-encoding',
      encoding,
      '-d',
      classes,
      '-cp',
      [classes, ...classpath].join(delimiter),
    ];
    rmSync(join(folder, 'arguments'), { force: true });
    writeFileSync(join(folder, 'arguments'), [...options, ...remaining].map(quoted).join('\n'));
    const failure = await runBuild({
      argv: [javac, ...QUICK_START.map((option) => `-J${option}`), '@arguments'],
      cwd: folder,
      reads: [...sources, ...remaining, ...classPathInputs(classpath)],
    });
    if (failure === undefined) break;
    const found = [...failure.matchAll(/^(.+\.java):(\d+): error: (.*)$/gm)].map(
      ([, file = '', line, message = '']) => ({ file, line: Number(line), message }),
    );
    const sound = remaining.filter((file) => !found.some((error) => error.file === file));
    if (sound.length === remaining.length)
      return [...errors, { file: '', line: 0, message: failure.trim().split('\n')[0] ?? '' }];
    errors.push(...found);
    remaining = sound;
  }
  return errors;
}
