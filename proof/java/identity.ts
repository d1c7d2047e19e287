import { between } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import { areEqualObjects, Box, Instance, JArray, JavaObject, JString, type Value } from './objects.js';

const CACHED_BOXES = ['Boolean', 'Byte', 'Character', 'Integer', 'Long', 'Short'];

/** `==` on objects. Where two are equal, whether the JDK has made one or two is known only for literals and small boxes. */
export function areSameObject(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (!(a instanceof JavaObject) || !(b instanceof JavaObject) || a.type !== b.type) return false;
  if (a instanceof Instance || a instanceof JArray || !decide(areEqualObjects(a, b))) return false;
  if (a instanceof JString && b instanceof JString && a.isLiteral && b.isLiteral) return true;
  const isCached = a instanceof Box && CACHED_BOXES.includes(a.type) && decide(between(a.value, -128n, 127n));
  return isCached || unmodelled(`${a.type} ==`);
}
