// INCLUDE and OMIT.

import type { SeenValue } from '../../contracts/feedback.js';
import { RELATIONS, type Relation } from '../../contracts/job.js';
import { reason } from '../../contracts/reason.js';
import { padded } from '../../records/charset.js';
import { type ByteCodes, type KindedBytes, partAt } from '../bytes/byte-kinds.js';
import type { Constant } from '../bytes/constants.js';
import { isPacked } from '../bytes/describe-bytes.js';
import { isList, subparameters } from '../operands.js';
import { holds } from '../step-runs.js';
import { faulty, formatOf, Items, type Symbols, stringOf, unsupported } from './control-cards.js';
import {
  compareNumbers,
  digitsOf,
  hostBytesOf,
  isBytes,
  isText,
  numberOf,
  orderOf,
  type SortField,
} from './sort-field.js';

export type Operand =
  | { readonly kind: 'field'; readonly field: SortField }
  | { readonly kind: 'bytes' | 'substring'; readonly constant: Constant }
  | { readonly kind: 'number'; readonly value: bigint; readonly negative: boolean; readonly wasCut: boolean }
  | { readonly kind: 'numeric' };

export interface Test {
  readonly kind: 'test';
  readonly field: SortField;
  readonly relation: Relation;
  readonly other: Operand;
}

/** With no parts, `all` is true and `any` is false. */
export type Condition = Test | { readonly kind: 'all' | 'any' | 'none'; readonly parts: readonly Condition[] };

/** Is told of each test that is made, with the order of its operands and a way to see them. */
export type TestListener = (test: Test, order: number, operands: () => SeenValue[]) => void;

interface TestContext {
  readonly codes: ByteCodes;
  readonly listener?: { readonly tested: TestListener };
  readonly note: (id: string) => void;
}

const EBCDIC_BLANK = 0x40;

/** A decimal constant loses the high digits for which a decimal field has no room. */
function numberFor(item: string, field: SortField): Operand {
  const written = BigInt(item);
  const isDecimal = field.format === 'ZD' || field.format === 'PD';
  const value = isDecimal ? written % 10n ** BigInt(digitsOf(field)) : written;
  return { kind: 'number', value, negative: item.startsWith('-'), wasCut: value !== written };
}

function parseOperand(items: Items, field: SortField, common: string | undefined): Operand {
  if (items.hasField) return { kind: 'field', field: items.field(common) };
  const item = items.next();
  if (item === 'NUM') return { kind: 'numeric' };
  const isNumber = /^[+-]?\d+$/.test(item);
  const string = stringOf(item);
  if (!isNumber && !string)
    return /^(DATE|Y'|B')/.test(item)
      ? unsupported(reason('unsupported-sort-constant', { item }))
      : faulty(reason('sort-constant-invalid', { item }));
  const suits = field.format === 'BI' || isText(field) !== isNumber;
  if (!suits) faulty(reason('sort-operands-unlike', { format: field.format, item }));
  if (!string) return numberFor(item, field);
  const host = padded(string.host, field.size, string.isHex ? 0 : EBCDIC_BLANK).subarray(0, field.size);
  return { kind: 'bytes', constant: { ...string, host } };
}

function parseTest(items: Items, common: string | undefined): Test {
  const { offset, size, written, named } = items.place();
  const word = items.next();
  const relation =
    RELATIONS.find((one) => one === word) ?? unsupported(reason('unsupported-sort-comparison', { word }));
  const format = written ?? common ?? named;
  const isDigitTest = format === 'FS' && items.peek() === 'NUM';
  const field = { offset, size, format: formatOf(format === 'SS' || isDigitTest ? 'CH' : format, offset, size) };
  if (format !== 'SS') return { kind: 'test', field, relation, other: parseOperand(items, field, common) };
  const constant = stringOf(items.next()) ?? faulty(reason('sort-substring-needs-string'));
  return { kind: 'test', field, relation, other: { kind: 'substring', constant } };
}

/** AND binds before OR. `common` is the statement's FORMAT. */
export function parseCondition(value: string, common: string | undefined, symbols: Symbols): Condition {
  const list = subparameters(value);
  if (`${list}` === 'ALL' || `${list}` === 'NONE') return { kind: `${list}` === 'ALL' ? 'all' : 'any', parts: [] };
  const items = new Items(list, symbols);
  const groups: Condition[][] = [[]];
  for (;;) {
    groups
      .at(-1)
      ?.push(isList(items.peek()) ? parseCondition(items.next(), common, symbols) : parseTest(items, common));
    if (items.isDone) return { kind: 'any', parts: groups.map((parts) => ({ kind: 'all', parts })) };
    const word = items.next();
    if (word === 'OR' || word === '|') groups.push([]);
    else if (word !== 'AND' && word !== '&') faulty(reason('sort-connective-expected', { word }));
  }
}

/** The condition under which INCLUDE or OMIT lets a record pass. */
export function parseFilter(verb: string, value: string, common: string | undefined, symbols: Symbols): Condition {
  const condition = parseCondition(value, common, symbols);
  return verb === 'OMIT' ? { kind: 'none', parts: [condition] } : condition;
}

export function testsOf(condition: Condition | undefined): Test[] {
  return !condition ? [] : condition.kind === 'test' ? [condition] : condition.parts.flatMap(testsOf);
}

export function fieldsOf(condition: Condition | undefined): SortField[] {
  return testsOf(condition).flatMap(({ field, other }) => (other.kind === 'field' ? [field, other.field] : [field]));
}

/** Makes the tests of conditions on records. */
export class Tester {
  constructor(
    private readonly context: TestContext,
    private readonly signedZero: boolean,
  ) {}

  private isNumeric(record: KindedBytes, field: SortField): boolean {
    const bytes = hostBytesOf(record, field, this.context.codes);
    if (field.format === 'PD') return isPacked(bytes);
    return (field.format === 'ZD' ? /^(f\d)*[cdf]\d$/ : /^(f\d)+$/).test(bytes.toString('hex'));
  }

  private orderOfFields(record: KindedBytes, first: SortField, second: SortField): number {
    const { codes } = this.context;
    const size = Math.max(first.size, second.size);
    const isTextTest = isText(first) || isText(second);
    if (!isTextTest && !(isBytes(first) && isBytes(second) && first.size === second.size))
      return compareNumbers(numberOf(record, first, codes), numberOf(record, second, codes), this.signedZero);
    const bytesOf = (field: SortField): Buffer =>
      orderOf(partAt(partAt(record, field, 0), { offset: 0, size }, 0x20), field, codes);
    return Buffer.compare(bytesOf(first), bytesOf(second));
  }

  private order({ field, other }: Test, record: KindedBytes): number {
    const { codes, note } = this.context;
    if (other.kind === 'numeric') return Number(!this.isNumeric(record, field));
    if (other.kind === 'field') return this.orderOfFields(record, field, other.field);
    if (other.kind === 'number') {
      if (other.wasCut) note('sort-long-constant');
      return compareNumbers(numberOf(record, field, codes), { ...other, valid: true }, this.signedZero);
    }
    const { host, isHex } = other.constant;
    if (isHex) note('hex-in-cards');
    const part = partAt(record, field, 0);
    if (other.kind === 'bytes')
      return Buffer.compare(orderOf(part, field, codes), orderOf(codes.spelt(host, part), field, codes));
    const own = codes.host(part);
    return Number(!(host.length > own.length ? host.includes(own) : own.includes(host)));
  }

  private operands({ field, other }: Test, record: KindedBytes): SeenValue[] {
    const { codes } = this.context;
    const part = partAt(record, field, 0);
    const text = ({ bytes }: Pick<KindedBytes, 'bytes'>): SeenValue => ({ kind: 'text', bytes, repeated: false });
    const seen = (of: SortField): SeenValue =>
      isText(of)
        ? text(partAt(record, of, 0))
        : { kind: 'number', value: numberOf(record, of, codes).value, scale: 0, size: of.size };
    if (other.kind === 'numeric') return [text(part), text({ bytes: Buffer.alloc(field.size, '1') })];
    if (other.kind === 'number') return [seen(field), { kind: 'number', value: other.value, scale: 0, size: 0 }];
    if (other.kind === 'field') return [seen(field), seen(other.field)];
    return [text(part), text(codes.spelt(other.constant.host, part))];
  }

  holds(condition: Condition, record: KindedBytes): boolean {
    if (condition.kind === 'all') return condition.parts.every((part) => this.holds(part, record));
    if (condition.kind !== 'test')
      return condition.parts.some((part) => this.holds(part, record)) === (condition.kind === 'any');
    const order = this.order(condition, record);
    this.context.listener?.tested(condition, order, () => this.operands(condition, record));
    return holds(condition.relation, order);
  }
}
