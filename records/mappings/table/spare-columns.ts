// Columns that the record has no field for: ids, versions and audit stamps.
import type { PortColumn, PortTable } from '../../../contracts/port-tables.js';
import { nameParts } from '../pair-names.js';

const AUDIT_WORD = /^(created?|updated?|modified|changed|inserted|loaded|creation|modification|audit|by)$/;
const VERSION_WORD = /^(version|ver|optlock|revision)$/;
const COUNTING_WORD =
  /^(seq|sequence|index|idx|order|ord|ordinal|pos|position|occurrence|slot|rrn|recno|rownum|seqno)$/;
/** These count only at the end of a name such as `line_no`. */
const COUNTED_WORD = /^(line|row|rec|record|entry)$/;

const hasWord = ({ name }: PortColumn, word: RegExp): boolean => nameParts(name).some((one) => word.test(one));

function isWhole({ kind, scale, is_array }: PortColumn): boolean {
  return (kind === 'integer' || kind === 'decimal') && !scale && !is_array;
}

export function isVersion(column: PortColumn): boolean {
  return isWhole(column) && hasWord(column, VERSION_WORD);
}

/** Whether it plainly belongs to the port's own bookkeeping, so that no field can be meant for it. */
export function isBookkeeping(column: PortColumn, { key }: PortTable): boolean {
  const isId = column.sequence !== undefined || column.kind === 'uuid' || (column.name === 'id' && key.includes('id'));
  return isId || column.is_computed || isVersion(column) || hasWord(column, AUDIT_WORD);
}

export function isNamedForCounting(column: PortColumn): boolean {
  return (
    hasWord(column, COUNTING_WORD) || (hasWord(column, COUNTED_WORD) && hasWord(column, /^(no|nr|num|nbr|number)$/))
  );
}

/** Of the spare columns, the one that numbers the rows: one that is named so, a part of the key, or a generated id. */
export function numberingColumn(spare: readonly PortColumn[], { key }: PortTable): PortColumn | undefined {
  const whole = spare.filter((column) => isWhole(column) && !column.is_computed && !isVersion(column));
  const keyParts = whole.filter(({ name }) => key.includes(name));
  return whole.find(isNamedForCounting) ?? keyParts.at(-1) ?? whole.find(({ sequence }) => sequence !== undefined);
}

/** What such a column holds in the nth row of a case, counting from 1. */
export function madeUpValue(column: PortColumn, row: number, clock: string): string {
  const { kind, size, labels, is_array } = column;
  if (is_array) return '{}';
  if (isVersion(column)) return '0';
  if (kind === 'uuid') return `00000000-0000-4000-8000-${String(row).padStart(12, '0')}`;
  if (kind === 'date' || kind === 'timestamp') return clock;
  if (kind === 'time') return clock.slice('yyyy-mm-ddT'.length);
  if (kind === 'boolean') return 'false';
  if (kind === 'text' && hasWord(column, AUDIT_WORD)) return 'LOCKSTEP'.slice(0, size);
  return labels?.[0] ?? String(row);
}
