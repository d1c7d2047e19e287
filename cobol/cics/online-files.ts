// The keyed files of an online application: as the definitions have them, or else as its commands use them.
import type { OnlineFacts, OnlineModel } from '../../contracts/online.js';
import type { DataFile } from '../../contracts/program-model.js';
import { groupBy } from '../../system/group-by.js';
import type { DataItem } from '../data/data-item.js';
import { type FileUse, PLAIN } from '../model/file-uses.js';
import type { Moves } from '../model/moves.js';
import type { Application } from '../program/application.js';
import { descendants, inTable } from '../program/item-tree.js';
import { type Command, commandsIn, itemOf, namesIn } from './commands.js';

type Key = DataFile['keys'][number];
type Place = Pick<Key, 'offset' | 'size'>;

export const READING = ['READ', 'READNEXT', 'READPREV'];
export const CHANGING = ['WRITE', 'REWRITE', 'DELETE'];
const FILE_COMMANDS = [...READING, ...CHANGING, 'STARTBR', 'RESETBR', 'ENDBR', 'UNLOCK'];

/** A command, with one of the names that its resource can have. */
export interface NamedUse {
  readonly name: string;
  readonly command: Command;
}

export function namedUses({ members }: Application, option: string, ...commands: string[]): NamedUse[] {
  return members.flatMap(({ statements }) =>
    commandsIn(statements, ...commands).flatMap((command) =>
      namesIn(command, option, statements).map((name) => ({ name, command })),
    ),
  );
}

export function recordOfCommand(command: Command): DataItem | undefined {
  return itemOf(command, 'INTO') ?? itemOf(command, 'FROM');
}

/** How long the record of a command is: as a constant LENGTH says, or as its item is. */
export function sizeOfCommand(command: Command): number | undefined {
  const length = command.cics.options.get('LENGTH');
  const isConstant = length?.kind === 'literal' && command.cics.options.has('FROM');
  return isConstant && length.literal.kind === 'number' ? Number(length.literal.value) : recordOfCommand(command)?.size;
}

/** Whether a program changes the length that it writes. */
export function hasVaryingLength(command: Command): boolean {
  const record = itemOf(command, 'FROM');
  return record !== undefined && descendants(record).some(({ occurs }) => occurs?.dependingOn);
}

/** The items of some records that lie just at a place in them. */
function itemsAt(records: readonly DataItem[], { offset, size }: Place): DataItem[] {
  return records.flatMap((record) =>
    descendants(record).filter((item) => item.offset - record.offset === offset && item.size === size),
  );
}

/** RIDFLD is a part of the record, or is moved to or from one, or has its name. Otherwise the key is taken to come first. */
function guessKey(ridflds: readonly DataItem[], records: readonly DataItem[], moves: Moves): Place {
  const size = Math.max(1, ...ridflds.map((item) => item.size));
  const whole = ridflds.filter((item) => item.size === size);
  const moved = whole.flatMap((item) => [
    ...moves.to(item).map(({ from }) => from),
    ...moves.from(item).map(({ to }) => to),
  ]);
  const ending = (name: string): string => name.replace(/^[^-]*-/, '');
  const parts = records.flatMap((record) =>
    descendants(record).flatMap((item) =>
      item.size === size && !inTable(item) ? [{ item, offset: item.offset - record.offset }] : [],
    ),
  );
  const found =
    parts.find(({ item }) => whole.includes(item)) ??
    parts.find(({ item, offset }) => offset === 0 && moved.includes(item)) ??
    parts.find(({ item }) => moved.includes(item)) ??
    parts.find(({ item }) => whole.some(({ name }) => ending(name) === ending(item.name)));
  return { offset: found?.offset ?? 0, size };
}

export class OnlineFiles {
  readonly uses: FileUse[] = [];
  readonly names: OnlineModel['files'] = [];
  /** Each RIDFLD, with the items of the key that it is held against. */
  readonly keyPairs: [DataItem, DataItem][] = [];

  constructor(
    application: Application,
    private readonly facts: OnlineFacts['files'],
    private readonly moves: Moves,
  ) {
    const all = namedUses(application, 'FILE', ...FILE_COMMANDS);
    for (const [dd, own] of groupBy(all, ({ name }) => [facts[name]?.dd ?? name])) this.add(dd, own);
  }

  private keysOf(own: readonly NamedUse[], records: readonly DataItem[]): Key[] {
    const facts = own.flatMap(({ name }) => this.facts[name] ?? []);
    const direct = own.filter(({ name }) => !this.facts[name]?.alternate);
    const ridflds = direct.flatMap(({ command }) => itemOf(command, 'RIDFLD') ?? []);
    const primary = facts.find((one) => one.primary)?.primary ?? guessKey(ridflds, records, this.moves);
    const alternates = new Map(
      facts.flatMap(({ alternate }) => (alternate ? [[`${alternate.offset} ${alternate.size}`, alternate]] : [])),
    );
    return [{ ...primary, duplicates: false }, ...alternates.values()].map((key) => ({
      name: itemsAt(records, key).at(-1)?.name ?? 'KEY',
      ...key,
    }));
  }

  private pairKey(ridfld: DataItem, records: readonly DataItem[], key: Key): void {
    for (const part of descendants(ridfld)) {
      const place = { offset: key.offset + part.offset - ridfld.offset, size: part.size };
      for (const item of itemsAt(records, place)) this.keyPairs.push([part, item]);
    }
  }

  private add(dd: string, own: readonly NamedUse[]): void {
    const commands = own.map(({ command }) => command);
    const records = [...new Set(commands.flatMap((command) => recordOfCommand(command) ?? []))];
    const keys = this.keysOf(own, records);
    for (const [name, uses] of groupBy(own, (use) => [use.name])) {
      const { alternate, is_recoverable = true } = this.facts[name] ?? {};
      const key = alternate
        ? keys.findLastIndex(({ offset, size }) => offset === alternate.offset && size === alternate.size)
        : 0;
      this.names.push({ name, dd, key, is_recoverable });
      for (const ridfld of new Set(uses.flatMap(({ command }) => itemOf(command, 'RIDFLD') ?? [])))
        if (keys[key]) this.pairKey(ridfld, records, keys[key]);
    }
    const least = Math.max(...keys.map(({ offset, size }) => offset + size));
    const defined = own.map(({ name }) => this.facts[name]?.size).find((size) => size !== undefined);
    const max_length = defined ?? Math.max(least, ...commands.flatMap((command) => sizeOfCommand(command) ?? []));
    const written = commandsIn(commands, 'WRITE', 'REWRITE');
    const isShort = (command: Command): boolean =>
      hasVaryingLength(command) || (sizeOfCommand(command) ?? 0) < max_length;
    const variable = defined === undefined && written.some(isShort);
    const output = commandsIn(commands, ...CHANGING).length > 0;
    const sizes = { min_length: variable ? least : max_length, max_length, variable };
    const keyItems = keys.flatMap((key) => itemsAt(records, key));
    this.uses.push({
      file: { ...PLAIN, dd, organization: 'indexed', ...sizes, output, keyed: true, keys, is_online: true },
      records,
      keyItems,
    });
  }
}
