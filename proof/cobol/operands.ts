// Finds and evaluates the operands of one program's statements.
import type { DataItem, QualifiedName } from '../../cobol/data/data-item.js';
import type { Expression, FunctionCall, Reference } from '../../cobol/procedure/tree.js';
import { descendants, lineage, recordOf } from '../../cobol/program/item-tree.js';
import { Typer } from '../../cobol/semantics/type-expression.js';
import type { Operation, Value } from '../../cobol/semantics/value.js';
import { powerOfTen } from '../../records/decimal.js';
import { between, equal } from '../terms/logic.js';
import { decide, small } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import type { Decimal, Rounding } from '../values/decimal.js';
import { atScale, dividedBy, minus, negated, plus, times, whole } from '../values/decimal.js';
import { bytesOf, type Datum, datumAt, datumOfLiteral, integer, numberOf, type Place, TEXT, text } from './datum.js';
import { applyFunction, ZeroDivisor } from './functions.js';
import type { Instance } from './instance.js';
import { isModelledType, move, store } from './move.js';

/** libcob works a quotient out to this many more decimals. */
const QUOTIENT_DECIMALS = 38;
/** A result in floating point that has fewer digits than this is the exact one. */
const SURE_DIGITS = 14;
const LARGEST_EXPONENT = 64n;
const REGISTERS = ['RETURN-CODE', 'SORT-RETURN', 'TALLY'];

interface Shape {
  /** The outermost first. */
  readonly tables: readonly DataItem[];
  /** The table within it whose length varies. */
  readonly tail?: DataItem;
}

const shapes = new WeakMap<DataItem, Shape>();
const typed = new WeakMap<Expression, Value>();

function shapeOf(item: DataItem): Shape {
  let shape = shapes.get(item);
  if (!shape) {
    const record = recordOf(item);
    const varying = descendants(record).filter(({ occurs }) => occurs?.dependingOn);
    const isLast = (table: DataItem): boolean =>
      table.offset + table.size * (table.occurs?.max ?? 1) === record.size &&
      !lineage(table)
        .slice(1)
        .some(({ occurs }) => occurs);
    if (!varying.every(isLast) || varying.length > 1) unmodelled('OCCURS DEPENDING ON');
    const odd = descendants(item).find((part) => !isModelledType(part.type) || part.national || part.lengthLimit);
    if (odd) unmodelled(odd.name);
    const tail = varying.find((table) => table !== item && lineage(table).includes(item));
    shape = {
      tables: lineage(item)
        .filter(({ occurs }) => occurs)
        .reverse(),
      tail,
    };
    shapes.set(item, shape);
  }
  return shape;
}

function within(term: Int, least: number, most: number): number {
  if (!decide(between(term, BigInt(least), BigInt(most)))) throw new Stop('undefined', 'subscript-in-record');
  return small(term);
}

function hasAtMost({ value, scale }: Decimal, integers: number): boolean {
  const most = powerOfTen(Math.max(0, integers + scale)) - 1n;
  return decide(between(value, -most, most));
}

export class Operands {
  constructor(readonly instance: Instance) {}

  itemNamed(name: QualifiedName): Place {
    const item = this.instance.program.names.resolve(name).item ?? unmodelled(name.join(' OF '));
    return this.placeOf(item);
  }

  /** How many entries a table has now. */
  entriesOf({ occurs }: DataItem): number {
    if (!occurs?.dependingOn) return occurs?.max ?? 1;
    return within(this.wholeOf(datumAt(this.itemNamed(occurs.dependingOn))), occurs.min, occurs.max);
  }

  /** With `isFull`, a table within it counts at its greatest length. */
  placeOf(item: DataItem, subscripts: readonly Expression[] = [], isFull = false): Place {
    const { tables, tail } = shapeOf(item);
    if (tables.length !== subscripts.length) unmodelled(item.name);
    const { area, offset: start } = this.instance.addressOf(item);
    let offset = start + item.offset;
    for (const [at, subscript] of subscripts.entries()) {
      const table = tables[at] ?? item;
      offset += table.size * (within(this.integer(subscript), 1, table.occurs?.max ?? 1) - 1);
    }
    const unused = tail && !isFull ? tail.size * ((tail.occurs?.max ?? 0) - this.entriesOf(tail)) : 0;
    return { area, offset, size: item.size - unused, type: item.type, item };
  }

  private slice(size: number, slice: NonNullable<Reference['slice']>): { start: number; length: number } {
    const start = within(this.integer(slice.start), 1, size) - 1;
    return { start, length: slice.length ? within(this.integer(slice.length), 1, size - start) : size - start };
  }

  place(operand: Expression, isFull = false): Place {
    if (operand.kind !== 'reference' || !operand.item)
      return unmodelled(operand.kind === 'reference' ? operand.name.join(' OF ') : 'FUNCTION');
    let place = this.placeOf(operand.item, operand.subscripts, isFull || operand.slice?.length !== undefined);
    if (operand.slice) {
      const { start, length } = this.slice(place.size, operand.slice);
      place = { area: place.area, offset: place.offset + start, size: length, type: TEXT };
    }
    // An item of LINKAGE may be longer than what was passed for it.
    return place.offset + place.size <= place.area.length ? place : unmodelled(operand.item.name);
  }

  /** A group that holds its own counter receives at its greatest length, on the mainframe. */
  receiver(operand: Expression): Place {
    const item = operand.kind === 'reference' ? operand.item : undefined;
    const counter = item && shapeOf(item).tail?.occurs?.dependingOn;
    const counted = counter && this.instance.program.names.resolve(counter).item;
    const holdsCounter = item !== undefined && counted !== undefined && lineage(counted).includes(item);
    if (holdsCounter && this.instance.dialect.platform !== 'zos') unmodelled('OCCURS DEPENDING ON');
    return this.place(operand, holdsCounter);
  }

  /** The name of an index or a special register. */
  registerOf(operand: Expression): string | undefined {
    const [name = ''] = operand.kind === 'reference' && !operand.item ? operand.name : [];
    return REGISTERS.includes(name) || this.instance.program.names.indexes.has(name) ? name : undefined;
  }

  register(name: string): Int {
    return this.instance.registers.get(name) ?? (REGISTERS.includes(name) ? 0n : 1n);
  }

  setRegister(name: string, value: Int): void {
    if (!decide(between(value, -9999_9999n, 9999_9999n))) unmodelled(name);
    this.instance.registers.set(name, value);
  }

  private call(source: FunctionCall, typedParts: readonly Value[]): Datum {
    if (source.user) unmodelled('FUNCTION-ID');
    const last = source.parts.at(-1);
    const word = last?.kind === 'reference' && !last.item ? last.name[0] : undefined;
    const side = word === 'LEADING' || word === 'TRAILING' ? word : undefined;
    const parts = (side ? typedParts.slice(0, -1) : typedParts).map((part) => this.datumOf(part));
    const result = applyFunction(source.name, parts, side, this.instance);
    if (!source.slice) return result;
    const cells = bytesOf(result);
    const { start, length } = this.slice(cells.length, source.slice);
    return text(cells.slice(start, start + length));
  }

  datum(operand: Expression): Datum {
    if (operand.kind === 'literal') {
      const token = operand.to === operand.from + 1 ? this.instance.program.source.tokens[operand.from] : undefined;
      if (token?.prefix && token.prefix !== 'X') unmodelled(`${token.prefix}'…'`);
      return datumOfLiteral(operand.literal, token?.kind === 'number' ? token.text : undefined);
    }
    if (operand.kind === 'reference') {
      const register = this.registerOf(operand);
      return register ? integer(this.register(register)) : datumAt(this.place(operand));
    }
    const value = typed.get(operand) ?? new Typer(this.instance.program).alone(operand);
    typed.set(operand, value);
    return this.datumOf(value);
  }

  datumOf(value: Value): Datum {
    const { source } = value;
    if (value.kind === 'operand') return this.datum(source);
    const datum: Datum =
      value.kind === 'function' && source.kind === 'function'
        ? this.call(source, value.parts)
        : { kind: 'number', number: this.workOut(value) };
    const number = value.floatDigits && datum.kind === 'number' ? datum.number : undefined;
    if (number && !hasAtMost(number, SURE_DIGITS - number.scale)) throw new Stop('undefined', 'float-digits');
    return datum;
  }

  private wholeOf(datum: Datum): Int {
    return atScale(numberOf(datum, this.instance.dialect), 0);
  }

  integer(operand: Expression): Int {
    return this.wholeOf(this.datum(operand));
  }

  number(value: Value): Decimal {
    return numberOf(this.datumOf(value), this.instance.dialect);
  }

  /** The two sides of a division. */
  fractionOf({ left, right, floatDigits }: Operation): [Decimal, Decimal] {
    if (floatDigits) unmodelled('COMP-2');
    const sides: [Decimal, Decimal] = [this.number(left), this.number(right)];
    if (decide(equal(sides[1].value, 0n))) throw new ZeroDivisor();
    return sides;
  }

  private power({ left, right, floatDigits }: Operation): Decimal {
    const base = this.number(left);
    const exponent = this.number(right);
    const isPlain = !floatDigits && exponent.scale === 0 && decide(between(exponent.value, 0n, LARGEST_EXPONENT));
    const count = isPlain ? small(exponent.value) : unmodelled('**');
    if (count === 0 && decide(equal(base.value, 0n))) throw new Stop('undefined', 'undefined-power');
    const power = new Array<Decimal>(count).fill(base).reduce(times, whole(1n));
    // The host keeps 120 digits of a power.
    return power.scale <= 80 && hasAtMost(power, 30) ? power : unmodelled('**');
  }

  private workOut(value: Value): Decimal {
    if (value.kind === 'negation') return negated(this.number(value.operand));
    if (value.kind !== 'operation') return this.number(value);
    const { operator, cut } = value;
    let result: Decimal;
    if (operator === '/') {
      const [of, by] = this.fractionOf(value);
      result = dividedBy(of, by, cut.decimals ?? Math.max(0, of.scale - by.scale) + QUOTIENT_DECIMALS, 'DOWN');
    } else if (operator === '**') result = this.power(value);
    else result = { '+': plus, '-': minus, '*': times }[operator](this.number(value.left), this.number(value.right));
    if (cut.decimals !== undefined && cut.decimals < result.scale)
      result = { value: atScale(result, cut.decimals), scale: cut.decimals };
    if (cut.integers !== undefined && !hasAtMost(result, cut.integers)) throw new Stop('undefined', 'high-digits-lost');
    return result;
  }

  /** The digits of a result at the scale of its receiver. A last quotient is rounded once, as libcob has enough of it. */
  result(value: Value, scale: number, mode: Rounding): Int {
    const isQuotient = value.kind === 'operation' && value.operator === '/' && value.cut.decimals === undefined;
    if (isQuotient && value.cut.integers === undefined) return dividedBy(...this.fractionOf(value), scale, mode).value;
    const exact = this.number(value);
    const digits = atScale(exact, scale, mode);
    if (value.floatDigits && !decide(equal(digits, atScale(exact, scale, 'HALF_DOWN'))))
      throw new Stop('undefined', 'float-digits');
    return digits;
  }

  assign(from: Datum, to: Expression): void {
    const register = this.registerOf(to);
    if (register) this.setRegister(register, this.wholeOf(from));
    else move(from, this.receiver(to), this.instance.dialect);
  }

  addTo(to: Expression, amount: Decimal): void {
    const register = this.registerOf(to);
    const total = plus(numberOf(this.datum(to), this.instance.dialect), amount);
    if (register) this.setRegister(register, atScale(total, 0));
    else {
      const place = this.place(to);
      store(atScale(total, place.type && 'scale' in place.type ? place.type.scale : 0), place, this.instance.dialect);
    }
  }

  /** The words between two operands of a statement. */
  wordsBetween(from: number, to: number): string[] {
    return this.instance.program.source.tokens.slice(from, to).map(({ text }) => text);
  }
}
