import type { Cell } from './draft.js';

/** A number that a field holds, which can be turned up and down. */
export interface Dial {
  readonly cell: Cell;
  readonly at: bigint;
  readonly min: bigint;
  readonly max: bigint;
  /** The field's bytes with the dial at a value. */
  bytes(value: bigint): Buffer | undefined;
}
