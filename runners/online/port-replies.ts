// What a port printed or answered, as one reply for each request.
import type { HttpConfig } from '../../contracts/http-config.js';
import type { Reason } from '../../contracts/reason.js';
import { parseJson } from '../../records/mappings/json-value.js';
import { isScalar, textOf, type Value } from '../../records/mappings/value.js';
import { bodyOf, meaningOf } from '../port/drivers/http/reply.js';

export interface PortReply {
  readonly abends: boolean;
  /** Absent if there is none. What is not JSON is one text. */
  readonly body?: Value;
  /** The values of items that its status stands for. */
  readonly values: Readonly<Record<string, string>>;
}

/** A reply as a record of the COBOL's, with the values that its fields cannot hold. */
export interface ReadRecord {
  readonly record: Buffer;
  readonly unfit: readonly { readonly field: string; readonly what: Reason }[];
}

/** Fills a field that cannot hold the port's value, so that it differs from the COBOL's. */
export const UNFIT = 0x1a;

export function propertyOf(body: Value | undefined, name: string): Value | undefined {
  return body?.kind === 'object' ? body.properties.get(name) : undefined;
}

/** Whether a reply has `"end": true`, or `"abend"` with a code. */
export function says(body: Value | undefined, name: string): boolean {
  const value = propertyOf(body, name);
  return value !== undefined && !(isScalar(value) && ['', 'false'].includes(textOf(value)));
}

/** How the service's driver writes down an answer. With the status 0, the connection was closed. */
export function answerLine(status: number, body: Buffer): string {
  return `${status} ${body.toString('base64')}\n`;
}

function fromAnswer(line: string, http: HttpConfig): PortReply {
  const [code, data = ''] = line.split(' ');
  const status = Number(code);
  const bytes = Buffer.from(data, 'base64');
  const body = bodyOf({ kind: 'reply', status, body: bytes });
  const meaning = status === 0 ? undefined : meaningOf(status, body, http, true);
  if (meaning?.kind !== 'normal' || says(body, 'abend')) return { abends: true, values: {} };
  // The text of an error is no result.
  const hasResults = bytes.length > 0 && (status < 300 || body.kind === 'object');
  return { abends: false, body: hasResults ? body : undefined, values: meaning.values };
}

/** A line of standard output that does not start as an object does is the port's log. */
export function portReplies(stdout: Buffer, http: HttpConfig | undefined): PortReply[] {
  const lines = stdout.toString().split('\n');
  if (http) return lines.slice(0, -1).map((line) => fromAnswer(line, http));
  return lines
    .filter((line) => line.trimStart().startsWith('{'))
    .map((line) => {
      const body = parseJson(line) ?? { kind: 'text', text: line };
      return { abends: says(body, 'abend'), body, values: {} };
    });
}
