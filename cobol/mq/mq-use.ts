import { ID_SIZE } from '../../resources/queue/kind.js';
import type { DataItem } from '../data/data-item.js';
import { LARGEST_RECORD } from '../middleware/area-shapes.js';
import { itemIn, itemsAt, rangeOf } from '../middleware/byte-range.js';
import type { Described } from '../middleware/described.js';
import type { OperandTracer } from '../middleware/operand-tracer.js';
import type { Marks } from '../middleware/texts.js';
import type { ShapedFile } from '../model/describe-files.js';
import type { Moves } from '../model/moves.js';
import { constantsOf, type ValueLinks } from '../model/value-links.js';
import type { Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { MqCall } from './mq-call.js';
import { CORRELATION_ID, ddOfQueue, HEADER_SIZE, MESSAGE_ID, type QueueTraffic, queueUse } from './queue-use.js';
import { mqRoutineOf } from './routines.js';

const CONNECTION_BROKEN = 2009;
const MAX_FAULT_CODES = 12;
/** The parts of a descriptor that a queue manager fills: the ids, the user, the application, the date and the time. */
const MADE_PARTS = [
  [MESSAGE_ID, ID_SIZE],
  [CORRELATION_ID, ID_SIZE],
  [196, 12],
  [276, 28],
  [304, 8],
  [312, 8],
] as const;

/** The calls of the MQI in an application, and the queues that they use. */
export class MqUse {
  readonly calls: MqCall[];

  constructor(
    private readonly application: Application,
    marks: Marks,
    private readonly isOnline: boolean,
    private readonly hasBroker = false,
  ) {
    const calls = application.members.flatMap((member) => member.calls);
    this.calls = calls.flatMap(({ statement, callees }) => {
      const routine = callees.filter((name) => !application.find(name)).map(mqRoutineOf)[0];
      return routine ? [new MqCall(statement, routine, marks)] : [];
    });
  }

  private traffic(tracer: OperandTracer): QueueTraffic[] {
    const byName = new Map<string, QueueTraffic>();
    for (const call of this.calls) {
      const read = tracer.at(call.statement);
      const item = itemIn(call.buffer);
      const sizes = call.lengths(read).map((length) => Math.min(length, LARGEST_RECORD - HEADER_SIZE));
      const areas = item ? sizes.map((size) => ({ item, offset: 0, size })) : [];
      for (const queue of call.queues(read)) {
        const own = byName.get(queue.name) ?? { queue, calls: [], read: [], written: [] };
        byName.set(queue.name, own);
        if (!own.calls.includes(call)) own.calls.push(call);
        (call.gets ? own.read : own.written).push(...areas);
      }
    }
    return [...byName.values()];
  }

  describe(tracer: OperandTracer, values: ValueLinks): Described {
    const traffic = this.traffic(tracer);
    const queuesOf = (call: MqCall): QueueTraffic[] => traffic.filter(({ calls }) => calls.includes(call));
    const outcomes = this.calls.map((call) => {
      const sizes = queuesOf(call).flatMap(({ read, written }) => [...read, ...written].map(({ size }) => size));
      return [call.statement, call.outcomes(tracer.at(call.statement), Math.max(0, ...sizes), this.isOnline)] as const;
    });
    const changes = this.calls.flatMap((call): [Statement, string][] => {
      const [only, other] = queuesOf(call);
      return call.puts && only && !other ? [[call.statement, ddOfQueue(only.queue)]] : [];
    });
    const singled = constantsOf(values.constants)
      .numbers.map(Number)
      .filter((code) => /^2\d{3}$/.test(String(code)));
    return {
      uses: traffic.map((one) => queueUse(one, this.application, values, this.hasBroker)),
      outcomes: new Map(outcomes),
      changes: new Map(changes),
      passed: new Map(
        this.calls.map(({ statement, gets, buffer }) => [
          statement,
          { use: gets ? 'writes' : 'reads', areas: [buffer] },
        ]),
      ),
      faultCodes: this.calls.length > 0 ? [...new Set([CONNECTION_BROKEN, ...singled])].slice(0, MAX_FAULT_CODES) : [],
    };
  }

  /** Whether what the queue manager puts into a descriptor can reach an output, other than as the ids of a message. */
  showsDescriptor(files: readonly ShapedFile[], moves: Moves): boolean {
    const own = this.calls.flatMap(({ descriptor }) =>
      MADE_PARTS.flatMap(([offset, size]) => itemsAt(rangeOf(descriptor, offset, size))),
    );
    const carriers = new Set<DataItem | undefined>(own);
    for (const item of carriers) for (const { to } of item ? moves.from(item) : []) carriers.add(to);
    const pieces = files.flatMap(({ written }) => written.flat()).filter(({ traits }) => !traits?.made_by_system);
    const showing = this.application.statements.filter(({ verb }) => ['DISPLAY', 'STRING', 'EXEC'].includes(verb));
    const shown = showing.flatMap(expressionsOf).flatMap(referencesIn);
    const isShown = (item: DataItem | undefined): boolean =>
      carriers.has(item) || (item?.children.some(isShown) ?? false);
    return pieces.some(({ items }) => items.some(isShown)) || shown.some(({ item }) => isShown(item));
  }
}
