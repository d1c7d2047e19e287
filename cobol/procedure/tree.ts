import type { Place } from '../../contracts/user-error.js';
import type { ConditionName, DataItem, Figurative, Literal, QualifiedName } from '../data/data-item.js';
import type { SqlToken } from '../sql/tokens.js';

/** Token indexes: `from` is the first, `to` is one past the last. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A name in a statement. It has no `item` or `condition` if it is a file, an index, a register or undefined. */
export interface Reference extends Span {
  readonly kind: 'reference';
  readonly name: QualifiedName;
  readonly item?: DataItem;
  readonly condition?: ConditionName;
  readonly subscripts: readonly Expression[];
  readonly slice?: { readonly start: Expression; readonly length?: Expression };
}

export interface Signature {
  readonly parameters: readonly { readonly item: DataItem; readonly byValue: boolean }[];
  readonly result: DataItem;
}

/** A user-defined function, under the name by which it is linked. */
export interface UserFunction {
  readonly name: string;
  /** From its definition or prototype. Where the source has neither, it is set when an application is put together. */
  signature?: Signature;
}

/** A function, `LENGTH OF` or `ADDRESS OF`. */
export interface FunctionCall extends Span {
  readonly kind: 'function';
  readonly name: string;
  readonly parts: readonly Expression[];
  /** Of a function: its tokens up to its first argument, and the index after its closing parenthesis or its name. */
  readonly opening?: Span;
  readonly end?: number;
  readonly slice?: Reference['slice'];
  readonly user?: UserFunction;
}

export type Expression =
  | Reference
  | (Span & { readonly kind: 'literal'; readonly literal: Literal })
  | FunctionCall
  /** A sign has one part, an operator two. */
  | (Span & { readonly kind: 'arithmetic'; readonly operator: string; readonly parts: readonly Expression[] });

export type Relation = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** A simple condition. An abbreviated relation has its subject and operator filled in. */
export type Test =
  | {
      readonly kind: 'relation';
      readonly operator: Relation;
      readonly left: Expression;
      readonly right: Expression;
      /** It is not written, but stands for a value after WHEN or of a level-88 name. */
      readonly ofSelection?: boolean;
    }
  /** NUMERIC and its kin, POSITIVE, NEGATIVE, ZERO, or a class of SPECIAL-NAMES. */
  | { readonly kind: 'class'; readonly name: string; readonly subject: Expression }
  | { readonly kind: 'name'; readonly reference: Reference };

export type Condition =
  | Test
  | { readonly kind: 'not'; readonly condition: Condition }
  | { readonly kind: 'and' | 'or'; readonly left: Condition; readonly right: Condition };

export interface Guard extends Span {
  readonly condition: Condition;
}

/** Statements, and the tokens that they fill. An empty block still has a position. */
export interface Block extends Span {
  readonly statements: readonly Statement[];
}

export type PhraseName = 'AT END' | 'INVALID KEY' | 'SIZE ERROR' | 'OVERFLOW' | 'EXCEPTION' | 'END-OF-PAGE';

/** An operand with the keyword that last came before it: `TO` for each receiver of a MOVE, '' before any. */
export interface Operand {
  readonly role: string;
  readonly value: Expression;
  readonly rounded: boolean;
}

export interface ProcedureRange {
  readonly first: QualifiedName;
  readonly last: QualifiedName;
}

export interface Loop {
  readonly until: Guard;
  readonly varying?: { readonly counter: Reference; readonly start: Expression; readonly step?: Expression };
}

export type Selection =
  | { readonly kind: 'any' }
  | { readonly kind: 'truth'; readonly value: boolean }
  | { readonly kind: 'guard'; readonly guard: Guard }
  | { readonly kind: 'value'; readonly value: Expression; readonly thru?: Expression; readonly negated: boolean };

export interface Arm {
  /** The index of its first WHEN. */
  readonly at: number;
  /** One row for each of the WHENs that share the body, and in it one selection for each subject. */
  readonly rows: readonly (readonly Selection[])[];
  readonly body: Block;
}

export type MarkupType = 'ATTRIBUTE' | 'ELEMENT' | 'CONTENT';

/** One part of a SUPPRESS phrase. It is about `item`, or else about every item of a category and a type. */
export interface Suppression {
  readonly item?: DataItem;
  readonly isNumeric?: boolean;
  readonly type?: MarkupType;
  /** With none, it always applies. */
  readonly when: readonly Figurative[];
}

/** The phrases of a JSON or XML statement that name items without using their values. */
export interface Markup {
  /** The index after them, and after the operands. */
  end: number;
  /** The bytes of each NAME literal. They are empty for OMITTED. */
  readonly names: Map<DataItem, string>;
  readonly types: Map<DataItem, MarkupType>;
  readonly suppressions: Suppression[];
  /** The characters that stand for true, and the one for false. */
  readonly booleans: Map<DataItem, { readonly yes: string; readonly no: string }>;
  readonly nulls: Map<DataItem, Figurative>;
  readonly ignoredNulls: Set<DataItem | 'ALL'>;
  /** The names after PROCESSING PROCEDURE. */
  procedure?: Span;
  isModelled: boolean;
}

/** Any statement that is a verb with operands and, perhaps, a conditional phrase and its NOT form. */
export interface Action {
  readonly kind: 'action';
  readonly operands: readonly Operand[];
  readonly keywords: ReadonlySet<string>;
  /** The input and output procedures of SORT and MERGE, or the processing procedure of XML PARSE. */
  readonly procedures: readonly ProcedureRange[];
  readonly phrase?: { readonly name: PhraseName; readonly on?: Block; readonly not?: Block };
  readonly sql?: EmbeddedSql;
  readonly cics?: CicsCommand;
  readonly markup?: Markup;
}

export type StatementDetail =
  | Action
  | { readonly kind: 'if'; readonly guard: Guard; readonly yes: Block; readonly no?: Block }
  | {
      readonly kind: 'evaluate';
      readonly subjects: readonly Selection[];
      readonly arms: readonly Arm[];
      readonly other?: Block;
    }
  | {
      readonly kind: 'perform';
      readonly range?: ProcedureRange;
      readonly body?: Block;
      readonly times?: Expression;
      readonly forever: boolean;
      readonly testAfter: boolean;
      /** Outermost first. */
      readonly loops: readonly Loop[];
    }
  | {
      readonly kind: 'search';
      readonly all: boolean;
      readonly table: Reference;
      readonly varying?: Reference;
      readonly atEnd?: Block;
      readonly arms: readonly { readonly at: number; readonly guard: Guard; readonly body: Block }[];
    }
  | { readonly kind: 'go'; readonly targets: readonly QualifiedName[]; readonly dependingOn?: Expression }
  | { readonly kind: 'alter'; readonly changes: readonly { paragraph: QualifiedName; target: QualifiedName }[] }
  | { readonly kind: 'next-sentence' }
  | { readonly kind: 'exec'; readonly language: string; readonly text: string };

export type Statement = StatementDetail &
  Span & {
    readonly verb: string;
    readonly place: Place;
    /** Whether its own END- word closes it, or it has no phrase and is printed as statements that are closed. */
    readonly terminated: boolean;
  };

/** A paragraph, or the statements between a section's header and its first paragraph. */
export interface Paragraph {
  readonly name?: string;
  readonly section?: string;
  readonly declarative: boolean;
  readonly sentences: readonly Block[];
  readonly place: Place;
}

/** A USE AFTER ERROR declarative, for the named files or open modes. */
export interface ErrorHandler {
  readonly section: string;
  readonly applies: readonly string[];
}

export interface Procedure {
  readonly using: readonly Reference[];
  readonly paragraphs: readonly Paragraph[];
  readonly handlers: readonly ErrorHandler[];
  /** Tokens that start a further argument of a function, where cobc needs a separator. */
  readonly argumentStarts: ReadonlySet<number>;
  /** The user-defined functions that it invokes, each with one place where it does. */
  readonly invoked: ReadonlyMap<UserFunction, Place>;
  /** Its USING and RETURNING phrases, if it has a result. */
  readonly header?: Span & { readonly signature: Signature; readonly returning: Reference };
}

export type SqlCondition = 'SQLERROR' | 'NOT FOUND' | 'SQLWARNING';

/** An EXEC SQL block of the procedure division, with what the declarations before it add. */
export interface EmbeddedSql {
  readonly tokens: readonly SqlToken[];
  /** The cursor that it names, and the tokens of that cursor's DECLARE from after the name. */
  readonly cursor?: { readonly name: string; readonly declared?: readonly SqlToken[] };
  /** It only declares something, and does nothing when it is reached. */
  readonly declares: boolean;
  /** The paragraphs that WHENEVER names. */
  readonly jumps: ReadonlyMap<SqlCondition, string>;
  /** The SQLCA, or else the items SQLCODE and SQLSTATE. */
  readonly status: readonly DataItem[];
}

/** An EXEC CICS block. */
export interface CicsCommand {
  /** Such as `SEND MAP`. */
  readonly name: string;
  readonly options: ReadonlyMap<string, Expression | undefined>;
  /** For each option of HANDLE that names a paragraph, that paragraph. */
  readonly labels: ReadonlyMap<string, string>;
  /** The command, or the command and option, if Lockstep cannot run that. */
  readonly unmodelled?: string;
}
