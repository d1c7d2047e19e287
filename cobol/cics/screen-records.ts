// The request and the reply of a program with a terminal. Each has a field for every name that any of its maps has.
import {
  AIDS,
  ATTRIBUTE_BITS,
  fieldNamesOf,
  type MapField,
  OWN_FIELDS,
  type ScreenMap,
} from '../../contracts/online.js';
import type { DataItem } from '../data/data-item.js';
import { type Piece, type Shape, TEXT } from '../model/shape.js';
import type { Stores } from '../model/stores.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { descendants, lineage, storageOf } from '../program/item-tree.js';
import { commandsIn, itemOf } from './commands.js';
import { namedUses, sizeOfCommand } from './online-files.js';

const SCREEN_SIZE = 1920;
const NAME_SIZES = { outcome: 5, map: 7, cursor: 34 };
/** How much more often than any other key the search presses ENTER, and a key that the program names. */
const WEIGHTS = { enter: 24, named: 5 };

export function ownPiece(name: string, size: number): Piece {
  return { name, offset: 0, size, type: TEXT, items: [], holders: [] };
}

export const OUTCOME = ownPiece(OWN_FIELDS.outcome, NAME_SIZES.outcome);

function typedAs(typed: 'text' | 'digits'): Piece['traits'] {
  return { typed, decides: true, tested_low_values: true };
}

export function inRow(pieces: readonly Piece[]): Shape {
  let end = 0;
  return pieces.map((piece) => {
    end += piece.size;
    return { ...piece, offset: end - piece.size };
  });
}

/** Whether an item, or one of its entries, has just these bytes of an area. */
function liesAt(item: DataItem, area: DataItem, offset: number, size: number): boolean {
  const table = lineage(item).find(({ occurs }) => occurs);
  const past = offset - (item.offset - area.offset);
  const isEntry =
    table?.occurs !== undefined && past > 0 && past % table.size === 0 && past / table.size < table.occurs.max;
  return item.size === size && (past === 0 || isEntry);
}

export class ScreenRecords {
  constructor(
    private readonly application: Application,
    private readonly maps: readonly ScreenMap[],
    private readonly stores: Stores,
  ) {}

  /** The symbolic maps that some commands name for a map, with the other descriptions of their storage. */
  private areasOf({ name }: ScreenMap, command: string, option: string): DataItem[] {
    const uses = namedUses(this.application, 'MAP', command).filter((use) => use.name === name);
    const named = uses.flatMap((use) => itemOf(use.command, option) ?? []);
    const records = this.application.members.flatMap(({ program }) => [
      ...program.workingStorage,
      ...program.localStorage,
    ]);
    // The maps of a set may all describe one storage, each with fields of its own.
    const isOtherMap = (record: DataItem): boolean =>
      this.maps.some((map) => map.name !== name && map.name === record.name.slice(0, -1));
    const others = records.filter(
      (record) => !isOtherMap(record) && named.some((area) => !area.parent && storageOf(area) === storageOf(record)),
    );
    return [...new Set([...named, ...others])];
  }

  /** For each name, the fields that have it and the items that hold their text. */
  private byName(
    command: string,
    option: string,
  ): Map<string, { fields: MapField[]; items: DataItem[]; mayOpen: boolean }> {
    const found = new Map(
      fieldNamesOf(this.maps).map((name) => [
        name,
        { fields: [] as MapField[], items: [] as DataItem[], mayOpen: false },
      ]),
    );
    for (const map of this.maps) {
      const parts = this.areasOf(map, command, option).flatMap((area) =>
        descendants(area).map((item) => ({ area, item })),
      );
      const at = (offset: number, size: number): DataItem[] =>
        parts.flatMap(({ area, item }) => (liesAt(item, area, offset, size) ? [item] : []));
      for (const field of map.fields) {
        const entry = found.get(field.name ?? '');
        if (!entry) continue;
        const isSet = (item: DataItem): boolean => this.stores.into(item).some((store) => store.item === item);
        entry.fields.push(field);
        entry.items.push(...at(field.data_at, field.length));
        entry.mayOpen ||= !(field.attribute & ATTRIBUTE_BITS.protected) || at(field.length_at + 2, 1).some(isSet);
      }
    }
    return found;
  }

  private get aid(): Piece {
    const references = this.application.statements.flatMap(expressionsOf).flatMap(referencesIn);
    const items = [...new Set(references.flatMap(({ item }) => item ?? []))];
    const handled = commandsIn(this.application.statements, 'HANDLE AID').flatMap(({ cics }) => [
      ...cics.options.keys(),
    ]);
    const named = new Set([...handled, ...items.map(({ name }) => name.replace(/^DFH/, ''))]);
    const weightOf = (key: string): number => (key === 'ENTER' ? WEIGHTS.enter : named.has(key) ? WEIGHTS.named : 1);
    const values = [...AIDS].flatMap(([key, character]) => Array<string>(weightOf(key)).fill(character));
    return { ...ownPiece(OWN_FIELDS.aid, 1), items: items.filter(({ name }) => name === 'EIBAID'), values };
  }

  private text(option: string, ...names: string[]): Piece[] {
    const commands = commandsIn(this.application.statements, ...names).filter(({ cics }) => cics.options.has(option));
    const size = Math.min(
      SCREEN_SIZE,
      Math.max(0, ...commands.map((command) => sizeOfCommand(command) ?? SCREEN_SIZE)),
    );
    const items = commands.flatMap((command) => itemOf(command, option) ?? []);
    return size > 0 ? [{ ...ownPiece(OWN_FIELDS.text, size), holders: items }] : [];
  }

  /** A field that the map protects, and whose attribute the program never sets, cannot be typed into. */
  get request(): Shape {
    const typed = [...this.byName('RECEIVE MAP', 'INTO')].flatMap(([name, { fields, items, mayOpen }]): Piece[] => {
      const size = Math.max(...fields.map(({ length }) => length));
      const isNumeric = fields.every(({ attribute }) => (attribute & 0x30) === ATTRIBUTE_BITS.numeric);
      return mayOpen && size > 0
        ? [{ ...ownPiece(name, size), items, traits: typedAs(isNumeric ? 'digits' : 'text') }]
        : [];
    });
    const text = this.text('INTO', 'RECEIVE').map((piece): Piece => ({ ...piece, traits: typedAs('text') }));
    return inRow([this.aid, ...text, ...typed]);
  }

  get reply(): Shape {
    const shown = [...this.byName('SEND MAP', 'FROM')].map(([name, { fields, items }]) => ({
      ...ownPiece(name, Math.max(1, ...fields.map(({ length }) => length))),
      holders: items,
    }));
    const map = ownPiece(OWN_FIELDS.map, NAME_SIZES.map);
    return inRow([
      OUTCOME,
      map,
      ...this.text('FROM', 'SEND TEXT', 'SEND'),
      ...shown,
      ownPiece(OWN_FIELDS.cursor, NAME_SIZES.cursor),
    ]);
  }
}
