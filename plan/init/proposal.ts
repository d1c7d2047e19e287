export type Setting = string | readonly Setting[] | { readonly [key: string]: Setting | undefined };

/** One key of a program's target. With a `doubt`, it is written as a comment, with that beside it. */
export interface Proposal {
  /** A key of the target, or `files` and a DD name. */
  readonly key: readonly [string] | readonly ['files', string];
  readonly value: Setting;
  readonly doubt?: string;
}
