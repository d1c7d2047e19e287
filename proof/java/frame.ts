import { choose, not } from '../terms/logic.js';
import { currentPath } from '../terms/path.js';
import { CannotMerge } from '../terms/stop.js';
import type { Formula } from '../terms/term.js';
import { textOf } from '../values/cells.js';
import type { Code } from './bytecode.js';
import { isWide } from './class-file.js';
import { isInt, JString, type Value } from './objects.js';
import { eitherText, isCell } from './text.js';

/** A long or a double is followed by an empty slot, as in the JVM. */
export type Slot = Value | undefined;

/** One call of a method. */
export class Frame {
  at = 0;
  result: Slot;

  constructor(
    readonly code: Code,
    public locals: Slot[],
    public stack: Slot[] = [],
  ) {}

  push(value: Value, type = ''): void {
    if (type !== 'void') this.stack.push(value);
    if (isWide(type)) this.stack.push(undefined);
  }

  pop(type = ''): Value {
    if (isWide(type)) this.stack.pop();
    return this.stack.pop() as Value;
  }

  popAll(types: readonly string[]): Value[] {
    const values: Value[] = new Array(types.length);
    for (let at = types.length - 1; at >= 0; at--) values[at] = this.pop(types[at]);
    return values;
  }
}

function eitherValue(when: Formula, yes: Slot, no: Slot): Slot {
  if (yes === no) return yes;
  if (isInt(yes) && isInt(no)) return choose(when, yes, no);
  // Fixed texts are names of something more often than data, and are better known on each path.
  const isFixed = ({ text }: JString): boolean => text.length > 0 && text.every(isCell) && textOf(text) !== undefined;
  if (!(yes instanceof JString) || !(no instanceof JString) || isFixed(yes) || isFixed(no)) throw new CannotMerge();
  return new JString(eitherText(when, yes.text, no.text));
}

/**
 * Runs both sides of a branch up to where they join, and leaves the frame there, with values that depend on the condition.
 * A loop over the characters of a field is so one path, and not one for each character.
 */
export function mergeSides(
  frame: Frame,
  when: Formula,
  target: number,
  runTo: (side: Frame, join: number) => void,
): true {
  const { code } = frame;
  const join = code.joinAfter(frame.at);
  if (join === undefined) throw new CannotMerge();
  const runSide = (condition: Formula, start: number): Frame => {
    const side = new Frame(code, [...frame.locals], [...frame.stack]);
    side.at = start;
    currentPath().facts.supposing(condition, () => runTo(side, join));
    if (side.at !== join) throw new CannotMerge();
    return side;
  };
  const yes = runSide(when, target);
  const no = runSide(not(when), frame.at + 1);
  const isOver = join === code.exit;
  const locals = Array.from(yes.locals, (value, slot) =>
    code.isLive(slot, join) ? eitherValue(when, value, no.locals[slot]) : undefined,
  );
  const stack = isOver ? [] : yes.stack.map((value, at) => eitherValue(when, value, no.stack[at]));
  Object.assign(frame, { result: eitherValue(when, yes.result, no.result), locals, stack, at: join });
  return true;
}
