import { factsOfFile } from '../compare/overwriting.js';
import { type Case, isAbsent } from '../contracts/case.js';
import type { LegacyRun } from '../contracts/observation.js';
import type { DataFile, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { canBeStale } from '../resources/stale-content.js';
import type { Explorer, ValidRun } from './explorer.js';

/** Beside the covering cases, this many others are given to the port with their files in other states. */
const MAX_OTHERS = 40;
/** They are picked from this many of the smallest cases that the search has kept. */
const LOOKED_AT = 200;

type Model = Pick<ProgramModel, 'files' | 'job'>;

function optionalFiles({ files }: Model): DataFile[] {
  return files.filter(({ optional, input, extends: isExtended }) => optional && (input || isExtended));
}

function without({ files }: Model, input: Case, absent: readonly DataFile[]): Case {
  const rows = files.map((file, index) => (absent.includes(file) ? [] : (input.files[index] ?? [])));
  return { ...input, files: rows, absent: absent.map(({ dd }) => dd) };
}

/** A case with each OPTIONAL file absent in turn, and with all of them absent. */
export function withFilesAbsent(model: Model, input: Case): Case[] {
  const optional = optionalFiles(model);
  const choices = optional.map((file) => [file]);
  if (optional.length > 1) choices.push(optional);
  return choices.map((absent) => without(model, input, absent));
}

/** The outputs that an earlier run can have left content in, which this one must then replace or keep. */
export function staleOutputs({ files, job }: Model, spec: Pick<ProgramSpec, 'from_jobs'>): string[] {
  const isThere = (index: number): boolean => job?.datasets.find(({ file }) => file === index)?.exists ?? true;
  // DISP=MOD is the JCL's order to the system, and no part of the program. So its port may append or start afresh.
  const isAppended = (file: DataFile): boolean => {
    const { appended, reused } = factsOfFile(spec, file.dd) ?? {};
    return appended === true && !reused && !file.extends;
  };
  return files.filter((file, index) => canBeStale(file) && isThere(index) && !isAppended(file)).map(({ dd }) => dd);
}

/** What a run does with its files, as far as that decides whether a port opens them. */
function useOfFiles({ ending, code, files }: LegacyRun): string {
  return `${ending} ${code} ${files.map(({ records, kept }) => `${Math.min(records.length, 2)} ${kept}`)}`;
}

/**
 * The cases with their files in the other states that they can be found in: OPTIONAL ones absent or there, and outputs
 * with stale content. Each covering case is taken, and of the others one for each use of the files.
 */
export async function inOtherFileStates(
  model: Model,
  spec: Pick<ProgramSpec, 'from_jobs'>,
  explorer: Explorer,
  cover: readonly ValidRun[],
): Promise<Case[]> {
  const stale = staleOutputs(model, spec);
  if (stale.length === 0 && optionalFiles(model).length === 0) return [];
  const found = explorer.corpus.entries().toSorted((a, b) => a.size - b.size);
  const { valid: others } = await explorer.observe(found.slice(0, LOOKED_AT).map(({ input }) => input));
  const uses = new Set(cover.map(({ run }) => useOfFiles(run)));
  const distinct = others.filter(({ run }) => uses.size < uses.add(useOfFiles(run)).size).slice(0, MAX_OTHERS);
  const statesOf = (input: Case): Case[] => {
    const lacksFiles = model.files.some(({ dd }, index) => isAbsent(input, dd, index));
    const present = { ...input, absent: undefined };
    return [
      ...(lacksFiles ? [present] : []),
      ...withFilesAbsent(model, input),
      ...(stale.length > 0 ? [{ ...present, stale }] : []),
    ];
  };
  // A stale case shows nothing else of a port that refuses to overwrite a file, so each comes after its plain twin.
  return [
    ...cover.flatMap(({ input }) => statesOf(input)),
    ...distinct.flatMap(({ input }) => [input, ...statesOf(input)]),
  ];
}
