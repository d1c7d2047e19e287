// What a reply says of how a program ended.

import type { HttpConfig } from '../../../../contracts/http-config.js';
import { ABEND, REPLY_CODE } from '../../../../contracts/http-config.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason } from '../../../../contracts/reason.js';
import { parseJson } from '../../../../records/mappings/json-value.js';
import { settingFor } from '../../../../records/mappings/pair-names.js';
import { quoted } from '../../../../records/mappings/plain-value.js';
import type { Path, Value } from '../../../../records/mappings/value.js';
import { isScalar, textOf, valueAt } from '../../../../records/mappings/value.js';
import type { HttpReply } from './http-client.js';

/** With `values`, a status also sets items of a subprogram. An `unknown` one is a fault of the configuration. */
export type Meaning =
  | { readonly kind: 'normal'; readonly code: number; readonly values: Readonly<Record<string, string>> }
  | { readonly kind: 'abend' }
  | { readonly kind: 'unknown'; readonly why: Reason };

const ACCEPTED = 202;
const WHOLE_NUMBER = /^-?\d{1,9}$/;

/** `a.b[0]`, perhaps after a `$`, which stands for the whole reply. */
export function parsePath(text: string): Path {
  const steps = text.replace(/^\$(?=$|[.[])/, '').match(/\[\d+\]|[^.[\]]+/g) ?? [];
  return steps.map((step) => (step.startsWith('[') ? Number(step.slice(1, -1)) : step));
}

/** A body that is not JSON is one text. */
export function bodyOf({ body }: HttpReply): Value {
  const text = body.toString();
  return parseJson(text) ?? { kind: 'text', text };
}

function meaningOfCode(code: string, values: Readonly<Record<string, string>> = {}): Meaning {
  if (code === ABEND) return { kind: 'abend' };
  if (WHOLE_NUMBER.test(code)) return { kind: 'normal', code: Number(code), values };
  return { kind: 'unknown', why: reason('reply-code-unknown', { value: quoted(code) }) };
}

export function meaningOfStatus(status: number, { statuses = {}, method = 'POST', path = '' }: HttpConfig): Meaning {
  const entry = statuses[status] ?? statuses[`${Math.floor(status / 100)}xx`];
  if (typeof entry === 'string') return meaningOfCode(entry);
  if (entry) return meaningOfCode(settingFor(entry, { name: REPLY_CODE }) ?? '0', entry);
  if (status >= 500) return { kind: 'abend' };
  if (status === ACCEPTED) return { kind: 'unknown', why: reason('service-answers-early', { method, path }) };
  if (status < 300) return meaningOfCode('0');
  return { kind: 'unknown', why: reason('service-status-unknown', { method, path, status }) };
}

/** Where a reply has its return code: as `reply` says, or under a name such as `returnCode`, unless that `isItem`. */
export function pathOfCode(body: Value, { reply }: HttpConfig, isItem = false): Path | undefined {
  const given = settingFor(reply, { name: REPLY_CODE });
  if (given !== undefined) return parsePath(given);
  const names = body.kind === 'object' && !isItem ? [...body.properties.keys()] : [];
  const name = names.find((one) => /^return[-_]?code$/i.test(one));
  return name === undefined ? undefined : [name];
}

/** A return code in the body counts before that of the status. A reply that tells of a failure need not have one. */
export function meaningOf(status: number, body: Value, http: HttpConfig, codeIsItem = false): Meaning {
  const usual = meaningOfStatus(status, http);
  const path = pathOfCode(body, http, codeIsItem);
  if (usual.kind !== 'normal' || !path) return usual;
  const value = valueAt(body, path);
  if (value && isScalar(value) && textOf(value).trim() !== '') {
    const text = textOf(value).trim();
    const codes = settingFor(http.values, { name: REPLY_CODE }) ?? {};
    return meaningOfCode(Object.hasOwn(codes, text) ? (codes[text] ?? '') : text, usual.values);
  }
  const given = settingFor(http.reply, { name: REPLY_CODE });
  if (given === undefined || status >= 300) return usual;
  return { kind: 'unknown', why: reason('reply-lacks-path', { path: given, name: REPLY_CODE }) };
}
