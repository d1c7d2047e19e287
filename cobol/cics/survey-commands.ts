import type { Statement } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { commandsIn, isTranslated, nameStartsIn, namesIn, programsOf } from './commands.js';

/** What the commands of one program name. */
export interface OnlineUnit {
  /** By XCTL, and by INQUIRE PROGRAM. */
  readonly transfers: readonly string[];
  readonly inquired: readonly string[];
  /** The transactions that it returns with, for the next request to start. */
  readonly returns: readonly string[];
  /** Those that it starts at once, or asks about. One that ends in `*` is any that starts so. */
  readonly runs: readonly string[];
  readonly mapsets: readonly string[];
  readonly files: readonly string[];
}

function surveyOne(statements: readonly Statement[]): OnlineUnit {
  const named = (option: string, commands = commandsIn(statements)): string[] =>
    commands.flatMap((command) => namesIn(command, option, statements));
  const programs = (name: string): string[] =>
    commandsIn(statements, name).flatMap((one) => programsOf(one, statements));
  const returns = commandsIn(statements, 'RETURN');
  const waiting = returns.filter(({ cics }) => !cics.options.has('IMMEDIATE'));
  const running = [...returns.filter((one) => !waiting.includes(one)), ...commandsIn(statements, 'RUN TRANSID')];
  const starts = running.flatMap((command) => nameStartsIn(command, 'TRANSID', statements));
  return {
    transfers: programs('XCTL'),
    inquired: programs('INQUIRE PROGRAM'),
    returns: named('TRANSID', waiting),
    runs: [...named('TRANSID', running), ...starts.map((start) => `${start}*`)],
    mapsets: [...named('MAPSET'), ...named('MAP')],
    files: named('FILE'),
  };
}

/** Undefined unless the first, which holds the others, is for CICS. */
export function surveyCommands(programs: readonly Program[]): OnlineUnit | undefined {
  if (!programs[0] || !isTranslated(programs[0])) return undefined;
  const each = programs.map(({ procedure }) => surveyOne(statementsOf(procedure)));
  const all = (key: keyof OnlineUnit): string[] => [...new Set(each.flatMap((one) => one[key]))];
  return {
    transfers: all('transfers'),
    inquired: all('inquired'),
    returns: all('returns'),
    runs: all('runs'),
    mapsets: all('mapsets'),
    files: all('files'),
  };
}
