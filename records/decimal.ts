/** Stands for `value / 10^scale`. */
export interface Decimal {
  readonly value: bigint;
  readonly scale: number;
}

const POWERS = Array.from({ length: 80 }, (_, exponent) => 10n ** BigInt(exponent));

export function powerOfTen(exponent: number): bigint {
  return POWERS[exponent] ?? 10n ** BigInt(exponent);
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function parseDecimal(text: string): Decimal | undefined {
  const [, sign = '', whole = '', fraction = ''] = /^\s*([+-]?)(\d*)\.?(\d*)\s*$/.exec(text) ?? [];
  return whole + fraction === '' ? undefined : { value: BigInt(`${sign}${whole}${fraction}`), scale: fraction.length };
}

/** The integer that stands for it at another scale, cut toward zero as COBOL does. */
export function atScale({ value, scale }: Decimal, wanted: number): bigint {
  return wanted >= scale ? value * powerOfTen(wanted - scale) : value / powerOfTen(scale - wanted);
}

export function subtract(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { value: atScale(a, scale) - atScale(b, scale), scale };
}

/** Whether two numbers are no further apart than a limit. */
export function isWithin(a: Decimal, b: Decimal, limit: Decimal): boolean {
  const gap = subtract(a, b);
  return subtract({ ...gap, value: absolute(gap.value) }, limit).value <= 0n;
}
