import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { builtFrom, type Constant, textConstant } from '../bytes/constants.js';
import { splitList } from '../operands.js';
import { FORMATS, type Format, type SortField } from './sort-field.js';

export type Symbols = ReadonlyMap<string, readonly string[]>;

/** `what` is a string if it is the user's own words. */
export function unsupported(what: string | Reason): never {
  throw new UserError(reason('utility-unsupported', { what }));
}

export function faulty(what: Reason): never {
  throw new UserError(reason('utility-faulty', { what }));
}

/** The operands end at the first blank outside a string. What follows is a remark. */
function upToBlank(text: string): string {
  return /^(?:[^ ']|'[^']*(?:'|$))*/.exec(text)?.[0] ?? '';
}

export interface ControlStatement {
  readonly verb: string;
  readonly operands: readonly string[];
}

/** Each statement, with its continuations joined. */
export function readControlCards(cards: readonly string[]): ControlStatement[] {
  const lines = cards.filter((card) => !card.startsWith('*') && card.slice(0, 71).trim() !== '');
  const statements: ControlStatement[] = [];
  for (let card = lines.shift(); card !== undefined; card = lines.shift()) {
    const [, verb = '', rest = ''] = /^(?:\S+ +(?=[A-Z]+ )| *)(\S+) *(.*)/s.exec(card.slice(0, 71)) ?? [];
    if (verb === 'END') break;
    let operands = upToBlank(rest);
    for (let last = card; lines.length > 0; ) {
      const isBroken = /\S/.test(last[71] ?? '') && last.slice(0, 71).endsWith(operands.slice(-1));
      if (!/[,;:]$/.test(operands) && !isBroken) break;
      last = lines.shift() ?? '';
      const resumes = isBroken && !operands.endsWith(',') && last.slice(0, 15).trim() === '';
      operands = upToBlank(operands + (resumes ? last.slice(15, 71) : last.slice(0, 71).trimStart()));
    }
    statements.push({ verb, operands: splitList(operands) });
  }
  return statements;
}

/** The symbols of SYMNAMES, each with the items that it stands for. */
export function readSymbols(cards: readonly string[]): Symbols {
  const symbols = new Map<string, string[]>();
  let [next, last] = [1, ['1', '', '']];
  for (const card of cards.filter((one) => !one.startsWith('*') && one.trim() !== '')) {
    const [name = '', ...items] = splitList(upToBlank(card.trimStart()));
    const [first = ''] = items;
    if (name === 'POSITION') next = Number(symbols.get(first)?.[0] ?? first);
    else if (name === 'SKIP') next += Number(first);
    else if (name === 'ALIGN' || /^S'/i.test(first))
      unsupported(reason('unsupported-in-statement', { word: card.trim(), statement: 'SYMNAMES' }));
    else if (items.length < 2)
      symbols.set(name, [first.replace(/^[cx]?'/, (start) => start.toUpperCase().padStart(2, 'C'))]);
    else {
      last = items.map((item, at) =>
        item === '*' ? String(next) : item === '=' ? (last[at] ?? '') : item.toUpperCase(),
      );
      next = Number(last[0]) + Number(last[1]);
      symbols.set(name, last);
    }
    if (name === 'POSITION') last = [String(next), ...last.slice(1)];
  }
  return symbols;
}

/** Formats of DFSORT that are known and not supported, so that they are named as such. */
const OTHER_FORMAT = /^(AQ|ASL|AST|CLO|CSF|CSL|CST|CTO|D1|D2|FL|FS|LS|OL|OT|PD0|SFF|TS|UFF|Y[24]\w+|DT\d|TM\d)$/;

/** `C'..'` or `X'..'`. */
export function stringOf(item: string): Constant | undefined {
  const [, kind, body = ''] = /^([CX])'(.*)'$/s.exec(item) ?? [];
  if (kind !== 'X') return kind ? textConstant(body.replaceAll("''", "'")) : undefined;
  if (!/^([\dA-F]{2})+$/i.test(body)) faulty(reason('sort-hex-invalid', { item }));
  return { host: Buffer.from(body, 'hex'), isHex: true };
}

/** The value of an operand that is a count. */
export function countOf(name: string, value: string): number {
  return /^\+?\d{1,15}$/.test(value) ? Number(value) : faulty(reason('sort-count-invalid', { name, value }));
}

/** The one byte of FILL and the like. */
export function byteOf(name: string, value: string, symbols: Symbols): KindedBytes {
  const constant = stringOf(symbols.get(value)?.[0] ?? value);
  return constant?.host.length === 1 ? builtFrom(constant) : faulty(reason('sort-byte-invalid', { name, value }));
}

/** Refuses by name the first operand that is not `known`. */
export function requireKnown(operands: readonly string[], known: RegExp, statement: string): void {
  const word = operands.map((operand) => operand.replace(/[=(].*/s, '')).find((name) => !known.test(name));
  if (word !== undefined) unsupported(reason('unsupported-in-statement', { word, statement }));
}

/** The items of one list of operands, taken from left to right. */
export class Items {
  private readonly items: string[];

  constructor(
    items: readonly string[],
    readonly symbols: Symbols,
  ) {
    this.items = [...items];
  }

  get isDone(): boolean {
    return this.items.length === 0;
  }

  /** The next item, or the first that its symbol stands for. */
  peek(ahead = 0): string {
    const item = this.items[ahead] ?? '';
    return this.symbols.get(item)?.[0] ?? item;
  }

  next(): string {
    const item = this.peek();
    this.items.shift();
    return item;
  }

  putBack(item: string): void {
    this.items.unshift(item);
  }

  /** Whether a field comes next, and not a number alone. */
  get hasField(): boolean {
    const named = this.symbols.get(this.items[0] ?? '');
    return named ? named.length > 1 : /^\d+$/.test(this.peek()) && /^\d+$/.test(this.items[1] ?? '');
  }

  /** A position and a length. `written` is a format that follows them, and `named` that of their symbol. */
  place(): Pick<SortField, 'offset' | 'size'> & { written?: string; named?: string } {
    if (!this.hasField)
      faulty(this.peek() ? reason('sort-field-expected', { item: this.peek() }) : reason('sort-field-missing'));
    const [position, length, named] = this.symbols.get(this.items[0] ?? '') ?? [this.items.shift(), this.items[0]];
    this.items.shift();
    const [offset, size] = [Number(position) - 1, Number(length)];
    if (!(offset >= 0 && size > 0 && offset + size <= 32_760))
      faulty(reason('sort-field-invalid', { field: `${position},${length}` }));
    const word = this.peek();
    const isFormat = word === 'SS' || OTHER_FORMAT.test(word) || FORMATS.some((format) => format === word);
    return { offset, size, named, written: isFormat ? this.next() : undefined };
  }

  /** `common` is the statement's FORMAT. */
  field(common: string | undefined): SortField {
    const { offset, size, written, named } = this.place();
    return { offset, size, format: formatOf(written ?? common ?? named, offset, size) };
  }
}

export function formatOf(word: string | undefined, offset: number, size: number): Format {
  if (!word) faulty(reason('sort-format-missing', { position: offset + 1, size }));
  return FORMATS.find((format) => format === word) ?? unsupported(reason('unsupported-sort-format', { word }));
}
