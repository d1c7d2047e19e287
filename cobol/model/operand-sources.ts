import type { OperandSource } from '../../contracts/program-model.js';
import { formatDecimal } from '../../records/number.js';
import type { DataItem, Literal } from '../data/data-item.js';
import { ARITHMETIC_VERBS } from '../procedure/arithmetic.js';
import type { ActionStatement } from '../procedure/operands.js';
import { isAction, operandsAfter, receiversOf } from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import type { BranchPlaces } from './branch-places.js';
import type { Moves } from './moves.js';

const MAX_NAMES = 12;
const MAX_SETTERS = 64;

interface Setter {
  readonly statement: Statement;
  /** Absent where it is not a constant that is stored. */
  readonly literal?: Literal;
  readonly counts: boolean;
  readonly sums: boolean;
}

/** A literal in a form in which the ways of writing one value are equal. */
function spelt(literal: Literal): string {
  if (literal.kind === 'figurative') return literal.name === 'ZERO' ? '0' : literal.name.replace('SPACE', '');
  const text = literal.kind === 'number' ? formatDecimal(literal.value, literal.scale) : literal.bytes.trimEnd();
  return /^\d+(\.\d+)?$/.test(text) ? String(Number(text)) : text;
}

function itemsIn(expression: Expression): DataItem[] {
  if (expression.kind === 'literal') return [];
  if (expression.kind !== 'reference') return expression.parts.flatMap(itemsIn);
  const item = expression.item ?? expression.condition?.parent;
  return item ? [item] : [];
}

/** `ADD 1 TO N`, `COMPUTE N = N + 1` or `SET N UP BY 1`. A wrong guess costs only a few cases. */
function addsOne(statement: ActionStatement, item: DataItem): boolean {
  const leaves = (one: Expression): Expression[] =>
    one.kind === 'literal' || one.kind === 'reference' ? [one] : one.parts.flatMap(leaves);
  const others = statement.operands
    .flatMap(({ value }) => leaves(value))
    .filter((one) => one.kind !== 'reference' || one.item !== item);
  const isOne = (one: Expression): boolean => one.kind === 'literal' && spelt(one.literal) === '1';
  const adds = ['ADD', 'COMPUTE'].includes(statement.verb) || statement.keywords.has('UP');
  return adds && others.some(isOne);
}

/** `ADD A TO N`, `SUBTRACT A FROM N` or `COMPUTE N = N + A`. A wrong guess costs only a few cases. */
function addsItem(statement: ActionStatement, item: DataItem): boolean {
  const items = statement.operands.flatMap(({ value }) => itemsIn(value));
  const mentions = items.filter((one) => one === item).length;
  const isPlain = statement.verb !== 'COMPUTE' && !statement.keywords.has('GIVING');
  const isSum = ['ADD', 'SUBTRACT', 'COMPUTE'].includes(statement.verb);
  return isSum && mentions < items.length && (isPlain || mentions > 1);
}

/** Tells the search where the operands of a condition come from, so that it can change them there. */
export class OperandSources {
  private readonly setters = new Map<DataItem, Setter[]>();
  private readonly computed = new Set<DataItem>();
  private readonly ancestors = new Map<DataItem, DataItem[]>();

  constructor(
    application: Application,
    private readonly moves: Moves,
    private readonly places: BranchPlaces,
  ) {
    for (const statement of application.statements) if (statement.kind === 'action') this.note(statement);
  }

  private note(statement: ActionStatement): void {
    const [sent] = isAction(statement, 'MOVE') ? operandsAfter(statement, '') : [];
    const isArithmetic = ARITHMETIC_VERBS.includes(statement.verb) || sent?.kind === 'function';
    if (!sent && !isArithmetic && statement.verb !== 'SET') return;
    for (const { item: own, condition } of receiversOf(statement)) {
      const item = own ?? condition?.parent;
      if (!item) continue;
      if (isArithmetic) this.computed.add(item);
      const literal = sent?.kind === 'literal' ? sent.literal : condition?.values[0]?.from;
      const setter = { statement, literal, counts: addsOne(statement, item), sums: addsItem(statement, item) };
      if (!this.setters.get(item)?.push(setter)) this.setters.set(item, [setter]);
    }
  }

  /** The item, and those whose values are moved to it, the nearest first. */
  private ancestorsOf(item: DataItem): DataItem[] {
    const known = this.ancestors.get(item);
    if (known) return known;
    const found = new Set([item]);
    for (const one of found) {
      if (found.size > 8 * MAX_NAMES) break;
      for (const { from } of this.moves.to(one)) found.add(from);
    }
    this.ancestors.set(item, [...found]);
    return [...found];
  }

  readonly of = (operand: Expression, other: Expression | undefined): OperandSource | null => {
    const items = itemsIn(operand);
    if (items.length === 0) return null;
    const ancestors = items.flatMap((item) => this.ancestorsOf(item));
    const wanted = other?.kind === 'literal' ? spelt(other.literal) : undefined;
    const setters = items.flatMap((item) => this.setters.get(item) ?? []);
    const counting = setters.filter(({ counts }) => counts);
    const summing = ancestors.flatMap((item) => this.setters.get(item) ?? []).filter(({ sums }) => sums);
    const isSame = ({ literal }: Setter): boolean => literal !== undefined && spelt(literal) === wanted;
    const branchesOf = (some: readonly Setter[]): number[] =>
      [...new Set(some.flatMap(({ statement }) => this.places.within(statement)))].slice(0, MAX_SETTERS);
    return {
      names: [...new Set(ancestors.map(({ name }) => name))].slice(0, MAX_NAMES),
      is_computed: operand.kind !== 'reference' || ancestors.some((item) => this.computed.has(item)),
      set_same: branchesOf(setters.filter(isSame)),
      set_other: branchesOf(setters.filter((setter) => !isSame(setter))),
      ...(counting.length > 0 && { counted_in: branchesOf(counting) }),
      ...(summing.length > 0 && { summed_in: branchesOf(summing) }),
    };
  };
}
