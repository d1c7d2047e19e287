import { reason } from '../../contracts/reason.js';
import { conventionsWith, fileSettings } from '../../records/conventions.js';
import { FILE } from '../file/kind.js';
import type { ResourceKind } from '../resource-kind.js';

export const ID_SIZE = 24;
/** How an id starts that cobol-host/mq-descriptor.c has made. */
export const MADE_ID = 'CSQ LOCKSTEP';
const MISSING = 35;

/** A queue of MQ. Each record is a message: its id, its correlation id and its body. */
export const QUEUE: ResourceKind = {
  ...FILE,
  organizations: { queue: 32 },
  isFoundByName: true,
  startsEmpty: true,

  areaStart: () => 2 * ID_SIZE,
  conventions(file, target, legacy) {
    const own = target.jms && file.queue ? {} : fileSettings(target, file.dd);
    const framing = own.framing ?? 'rdw';
    const conventions = conventionsWith(file, target, legacy, {
      framing,
      encoding: target.encoding ?? legacy.encoding,
    });
    // The framing of the port's files says nothing of its queues.
    return { ...conventions, resultFraming: own.result_framing ?? framing };
  },

  describeFault: ({ dd }, status) => reason(status === MISSING ? 'queue-is-missing' : 'queue-is-full', { dd }),
  describe: () => 'a queue, a record a message',
};

/** The messages that an IMS program takes or sends through a PCB. Each record is one segment, without its LL and ZZ. */
export const MESSAGES: ResourceKind = {
  ...QUEUE,
  organizations: { messages: 33 },
  areaStart: () => 0,
  fault: () => undefined,
  describe: () => 'IMS messages, a record a segment',
};
