import { LITERAL_OR_COMMENT } from '../java-text.js';
import { constantAround, isValue, isVariableUse, type JavaNode, LOOP_KINDS } from '../java-tree.js';
import { standsAlone } from '../trace-probes.js';
import { around, PROBE, type Wrap } from '../weave.js';
import { type Edit, insertionPoint, withPart } from './edit.js';

/** The id of the wraps that count a loop's steps. An edit's id is its index. */
const COUNTER = -1;

/** A text block as a plain literal with the same value. */
export function withoutTextBlock(literal: string): string {
  if (!literal.startsWith('"""')) return literal;
  const lines = literal
    .slice(3, -3)
    .split(/\r\n?|\n/)
    .slice(1);
  const counted = lines.filter((line, at) => line.trim() !== '' || at === lines.length - 1);
  const indent = Math.min(...counted.map((line) => line.length - line.trimStart().length));
  const text = lines.map((line) => line.slice(indent).trimEnd()).join('\n');
  const escapes: Readonly<Record<string, string>> = { '\\\n': '', '\n': '\\n', '"': '\\"' };
  return `"${text.replace(/\\[\s\S]|["\n]/g, (found) => escapes[found] ?? found)}"`;
}

function onOneLine(java: string): string {
  return java
    .replace(LITERAL_OR_COMMENT, (text) => (text.startsWith('/') ? ' ' : withoutTextBlock(text)))
    .replace(/\s*[\r\n]\s*/g, ' ');
}

function switchValue(node: JavaNode, id: number, text: string): Wrap {
  const call = node.parent?.kind === 'LAMBDA_EXPRESSION' ? `${PROBE}.same` : '';
  return around(node, id, `${call}(${PROBE}.on(${id}) ? (${onOneLine(text)}) : (`, '))');
}

function switchStatement(node: JavaNode, id: number, text: string): Wrap {
  return around(node, id, `{ if (${PROBE}.on(${id})) { ${onOneLine(text)} } else `, ' }');
}

/** Another source may not import the class of a constant. */
function withTypeNamed({ kind, type }: JavaNode, text: string): string {
  return kind === 'NEW_CLASS' ? text.replace(/^new\s+[\w$.]+/, () => `new ${type}`) : text;
}

function wrapsOf(edit: Edit, id: number, nodes: readonly JavaNode[]): Wrap[] {
  const { node, how, text } = edit;
  const { parent } = node;
  if (how !== 'replace') {
    const at = insertionPoint(edit);
    return [{ id, node, start: at, end: at, before: `if (${PROBE}.on(${id})) { ${onOneLine(text)} } `, after: '' }];
  }
  const constant = constantAround(node);
  const [value] = constant?.children ?? [];
  // A constant is made once, so the edit is made wherever it is read.
  if (constant && value) {
    const uses = nodes.filter((use) => use.symbol === constant.symbol && isVariableUse(use) && isValue(use));
    const changed = withTypeNamed(value, withPart(value, node, text));
    return uses.filter((use) => !constantAround(use)).map((use) => switchValue(use, id, changed));
  }
  if (parent?.kind === 'EXPRESSION_STATEMENT')
    return standsAlone(parent) ? [switchStatement(parent, id, `${text};`)] : [];
  return [node.type === '' ? switchStatement(node, id, text) : switchValue(node, id, text)];
}

/** Wraps that build many edits into one copy of a port. Each is off until the shared page names it. */
export function switchEdits(edits: readonly Edit[], nodes: readonly JavaNode[]): Wrap[] {
  const bodies = nodes.flatMap(({ kind, children }) =>
    LOOP_KINDS.includes(kind) ? (children.at(kind === 'DO_WHILE_LOOP' ? 0 : -1) ?? []) : [],
  );
  const counters = bodies.map((body) => around(body, COUNTER, `{ ${PROBE}.step(); `, ' }'));
  return [...counters, ...edits.flatMap((edit, id) => wrapsOf(edit, id, nodes))];
}
