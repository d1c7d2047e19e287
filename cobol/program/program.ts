import type { Place } from '../../contracts/user-error.js';
import type { DataItem, QualifiedName } from '../data/data-item.js';
import type { Procedure, Span } from '../procedure/tree.js';
import type { SourceText } from '../source/read-source.js';
import type { Token } from '../source/token.js';
import type { CurrencyClause } from './currency.js';
import type { ProgramDialect } from './dialect.js';
import type { Names } from './names.js';

export type Organization = 'sequential' | 'line-sequential' | 'relative' | 'indexed';

/** A SELECT entry. */
export interface FileControl {
  readonly name: string;
  /** The DD name, or the literal that the file is assigned to. */
  readonly assign: string;
  readonly assignedToLiteral: boolean;
  readonly optional: boolean;
  readonly organization: Organization;
  readonly access: 'SEQUENTIAL' | 'RANDOM' | 'DYNAMIC';
  /** The primary key first. */
  readonly keys: readonly { readonly name: QualifiedName; readonly duplicates: boolean }[];
  readonly relativeKey?: QualifiedName;
  readonly status?: QualifiedName;
  readonly place: Place;
}

/** An FD or SD entry. */
export interface FileDescription {
  readonly name: string;
  readonly sort: boolean;
  readonly records: readonly DataItem[];
  readonly minLength: number;
  readonly maxLength: number;
  readonly variable: boolean;
  /** Whether a clause says that it is fixed or variable, and not only the lengths of its records. */
  readonly statesFormat: boolean;
  readonly lengthItem?: QualifiedName;
  readonly linage: boolean;
  readonly report: boolean;
}

export type ProgramFile = FileControl & FileDescription;

export interface Program {
  readonly name: string;
  /** The token that gives its name. */
  readonly place: Token;
  readonly source: SourceText;
  /** Its tokens, up to the programs inside it. */
  readonly span: Span;
  readonly parent?: Program;
  /** Set on a user-defined function: its FUNCTION-ID paragraph. Its result is the last of its `procedure.using`. */
  readonly functionId?: Span;
  /** The function prototypes before it, and the entries of its REPOSITORY for functions. */
  readonly functionClauses: readonly Span[];
  readonly dialect: ProgramDialect;
  readonly initial: boolean;
  readonly decimalComma: boolean;
  readonly currencyClauses: readonly CurrencyClause[];
  /** The code page of the text in its data. */
  readonly encoding: string;
  readonly collating: boolean;
  /** SAME RECORD AREA lists, by file name. */
  readonly sharedAreas: readonly (readonly string[])[];
  readonly files: readonly ProgramFile[];
  readonly workingStorage: readonly DataItem[];
  readonly localStorage: readonly DataItem[];
  readonly linkage: readonly DataItem[];
  readonly names: Names;
  readonly procedure: Procedure;
  /** Where more WORKING-STORAGE can be put, and the headers that must come first. */
  readonly storageSlot: { readonly at: number; readonly headers: string };
}
