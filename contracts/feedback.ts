import type { Case } from './case.js';
import type { LegacyRun } from './observation.js';

/** An operand as a probe saw it. `size` is that of its item, and 0 for a computed value. */
export type SeenValue =
  | { readonly kind: 'number'; readonly value: bigint; readonly scale: number; readonly size: number }
  | { readonly kind: 'text'; readonly bytes: Buffer; readonly repeated: boolean };

export interface TraceEvent {
  readonly site: number;
  /** How often the run had passed the site before. Of a site in a long loop, only some events are reported. */
  readonly nth: number;
  /**
   * How the first operand stands to the second. A result has 1 if it overflows. The operand of a class test has 0 if
   * it is a number, and 1 if it is letters.
   */
  readonly sign: number;
  /** The record of the case that was last read in sequence, or -1. See `placeOfRecord`. */
  readonly record: number;
  /** The next branch that the run took, or -1. */
  readonly branch: number;
  /** Whether an operand is what an overflow left behind. */
  readonly wrapped: boolean;
  readonly values: readonly SeenValue[];
}

const ROW_BITS = 20;

export function placeOfRecord(record: number): { file: number; row: number } | undefined {
  return record < 0 ? undefined : { file: record >> ROW_BITS, row: record % 2 ** ROW_BITS };
}

interface Patch {
  readonly offset: number;
  readonly key: Buffer;
}

/** A key that was looked for and not found. For a relative file, `offset` is the number of the record. */
export interface Miss extends Patch {
  readonly file: number;
  /** In a table, the other columns that were asked for. */
  readonly also?: readonly Patch[];
}

/** A run of the legacy program, with what its probes tell the search. It is never stored. */
export interface ProbedRun extends LegacyRun {
  /** Hashes of what happened. The lowest two bits are an index into FEATURE_KINDS. */
  readonly features: readonly number[];
  /** Pairs: a compound condition, and the bits of its tests that were true when it was evaluated. */
  readonly decisions: readonly number[];
  /** In the build with mutants, those that the case reaches. */
  readonly mutants: readonly number[];
  /** Each time a record was used in a way that only some of its file's forms allow. */
  readonly views: readonly { readonly file: number; readonly row: number; readonly view: number }[];
  readonly misses: readonly Miss[];
  /** The faults that its operations could have had. The status 0 stands for any SQLCODE. */
  readonly offers?: readonly { readonly operation: number; readonly site: number; readonly status: number }[];
  readonly events: readonly TraceEvent[];
  readonly operations: number;
  /** How many probes it passed, which measures its work whatever the machine. */
  readonly work: number;
  /** The database would not take the case's rows, so it is no case and nothing was run. */
  readonly refused?: boolean;
}

export const FEATURE_KINDS = ['count', 'decision', 'result', 'sequence'] as const;

export interface RunRequest {
  readonly outputs?: boolean;
  readonly trace?: boolean;
  readonly offers?: boolean;
  /** False for a case that the search will not keep, which then runs faster. */
  readonly features?: false;
  /** Runs with the same number report the same events of a long loop. */
  readonly sample?: number;
  /** In the build with mutants, the one to put in force. */
  readonly mutant?: number;
  /** In a build with a byte of its own in unset storage, that byte, which the host puts into its buffers too. */
  readonly fill?: number;
}

/** Runs cases on the legacy side, and answers each in order. */
export type RunLegacy = (cases: readonly Case[], request: RunRequest) => Promise<ProbedRun[]>;
