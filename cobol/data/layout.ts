import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { DataItem, QualifiedName } from './data-item.js';
import { DATA_LIMITS, type DataOptions } from './data-options.js';
import { elementaryType, type Storage } from './elementary-type.js';
import type { Entry } from './entry.js';
import { findItem } from './find-item.js';

type Draft = { -readonly [Key in keyof DataItem]: DataItem[Key] };

/** The bytes that an item takes, with all its entries if it is a table. */
export const extentOf = (item: DataItem): number => item.size * (item.occurs?.max ?? 1);

/** Gives every item of a record its type, offset and size. `earlier` holds the records that it may redefine. */
export function layOutRecord(entry: Entry, earlier: readonly DataItem[], options: DataOptions): DataItem {
  if (entry.level === 78) return draft(entry, undefined, 0);
  const record = layOut(entry, undefined, 0, options).item;
  // A copybook may redefine a record of the program that copies it, so none need be found.
  if (entry.redefines) record.redefines = original(entry, earlier);
  record.renamings = entry.renamings.map((renaming) => layOutRenaming(renaming, record));
  return record;
}

function draft(entry: Entry, parent: DataItem | undefined, offset: number): Draft {
  // Every item has every key from the start: objects of one shape are several times faster to make and to read.
  const item: Draft = {
    level: entry.level,
    name: entry.name,
    parent,
    children: [],
    conditions: [],
    renamings: [],
    offset,
    size: 0,
    type: undefined,
    picture: entry.picture,
    occurs: entry.occurs,
    redefines: undefined,
    value: entry.value,
    national: undefined,
    lengthLimit: entry.lengthLimit,
    justified: entry.justified ?? false,
    external: entry.external ?? false,
    global: entry.global ?? false,
    span: entry.span,
    place: entry.place,
  };
  if (entry.conditions.length > 0) {
    item.conditions = entry.conditions.map(({ name, values, whenFalse, place }) => ({
      name,
      parent: item,
      values,
      whenFalse,
      place,
    }));
  }
  return item;
}

/** `boundary` is the widest alignment that the item or anything in it asks for. */
function layOut(
  entry: Entry,
  parent: DataItem | undefined,
  offset: number,
  options: DataOptions,
): { item: Draft; boundary: number } {
  const item = draft(entry, parent, offset);
  let boundary = 1;
  const storage = entry.children.length === 0 ? elementaryType(entry, options) : undefined;
  if (storage) {
    item.type = storage.type;
    item.size = storage.size;
    if (options.compiled && entry.usage?.kind === 'national' && 'digits' in storage.type) item.national = true;
    if (entry.synchronized && !entry.redefines) boundary = alignmentOf(storage, options);
    item.offset = roundUp(offset, boundary);
  } else {
    if (options.compiled && (entry.nationalGroup || parent?.national)) item.national = true;
    const children: DataItem[] = [];
    let end = offset;
    for (const child of entry.children) {
      const redefined =
        child.redefines === undefined ? undefined : (original(child, children) ?? nothingToRedefine(child));
      const laid = layOut(inherit(child, entry, options), item, redefined?.offset ?? end, options);
      laid.item.redefines = redefined;
      children.push(laid.item);
      end = Math.max(end, laid.item.offset + extentOf(laid.item));
      // cobc forgets what earlier items asked for whenever it enters a group.
      boundary = Math.max(options.mainframe || laid.item.type ? boundary : 1, laid.boundary);
    }
    item.children = children;
    // Slack bytes at the end of each entry keep the next one aligned.
    item.size = (entry.occurs?.max ?? 1) > 1 ? roundUp(end - offset, boundary) : end - offset;
    // cobc puts them before the last elementary item instead.
    if (!options.mainframe && item.size > end - offset) lastElementary(item).offset += item.size - (end - offset);
  }
  if (item.offset + extentOf(item) > DATA_LIMITS.itemBytes) {
    throw new UserError(reason('item-too-large', { name: item.name }), item.place);
  }
  return { item, boundary };
}

function lastElementary(item: Draft): Draft {
  const last = item.children.at(-1);
  return last ? lastElementary(last) : item;
}

function inherit(child: Entry, group: Entry, options: DataOptions): Entry {
  if (!group.usage && !group.sign && !group.synchronized) return child;
  // cobc ignores SYNC on a group.
  const synchronized = child.synchronized || (group.synchronized && options.mainframe);
  return { ...child, usage: child.usage ?? group.usage, sign: child.sign ?? group.sign, synchronized };
}

function alignmentOf({ type, size }: Storage, options: DataOptions): number {
  if (type.kind !== 'binary' && type.kind !== 'float' && type.kind !== 'address') return 1;
  if (![2, 4, 8].includes(size)) return 1;
  return options.mainframe && type.kind !== 'float' ? Math.min(size, 4) : size;
}

const roundUp = (value: number, multiple: number) => Math.ceil(value / multiple) * multiple;

/** The item that first described the storage, even where the entry names another redefinition of it. */
function original(entry: Entry, earlier: readonly DataItem[]): DataItem | undefined {
  const named = earlier.findLast(({ name }) => name === entry.redefines);
  return named?.redefines ?? named;
}

function nothingToRedefine({ name, redefines = '', place }: Entry): never {
  throw new UserError(reason('redefined-item-missing', { name, redefines }), place);
}

function layOutRenaming(entry: Entry, record: DataItem): DataItem {
  const fail = (fault: Reason): never => {
    throw new UserError(reason('renames-invalid', { name: entry.name, fault }), entry.place);
  };
  // The outermost qualifier may be the file's name, which is not known here.
  const find = (name: QualifiedName) =>
    findItem([record], name) ??
    findItem([record], name.slice(0, -1)) ??
    fail(reason('renames-unknown-item', { name: name[0] ?? '', record: record.name }));
  const { from, thru } = entry.renames ?? fail(reason('renames-clause-missing'));
  const first = find(from);
  const last = thru ? find(thru) : first;
  const item = draft(entry, record, first.offset);
  item.size = last.offset + extentOf(last) - first.offset;
  if (thru && item.size <= 0) fail(reason('renames-reversed'));
  return thru ? item : Object.assign(item, { type: first.type, picture: first.picture, justified: first.justified });
}
