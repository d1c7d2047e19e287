// JOINKEYS, JOIN and REFORMAT.

import { reason } from '../../contracts/reason.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { parseOperands, subparameters } from '../operands.js';
import type { ControlStatement, Symbols } from './control-cards.js';
import { byteOf, faulty, Items, requireKnown, unsupported } from './control-cards.js';
import type { Copy } from './reformat.js';
import type { SortPlan } from './sort-plan.js';
import { parseSort } from './sort-plan.js';

/** One of the two files. Its plan sorts it by the keys, or checks that it is sorted. */
export interface JoinSide {
  readonly dd: string;
  readonly plan: SortPlan;
  /** Whether its records that have no partner are kept. */
  readonly keepsUnpaired: boolean;
  /** NOSEQCK. */
  readonly isUnchecked: boolean;
}

/** A field of the joined record, from one side. One with no side is the `?`, which tells the sides that are there. */
export interface JoinedField extends Copy {
  readonly side?: number;
}

export interface JoinPlan {
  readonly sides: readonly [JoinSide, JoinSide];
  readonly keepsPaired: boolean;
  /** Without REFORMAT, the unpaired records of one side are kept as they are. */
  readonly fields?: readonly JoinedField[];
  readonly fill: KindedBytes;
}

/** The statements of a DD. There are none if the step does not have it. */
export type Controls = (dd: string) => ControlStatement[];

export function isOfJoin({ verb }: ControlStatement): boolean {
  return /^(JOINKEYS|JOIN|REFORMAT)$/.test(verb);
}

const JOINKEYS_OPERAND = /^(FILES?|F[12]|FIELDS|SORTED|NOSEQCK|TASKID|INCLUDE|OMIT|STOPAFT|TYPE)$/;

/** Keys are compared byte by byte. */
function sortFields(value: string | undefined, symbols: Symbols): string {
  const items = new Items(subparameters(value), symbols);
  const keys: string[] = [];
  while (!items.isDone) {
    const { offset, size, written = 'CH' } = items.place();
    if (written !== 'CH' && written !== 'BI')
      unsupported(reason('unsupported-in-statement', { word: written, statement: 'JOINKEYS' }));
    keys.push(`${offset + 1},${size},CH,${items.next()}`);
  }
  return `FIELDS=(${keys})`;
}

function parseSide(
  number: number,
  statements: readonly ControlStatement[],
  controls: Controls,
  symbols: Symbols,
): Omit<JoinSide, 'keepsUnpaired'> {
  const file = `F${number}`;
  const names = (operand: string): boolean =>
    operand.startsWith(`${file}=`) || operand.replace(/^FILES?=/, '') === file;
  const [own, second] = statements.filter(({ verb, operands }) => verb === 'JOINKEYS' && operands.some(names));
  if (!own || second) faulty(reason('join-side-missing', { file }));
  requireKnown(own.operands, JOINKEYS_OPERAND, 'JOINKEYS');
  const { keywords, positional } = parseOperands(own.operands);
  const isSorted = positional.includes('SORTED');
  const dd = `${keywords.get('TASKID') ?? 'JN'}${file}CNTL`;
  const filters = ['INCLUDE', 'OMIT'].flatMap((verb) =>
    keywords.has(verb) ? { verb, operands: [`COND=${keywords.get(verb)}`] } : [],
  );
  // The operands of JOINKEYS win over the statements of the DD.
  const more = controls(dd).filter(({ verb }) => filters.length === 0 || !/^(INCLUDE|OMIT)$/.test(verb));
  requireKnown(
    more.map(({ verb }) => verb),
    /^(INCLUDE|OMIT|INREC|SUM|OPTION|RECORD|DEBUG)$/,
    dd,
  );
  const sort = { verb: isSorted ? 'MERGE' : 'SORT', operands: [sortFields(keywords.get('FIELDS'), symbols)] };
  const options = { verb: 'OPTION', operands: own.operands.filter((operand) => operand.startsWith('STOPAFT=')) };
  const plan = parseSort([sort, options, ...filters, ...more], symbols);
  const word = ['COPY', ...(isSorted ? ['STOPAFT', 'SKIPREC'] : [])].find((name) => plan.options.has(name));
  if (word) unsupported(reason('unsupported-in-statement', { word, statement: `JOINKEYS ${file}` }));
  return { dd: keywords.get(file) ?? `SORTJN${file}`, plan, isUnchecked: positional.includes('NOSEQCK') };
}

function parseFields(value: string | undefined, symbols: Symbols): JoinedField[] {
  const items = new Items(subparameters(value), symbols);
  const fields: JoinedField[] = [];
  let side: number | undefined;
  for (let to = 0; !items.isDone; to += fields.at(-1)?.size ?? 0) {
    const [, number, rest = ''] = /^F([12]):(.*)$/s.exec(items.peek()) ?? [];
    if (number) {
      side = Number(number) - 1;
      items.next();
      items.putBack(rest);
    }
    if (!items.hasField && /^\d+$/.test(items.peek())) unsupported(reason('unsupported-variable-join'));
    if (items.peek() === '?') {
      items.next();
      fields.push({ from: 0, to, size: 1 });
      continue;
    }
    const { offset, size } = items.place();
    if (side === undefined) faulty(reason('join-field-without-file'));
    fields.push({ side, from: offset, to, size });
  }
  return fields;
}

/** Undefined if none of the statements is about a join. */
export function parseJoin(
  all: readonly ControlStatement[],
  controls: Controls,
  symbols: Symbols,
): JoinPlan | undefined {
  const statements = all.filter(isOfJoin);
  if (statements.length === 0) return undefined;
  const operandsOf = (verb: string): readonly string[] | undefined =>
    statements.find((one) => one.verb === verb)?.operands;
  const join = operandsOf('JOIN');
  const reformat = operandsOf('REFORMAT');
  requireKnown(join ?? [], /^(UNPAIRED|F1|F2|ONLY)$/, 'JOIN');
  requireKnown(reformat ?? [], /^(FIELDS|FILL)$/, 'REFORMAT');
  const side = (number: number): JoinSide => ({
    ...parseSide(number, statements, controls, symbols),
    keepsUnpaired: join !== undefined && (join.includes(`F${number}`) || !join.includes(`F${3 - number}`)),
  });
  const sides = [side(1), side(2)] as const;
  const [first, second] = sides.map(({ plan }) =>
    plan.keys.map(({ size, descending }) => `${size} ${descending}`).join(),
  );
  if (first !== second) faulty(reason('join-keys-unlike'));
  const keepsPaired = !join?.includes('ONLY');
  if (!reformat && (keepsPaired || sides.every(({ keepsUnpaired }) => keepsUnpaired)))
    faulty(reason('join-reformat-missing'));
  const { keywords } = parseOperands(reformat ?? []);
  const fields = reformat && parseFields(keywords.get('FIELDS'), symbols);
  return { sides, keepsPaired, fields, fill: byteOf('FILL', keywords.get('FILL') ?? "C' '", symbols) };
}

export function joinedLength(fields: readonly JoinedField[]): number {
  return fields.reduce((sum, { size }) => sum + size, 0);
}
