import type { DataItem } from '../data/data-item.js';
import type { Application } from '../program/application.js';
import { textsOf } from '../program/item-texts.js';
import { descendants, lineage } from '../program/item-tree.js';
import { overlapOf, type Range, rangeOfItem } from './byte-range.js';
import { distinctTexts, isOneMark, type Marks, patched, type Texts, UNKNOWN, UNSET } from './texts.js';
import type { Transfer } from './transfers.js';

/** What each of the watched ranges may hold. */
export type State = readonly Texts[];

export interface Store {
  readonly to: Range;
  readonly texts: Texts;
}

/** Moves that overlap themselves could go on finding new sources. */
const MAX_RANGES = 2000;

/** The bytes of the source that some bytes of the receiver come from. */
function sourceRange({ to, from, isNumeric }: Transfer, part: Range): Range | undefined {
  if (!from || !('storage' in from)) return undefined;
  if (isNumeric || (part.size === to.size && from.size <= to.size)) return from;
  return overlapOf(from, { ...from, offset: from.offset + part.offset - to.offset, size: part.size });
}

function withSources(wanted: readonly Range[], transfers: readonly Transfer[]): Range[] {
  const ranges = [...wanted];
  for (const range of ranges) {
    for (const transfer of ranges.length < MAX_RANGES ? transfers : []) {
      const part = overlapOf(range, transfer.to);
      const source = part && sourceRange(transfer, part);
      if (source && !ranges.some((known) => overlapOf(known, source)?.size === source.size)) ranges.push(source);
    }
  }
  return ranges;
}

function disjoint(ranges: readonly Range[]): Range[] {
  const cells: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.offset - b.offset)) {
    const at = cells.findIndex((cell) => overlapOf(cell, range));
    const cell = cells[at];
    if (cell) cells[at] = { ...cell, size: Math.max(cell.size, range.offset + range.size - cell.offset) };
    else cells.push(range);
  }
  return cells;
}

/** The bytes that the operands of some calls get their values from, and what is known of them at one point. */
export class WatchedStorage {
  private readonly cells: Range[];
  private readonly entries = new Map<DataItem, string[]>();

  constructor(
    private readonly application: Application,
    private readonly marks: Marks,
    wanted: readonly Range[],
    transfers: readonly Transfer[],
  ) {
    this.cells = disjoint(withSources(wanted, transfers));
  }

  watches(range: Range): boolean {
    return this.cells.some((cell) => overlapOf(cell, range));
  }

  get initial(): State {
    const programs = this.application.members.map(({ program }) => program);
    const own = new Set(programs.flatMap((program) => [...program.workingStorage, ...program.localStorage]));
    const blank: State = this.cells.map(({ storage, size }) => [(own.has(storage) ? UNSET : UNKNOWN).repeat(size)]);
    const records = new Set(this.cells.map(({ storage }) => storage).filter((storage) => own.has(storage)));
    const items = [...records].flatMap((record) => descendants(record));
    return items
      .filter((item) => item.value && !lineage(item).some(({ redefines }) => redefines))
      .reduce((state, item) => this.transfer(state, { to: rangeOfItem(item), from: item.value }), blank);
  }

  read(state: State, range: Range): Texts {
    return this.cells.reduce<Texts>(
      (texts, cell, at) => {
        const part = overlapOf(cell, range);
        if (!part) return texts;
        const start = part.offset - cell.offset;
        const parts = (state[at] ?? []).map((text) => text.slice(start, start + part.size));
        return patched(texts, part.offset - range.offset, parts);
      },
      [UNKNOWN.repeat(range.size)],
    );
  }

  private changed(state: State, to: Range, textsFor: (part: Range) => Texts): State {
    if (!this.watches(to)) return state;
    return this.cells.map((cell, at) => {
      const part = overlapOf(cell, to);
      const before = state[at] ?? [];
      return part ? patched(before, part.offset - cell.offset, textsFor(part)) : before;
    });
  }

  store(state: State, { to, texts }: Store): State {
    const within = ({ offset, size }: Range): Texts =>
      texts.map((text) => text.padEnd(to.size, text.at(-1)).slice(offset - to.offset, offset - to.offset + size));
    return this.changed(state, to, within);
  }

  /** The texts that a table starts with, which only a look at all of its storage shows. */
  entriesOf(table: DataItem | undefined): string[] {
    if (!table) return [];
    const texts = this.entries.get(table) ?? textsOf(table, []).map((text) => text.padEnd(table.size));
    this.entries.set(table, texts);
    return texts;
  }

  private moved(state: State, transfer: Transfer, part: Range): Texts {
    const { to, from, table, isNumeric } = transfer;
    const start = part.offset - to.offset;
    const cut = (text: string): string => text.padEnd(start + part.size).slice(start, start + part.size);
    if (!from) return [UNKNOWN.repeat(part.size)];
    if (!('storage' in from)) return [cut(this.marks.ofLiteral(from, start + part.size))];
    const source = sourceRange(transfer, part);
    const texts = (source ? this.read(state, source) : ['']).map((text) => {
      if (isOneMark(text)) return text.charAt(0).repeat(part.size);
      return isNumeric ? UNKNOWN.repeat(part.size) : text.padEnd(part.size);
    });
    return [...texts, ...this.entriesOf(table).map(cut)];
  }

  transfer(state: State, transfer: Transfer): State {
    const after = this.changed(state, transfer.to, (part) => this.moved(state, transfer, part));
    return (transfer.isPartial && joined(state, after)) || after;
  }
}

/** What holds where two ways meet. Undefined stands for a way that is not taken. */
export function joined(a: State | undefined, b: State | undefined): State | undefined {
  if (!a || !b || a === b) return a ?? b;
  return a.map((texts, at) => (texts === b[at] ? texts : distinctTexts([...texts, ...(b[at] ?? [])])));
}
