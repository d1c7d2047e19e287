// Reads a class file. Types are named as in `typeName`, and a method by its name and its parameters: `charAt(int)`.
import { unmodelled } from '../terms/stop.js';

export interface Member {
  readonly owner: string;
  readonly name: string;
  /** Of a method, with its parameters. */
  readonly key: string;
  readonly parameters: readonly string[];
  /** Of a field, or of what a method returns. */
  readonly type: string;
}

export type Constant =
  | { readonly kind: 'integer' | 'long'; readonly value: bigint }
  | { readonly kind: 'float' | 'double'; readonly value: number }
  | { readonly kind: 'string' | 'class'; readonly value: string }
  | { readonly kind: 'member' | 'signature'; readonly value: Member }
  | { readonly kind: 'handle'; readonly way: number; readonly value: Member }
  | { readonly kind: 'dynamic'; readonly bootstrap: number; readonly value: Member };

export interface Handler {
  readonly from: number;
  readonly to: number;
  readonly start: number;
  readonly type?: string;
}

export interface Declared extends Member {
  readonly flags: number;
  readonly file: ClassFile;
  readonly code?: Buffer;
  readonly handlers: readonly Handler[];
  readonly lines: readonly (readonly [offset: number, line: number])[];
  /** By slot, the names of the parameters, if it was compiled with them. */
  readonly names: ReadonlyMap<number, string>;
  readonly initial?: Constant;
  /** Its type with any type arguments, as the class file spells it. */
  readonly generic?: string;
}

export interface ClassFile {
  readonly name: string;
  readonly flags: number;
  readonly parent: string;
  readonly interfaces: readonly string[];
  readonly fields: Map<string, Declared>;
  readonly methods: Map<string, Declared>;
  readonly bootstraps: { readonly method: Constant; readonly given: readonly Constant[] }[];
  source: string;
  constant(index: number): Constant;
}

export const FLAGS = {
  private: 2,
  static: 8,
  final: 0x10,
  bridge: 0x40,
  interface: 0x200,
  abstract: 0x400,
  synthetic: 0x1000,
};

const PRIMITIVES: Readonly<Record<string, string>> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  V: 'void',
  Z: 'boolean',
};
/** No two classes of these packages that are modelled have one name. */
const USUAL_PACKAGES =
  /^java\/(lang(\/invoke|\/runtime)?|util(\/function|\/stream|\/regex|\/concurrent\/atomic)?|math|io|nio(\/file|\/charset)?|text|time(\/format|\/temporal|\/chrono)?)\/([^/]+)$/;
const ENTRY_SIZES: Readonly<Record<number, number>> = {
  3: 4,
  4: 4,
  5: 8,
  6: 8,
  7: 2,
  8: 2,
  9: 4,
  10: 4,
  11: 4,
  12: 4,
  15: 3,
  16: 2,
  17: 4,
  18: 4,
  19: 2,
  20: 2,
};

/** `String` for a usual class of the JDK, and `/bank/Codec` for any other. */
export function typeName(internal: string): string {
  if (internal.startsWith('[')) return typesIn(internal)[0] ?? '';
  return USUAL_PACKAGES.exec(internal)?.at(-1) ?? `/${internal}`;
}

export function typesIn(descriptor: string): string[] {
  return [...descriptor.matchAll(/(\[*)(?:L([^;]+);|([A-Z]))/g)].map(
    ([, arrays = '', name, letter = '']) => (name ? typeName(name) : PRIMITIVES[letter]) + '[]'.repeat(arrays.length),
  );
}

export function isPrimitive(type: string): boolean {
  return /^[a-z]+$/.test(type);
}

export function isWide(type: string): boolean {
  return type === 'long' || type === 'double';
}

function memberOf(owner: string, name: string, descriptor: string): Member {
  const types = typesIn(descriptor);
  const parameters = types.slice(0, -1);
  return {
    owner,
    name,
    key: descriptor.startsWith('(') ? `${name}(${parameters})` : name,
    parameters,
    type: types.at(-1) ?? '',
  };
}

/** The JVM's form of UTF-8, in which each UTF-16 unit stands by itself. */
function decodeText(bytes: Buffer): string {
  let text = '';
  for (let at = 0; at < bytes.length; ) {
    const first = bytes[at++] ?? 0;
    let unit = first < 0x80 ? first : first & (first < 0xe0 ? 0x1f : 0x0f);
    for (let more = Number(first >= 0x80) + Number(first >= 0xe0); more > 0; more--)
      unit = (unit << 6) | ((bytes[at++] ?? 0) & 0x3f);
    text += String.fromCharCode(unit);
  }
  return text;
}

class Reader {
  private at = 8;
  private readonly entries: number[] = [];
  private readonly constants = new Map<number, Constant>();

  constructor(private readonly bytes: Buffer) {
    for (let index = 1, count = this.short(); index < count; index++) {
      this.entries[index] = this.at;
      const tag = bytes.readUInt8(this.at++);
      const size = tag === 1 ? this.short() : (ENTRY_SIZES[tag] ?? unmodelled('class file'));
      this.at += size;
      if (tag === 5 || tag === 6) index += 1;
    }
  }

  private short(): number {
    this.at += 2;
    return this.bytes.readUInt16BE(this.at - 2);
  }

  private word(): number {
    return this.short() * 0x10000 + this.short();
  }

  private list<T>(read: () => T): T[] {
    return Array.from({ length: this.short() }, read);
  }

  /** The nth pair of bytes of an entry. */
  private part(index: number, nth = 0): number {
    return this.bytes.readUInt16BE((this.entries[index] ?? 0) + 1 + 2 * nth);
  }

  private text(index: number): string {
    const start = (this.entries[index] ?? 0) + 3;
    return decodeText(this.bytes.subarray(start, start + this.part(index)));
  }

  private className(index: number): string {
    return typeName(this.text(this.part(index)));
  }

  private member(owner: string, nameAndType: number): Member {
    return memberOf(owner, this.text(this.part(nameAndType)), this.text(this.part(nameAndType, 1)));
  }

  private readConstant(index: number): Constant {
    const { bytes } = this;
    const at = (this.entries[index] ?? 0) + 1;
    switch (bytes[at - 1]) {
      case 3:
        return { kind: 'integer', value: BigInt(bytes.readInt32BE(at)) };
      case 4:
        return { kind: 'float', value: bytes.readFloatBE(at) };
      case 5:
        return { kind: 'long', value: bytes.readBigInt64BE(at) };
      case 6:
        return { kind: 'double', value: bytes.readDoubleBE(at) };
      case 7:
        return { kind: 'class', value: this.className(index) };
      case 8:
        return { kind: 'string', value: this.text(this.part(index)) };
      case 15:
        return {
          kind: 'handle',
          way: bytes.readUInt8(at),
          value: this.constant(bytes.readUInt16BE(at + 1)).value as Member,
        };
      case 16:
        return { kind: 'signature', value: memberOf('', '', this.text(this.part(index))) };
      case 17:
        return unmodelled('ConstantDynamic');
      case 18:
        return { kind: 'dynamic', bootstrap: this.part(index), value: this.member('', this.part(index, 1)) };
      default:
        return { kind: 'member', value: this.member(this.className(this.part(index)), this.part(index, 1)) };
    }
  }

  private readonly constant = (index: number): Constant => {
    const constant = this.constants.get(index) ?? this.readConstant(index);
    this.constants.set(index, constant);
    return constant;
  };

  private attributes(readers: Readonly<Record<string, () => void>>): void {
    this.list(() => {
      const name = this.text(this.short());
      const end = this.word() + this.at;
      if (Object.hasOwn(readers, name)) readers[name]?.();
      this.at = end;
    });
  }

  private declared(file: ClassFile): Declared {
    const flags = this.short();
    const member = memberOf(file.name, this.text(this.short()), this.text(this.short()));
    const own = { handlers: [] as Handler[], lines: [] as [number, number][], names: new Map<number, string>() };
    const more: { code?: Buffer; initial?: Constant; generic?: string } = {};
    const local = (): void => {
      const [start, , name = 0, , slot = 0] = Array.from({ length: 5 }, () => this.short());
      if (start === 0) own.names.set(slot, this.text(name));
    };
    const handler = (): Handler => {
      const [from = 0, to = 0, start = 0, type = 0] = Array.from({ length: 4 }, () => this.short());
      return { from, to, start, type: type ? this.className(type) : undefined };
    };
    this.attributes({
      ConstantValue: () => Object.assign(more, { initial: this.constant(this.short()) }),
      Signature: () => Object.assign(more, { generic: this.text(this.short()) }),
      Code: () => {
        this.at += 4;
        const end = this.word() + this.at;
        more.code = this.bytes.subarray(this.at, end);
        this.at = end;
        own.handlers = this.list(handler);
        this.attributes({
          LineNumberTable: () => this.list(() => own.lines.push([this.short(), this.short()])),
          LocalVariableTable: () => this.list(local),
        });
      },
    });
    return { ...member, flags, file, ...own, ...more };
  }

  read(): ClassFile {
    const flags = this.short();
    const name = this.className(this.short());
    const parent = this.short();
    const file: ClassFile = {
      name,
      flags,
      parent: parent ? this.className(parent) : 'Object',
      interfaces: this.list(() => this.className(this.short())),
      fields: new Map(),
      methods: new Map(),
      bootstraps: [],
      source: name.slice(1),
      constant: this.constant,
    };
    for (const field of this.list(() => this.declared(file))) file.fields.set(field.key, field);
    // A bridge that differs only in what it returns just calls the other.
    for (const method of this.list(() => this.declared(file)))
      if (!file.methods.has(method.key) || !(method.flags & FLAGS.bridge)) file.methods.set(method.key, method);
    const constant = (): Constant => this.constant(this.short());
    this.attributes({
      SourceFile: () => Object.assign(file, { source: name.slice(1).replace(/[^/]*$/, '') + this.text(this.short()) }),
      BootstrapMethods: () => this.list(() => file.bootstraps.push({ method: constant(), given: this.list(constant) })),
    });
    return file;
  }
}

export function readClassFile(bytes: Buffer): ClassFile {
  return new Reader(bytes).read();
}
