import { type ActionStatement, referencesAfter } from '../procedure/operands.js';
import { readsByKey } from '../program/file-statements.js';
import type { ProgramFile } from '../program/program.js';

/** How a file is open, as one character. */
export const MODES = { closed: 'C', INPUT: 'I', OUTPUT: 'O', 'I-O': 'U', EXTEND: 'E' } as const;
export type OpenMode = Exclude<keyof typeof MODES, 'closed'>;

/** Where a file stands: just past a record that was read, past its end, or anywhere else. */
export const POSITIONS = { read: 'R', ended: 'X', other: 'N' } as const;

export function openModeOf(statement: ActionStatement, file: ProgramFile): OpenMode | undefined {
  const modes = ['INPUT', 'OUTPUT', 'I-O', 'EXTEND'] as const;
  return modes.find((mode) => referencesAfter(statement, mode).some(({ name }) => name[0] === file.name));
}

export function isKeyed({ organization }: ProgramFile): boolean {
  return organization === 'indexed' || organization === 'relative';
}

/** The modes in which an operation is allowed, and its status in any other. */
export function modesFor({ verb }: ActionStatement, file: ProgramFile): { modes: string; status: string } {
  switch (verb) {
    case 'OPEN':
      return { modes: MODES.closed, status: '41' };
    case 'CLOSE':
      return { modes: MODES.INPUT + MODES.OUTPUT + MODES['I-O'] + MODES.EXTEND, status: '42' };
    case 'WRITE':
      return { modes: MODES.OUTPUT + (file.access === 'SEQUENTIAL' ? MODES.EXTEND : MODES['I-O']), status: '48' };
    case 'REWRITE':
    case 'DELETE':
      return { modes: MODES['I-O'], status: '49' };
    default:
      return { modes: MODES.INPUT + MODES['I-O'], status: '47' };
  }
}

/** The positions from which an operation is allowed, and its status from any other. Undefined if all are. */
export function positionsFor(
  statement: ActionStatement,
  file: ProgramFile,
): { positions: string; status: string } | undefined {
  const { verb } = statement;
  if (verb === 'READ' && !readsByKey(file, statement))
    return { positions: POSITIONS.read + POSITIONS.other, status: '46' };
  const needsRead = (verb === 'REWRITE' || verb === 'DELETE') && file.access === 'SEQUENTIAL';
  return needsRead ? { positions: POSITIONS.read, status: '43' } : undefined;
}

/**
 * The statuses that an allowed operation can give when nothing is wrong with the file or the case. Those in
 * `unlessKnown` need a key to be on file already, for a WRITE, or else not to be.
 */
export function validStatuses(
  statement: ActionStatement,
  file: ProgramFile,
): { usual: string[]; unlessKnown: string[] } {
  const alternates = file.keys.slice(1);
  const done = alternates.some((key) => key.duplicates) ? ['00', '02'] : ['00'];
  const clashes = alternates.some((key) => !key.duplicates);
  const isInOrder = file.access === 'SEQUENTIAL';
  const isRelative = file.organization === 'relative';
  const bounds = isRelative && !isInOrder ? ['24'] : [];
  switch (statement.verb) {
    case 'OPEN': {
      const mayBeAbsent = file.optional && openModeOf(statement, file) !== 'OUTPUT';
      return { usual: mayBeAbsent ? ['00', '05'] : ['00'], unlessKnown: [] };
    }
    case 'READ':
    case 'RETURN':
      return readsByKey(file, statement)
        ? { usual: done, unlessKnown: ['23'] }
        : { usual: [...done, '10'], unlessKnown: [] };
    case 'WRITE': {
      const refusals = isInOrder ? ['21', '22'] : ['22'];
      const isAppended = !isKeyed(file) || (isRelative && isInOrder);
      return {
        usual: [...done, ...bounds, ...(clashes ? refusals : [])],
        unlessKnown: isAppended ? [] : refusals,
      };
    }
    case 'REWRITE': {
      const isMoved = isInOrder && file.organization === 'indexed';
      const isResized = file.variable && !isKeyed(file);
      return {
        usual: [...done, ...(isResized ? ['44'] : []), ...(clashes ? ['22'] : [])],
        unlessKnown: [...(isMoved ? ['21'] : []), ...(isKeyed(file) && !isInOrder ? ['23', ...bounds] : [])],
      };
    }
    case 'DELETE':
      return { usual: ['00'], unlessKnown: isInOrder ? [] : ['23', ...bounds] };
    case 'START':
      return { usual: ['00', '23'], unlessKnown: [] };
    default:
      return { usual: ['00'], unlessKnown: [] };
  }
}
