import type { Field } from '../../contracts/field.js';
import type { Dataset, SortKey, StepEnding } from '../../contracts/job.js';
import type { ByteCodes, KindedBytes } from '../bytes/byte-kinds.js';
import type { Claim, Describer } from '../bytes/describe-bytes.js';
import type { TestListener } from '../sort/conditions.js';
import type { Copy } from '../sort/reformat.js';

export type RecordFormat = Pick<Dataset, 'length' | 'variable' | 'key' | 'entry_sequenced'>;

/** What a step does to a DD. A dataset that control statements name outright has its name in parentheses. */
export interface Access {
  readonly dd: string;
  /** `load` adds to a VSAM dataset, and replaces any other. */
  readonly kind: 'read' | 'write' | 'load' | 'define' | 'delete';
  readonly format?: RecordFormat;
  /** It picks records by their key. */
  readonly byKey?: boolean;
}

/** A field that a utility looks at in its input, and the constants that it holds it against. */
export interface ReadField extends Field {
  readonly texts: readonly string[];
  readonly numbers: readonly string[];
  readonly testedNumeric: boolean;
  /** What the control statements show its bytes to be. */
  readonly holds?: Claim['holds'];
  /** The fields of a step that have the same name here are keys by which records are paired. */
  readonly pairedAs?: string;
}

/** How the records of one DD become those of another. Offsets leave out the RDW. */
export interface Flow {
  readonly copies: readonly Copy[];
  /** The length of the records that it writes. */
  readonly length: number;
  /** Whether those records are variable, if that is not as for its input. */
  readonly variable?: boolean;
  /** Whether the other bytes of those records come from a second input. */
  readonly isJoined?: boolean;
  /** How far into a record it reads. */
  readonly reach: number;
  readonly fields: readonly ReadField[];
  /** The order that it needs of its input, and the one that it puts its output in. Without that, order is kept. */
  readonly needs?: readonly SortKey[];
  readonly order?: { readonly keys: readonly SortKey[]; readonly unique: boolean };
}

/** The datasets of a step that is running. */
export interface StepDatasets {
  exists(dd: string): boolean;
  format(dd: string): RecordFormat;
  read(dd: string): readonly Buffer[];
  write(dd: string, records: readonly Buffer[]): void;
  remove(dd: string): void;
  /** Makes a VSAM dataset, which is unloaded until a record is written to it. */
  define(dd: string): void;
  isUnloaded(dd: string): boolean;
}

export interface StepFiles extends StepDatasets {
  describe(dd: string): Describer;
  keyOf(dd: string, record: Buffer): KindedBytes;
}

/** All else that one run of a utility is given. */
export interface UtilityContext {
  readonly codes: ByteCodes;
  /** Whether records with equal keys come out last first. */
  readonly reversesTies: boolean;
  /** Whether one port stands for the whole job, and so is held to what the utilities do. */
  readonly whole: boolean;
  /** Whether anything depends on its return code. */
  readonly isCodeUsed: boolean;
  /** The local time of the case. */
  readonly clock: string;
  readonly listener?: SortListener;
  /** Takes the id of an entry of the register that the run has reached. */
  readonly note: (id: string) => void;
}

/** A program of z/OS that Lockstep stands in for, with its control statements read. */
export interface Utility {
  /** In the order in which they come about. */
  readonly accesses: readonly Access[];
  /** One with no `to` tells only what is read. */
  readonly links: readonly { readonly from: string; readonly to?: string; flow(input: RecordFormat): Flow }[];
  /** Whether it is told that records with equal keys need not keep their order. */
  readonly mayReorderTies?: boolean;
  run(files: StepFiles, context: UtilityContext): StepEnding;
}

/** One DEFINE, DELETE or REPRO, which gives a condition code. */
export interface Action extends Omit<Utility, 'run'> {
  run(files: StepFiles, context: UtilityContext): number;
}

export function endedWith(code: number): StepEnding {
  return { outcome: 'normal', code };
}

export function plainCopy(from: string, to: string): Utility['links'][number] {
  return {
    from,
    to,
    flow: ({ length }) => ({ copies: [{ from: 0, to: 0, size: Infinity }], length, reach: 0, fields: [] }),
  };
}

export interface SortListener {
  readonly tested: TestListener;
  /** Which key told two neighbours in the result apart, or -1. */
  ordered(key: number): void;
  /** How many records have one key: in the file, or in each of two that are joined. */
  grouped(first: number, second?: number): void;
}
