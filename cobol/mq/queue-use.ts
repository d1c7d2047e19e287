import type { Queue } from '../../contracts/middleware.js';
import { ID_SIZE, MADE_ID } from '../../resources/queue/kind.js';
import { type Area, behind, descriptionsOf, PLAIN_FILE, shapesOfAreas, textPiece } from '../middleware/area-shapes.js';
import { itemIn, itemsAt, rangeOf } from '../middleware/byte-range.js';
import type { FileUse } from '../model/file-uses.js';
import { fit, type Shape } from '../model/shape.js';
import type { ValueLinks } from '../model/value-links.js';
import type { Application } from '../program/application.js';
import type { MqCall } from './mq-call.js';

export const HEADER_SIZE = 2 * ID_SIZE;
/** The offsets of the two ids in a message descriptor. */
export const [MESSAGE_ID, CORRELATION_ID] = [48, 72];
/** For the messages of a queue that the program only counts. */
const USUAL_LENGTH = 80;

/** What an application does with one queue. */
export interface QueueTraffic {
  readonly queue: Queue;
  readonly calls: MqCall[];
  readonly read: Area[];
  readonly written: Area[];
}

/** In the name of its DD, an underscore stands for each dot. */
export function ddOfQueue({ name }: Queue): string {
  return name.replace(/\W/g, '_');
}

/** A message always has an id. It often has no correlation id, which is then binary zeros. */
function headerOf(calls: readonly MqCall[], values: ValueLinks, hasBroker: boolean): Shape {
  const itemsOf = (offset: number) => calls.flatMap(({ descriptor }) => itemsAt(rangeOf(descriptor, offset, ID_SIZE)));
  const correlations = itemsOf(CORRELATION_ID);
  for (const item of correlations)
    values.addConstant(item, { kind: 'string', bytes: '\0'.repeat(ID_SIZE), all: false });
  return [
    textPiece('MQMD-MSGID', 0, ID_SIZE, {
      items: itemsOf(MESSAGE_ID),
      // A JMS program cannot choose the id of a message, so there every id counts as made.
      traits: { made_by_system: hasBroker ? '' : MADE_ID, tested_low_values: false },
    }),
    textPiece('MQMD-CORRELID', ID_SIZE, ID_SIZE, {
      items: correlations,
      traits: { made_by_system: MADE_ID, tested_low_values: true, decides: true },
    }),
  ];
}

export function queueUse(
  { queue, calls, read, written }: QueueTraffic,
  application: Application,
  values: ValueLinks,
  hasBroker: boolean,
): FileUse {
  const input = calls.some(({ puts }) => !puts);
  const header = headerOf(calls, values, hasBroker);
  const sizes = [...read, ...written].map(({ size }) => size);
  // Shorter messages are the program's to handle only if it looks at the length of what it got.
  const lengths = calls.flatMap((call) => (call.gets && itemIn(call.operands[6])) || []);
  const bodyLength = lengths.find((item) => values.tested.has(item));
  return {
    file: {
      ...PLAIN_FILE,
      dd: ddOfQueue(queue),
      organization: 'queue',
      min_length: HEADER_SIZE,
      max_length: HEADER_SIZE + Math.max(...sizes, input && read.length === 0 ? USUAL_LENGTH : 0),
      input,
      output: true,
      queue,
    },
    records: read.flatMap(({ item }) => descriptionsOf(item, application)),
    lengthItem: bodyLength,
    headerSize: HEADER_SIZE,
    keyItems: [],
    shapes(readShapes, writtenShapes) {
      const bodies = shapesOfAreas(read.length > 0 ? read : written, readShapes, application);
      const given = bodies.length > 0 ? bodies : [fit([], USUAL_LENGTH)];
      return {
        forms: input ? given.map((body) => behind(header, body)) : [],
        written: shapesOfAreas(written, writtenShapes, application).map((body) => behind(header, body)),
      };
    },
  };
}
