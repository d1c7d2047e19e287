// Random text is never JSON or XML. So an item that is parsed is given documents as its constants.

import { formatDecimal } from '../../records/number.js';
import type { DataItem, Literal } from '../data/data-item.js';
import { referencesAfter } from '../procedure/operands.js';
import type { Application } from '../program/application.js';
import type { Program } from '../program/program.js';
import { isMarkup, type MarkupNode, type MarkupStatement, markupTree, nodesIn } from '../semantics/markup-tree.js';

const MAX_SAMPLES = 150;
const MAX_ENTRIES = 3;
const XML_NAME = /^[A-Za-z_][\w.-]*$/;
const XML_TEXTS = ['A', '1', '0', '12.50', '999999', '', 'A &amp; B'];

interface Links {
  readonly deciding: Set<DataItem>;
  leader(item: DataItem): DataItem;
  literalsByLeader(): Map<DataItem, Literal[]>;
  addConstant(item: DataItem, literal: Literal): void;
}
type Met = (item: DataItem) => readonly Literal[];

function textsOf(literals: readonly Literal[]): string[] {
  return literals.flatMap((literal) =>
    literal.kind === 'string' && /^[ -~]*$/.test(literal.bytes) ? [literal.bytes.trimEnd()] : [],
  );
}

/** The JSON values to try for an elementary item, the usual one first. */
function valuesOf({ markup }: MarkupStatement, item: DataItem, met: Met): string[] {
  const { type, size, lengthLimit } = item;
  if (markup.booleans.has(item)) return ['true', 'false', 'null'];
  if (!type || !('digits' in type)) {
    const full = 'Z'.repeat(lengthLimit ? 1 : size);
    return type?.kind === 'float'
      ? ['1.5', '0']
      : ['A', ...textsOf(met(item)), '', full, null].map((text) => JSON.stringify(text));
  }
  const near = met(item).flatMap((literal) =>
    literal.kind === 'number' ? [-1n, 0n, 1n].map((step) => formatDecimal(literal.value + step, literal.scale)) : [],
  );
  const most = 10n ** BigInt(type.digits) - 1n;
  const own = [most, 0n, 5n, ...(type.signed ? [-most] : [])].map((value) => formatDecimal(value, type.scale));
  return ['1', ...near, ...own, '"A"', 'null'];
}

/** Undefined where no item under it has a value. */
function jsonOf(
  node: MarkupNode,
  valueFor: (node: MarkupNode) => string | undefined,
  entries: number,
): string | undefined {
  if (node.isLeftOut) return undefined;
  const members = node.children.flatMap((child) => jsonOf(child, valueFor, entries) ?? []);
  const object = members.length > 0 ? `{${members.join(',')}}` : undefined;
  const entry = node.item.type ? valueFor(node) : object;
  if (entry === undefined) return undefined;
  const count = Math.min(entries, node.item.occurs?.max ?? 1);
  const value = node.isTable ? `[${Array(count).fill(entry).join(',')}]` : entry;
  return node.name === '' ? value : `${JSON.stringify(node.name)}:${value}`;
}

function jsonSamples(program: Program, statement: MarkupStatement, room: number, met: Met): string[] {
  const root = markupTree(program, statement);
  if (!root) return [];
  const documentOf = (valueFor: (node: MarkupNode) => string | undefined, entries = 1): string => {
    const text = jsonOf(root, valueFor, entries) ?? '';
    return root.name === '' ? text : `{${text}}`;
  };
  const values = new Map(
    nodesIn(root).flatMap((node) => (node.item.type ? [[node, valuesOf(statement, node.item, met)] as const] : [])),
  );
  const usual = (node: MarkupNode): string | undefined => values.get(node)?.[0];
  const changes = [...values].flatMap(([changed, own]) => own.map((value, rank) => ({ changed, value, rank })));
  const varied = changes
    .toSorted((a, b) => a.rank - b.rank)
    .slice(0, MAX_SAMPLES)
    .map(({ changed, value, rank }) => {
      const whole = documentOf((node) => (node === changed ? value : usual(node)));
      return rank > 0 && whole.length <= room ? whole : documentOf((node) => (node === changed ? value : undefined));
    });
  return [documentOf(usual), documentOf(usual, MAX_ENTRIES), ...varied];
}

/** What XML-TEXT is compared with may be the name of an element or of an attribute, or their text. */
function xmlSamples({ names }: Program, met: Met): string[] {
  const { item } = names.resolve(['XML-TEXT']);
  const texts = [...new Set(textsOf(item ? met(item) : []))].filter((text) => !/[<&"]/.test(text));
  const tags = texts.filter((text) => XML_NAME.test(text));
  const element = (tag: string, text: string): string => `<${tag}>${text}</${tag}>`;
  const all = (text: string): string => tags.map((tag) => element(tag, text)).join('');
  return [
    '<?xml version="1.0"?><a b="c"><!--d--><e>f</e></a>',
    ...['a', ...tags].map((outer) => element(outer, all('1'))),
    ...[...XML_TEXTS, ...texts].flatMap((text) => tags.flatMap((tag) => [element(tag, text), `<a ${tag}="${text}"/>`])),
  ];
}

export function addSampleDocuments({ members }: Application, links: Links): void {
  for (const { program, statements } of members) {
    for (const statement of statements.filter(isMarkup)) {
      const item = referencesAfter(statement, 'PARSE')[0]?.item;
      if (!item) continue;
      const literals = links.literalsByLeader();
      const met: Met = (one) => literals.get(links.leader(one)) ?? [];
      const samples =
        statement.verb === 'JSON' ? jsonSamples(program, statement, item.size, met) : xmlSamples(program, met);
      const fitting = [...new Set(samples)].filter((text) => text.length <= item.size && /^[ -~]+$/.test(text));
      for (const bytes of fitting.slice(0, MAX_SAMPLES)) links.addConstant(item, { kind: 'string', bytes, all: false });
      links.deciding.add(item);
    }
  }
}
