// The requests and replies of a recorded conversation. Each is a line of JSON, in the form that a port has for it.
import { readFileSync, statSync } from 'node:fs';
import type { Case, Row } from '../../contracts/case.js';
import type { LegacyRun } from '../../contracts/observation.js';
import { AIDS, OWN_FIELDS, REPLIES, REQUESTS } from '../../contracts/online.js';
import type { DataFile, Layout, ProgramModel, Slot } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { writeValue } from '../../records/mappings/field-value.js';
import { parseJson } from '../../records/mappings/json-value.js';
import { isScalar, textOf, type Value } from '../../records/mappings/value.js';
import type { RecordStyle } from '../../records/style.js';
import { isTerminal } from '../../resources/conversation/request-lines.js';
import { readTurns } from '../../runners/legacy/turns.js';
import { AreaReply, invalidBytesIn } from '../../runners/online/area-reply.js';
import { propertyOf, says } from '../../runners/online/port-replies.js';
import { ScreenReply } from '../../runners/online/screen-reply.js';
import { decodeUtf8 } from '../../system/plain-text.js';

/** A conversation is run whole and in memory. It may have so much for each megabyte of `limits.memory_mb`. */
const BYTES_A_MEGABYTE = 32 * 1024;

/** The program whose conversation it is. */
interface Recorded {
  readonly spec: Pick<ProgramSpec, 'limits'>;
  readonly model: Pick<ProgramModel, 'files' | 'online'>;
  readonly style: RecordStyle;
}

/** No message may quote its values. */
interface Line {
  readonly path: string;
  readonly line: number;
  readonly body: Value;
}

function readLines(path: string, { spec }: Recorded): Line[] {
  const most = spec.limits.memory_mb * BYTES_A_MEGABYTE;
  if (statSync(path).size > most) throw new UserError(reason('recorded-conversation-too-large', { path, most }));
  const texts = decodeUtf8(readFileSync(path), path).split('\n');
  return texts.flatMap((text, at) => {
    if (text.trim() === '') return [];
    const body = parseJson(text);
    if (body?.kind !== 'object') throw new UserError(reason('recorded-line-not-json', { path, line: at + 1 }));
    return [{ path, line: at + 1, body }];
  });
}

function propertiesOf(value: Value | undefined): [string, Value][] {
  return value?.kind === 'object' ? [...value.properties] : [];
}

function unknownField({ path, line }: Line, field: string): UserError {
  return new UserError(reason('recorded-field-unknown', { path, line, field }));
}

function unfitField({ path, line }: Line, field: string): UserError {
  return new UserError(reason('recorded-value-unfit', { path, line, field }));
}

/** A request has every unprotected field as it stands, so an empty one is erased. One that is left out is left alone. */
function keyedRequest(line: Line, layout: Layout, shown: readonly Slot[], style: RecordStyle): Row {
  const bytes = Buffer.alloc(layout.size, ' ');
  const key = propertyOf(line.body, OWN_FIELDS.aid);
  const aid = key && isScalar(key) ? AIDS.get(textOf(key).toUpperCase()) : undefined;
  if (!aid) throw new UserError(reason('recorded-key-unknown', { path: line.path, line: line.line }));
  bytes.write(aid, 'latin1');
  const fields = propertiesOf(propertyOf(line.body, 'fields')).map(
    ([name, value]) => [name.toUpperCase(), value] as const,
  );
  const text = propertiesOf(line.body).filter(([name]) => name === OWN_FIELDS.text);
  for (const [name, value] of [...fields, ...text]) {
    if (!isScalar(value)) throw unfitField(line, name);
    const typed = textOf(value);
    const field = layout.fields.find((one) => one.name === name);
    if (!field) {
      // A trace of a terminal may have the protected fields too.
      if (typed === '' || shown.some((one) => one.name === name)) continue;
      throw unknownField(line, name);
    }
    if (typed.trim() === '') bytes.fill(0, field.offset, field.offset + field.size);
    else if (writeValue(bytes, field, {}, { kind: 'text', text: typed }, style)) throw unfitField(line, name);
  }
  return { bytes, layout: 0 };
}

/** The first layout that has every item of the line. An item that is left out is zero or blank. */
function areaRequest(line: Line, layouts: readonly Layout[], style: RecordStyle): Row {
  const given = new Map(propertiesOf(line.body));
  const lacking = ({ fields }: Layout): string[] =>
    [...given.keys()].filter((name) => !fields.some((field) => field.name === name));
  const nearest = layouts.toSorted((a, b) => lacking(a).length - lacking(b).length)[0];
  const [unknown] = nearest ? lacking(nearest) : given.keys();
  if (unknown !== undefined) throw unknownField(line, unknown);
  const bytes = Buffer.alloc(nearest?.size ?? 0, ' ');
  for (const field of nearest?.fields ?? []) {
    const value = given.get(field.name);
    const invalid = invalidBytesIn(value);
    if (invalid?.length === field.size) invalid.copy(bytes, field.offset);
    else if (value && writeValue(bytes, field, {}, value, style)) throw unfitField(line, field.name);
    else if (!value && 'digits' in field.type) writeValue(bytes, field, {}, { kind: 'text', text: '0' }, style);
  }
  return { bytes, layout: nearest ? layouts.indexOf(nearest) : 0 };
}

export function isConversation({ organization }: Pick<DataFile, 'organization'>): boolean {
  return organization === 'requests' || organization === 'replies';
}

export function readRequests(path: string, recording: Recorded, requests: DataFile): Row[] {
  const { model, style } = recording;
  const [layout] = requests.layouts;
  const shown = model.files.find(({ dd }) => dd === REPLIES)?.written_layouts[0]?.fields ?? [];
  return readLines(path, recording).map((line) =>
    layout && isTerminal(requests)
      ? keyedRequest(line, layout, shown, style)
      : areaRequest(line, requests.layouts, style),
  );
}

/** As the COBOL's records. What a reply need not say, such as the place of the cursor, is taken from the COBOL's run. */
export function readReplies(path: string, recording: Recorded, input: Case, legacy: LegacyRun): Buffer[] {
  const { model, style } = recording;
  const requestsAt = model.files.findIndex(({ dd }) => dd === REQUESTS);
  const repliesAt = model.files.findIndex(({ dd }) => dd === REPLIES);
  const requests = model.files[requestsAt];
  const replies = model.files[repliesAt];
  const layout = replies?.written_layouts[0];
  const rows = input.files[requestsAt] ?? [];
  const lines = readLines(path, recording);
  if (lines.length !== rows.length)
    throw new UserError(reason('recorded-replies-uneven', { path, replies: lines.length, requests: rows.length }));
  if (!requests || !replies || !layout || !model.online) return [];
  const turns = readTurns(legacy.turns ?? [], model.online, style.encoding);
  const own = legacy.files[repliesAt]?.records ?? [];
  const reader = model.online.has_terminal
    ? new ScreenReply(layout, style)
    : new AreaReply(requests, replies, {}, style);
  return lines.map((line, at) => {
    const names = model.online?.has_terminal ? propertiesOf(propertyOf(line.body, 'fields')) : [];
    const unknown = names.find(([name]) => !layout.fields.some((field) => field.name === name.toUpperCase()));
    if (unknown) throw unknownField(line, unknown[0]);
    const reply = { abends: says(line.body, 'abend'), body: line.body, values: {} };
    const { record, unfit } =
      reader instanceof ScreenReply
        ? reader.read(reply, { record: own[at], turn: turns[at] })
        : reader.read(reply, rows[at]);
    if (unfit[0]) throw unfitField(line, unfit[0].field);
    return record;
  });
}
