import type { DataItem } from '../data/data-item.js';
import { isCorresponding } from '../procedure/arithmetic.js';
import {
  type ActionStatement,
  ARGUMENT_ROLES,
  isAction,
  operandsAfter,
  receiversOf,
  referencesAfter,
} from '../procedure/operands.js';
import type { Expression, Reference } from '../procedure/tree.js';
import type { Application, Member } from '../program/application.js';
import { filesAfter } from '../program/file-statements.js';
import { isWide, storageOf } from '../program/item-tree.js';
import { type Moves, wholeItem } from './moves.js';

/** A statement that changes the bytes of an item, or may do so. */
export interface Store {
  /**
   * A `move` copies another item whole, and a `blank` stores a figurative constant. A `return` takes a record back
   * from a sort, and an `argument` is passed to a CALL. Any other store is a `value`.
   */
  readonly kind: 'move' | 'blank' | 'return' | 'argument' | 'value';
  readonly statement: ActionStatement;
  readonly item: DataItem;
  /** The bytes that change, counted from the start of the item's record. */
  readonly offset: number;
  readonly size: number;
  /** What a move may copy, or the parameters that an argument becomes. */
  readonly partners: readonly DataItem[];
}

/** A WRITE or a REWRITE. */
export interface Write {
  readonly statement: ActionStatement;
  readonly record: DataItem;
}

function wholeNumber(expression: Expression | undefined): number | undefined {
  return expression?.kind === 'literal' && expression.literal.kind === 'number'
    ? Number(expression.literal.value)
    : undefined;
}

/** The bytes of a reference: all of its item's, unless constants name a part. */
function bytesOf(item: DataItem, slice?: Reference['slice']): Pick<Store, 'offset' | 'size'> {
  const start = wholeNumber(slice?.start);
  if (start === undefined) return { offset: item.offset, size: item.size };
  const unit = isWide(item) ? 2 : 1;
  const length = wholeNumber(slice?.length) ?? item.size / unit - start + 1;
  return { offset: item.offset + unit * (start - 1), size: unit * length };
}

function isBlanking(statement: ActionStatement): boolean {
  const [source] = operandsAfter(statement, '');
  const movesFigurative = source?.kind === 'literal' && source.literal.kind === 'figurative';
  return statement.verb === 'INITIALIZE' || (statement.verb === 'MOVE' && movesFigurative);
}

/** What an application stores, and which records it writes. */
export class Stores {
  /** In the order in which they take effect within a statement. */
  readonly all: Store[];
  readonly writes: Write[];
  private readonly firstRecords = new Map<DataItem, DataItem>();
  private readonly byArea = new Map<DataItem, Store[]>();

  constructor(private readonly moves: Moves) {
    const { application } = moves;
    for (const { records } of application.members.flatMap(({ program }) => program.files))
      for (const record of records) this.firstRecords.set(record, records[0] ?? record);
    this.all = application.members.flatMap((member) =>
      member.statements.flatMap((statement) => (statement.kind === 'action' ? this.storesIn(member, statement) : [])),
    );
    for (const store of this.all) {
      const area = this.areaOf(store.item);
      if (!this.byArea.get(area)?.push(store)) this.byArea.set(area, [store]);
    }
    this.writes = application.statements.flatMap((statement) => {
      if (!isAction(statement, 'WRITE', 'REWRITE')) return [];
      const record = referencesAfter(statement, '')[0]?.item;
      return record ? [{ statement, record }] : [];
    });
  }

  /** The record that stands for all those which share an item's storage. */
  areaOf(item: DataItem): DataItem {
    const storage = storageOf(item);
    return this.firstRecords.get(storage) ?? storage;
  }

  /** The stores that change any byte of an item, under whatever name. */
  into(item: DataItem): Store[] {
    const inArea = this.byArea.get(this.areaOf(item)) ?? [];
    return inArea.filter(({ offset, size }) => offset < item.offset + item.size && item.offset < offset + size);
  }

  isWritten(item: DataItem): boolean {
    return this.writes.some(({ record }) => record === item);
  }

  private storesIn(member: Member, statement: ActionStatement): Store[] {
    // INSPECT changes characters and leaves the fields as they are. A sort's operands are its keys.
    if (['INSPECT', 'SORT', 'MERGE'].includes(statement.verb)) return [];
    if (statement.verb === 'CALL') return argumentsOf(this.moves.application, member, statement);
    const store = (kind: Store['kind'], item: DataItem, slice?: Reference['slice']): Store => {
      const moved = this.moves.to(item).filter((move) => move.statement === statement);
      const partners = moved.map(({ from }) => from);
      return { kind: moved.length > 0 ? 'move' : kind, statement, item, ...bytesOf(item, slice), partners };
    };
    if (statement.verb === 'MOVE' && isCorresponding(statement))
      return this.moves.all.filter((move) => move.statement === statement).map(({ to }) => store('move', to));
    const files = isAction(statement, 'READ', 'RETURN') ? filesAfter(member.program, statement, '') : [];
    const fetched = files.flatMap(({ records, sort }) => records.map((item) => store(sort ? 'return' : 'value', item)));
    const received = receiversOf(statement).flatMap(({ item, condition, slice }) => {
      const receiver = item ?? condition?.parent;
      return receiver ? [store(isBlanking(statement) ? 'blank' : 'value', receiver, slice)] : [];
    });
    return [...fetched, ...received];
  }
}

function argumentsOf(application: Application, { calls }: Member, statement: ActionStatement): Store[] {
  const callees = calls.find((call) => call.statement === statement)?.callees ?? [];
  return operandsAfter(statement, ...ARGUMENT_ROLES).flatMap((argument, position): Store[] => {
    const item = wholeItem(argument);
    const partners = callees.flatMap((name) => application.find(name)?.procedure.using[position]?.item ?? []);
    return item ? [{ kind: 'argument', statement, item, ...bytesOf(item), partners }] : [];
  });
}
