import { readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { type Place, UserError } from '../../contracts/user-error.js';
import { type OnlineUnit, surveyCommands } from '../cics/survey-commands.js';
import { type DliSurvey, surveyDli } from '../ims/program-entry.js';
import { COMMAND_ROUTINE } from '../ims/routines.js';
import { statementsOf } from '../procedure/walk.js';
import { callsOf, entriesOf, parmOf } from '../program/calls.js';
import { type CompileSetting, parsePrograms } from '../program/parse-programs.js';
import type { Program } from '../program/program.js';
import type { CopyLibrary } from '../source/copy-library.js';
import { readSource, type SourceText } from '../source/read-source.js';

/** What planning needs to know of one program. Nested programs count as part of the one that holds them. */
export interface Unit {
  readonly name: string;
  /** Its PROGRAM-ID, if it is known by its member's name instead. */
  readonly programId?: string;
  readonly path: string;
  readonly entries: readonly string[];
  /** Calls that no program in its own source answers. One whose name is not known has the name ''. */
  readonly calls: readonly { readonly name: string; readonly place: Place }[];
  /** Whether it takes arguments other than a PARM. */
  readonly takesArguments: boolean;
  /** Present if it is written for CICS. */
  readonly online?: OnlineUnit;
  readonly isCalledInSource: boolean;
  readonly copybooks: readonly string[];
  readonly missing: SourceText['missing'];
  /** The first EXEC block of each language. */
  readonly embedded: readonly { readonly language: string; readonly place: Place }[];
  readonly dli?: DliSurvey;
  /** Why it could not be read. */
  readonly error?: Reason;
}

/** The EIB and the COMMAREA. */
const CICS_PARAMETERS = 2;

function embeddedIn({ tokens }: SourceText): Unit['embedded'] {
  const first = new Map<string, Place>();
  for (const { kind, text, file, line } of tokens) {
    const language = kind === 'exec' ? /^EXEC\w*\s+(\w+)/i.exec(text)?.[1]?.toUpperCase() : undefined;
    if (language && !first.has(language)) first.set(language, { file, line });
    if (kind === 'string' && text === COMMAND_ROUTINE && !first.has('DLI')) first.set('DLI', { file, line });
  }
  return [...first].map(([language, place]) => ({ language, place }));
}

function outermost(program: Program): Program {
  return program.parent ? outermost(program.parent) : program;
}

export function unitsOf(programs: readonly Program[]): Unit[] {
  const read = programs.map((program) => {
    const statements = statementsOf(program.procedure);
    const made = callsOf(program, statements);
    const calls = made.flatMap(({ statement: { place }, callees }) =>
      (callees.length > 0 ? callees : ['']).map((name) => ({ name, place: { file: place.file, line: place.line } })),
    );
    for (const [{ name }, { file, line }] of program.procedure.invoked) calls.push({ name, place: { file, line } });
    return { program, entries: entriesOf(program, statements), calls, dli: surveyDli(program, statements, made) };
  });
  const local = new Set(read.flatMap(({ entries }) => entries));
  return read
    .filter(({ program }) => !program.parent)
    .map(({ program, entries, dli }) => {
      const { name, source, procedure } = program;
      const strangers = read.filter((other) => outermost(other.program) !== program);
      const online = surveyCommands(read.map((one) => one.program).filter((one) => outermost(one) === program));
      const given = online ? CICS_PARAMETERS : 0;
      return {
        name,
        online,
        path: source.path,
        entries,
        calls: read.flatMap(({ calls }) => calls).filter((call) => !local.has(call.name)),
        takesArguments: procedure.using.length > given && !parmOf(program) && !dli?.takesOnlyPcbs,
        dli,
        isCalledInSource: strangers.some(({ calls }) => calls.some((call) => entries.includes(call.name))),
        copybooks: source.copybooks,
        missing: source.missing,
        embedded: embeddedIn(source),
      };
    });
}

/** A program that cannot be parsed still has a name, under which its error is reported. */
export function brokenUnit(path: string, error: Reason, source?: SourceText): Unit {
  const written = (): string | undefined => {
    try {
      return /PROGRAM-ID\.?[\s\d]*?\s['"]?([A-Z][\w#@$-]*)/i.exec(readFileSync(path, 'latin1').slice(0, 100_000))?.[1];
    } catch {
      return undefined;
    }
  };
  const tokens = source?.tokens.slice(0, 12) ?? [];
  const id = tokens.findIndex(({ text }) => text === 'PROGRAM-ID');
  const token = id < 0 ? undefined : tokens.slice(id + 1).find(({ kind }) => kind !== 'period');
  const name = (token?.text ?? written() ?? basename(path, extname(path))).toUpperCase();
  const { copybooks = [], missing = [] } = source ?? {};
  return {
    name,
    path,
    entries: [name],
    calls: [],
    takesArguments: false,
    isCalledInSource: false,
    copybooks,
    missing,
    embedded: source ? embeddedIn(source) : [],
    error,
  };
}

/** Reads one source. `visit` sees its programs, whose trees are not kept. */
export function surveySource(
  path: string,
  library: CopyLibrary,
  visit?: (programs: readonly Program[]) => void,
  setting?: CompileSetting,
): Unit[] {
  let source: SourceText | undefined;
  try {
    source = readSource(path, library);
    const programs = parsePrograms(source, setting);
    visit?.(programs);
    return unitsOf(programs);
  } catch (error) {
    if (error instanceof UserError) return [brokenUnit(path, error.reason, source)];
    // One bad program never stops a run, even where the fault is Lockstep's own.
    const fault = reason('parser-failed', { file: library.nameOf(path), error: String(error) });
    return [brokenUnit(path, fault, source)];
  }
}
