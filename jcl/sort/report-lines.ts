// The lines of an OUTFIL report's headers and trailers.

import { reason } from '../../contracts/reason.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { NO_BYTES, ofKind, partAt, repeated, TEXT, withBytesAt } from '../bytes/byte-kinds.js';
import { builtFrom, textConstant } from '../bytes/constants.js';
import { subparameters } from '../operands.js';
import type { UtilityContext } from '../utilities/utility.js';
import type { Symbols } from './control-cards.js';
import { faulty, Items, stringOf, unsupported } from './control-cards.js';
import type { NumberSpelling } from './edit-number.js';
import { parseSpelling } from './edit-number.js';
import type { SortField } from './sort-field.js';
import { digitsOf, isText } from './sort-field.js';

export type Statistic = 'TOT' | 'MIN' | 'MAX' | 'AVG';

/** With `isRunning`, it is of all records so far, and not only of the page or the section. */
type Content =
  | { readonly kind: 'bytes'; readonly content: KindedBytes }
  | { readonly kind: 'copy'; readonly from: number }
  | { readonly kind: 'clock'; readonly pattern: string }
  | { readonly kind: 'page'; readonly spelling: NumberSpelling }
  | { readonly kind: 'count'; readonly added: bigint; readonly isRunning: boolean; readonly spelling: NumberSpelling }
  | {
      readonly kind: 'statistic';
      readonly how: Statistic;
      readonly field: SortField;
      readonly isRunning: boolean;
      readonly spelling: NumberSpelling;
    };

type Sized = Content & { readonly size: number };
export type ReportItem = Sized & { readonly to: number };

/** A blank line has no items. */
export type ReportLine = readonly ReportItem[];

/** A list cut at each `/` or `n/`. One that stands between two lines only ends the first. Any other is a blank line. */
export function cutAtSlashes(list: readonly string[]): string[][] {
  const lines: string[][] = [[]];
  for (const item of list) {
    const [, count, slashes = ''] = /^(\d*)(\/+)$/.exec(item) ?? [];
    if (count === undefined) lines.at(-1)?.push(item);
    else lines.push(...Array.from({ length: Math.min(255, Number(count || slashes.length)) }, () => []));
  }
  return lines.every((line) => line.length === 0) && lines.length > 1 ? lines.slice(1) : lines;
}

const COUNT_DIGITS = 15;
const DATE_PARTS: Readonly<Record<string, string>> = { M: 'MM', D: 'DD', Y: 'YY', '4': 'YYYY' };

function clockPattern(name: string, value: string | undefined): string | undefined {
  const form = value?.replace(/^\((.*)\)$/s, '$1').replace("''", "'");
  if (name.startsWith('TIME')) {
    const [, separator] = /^24(.?)$/s.exec(form ?? '24:') ?? [];
    return separator === undefined ? undefined : ['hh', 'mm', 'ss'].join(separator);
  }
  const [, order, separator = ''] = /^([MDY4]{3})(.?)$/s.exec(form ?? 'MDY/') ?? [];
  return order && [...order].map((letter) => DATE_PARTS[letter]).join(separator);
}

function spellingIn(items: Items, digits: number, item: string): NumberSpelling {
  const spelling = parseSpelling(items, digits);
  return items.isDone ? spelling : unsupported(reason('unsupported-sort-item', { item }));
}

function digitsOfTotal({ format, size }: SortField): number {
  if (format === 'BI' || format === 'FI') return size <= 4 ? 10 : 20;
  return digitsOf({ offset: 0, format, size }) <= COUNT_DIGITS ? COUNT_DIGITS : 31;
}

function parseKeyword(item: string, symbols: Symbols): Sized | undefined {
  const [, running, name = '', added = '0', value] = /^&?(SUB)?([A-Z]+(?:15)?)([+-]\d+)?(?:=(.*))?$/s.exec(item) ?? [];
  const isRunning = running !== undefined;
  const items = new Items(subparameters(value), symbols);
  const counter = (usual: number): NumberSpelling =>
    value === undefined ? parseSpelling(new Items(['M10'], symbols), usual) : spellingIn(items, COUNT_DIGITS, item);
  if (/^(DATE|TIME)(NS)?$/.test(name)) {
    const pattern = clockPattern(name, value);
    return pattern === undefined ? undefined : { kind: 'clock', pattern, size: pattern.length };
  }
  if (name === 'PAGE') {
    const spelling = counter(6);
    return { kind: 'page', spelling, size: spelling.size };
  }
  if (name === 'COUNT' || name === 'COUNT15') {
    const spelling = counter(name === 'COUNT' ? 8 : COUNT_DIGITS);
    return { kind: 'count', added: BigInt(added), isRunning, spelling, size: spelling.size };
  }
  const how = (['TOT', 'MIN', 'MAX', 'AVG'] as const).find((one) => one === name.replace('TOTAL', 'TOT'));
  if (!how) return undefined;
  const field = items.field(undefined);
  if (isText(field)) faulty(reason('sort-sum-field-invalid', { ...field, position: field.offset + 1 }));
  const spelling = spellingIn(items, how === 'TOT' ? digitsOfTotal(field) : digitsOf(field), item);
  return { kind: 'statistic', how, field, isRunning, spelling, size: spelling.size };
}

function parseItem(items: Items): Sized {
  if (items.hasField) {
    const { offset, size, written } = items.place();
    if (written) faulty(reason('sort-copied-field-has-format', { position: offset + 1, size }));
    return { kind: 'copy', from: offset, size };
  }
  const item = items.next();
  const [, count = '', rest = ''] = /^(\d{0,4})(.*)$/s.exec(item) ?? [];
  const unit = rest === 'X' ? textConstant(' ') : stringOf(rest.replace(/^'/, "C'"));
  if (!unit) return parseKeyword(item, items.symbols) ?? unsupported(reason('unsupported-sort-item', { item }));
  const content = repeated(builtFrom(unit), Number(count || 1));
  return { kind: 'bytes', content, size: content.bytes.length };
}

function parseLine(list: readonly string[], symbols: Symbols): ReportLine {
  const items = new Items(list, symbols);
  const line: ReportItem[] = [];
  for (let to = 0; !items.isDone; to += line.at(-1)?.size ?? 0) {
    const [, column, rest = ''] = /^([^:'=]+):(.*)$/s.exec(items.peek()) ?? [];
    if (column !== undefined) {
      const at = Number(symbols.get(column)?.[0] ?? column) - 1;
      if (!(at >= to && at < 32_760)) faulty(reason('sort-column-invalid', { column }));
      to = at;
      items.next();
      items.putBack(rest);
    }
    line.push({ ...parseItem(items), to });
  }
  return line;
}

/** The value of HEADER1, TRAILER3 and the like. */
export function parseLines(value: string | undefined, symbols: Symbols): ReportLine[] {
  return value === undefined ? [] : cutAtSlashes(subparameters(value)).map((list) => parseLine(list, symbols));
}

/** What a header or a trailer is about. */
export interface LineScope {
  /** The record whose fields it shows. */
  readonly shown: KindedBytes | undefined;
  /** The records of its report, page or section are these among `records`. */
  readonly from: number;
  readonly to: number;
  readonly records: readonly KindedBytes[];
  readonly page: number;
}

export interface LineContext extends Pick<UtilityContext, 'codes' | 'clock'> {
  numberIn(record: KindedBytes, field: SortField): bigint;
}

function statisticOf(how: Statistic, values: readonly bigint[]): bigint {
  if (values.length === 0) return 0n;
  const ascending = (): bigint[] => values.toSorted((a, b) => Number(a - b));
  if (how === 'MIN') return ascending()[0] ?? 0n;
  if (how === 'MAX') return ascending().at(-1) ?? 0n;
  const total = values.reduce((sum, value) => sum + value);
  return how === 'TOT' ? total : total / BigInt(values.length);
}

function clockText(pattern: string, clock: string): string {
  const [YYYY = '', MM, DD, hh, mm, ss] = clock.split(/\D/);
  const parts: Record<string, string | undefined> = { YYYY, YY: YYYY.slice(2), MM, DD, hh, mm, ss };
  return pattern.replace(/YYYY|YY|MM|DD|hh|mm|ss/g, (name) => parts[name] ?? '00');
}

function contentOf(item: ReportItem, scope: LineScope, context: LineContext): KindedBytes {
  const { codes, clock } = context;
  if (item.kind === 'bytes') return item.content;
  if (item.kind === 'copy') return partAt(scope.shown ?? NO_BYTES, { offset: item.from, size: item.size }, 0x20);
  if (item.kind === 'clock') return ofKind(Buffer.from(clockText(item.pattern, clock), 'latin1'), TEXT);
  if (item.kind === 'page') return item.spelling.spell(BigInt(scope.page), codes);
  const records = scope.records.slice(item.isRunning ? 0 : scope.from, scope.to);
  if (item.kind === 'count') return item.spelling.spell(BigInt(records.length) + item.added, codes);
  const values = records.map((record) => context.numberIn(record, item.field));
  return item.spelling.spell(statisticOf(item.how, values), codes);
}

export function buildLine(line: ReportLine, scope: LineScope, context: LineContext): KindedBytes {
  return line.reduce((built, item) => withBytesAt(built, item.to, contentOf(item, scope, context)), NO_BYTES);
}
