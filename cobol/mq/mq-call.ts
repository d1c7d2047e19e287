import type { Queue } from '../../contracts/middleware.js';
import { itemIn, type Range, rangeOf } from '../middleware/byte-range.js';
import type { CallEnding, CallOutcomes } from '../middleware/call-outcomes.js';
import type { ReadOperand, TracedCall } from '../middleware/operand-tracer.js';
import { isPlain, type Marks, meant, UNKNOWN } from '../middleware/texts.js';
import type { Store } from '../middleware/watched-storage.js';
import { type ActionStatement, ARGUMENT_ROLES, operandsAfter } from '../procedure/operands.js';
import type { Expression } from '../procedure/tree.js';
import { MQ_ROUTINES, type MqRoutine } from './routines.js';

/** Offsets and sizes in the structures of the MQI. */
const OBJECT_NAME = [12, 48] as const;
const REPLY_QUEUE = [100, 48] as const;
const WAIT_INTERVAL = [12, 4] as const;

const REASONS = { none: 0, badHandle: 2019, noMessage: 2033, cutAndTaken: 2079, cut: 2080 };
const [OK, WARNING, FAILED] = [0, 1, 2];

const REPLY_TO: Queue = { name: 'REPLY.TO', naming: 'reply-to' };
const ANY_INPUT: Queue = { name: 'RUNTIME.INPUT', naming: 'any-input' };
const ANY_OUTPUT: Queue = { name: 'RUNTIME.OUTPUT', naming: 'any-output' };
/** In place of a name. No queue's has a question mark. */
const [ANY_NAME, REPLY_NAME] = ['?', '?REPLY'];

/** One call of the MQI, as the source has it. */
export class MqCall implements TracedCall {
  readonly operands: Expression[];

  constructor(
    readonly statement: ActionStatement,
    readonly routine: MqRoutine,
    private readonly marks: Marks,
  ) {
    this.operands = operandsAfter(statement, ...ARGUMENT_ROLES);
  }

  get gets(): boolean {
    return this.routine === 'MQGET';
  }

  get puts(): boolean {
    return this.routine === 'MQPUT' || this.routine === 'MQPUT1';
  }

  get descriptor(): Expression | undefined {
    return this.gets || this.puts ? this.operands[2] : undefined;
  }

  get buffer(): Expression | undefined {
    return this.gets || this.puts ? this.operands[5] : undefined;
  }

  private get takesName(): boolean {
    return this.routine === 'MQOPEN' || this.routine === 'MQPUT1';
  }

  private get takesHandle(): boolean {
    return ['MQGET', 'MQPUT', 'MQINQ', 'MQCLOSE'].includes(this.routine);
  }

  get wanted(): (Range | undefined)[] {
    const [, object, , options, length] = this.operands;
    return [
      this.takesName ? rangeOf(object, ...OBJECT_NAME) : undefined,
      this.takesHandle ? rangeOf(object) : undefined,
      this.buffer && rangeOf(length),
      this.gets ? rangeOf(options, ...WAIT_INTERVAL) : undefined,
    ];
  }

  private names(read: ReadOperand): string[] {
    const [, object] = this.operands;
    if (!this.takesName) return this.marks.valuesIn('handle', read(object));
    const names = meant(read(object, ...OBJECT_NAME)).map((text) => {
      if (isPlain(text)) return text.split('\0')[0]?.trimEnd() ?? '';
      return this.marks.valueIn('name', text) ?? ANY_NAME;
    });
    return names.length > 0 ? names : [ANY_NAME];
  }

  stores(read: ReadOperand): Store[] {
    const storeIn = (to: Range | undefined, texts: readonly string[]): Store[] => (to ? [{ to, texts }] : []);
    if (this.routine === 'MQOPEN') {
      const handles = this.names(read).map((name) => this.marks.of('handle', name));
      return storeIn(rangeOf(this.operands[3]), handles);
    }
    if (!this.gets) return [];
    return [
      ...storeIn(rangeOf(this.descriptor, ...REPLY_QUEUE), [this.marks.of('name', REPLY_NAME)]),
      ...[this.buffer, this.operands[6]].flatMap((operand) => storeIn(rangeOf(operand), [UNKNOWN])),
    ];
  }

  /** The queues that it may get from, put to or ask about. */
  queues(read: ReadOperand): Queue[] {
    if (!this.gets && !this.puts && this.routine !== 'MQINQ') return [];
    const names = this.names(read);
    // An inquiry with no name is about the queue manager.
    const unnamed = this.puts ? [ANY_OUTPUT] : this.gets ? [ANY_INPUT] : [];
    return (names.length > 0 ? names : [ANY_NAME]).flatMap((name): Queue[] => {
      if (name === ANY_NAME) return unnamed;
      return [name === REPLY_NAME ? REPLY_TO : { name, naming: 'source' }];
    });
  }

  /** The lengths that it gives for its buffer. One that is not known counts as the buffer's own. */
  lengths(read: ReadOperand): number[] {
    const size = rangeOf(this.buffer)?.size ?? itemIn(this.buffer)?.size ?? 0;
    const given = meant(read(this.operands[4])).map((text) => Number(this.marks.valueIn('number', text) ?? size));
    const lengths = given.filter((length) => length > 0).map((length) => Math.min(length, size));
    return [...new Set(lengths.length > 0 ? lengths : [size])];
  }

  /** `longest` is the longest message that it can meet. */
  outcomes(read: ReadOperand, longest: number, isOnline: boolean): CallOutcomes {
    const { count, sets } = MQ_ROUTINES[this.routine];
    const ending = (completion: number, reason: number): CallEnding => ({
      reports: [
        { operand: this.operands[count - 2], number: completion },
        { operand: this.operands[count - 1], number: reason },
      ],
    });
    const changes = sets.map((position) => this.operands[position]);
    const doubted = this.takesHandle && this.names(read).length === 0 ? [ending(FAILED, REASONS.badHandle)] : [];
    if (!this.gets) return { changes, endings: [ending(OK, REASONS.none), ...doubted] };
    const buffer = itemIn(this.buffer);
    const intervals = read(this.operands[3], ...WAIT_INTERVAL).map((text) => this.marks.valueIn('number', text));
    const isEndless = (interval: string | undefined): boolean => interval === '-1' && !isOnline;
    const canBeCut = this.lengths(read).some((length) => length < longest);
    return {
      changes: canBeCut ? [...changes, this.buffer] : changes,
      mayEndCase: intervals.some(isEndless),
      endings: [
        { ...ending(OK, REASONS.none), fills: buffer && [buffer] },
        ...(intervals.every(isEndless) ? [] : [ending(FAILED, REASONS.noMessage)]),
        ...(canBeCut ? [ending(WARNING, REASONS.cutAndTaken), ending(WARNING, REASONS.cut)] : []),
        ...doubted,
      ],
    };
  }
}
