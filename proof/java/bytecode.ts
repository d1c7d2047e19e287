// A method's code as a list of instructions, with what merging two of its paths needs to know.
import { unmodelled } from '../terms/stop.js';
import type { Declared, Handler } from './class-file.js';

/** The opcodes that start or end a family. The short and the wide forms are decoded to the usual one. */
export const OP = {
  bipush: 16,
  ldc: 18,
  iload: 21,
  aload: 25,
  iaload: 46,
  baload: 51,
  saload: 53,
  istore: 54,
  astore: 58,
  iastore: 79,
  bastore: 84,
  sastore: 86,
  pop: 87,
  swap: 95,
  iadd: 96,
  iinc: 132,
  dcmpg: 152,
  ifeq: 153,
  ifIcmpeq: 159,
  ifAcmpeq: 165,
  ifAcmpne: 166,
  goto: 167,
  tableswitch: 170,
  lookupswitch: 171,
  ireturn: 172,
  return: 177,
  getstatic: 178,
  putstatic: 179,
  getfield: 180,
  putfield: 181,
  invokevirtual: 182,
  invokespecial: 183,
  invokestatic: 184,
  invokeinterface: 185,
  invokedynamic: 186,
  new: 187,
  newarray: 188,
  anewarray: 189,
  arraylength: 190,
  athrow: 191,
  checkcast: 192,
  instanceof: 193,
  wide: 196,
  multianewarray: 197,
  ifnull: 198,
  ifnonnull: 199,
} as const;

export interface Instruction {
  readonly op: number;
  readonly offset: number;
  /** A slot, a number, or an index of the constant pool. */
  readonly operand: number;
  readonly second: number;
  /** The instructions that it may jump to. Of a switch, the default is first. */
  targets: readonly number[];
  readonly cases?: readonly bigint[];
}

type Decoded = Omit<Instruction, 'offset'> & { readonly size: number };

const isBetween = (op: number, first: number, last: number): boolean => op >= first && op <= last;

function decodeSwitch(code: Buffer, at: number, op: number): Decoded {
  const start = (at + 4) & ~3;
  const word = (nth: number): number => code.readInt32BE(start + 4 * nth);
  const isTable = op === OP.tableswitch;
  const count = isTable ? word(2) - word(1) + 1 : word(1);
  const cases = Array.from({ length: count }, (_, nth) => BigInt(isTable ? word(1) + nth : word(2 + 2 * nth)));
  const targets = [word(0), ...cases.map((_, nth) => word(isTable ? 3 + nth : 3 + 2 * nth))].map((gap) => at + gap);
  const size = start - at + 4 * (isTable ? 3 + count : 2 + 2 * count);
  return { op: OP.lookupswitch, operand: 0, second: 0, targets, cases, size };
}

function decodeAt(code: Buffer, at: number): Decoded {
  const op = code.readUInt8(at);
  const plain = (size: number, operand = 0, as = op, second = 0): Decoded => ({
    op: as,
    operand,
    second,
    targets: [],
    size,
  });
  if (isBetween(op, 2, 8)) return plain(1, op - 3, OP.bipush);
  if (op === OP.bipush) return plain(2, code.readInt8(at + 1));
  if (op === 17) return plain(3, code.readInt16BE(at + 1), OP.bipush);
  if (op === 19 || op === 20) return plain(3, code.readUInt16BE(at + 1), OP.ldc);
  if (isBetween(op, 26, 45)) return plain(1, (op - 26) & 3, OP.iload + ((op - 26) >> 2));
  if (isBetween(op, 59, 78)) return plain(1, (op - 59) & 3, OP.istore + ((op - 59) >> 2));
  if (op === OP.ldc || op === OP.newarray || isBetween(op, OP.iload, OP.aload) || isBetween(op, OP.istore, OP.astore))
    return plain(2, code.readUInt8(at + 1));
  if (op === OP.iinc) return plain(3, code.readUInt8(at + 1), op, code.readInt8(at + 2));
  if (isBetween(op, OP.ifeq, OP.goto) || op === OP.ifnull || op === OP.ifnonnull)
    return { ...plain(3), targets: [at + code.readInt16BE(at + 1)] };
  if (op === OP.tableswitch || op === OP.lookupswitch) return decodeSwitch(code, at, op);
  if (op === OP.invokeinterface || op === OP.invokedynamic) return plain(5, code.readUInt16BE(at + 1));
  if (isBetween(op, OP.getstatic, OP.new) || op === OP.anewarray || op === OP.checkcast || op === OP.instanceof)
    return plain(3, code.readUInt16BE(at + 1));
  if (op === OP.multianewarray) return plain(4, code.readUInt16BE(at + 1), op, code.readUInt8(at + 3));
  if (op === 168 || op === 169 || op > OP.ifnonnull) return unmodelled(`opcode ${op}`);
  if (op !== OP.wide) return plain(1);
  const widened = code.readUInt8(at + 1);
  const slot = code.readUInt16BE(at + 2);
  return widened === OP.iinc ? plain(6, slot, widened, code.readInt16BE(at + 4)) : plain(4, slot, widened);
}

export class Code {
  readonly instructions: Instruction[] = [];
  /** By the numbers of instructions. */
  readonly handlers: readonly Handler[];
  private joins?: (number | undefined)[];
  private live?: bigint[];

  constructor(readonly method: Declared) {
    const code = method.code ?? unmodelled(`${method.owner}.${method.key}`);
    const numbers = new Map<number, number>();
    for (let offset = 0; offset < code.length; ) {
      const { size, op, operand, second, targets, cases } = decodeAt(code, offset);
      numbers.set(offset, this.instructions.push({ op, offset, operand, second, targets, cases }) - 1);
      offset += size;
    }
    const numberOf = (offset: number): number => numbers.get(offset) ?? this.exit;
    for (const instruction of this.instructions) instruction.targets = instruction.targets.map(numberOf);
    this.handlers = method.handlers.map(({ from, to, start, type }) => ({
      from: numberOf(from),
      to: numberOf(to),
      start: numberOf(start),
      type,
    }));
  }

  /** The number that stands for the method's return. */
  get exit(): number {
    return this.instructions.length;
  }

  placeOf(at: number): string {
    const offset = this.instructions[at]?.offset ?? 0;
    const [, line] = this.method.lines.toSorted((a, b) => a[0] - b[0]).findLast(([start]) => start <= offset) ?? [];
    return line ? `${this.method.file.source}:${line}` : this.method.file.source;
  }

  private successors(at: number): readonly number[] {
    const { op = OP.athrow, targets = [] } = this.instructions[at] ?? {};
    if (op === OP.athrow) return [];
    if (isBetween(op, OP.ireturn, OP.return)) return [this.exit];
    return op === OP.goto || op === OP.lookupswitch ? targets : [...targets, at + 1];
  }

  /** Works a set of bits out for each instruction, from the last to the first, until none changes. */
  private settle(sets: bigint[], of: (at: number) => bigint): bigint[] {
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (let at = this.exit - 1; at >= 0; at--) {
        const set = of(at);
        hasChanged ||= set !== sets[at];
        sets[at] = set;
      }
    }
    return sets;
  }

  /** The first instruction that every way from this one to the return comes to. */
  joinAfter(at: number): number | undefined {
    if (!this.joins) {
      const sets = [...this.instructions.map(() => -1n), 1n << BigInt(this.exit)];
      const after = (one: number): bigint => this.successors(one).reduce((set, next) => set & (sets[next] ?? -1n), -1n);
      this.settle(sets, (one) => after(one) | (1n << BigInt(one)));
      const owners = new Map(sets.map((set, one) => [set, one]));
      this.joins = sets.map((set, one) => (set < 0n ? undefined : owners.get(set & ~(1n << BigInt(one)))));
    }
    return this.joins[at];
  }

  /** Whether a local variable may be read from an instruction on, before it is set. */
  isLive(slot: number, at: number): boolean {
    if (!this.live) {
      const sets = this.instructions.map(() => 0n);
      this.live = this.settle(sets, (one) => {
        const { op = 0, operand = 0 } = this.instructions[one] ?? {};
        const union = (next: readonly number[]): bigint => next.reduce((set, other) => set | (sets[other] ?? 0n), 0n);
        const caught = union(this.handlers.flatMap(({ from, to, start }) => (one >= from && one < to ? [start] : [])));
        const later = union(this.successors(one));
        if (op === OP.iinc || isBetween(op, OP.iload, OP.aload)) return caught | later | (1n << BigInt(operand));
        return caught | (isBetween(op, OP.istore, OP.astore) ? later & ~(1n << BigInt(operand)) : later);
      });
    }
    return (((this.live[at] ?? 0n) >> BigInt(slot)) & 1n) === 1n;
  }
}

const codes = new WeakMap<Declared, Code>();

export function codeOf(method: Declared): Code {
  const code = codes.get(method) ?? new Code(method);
  codes.set(method, code);
  return code;
}
