import type { Field } from '../../contracts/field.js';
import { overlaps } from '../../records/collation.js';
import { formatDecimal } from '../../records/number.js';
import type { DataItem, Literal } from '../data/data-item.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { isAction, receiversOf, referencesAfter } from '../procedure/operands.js';
import type { Expression, Reference, Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn, statementsOf } from '../procedure/walk.js';
import { lineage } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { CallRecord } from './call-record.js';

/** The texts of true and false that programs use. */
const TRUTHS = [
  ['Y', 'N'],
  ['1', '0'],
  ['T', 'F'],
  ['YES', 'NO'],
  ['TRUE', 'FALSE'],
  ['true', 'false'],
] as const;

/** With one character for each byte, and no trailing spaces. */
export function literalText(literal: Literal): string | undefined {
  if (literal.kind === 'number') return formatDecimal(literal.value, literal.scale);
  if (literal.kind === 'string') return literal.bytes.trimEnd();
  if (literal.name === 'SPACE') return '';
  return literal.name === 'ZERO' ? '0' : undefined;
}

const REPLACING = ['MOVE', 'COMPUTE', 'INITIALIZE', 'SET', 'ACCEPT', 'STRING', 'UNSTRING'];

/** The receivers whose earlier content has no bearing on what they get. */
function overwrittenBy(statement: Statement): Reference[] {
  if (statement.kind !== 'action') return [];
  const { verb, keywords } = statement;
  const isCounting = keywords.has('UP') || keywords.has('DOWN');
  if (isCounting || !(REPLACING.includes(verb) || keywords.has('GIVING'))) return [];
  const counters = referencesAfter(statement, 'POINTER', 'TALLYING');
  return receiversOf(statement).filter((receiver) => !counters.includes(receiver));
}

/** An item of which only parts are ever replaced passes the rest on, and so is an input. */
function neverRead(receivers: readonly Reference[]): Set<Reference> {
  const whole = new Set(receivers.flatMap(({ item, slice }) => (item && !slice ? [item] : [])));
  return new Set(
    receivers.filter(({ item, slice }) => !slice || (item && lineage(item).some((one) => whole.has(one)))),
  );
}

/** The operands that a statement moves one to the other, or compares. */
function pairsIn(statement: Statement): Expression[][] {
  if (isAction(statement, 'MOVE')) return [statement.operands.map(({ value }) => value)];
  return comparisonsOf(statement).flatMap((test) => (test.kind === 'relation' ? [[test.left, test.right]] : []));
}

/** What a subprogram's own statements do with the items of its call. */
export class ItemUses {
  /** Each field of the call that it sets. */
  readonly set: readonly Field[];
  private readonly read: readonly Field[];
  private readonly literals = new Map<DataItem, Literal[]>();

  constructor({ procedure }: Program, record: CallRecord) {
    const statements = statementsOf(procedure);
    const fieldsOf = (references: readonly Reference[]): Field[] => {
      const items = new Set(references.flatMap(({ item, condition }) => item ?? condition?.parent ?? []));
      const namesCode = references.some(({ name, item }) => !item && name[0] === 'RETURN-CODE');
      return [...[...items].flatMap((item) => record.fieldOf(item) ?? []), ...(namesCode ? [record.returnCode] : [])];
    };
    this.set = fieldsOf(
      statements.flatMap((one) => (one.kind === 'action' && one.verb !== 'CALL' ? receiversOf(one) : [])),
    );
    const overwritten = neverRead(statements.flatMap(overwrittenBy));
    const references = statements.flatMap(expressionsOf).flatMap(referencesIn);
    this.read = fieldsOf(references.filter((reference) => !overwritten.has(reference)));
    for (const operands of statements.flatMap(pairsIn)) {
      const literals = operands.flatMap((one) => (one.kind === 'literal' ? [one.literal] : []));
      for (const item of operands.flatMap((one) => (one.kind === 'reference' && one.item ? [one.item] : [])))
        this.literals.set(item, [...(this.literals.get(item) ?? []), ...literals]);
    }
  }

  isSet(field: Field): boolean {
    return this.set.some((other) => overlaps(field, other));
  }

  isRead(field: Field): boolean {
    return this.read.some((other) => overlaps(field, other));
  }

  isOnlySet(field: Field): boolean {
    return this.isSet(field) && !this.isRead(field);
  }

  /** The texts of true and false, if the constants that the item meets leave no doubt. One that is set needs both. */
  truthsOf(item: DataItem, field: Field): readonly [string, string] | undefined {
    const named = item.conditions.flatMap(({ values, whenFalse }) => [...values.map(({ from }) => from), whenFalse]);
    const literals = [...named, ...(this.literals.get(item) ?? [])].filter((literal) => literal !== undefined);
    const texts = new Set(literals.map(literalText));
    texts.delete('');
    const isNumber = 'digits' in field.type;
    const least = this.isSet(field) ? 2 : 0;
    return TRUTHS.find(
      (pair) =>
        (!isNumber || pair[0] === '1') &&
        texts.size >= least &&
        [...texts].every((text) => pair.some((one) => one === text)),
    );
  }
}
