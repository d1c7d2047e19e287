import { argumentsOf, BIG_DECIMAL, type JavaNode, STRING, textOf } from '../java-tree.js';
import { callsMethod, className, type Edit, replacing, withCall } from './edit.js';

/** Methods of the JDK that are easily taken for one another. */
const ALIKE: readonly (readonly string[])[] = [
  ['min', 'max'],
  ['put', 'putIfAbsent'],
  ['trim', 'stripTrailing', 'stripLeading'],
  ['strip', 'stripTrailing', 'stripLeading'],
  ['isEmpty', 'isBlank'],
  ['equals', 'equalsIgnoreCase'],
  ['startsWith', 'contains', 'equals'],
  ['indexOf', 'lastIndexOf'],
  ['toUpperCase', 'toLowerCase'],
  ['isBefore', 'isAfter'],
  ['anyMatch', 'allMatch'],
  ['floorKey', 'lowerKey'],
  ['ceilingKey', 'higherKey'],
  ['floorEntry', 'lowerEntry'],
  ['ceilingEntry', 'higherEntry'],
  ['addFirst', 'addLast'],
  ['movePointLeft', 'movePointRight'],
];
const ORDERED: Readonly<Record<string, readonly string[]>> = {
  'java.util.HashMap': ['java.util.LinkedHashMap', 'java.util.TreeMap'],
  'java.util.HashSet': ['java.util.LinkedHashSet', 'java.util.TreeSet'],
  'java.util.LinkedHashMap': ['java.util.TreeMap'],
  'java.util.TreeMap': ['java.util.LinkedHashMap'],
};

function comparatorEdits(node: JavaNode): string[] {
  if (node.owner !== 'java.util.Comparator') return [];
  const [key = '', order] = argumentsOf(node).map(textOf);
  const name = /^(comparing|thenComparing)(Int|Long|Double)?$/.exec(node.name)?.[1];
  const descending = `${className(node, 'java.util.Comparator')}.reverseOrder()`;
  return name ? [withCall(node, name, order ? [key] : [key, descending])] : [];
}

function argumentEdits(node: JavaNode): string[] {
  const args = argumentsOf(node).map(textOf);
  if (callsMethod(node, STRING, 'split') && args.length === 1) return [withCall(node, 'split', [...args, '-1'])];
  const addsAtIndex = /^add(All)?$/.test(node.name) && args.length === 2 && node.owner?.startsWith('java.util.');
  return addsAtIndex ? [withCall(node, node.name, args.slice(1))] : [];
}

function constructorEdits(node: JavaNode): string[] {
  const [first, second] = argumentsOf(node);
  if (node.type === BIG_DECIMAL && first?.type === 'double' && !second)
    return [`${className(node, BIG_DECIMAL)}.valueOf(${textOf(first)})`];
  return first ? [] : (ORDERED[node.type] ?? []).map((name) => `new ${className(node, name)}<>()`);
}

/** Habits of Java's library that COBOL does not share. */
export function libraryEdits(node: JavaNode): Edit[] {
  if (!node.owner?.startsWith('java.')) return [];
  if (node.kind === 'NEW_CLASS') return replacing(node, 'library', constructorEdits(node), 0.3);
  if (node.kind !== 'METHOD_INVOCATION') return [];
  const isOfText = node.owner === STRING;
  const names = ALIKE.filter(
    (group) => group.includes(node.name) && (isOfText || !/^(equals|contains|isEmpty)$/.test(node.name)),
  );
  const renamed = names.flat().map((name) => withCall(node, name));
  return [
    ...replacing(node, 'library', [...comparatorEdits(node), ...argumentEdits(node)]),
    ...replacing(node, 'library', renamed, 0.2),
  ];
}
