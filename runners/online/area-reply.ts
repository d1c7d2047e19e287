import type { Row } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { CallField } from '../../contracts/endpoint.js';
import { OUTCOMES, OWN_FIELDS } from '../../contracts/online.js';
import type { DataFile, Layout, Slot } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { writeValue } from '../../records/mappings/field-value.js';
import { printJson } from '../../records/mappings/json-value.js';
import { showPath, type Value } from '../../records/mappings/value.js';
import type { RecordStyle } from '../../records/style.js';
import { CallReply } from '../port/drivers/http/call-reply.js';
import { type PortReply, propertyOf, type ReadRecord, UNFIT } from './port-replies.js';

/** As `decode` prints what is no number. */
const INVALID = /^invalid X'((?:[\dA-F]{2})+)'$/;
const SHOWN_CHARACTERS = 80;

export function callFieldsOf({ fields }: Layout): CallField[] {
  return fields
    .filter(({ name }) => name !== 'FILLER' && name !== OWN_FIELDS.outcome)
    .map(({ name, offset, size, type, within }) => ({
      name,
      offset,
      size,
      type,
      within,
      passed: true,
      ignored: false,
      overlays: false,
    }));
}

function bytesIn(value: Value | undefined, pattern: RegExp): Buffer | undefined {
  const hex = value?.kind === 'text' ? pattern.exec(value.text)?.[1] : undefined;
  return hex === undefined ? undefined : Buffer.from(hex, 'hex');
}

/** The bytes of a numeric item that holds no number. */
export function invalidBytesIn(value: Value | undefined): Buffer | undefined {
  return bytesIn(value, INVALID);
}

/** Reads the replies of a port with no terminal into records of the COBOL's. An item that one leaves out is unchanged. */
export class AreaReply {
  private readonly forms: readonly { readonly layout: Layout; readonly reply: CallReply }[];
  private readonly everyField: ReadonlyMap<string, Slot>;

  constructor(
    private readonly requests: DataFile,
    private readonly replies: DataFile,
    private readonly target: TargetConfig,
    private readonly style: RecordStyle,
  ) {
    const layouts = replies.written_layouts;
    this.forms = layouts.map((layout) => ({
      layout,
      reply: new CallReply(target.http ?? {}, callFieldsOf(layout), style),
    }));
    this.everyField = new Map(
      layouts.flatMap(({ fields }) => fields.map((field) => [field.name, field] as const)).toReversed(),
    );
  }

  /** The request's own form is read by its names. A program may answer through another description of the same bytes. */
  private store(reply: PortReply, request: Row | undefined, record: Buffer): ReadRecord['unfit'] {
    const form = this.forms[this.requests.layouts[request?.layout ?? 0]?.form ?? 0];
    const properties = reply.body?.kind === 'object' ? [...reply.body.properties] : [];
    const isApart = ([name, value]: [string, Value]): boolean =>
      this.everyField.has(name) &&
      (invalidBytesIn(value) !== undefined || !form?.layout.fields.some((field) => field.name === name));
    const apart = properties.filter(isApart);
    const rest: Value = { kind: 'object', properties: new Map(properties.filter((one) => !apart.includes(one))) };
    const { misfits = [] } = form?.reply.read(apart.length > 0 ? rest : reply.body, reply.values, record) ?? {};
    const unfit = misfits.map(({ field, path, why }) => ({
      field: field.name,
      what: reason('reply-value-unfit', { path: showPath(path) || '$', why }),
    }));
    for (const [name, value] of apart) {
      const field = this.everyField.get(name);
      const bytes = invalidBytesIn(value);
      if (!field || name === OWN_FIELDS.outcome) continue;
      if (bytes?.length === field.size) bytes.copy(record, field.offset);
      else if (writeValue(record, field, {}, value, this.style))
        record.fill(UNFIT, field.offset, field.offset + field.size);
    }
    return unfit;
  }

  read(reply: PortReply, request: Row | undefined): ReadRecord {
    const record = Buffer.alloc(this.replies.max_length, ' ');
    const outcome = this.everyField.get(OWN_FIELDS.outcome)?.offset ?? 0;
    request?.bytes.copy(record, 0, 0, outcome);
    if (reply.abends) {
      record.write(OUTCOMES.abend, outcome);
      return { record, unfit: [] };
    }
    const bytes = this.target.method && bytesIn(propertyOf(reply.body, 'bytes'), /^([\da-f]*)$/);
    if (bytes) {
      // A method that gives back too many bytes spoils the outcome.
      bytes.copy(record);
      return { record, unfit: [] };
    }
    if (this.target.http || reply.body?.kind === 'object') return { record, unfit: this.store(reply, request, record) };
    const what = reason('reply-not-shown', {
      value: reply.body ? printJson(reply.body).slice(0, SHOWN_CHARACTERS) : '',
    });
    return { record: record.fill(UNFIT, outcome), unfit: [{ field: OWN_FIELDS.outcome, what }] };
  }
}
