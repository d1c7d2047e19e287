// All that is modelled of the JDK. A method is modelled under its exact parameters, or not at all.
import type { Model } from '../objects.js';
import { ARRAYS } from './arrays.js';
import { BIG_NUMBERS } from './big-numbers.js';
import { BUILDERS } from './builders.js';
import { CHARSETS } from './charsets.js';
import { COLLECTORS } from './collectors.js';
import { FILES } from './files.js';
import { FORMATS } from './format.js';
import { HEX } from './hex.js';
import { INPUT } from './input.js';
import { LISTS } from './lists.js';
import { MAPS } from './maps.js';
import { BOXED, NUMBERS } from './numbers.js';
import { OPTIONALS } from './optionals.js';
import { ORDERING } from './ordering.js';
import { OUTPUT } from './output.js';
import { PATTERNS } from './patterns.js';
import { STREAMS } from './streams.js';
import { STRINGS } from './strings.js';
import { SYSTEM } from './system.js';
import { TIME } from './time.js';

const PARTS = [
  ARRAYS,
  BIG_NUMBERS,
  BOXED,
  BUILDERS,
  CHARSETS,
  COLLECTORS,
  FILES,
  FORMATS,
  HEX,
  INPUT,
  LISTS,
  MAPS,
  NUMBERS,
  OPTIONALS,
  ORDERING,
  OUTPUT,
  PATTERNS,
  STREAMS,
  STRINGS,
  SYSTEM,
  TIME,
];

/** By class, and then by method. */
export const MODELS = new Map<string, Map<string, Model>>();

for (const [owners, methods] of PARTS.flatMap((part) => Object.entries(part))) {
  for (const owner of owners.split(' | ')) {
    const known = MODELS.get(owner) ?? new Map<string, Model>();
    MODELS.set(owner, known);
    for (const [keys, model] of Object.entries(methods)) for (const key of keys.split(' | ')) known.set(key, model);
  }
}

export function modelOf(owner: string, key: string): Model | undefined {
  return MODELS.get(owner)?.get(key);
}

const WITHOUT_EFFECTS =
  /^(?:(?:String|Character|Boolean|Byte|Short|Integer|Long|Math|BigDecimal|BigInteger|RoundingMode|StandardCharsets|Locale|Year)\.(?!getChars|join|format)|StringBuilder\.(?:length|charAt)|Enum\.(?:ordinal|name)|List\.get\(|Collection\.(?:size|isEmpty))/;

/** Whether a method may run for both sides of a condition at once. */
export function hasNoEffects(owner: string, key: string): boolean {
  return WITHOUT_EFFECTS.test(`${owner}.${key}`);
}
