// The ways in which a path ends before its outputs are compared.

export type StopKind =
  /** `what` is a COBOL word or a Java signature. */
  | 'unmodelled'
  /** `what` is an id of the register of differences. */
  | 'undefined'
  /** A value would have to be tried for each of too many possibilities. */
  | 'too-many-values'
  | 'too-long';

/** The models cannot say what happens from here on, so the path is not closed. */
export class Stop {
  /** `file:line`. The innermost interpreter sets it. */
  place?: string;

  constructor(
    readonly kind: StopKind,
    readonly what = '',
  ) {}
}

export function unmodelled(what: string): never {
  throw new Stop('unmodelled', what);
}

/** No valid input takes this path. */
export class NoSuchInput {}

/** Code that was run for both sides of a condition at once has met something that needs a path for each. */
export class CannotMerge {}
