import type { Reason } from '../../contracts/reason.js';
import type { Bindings, BoundFields, NestedField } from './bind-fields.js';
import type { PortShape } from './port-shape.js';
import type { Misfit, Path, Scalar, Value } from './value.js';

/** One record of a port's file. */
export interface PortRow {
  /** For people to read. */
  readonly shown: string;
  /** Each way to read it. There is none if it is malformed. */
  readonly values: readonly Value[];
  /** It stands for a slot of a relative file that holds no record. */
  readonly isEmptySlot?: boolean;
}

/** Where the port is given each field of a layout. */
export interface Placing {
  readonly bindings: Bindings;
  /** The fields whose place neither the configuration nor the port's sources make certain. */
  readonly guessed: readonly string[];
  /** Whether the port's sources name so few columns that it is likely to go by their order. */
  readonly mayGoByOrder?: boolean;
}

/** One form in which a port keeps a file. */
export interface FileForm {
  readonly encoding: string;
  /** Whether its rows have no order, so that any will do. */
  readonly isUnordered?: boolean;
  place(fields: readonly NestedField[]): Placing;
  /** Why it cannot hold a value at a place, if it cannot. */
  refuse(value: Scalar, path: Path): Reason | undefined;
  /** The trees are made by `place`, and hold no value that `refuse` has a reason for. */
  write(trees: readonly Value[]): Buffer;
  read(data: Buffer): PortRow[] | Misfit;
  /** Pairs fields with a row's values. Each of `lesser` is the same fields, without some that a port may leave out. */
  pair(fields: readonly NestedField[], shape: PortShape, lesser: readonly (readonly NestedField[])[]): BoundFields;
  /** The port's name for a place. */
  nameOf(path: Path): string;
}

/** A field with no partner may belong in a place that has none. If there is no such place, the port lacks the field. */
export function misplaced({ unpaired, unused }: BoundFields): string[] {
  return unused.length > 0 ? unpaired.map(({ name }) => name) : [];
}
