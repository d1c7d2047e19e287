import type { FileUse } from '../model/file-uses.js';
import type { Expression, Statement } from '../procedure/tree.js';
import type { CallOutcomes } from './call-outcomes.js';

/** What the calls of MQ, or those of DL/I, add to a model. */
/** The areas that a call takes a record from, or puts one into. */
export interface PassedAreas {
  readonly use: 'reads' | 'writes';
  readonly areas: readonly (Expression | undefined)[];
}

export interface Described {
  readonly uses: FileUse[];
  readonly outcomes: ReadonlyMap<Statement, CallOutcomes>;
  readonly changes: ReadonlyMap<Statement, string>;
  readonly passed: ReadonlyMap<Statement, PassedAreas>;
  readonly faultCodes: number[];
}
