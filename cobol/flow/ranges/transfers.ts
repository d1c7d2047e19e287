import type { DataItem } from '../../data/data-item.js';
import { SPACING } from '../memory.js';
import { type Arithmetic, type Cell, Cells, type Reader } from './cells.js';
import { keyOf, mayOverlap, type Place } from './place.js';
import type { Ranges } from './ranges.js';
import type { Repeatable, Step } from './step.js';
import { afterGiven, afterMove, afterResult, fitted } from './stores.js';
import { comparing, type Narrowing, repeating, testingNumeric } from './tests.js';
import type { ValueTable } from './value-table.js';

/** What is known on the way to one of a node's successors. Undefined if it cannot be taken. */
export type Transfer = (values: ValueTable, successor: number) => ValueTable | undefined;

interface Change {
  readonly cell: Cell;
  readonly read: Reader<Ranges>;
}

/** A place, and what is to be done for each cell that overlaps it. */
interface Watch {
  readonly place: Place;
  readonly listeners: ((cell: Cell) => void)[];
}

/** Turns steps into functions on the table of values. They work once `connect` has been called. */
export class Transfers {
  readonly cells: Cells;
  /** The items that were read as numbers while they might hold something else. */
  readonly unsure = new Set<DataItem>();
  /** Counts the changes to cells, as a measure of work. */
  work = 0;
  private readonly watches = new Map<number, Map<string, Watch>>();
  private readonly testCounts = new Map<string, number>();

  constructor(steps: readonly Step[], arithmetic: Arithmetic) {
    this.cells = new Cells(arithmetic);
    for (const step of steps) {
      const key = 'repeatable' in step && step.repeatable?.key;
      if (key) this.testCounts.set(key, (this.testCounts.get(key) ?? 0) + 1);
    }
  }

  private readonly noteUnsure = (item: DataItem): void => void this.unsure.add(item);

  private onOverlap(place: Place, listener: (cell: Cell) => void): void {
    const record = Math.floor(place.at / SPACING);
    const watches = this.watches.get(record) ?? new Map<string, Watch>();
    const watch = watches.get(keyOf(place)) ?? { place, listeners: [] };
    watch.listeners.push(listener);
    this.watches.set(record, watches.set(keyOf(place), watch));
  }

  /** Tells each store of the cells that it changes. That may add the cells which it reads. False if it is too much work. */
  connect(maxWork: number): boolean {
    for (const cell of this.cells.all) {
      const touching = new Set<Watch>();
      for (const place of cell.about) {
        const near = this.watches.get(Math.floor(place.at / SPACING)) ?? new Map<string, Watch>();
        for (const watch of near.values()) if (mayOverlap(watch.place, place)) touching.add(watch);
        this.work += near.size / 8;
      }
      for (const { listeners } of touching) {
        for (const listener of listeners) listener(cell);
        this.work += 4 * listeners.length;
      }
      if (this.work > maxWork) return false;
    }
    return true;
  }

  private storing(stores: readonly { to: Place; readerOf: (cell: Cell) => Reader<Ranges> }[]): Transfer {
    const changes: Change[] = [];
    for (const { to, readerOf } of stores) this.onOverlap(to, (cell) => changes.push({ cell, read: readerOf(cell) }));
    return (values) => {
      this.work += changes.length;
      return changes.reduce((after, { cell, read }) => after.with(cell.id, read(values)), values);
    };
  }

  private testing(first: Narrowing, repeatable: Repeatable | undefined, signs: readonly number[]): Transfer {
    const isRepeated = repeatable && (this.testCounts.get(repeatable.key) ?? 0) > 1;
    const second = isRepeated ? repeating(this.cells.outcomeOf(repeatable), signs) : undefined;
    return (values, successor) => {
      this.work += 8;
      const known = first(values, successor === 0);
      return known && second ? second(known, successor === 0) : known;
    };
  }

  private computing({ results }: Extract<Step, { kind: 'compute' }>, isChecked: boolean): Transfer {
    const { cells } = this;
    const store = this.storing(
      results.map((result) => ({ to: result.to, readerOf: (cell) => afterResult(cells, cell, result) })),
    );
    if (!isChecked) return store;
    const readers = results.map(({ value }) => cells.amounts(value, this.noteUnsure));
    return (values, successor) => {
      const fits = results.every((result, at) => fitted(readers[at]?.(values), result));
      return successor > 0 && fits ? undefined : store(values, successor);
    };
  }

  of(step: Step, successors: number): Transfer {
    const { cells } = this;
    switch (step.kind) {
      case 'move':
        return this.storing([{ to: step.to, readerOf: (cell) => afterMove(cells, cell, step) }]);
      case 'given':
        return this.storing([{ to: step.to, readerOf: (cell) => afterGiven(cell, step) }]);
      case 'compute':
        return this.computing(step, successors > 1);
      case 'compare':
        return this.testing(comparing(cells, step, this.noteUnsure), step.repeatable, step.signs);
      case 'class': {
        const inside: Cell[] = [];
        if (step.numeric) this.onOverlap(step.numeric, (cell) => inside.push(cell));
        const narrow: Narrowing = step.numeric ? testingNumeric(cells, step.numeric, () => inside) : (values) => values;
        return this.testing(narrow, step.repeatable, [0]);
      }
    }
  }
}
