import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePrograms } from '../../../cobol/program/parse-programs.js';
import type { Program } from '../../../cobol/program/program.js';
import { CopyLibrary } from '../../../cobol/source/copy-library.js';
import { readSource } from '../../../cobol/source/read-source.js';
import { CallRecord } from '../../../cobol/subprogram/call-record.js';
import { mapEndpoint } from '../../../cobol/subprogram/map-endpoint.js';
import { httpSchema } from '../../../contracts/http-config.js';
import { parseJson } from '../../../records/mappings/json-value.js';
import { NULL } from '../../../records/mappings/value.js';
import { CallReply } from '../../../runners/port/drivers/http/call-reply.js';
import { CallRequest } from '../../../runners/port/drivers/http/call-request.js';
import { endpointStyle } from '../../../runners/port/drivers/http/endpoint-calls.js';
import { meaningOf } from '../../../runners/port/drivers/http/reply.js';
import { placeholdersOf, takesDefaultBody } from '../../../runners/port/drivers/http/request-template.js';
import { withoutPartner } from '../../../trials/check-replies.js';
import { cobol } from '../../support/portfolio.js';
import { temporaryFolder } from '../../support/test-run.js';

const SOURCE = cobol('QUOTE', {
  linkage: `01 L-AREA.
    05 L-ACCT-ID PIC X(4).
    05 L-COUNT PIC 9.
    05 L-LINE OCCURS 2. 10 L-PRICE PIC 99V9.
    05 L-TOTAL-AMT PIC 999V9.
    05 L-STATUS PIC XX.`,
  using: 'L-AREA',
  procedure: "COMPUTE L-TOTAL-AMT = L-PRICE(1) + L-PRICE(2) MOVE 'OK' TO L-STATUS ADD 1 TO L-COUNT GOBACK.",
});
const CALL = 'A/1 20121250000  00000000{';

function open(given: object, source = SOURCE) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'QUOTE'), source);
  const program = parsePrograms(readSource(join(folder, 'QUOTE'), new CopyLibrary([], folder)), {})[0] as Program;
  const http = httpSchema.parse({ path: '/quote', ...given });
  const record = new CallRecord(program);
  const settings = { http, placeholders: placeholdersOf(http), hasDefaultBody: takesDefaultBody(http), compare: [] };
  const endpoint = mapEndpoint(program, record, settings, (at, message) => {
    throw new Error(`${at.join('.')}: ${message}`);
  });
  const style = endpointStyle('ascii');
  const read = (reply: string, values = {}) => {
    const bytes = Buffer.from(CALL);
    const found = new CallReply(http, endpoint.fields, style).read(parseJson(reply), values, bytes);
    return { ...found, record: bytes.toString('latin1', 0, 17) };
  };
  const request = new CallRequest(http, endpoint.fields, style).requestOf(Buffer.from(CALL));
  return { endpoint, request, read };
}

test.each([
  [{}, '/quote', '{"L-ACCT-ID":"A/1","L-COUNT":"2","L-PRICE(1)":"1.2","L-PRICE(2)":"12.5"}'],
  [{ naming: 'camel' }, '/quote', '{"acctId":"A/1","count":2,"line":[{"price":1.2},{"price":12.5}]}'],
  [
    { naming: 'snake', arguments: ['L-ACCT-ID', 'L-COUNT'], names: { 'L-COUNT': 'meta.n' } },
    '/quote',
    '{"acct_id":"A/1","meta":{"n":2}}',
  ],
  [
    { path: '/{L-ACCT-ID}', naming: 'camel', body: { items: '{L-LINE}' } },
    '/A%2F1',
    '{"items":[{"price":1.2},{"price":12.5}]}',
  ],
  [{ method: 'GET', query: { price: '{L-PRICE(2)}' } }, '/quote?price=12.5', undefined],
])('the request of a call under %j', (http, url, body) => {
  const { request } = open(http);

  expect({ url: request?.url, body: request?.body }).toEqual({ url, body });
});

test.each([
  ['L-RETURN-CODE', 'MOVE 8 TO L-RETURN-CODE', 0],
  ['L-RETURN-CODE', 'MOVE 8 TO L-RETURN-CODE RETURN-CODE', 8],
  ['L-SUM', 'MOVE 8 TO L-SUM', 8],
])('with the item %s and %s, a returnCode of 8 makes RETURN-CODE %i', (name, moves, code) => {
  const source = cobol('QUOTE', { linkage: `01 ${name} PIC 99.`, using: name, procedure: `${moves} GOBACK.` });
  const { endpoint } = open({}, source);

  expect(meaningOf(200, parseJson('{"returnCode": 8}') ?? NULL, {}, endpoint.code_is_item)).toMatchObject({ code });
});

test.each<[object, string, object, string]>([
  [{}, '{"totalAmount": 13.70, "status": "OK", "count": "3", "trace": "x"}', {}, 'A/1 30121250137OK'],
  [{}, '{"L-PRICE(2)": "9.9", "L-STATUS": "OK"}', {}, 'A/1 20120990000OK'],
  [{}, '{"totalAmt": null, "status": null}', {}, 'A/1 20121250000  '],
  [{}, '{"status": 404}', { 'L-STATUS': 'NF' }, 'A/1 20121250000NF'],
  [
    { reply: { 'L-TOTAL-AMT': 'sums[1]', 'L-LINE': 'rows' } },
    '{"sums": [0, 5], "rows": [{"price": 7}]}',
    {},
    'A/1 20700000050  ',
  ],
  [{ values: { 'L-STATUS': { true: 'OK', false: 'NO' } } }, '{"status": false}', {}, 'A/1 20121250000NO'],
])('under %j the reply %s is stored', (http, reply, values, record) => {
  expect(open(http).read(reply, values)).toMatchObject({ record, misfits: [] });
});

test('a value that does not fit is neither cut nor rounded', () => {
  const { misfits, record } = open({}).read('{"totalAmt": 0.01, "status": "   X"}');

  expect(misfits.map(({ field, why }) => [field.name, why.code])).toEqual([
    ['L-TOTAL-AMT', 'misfit-too-precise'],
    ['L-STATUS', 'misfit-too-long'],
  ]);
  expect(record.slice(11)).toBe('\x1a'.repeat(6));
});

test('an item that the COBOL changes needs a place in some reply', () => {
  const { endpoint, read } = open({});
  const changed = endpoint.fields.filter(({ passed }) => !passed);
  const missing = (reply: string) => withoutPartner(endpoint, changed, Object.keys(read(reply).paths));

  expect(missing('{"sum": 1, "status": "OK"}')).toBe('L-TOTAL-AMT');
  expect(missing('{"totalAmount": 1, "status": "OK"}')).toBeUndefined();
});

test('a name that the subprogram lacks is refused with its place', () => {
  expect(() => open({ reply: { 'L-SUM': 'sum' } })).toThrow(
    /^reply\.L-SUM: L-SUM is no part of the arguments of QUOTE/,
  );
});
