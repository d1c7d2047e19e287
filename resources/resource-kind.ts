import type { Row } from '../contracts/case.js';
import type { TargetConfig } from '../contracts/config.js';
import type { Field } from '../contracts/field.js';
import type { DataFile } from '../contracts/program-model.js';
import type { Reason } from '../contracts/reason.js';
import type { OrderDialect } from '../records/collation.js';
import type { Conventions } from '../records/conventions.js';
import type { RecordStyle } from '../records/style.js';

/** What a port is started with for one resource. A shared resource is filled through its store, and has none of these. */
export interface Delivery {
  /** The content of the file that `DD_<name>` names. */
  readonly file?: Buffer;
  readonly stdin?: Buffer;
  /** What `{parm}` stands for. */
  readonly argument?: string;
}

/** A failure that both sides can be made to meet. */
export interface ResourceFault {
  /** A file status, or an SQLCODE. */
  readonly status: number;
  /** Whether the case has no records for the resource, and whether it must be one in which the program writes to it. */
  readonly empties: boolean;
  readonly needsWrite: boolean;
}

export type ByteRange = Pick<Field, 'offset' | 'size'>;

/** One kind of thing that a program reads or changes. In a model each is a `DataFile`, and in a case a list of records. */
export interface ResourceKind {
  /** The values of `DataFile.organization` that are of this kind, each with its number in cobol-host/host.h. */
  readonly organizations: Readonly<Record<string, number>>;
  /**
   * `data` is what the program processes, and `cards` are lines that steer it. A `setting` is always one record of ASCII
   * text. It comes with the command, so no DD or recorded file gives it.
   */
  readonly holds: 'data' | 'cards' | 'setting';
  /**
   * It lives in a store that all programs know by its name. The store orders its records and keeps them through an abend.
   * It is read back and compared even where the COBOL only reads it.
   */
  readonly isShared: boolean;
  /** Its store takes only values of each field's type: no bad digits, other signs or LOW-VALUES. */
  readonly isTyped: boolean;
  /** The port finds it at a path, and leaves its result there. */
  readonly hasPath: boolean;
  /** The steps of a job know it by its own name, and need no DD for it. */
  readonly isFoundByName?: boolean;
  /** Where it is only written, it is never given what an earlier run left. */
  readonly startsEmpty?: boolean;

  /** Whether each record is a line of text. */
  isLines(file: DataFile): boolean;
  /** The groups of fields in which no two records agree. */
  uniqueKeys(file: DataFile): ByteRange[][];
  /** Makes valid contents of any records, where keys and `sorted_by` do not say how. */
  arrange?(file: DataFile, rows: readonly Row[], dialect: OrderDialect): Row[];
  /** The forms that a new record may have, each as often as it should come. By default, the first. */
  startingForms?(file: DataFile): number[];
  /** Where the program passes records in the areas of calls: how many bytes of a record come before the area's. */
  areaStart?(file: DataFile): number;
  /** How each side spells it. The port's result is read back and compared by these. */
  conventions(file: DataFile, target: TargetConfig, legacy: RecordStyle): Conventions;
  /** Undefined if the port's framing cannot carry these records. */
  fill(file: DataFile, rows: readonly Row[], conventions: Conventions): Delivery | undefined;

  fault(file: DataFile): ResourceFault | undefined;
  describeFault?(file: DataFile, status: number): Reason;

  /** What it is, for a language model. */
  describe(file: DataFile): string;
  /** Those of a layout's fields that a person is shown. With none, the record is shown whole. */
  shownFields(file: DataFile, fields: readonly Field[]): readonly Field[];
  showField(file: DataFile, record: Buffer, field: Field, style: RecordStyle): string;
}
