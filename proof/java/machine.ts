// The classes of one run of a port: their static fields, their objects, and the calls between them and the JDK.
import { currentPath } from '../terms/path.js';
import { CannotMerge, NoSuchInput, Stop, unmodelled } from '../terms/stop.js';
import { cellsOf } from '../values/cells.js';
import { codeOf, OP } from './bytecode.js';
import { type Constant, type Declared, FLAGS, isWide, type Member } from './class-file.js';
import { type Caller, callDynamic, type Handle } from './dynamic.js';
import { execute, initialValue, type Linker, requireEffects } from './execute.js';
import { Frame, type Slot } from './frame.js';
import type { Hierarchy } from './hierarchy.js';
import { hasNoEffects, modelOf } from './jdk/models.js';
import {
  asValue,
  fail,
  Instance,
  JavaObject,
  JFunction,
  JString,
  nonNull,
  Plain,
  Real,
  type Result,
  Thrown,
  type Value,
} from './objects.js';
import type { World } from './world.js';

const MOST_STEPS = 3_000_000;
const MOST_MERGED_STEPS = 40_000;
const DEEPEST = 150;

/** An object of the JDK whose constructor has not been called. */
class Unmade extends JavaObject {
  constructor(readonly type: string) {
    super();
  }
}

const javaName = ({ owner, key }: Pick<Member, 'owner' | 'key'>): string =>
  `${owner.replace(/^\//, '').replaceAll('/', '.')}.${key}`;

export class Machine implements Linker, Caller {
  private readonly statics = new Map<Declared | string, Value>();
  private readonly initialised = new Set<string>();
  private readonly tooLongToMerge = new Set<object>();
  private steps = 0;
  private stepLimit = MOST_STEPS;
  private depth = 0;

  constructor(
    readonly hierarchy: Hierarchy,
    readonly world: World,
  ) {}

  countStep(): void {
    if (++this.steps > this.stepLimit) throw new Stop('too-long');
  }

  withoutEffects<T>(work: () => T): T | undefined {
    const path = currentPath();
    const { site } = path;
    if (path.isMerging) return work();
    if (this.tooLongToMerge.has(site)) return undefined;
    path.isMerging = true;
    this.stepLimit = Math.min(MOST_STEPS, this.steps + MOST_MERGED_STEPS);
    try {
      return work();
    } catch (error) {
      if (error instanceof Stop && error.kind === 'too-long') this.tooLongToMerge.add(site);
      if ([CannotMerge, Stop, Thrown, NoSuchInput].some((kind) => error instanceof kind)) return undefined;
      throw error;
    } finally {
      Object.assign(path, { isMerging: false, site });
      this.stepLimit = MOST_STEPS;
    }
  }

  private once(key: string, make: () => Value): Value {
    const value = this.statics.get(key) ?? make();
    this.statics.set(key, value);
    return value;
  }

  constant({ kind, value }: Constant): Value {
    if (typeof value === 'bigint') return value;
    if (typeof value === 'number') return new Real(value);
    if (typeof value !== 'string') return unmodelled('MethodHandle');
    return this.once(`${kind} ${value}`, () =>
      kind === 'class' ? new Plain('Class', value) : new JString(cellsOf(value), true),
    );
  }

  isInstance(value: Value, type: string): boolean {
    return value instanceof JavaObject && (value.type === type || this.hierarchy.isKindOf(value.type, type));
  }

  overrides({ type }: Instance, key: string): boolean {
    return this.hierarchy.method(type, key) !== undefined;
  }

  initialise(type: string): void {
    const file = this.initialised.has(type) ? undefined : this.hierarchy.classes.find(type);
    if (!file) return;
    requireEffects();
    this.initialised.add(type);
    this.initialise(file.parent);
    const initialiser = file.methods.get('<clinit>()');
    try {
      if (initialiser) this.run(initialiser, []);
    } catch (error) {
      throw error instanceof Thrown ? new Stop('unmodelled', 'ExceptionInInitializerError') : error;
    }
  }

  run(method: Declared, given: readonly Value[]): Value {
    const hasObject = !(method.flags & FLAGS.static);
    const locals: Slot[] = [];
    for (const [at, value] of given.entries()) {
      locals.push(value);
      if (isWide(method.parameters[at - Number(hasObject)] ?? '')) locals.push(undefined);
    }
    if (this.depth >= DEEPEST) throw new Stop('too-long');
    const frame = new Frame(codeOf(method), locals);
    this.depth += 1;
    try {
      execute(frame, this);
    } finally {
      this.depth -= 1;
    }
    return frame.result ?? null;
  }

  /** Undefined if no type from this one up has a model of the method. */
  private runModel(type: string, key: string, given: readonly Value[]): Value | undefined {
    const owners = type.endsWith('[]') ? ['[]', 'Object'] : this.hierarchy.ancestorsOf(type);
    for (const owner of owners) {
      const model = modelOf(owner, key);
      if (!model) continue;
      if (currentPath().isMerging && !hasNoEffects(owner, key)) throw new CannotMerge();
      try {
        return asValue((model as (...values: readonly Value[]) => Result)(...given));
      } catch (error) {
        // A model reads an argument that is null as it does any other.
        throw error instanceof TypeError && given.includes(null)
          ? new Stop('unmodelled', `${javaName({ owner, key })} null`)
          : error;
      }
    }
    return undefined;
  }

  /** Runs the method as `type` has it. `given` starts with the object, if there is one. */
  private dispatch(type: string, key: string, given: Value[]): Value {
    const method = this.hierarchy.method(type, key);
    if (method && method.flags & FLAGS.static) this.initialise(method.owner);
    const result = method ? this.run(method, given) : this.runModel(type, key, given);
    return result === undefined ? unmodelled(javaName({ owner: type, key })) : result;
  }

  call(target: Value, key: string, ...given: Value[]): Value {
    const object = nonNull(target) as JavaObject;
    if (object instanceof JFunction && object.method === key) return object.run(...given);
    return this.dispatch(object.type, key, [object, ...given]);
  }

  callStatic(owner: string, key: string, ...given: Value[]): Value {
    return this.dispatch(owner, key, given);
  }

  private allocate(type: string): JavaObject {
    const file = this.hierarchy.classes.find(type);
    this.initialise(type);
    const isOwn = file !== undefined || type === 'Object' || this.hierarchy.ancestorsOf(type).includes('Throwable');
    return isOwn ? new Instance(type, file) : new Unmade(type);
  }

  /** A class has only the constructors that it declares, but those of the exceptions are all alike. */
  private initialiseObject(object: JavaObject, owner: string, key: string, given: Value[]): Value {
    if (!(object instanceof Unmade)) {
      this.dispatch(owner, key, [object, ...given]);
      return object;
    }
    return modelOf(owner, key) ? this.dispatch(owner, key, given) : unmodelled(javaName({ owner, key }));
  }

  construct(owner: string, key: string, given: Value[]): Value {
    return this.initialiseObject(this.allocate(owner), owner, key, given);
  }

  private callMember({ owner, key }: Member, [target = null, ...given]: Value[]): Value {
    const declared = this.hierarchy.classes.find(owner)?.methods.get(key);
    const isPrivate = declared !== undefined && (declared.flags & FLAGS.private) !== 0;
    return isPrivate ? this.run(declared, [nonNull(target), ...given]) : this.call(target, key, ...given);
  }

  callHandle({ way, value: member }: Handle, given: Value[]): Value {
    if (way === 8) return this.construct(member.owner, member.key, given);
    return way === 6 || way === 7 ? this.dispatch(member.owner, member.key, given) : this.callMember(member, given);
  }

  private declared(field: Member): Declared {
    return this.hierarchy.field(field.owner, field.name) ?? unmodelled(javaName(field));
  }

  fieldOf(object: Instance, field: Member): Value {
    const { owner, name, type } = this.declared(field);
    return object.fields.get(`${owner}.${name}`) ?? initialValue(type);
  }

  setField(object: Instance, field: Member, value: Value): void {
    requireEffects();
    object.fields.set(`${this.declared(field).owner}.${field.name}`, value);
  }

  private staticValue(field: Member): Value {
    const declared = this.hierarchy.field(field.owner, field.name);
    if (!declared) return this.once(javaName(field), () => this.dispatch(field.owner, field.name, []));
    this.initialise(declared.owner);
    return (
      this.statics.get(declared) ?? (declared.initial ? this.constant(declared.initial) : initialValue(declared.type))
    );
  }

  private invoke(frame: Frame, op: number, member: Member): Value {
    const { owner, key } = member;
    const given = frame.popAll(member.parameters);
    if (op === OP.invokestatic) return this.dispatch(owner, key, given);
    const target = frame.pop();
    if (op !== OP.invokespecial) return this.callMember(member, [target, ...given]);
    if (member.name !== '<init>') return this.dispatch(owner, key, [target, ...given]);
    const made = this.initialiseObject(target as JavaObject, owner, key, given);
    if (made === target) return null;
    frame.stack = frame.stack.map((slot) => (slot === target ? made : slot));
    frame.locals = frame.locals.map((slot) => (slot === target ? made : slot));
    return null;
  }

  link(frame: Frame, op: number, constant: Constant): void {
    const member = constant.value as Member;
    if (op === OP.new) frame.push(this.allocate(constant.value as string));
    else if (constant.kind === 'dynamic')
      frame.push(callDynamic(frame.code.method.file, constant, frame.popAll(member.parameters), this), member.type);
    else if (op === OP.getstatic) frame.push(this.staticValue(member), member.type);
    else if (op === OP.getfield) frame.push(this.fieldOf(nonNull(frame.pop()) as Instance, member), member.type);
    else if (op === OP.putstatic) {
      requireEffects();
      this.initialise(this.declared(member).owner);
      this.statics.set(this.declared(member), frame.pop(member.type));
    } else if (op === OP.putfield) {
      const value = frame.pop(member.type);
      this.setField((frame.pop() ?? fail('NullPointerException')) as Instance, member, value);
    } else frame.push(this.invoke(frame, op, member), member.type);
  }
}
