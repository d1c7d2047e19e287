import { z } from 'zod';

const factsSchema = z.object({
  /** The name of its kind in javac's `Tree.Kind`. */
  kind: z.string(),
  start: z.int(),
  end: z.int(),
  /** Without its type arguments. For a method, that of its result. */
  type: z.string().default(''),
  name: z.string().default(''),
  /** Of a literal. */
  value: z.string().default(''),
  /** The same for a variable and each of its uses. */
  symbol: z.string().optional(),
  /** A `constant` is a static final field. */
  holder: z.enum(['local', 'field', 'constant']).optional(),
  /** Whether the compiler puts its value in its place. */
  is_folded: z.boolean().optional(),
  is_static: z.boolean().optional(),
  /** Whether its type depends on where it stands. */
  is_generic: z.boolean().optional(),
  /** The class of a method. */
  owner: z.string().optional(),
  /** The other constants of its enum. */
  choices: z.array(z.string()).default([]),
});
type Facts = z.infer<typeof factsSchema>;

/** As java/outline/TreeWriter.java writes it. Types, modifiers and annotations are left out. */
export type WrittenNode = Facts & { children: WrittenNode[] };
export const writtenNodeSchema: z.ZodType<WrittenNode> = factsSchema.extend({
  children: z.lazy(() => z.array(writtenNodeSchema)),
});

export interface JavaNode extends Readonly<Facts> {
  readonly source: JavaSource;
  readonly parent?: JavaNode;
  readonly children: JavaNode[];
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

export const BIG_DECIMAL = 'java.math.BigDecimal';
export const STRING = 'java.lang.String';
export const TYPE_KINDS = ['CLASS', 'RECORD', 'ENUM', 'INTERFACE'];
export const LOOP_KINDS = ['FOR_LOOP', 'ENHANCED_FOR_LOOP', 'WHILE_LOOP', 'DO_WHILE_LOOP'];
export const JUMP_KINDS = ['RETURN', 'THROW', 'BREAK', 'CONTINUE', 'YIELD'];

/** A source of the port with its tree. `file` is relative to the portfolio. */
export class JavaSource {
  /** Each before those within it. */
  readonly nodes: JavaNode[] = [];
  private readonly lineStarts: number[];

  constructor(
    readonly file: string,
    readonly text: string,
    types: readonly WrittenNode[],
  ) {
    this.lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((found) => found.index + found[0].length)];
    for (const type of types) this.link(type, undefined);
  }

  private link(written: WrittenNode, parent: JavaNode | undefined): void {
    // The label of a case must stay a constant, so nothing is done with it.
    if (parent?.kind === 'CASE' && /^\s*(:|->|,)/.test(this.text.slice(written.end, written.end + 80))) return;
    const node = { ...written, source: this, parent, children: [] };
    parent?.children.push(node);
    this.nodes.push(node);
    for (const child of written.children) this.link(child, node);
  }

  lineAt(position: number): number {
    return this.lineStarts.findLastIndex((start) => start <= position) + 1;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStarts[line - 1], this.lineStarts[line]).trimEnd();
  }
}

export function textOf({ source, start, end }: JavaNode): string {
  return source.text.slice(start, end);
}

/** The nearest node that holds this one, or itself, and that is of one of the kinds. */
export function enclosing(node: JavaNode | undefined, ...kinds: string[]): JavaNode | undefined {
  return !node || kinds.includes(node.kind) ? node : enclosing(node.parent, ...kinds);
}

export function descendants(node: JavaNode): JavaNode[] {
  return [node, ...node.children.flatMap(descendants)];
}

export function withoutParentheses(node: JavaNode): JavaNode {
  const [inner] = node.children;
  return node.kind === 'PARENTHESIZED' && inner ? withoutParentheses(inner) : node;
}

export const isCall = ({ kind }: JavaNode): boolean => kind === 'METHOD_INVOCATION' || kind === 'NEW_CLASS';
export const isLiteral = ({ kind }: JavaNode): boolean => kind.endsWith('_LITERAL');
export const isStore = ({ kind }: JavaNode): boolean => /ASSIGNMENT$|CREMENT$/.test(kind);
export const isWhole = ({ type }: JavaNode): boolean => type === 'int' || type === 'long';
export const isVariableUse = ({ kind, symbol, name }: JavaNode): boolean =>
  kind !== 'VARIABLE' && symbol !== undefined && !['this', 'super', 'class'].includes(name);

/** Whether it is what an assignment stores into. */
export function isTarget(node: JavaNode): boolean {
  const { parent } = node;
  if (parent?.kind === 'PARENTHESIZED') return isTarget(parent);
  return parent !== undefined && isStore(parent) && parent.children[0] === node;
}

/** Whether it has a value, which a method's name, a lambda and the target of an assignment have not. */
export function isValue(node: JavaNode): boolean {
  const { kind, type, name, source, start } = node;
  const isArrayList = kind === 'NEW_ARRAY' && source.text[start] === '{';
  const isOther = /^(VARIABLE|METHOD|LAMBDA_EXPRESSION|MEMBER_REFERENCE|NULL_LITERAL)$/.test(kind) || isArrayList;
  return type !== '' && type !== 'void' && !isOther && name !== 'super' && !isTarget(node);
}

export function argumentsOf({ kind, children }: JavaNode): JavaNode[] {
  return kind === 'METHOD_INVOCATION' ? children.slice(1) : children.filter((child) => child.kind !== 'CLASS');
}

export function receiverOf({ kind, children }: JavaNode): JavaNode | undefined {
  return kind === 'METHOD_INVOCATION' ? children[0]?.children[0] : undefined;
}

export function parametersOf({ children }: JavaNode): JavaNode[] {
  return children.filter(({ kind }) => kind === 'VARIABLE');
}

/** The declaration of the static final field in whose initialiser a node lies. */
export function constantAround(node: JavaNode): JavaNode | undefined {
  if (node.kind === 'VARIABLE' && node.holder === 'constant') return node;
  return node.parent && constantAround(node.parent);
}

/** The innermost statement, or the declaration of a field. */
export function statementAround(node: JavaNode): JavaNode {
  const { parent } = node;
  return !parent || ['BLOCK', 'CASE', ...TYPE_KINDS].includes(parent.kind) ? node : statementAround(parent);
}

/** A call in a chain that runs over several lines belongs to the line of its name, and an operation to that of its operator. */
export function placeOf(node: JavaNode): Place {
  const { source, kind, children } = node;
  const [first, second] = children;
  const isBinary = first && second && children.length === 2 && first.start === node.start && node.type !== '';
  const ofOperator = isBinary ? first.end + source.text.slice(first.end, second.start).search(/\S/) : node.start;
  return { file: source.file, line: source.lineAt(kind === 'METHOD_INVOCATION' && first ? first.end - 1 : ofOperator) };
}

export const keyOfPlace = ({ file, line }: Place): string => `${file}:${line}`;
