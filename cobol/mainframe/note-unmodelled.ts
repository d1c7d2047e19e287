// The entries of the register that are not modelled, and that a statement shows by its form.

import type { DataItem } from '../data/data-item.js';
import type { Rewrites } from '../probes/rewrites.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { Labels } from '../procedure/labels.js';
import { isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { expressionsOf, partsOf, statementsIn, statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { readsAddress } from './address-numbers.js';

interface Move {
  readonly from: Expression;
  readonly to: DataItem;
}

type Recogniser = (statement: Statement) => boolean;

const has =
  (verb: string, ...keywords: string[]): Recogniser =>
  (statement) =>
    isAction(statement, verb) && keywords.some((keyword) => statement.keywords.has(keyword));

const partsIn = (statement: Statement): Expression[] => expressionsOf(statement).flatMap(partsOf);

/** The item that an operand names whole. */
const itemOf = (operand: Expression | undefined): DataItem | undefined =>
  operand?.kind === 'reference' && !operand.slice ? operand.item : undefined;

const isNumber = (item: DataItem | undefined): boolean => /^(zoned|packed|binary)$/.test(item?.type?.kind ?? '');

function namesCompileTime(part: Expression): boolean {
  if (part.kind === 'reference') return !part.item && part.name[0] === 'WHEN-COMPILED';
  return part.kind === 'function' && part.name === 'WHEN-COMPILED';
}

function movesOf(statement: Statement): Move[] {
  if (!isAction(statement, 'MOVE')) return [];
  const receivers = referencesAfter(statement, 'TO').flatMap((to) => itemOf(to) ?? []);
  return operandsAfter(statement, '').flatMap((from) => receivers.map((to) => ({ from, to })));
}

const withoutCounts = (item: DataItem | undefined): string => item?.picture?.replace(/\(\d+\)/g, '') ?? '';

function repeatsUnevenly({ from, to }: Move): boolean {
  if (from.kind !== 'literal' || from.literal.kind !== 'string' || !from.literal.all) return false;
  if (to.type?.kind === 'text') return /[B0/]/.test(withoutCounts(to)) && from.literal.bytes.trim() !== '';
  return isNumber(to) && new Set(from.literal.bytes).size > 1;
}

function readsInsertedZero({ from, to }: Move): boolean {
  const sender = itemOf(from);
  const isDeEdited = sender?.type?.kind === 'edited' && (isNumber(to) || to.type?.kind === 'edited');
  return isDeEdited && withoutCounts(sender).includes('0');
}

function spellsLength({ from, to }: Move): boolean {
  return from.kind === 'function' && from.name === 'LENGTH OF' && to.type?.kind === 'text';
}

function comparesSignAsText(statement: Statement): boolean {
  const hasSeparateSign = (operand: Expression): boolean => {
    const type = itemOf(operand)?.type;
    return type?.kind === 'zoned' && type.sign_separate;
  };
  const isText = (operand: Expression): boolean =>
    operand.kind === 'literal' ? operand.literal.kind === 'string' : itemOf(operand)?.type?.kind === 'text';
  return comparisonsOf(statement).some(
    (test) =>
      test.kind === 'relation' && [test.left, test.right].some(hasSeparateSign) && [test.left, test.right].some(isText),
  );
}

/** An index item holds a distance in bytes, which means another entry in a table whose entries have another size. */
function crossesTables({ names, procedure }: Program): Recogniser {
  const entrySize = (operand: Expression | undefined): number | undefined =>
    operand?.kind === 'reference' && !operand.item ? names.indexes.get(operand.name[0] ?? '')?.size : undefined;
  const settings = (statement: Statement): { to: Expression; from?: Expression }[] =>
    isAction(statement, 'SET')
      ? operandsAfter(statement, '').map((to) => ({ to, from: operandsAfter(statement, 'TO')[0] }))
      : [];
  const saved = statementsOf(procedure)
    .flatMap(settings)
    .filter(({ to, from }) => itemOf(to)?.type?.kind === 'address' && entrySize(from));
  return (statement) =>
    settings(statement).some(({ to, from }) => {
      const sizes = saved.filter((one) => itemOf(one.to) === itemOf(from)).map((one) => entrySize(one.from));
      return entrySize(to) !== undefined && sizes.length > 0 && !sizes.includes(entrySize(to));
    });
}

/** The PERFORMs that stand in the one paragraph which they perform. */
function performsItself({ procedure: { paragraphs } }: Program): Recogniser {
  const labels = new Labels(paragraphs);
  const found = paragraphs.flatMap(({ sentences }, at) =>
    statementsIn(sentences).filter((statement) => {
      const range = statement.kind === 'perform' && statement.range && labels.findRange(statement.range, at);
      return range && range.first === at && range.last === at;
    }),
  );
  return (statement) => found.includes(statement);
}

function recognisers(program: Program): Record<string, Recogniser> {
  return {
    'open-reversed': has('OPEN', 'REVERSED'),
    'close-reel': has('CLOSE', 'REEL', 'UNIT'),
    'stop-literal': (statement) => isAction(statement, 'STOP') && !statement.keywords.has('RUN'),
    'function-random': (statement) =>
      partsIn(statement).some((part) => part.kind === 'function' && part.name === 'RANDOM'),
    'when-compiled': (statement) => partsIn(statement).some(namesCompileTime),
    'repeated-literal': (statement) => movesOf(statement).some(repeatsUnevenly),
    'inserted-zero': (statement) => movesOf(statement).some(readsInsertedZero),
    'length-as-text': (statement) => movesOf(statement).some(spellsLength),
    'sign-as-text': comparesSignAsText,
    'address-value': readsAddress(program),
    'index-item': crossesTables(program),
    'recursive-perform': performsItself(program),
  };
}

export function noteUnmodelled(program: Program, rewrites: Rewrites): void {
  const known = Object.entries(recognisers(program));
  for (const statement of statementsOf(program.procedure)) {
    for (const [id, isReached] of known) if (isReached(statement)) rewrites.note(id, statement);
  }
}
