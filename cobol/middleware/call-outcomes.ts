import type { DataItem } from '../data/data-item.js';
import type { Expression } from '../procedure/tree.js';

/** A number that a call leaves in an operand, or a text that it leaves at an offset in one. */
export type Reported =
  | { readonly operand: Expression | undefined; readonly number: number }
  | { readonly operand: Expression | undefined; readonly offset: number; readonly text: string };

export interface CallEnding {
  readonly reports: readonly Reported[];
  /** The areas that it fills with a record of the case. */
  readonly fills?: readonly DataItem[];
}

/** How a call of MQ or DL/I can end in a case with no fault. */
export interface CallOutcomes {
  /** The operands that it may change, however it ends. */
  readonly changes: readonly (Expression | undefined)[];
  readonly endings: readonly CallEnding[];
  /** It may also end the case normally. */
  readonly mayEndCase?: boolean;
}
