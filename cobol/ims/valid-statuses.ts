import type { Pcb } from '../../contracts/middleware.js';
import type { Level, Request } from './dli-call.js';

export const SUCCESS = '  ';

/** Whether a level asks for a root by the key of one that the program has read, and that nothing deletes. */
export type IsSure = (level: Level) => boolean;

function ofDatabase(name: string, { levels }: Request, pcb: Pcb, isSure: IsSure): string[] | undefined {
  const last = levels.at(-1);
  const above = levels.slice(0, -1);
  const changes = last ? [] : ['GA', 'GK'];
  if (/^GH?U$/.test(name)) return last && levels.every(isSure) ? [] : ['GE'];
  if (/^GH?N$/.test(name)) return ['GB', ...changes, ...(levels.some((level) => level.mayBeQualified) ? ['GE'] : [])];
  if (/^GH?NP$/.test(name)) return ['GE', ...changes];
  if (name === 'REPL' || name === 'DLET') return [];
  if (name !== 'ISRT') return undefined;
  const hasUniqueKey = ({ segments }: Level): boolean =>
    segments.length === 0 || segments.some(({ key }) => key?.duplicates === false);
  const mayRepeat = levels.filter((level) => level === last || level.isInPath).some(hasUniqueKey);
  if (pcb.options.includes('L')) return [...(mayRepeat ? ['LB'] : []), 'LC', 'LD'];
  return [...(mayRepeat ? ['II'] : []), ...(above.some((level) => !level.isInPath && !isSure(level)) ? ['GE'] : [])];
}

function ofMessages(name: string, takesMessages: boolean): string[] | undefined {
  if (name === 'GU' || (name === 'CHKP' && takesMessages)) return ['QC'];
  return /^(ISRT|PURG|CHNG|CHKP|XRST|SYNC|ROLB|INIT|LOG|DEQ)$/.test(name) ? [] : undefined;
}

/**
 * The statuses that a function can give in a case with no fault, or undefined if that is not known. Those that mean a
 * mistake in the call, such as DJ or GP, count as faults until a valid case gives one.
 */
export function validStatuses(name: string, request: Request, pcb: Pcb, isSure: IsSure): string[] | undefined {
  // A message of the case has one segment. The branch for a second is then one that no case has compared.
  if (pcb.kind === 'io' && name === 'GN') return [SUCCESS, 'QD'];
  const others = {
    database: () => ofDatabase(name, request, pcb, isSure),
    gsam: () => ({ GN: ['GB'], GU: ['AJ'], ISRT: [], OPEN: [], CLSE: [] })[name],
    io: () => ofMessages(name, pcb.input !== undefined),
    alternate: () => ofMessages(name, false),
  }[pcb.kind]();
  return others && [SUCCESS, ...others];
}
