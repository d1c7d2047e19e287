import type { FieldType } from '../../contracts/field.js';

/** The plainest Java type that holds every value of a field exactly. */
export function javaType(type: FieldType, size: number): string {
  if (type.kind === 'float') return size === 4 ? 'float' : 'double';
  if (type.kind === 'address') return size === 4 ? 'int' : 'long';
  if (!('digits' in type) || type.kind === 'edited') return 'String';
  if (type.scale > 0) return 'BigDecimal';
  // COMP-5 may use every bit, whatever its picture says.
  const isNative = type.kind === 'binary' && type.native;
  if (!isNative) return type.digits - type.scale <= 9 ? 'int' : type.digits - type.scale <= 18 ? 'long' : 'BigInteger';
  const count = 2n ** BigInt(size * 8 - Number(type.signed));
  const most = (count - 1n) * 10n ** BigInt(-type.scale);
  return most < 2n ** 31n ? 'int' : most < 2n ** 63n ? 'long' : 'BigInteger';
}

/** The USAGE that a field's storage stands for. */
export function usageOf(type: FieldType, size: number): string {
  if (type.kind === 'packed') return type.signless ? 'COMP-6' : 'COMP-3';
  if (type.kind === 'binary') return type.native ? 'COMP-5' : 'COMP';
  if (type.kind === 'float') return size === 4 ? 'COMP-1' : 'COMP-2';
  if (type.kind === 'address') return size === 4 ? 'INDEX' : 'POINTER';
  if (type.kind === 'text' && type.utf8) return 'UTF-8';
  return type.kind === 'national' ? 'NATIONAL' : type.kind === 'dbcs' ? 'DISPLAY-1' : 'DISPLAY';
}
