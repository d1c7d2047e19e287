// A RECORD KEY that names an item of the work area which the records are read into or written from. cobc refuses it.
import type { DataItem } from '../data/data-item.js';
import type { Rewrites } from '../probes/rewrites.js';
import { isAction, operandsAfter } from '../procedure/operands.js';
import type { Span, Statement } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { filesAfter } from '../program/file-statements.js';
import { recordOf } from '../program/item-tree.js';
import type { Program, ProgramFile } from '../program/program.js';
import { tokenAt } from './entry-tokens.js';

function isWorkArea(program: Program, file: ProgramFile, area: DataItem, statement: Statement): boolean {
  if (!isAction(statement, 'READ', 'WRITE') || !filesAfter(program, statement, '').includes(file)) return false;
  return operandsAfter(statement, 'INTO', 'FROM').some((one) => one.kind === 'reference' && one.item === area);
}

/** Only where records are taken in order is the key never read from the item itself. */
function keyOutside(program: Program, file: ProgramFile, statements: readonly Statement[]): DataItem | undefined {
  const [key, alternate] = file.keys;
  if (!key || alternate || file.access !== 'SEQUENTIAL') return undefined;
  const { names } = program;
  const { item } = names.resolve(key.name);
  if (!item || names.resolve([...key.name, file.name]).item || item.offset + item.size > file.minLength)
    return undefined;
  const isStarted = statements.some((one) => isAction(one, 'START') && filesAfter(program, one, '').includes(file));
  return !isStarted && statements.some((one) => isWorkArea(program, file, recordOf(item), one)) ? item : undefined;
}

function keyName({ source: { tokens } }: Program, { place, keys }: ProgramFile): Span {
  const [name = []] = keys.map((key) => key.name);
  const start = (tokens as readonly object[]).indexOf(place);
  const from = tokens.findIndex(({ kind, text }, at) => at > start && kind === 'word' && text === name[0]);
  return { from, to: from + 2 * name.length - 1 };
}

function filler(size: number): string[] {
  return size > 0 ? [`05 FILLER PIC X(${size}).`] : [];
}

/** The file gets one more description of its record, with the key where the work area has it. */
export function correctRecordKeys(program: Program, rewrites: Rewrites): void {
  const statements = statementsOf(program.procedure);
  for (const [index, file] of program.files.entries()) {
    const key = keyOutside(program, file, statements);
    const first = file.records[0]?.span;
    if (!key || !first) continue;
    const name = `LOCKSTEP-KEY-${index}`;
    const level = tokenAt(first.from);
    rewrites.note('key-outside-record');
    rewrites.replace(keyName(program, file), () => [name]);
    rewrites.replace(level, (print) => [
      `01 LOCKSTEP-KEYED-${index}.`,
      ...filler(key.offset),
      `05 ${name} PIC X(${key.size}).`,
      ...filler(file.maxLength - key.offset - key.size),
      ...print(level),
    ]);
  }
}
