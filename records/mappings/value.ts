// The seam between a COBOL record and any other form of its data: columns, JSON, or the properties of a Java object.
//
//   const { bindings, unpaired, unused } = bindFields(fields, shape, conversions);  // once: what stands for what
//   const { value, misfits } = recordToTree(record, bindings, style);               // for the port
//   const misfits = treeToRecord(value, bindings, record, style);                   // from the port, into `record`
//
// `shape` is what the port has: the columns of a table, the type of a parameter, or `shapeOf` a value that it wrote.
// `pairNames` pairs two plain lists of names, and `readValue`, `writeValue` and `agrees` serve one field. A value that
// does not fit is a `Misfit`, which the caller must report: nothing here drops, cuts or rounds one.
import type { Reason } from '../../contracts/reason.js';
import type { Decimal } from '../decimal.js';
import { formatDecimal } from '../number.js';

export type Scalar =
  | ({ readonly kind: 'decimal' } & Decimal)
  | { readonly kind: 'text'; readonly text: string }
  /** ISO 8601: `2024-02-29`, `2024-02-29T23:59:58.5` or `23:59:58`. */
  | { readonly kind: 'date'; readonly text: string }
  | { readonly kind: 'boolean'; readonly value: boolean }
  /** The name of the constant. */
  | { readonly kind: 'enum'; readonly text: string }
  | { readonly kind: 'null' };

export type Value =
  | Scalar
  | { readonly kind: 'list'; readonly items: readonly Value[] }
  | { readonly kind: 'object'; readonly properties: ReadonlyMap<string, Value> };

/** A value that the other side has no way to hold. */
export interface Misfit {
  readonly kind: 'misfit';
  readonly why: Reason;
}

/** The way to a value in a tree: names of properties, and indexes that count from 0. */
export type Path = readonly (string | number)[];

export const NULL: Scalar = { kind: 'null' };

export function misfit(why: Reason): Misfit {
  return { kind: 'misfit', why };
}

export function isScalar(value: Value): value is Scalar {
  return value.kind !== 'list' && value.kind !== 'object';
}

/** As a cell of text holds it. Null is empty. */
export function textOf(value: Scalar): string {
  if (value.kind === 'decimal') return formatDecimal(value.value, value.scale);
  if (value.kind === 'boolean') return String(value.value);
  return value.kind === 'null' ? '' : value.text;
}

export function valueAt(tree: Value, path: Path): Value | undefined {
  let value: Value | undefined = tree;
  for (const step of path) {
    if (typeof step === 'number') value = value?.kind === 'list' ? value.items[step] : undefined;
    else value = value?.kind === 'object' ? value.properties.get(step) : undefined;
  }
  return value;
}

/** As in `items[0].price`. */
export function showPath(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
  return steps.join('').replace(/^\./, '');
}

/** No field has a number with a greater exponent, and working one out could take all of memory. */
const MAX_EXPONENT = 400;

/** A number as programs print one, with or without an exponent. */
export function parseNumber(text: string): Decimal | undefined {
  const parts = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text.trim());
  const [, sign = '', whole = '', fraction = '', exponent = '0'] = parts ?? [];
  if (whole + fraction === '' || Math.abs(Number(exponent)) > MAX_EXPONENT) return undefined;
  return { value: BigInt(sign + whole + fraction), scale: fraction.length - Number(exponent) };
}
