import type { HostField, HostVariable, SqlCount } from '../../contracts/database.js';
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import { UserError } from '../../contracts/user-error.js';
import type { DataItem } from '../data/data-item.js';
import { flatten } from '../data/flatten.js';
import { descendants, inTable, lineage } from '../program/item-tree.js';
import type { Names } from '../program/names.js';
import { hostItem } from './embedded.js';
import { argumentsOf, type SqlAction } from './sql-call.js';
import type { Term } from './term.js';
import { notCovered, SqlCursor, type SqlToken } from './tokens.js';
import { isExact, typeOfHost } from './value-type.js';

/** A host variable, with the item that holds its value. */
export interface BoundItem {
  readonly variable: HostVariable;
  readonly item: DataItem;
}

const STATUS_FIELDS = /^SQL(CODE|STATE|ERRM[LC]|ERRP|ERRD\(3\)|WARN[01236])$/;

function isVarying({ children: [length, text, more] }: DataItem): boolean {
  return length?.level === 49 && length.type?.kind === 'binary' && text !== undefined && !more;
}

function membersOf(item: DataItem): DataItem[] {
  return item.type || isVarying(item) ? [item] : item.children.filter((child) => !child.redefines).flatMap(membersOf);
}

/** Finds the host variables of one statement among the bytes that it hands to the host. */
export class HostVariables {
  private readonly passed: DataItem[];

  constructor(
    private readonly statement: SqlAction,
    private readonly names: Names,
  ) {
    this.passed = argumentsOf(statement);
  }

  private field(item: DataItem, entry = 0): HostField {
    // The outermost, so that two names for the same bytes never get different answers.
    const holder = lineage(item).findLast((one) => this.passed.includes(one)) ?? item;
    const offset = item.offset - holder.offset + entry * item.size;
    return {
      name: item.name,
      offset,
      size: item.size,
      type: item.type ?? { kind: 'text' },
      argument: this.passed.indexOf(holder),
    };
  }

  private itemNamed(name: string): DataItem {
    const item = hostItem(this.names, name);
    if (item) return item;
    throw new UserError(reason('host-variable-undefined', { name }), this.statement.place);
  }

  private firstEntry(item: DataItem, place: Place): HostField {
    const [table, outer] = lineage(item).filter(({ occurs }) => occurs);
    if (!table?.occurs || outer) throw notCovered(reason('uncovered-host-array', { name: item.name }), place);
    return { ...this.field(item), array: { entries: table.occurs.max, step: table.size } };
  }

  /** One for an elementary item or a VARCHAR, and one for each member of a structure. Only a rowset takes arrays. */
  expand({ text, indicator, place }: SqlToken, takesArrays = false): BoundItem[] {
    const indicatorItems = (indicator ? descendants(this.itemNamed(indicator)) : []).filter(({ type }) => type);
    const indicators = indicatorItems.flatMap((item) =>
      Array.from({ length: item.occurs?.max ?? 1 }, (_, entry) => this.field(item, entry)),
    );
    return membersOf(this.itemNamed(text)).map((member, at) => {
      const [length, item = member] = member.children;
      if (!inTable(member)) {
        const variable = { value: this.field(item), length: length && this.field(length), indicator: indicators[at] };
        return { item, variable };
      }
      if (!takesArrays) throw notCovered(reason('uncovered-host-array', { name: member.name }), place);
      const first = (part: DataItem | undefined): HostField | undefined => part && this.firstEntry(part, place);
      const value = this.firstEntry(item, place);
      return { item, variable: { value, length: first(length), indicator: first(indicatorItems[at]) } };
    });
  }

  /** The n of FOR n ROWS and the like. */
  count(token: SqlToken): SqlCount {
    const variable = token.kind === 'host' ? this.expand(token)[0]?.variable : undefined;
    if (variable && isExact(typeOfHost(variable.value))) return variable;
    if (token.kind === 'number' && /^\d{1,9}$/.test(token.text)) return Number(token.text);
    return new SqlCursor([token], token.place).fail(reason('expected-sql-count'));
  }

  /** The tokens with each structure written out, and each host variable as the parameter that stands for it. */
  bind(
    tokens: readonly SqlToken[],
    takesArrays: boolean,
  ): { tokens: SqlToken[]; inputs: BoundItem[]; terms: Map<SqlToken, Term> } {
    const [inputs, terms]: [BoundItem[], Map<SqlToken, Term>] = [[], new Map()];
    const rewrite = (token: SqlToken): SqlToken[] => {
      if (token.kind === 'group') return [{ ...token, items: token.items.flatMap(rewrite) }];
      if (token.kind !== 'host') return [token];
      return this.expand(token, takesArrays).flatMap((bound, at) => {
        const own = { ...token };
        const input = inputs.push(bound) - 1;
        terms.set(own, { input, ...parameter(input + 1, bound.variable.value) });
        return at === 0 ? [own] : [{ ...token, kind: 'symbol', text: ',' }, own];
      });
    };
    return { tokens: tokens.flatMap(rewrite), inputs, terms };
  }

  get status(): HostField[] {
    return this.statement.sql.status.flatMap((item) => {
      const { offset, argument } = this.field(item);
      return flatten(item)
        .filter(({ name }) => STATUS_FIELDS.test(name))
        .map((field) => ({ ...field, offset: offset + field.offset, argument }));
    });
  }
}

/** Text is given no type, as it may stand for a date. The database is asked what it takes it for. */
export function parameter(number: number, field: HostField): Term {
  const type = typeOfHost(field);
  if (type.kind === 'float') return { sql: `($${number}::float8)`, type };
  if (type.kind === 'integer') return { sql: `($${number}::${type.name === 'bigint' ? 'bigint' : 'int'})`, type };
  return { sql: type.kind === 'decimal' ? `($${number}::numeric)` : `$${number}`, type };
}
