// INREC and OUTREC.

import { reason } from '../../contracts/reason.js';
import { type KindedBytes, ofKind, RAW, repeated } from '../bytes/byte-kinds.js';
import { builtFrom, textConstant } from '../bytes/constants.js';
import { parseOperands, subparameters } from '../operands.js';
import { type Condition, fieldsOf, parseCondition } from './conditions.js';
import { faulty, formatOf, Items, type Symbols, stringOf, unsupported } from './control-cards.js';
import { isSpelling, type NumberSpelling, parseSpelling } from './edit-number.js';
import { digitsOf, isText, type SortField } from './sort-field.js';

/** Bytes that go from one record to another unchanged. `size` is Infinity for the rest of a record. */
export interface Copy {
  readonly from: number;
  readonly to: number;
  readonly size: number;
}

type Content =
  | { readonly kind: 'copy'; readonly from: number }
  | { readonly kind: 'bytes'; readonly content: KindedBytes; readonly isHex: boolean }
  | { readonly kind: 'number'; readonly field: SortField; readonly spelling: NumberSpelling }
  | { readonly kind: 'count'; readonly format: SortField['format']; readonly start: bigint; readonly step: bigint };
export type Piece = Content & { readonly to: number; readonly size: number };

export interface Clause {
  readonly when: Condition | 'INIT' | 'NONE';
  readonly overlay: boolean;
  readonly pieces: readonly Piece[];
  readonly goesOn: boolean;
}

export interface Reformat {
  readonly clauses: readonly Clause[];
  /** IFOUTLEN. */
  readonly length?: number;
  /** BUILD stops at a shorter record. OVERLAY and IFTHEN take blanks for what it lacks. */
  readonly leastLength: number;
}

export const REFORMAT_OPERAND = /^(FIELDS|BUILD|OUTREC|OVERLAY|IFTHEN|IFOUTLEN)=/;

function parseCount(items: Items): Content & { size: number } {
  const size = Number(items.next());
  const format = formatOf(items.next(), 0, size);
  const given: Record<string, bigint> = {};
  while (/^(START|INCR)=\d+$/.test(items.peek())) {
    const [name = '', value = ''] = items.next().split('=');
    given[name] = BigInt(value);
  }
  if (!(size >= 1 && size <= (format === 'BI' ? 8 : 16)) || isText({ format }))
    faulty(reason('sort-seqnum-incomplete'));
  return { kind: 'count', size, format, start: given.START ?? 1n, step: given.INCR ?? 1n };
}

function parseContent(items: Items): Content & { size: number } {
  if (items.hasField) {
    const { offset, size, written, named } = items.place();
    const word = written ?? (isSpelling(items.peek()) ? named : undefined);
    if (word === undefined) return { kind: 'copy', from: offset, size };
    const field = { offset, size, format: formatOf(word, offset, size) };
    if (isText(field)) faulty(reason('sort-copied-field-has-format', { position: offset + 1, size }));
    const spelling = parseSpelling(items, digitsOf(field));
    return { kind: 'number', field, spelling, size: spelling.size };
  }
  const item = items.next();
  if (item === 'SEQNUM') return parseCount(items);
  if (/^\d+$/.test(item) && items.isDone) return { kind: 'copy', from: Number(item) - 1, size: Infinity };
  const [, count = '', rest = ''] = /^(\d{0,4})(.*)$/s.exec(item) ?? [];
  const times = Number(count || 1);
  if (rest === 'Z') return { kind: 'bytes', content: ofKind(Buffer.alloc(times), RAW), isHex: false, size: times };
  const unit = rest === 'X' ? textConstant(' ') : stringOf(rest);
  const { host, isHex } = unit ?? unsupported(reason('unsupported-sort-item', { item }));
  const content = repeated(builtFrom({ host, isHex }), times);
  return { kind: 'bytes', content, isHex, size: content.bytes.length };
}

function parsePieces(value: string, overlay: boolean, symbols: Symbols): Piece[] {
  const items = new Items(subparameters(value), symbols);
  const pieces: Piece[] = [];
  for (let to = 0; !items.isDone; to += pieces.at(-1)?.size ?? 0) {
    const [, column, rest = ''] = /^([^:']+):(.*)$/s.exec(items.peek().startsWith('EDIT') ? '' : items.peek()) ?? [];
    if (column !== undefined) {
      const at = Number(symbols.get(column)?.[0] ?? column) - 1;
      if (!(at >= (overlay ? 0 : to) && at < 32_760)) faulty(reason('sort-column-invalid', { column }));
      to = at;
      items.next();
      items.putBack(rest);
    }
    pieces.push({ ...parseContent(items), to });
  }
  return pieces;
}

function parseClause(operands: readonly string[], symbols: Symbols): Clause {
  const { keywords } = parseOperands(operands);
  const other = operands.find((operand) => !/^(WHEN|HIT|FIELDS|BUILD|OUTREC|OVERLAY)=/.test(operand));
  const when = keywords.get('WHEN') ?? 'INIT';
  if (other || when === 'GROUP' || when === 'ANY') unsupported(other?.split('=')[0] ?? `WHEN=${when}`);
  const built = keywords.get('BUILD') ?? keywords.get('FIELDS') ?? keywords.get('OUTREC');
  return {
    when: when === 'INIT' || when === 'NONE' ? when : parseCondition(when, undefined, symbols),
    overlay: built === undefined,
    pieces: parsePieces(built ?? keywords.get('OVERLAY') ?? '', built === undefined, symbols),
    goesOn: keywords.get('HIT') === 'NEXT',
  };
}

function endOfSource(piece: Piece): number {
  if (piece.kind === 'number') return piece.field.offset + piece.field.size;
  return piece.kind === 'copy' && piece.size !== Infinity ? piece.from + piece.size : 0;
}

export function parseReformat(operands: readonly string[], symbols: Symbols): Reformat {
  const clauses = operands.filter((operand) => operand.startsWith('IFTHEN='));
  const length = parseOperands(operands).keywords.get('IFOUTLEN');
  const others = operands.filter((operand) => !/^IF(THEN|OUTLEN)=/.test(operand));
  const plain = others.length > 0 ? [parseClause(others, symbols)] : [];
  return {
    leastLength: Math.max(0, ...plain.flatMap(({ overlay, pieces }) => (overlay ? [] : pieces.map(endOfSource)))),
    clauses: [
      ...plain,
      ...clauses.map((clause) => parseClause(subparameters(clause.slice('IFTHEN='.length)), symbols)),
    ],
    length: length === undefined ? undefined : Number(length),
  };
}

function endOf({ pieces, overlay }: Clause, length: number): number {
  const ends = pieces.map(
    (piece) => piece.to + (piece.kind === 'copy' && piece.size === Infinity ? length - piece.from : piece.size),
  );
  return Math.max(overlay ? length : 0, ...ends);
}

/** The greatest length of its records, from that of those it is given. */
export function lengthAfter(reformat: Reformat | undefined, length: number): number {
  if (!reformat || reformat.length !== undefined) return reformat?.length ?? length;
  const initial = reformat.clauses
    .filter(({ when }) => when === 'INIT')
    .reduce((size, one) => endOf(one, size), length);
  const others = reformat.clauses.filter(({ when }) => when !== 'INIT');
  const someUntouched = others.every(({ when }) => when !== 'NONE');
  return Math.max(someUntouched ? initial : 0, ...others.map((clause) => endOf(clause, initial)));
}

/** The conditions that it tests on the records that it is given. */
export function conditionsOf(reformat: Reformat | undefined): Condition[] {
  const clauses = reformat?.clauses ?? [];
  return clauses[0]?.when === 'INIT' ? [] : clauses.flatMap(({ when }) => (typeof when === 'string' ? [] : when));
}

/** The fields of the records that it is given which it tests, converts or copies. */
export function fieldsRead(reformat: Reformat | undefined): SortField[] {
  const [first] = reformat?.clauses ?? [];
  // After an INIT clause, the others see what that has built.
  const clauses = first?.when === 'INIT' ? [first] : (reformat?.clauses ?? []);
  return clauses.flatMap(({ when, pieces, overlay }) => [
    ...(typeof when === 'string' ? [] : fieldsOf(when)),
    ...pieces.flatMap((piece): SortField[] => {
      const isCopied = piece.kind === 'copy' && piece.size !== Infinity && !overlay;
      return piece.kind === 'number'
        ? [piece.field]
        : isCopied
          ? [{ offset: piece.from, size: piece.size, format: 'CH' }]
          : [];
    }),
  ]);
}

export const WHOLE: readonly Copy[] = [{ from: 0, to: 0, size: Infinity }];

/** The copies that two make, one after the other. */
export function chained(first: readonly Copy[], second: readonly Copy[]): Copy[] {
  return first.flatMap((a) =>
    second.flatMap((b) => {
      const [start, end] = [Math.max(a.to, b.from), Math.min(a.to + a.size, b.from + b.size)];
      return start < end ? [{ from: a.from + start - a.to, to: b.to + start - b.from, size: end - start }] : [];
    }),
  );
}

/** All but these bytes, each in its place. */
export function allBut({ offset, size }: Pick<SortField, 'offset' | 'size'>): Copy[] {
  const rest = size === Infinity ? [] : [{ from: offset + size, to: offset + size, size: Infinity }];
  return [{ from: 0, to: 0, size: offset }, ...rest];
}

/** What every record keeps of the one that it is made from. */
export function copiesOf(reformat: Reformat | undefined): readonly Copy[] {
  return (reformat?.clauses ?? []).reduce<readonly Copy[]>((before, { when, overlay, pieces }) => {
    if (overlay) return pieces.reduce((kept, { to, size }) => chained(kept, allBut({ offset: to, size })), before);
    return when === 'INIT'
      ? chained(
          before,
          pieces.flatMap((piece) => (piece.kind === 'copy' ? [piece] : [])),
        )
      : [];
  }, WHOLE);
}
