import { isDliRoutine } from '../../cobol/ims/routines.js';
import type { Unit } from '../../cobol/portfolio/survey.js';
import type { ImsDefinitions, ImsRegion, Psb } from '../../contracts/middleware.js';
import { type Reason, reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { ImsLibrary } from './ims-library.js';
import { withTables } from './segment-tables.js';

type Member = Pick<Unit, 'name' | 'dli' | 'calls' | 'embedded'>;

/** What is said of a program's PSB outside its source. */
export interface PsbClues {
  readonly configured?: string;
  readonly fromJob?: ImsRegion;
  /** The names under `files` in the targets that it runs with. */
  readonly portFiles?: readonly string[];
}

/** The configuration and the JCL come first, then a PSB that the program names or is named after, then the only one that fits. */
function psbNames(units: readonly Member[], { configured, fromJob }: PsbClues, library: ImsLibrary): string[] {
  const program = units[0]?.name ?? '';
  const given = configured?.toUpperCase() ?? fromJob?.psb;
  if (given) return [given];
  const names = units.flatMap(({ dli }) => dli?.names ?? []);
  const mentioned = library.psbNames.filter((name) => names.includes(name));
  // Under CICS a program schedules its PSBs itself, and may have several.
  const isOnline = units.some(({ embedded }) => embedded.some(({ language }) => language === 'CICS'));
  if (isOnline && mentioned.length > 0) return mentioned;
  const choices = [library.psbNames.filter((name) => name === program), mentioned, library.psbsSeeing(names)];
  const found = choices.find((list) => list.length > 0) ?? [];
  if (found.length > 1) throw new UserError(reason('psb-ambiguous', { names: found.slice(0, 8), program }));
  if (found.length === 0) throw new UserError(reason('psb-not-found', { program }));
  return found;
}

function definitionsOf(units: readonly Member[], clues: PsbClues, library: ImsLibrary): ImsDefinitions {
  const psbs = psbNames(units, clues, library).map((name): Psb => {
    const psb = library.psb(name);
    if (psb) return psb;
    throw new UserError(reason('psb-missing', { name, program: units[0]?.name ?? '' }));
  });
  const wanted = psbs.flatMap(({ name: psb, pcbs }) =>
    pcbs.filter(({ kind }) => kind === 'database' || kind === 'gsam').map(({ name }) => [name, psb] as const),
  );
  const databases = [...new Map(wanted)].map(([name, psb]) => {
    const database = library.database(name);
    if (database) return withTables(database, psbs, clues.portFiles ?? []);
    throw new UserError(reason('dbd-missing', { name, psb }));
  });
  return { region: clues.fromJob?.region, psbs, databases };
}

/** What a program that uses DL/I needs, with all that it calls, or why it cannot be run. */
export function planIms(
  units: readonly Member[],
  clues: PsbClues,
  library: () => ImsLibrary,
): { ims?: ImsDefinitions; obstacle?: Reason } {
  // A portfolio may have a stand-in of its own for the routine.
  const isAnswered = (name: string): boolean => units.some((unit) => unit.name === name);
  const callsDli = units.some(({ calls }) => calls.some(({ name }) => isDliRoutine(name) && !isAnswered(name)));
  if (!callsDli) return {};
  try {
    return { ims: definitionsOf(units, clues, library()) };
  } catch (error) {
    if (error instanceof UserError) return { obstacle: error.reason };
    throw error;
  }
}
