import { parseDecimal } from '../../records/decimal.js';
import type { Literal } from '../data/data-item.js';
import { receiversOf } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import { descendants, inTable } from '../program/item-tree.js';
import type { Ending, SqlFact, SqlOutcomes } from '../sql/possible-codes.js';
import type { RowKey } from '../sql/row-keys.js';
import type { SqlAction } from '../sql/sql-call.js';
import { SQLSTATES } from '../sql/sqlcodes.js';
import { type DataNodes, setBytes } from './data-nodes.js';
import { either, type FlowNode } from './flow-node.js';
import { isText } from './known-values.js';
import { type Marks, SET } from './marks.js';
import type { Memory } from './memory.js';
import { integer, text } from './operands.js';
import type { Area } from './ranges/place.js';
import { keyOf, placeOf } from './ranges/place.js';
import { ifMarked, type TestNodes } from './test-nodes.js';

type RowFact = Extract<SqlFact, { rows: RowKey }>;

export interface SqlFlow {
  readonly outcomes: ReadonlyMap<Statement, SqlOutcomes>;
  /** The facts about rows on which some ending depends. */
  readonly facts: readonly (RowFact & { readonly flag: Area })[];
}

/** Undefined if a host variable has no fixed address. */
function markOf({ kind, rows }: RowFact, memory: Memory): { name: string; about: Area[] } | undefined {
  const names = [...rows.columns.keys()].sort();
  const about = names.flatMap((name) => {
    const item = rows.columns.get(name);
    return (item && memory.area(item, new Map())) ?? [];
  });
  const name = `${kind} ${rows.table.schema} ${rows.table.name} ${names} ${about.map((area) => keyOf(placeOf(area)))}`;
  return about.length === names.length ? { name, about } : undefined;
}

export function markRows(outcomes: SqlFlow['outcomes'], memory: Memory, marks: Marks): SqlFlow {
  const facts = new Map<string, SqlFlow['facts'][number]>();
  for (const { unless } of [...outcomes.values()].flatMap(({ endings }) => endings)) {
    if (!unless || unless.kind === 'obeys') continue;
    const mark = markOf(unless, memory);
    if (mark) facts.set(mark.name, { ...unless, flag: marks.add(mark.name, mark.about) });
  }
  return { outcomes, facts: [...facts.values()] };
}

/** Makes the nodes of SQL statements, within one call of one program. */
export class SqlNodes {
  /** Without `flow`, a statement may end with any SQLCODE. */
  constructor(
    private readonly data: DataNodes,
    private readonly tests: TestNodes,
    private readonly flow: SqlFlow | undefined,
  ) {}

  private flagOf(fact: SqlFact): Area | undefined {
    const mark = fact.kind === 'obeys' ? undefined : markOf(fact, this.data.operands.memory);
    return mark && this.data.marks.find(mark.name);
  }

  /** Goes to `doubted` unless the fact is known to hold. */
  private unless(fact: SqlFact | undefined, doubted: FlowNode): FlowNode {
    const nowhere = either();
    if (fact?.kind !== 'obeys') return ifMarked(fact && this.flagOf(fact), nowhere, doubted);
    const { memory, bindings } = this.data.operands;
    const area = memory.area(fact.item, bindings);
    const literal = (written: string): Literal | undefined => {
      const number = parseDecimal(written);
      return area && isText(area) ? text(written) : number && { kind: 'number', ...number };
    };
    const { values, min, max } = fact.rule;
    if (values)
      return values.reduce((other, value) => this.tests.relation(area, '=', literal(value), nowhere, other), doubted);
    if (area && isText(area)) return doubted;
    const above = max === undefined ? nowhere : this.tests.relation(area, '>', literal(max), doubted, nowhere);
    return min === undefined ? above : this.tests.relation(area, '<', literal(min), doubted, above);
  }

  /** A number that a query gives fits its host variable. One that it does not give leaves the variable as it was. */
  private received(statement: SqlAction, { code, isPartial }: Ending, next: FlowNode): FlowNode {
    const { status } = statement.sql;
    const receivers = receiversOf(statement).flatMap(({ item }) => (item && !status.includes(item) ? [item] : []));
    if (code === 100 && !isPartial) return next;
    const numbers = code === 0 ? receivers.flatMap((item) => descendants(item)) : [];
    const given = numbers
      .filter((item) => item.type?.kind !== 'binary' && !inTable(item))
      .reduce((node, item) => this.data.anyNumber(item, node), next);
    return receivers.reduce((node, item) => this.data.assignItem(item, undefined, node), given);
  }

  private ending(statement: SqlAction, ending: Ending, outcomes: SqlOutcomes, next: FlowNode): FlowNode {
    const { code, unless, shows = [], isPartial } = ending;
    const hasEffect = code === 0 || isPartial;
    const shown = shows.reduce((node, fact) => setBytes(this.flagOf(fact), SET, node), next);
    const outdated = (this.flow?.facts ?? []).filter(
      ({ kind, rows }) => hasEffect && (kind === 'present' ? outcomes.removes(rows) : outcomes.adds(rows)),
    );
    const changed = outdated.reduce((node, { flag }) => setBytes(flag, undefined, node), shown);
    return this.unless(unless, this.received(statement, ending, changed));
  }

  /** An SQL statement and its WHENEVER. */
  node(statement: SqlAction, jump: (paragraph: string) => FlowNode, next: FlowNode): FlowNode {
    const { data, tests } = this;
    const { declares, jumps, status } = statement.sql;
    if (declares) return next;
    const [code, state] = ['SQLCODE', 'SQLSTATE'].map((name) => {
      const item = status.flatMap((area) => descendants(area)).find((one) => one.name === name);
      return item && data.operands.memory.area(item, data.operands.bindings);
    });
    const after = [...jumps].reduceRight((otherwise, [condition, paragraph]) => {
      if (condition === 'SQLWARNING') return either(jump(paragraph), otherwise);
      const isError = condition === 'SQLERROR';
      return tests.relation(code, isError ? '<' : '=', integer(isError ? 0 : 100), jump(paragraph), otherwise);
    }, next);
    const outcomes = this.flow?.outcomes.get(statement);
    if (!outcomes) return data.stores(statement, after);
    const endings = outcomes.endings.map((ending) => {
      const reported = data.assign(
        code,
        integer(ending.code),
        data.assignText(state, SQLSTATES.get(ending.code), after),
      );
      return this.ending(statement, ending, outcomes, reported);
    });
    return status.reduce((node, item) => data.assignItem(item, undefined, node), either(...endings));
  }
}
