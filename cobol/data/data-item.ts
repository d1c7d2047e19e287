import type { FieldType } from '../../contracts/field.js';
import type { Place } from '../../contracts/user-error.js';

export type Figurative = 'ZERO' | 'SPACE' | 'HIGH-VALUE' | 'LOW-VALUE' | 'QUOTE' | 'NULL';

export type Literal =
  /** Stands for `value / 10^scale`. */
  | { readonly kind: 'number'; readonly value: bigint; readonly scale: number }
  /** `bytes` has one character for each byte. With `all`, they repeat to fill the item. */
  | { readonly kind: 'string'; readonly bytes: string; readonly all: boolean }
  | { readonly kind: 'figurative'; readonly name: Figurative };

/** A level-88 entry. */
export interface ConditionName {
  readonly name: string;
  readonly parent: DataItem;
  readonly values: readonly { readonly from: Literal; readonly thru?: Literal }[];
  readonly whenFalse?: Literal;
  readonly place: Place;
}

/** A name with its qualifiers, innermost first: `A OF B` is `['A', 'B']`. */
export type QualifiedName = readonly string[];

export interface Occurs {
  readonly min: number;
  readonly max: number;
  readonly dependingOn?: QualifiedName;
  readonly keys: readonly { readonly name: QualifiedName; readonly ascending: boolean }[];
  readonly indexes: readonly string[];
}

/** A data description entry, laid out. */
export interface DataItem {
  readonly level: number;
  /** `FILLER` where it has none. */
  readonly name: string;
  readonly parent?: DataItem;
  readonly children: readonly DataItem[];
  readonly conditions: readonly ConditionName[];
  /** Level-66 entries, on their record. Each has the record as its parent. */
  readonly renamings: readonly DataItem[];
  /** From the start of the record, in the first entry of every table, with every table at its greatest length. */
  readonly offset: number;
  /** Of one entry, slack bytes included. */
  readonly size: number;
  /** Absent for a group. */
  readonly type?: FieldType;
  /** As written. */
  readonly picture?: string;
  readonly occurs?: Occurs;
  readonly redefines?: DataItem;
  readonly value?: Literal;
  /** It has USAGE NATIONAL and is a number, or it is a national group. */
  readonly national?: boolean;
  /** Of a dynamic-length item: the most bytes that it may hold. Its `size` is that of Lockstep's own form of it. */
  readonly lengthLimit?: number;
  readonly justified: boolean;
  readonly external: boolean;
  readonly global: boolean;
  /** The indexes of its entry's level number and of its period. Absent for a record that has no entry. */
  readonly span?: { readonly from: number; readonly to: number };
  readonly place: Place;
}
