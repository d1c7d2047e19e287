import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Dialect } from '../../contracts/config.js';
import type { ProbedRun } from '../../contracts/feedback.js';
import type { EmittedSource, ProgramModel } from '../../contracts/program-model.js';
import { reason, sentences } from '../../contracts/reason.js';
import { IF_REFUSED, UserError } from '../../contracts/user-error.js';
import { buildOnce } from '../../sandbox/build-cache.js';
import { runBuild } from '../../sandbox/run-process.js';
import { buildHash } from '../../system/build-hash.js';
import { sha256 } from '../../system/hash.js';
import { requireTools } from '../../system/toolchain.js';
import { freeWordFlags } from './free-words.js';
import { cobcCommand } from './gnucobol.js';
import { toolchainLack } from './try-toolchain.js';
import { findUnimplemented, withProbes, withWarning } from './unimplemented.js';

/** A compiled application, and the way from its lines back to the user's. */
export interface LegacyModule {
  readonly path: string;
  placeOf(source: string, line: number): string;
  /** A run of it, with the doubt that a warning of cobc's casts on it. */
  withWarning(run: ProbedRun): ProbedRun;
}

export function dialectFlags(dialect: Dialect): string[] {
  // The printed source has words that a strict dialect lacks. Its lax form differs only in what it accepts.
  const std = dialect.platform === 'zos' ? dialect.std.replace(/-strict$/, '') : dialect.std;
  return [
    `-std=${std}`,
    `-fsign=${dialect.sign.toUpperCase()}`,
    dialect.platform === 'gnucobol' && dialect.arithmetic_osvs ? '-farithmetic-osvs' : '-fno-arithmetic-osvs',
    // Under zos, TRUNC(BIN) is a matter of each program's printed source.
    dialect.binary_truncate || dialect.platform === 'zos' ? '-fbinary-truncate' : '-fno-binary-truncate',
    // cobc would fold the host's instructions, and lets the product of two long literals overflow.
    ...(dialect.platform === 'zos' ? ['-fno-constant-folding'] : []),
    ...(dialect.odo_slide ? ['-fodoslide'] : []),
  ];
}

/** Stop a case in which a subscript or a reference modification is out of range. */
export const RUN_TIME_CHECKS = ['-fec=bound-subscript', '-fec=bound-ref-mod', '-fec=bound-odo', '-fstack-check'];

/** Under SSRANGE the checks are part of what a program does. */
export function ownChecks({ dialect }: Pick<ProgramModel, 'dialect'>): string[] {
  return dialect?.programs.some(({ options }) => options.ssrange) ? RUN_TIME_CHECKS : [];
}

/** With these, cobc makes `module.so` of the sources that Lockstep prints. */
export const MODULE_OPTIONS = [
  '-b',
  '-free',
  '-w',
  '-ffold-call=UPPER',
  '-fassign-clause=external',
  '-A',
  '-g0 -w -std=gnu17',
  '-Q',
  '-Wl,-Bsymbolic',
  '-o',
  'module.so',
];

const LEAST_SIZE_A_COMPILER = 500_000;
const SHOWN_ERRORS = 3;
const WARNINGS_FILE = 'warnings.txt';

function refusal(failure: string, version: string, placeOf: LegacyModule['placeOf']): UserError {
  const errors = [...failure.matchAll(/^(source\d+\.cob):(\d+): error: (.*)$/gm)].map(
    ([, source = '', line, text]) => `${placeOf(source, Number(line))}: ${text}`,
  );
  const lack = errors.length === 0 ? toolchainLack(failure) : undefined;
  if (lack) return lack;
  const said = (errors.length > 0 ? errors : failure.trim().split('\n')).slice(0, SHOWN_ERRORS).join('; ');
  const count = errors.length - SHOWN_ERRORS;
  const shown = count > 0 ? reason('and-more-errors', { said, count }) : said;
  return new UserError(sentences(reason('cobc-refuses', { version, said: shown }), IF_REFUSED));
}

/** Makes `module.so`. The sources of a large application are compiled side by side. Returns what failed, if anything. */
async function compileModule(
  cwd: string,
  names: readonly string[],
  texts: readonly string[],
  flags: readonly string[],
  hear: (said: string) => void,
): Promise<string | undefined> {
  const size = texts.reduce((sum, text) => sum + text.length, 0);
  const count = Math.min(availableParallelism(), names.length, Math.ceil(size / LEAST_SIZE_A_COMPILER));
  if (count <= 1) return runBuild(cobcCommand([...flags, ...names], cwd), hear);
  const forObjects = flags.filter((flag) => !['-b', '-o', 'module.so'].includes(flag));
  const failures = await Promise.all(
    Array.from({ length: count }, (_, share) => {
      const own = names.filter((_, index) => index % count === share);
      const command = cobcCommand([...forObjects, '-c', ...own], cwd);
      // cobc names its temporary files by its process id, which is the same in every sandbox.
      const temporary = join(cwd, `temporary${share}`);
      mkdirSync(temporary, { recursive: true });
      return runBuild({ ...command, env: { ...command.env, TMPDIR: temporary } }, hear);
    }),
  );
  const objects = names.map((name) => name.replace(/\.cob$/, '.o'));
  const failure = failures.filter(Boolean).join('\n') || (await runBuild(cobcCommand([...flags, ...objects], cwd)));
  for (const object of objects) rmSync(join(cwd, object), { force: true });
  return failure;
}

/**
 * Compiles sources into one module, or throws cobc's first errors at the user's own lines. On the platform `zos`, what
 * cobc has not implemented puts the cases that reach it in doubt.
 */
export async function buildLegacy(
  cache: string,
  sources: readonly EmittedSource[],
  flags: readonly string[],
  platform?: Dialect['platform'],
): Promise<LegacyModule> {
  const { cobc } = requireTools(['cobc']);
  const names = sources.map((_, index) => `source${index}.cob`);
  const placeOf = (source: string, line: number): string => sources[names.indexOf(source)]?.origins[line - 1] ?? '';
  const texts = sources.map(({ text }) => text);
  const options = [...MODULE_OPTIONS, ...(platform === 'zos' ? ['-Wpending'] : [])];
  const key = sha256(JSON.stringify([buildHash(), cobc, flags, options, texts])).slice(0, 24);
  const folder = await buildOnce(join(cache, 'legacy', key), async (cwd) => {
    let warnings = '';
    const compile = (written: readonly string[], more: readonly string[]) => {
      for (const [index, name] of names.entries()) writeFileSync(join(cwd, name), written[index] ?? '', 'latin1');
      warnings = '';
      return compileModule(cwd, names, written, [...flags, ...more, ...options], (said) => {
        warnings += said;
      });
    };
    let failure = await compile(texts, []);
    const freed = failure === undefined ? [] : freeWordFlags(cobc.path, flags, sources);
    if (freed.length > 0) failure = await compile(texts, freed);
    writeFileSync(join(cwd, WARNINGS_FILE), warnings);
    const found = findUnimplemented(warnings, sources);
    const probed = texts.map((text, index) =>
      withProbes(
        text,
        found.filter(({ source }) => source === index),
      ),
    );
    if (failure === undefined && probed.some((text, index) => text !== texts[index]))
      failure = await compile(probed, freed);
    if (failure !== undefined) throw refusal(failure, cobc.version, placeOf);
    for (const name of names) rmSync(join(cwd, name));
  });
  const found = findUnimplemented(readFileSync(join(folder, WARNINGS_FILE), 'utf8'), sources);
  return { path: join(folder, 'module.so'), placeOf, withWarning: (run) => withWarning(run, found, sources) };
}
