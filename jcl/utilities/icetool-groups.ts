// SELECT, SPLICE and SUBSET: what they keep of each group of records with equal ON fields.

import { reason } from '../../contracts/reason.js';
import type { ByteRange } from '../../records/collation.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { partAt, withBytesAt } from '../bytes/byte-kinds.js';
import type { Symbols } from '../sort/control-cards.js';
import { countOf, faulty, Items, unsupported } from '../sort/control-cards.js';
import type { GroupOperator } from '../sort/sort-plan.js';
import type { ToolStatement } from './icetool-statements.js';

type Group = readonly KindedBytes[];
type Choice = Pick<GroupOperator, 'kept' | 'keepsOne'>;

/** Each takes the number in its parentheses, if it has any. */
const SELECTIONS: Readonly<Record<string, (group: Group, number: number) => Group>> = {
  ALLDUPS: (group) => (group.length > 1 ? group : []),
  NODUPS: (group) => (group.length === 1 ? group : []),
  HIGHER: (group, number) => (group.length > number ? group : []),
  LOWER: (group, number) => (group.length < number ? group : []),
  EQUAL: (group, number) => (group.length === number ? group : []),
  FIRST: (group, number) => group.slice(0, number),
  LAST: (group) => group.slice(-1),
  FIRSTDUP: (group, number) => (group.length > 1 ? group.slice(0, number) : []),
  LASTDUP: (group) => (group.length > 1 ? group.slice(-1) : []),
};

export function selectChoice(statement: ToolStatement): Choice {
  const names = Object.keys(SELECTIONS);
  statement.allow('FROM', 'TO', 'DISCARD', 'ON', 'USING', 'UZERO', ...names);
  const [name, selection] =
    Object.entries(SELECTIONS).find(([one]) => statement.has(one)) ??
    faulty(reason('icetool-operand-missing', { operator: 'SELECT', name: names.join(', ') }));
  const number = statement.count(name) ?? 1;
  return {
    kept: (group) => selection(group, number),
    keepsOne: /^(NODUPS|FIRST|LAST|EQUAL)/.test(name) && number === 1,
  };
}

export function spliceChoice(statement: ToolStatement, symbols: Symbols): Choice {
  statement.allow(
    'FROM',
    'TO',
    'ON',
    'WITH',
    'WITHALL',
    'WITHANY',
    'WITHEACH',
    'KEEPNODUPS',
    'KEEPBASE',
    'USING',
    'UZERO',
  );
  statement.required('WITH');
  const fields = statement.each('WITH').map((values) => new Items(values, symbols).place());
  /** `sourceOf` gives the record that a WITH field is taken from. */
  const spliced = (
    base: KindedBytes,
    sourceOf: (field: ByteRange, at: number) => KindedBytes | undefined,
  ): KindedBytes =>
    fields.reduce((record, field, at) => {
      const source = sourceOf(field, at);
      return source ? withBytesAt(record, field.offset, partAt(source, field, 0x20)) : record;
    }, base);
  const isFilled = (record: KindedBytes, field: ByteRange): boolean =>
    partAt(record, field, 0x20).bytes.some((byte) => byte !== 0x20);
  const splices = (base: KindedBytes, others: Group): Group => {
    if (statement.has('WITHALL')) return others.map((other) => spliced(base, () => other));
    if (statement.has('WITHEACH')) return [spliced(base, (_, at) => others[at])];
    if (statement.has('WITHANY')) return [spliced(base, (field) => others.findLast((other) => isFilled(other, field)))];
    return [spliced(base, () => others.at(-1))];
  };
  const keepsBase = statement.has('KEEPBASE');
  return {
    keepsOne: !keepsBase && !statement.has('WITHALL'),
    kept([base, ...others]) {
      if (!base) return [];
      if (others.length === 0) return statement.has('KEEPNODUPS') ? [base] : [];
      return [...(keepsBase ? [base] : []), ...splices(base, others)];
    },
  };
}

/** All the records are one group. */
export function subsetChoice(statement: ToolStatement): Choice {
  statement.allow(
    'FROM',
    'TO',
    'DISCARD',
    'KEEP',
    'REMOVE',
    'INPUT',
    'OUTPUT',
    'HEADER',
    'FIRST',
    'RRN',
    'TRAILER',
    'LAST',
    'USING',
  );
  if (statement.has('INPUT') && statement.has('USING'))
    unsupported(reason('unsupported-in-statement', { word: 'USING', statement: 'SUBSET INPUT' }));
  const atEnd = (...names: string[]): number =>
    Math.max(...names.map((name) => statement.count(name) ?? Number(statement.has(name))));
  const first = atEnd('HEADER', 'FIRST');
  const last = atEnd('TRAILER', 'LAST');
  const ranges = statement
    .each('RRN')
    .map((values) => values.map((value) => (value === '*' ? Infinity : countOf('RRN', value))));
  const isNamed = (number: number, count: number): boolean =>
    number <= first ||
    number > count - last ||
    ranges.some((range) => number >= Math.min(...range) && number <= Math.max(...range));
  return {
    keepsOne: false,
    kept: (group) => group.filter((_, at) => isNamed(at + 1, group.length) === statement.has('KEEP')),
  };
}
