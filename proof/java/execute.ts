// Runs the instructions of one call.
import { mod } from '../terms/arithmetic.js';
import { any, atLeast, atMost, between, equal, greater, less, not } from '../terms/logic.js';
import { currentPath, decide, lookUp, simplify, simplifyCondition, small } from '../terms/path.js';
import { CannotMerge, Stop, unmodelled } from '../terms/stop.js';
import { type Bool, type Int, shift } from '../terms/term.js';
import { type Instruction, OP } from './bytecode.js';
import { type Constant, isPrimitive } from './class-file.js';
import { type Frame, mergeSides } from './frame.js';
import { areSameObject } from './identity.js';
import { check, fail, type Instance, JArray, type Jvm, nonNull, Real, Thrown, type Value } from './objects.js';
import { ARITHMETIC, BITWISE, CONVERSIONS, compareValues, convert, signedByte, wrap } from './operations.js';

/** What instructions need of the classes. */
export interface Linker extends Jvm {
  countStep(): void;
  constant(constant: Constant): Value;
  /** An instruction from `getstatic` to `new`. */
  link(frame: Frame, op: number, constant: Constant): void;
}

const TYPES = ['int', 'long', 'float', 'double'];
const ARRAY_TYPES = ['boolean', 'char', 'float', 'double', 'byte', 'short', 'int', 'long'];
const RELATIONS = [equal, (a: Int, b: Int) => not(equal(a, b)), less, atLeast, greater, atMost];
/** From `pop` on: how many slots each takes, and which of them it puts back. */
const SHUFFLES: readonly (readonly [number, readonly number[]])[] = [
  [1, []],
  [2, []],
  [1, [0, 0]],
  [2, [1, 0, 1]],
  [3, [2, 0, 1, 2]],
  [2, [0, 1, 0, 1]],
  [3, [1, 2, 0, 1, 2]],
  [4, [2, 3, 0, 1, 2, 3]],
  [2, [1, 0]],
];
const LONGEST_ARRAY = 1_000_000;
const OUT_OF_BOUNDS = 'ArrayIndexOutOfBoundsException';

export function requireEffects(): void {
  if (currentPath().isMerging) throw new CannotMerge();
}

export function initialValue(type: string): Value {
  if (type === 'float' || type === 'double') return new Real(0);
  return isPrimitive(type) ? 0n : null;
}

function newArray(type: string, [count, ...inner]: readonly Int[]): JArray {
  check(atLeast(count ?? 0n, 0n), 'NegativeArraySizeException');
  const length = small(count ?? 0n);
  if (length > LONGEST_ARRAY) unmodelled(type);
  const itemType = type.slice(0, -2);
  const items = new Array<Value>(length).fill(initialValue(itemType));
  return new JArray(type, inner.length > 0 ? items.map(() => newArray(itemType, inner)) : items);
}

/** A table of constants is looked up without a path for each entry. */
export function itemAt<Item extends Value>(items: readonly Item[], given: Int, exception: string): Item | Int {
  const index = simplify(given);
  check(between(index, 0n, BigInt(items.length - 1)), exception);
  if (typeof index === 'bigint' || items.length > 256 || !items.every((item) => typeof item === 'bigint'))
    return items[small(index)] as Item;
  return lookUp(index, (at) => items[Number(at)] as bigint | undefined);
}

function accessArray(frame: Frame, op: number, machine: Jvm): void {
  const isStore = op >= OP.iastore;
  const type = TYPES[op - (isStore ? OP.iastore : OP.iaload)];
  const value = isStore ? frame.pop(type) : null;
  const index = frame.pop() as Int;
  const array = nonNull(frame.pop()) as JArray;
  const isBytes = array.type === 'byte[]';
  if (!isStore) {
    const item = itemAt(array.items, index, OUT_OF_BOUNDS);
    frame.push(isBytes ? signedByte(item as Int) : item, type);
    return;
  }
  requireEffects();
  check(between(index, 0n, BigInt(array.items.length - 1)), OUT_OF_BOUNDS);
  const itemType = array.type.slice(0, -2);
  if (value !== null && itemType.startsWith('/') && !machine.isInstance(value, itemType)) fail('ArrayStoreException');
  array.items[small(index)] = isBytes ? mod(value as Int, 256n) : value;
}

function calculate(frame: Frame, op: number): void {
  const [onInts, onReals] = ARITHMETIC[(op - OP.iadd) >> 2] ?? [];
  if (onInts && onReals) {
    const type = TYPES[op & 3];
    const b = op >= 116 ? 0n : frame.pop(type);
    const a = frame.pop(type);
    const real = a instanceof Real ? onReals(a.value, b instanceof Real ? b.value : 0) : undefined;
    frame.push(
      real === undefined
        ? onInts(a as Int, b as Int, op & 1 ? 64 : 32)
        : new Real(type === 'float' ? Math.fround(real) : real),
      type,
    );
  } else if (op < OP.iinc) {
    const type = TYPES[op & 1];
    const b = frame.pop(op < 126 ? 'int' : type) as Int;
    frame.push(BITWISE[(op - 120) >> 1]?.(frame.pop(type) as Int, b, op & 1 ? 64 : 32) ?? 0n, type);
  } else if (op < 148) {
    const [from, to = ''] = CONVERSIONS[op - 133] ?? [];
    frame.push(convert(frame.pop(from), to), to);
  } else {
    const type = op === 149 || op === 150 ? 'float' : 'long';
    const b = frame.pop(type);
    frame.push(compareValues(frame.pop(type), b, op & 1 ? -1n : 1n));
  }
}

function conditionOf(frame: Frame, op: number): Bool {
  const b = op >= OP.ifIcmpeq && op <= OP.ifAcmpne ? frame.pop() : 0n;
  const a = frame.pop();
  if (op >= OP.ifnull) return (a === null) === (op === OP.ifnull);
  if (op >= OP.ifAcmpeq) return areSameObject(a, b) === (op === OP.ifAcmpeq);
  return RELATIONS[(op - OP.ifeq) % 6]?.(a as Int, b as Int) ?? false;
}

/** Conditions on text are merged where they can be. Those on numbers are not, as the solver does better with each side alone. */
function branch(frame: Frame, { op, targets: [target = 0] }: Instruction, machine: Linker): void {
  const condition = simplifyCondition(conditionOf(frame, op));
  if (typeof condition !== 'boolean' && condition.isText) {
    const merge = () => mergeSides(frame, condition, target, (side, join) => execute(side, machine, join));
    if (currentPath().isMerging ? merge() : machine.withoutEffects(merge)) return;
  }
  frame.at = decide(condition) ? target : frame.at + 1;
}

function chooseCase(key: Int, { cases = [], targets: [other = 0, ...targets] }: Instruction): number {
  const isChosen = (target: number): boolean =>
    decide(any(cases.filter((_, at) => targets[at] === target).map((one) => equal(key, one))));
  return [...new Set(targets)].find((target) => target !== other && isChosen(target)) ?? other;
}

function onObjects(frame: Frame, { op, operand, second }: Instruction, machine: Linker): void {
  const named = (): string => frame.code.method.file.constant(operand).value as string;
  if (op === OP.arraylength) frame.push(BigInt((nonNull(frame.pop()) as JArray).items.length));
  else if (op === OP.athrow) throw new Thrown(nonNull(frame.pop()) as Instance);
  else if (op === OP.instanceof) frame.push(BigInt(machine.isInstance(frame.pop(), named())));
  else if (op === OP.checkcast) {
    const value = frame.stack.at(-1) as Value;
    if (value !== null && !machine.isInstance(value, named())) fail('ClassCastException');
  } else if (op === OP.newarray) frame.push(newArray(`${ARRAY_TYPES[operand - 4]}[]`, [frame.pop() as Int]));
  else if (op === OP.anewarray) frame.push(newArray(`${named()}[]`, [frame.pop() as Int]));
  else if (op === OP.multianewarray) frame.push(newArray(named(), frame.stack.splice(-second) as Int[]));
  // There is one thread, so a monitor does nothing.
  else nonNull(frame.pop());
}

function pushConstant(frame: Frame, { op, operand }: Instruction, machine: Linker): void {
  if (op === OP.bipush) frame.push(BigInt(operand));
  else if (op === OP.ldc) {
    const constant = frame.code.method.file.constant(operand);
    frame.push(machine.constant(constant), constant.kind);
  } else if (op === 1) frame.push(null);
  else if (op === 9 || op === 10) frame.push(BigInt(op - 9), 'long');
  else if (op > 10) frame.push(new Real(op < 14 ? op - 11 : op - 14), op < 14 ? 'float' : 'double');
}

function step(frame: Frame, instruction: Instruction, machine: Linker): void {
  const { op, operand } = instruction;
  if (op <= OP.ldc) pushConstant(frame, instruction, machine);
  else if (op <= OP.aload) frame.push(frame.locals[operand] as Value, TYPES[op - OP.iload]);
  else if (op >= OP.istore && op <= OP.astore) frame.locals[operand] = frame.pop(TYPES[op - OP.istore]);
  else if (op <= OP.sastore) accessArray(frame, op, machine);
  else if (op <= OP.swap) {
    const [count = 0, order = []] = SHUFFLES[op - OP.pop] ?? [];
    const taken = frame.stack.splice(-count);
    for (const at of order) frame.stack.push(taken[at]);
  } else if (op === OP.iinc)
    frame.locals[operand] = wrap(shift(frame.locals[operand] as Int, BigInt(instruction.second)), 32);
  else if (op <= OP.dcmpg) calculate(frame, op);
  else if (op <= OP.new) machine.link(frame, op, frame.code.method.file.constant(operand));
  else onObjects(frame, instruction, machine);
}

function advance(frame: Frame, instruction: Instruction, machine: Linker): void {
  const { op } = instruction;
  if (op === OP.goto) frame.at = instruction.targets[0] ?? 0;
  else if ((op >= OP.ifeq && op < OP.goto) || op >= OP.ifnull) branch(frame, instruction, machine);
  else if (op === OP.lookupswitch) frame.at = chooseCase(frame.pop() as Int, instruction);
  else if (op >= OP.ireturn && op <= OP.return) {
    frame.result = op === OP.return ? null : frame.pop(TYPES[op - OP.ireturn]);
    frame.at = frame.code.exit;
  } else {
    step(frame, instruction, machine);
    frame.at += 1;
  }
}

function catches(frame: Frame, { exception }: Thrown, machine: Linker): boolean {
  const { at } = frame;
  const handler = frame.code.handlers.find(
    ({ from, to, type }) => at >= from && at < to && (!type || machine.isInstance(exception, type)),
  );
  if (handler) Object.assign(frame, { at: handler.start, stack: [exception] });
  return handler !== undefined;
}

/** Runs until the method returns, or comes to the instruction `until`. */
export function execute(frame: Frame, machine: Linker, until = -1): void {
  const { instructions } = frame.code;
  const path = currentPath();
  for (
    let instruction = instructions[frame.at];
    instruction && frame.at !== until;
    instruction = instructions[frame.at]
  ) {
    try {
      machine.countStep();
      path.site = instruction;
      advance(frame, instruction, machine);
    } catch (error) {
      if (error instanceof Stop) error.place ??= frame.code.placeOf(frame.at);
      if (!(error instanceof Thrown) || path.isMerging || !catches(frame, error, machine)) throw error;
    }
  }
}
