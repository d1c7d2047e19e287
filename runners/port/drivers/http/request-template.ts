// A request from its template. Each value is escaped for the place in which it stands.

import type { BodyTemplate, HttpConfig } from '../../../../contracts/http-config.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason } from '../../../../contracts/reason.js';
import { printJson } from '../../../../records/mappings/json-value.js';
import type { Value } from '../../../../records/mappings/value.js';
import { isScalar, NULL, textOf } from '../../../../records/mappings/value.js';
import type { HttpRequest } from './http-client.js';

/** Undefined if the value cannot be had, so that no request can be made. */
export type Lookup = (name: string) => Value | undefined;
export type RequestTemplate = Pick<HttpConfig, 'method' | 'path' | 'query' | 'headers' | 'body' | 'skip_unfit'>;

const PLACEHOLDER = /\{([^{}\s"']+)\}/g;
const QUOTED_PLACEHOLDER = /(?<=[:,[])"(\{[^{}\s"']+\})"(?!:)/g;
const JSON_STRING = /("(?:[^"\\]|\\.)*")/;
/** An escaped slash, backslash, percent sign, semicolon or control character. */
const OFTEN_REFUSED = /%(2F|5C|25|3B|7F|[01].)/;
const JSON_TYPE = 'application/json';
const WITHOUT_BODY = ['GET', 'HEAD', 'DELETE'];

function asText(value: Value): string {
  return isScalar(value) ? textOf(value) : printJson(value);
}

const inUrl = (value: Value): string => encodeURIComponent(asText(value));
const inJsonString = (value: Value): string => JSON.stringify(asText(value)).slice(1, -1);
const inXml = (value: Value): string => asText(value).replace(/[<>&"'\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** In a map, a placeholder that is a whole value keeps its type. */
function bodyText(body: BodyTemplate): string {
  return typeof body === 'string' ? body : JSON.stringify(body).replace(QUOTED_PLACEHOLDER, '$1');
}

export function placeholdersOf({ method, path, query = {}, body = '' }: RequestTemplate): string[] {
  const templates = [method ?? '', path ?? '', ...Object.values(query), bodyText(body)];
  return [...new Set(templates.flatMap((text) => [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name)))];
}

/** Whether a request with no `body` of its own may be given one. */
export function takesDefaultBody({ method = 'POST', body }: RequestTemplate): boolean {
  return body === undefined && !WITHOUT_BODY.includes(method.toUpperCase());
}

export function contentTypeOf({ headers = {} }: RequestTemplate): string | undefined {
  return Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1];
}

class Filler {
  constructor(
    private readonly values: ReadonlyMap<string, Value>,
    private readonly isCautious: boolean,
  ) {}

  fill(template: string, spell: (value: Value) => string): string {
    return template.replace(PLACEHOLDER, (_, name: string) => spell(this.values.get(name) ?? NULL));
  }

  /** Undefined if a value would make a server take it for another path. */
  path(template: string): string | undefined {
    const segments = template.split('/').map((own) => ({ own, filled: this.fill(own, inUrl) }));
    const isUnfit = (text: string): boolean => /^\.{0,2}$/.test(text) || (this.isCautious && OFTEN_REFUSED.test(text));
    if (segments.some(({ own, filled }) => own !== filled && isUnfit(filled))) return undefined;
    return segments.map(({ filled }) => filled).join('/');
  }

  url(template: string, query: Readonly<Record<string, string>>): string | undefined {
    const [own = '', ...written] = template.split('?');
    const pairs = Object.entries(query).map(([name, value]) =>
      [name, this.fill(value, asText)].map(encodeURIComponent).join('='),
    );
    const search = [this.fill(written.join('?'), inUrl), ...pairs].filter((part) => part !== '').join('&');
    const path = this.path(own);
    const whole = path && search ? `${path}?${search}` : path;
    return whole?.replace(/[^\w\-.~!$&'()*+,;=:@/?%]/gu, encodeURIComponent);
  }

  body(template: string, type: string): string {
    if (/json/i.test(type)) {
      const parts = template.split(JSON_STRING);
      return parts.map((part, at) => this.fill(part, at % 2 === 1 ? inJsonString : printJson)).join('');
    }
    if (/x-www-form-urlencoded/i.test(type)) return this.fill(template, inUrl);
    return this.fill(template, /xml/i.test(type) ? inXml : asText);
  }
}

/** The question to ask where all the values can be had, and still give no request. */
export function whyNoRequest({ method = 'POST', path = '' }: RequestTemplate): Reason {
  return reason('request-path-unfit', { method, path });
}

/** Undefined if the request cannot carry the values. */
export function renderRequest(template: RequestTemplate, lookup: Lookup): HttpRequest | undefined {
  const values = new Map<string, Value>();
  for (const name of placeholdersOf(template)) {
    const value = lookup(name);
    // Half of a surrogate pair has no form in UTF-8.
    if (!value || /\p{Cs}/u.test(asText(value))) return undefined;
    values.set(name, value);
  }
  const filler = new Filler(values, template.skip_unfit === true);
  const method = filler.fill(template.method ?? 'POST', asText).toUpperCase();
  const url = filler.url(template.path ?? '/', template.query ?? {});
  if (url === undefined || !/^[A-Z]+$/.test(method) || method === 'CONNECT') return undefined;
  const { headers = {}, body } = template;
  if (body === undefined) return { method, url, headers };
  const type = contentTypeOf(template);
  return {
    method,
    url,
    headers: type ? headers : { ...headers, 'Content-Type': JSON_TYPE },
    body: filler.body(bodyText(body), type ?? JSON_TYPE),
  };
}
