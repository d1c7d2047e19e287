// The items of a JSON or XML statement, as runners/legacy/cobol-host/markup-items.c reads them.

import type { DataItem, Figurative, QualifiedName } from '../data/data-item.js';
import type { Markup } from '../procedure/tree.js';
import { descendants, lineage } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { isNumeric, type MarkupNode, type MarkupStatement, nodesIn } from '../semantics/markup-tree.js';
import { bitsOf, planOf, shapeOf } from './item-shape.js';

const FILLS: Readonly<Record<string, number>> = { ZERO: 1, SPACE: 2, 'LOW-VALUE': 4, 'HIGH-VALUE': 8 };
const FLAGS = { isLeftOut: 1, isRenamed: 2, varies: 4, isAttribute: 8, isContent: 16, ignoresNull: 32, isBraces: 64 };

export interface MarkupPlan {
  readonly text: string;
  /** The objects of its DEPENDING ON phrases. */
  readonly counters: readonly QualifiedName[];
}

function fillBits(fills: readonly (Figurative | undefined)[]): number {
  return fills.reduce((bits, fill) => bits | (FILLS[fill ?? ''] ?? 0), 0);
}

function ignoresNull({ ignoredNulls }: Markup, item: DataItem): boolean {
  return ignoredNulls.has('ALL') || lineage(item).some((one) => ignoredNulls.has(one));
}

export function markupPlan(program: Program, { verb, markup }: MarkupStatement, root: MarkupNode): MarkupPlan {
  const counters: QualifiedName[] = [];
  const describe = (node: MarkupNode): string => {
    const { item, isTable, isLeftOut, isRenamed, type } = node;
    const occurs = isTable ? item.occurs : undefined;
    const flags = bitsOf(FLAGS, {
      isLeftOut,
      isRenamed,
      varies: descendants(item).some((one) => one !== item && one.occurs?.dependingOn),
      isAttribute: type === 'ATTRIBUTE',
      isContent: type === 'CONTENT',
      ignoresNull: ignoresNull(markup, item),
    });
    const offset = node === root ? 0 : item.offset - (item.parent?.offset ?? 0);
    const counter = occurs?.dependingOn ? counters.push(occurs.dependingOn) : 0;
    const place = planOf(flags, offset, occurs?.max ?? 0, counter, nodesIn(node).length - 1);
    const { yes = '', no = '' } = markup.booleans.get(item) ?? {};
    const name = Buffer.from(node.name).toString('latin1');
    return (
      shapeOf(program, item) + place + planOf(fillBits(node.when), fillBits([markup.nulls.get(item)]), name, yes, no)
    );
  };
  const nodes = nodesIn(root).map(describe);
  const group = { ...root.item, type: undefined };
  const braces = shapeOf(program, group) + planOf(FLAGS.isBraces, 0, 0, 0, nodes.length, 0, 0, '', '', '');
  return { text: (verb === 'JSON' && root.name !== '' ? braces : '') + nodes.join(''), counters };
}

/** Whether the host does with each item what IBM's compiler does, as far as that is known. */
export function isModelled(node: MarkupNode, isFilled: boolean): boolean {
  const { item, name, children, isLeftOut, isRenamed } = node;
  const { type, picture = '' } = item;
  const hidesNames = name === '' && !isRenamed && children.some((child) => !child.isLeftOut);
  if (hidesNames || (name === '' && isRenamed && isLeftOut)) return false;
  if (isLeftOut) return true;
  const insertsText = type?.kind !== 'edited' && !isNumeric(item) && /[B0/E]/.test(picture.replace(/\(\d+\)/g, ''));
  const hasOwnCurrency = type?.kind === 'edited' && (type.currency ?? type.currency_sign) !== undefined;
  // libcob stores such a number in a way of its own.
  const isScaledPacked = type?.kind === 'packed' && picture.includes('P');
  if (type?.kind === 'dbcs' || isScaledPacked || (isFilled && (insertsText || hasOwnCurrency))) return false;
  return children.every((child) => isModelled(child, isFilled));
}
