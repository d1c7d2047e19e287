// What javac leaves to `invokedynamic`: lambdas, the joining of strings, and the methods of records.
import { add } from '../terms/arithmetic.js';
import { all, equal } from '../terms/logic.js';
import { unmodelled } from '../terms/stop.js';
import { type Int, scale } from '../terms/term.js';
import { cellsOf } from '../values/cells.js';
import { signExtend } from '../values/stored-number.js';
import { type ClassFile, type Constant, isPrimitive, type Member } from './class-file.js';
import { hashOf, show } from './jdk/show.js';
import {
  areEqualObjects,
  asValue,
  type Box,
  boxed,
  Instance,
  isInt,
  JFunction,
  JString,
  nonNull,
  type Value,
} from './objects.js';
import { convert } from './operations.js';
import { concat, type Text } from './text.js';

export type Handle = Extract<Constant, { kind: 'handle' }>;

export interface Caller {
  callHandle(handle: Handle, given: Value[]): Value;
  fieldOf(object: Instance, field: Member): Value;
}

const STATIC = 6;
const CONSTRUCTOR = 8;

function adapted(value: Value, from: string, to: string): Value {
  if (to === 'void' || from === 'void') return null;
  if (!isPrimitive(to)) return boxed(value, from);
  const plain = isPrimitive(from) ? value : (nonNull(value) as Box).value;
  return to === 'double' || to === 'float' ? convert(plain, to) : plain;
}

function lambda(site: Member, [signature, handle]: readonly Constant[], captured: Value[], caller: Caller): Value {
  if (signature?.kind !== 'signature' || handle?.kind !== 'handle') return unmodelled('LambdaMetafactory');
  const { owner, parameters, type } = handle.value;
  const takes = (handle.way === STATIC || handle.way === CONSTRUCTOR ? parameters : [owner, ...parameters]).slice(
    captured.length,
  );
  const declared = signature.value;
  return new JFunction(site.type, `${site.name}(${declared.parameters})`, (...given) => {
    const own = given.map((value, at) => adapted(value, declared.parameters[at] ?? '', takes[at] ?? ''));
    return adapted(
      caller.callHandle(handle, [...captured, ...own]),
      handle.way === CONSTRUCTOR ? owner : type,
      declared.type,
    );
  });
}

function joinStrings(site: Member, [recipe, ...constants]: readonly Constant[], given: Value[]): Value {
  const values = given.map((value, at) => show(boxed(value, site.parameters[at] ?? '')));
  const pieces = (recipe ? String(recipe.value) : '\u0001'.repeat(given.length)).split('').map((character): Text => {
    if (character === '\u0001') return values.shift() ?? [];
    return cellsOf(character === '\u0002' ? String(constants.shift()?.value) : character);
  });
  return new JString(concat(...pieces));
}

function ofRecord(site: Member, [, , ...getters]: readonly Constant[], [own, other]: Value[], caller: Caller): Value {
  const record = own as Instance;
  const components = getters.map(({ value }) => value as Member);
  const objectOf = (component: Member): Value => boxed(caller.fieldOf(record, component), component.type);
  if (site.name === 'hashCode')
    return components.reduce((hash: Int, one) => signExtend(add(scale(hash, 31n), hashOf(objectOf(one))), 32), 0n);
  if (site.name === 'toString') {
    const shown = components.flatMap((one, at) => [cellsOf(`${at > 0 ? ', ' : ''}${one.name}=`), show(objectOf(one))]);
    return new JString(concat(cellsOf(`${record.type.replace(/.*[/$]\d*/, '')}[`), ...shown, cellsOf(']')));
  }
  if (!(other instanceof Instance) || other.type !== record.type) return 0n;
  const areEqual = components.map((one) => {
    const [a = null, b = null] = [record, other].map((side) => caller.fieldOf(side, one));
    return isInt(a) && isInt(b) ? equal(a, b) : areEqualObjects(boxed(a, one.type), boxed(b, one.type));
  });
  return asValue(all(areEqual));
}

export function callDynamic(
  file: ClassFile,
  site: Extract<Constant, { kind: 'dynamic' }>,
  given: Value[],
  caller: Caller,
): Value {
  const { method, given: constants = [] } = file.bootstraps[site.bootstrap] ?? {};
  const { owner = '', name = '' } = method?.kind === 'handle' ? method.value : {};
  if (owner === 'LambdaMetafactory' && name === 'metafactory') return lambda(site.value, constants, given, caller);
  if (owner === 'StringConcatFactory') return joinStrings(site.value, constants, given);
  return owner === 'ObjectMethods' ? ofRecord(site.value, constants, given, caller) : unmodelled(`${owner}.${name}`);
}
