// Each command is printed as a call of the host. runners/legacy/cobol-host/cics-options.c reads its text.
import { AIDS } from '../../contracts/online.js';
import { hostCall } from '../mainframe/host-calls.js';
import { printBytes, printName } from '../probes/print-tokens.js';
import type { Print, Rewrites } from '../probes/rewrites.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn, statementsOf } from '../procedure/walk.js';
import { descendants, inTable, lineage, storageOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { type Command, commandsIn, isTranslated, labelsOf, ruleOfCommand } from './commands.js';
import { conditionNumber } from './conditions.js';

const JUMP = 'LOCKSTEP-LABEL';
const NUMBER = 'LOCKSTEP-OPTION';
/** As cics.h has them: a fault that strikes once, and one that strikes its command from then on. */
const FAULT_ONCE = 2_000_000;
const FAULT_ALWAYS = 3_000_000;
/** Programs retry after this one. */
const SYSIDERR = conditionNumber('SYSIDERR');
const MAX_ABEND_CODES = 6;
const UNMODELLED_EIB = /^EIB(FN|RCODE|CPOSN|REQID)$/;

/** How many bytes its record has from the start of an operand on. LENGTH may reach past the item itself. */
function roomOf(value: Expression): number {
  const item = value.kind === 'reference' && !value.slice ? value.item : undefined;
  return item && !inTable(item) ? storageOf(item).size - item.offset : 0;
}

function constantOf(value: Expression): bigint | number | undefined {
  if (value.kind === 'literal' && value.literal.kind === 'figurative' && value.literal.name === 'ZERO') return 0;
  if (value.kind === 'literal') return value.literal.kind === 'number' ? value.literal.value : undefined;
  const [part] = value.kind === 'function' && value.name === 'LENGTH OF' ? value.parts : [];
  const item = part?.kind === 'reference' && !part.slice ? part.item : undefined;
  return item && descendants(item).every(({ occurs }) => !occurs?.dependingOn) ? item.size : undefined;
}

function siteOf({ name }: Program, { from }: Statement): number {
  return [...`${name} ${from}`].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) & 0x3fffffff, 7);
}

class CommandPrinter {
  private readonly labels: string[];
  /** The codes of CICS's own abends that the program's abend handler may look for, each as a number. */
  private readonly abendCodes: number[];

  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
    statements: readonly Statement[],
  ) {
    this.labels = labelsOf(statements);
    const handlesAbends = commandsIn(statements, 'HANDLE ABEND').length > 0;
    const literals = program.source.tokens.filter(({ kind, text }) => kind === 'string' && /^A[A-Z\d]{3}$/.test(text));
    const codes = handlesAbends ? [...new Set(['ASRA', ...literals.map(({ text }) => text)])] : [];
    this.abendCodes = codes.slice(0, MAX_ABEND_CODES).map((code) => Buffer.from(code).readInt32BE());
  }

  private faultsOf(command: Command): number[] {
    const { options } = command.cics;
    const all = ruleOfCommand(command)?.faults ?? [];
    const isSeen = options.has('RESP') || options.has('NOHANDLE') || this.labels.length > 0;
    const conditions = all.filter(({ resp }) => isSeen || resp === 0);
    return [
      ...conditions.map(({ resp, resp2 }) => FAULT_ONCE + resp + 256 * resp2),
      ...conditions.filter(({ resp }) => resp === SYSIDERR).map(({ resp }) => FAULT_ALWAYS + resp),
      ...(all.length > 0 ? this.abendCodes : []),
    ];
  }

  /** A condition is given by its number, and a key by the code of its character. */
  private handled({ cics }: Command, option: string): string {
    const label = this.labels.indexOf(cics.labels.get(option) ?? '') + 1;
    const key = option === 'ANYKEY' ? 0 : AIDS.get(option)?.charCodeAt(0);
    const number = cics.name === 'HANDLE AID' ? key : conditionNumber(option);
    return `${cics.name === 'HANDLE ABEND' ? option : (number ?? option)}:${label}`;
  }

  print(command: Command, print: Print): string[] {
    const { name, options, unmodelled } = command.cics;
    const words = unmodelled ? ['NOT MODELLED', unmodelled] : [name];
    const before: string[] = [];
    const operands: string[][] = [];
    for (const [option, value] of unmodelled ? [] : options) {
      const constant = value && constantOf(value);
      if (!value) words.push(/^(HANDLE|IGNORE) /.test(name) ? this.handled(command, option) : option);
      else if (constant !== undefined) words.push(`${option}:${constant}`);
      else {
        words.push(`${option}=${roomOf(value)}`);
        const isComputed = value.kind === 'arithmetic' || (value.kind === 'function' && /LENGTH/.test(value.name));
        const holder = `${NUMBER}-${operands.length}`;
        if (isComputed) before.push(`COMPUTE ${holder} =`, ...print(value), 'END-COMPUTE');
        operands.push(isComputed ? [holder] : print(value));
      }
    }
    const faults = [siteOf(this.program, command), ...this.faultsOf(command)].join(' ');
    const jump = this.labels.length > 0 ? ['GO TO', ...this.labels.map(printName), `DEPENDING ON ${JUMP}`] : [];
    return [...before, ...hostCall('CICS', printBytes(words.join()), printBytes(faults), [JUMP], ...operands), ...jump];
  }

  declare(commands: readonly Command[]): void {
    const most = Math.max(...commands.map(({ cics }) => cics.options.size));
    for (const name of [JUMP, ...Array.from({ length: most }, (_, at) => `${NUMBER}-${at}`)])
      this.rewrites.storage.add(`01 ${name} PIC S9(9) COMP-5 VALUE 0.`);
  }
}

function readsUnmodelledField(statement: Statement): boolean {
  return expressionsOf(statement)
    .flatMap(referencesIn)
    .some(({ item }) => item && UNMODELLED_EIB.test(item.name) && lineage(item).length === 2);
}

export function printCommands(program: Program, rewrites: Rewrites): void {
  if (!isTranslated(program)) return;
  const statements = statementsOf(program.procedure);
  for (const statement of statements.filter(readsUnmodelledField)) rewrites.note('cics-eib-field', statement);
  const commands = commandsIn(statements);
  if (commands.length === 0) return;
  const printer = new CommandPrinter(program, rewrites, statements);
  printer.declare(commands);
  for (const command of commands) rewrites.replace(command, (print) => printer.print(command, print));
}
