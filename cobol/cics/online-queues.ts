// The queues of an online application that are inputs or outputs, and its named counters.
import { COUNTERS, type OnlineFacts, type OnlineModel } from '../../contracts/online.js';
import { groupBy } from '../../system/group-by.js';
import { type FileUse, PLAIN } from '../model/file-uses.js';
import { type Piece, type Shape, TEXT } from '../model/shape.js';
import type { Application } from '../program/application.js';
import { commandsIn } from './commands.js';
import { type NamedUse, namedUses, recordOfCommand, sizeOfCommand } from './online-files.js';

type Queue = OnlineModel['queues'][number];
export interface QueueUse {
  readonly queue: Queue;
  readonly use: FileUse;
  readonly uses: readonly NamedUse[];
}

/** That of a transaction's name, which a START with no data is recorded as. */
const LEAST_SIZE = 4;

function queueUse(queue: Queue, uses: readonly NamedUse[]): QueueUse {
  const commands = uses.map(({ command }) => command);
  const input = commandsIn(commands, 'READQ TD', 'READQ TS').length > 0;
  const literals = commands.flatMap(({ cics }) => {
    const from = cics.options.get('FROM');
    return from?.kind === 'literal' && from.literal.kind === 'string' ? [from.literal.bytes.length] : [];
  });
  const sizes = [...literals, ...commands.flatMap((command) => sizeOfCommand(command) ?? [])];
  const max_length = sizes.length > 0 ? Math.max(...sizes) : LEAST_SIZE;
  // Reading transient data takes it from its queue.
  const output = queue.kind === 'transient' || commands.some(({ cics }) => cics.name !== 'READQ TS');
  const lengths = { min_length: 1, max_length, variable: true };
  const file = {
    ...PLAIN,
    dd: queue.dd,
    organization: 'sequential',
    ...lengths,
    input,
    output,
    extends: !input || undefined,
    is_online: true,
  };
  const records = [...new Set(commands.flatMap((command) => recordOfCommand(command) ?? []))];
  return { queue, uses, use: { file, records, keyItems: [] } };
}

/** A TS queue that the application both writes and reads is its own affair. */
export function queueUses(application: Application, { recoverable_queues }: OnlineFacts): QueueUse[] {
  const byName = (uses: readonly NamedUse[]): [string, NamedUse[]][] => [...groupBy(uses, ({ name }) => [name])];
  const transient = namedUses(application, 'QUEUE', 'WRITEQ TD', 'READQ TD', 'DELETEQ TD');
  const storage = ['QUEUE', 'QNAME'].flatMap((option) => namedUses(application, option, 'WRITEQ TS', 'READQ TS'));
  const isOneWay = ([, uses]: [string, NamedUse[]]): boolean =>
    new Set(uses.map(({ command }) => command.cics.name)).size === 1;
  return [
    ...byName(transient).map(([name, uses]) =>
      queueUse({ kind: 'transient', name, dd: name, is_recoverable: recoverable_queues.includes(name) }, uses),
    ),
    ...byName(storage)
      .filter(isOneWay)
      .map(([name, uses]) => queueUse({ kind: 'storage', name, dd: name, is_recoverable: false }, uses)),
    ...byName(namedUses(application, 'TRANSID', 'START')).map(([name, uses]) => {
      const is_recoverable = uses.every(({ command }) => command.cics.options.has('PROTECT'));
      return queueUse({ kind: 'start', name, dd: `START_${name}`, is_recoverable }, uses);
    }),
  ];
}

const NAME: Piece = { name: 'COUNTER-NAME', offset: 0, size: 16, type: TEXT, items: [], holders: [] };
const DIGITS = {
  kind: 'zoned',
  digits: 9,
  scale: 0,
  signed: false,
  sign_leading: false,
  sign_separate: false,
} as const;
const VALUE: Piece = { ...NAME, name: 'COUNTER-VALUE', offset: NAME.size, size: DIGITS.digits, type: DIGITS };

/** As runners/legacy/cobol-host/cics-services.c reads a counter. Undefined if the application has none. */
export function counterUse({ statements }: Application): { use: FileUse; shape: Shape } | undefined {
  if (commandsIn(statements, 'GET COUNTER', 'QUERY COUNTER').length === 0) return undefined;
  const size = NAME.size + VALUE.size;
  const keys = [{ name: NAME.name, offset: 0, size: NAME.size, duplicates: false }];
  const sizes = { min_length: size, max_length: size, variable: false };
  const file = {
    ...PLAIN,
    dd: COUNTERS,
    organization: 'indexed',
    ...sizes,
    output: true,
    keyed: true,
    keys,
    is_online: true,
  };
  return { use: { file, records: [], keyItems: [] }, shape: [NAME, VALUE] };
}
