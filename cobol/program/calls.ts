import { isCommand, programsOf, STARTS_PROGRAM } from '../cics/commands.js';
import type { DataItem } from '../data/data-item.js';
import { isDliRoutine } from '../ims/routines.js';
import { isMqRoutine } from '../mq/routines.js';
import { words } from '../procedure/keywords.js';
import { type ActionStatement, isAction, operandsAfter } from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { textsOf } from './item-texts.js';
import { descendants } from './item-tree.js';
import type { Program } from './program.js';
import { nameInLiteral } from './program-name.js';

const ABEND_ROUTINES = new Set(['CEE3ABD', 'CEE3AB2', 'ILBOABN0']);

/** Routines that end the run with an abend. The host provides them. */
export function isAbendRoutine(name: string): boolean {
  return ABEND_ROUTINES.has(name);
}

const HOST_SERVICES =
  words(`CEEGMT CEEUTC CEEGMTO CEESECI CEEISEC CEEQCEN CEESCEN CEEGTST CEEFRST CEECZST CEECRHP CEEDSHP
  CEEDCOD CEENCOD CEESGL CEEMOUT CEEMSG CEE3DMP CEE3PRM CEERAN0 CEE3DLY CEEDLYM ILBOWAT0`);

/** Whether the host answers a CALL of this name, where no source does. */
export function isHostRoutine(name: string): boolean {
  return (
    HOST_SERVICES.has(name) || isAbendRoutine(name) || isLibraryRoutine(name) || isMqRoutine(name) || isDliRoutine(name)
  );
}

/** GnuCOBOL's routines that work on storage alone. Those that reach files or a shell are never provided. */
export function isLibraryRoutine(name: string): boolean {
  return /^(CBL_(AND|OR|XOR|NOT|NOR|IMP|NIMP|EQ|TOUPPER|TOLOWER)|C\$(TOUPPER|TOLOWER|JUSTIFY|PARAMSIZE|NARG))$/.test(
    name,
  );
}

/** cobc links these itself, so a CALL of one cannot be stopped at run time. Some have a name of one byte. */
export function isUnsafeRoutine(name: string): boolean {
  return /^(CBL_|C\$|SYSTEM$|EXTFH$|[^ -~]$)/.test(name) && !isLibraryRoutine(name);
}

function nameIn(expression: Expression | undefined, encoding: string): string[] {
  const literal = expression?.kind === 'literal' ? expression.literal : undefined;
  return literal?.kind === 'string' ? [nameInLiteral(literal.bytes, encoding)] : [];
}

/** The routines that a CALL can name: its literal, or the literals that can come to its item. */
export function calleesOf(call: ActionStatement, statements: readonly Statement[], encoding = 'ascii'): string[] {
  const [callee] = operandsAfter(call, '');
  if (callee?.kind !== 'reference' || !callee.item) return nameIn(callee, encoding);
  const names = textsOf(callee.item, statements).map((bytes) => nameInLiteral(bytes, encoding));
  return [...new Set(names)].filter((name) => name !== '');
}

export interface Call {
  readonly statement: ActionStatement;
  readonly callees: readonly string[];
}

export function callsOf(program: Program, statements = statementsOf(program.procedure)): Call[] {
  return statements.flatMap((statement): Call[] => {
    if (isCommand(statement, ...STARTS_PROGRAM))
      return statement.cics.options.has('PROGRAM') ? [{ statement, callees: programsOf(statement, statements) }] : [];
    const { encoding } = program.source;
    return isAction(statement, 'CALL') ? [{ statement, callees: calleesOf(statement, statements, encoding) }] : [];
  });
}

/** The names that a program can be called by: its own and those of its ENTRY statements. */
export function entriesOf(program: Program, statements = statementsOf(program.procedure)): string[] {
  const entries = statements.flatMap((statement) =>
    isAction(statement, 'ENTRY') ? nameIn(operandsAfter(statement, '')[0], program.source.encoding) : [],
  );
  return [program.name, ...entries];
}

/** The area in which a main program gets its PARM: a halfword length, then the text. */
export function parmOf(program: Program): { readonly area: DataItem; readonly length: DataItem } | undefined {
  const [first, second] = program.procedure.using;
  const area = second || program.functionId ? undefined : first?.item;
  const length = area && descendants(area).find((item) => item.type);
  return area && length?.type?.kind === 'binary' && length.size === 2 ? { area, length } : undefined;
}
