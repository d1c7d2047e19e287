// Steering adds the entries of a table one by one, and each may fail. Copies of an entry that has passed get further.
import type { Case } from '../../contracts/case.js';
import { groupBy } from '../../system/group-by.js';
import type { CaseSpace } from '../case-space.js';
import type { Cell } from '../draft.js';
import { Draft } from '../draft.js';

const MAX_ENTRIES = 64;
const MAX_COUNTERS = 4;
const MAX_VARIED = 6;

/** The cells of one item in a table, from its first entry to its last. */
type Column = readonly Cell[];

function tablesIn(cells: readonly Cell[]): Column[][] {
  const columns = groupBy(cells, ({ domain }) => /^(.*)\(\d+\)$/.exec(domain.slot.name)?.slice(1) ?? []);
  const tables = groupBy([...columns.values()], ({ length }) => (length > 2 && length <= MAX_ENTRIES ? [length] : []));
  return [...tables.values()];
}

/** A value near that of a cell, and another for each step. */
function stepped(draft: Draft, cell: Cell, step: number): Buffer | undefined {
  const { domain } = cell;
  const number = domain.numberIn(draft.rows(cell.file)[cell.row]?.bytes ?? Buffer.alloc(0));
  if (number !== undefined) return domain.fromNumber(number + BigInt(step));
  const text = draft.get(cell).toString('latin1').trimEnd();
  const suffix = String(Math.abs(step));
  const kept = text.slice(0, Math.max(0, Math.min(text.length, domain.slot.size - suffix.length)));
  return draft.space.values.fromText(domain, kept + suffix);
}

/** The item that differs from entry to entry, and whether it rises or falls. */
interface Varied {
  readonly column: Column;
  readonly direction: number;
}

function filled(draft: Draft, table: readonly Column[], varied: Varied | undefined, counter: Cell | undefined): Case {
  for (const column of table) {
    const [first, ...others] = column;
    if (!first) continue;
    const direction = column === varied?.column ? varied.direction : 0;
    for (const [at, cell] of others.entries())
      draft.set(cell, direction === 0 ? draft.get(first) : stepped(draft, first, direction * (at + 1)));
  }
  const count = counter?.domain.fromNumber(BigInt(table[0]?.length ?? 0));
  if (counter && count) draft.set(counter, count);
  return draft.finish();
}

/**
 * The case with a table of one record filled from its first entry. It is not known which item must differ from entry to
 * entry, or which counts them, so each is tried.
 */
export function withFullTables(space: CaseSpace, input: Case, place: { file: number; row: number }): Case[] {
  const base = new Draft(space, input);
  const cells = base.cellsOf(place.file, place.row);
  const record = input.files[place.file]?.[place.row]?.bytes ?? Buffer.alloc(0);
  return tablesIn(cells).flatMap((table) => {
    const mayCount = ({ domain }: Cell): boolean => {
      const number = domain.range?.scale === 0 ? domain.numberIn(record) : undefined;
      return !domain.slot.name.includes('(') && number !== undefined && number > 0n && number < (table[0]?.length ?? 0);
    };
    // A count most often stands just before its table.
    const counters = [undefined, ...cells.filter(mayCount).slice(-MAX_COUNTERS)];
    // Steering leaves many a value at one end of what an edit allows.
    const ways = table.slice(0, MAX_VARIED).flatMap((column) => [1, -1].map((direction) => ({ column, direction })));
    return [undefined, ...ways].flatMap((varied) =>
      counters.map((counter) => filled(new Draft(space, input), table, varied, counter)),
    );
  });
}
