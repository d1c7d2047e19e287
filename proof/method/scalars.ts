// An item as one Java value and back, as method-driver/Scalar.java has it. What the driver would refuse is not modelled.
import { parseDecimal, powerOfTen } from '../../records/decimal.js';
import { pairNames } from '../../records/mappings/pair-names.js';
import { BigNumber, bigDecimal, bigInteger } from '../java/jdk/big-numbers.js';
import { formatMoment, parseDay } from '../java/jdk/date-patterns.js';
import { show, signedText } from '../java/jdk/show.js';
import { LocalDate } from '../java/jdk/time.js';
import type { Machine } from '../java/machine.js';
import {
  BOXES,
  Box,
  boxed,
  type Instance,
  isTrue,
  JArray,
  type JavaObject,
  JString,
  NAME,
  Thrown,
  type Value,
} from '../java/objects.js';
import { fits } from '../java/operations.js';
import { allCells, asLeftRun, fixedText, padded, type Text, withoutTrailing } from '../java/text.js';
import { mod } from '../terms/arithmetic.js';
import { all, atMost, equal, less } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import {
  areNumerals,
  areSame,
  type Cells,
  cellsOf,
  code,
  filled,
  fromNumerals,
  isBlank,
  numerals,
  SPACE,
} from '../values/cells.js';
import { atScale, type Decimal, signed, whole, withSign } from '../values/decimal.js';
import { decodeNumber, encodeSigned, holdsNumber } from '../values/stored-number.js';
import { Item } from './call-items.js';

const BITS: Readonly<Record<string, number>> = { Byte: 8, Short: 16, Integer: 32, Long: 64 };
const TEXTS = ['String', 'CharSequence', 'StringBuilder', 'StringBuffer', 'char[]', 'Character'];
export const CHANGEABLE = ['byte[]', 'char[]', 'StringBuilder', 'StringBuffer'];

export const boxOf = (type: string): string => BOXES[type] ?? type;

export function numberIn(item: Item, cells: Cells): Decimal | undefined {
  const { type } = item;
  if (!type || !decide(holdsNumber(cells, type, 'ebcdic'))) return undefined;
  return { value: withSign(decodeNumber(cells, type, 'ebcdic')), scale: type.scale };
}

/** Undefined if the item cannot hold it exactly. */
export function writeNumber(item: Item, number: Decimal): Cells | undefined {
  const type = item.type ?? unmodelled(item.name);
  if (number.scale > type.scale && !decide(equal(mod(number.value, powerOfTen(number.scale - type.scale)), 0n)))
    return item.facts.has('tolerance') ? unmodelled('tolerance') : undefined;
  const digits = signed(atScale(number, type.scale));
  const usesBits = type.kind === 'binary' && type.native;
  const isHeld = usesBits
    ? fits(withSign(digits), 8 * item.size + Number(!type.signed))
    : less(digits.magnitude, powerOfTen(type.digits));
  return (type.signed || !digits.isNegative) && decide(isHeld)
    ? encodeSigned(digits, type, item.size, 'ebcdic')
    : undefined;
}

export function writeText(item: Item, text: Text): Cells | undefined {
  if (item.type) {
    const given = fixedText(text, item.name);
    const number = parseDecimal(given);
    return number ? writeNumber(item, number) : undefined;
  }
  const run = asLeftRun(text);
  const cells = padded(run, Math.max(run.cells.length, item.extent));
  const isHeld = decide(isBlank(cells.slice(item.extent))) && decide(all(cells.map((cell) => atMost(cell, 0xffn))));
  return isHeld ? cells.slice(0, item.extent) : undefined;
}

/** What stands for a value that the item cannot hold. */
export function markOf(item: Item): Cells {
  return filled(item.extent, code('?')).with(-1, item.type ? code('?') : 0x1an);
}

function datePatternOf(item: Item): string {
  const given = item.facts.getAll('pattern').map((one) => one.toLowerCase().replace('ccyy', 'yyyy'));
  const pattern =
    given.find((one) => one.includes('yyyy') && one.includes('dd') && !one.includes('hh')) ?? unmodelled('LocalDate');
  return pattern.replace('ddd', 'DDD').replace('mm', 'MM').replaceAll('y', 'u');
}

export class Scalars {
  constructor(private readonly machine: Machine) {}

  isConstant(type: string): boolean {
    return (
      boxOf(type) === 'Boolean' || (type.startsWith('/') && this.machine.hierarchy.ancestorsOf(type).includes('Enum'))
    );
  }

  isNumber(type: string): boolean {
    return boxOf(type) in BITS || type === 'BigDecimal' || type === 'BigInteger';
  }

  serves(type: string): boolean {
    return (
      [...TEXTS, 'byte[]', 'LocalDate', 'Double', 'Float'].includes(boxOf(type)) ||
      this.isNumber(type) ||
      this.isConstant(type)
    );
  }

  /** Each constant of a boolean or an enum with the bytes that stand for it, the usual ones first. */
  private constantsOf(item: Item, type: string): { constant: Value; forms: Cells[] }[] {
    const isBoolean = boxOf(type) === 'Boolean';
    const constants = isBoolean
      ? [boxed(1n, 'boolean'), boxed(0n, 'boolean')]
      : (this.machine.callStatic(type, 'values()') as JArray).items;
    const names = constants.map((one) =>
      fixedText(show(isBoolean ? one : ((one as Instance).fields.get(NAME) ?? null)), 'Enum'),
    );
    const given = item.facts.getAll('constant');
    const conditions = item.facts.getAll('condition').map((one) => new Item(one));
    const { pairs } = pairNames(conditions, isBoolean ? [] : names.filter((name) => !given.includes(name)));
    return names.map((name, at) => {
      const condition = [...pairs].find(([, own]) => own === name)?.[0];
      const own = condition?.facts.getAll('text') ?? (isBoolean ? [] : [name]);
      const texts = given.includes(name) ? [item.facts.getAll('text')[given.indexOf(name)] ?? ''] : own;
      return {
        constant: constants[at] ?? null,
        forms: texts.map((text) => writeText(item, cellsOf(text))).filter((form) => form !== undefined),
      };
    });
  }

  private readDate(item: Item, cells: Cells): Value | undefined {
    const pattern = datePatternOf(item);
    const number = numberIn(item, cells);
    if (
      item.type ? !number || item.type.signed || item.type.digits !== pattern.length : cells.length !== pattern.length
    )
      unmodelled(item.name);
    try {
      return new LocalDate(
        parseDay(number ? numerals(number.value, pattern.length) : cells, { pattern, isStrict: true }),
      );
    } catch (error) {
      if (error instanceof Thrown) return undefined;
      throw error;
    }
  }

  private readText(item: Item, type: string, cells: Cells, trims: boolean): Value {
    const own = item.type;
    const number = own && !(own.kind === 'zoned' && !own.signed && own.scale === 0) ? numberIn(item, cells) : undefined;
    const all = number
      ? signedText(atScale(number, Math.max(0, number.scale)), { decimals: Math.max(0, number.scale) })
      : cells;
    if (type === 'Character') return boxed(allCells(all)[0] ?? 0n, 'char');
    if (type === 'char[]') return new JArray(type, [...allCells(all)]);
    const text = new JString(trims && !number ? withoutTrailing(all, (cell) => equal(cell, SPACE)) : all);
    return CHANGEABLE.includes(type) ? this.machine.construct(type, '<init>(String)', [text]) : text;
  }

  /** Undefined if the type cannot hold it. */
  private valueOf(item: Item, type: string, cells: Cells, trims: boolean): Value | undefined {
    if (type === 'byte[]') return new JArray(type, [...cells]);
    if (type === 'LocalDate') return this.readDate(item, cells);
    if (TEXTS.includes(type)) return this.readText(item, type, cells, trims);
    const number = numberIn(item, cells);
    if (this.isConstant(type)) {
      const usual = (number && writeNumber(item, number)) ?? cells;
      return this.constantsOf(item, type).find(({ forms }) => forms.some((form) => decide(areSame(usual, form))))
        ?.constant;
    }
    if (!item.type || !this.isNumber(type)) return unmodelled(`${item.name} ${type}`);
    if (!number || type === 'BigDecimal') return number && bigDecimal(number);
    const value = atScale(number, 0);
    if (type === 'BigInteger') return bigInteger(value);
    return decide(fits(value, BITS[type] ?? 0)) ? new Box(type, value) : undefined;
  }

  /** A primitive is given in its box. */
  read(item: Item, declared: string, cells: Cells, trims: boolean): Value {
    const isObject = boxOf(declared) === declared;
    if (item.facts.has('nullable') && isObject) {
      if (decide(isBlank(cells))) return null;
      if (declared === 'LocalDate' && decide(all(cells.map((cell) => less(cell, code('1')))))) unmodelled('nulls');
    }
    const value = this.valueOf(item, boxOf(declared), cells, trims);
    return value ?? (item.facts.has('onlySet') && isObject ? null : unmodelled(`${item.name} ${declared}`));
  }

  /** Undefined if the item cannot hold it. */
  write(item: Item, value: JavaObject): Cells | undefined {
    if (value instanceof JArray && value.type === 'byte[]')
      return value.items.length === item.extent ? [...value.items] : undefined;
    if (value instanceof JArray) return writeText(item, value.items);
    if (value instanceof LocalDate) {
      const cells = formatMoment(value.content, datePatternOf(item));
      return item.type ? writeNumber(item, whole(fromNumerals(cells))) : writeText(item, cells);
    }
    if (this.isConstant(value.type)) {
      const place = value instanceof Box ? Number(!decide(isTrue(value.value))) : undefined;
      return this.constantsOf(item, value.type).find(({ constant }, at) => constant === value || at === place)
        ?.forms[0];
    }
    if (value instanceof BigNumber) return writeNumber(item, value);
    if (value instanceof Box && value.type in BITS) return writeNumber(item, whole(value.value));
    if (!TEXTS.includes(value.type)) unmodelled(`${item.name} ${value.type}`);
    const text = show(value);
    const digits = item.type && allCells(text);
    const areDigits = digits && digits.length > 0 && decide(areNumerals(digits));
    return digits && areDigits ? writeNumber(item, whole(fromNumerals(digits))) : writeText(item, text);
  }
}
