// Finding commands among statements, and the names that their options can have.
import type { DataItem } from '../data/data-item.js';
import { type ActionStatement, isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { CicsCommand, Statement } from '../procedure/tree.js';
import { textsOf } from '../program/item-texts.js';
import type { Program } from '../program/program.js';
import { type CommandRule, ruleOf } from './command-rules.js';
import { COMMAREA, EIB } from './translate-tokens.js';

export type Command = ActionStatement & { readonly cics: CicsCommand };

/** With names, one of those commands, if it is modelled. */
export function isCommand(statement: Statement, ...names: string[]): statement is Command {
  const cics = statement.kind === 'action' ? statement.cics : undefined;
  return cics !== undefined && (names.length === 0 || (!cics.unmodelled && names.includes(cics.name)));
}

export function commandsIn(statements: readonly Statement[], ...names: string[]): Command[] {
  return statements.filter((statement) => isCommand(statement, ...names));
}

export function ruleOfCommand({ cics: { name } }: Command): CommandRule | undefined {
  const [verb = '', ...rest] = name.split(' ');
  return ruleOf(verb, rest);
}

export function isTranslated({ procedure }: Program): boolean {
  return procedure.using[0]?.item?.name === EIB;
}

/** The area in which a program that CICS starts gets its COMMAREA. */
export function commareaOf({ procedure: { using } }: Program): DataItem | undefined {
  return (using.find(({ item }) => item?.name === COMMAREA) ?? using[0])?.item;
}

/** The item that an option names. */
export function itemOf({ cics }: Command, option: string): DataItem | undefined {
  const value = cics.options.get(option);
  return value?.kind === 'reference' ? value.item : undefined;
}

/** How many characters the name in each option has at most. */
const NAME_SIZES: Readonly<Record<string, number>> = {
  TRANSID: 4,
  TRANSACTION: 4,
  MAP: 7,
  MAPSET: 7,
  CONTAINER: 16,
  CHANNEL: 16,
  QNAME: 16,
};

/** The literals that can come to an option. `statements` are those of its program. */
export function namesIn({ cics }: Command, option: string, statements: readonly Statement[]): string[] {
  const value = cics.options.get(option);
  const literal = value?.kind === 'literal' && value.literal.kind === 'string' ? [value.literal.bytes] : [];
  const texts = value?.kind === 'reference' && value.item && !value.slice ? textsOf(value.item, statements) : literal;
  const size = cics.name.endsWith(' TD') ? 4 : (NAME_SIZES[option] ?? 8);
  const names = texts.map((text) => text.slice(0, size).trimEnd());
  return [...new Set(names)].filter((name) => /^[!-~]+$/.test(name));
}

/** The literals with which STRING statements start the name in an option. */
export function nameStartsIn(command: Command, option: string, statements: readonly Statement[]): string[] {
  const item = itemOf(command, option);
  return statements.flatMap((statement) => {
    if (!item || !isAction(statement, 'STRING') || referencesAfter(statement, 'INTO')[0]?.item !== item) return [];
    const [first] = operandsAfter(statement, '');
    return first?.kind === 'literal' && first.literal.kind === 'string' ? [first.literal.bytes] : [];
  });
}

/** The programs that a LINK, an XCTL or a HANDLE ABEND can start. */
export function programsOf(command: Command, statements: readonly Statement[]): string[] {
  return namesIn(command, 'PROGRAM', statements).filter((name) => /^[A-Z@#$][A-Z\d@#$]*$/.test(name));
}

export const STARTS_PROGRAM = ['LINK', 'XCTL', 'HANDLE ABEND'];

/** The paragraphs that HANDLE commands name. The host knows each by its place here, from 1. */
export function labelsOf(statements: readonly Statement[]): string[] {
  return [...new Set(commandsIn(statements).flatMap(({ cics }) => [...cics.labels.values()]))];
}
