import type { FileUse } from '../model/file-uses.js';
import type { Statement } from '../procedure/tree.js';
import type { CallOutcomes } from './call-outcomes.js';

/** What the calls of MQ, or those of DL/I, add to a model. */
export interface Described {
  readonly uses: FileUse[];
  readonly outcomes: ReadonlyMap<Statement, CallOutcomes>;
  readonly changes: ReadonlyMap<Statement, string>;
  readonly faultCodes: number[];
}
