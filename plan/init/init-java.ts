import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import { english } from '../../contracts/reason.js';
import type { TypeDeclaration } from '../../java/java-declarations.js';
import { declarationsIn } from '../../java/java-declarations.js';
import { splitJava } from '../../java/java-text.js';
import { fileFault } from '../../system/file-fault.js';
import { filesUnder } from '../../system/find-files.js';
import type { BuildFile } from './init-build.js';
import { BUILD_FILE } from './init-build.js';

export interface JavaClass {
  /** With its package. */
  readonly name: string;
  /** The folder that its package starts in, relative to the portfolio. */
  readonly sourceRoot: string;
  readonly hasMain: boolean;
  readonly comments: string;
  readonly literals: readonly string[];
  /** The names in its code. */
  readonly words: ReadonlySet<string>;
  readonly types: readonly TypeDeclaration[];
}

export interface JavaFiles {
  readonly classes: JavaClass[];
  /** Class path entries for the jars in folders named lib or libs. */
  readonly libraries: string[];
  readonly builds: BuildFile[];
  /** The texts of the scripts of SQL. */
  readonly scripts: string[];
}

const MAIN = /\bstatic\s+(?:\w+\s+)*void\s+main\s*\(\s*(?:final\s+)?(?:java\.lang\.)?String\b/;
const NOT_THE_PORT = /(?:^|\/)(?:node_modules|src\/test|target\/generated[^/]*|build\/generated[^/]*)\//;

/** A larger script is a dump of data. */
const MAX_SCRIPT = 8 << 20;

function readClass(root: string, path: string): JavaClass {
  const source = readFileSync(join(root, path), 'utf8');
  const { code, comments, literals, inPackage: parts } = splitJava(source);
  const folder = dirname(path);
  const followsPackage = `/${folder}`.endsWith(`/${parts.join('/')}`);
  return {
    name: [...parts, basename(path, '.java')].join('.'),
    sourceRoot: followsPackage ? join(folder, ...parts.map(() => '..')) : folder,
    hasMain: MAIN.test(code),
    literals,
    words: new Set(code.match(/[\p{L}\p{N}_$]+/gu)),
    types: declarationsIn(source),
    comments: comments.map((text) => text.replace(/^\/[/*]+|\*\/$|^\s*\*(?!\/)/gm, ' ')).join('\n\n'),
  };
}

/** The Java under a portfolio, tests and generated code left out. */
export function findJava(root: string): JavaFiles {
  try {
    const paths = filesUnder(root, [join(root, 'node_modules')])
      .map((path) => relative(root, path).replaceAll(sep, '/'))
      .filter((path) => !NOT_THE_PORT.test(path));
    const jars = paths.filter((path) => /(?:^|\/)libs?\/[^/]+\.jar$/.test(path) && !/(?:^|\/)build\//.test(path));
    const textOf = (path: string): string => readFileSync(join(root, path), 'utf8');
    const isScript = (path: string): boolean => /\.sql$/i.test(path) && statSync(join(root, path)).size < MAX_SCRIPT;
    return {
      builds: paths.filter((path) => BUILD_FILE.test(path)).map((path) => ({ path, text: textOf(path) })),
      scripts: paths.filter(isScript).map(textOf),
      classes: paths.filter((path) => /(?<!-info)\.java$/.test(path)).map((path) => readClass(root, path)),
      libraries: [...new Set(jars.map((path) => `${dirname(path)}/*.jar`))],
    };
  } catch (error) {
    if (!(error instanceof Error && 'path' in error)) throw error;
    throw new CommandError(`${error.path}: ${english(fileFault(error))}`);
  }
}
