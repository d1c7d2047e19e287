import { commareaOf, isCommand, itemOf } from '../cics/commands.js';
import type { DataItem } from '../data/data-item.js';
import { isCorresponding } from '../procedure/arithmetic.js';
import { ARGUMENT_ROLES, isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Expression, Reference, Statement } from '../procedure/tree.js';
import type { Application, Member } from '../program/application.js';
import { filesAfter } from '../program/file-statements.js';
import { descendants } from '../program/item-tree.js';

/** The bytes of one item going to another. */
export interface Move {
  readonly from: DataItem;
  readonly to: DataItem;
  readonly statement: Statement;
}

/** The item of a reference that has no reference modification. */
export function wholeItem(expression: Expression | undefined): DataItem | undefined {
  return expression?.kind === 'reference' && !expression.slice ? expression.item : undefined;
}

/** `REC(1:LEN)` is all that is written of a record whose file depends on LEN. */
function recordAtItsLength({ files }: Member['program'], { item, slice }: Reference): DataItem | undefined {
  const start = slice?.start.kind === 'literal' ? slice.start.literal : undefined;
  const length = wholeItem(slice?.length);
  if (!item || !length || start?.kind !== 'number' || start.value !== 1n) return undefined;
  const file = files.find(({ records }) => records.includes(item));
  return file?.lengthItem?.[0] === length.name ? item : undefined;
}

function samePlaces(a: DataItem, b: DataItem): [DataItem, DataItem][] {
  const place = (item: DataItem, root: DataItem): string => `${item.offset - root.offset} ${item.size}`;
  const inB = new Map(descendants(b).map((item) => [place(item, b), item]));
  return descendants(a).flatMap((item): [DataItem, DataItem][] => {
    const twin = inB.get(place(item, a));
    return twin ? [[item, twin]] : [];
  });
}

function sameNames(a: DataItem, b: DataItem): [DataItem, DataItem][] {
  const inB = new Map(descendants(b).map((item) => [item.name, item]));
  return descendants(a).flatMap((item): [DataItem, DataItem][] => {
    const twin = item.type && item.name !== 'FILLER' ? inB.get(item.name) : undefined;
    return twin ? [[item, twin]] : [];
  });
}

function bothWays(passed: DataItem | undefined, parameter: DataItem | undefined): DataItem[][] {
  const pairs = passed && parameter ? [[passed, parameter], ...samePlaces(passed, parameter)] : [];
  return pairs.flatMap((pair) => [pair, pair.toReversed()]);
}

function pairsIn(application: Application, member: Member, statement: Statement): (DataItem | undefined)[][] {
  const { program } = member;
  if (isAction(statement, 'MOVE')) {
    const from = wholeItem(operandsAfter(statement, '')[0]);
    const receivers = referencesAfter(statement, 'TO').map((to) => wholeItem(to) ?? recordAtItsLength(program, to));
    const byName = isCorresponding(statement);
    return receivers.flatMap((to) => (byName && from && to ? sameNames(from, to) : [[from, to]]));
  }
  if (isAction(statement, 'READ', 'RETURN')) {
    const records = filesAfter(program, statement, '').flatMap((file) => file.records);
    return records.map((record) => [record, wholeItem(operandsAfter(statement, 'INTO')[0])]);
  }
  if (isAction(statement, 'WRITE', 'REWRITE', 'RELEASE')) {
    return [[wholeItem(operandsAfter(statement, 'FROM')[0]), wholeItem(operandsAfter(statement, '')[0])]];
  }
  if (isAction(statement, 'SORT', 'MERGE')) {
    const records = (role: string): DataItem[] => filesAfter(program, statement, role).flatMap((file) => file.records);
    return records('').flatMap((work) => [
      ...records('USING').map((record) => [record, work]),
      ...records('GIVING').map((record) => [work, record]),
    ]);
  }
  if (!isAction(statement, 'CALL') && !isCommand(statement, 'LINK')) return [];
  const names = member.calls.find((call) => call.statement === statement)?.callees ?? [];
  const callees = names.flatMap((name) => application.find(name) ?? []);
  if (isCommand(statement))
    return callees.flatMap((callee) => bothWays(itemOf(statement, 'COMMAREA'), commareaOf(callee)));
  return callees.flatMap(({ procedure }) =>
    operandsAfter(statement, ...ARGUMENT_ROLES).flatMap((argument, position) =>
      bothWays(wholeItem(argument), procedure.using[position]?.item),
    ),
  );
}

/** Every way in which an item's bytes go whole to another item: MOVE, INTO, FROM, SORT, and arguments both ways. */
export class Moves {
  readonly all: Move[];
  private readonly outgoing = new Map<DataItem, Move[]>();
  private readonly incoming = new Map<DataItem, Move[]>();

  constructor(readonly application: Application) {
    this.all = application.members.flatMap((member) =>
      member.statements.flatMap((statement) =>
        pairsIn(application, member, statement).flatMap(([from, to]) =>
          from && to && from !== to ? [{ from, to, statement }] : [],
        ),
      ),
    );
    for (const move of this.all) {
      this.outgoing.set(move.from, [...this.from(move.from), move]);
      this.incoming.set(move.to, [...this.to(move.to), move]);
    }
  }

  from(item: DataItem): Move[] {
    return this.outgoing.get(item) ?? [];
  }

  to(item: DataItem): Move[] {
    return this.incoming.get(item) ?? [];
  }
}
