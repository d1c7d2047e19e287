// The special registers of the JSON and XML statements, as items of the outermost program.
import type { DataItem } from '../data/data-item.js';
import type { DataOptions } from '../data/data-options.js';
import { NO_LIMIT } from '../data/dynamic-length.js';
import type { Entry } from '../data/entry.js';
import { layOutRecord } from '../data/layout.js';
import type { Cursor } from '../source/cursor.js';
import type { Names } from './names.js';

type Clauses = Pick<Entry, 'picture' | 'usage' | 'value' | 'lengthLimit'>;

const NUMBER: Clauses = { picture: 'S9(9)', usage: { kind: 'binary' }, value: { kind: 'number', value: 0n, scale: 0 } };
const TEXT: Clauses = { picture: 'X', lengthLimit: NO_LIMIT };
const NATIONAL: Clauses = { picture: 'N', lengthLimit: NO_LIMIT };

/** Those that an event sets are first, in the order of runners/legacy/cobol-host/xml-parse.c. */
export const MARKUP_REGISTERS: ReadonlyMap<string, Clauses> = new Map([
  ['XML-TEXT', TEXT],
  ['XML-NAMESPACE', TEXT],
  ['XML-NAMESPACE-PREFIX', TEXT],
  ['XML-NTEXT', NATIONAL],
  ['XML-NNAMESPACE', NATIONAL],
  ['XML-NNAMESPACE-PREFIX', NATIONAL],
  ['XML-EVENT', { picture: 'X(30)', value: { kind: 'figurative', name: 'SPACE' } }],
  ['XML-INFORMATION', NUMBER],
  ['XML-CODE', NUMBER],
  ['JSON-CODE', NUMBER],
  ['JSON-STATUS', NUMBER],
]);
const OF_VERBS = new Map([
  ['XML', ['XML-CODE']],
  ['JSON', ['JSON-CODE', 'JSON-STATUS']],
]);

export function isMarkupRegister(item: DataItem | undefined): item is DataItem {
  return item !== undefined && !item.span && MARKUP_REGISTERS.has(item.name);
}

/** Adds to `names` those that the rest of the source needs. An older program may use such a name for an item. */
export function declareMarkupRegisters(cursor: Cursor, names: Names, options: DataOptions): DataItem[] {
  const needed = new Set<string>();
  for (const { kind, text } of cursor.tokens.slice(cursor.index)) {
    if (kind !== 'word') continue;
    if (MARKUP_REGISTERS.has(text)) needed.add(text);
    else for (const name of OF_VERBS.get(text) ?? []) needed.add(name);
  }
  const entry = { level: 1, place: cursor.peek(), children: [], conditions: [], renamings: [], global: true };
  const registers = [...needed]
    .filter((name) => !names.defines(name))
    .map((name) => layOutRecord({ ...entry, name, ...MARKUP_REGISTERS.get(name) }, [], options));
  for (const register of registers) names.add(register);
  return registers;
}
