import type { DataItem } from '../data/data-item.js';
import { itemIn, wholeNumberIn } from '../middleware/byte-range.js';
import {
  type ActionStatement,
  ARGUMENT_ROLES,
  isAction,
  operandsAfter,
  referencesAfter,
} from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn, statementsOf } from '../procedure/walk.js';
import type { Call } from '../program/calls.js';
import { recordOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { IMS_ENTRY, isDliRoutine } from './routines.js';

export function isImsEntry(statement: Statement): statement is ActionStatement {
  const [name] = isAction(statement, 'ENTRY') ? operandsAfter(statement, '') : [];
  return name?.kind === 'literal' && name.literal.kind === 'string' && name.literal.bytes.trim() === IMS_ENTRY;
}

/** Where IMS enters a program, and the items that get its PCBs. Of two lists, the longer is the one with the I/O PCB. */
export function entryForIms(program: Program): { name: string; parameters: DataItem[] } {
  const entry = statementsOf(program.procedure).find(isImsEntry);
  const own = program.procedure.using.flatMap(({ item }) => item ?? []);
  const listed = entry ? referencesAfter(entry, ...ARGUMENT_ROLES).flatMap(({ item }) => item ?? []) : [];
  const isUsed = entry !== undefined && (own.length === 0 || listed.length > own.length);
  return isUsed ? { name: IMS_ENTRY, parameters: listed } : { name: program.name, parameters: own };
}

/** The function, the PCB, the area and the arguments of a call. A count of them may stand first. */
export function dliOperands(statement: ActionStatement): Expression[] {
  const operands = operandsAfter(statement, ...ARGUMENT_ROLES);
  const [first] = operands;
  const hasCount = wholeNumberIn(first) !== undefined || itemIn(first)?.type?.kind === 'binary';
  return hasCount ? operands.slice(1) : operands;
}

/** What planning needs to know of a program that uses DL/I. */
export interface DliSurvey {
  /** Whether all that it takes are PCBs, so that IMS can start it. */
  readonly takesOnlyPcbs: boolean;
  /** Whatever in its literals could be the name of a PSB or a segment. */
  readonly names: readonly string[];
}

export function surveyDli(
  program: Program,
  statements: readonly Statement[],
  calls: readonly Call[],
): DliSurvey | undefined {
  const own = calls.filter(({ callees }) => callees.some(isDliRoutine));
  const hasEntry = statements.some(isImsEntry);
  if (own.length === 0 && !hasEntry) return undefined;
  const pcbs = own.map(({ statement }) => itemIn(dliOperands(statement)[1]));
  const used = new Set(
    statements
      .flatMap(expressionsOf)
      .flatMap(referencesIn)
      .map(({ item }) => item && recordOf(item)),
  );
  const isPcb = (item: DataItem | undefined): boolean => !used.has(item) || pcbs.includes(item);
  const literals = program.source.tokens.filter(({ kind }) => kind === 'string');
  const names = literals
    .map(({ text }) => text.slice(0, 8).trimEnd())
    .filter((text) => /^[A-Z$#@][\w$#@]*$/.test(text));
  return {
    takesOnlyPcbs: hasEntry || program.procedure.using.every(({ item }) => isPcb(item)),
    names: [...new Set(names)],
  };
}
