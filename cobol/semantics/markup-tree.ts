// Which items a JSON or XML statement takes, under which names, and by which rules.

import { codePage } from '../../records/code-page.js';
import type { DataItem, Figurative } from '../data/data-item.js';
import { type ActionStatement, referencesAfter } from '../procedure/operands.js';
import type { Markup, MarkupType, Reference, Statement } from '../procedure/tree.js';
import { lineage } from '../program/item-tree.js';
import type { Program } from '../program/program.js';

export type MarkupStatement = ActionStatement & { readonly markup: Markup };

export interface MarkupNode {
  readonly item: DataItem;
  /** Empty for an item that has none. */
  readonly name: string;
  /** A name from a NAME phrase matches only in its own letter case. */
  readonly isRenamed: boolean;
  readonly isTable: boolean;
  /** It has no name, is suppressed, or holds only such items. */
  readonly isLeftOut: boolean;
  readonly type: MarkupType;
  /** It is left out when it holds any of these. */
  readonly when: readonly Figurative[];
  readonly children: readonly MarkupNode[];
}

/** The most bytes of JSON for one byte of text, which is those of an escape, and for a number's digits and signs. */
const LONGEST_ESCAPE = 6;
const LONGEST_BINARY = 20;
const BESIDE_DIGITS = '-0.'.length;

export function isMarkup(statement: Statement): statement is MarkupStatement {
  return statement.kind === 'action' && statement.markup !== undefined;
}

export function isNumeric({ type }: DataItem): boolean {
  return /^(zoned|packed|binary|float)$/.test(type?.kind ?? '');
}

/** The operand that is converted, or filled. */
export function dataOf(statement: MarkupStatement): Reference | undefined {
  return referencesAfter(statement, 'FROM', 'INTO')[0];
}

/** Whether it names a table without the last subscript, and so means all of its entries. */
export function isWholeTable({ item, subscripts }: Reference): boolean {
  return item?.occurs !== undefined && subscripts.length < lineage(item).filter(({ occurs }) => occurs).length;
}

export function nodesIn(node: MarkupNode): MarkupNode[] {
  return [node, ...node.children.flatMap(nodesIn)];
}

function nameOf({ source }: Program, { verb, markup }: MarkupStatement, item: DataItem): string {
  const given = markup.names.get(item);
  if (given !== undefined) return codePage(source.encoding).decode(Buffer.from(given, 'latin1'));
  if (item.name === 'FILLER') return '';
  const name = (item.span && source.tokens[item.span.from + 1]?.written) ?? item.name;
  return verb === 'XML' && /^(\d|xml)/i.test(name) ? `_${name}` : name;
}

/** A phrase for the item itself overrides those for every item. Only characters can be spaces or extreme values. */
function fillsOf({ suppressions }: Markup, item: DataItem, type: MarkupType): Figurative[] {
  const own = suppressions.filter((one) => one.item === item);
  const general = suppressions.filter(
    (one) => !one.item && (one.isNumeric ?? isNumeric(item)) === isNumeric(item) && (one.type ?? type) === type,
  );
  const isCharacters = !isNumeric(item) || (item.type?.kind === 'zoned' && item.type.scale <= 0);
  return (own.length > 0 ? own : general).flatMap(({ when }) => when).filter((fill) => fill === 'ZERO' || isCharacters);
}

export function markupTree(program: Program, statement: MarkupStatement): MarkupNode | undefined {
  const { markup, keywords } = statement;
  const data = dataOf(statement);
  const nodeOf = (item: DataItem, isTable: boolean): MarkupNode => {
    const isRoot = item === data?.item;
    const name = nameOf(program, statement, item);
    const children = item.children.filter(({ redefines }) => !redefines).map((child) => nodeOf(child, !!child.occurs));
    const isSuppressed = markup.suppressions.some((one) => one.item === item && one.when.length === 0);
    const isEmpty = item.type ? item.type.kind === 'address' : children.every(({ isLeftOut }) => isLeftOut);
    const isAttribute = keywords.has('ATTRIBUTES') && item.type !== undefined && !item.occurs && !isRoot;
    const type = markup.types.get(item) ?? (isAttribute ? 'ATTRIBUTE' : 'ELEMENT');
    const isLeftOut = !isRoot && (name === '' || isSuppressed || isEmpty);
    const when = item.type && !isRoot ? fillsOf(markup, item, type) : [];
    return { item, name, isRenamed: markup.names.has(item), isTable, isLeftOut, type, when, children };
  };
  return data?.item && nodeOf(data.item, isWholeTable(data));
}

function longestValue({ item, children }: MarkupNode): number {
  const { type, size, lengthLimit } = item;
  if (!type) return children.reduce((sum, child) => sum + longestMember(child), '{}'.length);
  if (type.kind === 'float' || lengthLimit) return Number.POSITIVE_INFINITY;
  if (!('digits' in type) || type.kind === 'edited') return LONGEST_ESCAPE * size + '""'.length;
  const digits = type.kind === 'binary' ? LONGEST_BINARY : type.digits + 1;
  return digits + Math.abs(type.scale) + BESIDE_DIGITS;
}

function longestMember(node: MarkupNode): number {
  if (node.isLeftOut) return 0;
  const count = node.isTable ? (node.item.occurs?.max ?? 1) : 1;
  const name = node.name.length * (/^[\w -]*$/.test(node.name) ? 1 : LONGEST_ESCAPE);
  return name + '"":[]'.length + count * (longestValue(node) + ','.length);
}

/** No JSON text that is generated from a tree has more bytes, or in UTF-16 more characters. */
export function longestJson(root: MarkupNode): number {
  return '{}'.length + longestMember(root);
}
