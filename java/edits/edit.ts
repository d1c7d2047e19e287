import { argumentsOf, type JavaNode, type Place, placeOf, receiverOf, textOf } from '../java-tree.js';

/** The kinds of mistake that edits undo. */
export type Family =
  | 'relation'
  | 'rounding'
  | 'scale'
  | 'truncation'
  | 'format'
  | 'constant'
  | 'arithmetic'
  | 'logic'
  | 'library'
  | 'operand'
  | 'sql'
  | 'last-group'
  | 'extra-statement'
  | 'dropped-statement';

/** What the COBOL around a finding has. Edits take their constants from here, and never from a case. */
export interface Hints {
  /** Its literals, the nearest first. */
  readonly numbers: readonly string[];
  readonly texts: readonly string[];
  /** Of the numbers that it stores. */
  readonly pictures: readonly { readonly whole: number; readonly scale: number }[];
  /** The stems of the names in the statements that the port may lack. */
  readonly words: readonly string[];
}

export interface Edit {
  readonly family: Family;
  readonly node: JavaNode;
  /** `text` takes the place of the node, or is a statement that goes before it or at the end of its block. */
  readonly how: 'replace' | 'before' | 'append';
  readonly text: string;
  /** Within its family, from 0 for the usual mistake to 1 for a long shot. */
  readonly oddity: number;
}

export type Editor = (node: JavaNode, hints: Hints) => Edit[];

export function replacing(node: JavaNode, family: Family, texts: readonly string[], oddity = 0): Edit[] {
  const step = 0.2 / Math.max(1, texts.length);
  return texts.map((text, at) => ({ family, node, how: 'replace', text, oddity: oddity + at * step }));
}

const TIGHT = /LITERAL$|^(IDENTIFIER|MEMBER_SELECT|METHOD_INVOCATION|NEW_CLASS|PARENTHESIZED|ARRAY_ACCESS)$/;

/** Its text, fit to be an operand or to have a method called on it. */
export function operand(node: JavaNode): string {
  return TIGHT.test(node.kind) ? textOf(node) : `(${textOf(node)})`;
}

/** An operation that takes a node's place needs brackets if the node is an operand itself. */
export function inPlaceOf({ parent }: JavaNode, text: string): string {
  const isFree = /ASSIGNMENT$|^(VARIABLE|RETURN|PARENTHESIZED|METHOD_INVOCATION|NEW_CLASS)$/.test(parent?.kind ?? '');
  return isFree ? text : `(${text})`;
}

/** The text of `whole`, with another in the place of a node within it. */
export function withPart(whole: JavaNode, part: Pick<JavaNode, 'start' | 'end'>, text: string): string {
  const { source } = whole;
  return source.text.slice(whole.start, part.start) + text + source.text.slice(part.end, whole.end);
}

export function withOperator(node: JavaNode, operator: string): string {
  const [left, right] = node.children as [JavaNode, JavaNode];
  const between = node.source.text.slice(left.end, right.start);
  return withPart(node, { start: left.end, end: right.start }, between.replace(/[-+*/%<>=!&|]+/, operator));
}

/** The same call of another method, or with other arguments. */
export function withCall(call: JavaNode, name: string, args = argumentsOf(call).map(textOf)): string {
  const end = call.children[0]?.end ?? call.start;
  return `${call.source.text.slice(call.start, end - call.name.length)}${name}(${args.join(', ')})`;
}

export function callsMethod(node: JavaNode, owner: string, ...names: string[]): boolean {
  return node.kind === 'METHOD_INVOCATION' && node.owner === owner && names.includes(node.name);
}

/** The receiver of a call, and its arguments. */
export function operandsOf(call: JavaNode): JavaNode[] {
  return [...[receiverOf(call) ?? []].flat(), ...argumentsOf(call)];
}

/** A class by its simple name if the source imports it, so that an edit needs no new import. */
export function className({ source }: JavaNode, qualified: string): string {
  const simple = qualified.replace(/.*\./, '');
  const imports = [qualified, qualified.replace(/\w+$/, '*')].map((name) => `import ${name};`);
  return imports.some((line) => source.text.includes(line)) ? simple : qualified;
}

function lineStart(text: string, position: number): number {
  return text.lastIndexOf('\n', position - 1) + 1;
}

/** Where a statement that is added goes. */
export function insertionPoint({ node, how }: Edit): number {
  return how === 'append' ? node.end - 1 : node.start;
}

/** The line on which the edit makes its first change. */
export function placeOfEdit(edit: Edit): Place {
  const { node, how, text } = edit;
  const { source } = node;
  if (how !== 'replace') return { file: source.file, line: source.lineAt(insertionPoint(edit)) };
  const old = textOf(node);
  let same = 0;
  while (same < old.length && old[same] === text[same]) same += 1;
  const change = same + old.slice(same).search(/\S|$/);
  return same === old.length ? placeOf(node) : { file: source.file, line: source.lineAt(node.start + change) };
}

function withStatement(edit: Edit): string {
  const { node, how } = edit;
  const { text } = node.source;
  const at = insertionPoint(edit);
  const start = lineStart(text, at);
  const lead = text.slice(start, at);
  if (lead.trim() !== '') return `${text.slice(0, at)}${edit.text} ${text.slice(at)}`;
  const last = how === 'append' ? node.children.at(-1) : node;
  const indent = last ? /^[ \t]*/.exec(text.slice(lineStart(text, last.start)))?.[0] : `${lead}    `;
  return `${text.slice(0, start)}${indent}${edit.text}${text.includes('\r\n') ? '\r\n' : '\n'}${text.slice(start)}`;
}

/** The whole text of its source, with the edit made. */
export function applyEdit(edit: Edit): string {
  const { source, start, end } = edit.node;
  const { text } = source;
  if (edit.how !== 'replace') return withStatement(edit);
  const first = lineStart(text, start);
  const rest = /^[ \t]*\r?\n/.exec(text.slice(end, end + 200))?.[0];
  const leavesEmptyLine = edit.text === '' && text.slice(first, start).trim() === '' && rest !== undefined;
  if (leavesEmptyLine) return text.slice(0, first) + text.slice(end + rest.length);
  return text.slice(0, start) + edit.text + text.slice(end);
}
