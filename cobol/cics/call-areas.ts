// What a program with no terminal is given and gives back: its COMMAREA, its containers, or the data of its START.
import type { OnlineModel } from '../../contracts/online.js';
import { groupBy } from '../../system/group-by.js';
import type { DataItem } from '../data/data-item.js';
import { isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application, Member } from '../program/application.js';
import { descendants, storageOf } from '../program/item-tree.js';
import { type Command, commandsIn, commareaOf, itemOf, namesIn } from './commands.js';
import { recordOfCommand } from './online-files.js';

export type CallArea = OnlineModel['areas'][number] & { readonly records: readonly DataItem[] };
type Found = Omit<CallArea, 'offset' | 'size'>;

/** The channel of a program that names none. */
const ANY_CHANNEL = 'CHANNEL';

/** A COMMAREA that is as long as EIBCALEN says has the fields of what it is moved to. */
export function commareaRecords({ program, statements }: Member): DataItem[] {
  const area = commareaOf(program);
  const references = statements.flatMap(expressionsOf).flatMap(referencesIn);
  const isUsed = references.some(({ item, condition }) => {
    const own = item ?? condition?.parent;
    return own !== undefined && storageOf(own) === area;
  });
  if (!area || !isUsed) return [];
  if (!descendants(area).some(({ occurs }) => occurs?.dependingOn?.[0] === 'EIBCALEN')) return [area];
  const copies = statements.flatMap((statement) => {
    const [from] = isAction(statement, 'MOVE') ? operandsAfter(statement, '') : [];
    const isCopy = isAction(statement, 'MOVE') && from?.kind === 'reference' && from.item === area;
    return isCopy ? referencesAfter(statement, 'TO').flatMap(({ item }) => item ?? []) : [];
  });
  return copies.slice(0, 1);
}

/** The commands on the channel that the program was given, and not on one that it makes for another. */
function onOwnChannel({ statements }: Member, ...names: string[]): Command[] {
  const channelsOf = (command: Command): string[] => namesIn(command, 'CHANNEL', statements);
  const passed = commandsIn(statements, 'LINK', 'XCTL', 'RUN TRANSID', 'RETURN').flatMap(channelsOf);
  const fetched = commandsIn(statements, 'FETCH ANY', 'FETCH CHILD').flatMap(
    (command) => itemOf(command, 'CHANNEL') ?? [],
  );
  const isFetched = (command: Command): boolean => fetched.some((item) => item === itemOf(command, 'CHANNEL'));
  return commandsIn(statements, ...names).filter(
    (command) => !isFetched(command) && !channelsOf(command).some((name) => passed.includes(name)),
  );
}

function containersOf(main: Member): Found[] {
  const commands = onOwnChannel(main, 'GET CONTAINER', 'PUT CONTAINER');
  const found = [...groupBy(commands, (command) => namesIn(command, 'CONTAINER', main.statements))].map(
    ([name, own]): Found => {
      const records = [...new Set(own.flatMap((command) => recordOfCommand(command) ?? []))];
      return { kind: 'container', name, is_given: commandsIn(own, 'GET CONTAINER').length > 0, records };
    },
  );
  return found.sort((a, b) => Number(b.is_given) - Number(a.is_given));
}

export function channelOf(main: Member): string {
  const names = onOwnChannel(main, 'GET CONTAINER', 'PUT CONTAINER').flatMap((command) =>
    namesIn(command, 'CHANNEL', main.statements),
  );
  return names[0] ?? ANY_CHANNEL;
}

/** A program that opens a queue is started by a trigger message, which the host makes. */
function startData({ members }: Application, main: Member): DataItem[] {
  const isTriggered = members.some(({ calls }) => calls.some(({ callees }) => callees.includes('MQOPEN')));
  return isTriggered ? [] : commandsIn(main.statements, 'RETRIEVE').flatMap((command) => itemOf(command, 'INTO') ?? []);
}

export function callAreas(application: Application, main: Member): CallArea[] {
  const all: Found[] = [
    { kind: 'commarea', name: '', is_given: true, records: commareaRecords(main) },
    { kind: 'start', name: '', is_given: true, records: startData(application, main) },
    ...containersOf(main),
  ];
  let offset = 0;
  return all
    .filter(({ records }) => records.length > 0)
    .map((area) => {
      const size = Math.max(...area.records.map((record) => record.size));
      offset += size;
      return { ...area, offset: offset - size, size };
    });
}
