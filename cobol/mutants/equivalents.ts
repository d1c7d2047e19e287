// Shows that a mutant does what the original does in every valid case. What is not shown is a gap, so each rule may miss.
import type { Equivalence, Mutant } from '../../contracts/mutant.js';
import { parseDecimal } from '../../records/decimal.js';
import type { Literal } from '../data/data-item.js';
import type { Classified } from '../flow/classify-branches.js';
import type { SideTest } from '../flow/side-tests.js';
import { decimalType } from '../procedure/arithmetic.js';
import { impliedLiteral } from '../procedure/conditions.js';
import { isAction, operandsAfter, receiversOf } from '../procedure/operands.js';
import type { Condition, Expression, Reference, Relation, Statement } from '../procedure/tree.js';
import { isMeasured } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { StatementChange } from './list-changes.js';
import { overwrittenBy, UnreadItems } from './unread-items.js';

/** With more, following the flow again takes too long. */
const MAX_SIDE_TESTS = 2000;

/** A mutant in the terms of the tree. */
export type Planting = { readonly program: Program; readonly statement: Statement } & (
  | StatementChange
  | { readonly kind: 'condition'; readonly original: Condition; readonly changed: Condition }
);

function compared(left: Expression, operator: Relation, right: Literal): Condition {
  return { kind: 'relation', operator, left, right: impliedLiteral(right) };
}

function isZero(literal: Literal): boolean {
  return literal.kind === 'number' ? literal.value === 0n : literal.kind === 'figurative' && literal.name === 'ZERO';
}

/** The two operands of a MOVE with one receiver. */
function singleMove(statement: Statement | undefined): { from: Expression; to: Reference } | undefined {
  if (!statement || !isAction(statement, 'MOVE')) return undefined;
  const [from] = operandsAfter(statement, '');
  const [to, second] = receiversOf(statement);
  return from && to && !second && !to.slice ? { from, to } : undefined;
}

/** When a MOVE of a literal changes its receiver, if a comparison can tell. */
function changesReceiver(statement: Statement): Condition | undefined {
  const { from, to } = singleMove(statement) ?? {};
  if (from?.kind !== 'literal' || !to || isMeasured(to.item)) return undefined;
  const { literal } = from;
  const differs = compared(to, '<>', literal);
  const kind = to.item?.type?.kind;
  if (kind === 'text') return literal.kind === 'number' ? undefined : differs;
  if (!isZero(literal)) return undefined;
  if (kind === 'binary' || (!to.item && to.name[0] === 'RETURN-CODE')) return differs;
  if (kind !== 'zoned' && kind !== 'packed') return undefined;
  // Spaces may compare equal to zero.
  return {
    kind: 'or',
    left: { kind: 'not', condition: { kind: 'class', name: 'NUMERIC', subject: to } },
    right: differs,
  };
}

/** A test that holds wherever the mutant leaves the original's course. */
function departure(planting: Planting): SideTest | undefined {
  const { statement } = planting;
  if (planting.kind === 'condition') return { when: 'instead', of: planting.original, condition: planting.changed };
  if (planting.kind === 'narrow') {
    const { value = 0n } = parseDecimal(planting.modulus) ?? {};
    const left = compared(planting.receiver, '>=', { kind: 'number', value, scale: 0 });
    const right = compared(planting.receiver, '<=', { kind: 'number', value: -value, scale: 0 });
    return { when: 'after', of: statement, condition: { kind: 'or', left, right } };
  }
  const condition = planting.kind === 'drop' ? changesReceiver(statement) : undefined;
  return condition && { when: 'before', of: statement, condition };
}

function isSameNumber(a: Expression, b: Expression): boolean {
  if (a.kind === 'reference' && b.kind === 'reference') {
    const isPlain = (one: Reference): boolean =>
      one.subscripts.length === 0 && ['zoned', 'packed'].includes(decimalType(one)?.kind ?? '');
    return a.item === b.item && isPlain(a) && isPlain(b);
  }
  if (a.kind !== 'literal' || b.kind !== 'literal') return false;
  const [x, y] = [a.literal, b.literal];
  if (x.kind !== 'number' || y.kind !== 'number') return isZero(x) && isZero(y);
  return x.value * 10n ** BigInt(y.scale) === y.value * 10n ** BigInt(x.scale);
}

/** `IF A < B MOVE B TO A` does the same with `<=`, which only adds a move of the value that is there. */
function movesEqualValue(planting: Planting, unsure: Classified['unsure']): boolean {
  const { statement } = planting;
  if (planting.kind !== 'condition' || statement.kind !== 'if' || statement.no) return false;
  const { original, changed } = planting;
  if (original.kind !== 'relation' || changed.kind !== 'relation') return false;
  const isAtBoundary = original.operator !== changed.operator && !['=', '<>'].includes(original.operator);
  const [only, second] = statement.yes.statements;
  const move = singleMove(only);
  if (!isAtBoundary || !move || second) return false;
  const { left, right } = original;
  if ([left, right].some((side) => side.kind === 'reference' && side.item && unsure.has(side.item))) return false;
  const isMoved = (from: Expression, to: Expression): boolean =>
    isSameNumber(move.from, from) && isSameNumber(move.to, to);
  return isMoved(left, right) || isMoved(right, left);
}

/** The items whose values are all that the mutant can change. Empty if it can do more, such as divide by zero. */
function onlyChanged(planting: Planting): readonly Expression[] {
  const { statement } = planting;
  if (planting.kind === 'narrow' || planting.kind === 'shorten') return [planting.receiver];
  return planting.kind !== 'condition' && isAction(statement, 'MOVE') ? overwrittenBy(statement) : [];
}

/** The mutants, each with why it is equivalent where that can be shown. `plantings` are in the same order. */
export function withEquivalence(
  mutants: readonly Mutant[],
  plantings: readonly Planting[],
  flow: Pick<Classified, 'neverHeld' | 'unsure'>,
): Mutant[] {
  const departures = plantings.map(departure);
  const tests = departures.filter((test) => test !== undefined);
  const neverHeld = new Set<SideTest | undefined>(tests.length <= MAX_SIDE_TESTS ? flow.neverHeld(tests) : []);
  const programs = new Set(plantings.map(({ program }) => program));
  const unread = new Map([...programs].map((program) => [program, new UnreadItems(program)]));
  const whyEquivalent = (planting: Planting, index: number): Equivalence | undefined => {
    if (neverHeld.has(departures[index])) return planting.kind === 'condition' ? 'same-outcome' : 'same-value';
    if (movesEqualValue(planting, flow.unsure)) return 'equal-move';
    const changed = onlyChanged(planting);
    const isUnread = (one: Expression) => one.kind === 'reference' && unread.get(planting.program)?.has(one);
    return changed.length > 0 && changed.every(isUnread) ? 'never-read' : undefined;
  };
  const reasons = plantings.map(whyEquivalent);
  return mutants.map((mutant, index) => (reasons[index] ? { ...mutant, equivalent: reasons[index] } : mutant));
}
