import type { Link } from '../../contracts/program-model.js';
import { formatDecimal } from '../../records/number.js';
import type { DataItem, Literal } from '../data/data-item.js';
import { ARITHMETIC_VERBS } from '../procedure/arithmetic.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { isAction, operandsAfter, receiversOf, referencesAfter } from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { expressionsOf, operandsOfTest, partsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { descendants, lineage } from '../program/item-tree.js';
import { linkArguments } from './link-arguments.js';
import type { Moves } from './moves.js';
import { findSameFields } from './same-fields.js';
import { addSampleDocuments } from './sample-documents.js';

/** Numbers as decimals, and texts with one character for each byte. */
export function constantsOf(literals: Iterable<Literal>): Link {
  const [numbers, texts] = [new Set<string>(), new Set<string>()];
  for (const literal of literals) {
    if (literal.kind === 'number') numbers.add(formatDecimal(literal.value, literal.scale));
    else if (literal.kind === 'string') texts.add(literal.bytes);
    else if (literal.name === 'SPACE') texts.add('');
    else if (literal.name === 'ZERO') numbers.add('0');
  }
  return { numbers: [...numbers], texts: [...texts] };
}

function itemOf(expression: Expression | undefined): DataItem | undefined {
  return expression?.kind === 'reference' ? (expression.item ?? expression.condition?.parent) : undefined;
}

/** What the procedure division does with each item's value. Items that are moved or compared together are linked. */
export class ValueLinks {
  readonly read = new Set<DataItem>();
  readonly testedNumeric = new Set<DataItem>();
  readonly testedLowValues = new Set<DataItem>();
  /** Items whose value can reach a condition, and those that stand in one. */
  readonly deciding = new Set<DataItem>();
  readonly tested = new Set<DataItem>();
  /** Pairs of items that are compared with each other. */
  readonly compared: [DataItem, DataItem][] = [];
  /** Each item with a constant that it is tested to be. */
  readonly equalled: [DataItem, Literal][] = [];
  readonly constants: Literal[] = [];
  private readonly parents = new Map<DataItem, DataItem>();
  private readonly met: [DataItem, Literal][] = [];

  constructor(application: Application, moves: Moves) {
    const { statements } = application;
    for (const statement of statements) this.note(statement);
    for (const { from, to } of moves.all) if (from.type && to.type) this.join(from, to);
    for (const item of new Set([...this.read, ...this.parents.keys()])) {
      const values = item.conditions.flatMap((condition) => condition.values).flatMap(({ from, thru }) => [from, thru]);
      for (const literal of [item.value, ...values]) if (literal) this.met.push([item, literal]);
    }
    this.constants.push(...this.met.map(([, literal]) => literal));
    linkArguments(application, this);
    addSampleDocuments(application, this);
    this.findDeciding(statements, moves);
    for (const items of findSameFields(application)) this.share(items);
  }

  private share(items: readonly DataItem[]): void {
    for (const set of [this.testedNumeric, this.deciding])
      if (items.some((item) => set.has(item))) for (const item of items) set.add(item);
    for (const item of items) this.join(items[0] ?? item, item);
  }

  /** The item that stands for all that are linked with this one. */
  leader(item: DataItem): DataItem {
    const parent = this.parents.get(item);
    if (!parent || parent === item) return item;
    const leader = this.leader(parent);
    this.parents.set(item, leader);
    return leader;
  }

  join(a: DataItem, b: DataItem): void {
    const leader = this.leader(a);
    this.parents.set(this.leader(b), leader).set(leader, leader);
  }

  addConstant(item: DataItem, literal: Literal): void {
    this.met.push([item, literal]);
    this.constants.push(literal);
  }

  /** The constants that each leader's items meet. Ask once every join is made. */
  literalsByLeader(): Map<DataItem, Literal[]> {
    const found = new Map<DataItem, Literal[]>();
    for (const [item, literal] of this.met)
      found.set(this.leader(item), [...(found.get(this.leader(item)) ?? []), literal]);
    return found;
  }

  private note(statement: Statement): void {
    const overwritten = isAction(statement, 'MOVE', 'INITIALIZE', 'READ', 'RETURN') ? receiversOf(statement) : [];
    for (const part of expressionsOf(statement).flatMap(partsOf)) {
      if (part.kind === 'literal' && !isAction(statement, 'DISPLAY', 'CALL')) this.constants.push(part.literal);
      const item = itemOf(part);
      if (item && !overwritten.some((receiver) => receiver === part)) this.read.add(item);
    }
    if (isAction(statement, 'MOVE', 'INSPECT', 'UNSTRING')) {
      const literals = operandsAfter(statement, '', 'FOR', 'DELIMITED', 'REPLACING', 'BEFORE', 'AFTER');
      const subjects = referencesAfter(statement, statement.verb === 'MOVE' ? 'TO' : '');
      for (const literal of literals) for (const subject of subjects) this.meet(subject, literal);
    }
    for (const test of comparisonsOf(statement)) {
      for (const reference of operandsOfTest(test).flatMap(referencesIn))
        if (reference.item) this.tested.add(reference.item);
      const subject = test.kind === 'class' && test.name === 'NUMERIC' ? itemOf(test.subject) : undefined;
      if (subject) this.testedNumeric.add(subject);
      if (test.kind !== 'relation') continue;
      const [left, right] = [itemOf(test.left), itemOf(test.right)];
      if (left && right) {
        this.compared.push([left, right]);
        this.join(left, right);
      }
      for (const [side, other] of [
        [test.left, test.right],
        [test.right, test.left],
      ] as const) {
        this.meet(side, other);
        const compared =
          side.kind === 'reference' && !side.slice && ['=', '<>'].includes(test.operator) ? itemOf(side) : undefined;
        if (compared && other.kind === 'literal') this.equalled.push([compared, other.literal]);
        const isLow =
          other.kind === 'literal' && other.literal.kind === 'figurative' && other.literal.name === 'LOW-VALUE';
        const item = itemOf(side);
        if (item && isLow) this.testedLowValues.add(item);
      }
    }
  }

  private meet(subject: Expression, other: Expression): void {
    const item = itemOf(subject);
    if (item && other.kind === 'literal') this.met.push([item, other.literal]);
  }

  private findDeciding(statements: readonly Statement[], moves: Moves): void {
    const sources = new Map<DataItem, DataItem[]>();
    for (const item of this.tested) this.deciding.add(item);
    for (const statement of statements) {
      if (statement.kind !== 'action') continue;
      const used = statement.operands.flatMap(({ value }) => referencesIn(value)).flatMap(({ item }) => item ?? []);
      if (isAction(statement, ...ARITHMETIC_VERBS)) for (const item of used) this.deciding.add(item);
      if (statement.sql) for (const { item } of referencesAfter(statement, 'USING')) if (item) this.deciding.add(item);
      for (const { item } of receiversOf(statement))
        if (item) sources.set(item, [...(sources.get(item) ?? []), ...used]);
    }
    for (const item of this.deciding) {
      const related = item.type
        ? lineage(item).filter((holder) => holder.size <= 32 || holder === item)
        : descendants(item);
      for (const part of related) {
        for (const source of [...(sources.get(part) ?? []), ...moves.to(part).map(({ from }) => from)])
          this.deciding.add(source);
      }
    }
  }
}
