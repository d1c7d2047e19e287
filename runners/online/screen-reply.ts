import { OUTCOMES, OWN_FIELDS } from '../../contracts/online.js';
import type { Layout, Slot } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { writeValue } from '../../records/mappings/field-value.js';
import { printJson } from '../../records/mappings/json-value.js';
import { isScalar, textOf, type Value } from '../../records/mappings/value.js';
import type { RecordStyle } from '../../records/style.js';
import type { Turn } from '../legacy/turns.js';
import { type PortReply, propertyOf, type ReadRecord, says, UNFIT } from './port-replies.js';

const SHOWN_CHARACTERS = 80;

/** The COBOL's side of the same request. */
export interface Expected {
  readonly record?: Buffer;
  readonly turn?: Turn;
}

/** Reads the screens of a port into records of the COBOL's replies. */
export class ScreenReply {
  private readonly slots: ReadonlyMap<string, Slot>;

  constructor(
    private readonly layout: Layout,
    private readonly style: RecordStyle,
  ) {
    this.slots = new Map(layout.fields.map((field) => [field.name, field]));
  }

  private valuesOf({ abends, body }: PortReply): [string, Value | undefined][] {
    const outcome = (text: string): [string, Value] => [OWN_FIELDS.outcome, { kind: 'text', text }];
    const own = (name: string): [string, Value | undefined] => [name, propertyOf(body, name)];
    if (abends) return [outcome(OUTCOMES.abend)];
    if (says(body, 'end')) return [outcome(OUTCOMES.end), own(OWN_FIELDS.text)];
    const fields = propertyOf(body, 'fields');
    const named = fields?.kind === 'object' ? [...fields.properties] : [];
    return [
      ...[OWN_FIELDS.map, OWN_FIELDS.text, OWN_FIELDS.cursor].map(own),
      ...named.map(([name, value]): [string, Value] => [name.toUpperCase(), value]),
    ];
  }

  /** What a port need not say: the text of a dark field, and where the cursor is. It may give that as a position too. */
  private spared({ body }: PortReply, record: Buffer, { turn }: Expected): string[] {
    const cursor = propertyOf(body, OWN_FIELDS.cursor);
    const place = cursor && isScalar(cursor) ? textOf(cursor) : '';
    const isBlank = (name: string): boolean => {
      const { offset = 0, size = 0 } = this.slots.get(name) ?? {};
      return record.subarray(offset, offset + size).every((byte) => byte === 0x20);
    };
    const dark = [...(turn?.screen?.dark ?? [])].filter(isBlank);
    return ['', String(turn?.screen?.cursor)].includes(place) ? [OWN_FIELDS.cursor, ...dark] : dark;
  }

  read(reply: PortReply, expected: Expected): ReadRecord {
    const record = Buffer.alloc(this.layout.size, ' ');
    const unfit: ReadRecord['unfit'][number][] = [];
    const refuse = (name: string, value: Value): void => {
      const field = this.slots.get(name);
      if (field) record.fill(UNFIT, field.offset, field.offset + field.size);
      unfit.push({
        field: name,
        what: reason('reply-not-shown', { value: printJson(value).slice(0, SHOWN_CHARACTERS) }),
      });
    };
    if (reply.body && reply.body.kind !== 'object') refuse(OWN_FIELDS.outcome, reply.body);
    for (const [name, value] of this.valuesOf(reply)) {
      const field = this.slots.get(name);
      // A number is shown as it is written.
      const text = value && isScalar(value) ? ({ kind: 'text', text: textOf(value) } as const) : value;
      if (field && text && writeValue(record, field, {}, text, this.style)) refuse(name, text);
    }
    for (const name of this.spared(reply, record, expected)) {
      const { offset = 0, size = 0 } = this.slots.get(name) ?? {};
      expected.record?.copy(record, offset, offset, offset + size);
    }
    return { record, unfit };
  }
}
