import { describe, expect, test } from 'vitest';
import { httpSchema } from '../../../contracts/http-config.js';
import { parseJson } from '../../../records/mappings/json-value.js';
import { NULL, type Value } from '../../../records/mappings/value.js';
import { CaseFolder } from '../../../runners/port/case-folder.js';
import { BatchRequest } from '../../../runners/port/drivers/http/batch-request.js';
import { listenersIn } from '../../../runners/port/drivers/http/machine-ports.js';
import { meaningOf } from '../../../runners/port/drivers/http/reply.js';
import { renderRequest } from '../../../runners/port/drivers/http/request-template.js';
import { serviceTarget, startsWithParm } from '../../../runners/port/drivers/http/service-target.js';
import { ServiceToken } from '../../../runners/port/drivers/http/service-token.js';
import { fewestEarlier } from '../../../trials/leaks/fewest-earlier.js';

const AWKWARD = 'a/b?c&d="e"\\ <{N}>\né%';
const VALUES: Record<string, Value> = {
  T: { kind: 'text', text: AWKWARD },
  N: { kind: 'decimal', value: -123456789012345678n, scale: 2 },
  DOTS: { kind: 'text', text: '..' },
  BLANK: { kind: 'text', text: '' },
  VERB: { kind: 'text', text: 'put' },
};
const render = (http: object) => renderRequest(httpSchema.parse({ path: '/', ...http }), (name) => VALUES[name]);

describe('a value is escaped for its place', () => {
  test('in the path and the query', () => {
    const request = render({ method: '{VERB}', path: '/口座/{T}?a={T}', query: { 'b c': 'x{T}' } });
    const url = new URL(request?.url ?? '', 'http://localhost');

    expect(request?.method).toBe('PUT');
    expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', '口座', AWKWARD]);
    expect([...url.searchParams]).toEqual([
      ['a', AWKWARD],
      ['b c', `x${AWKWARD}`],
    ]);
  });

  test.each([[{ whole: '{T}', inside: '<{T}>', list: ['{N}'] }], ['{"whole": {T}, "inside": "<{T}>", "list": [{N}]}']])(
    'in the JSON body %j',
    (body) => {
      const request = render({ body });

      expect(request?.headers).toEqual({ 'Content-Type': 'application/json' });
      expect(JSON.parse(request?.body ?? '')).toMatchObject({ whole: AWKWARD, inside: `<${AWKWARD}>` });
      expect(request?.body).toContain('[-1234567890123456.78]');
    },
  );

  test('in a form and in XML', () => {
    const bodyAs = (type: string, body: string) => render({ headers: { 'content-type': type }, body })?.body;

    expect(new URLSearchParams(bodyAs('application/x-www-form-urlencoded', 'a={T}')).get('a')).toBe(AWKWARD);
    expect(bodyAs('text/xml', '<a>{T}</a>')).toBe('<a>a/b?c&#38;d=&#34;e&#34;\\ &#60;{N}&#62;&#10;é%</a>');
  });

  test.each([{ path: '/a/{DOTS}/b' }, { path: '/a/{BLANK}' }, { method: '{T}' }, { query: { a: '{ABSENT}' } }])(
    'or %j gives no request',
    (http) => expect(render(http)).toBeUndefined(),
  );
});

const JOB = { reply: { 'RETURN-CODE': 'job.exit[0]' }, values: { 'RETURN-CODE': { COMPLETED: 0, FAILED: 'abend' } } };

test.each<[number, string, object, number | string]>([
  [200, '', {}, 0],
  [200, '{"returnCode": 4}', {}, 4],
  [200, '{"RETURN-CODE": "260"}', { statuses: { 200: 0 } }, 260],
  [503, '{"returnCode": 4}', {}, 'abend'],
  [500, '', { statuses: { '5xx': 12 } }, 12],
  [404, '', { statuses: { 404: 8, '4xx': 'abend' } }, 8],
  [409, '', { statuses: { 404: 8, '4xx': 'abend' } }, 'abend'],
  [404, '', { ...JOB, statuses: { 404: { 'RETURN-CODE': 4 } } }, 4],
  [404, '', {}, 'service-status-unknown'],
  [302, '', {}, 'service-status-unknown'],
  [202, '', {}, 'service-answers-early'],
  [200, '{"job": {"exit": ["COMPLETED"]}}', JOB, 0],
  [200, '{"job": {"exit": ["FAILED"]}}', JOB, 'abend'],
  [200, '{"job": {"exit": ["constructor"]}}', JOB, 'reply-code-unknown'],
  [200, '{"job": {}}', JOB, 'reply-lacks-path'],
])('status %i with %j, under %j, means %j', (status, body, http, expected) => {
  const meaning = meaningOf(status, parseJson(body) ?? NULL, httpSchema.parse(http));
  const said = meaning.kind === 'unknown' ? meaning.why.code : meaning.kind;

  expect(meaning.kind === 'normal' ? meaning.code : said).toBe(expected);
});

test.each<[object, object, boolean]>([
  [{}, {}, true],
  [{}, { query: { day: '{parm}' } }, false],
  [{ args: ['--quiet'] }, {}, false],
  [{ env: { DAY: '{parm}' } }, { path: '/{parm}' }, true],
])('the service %j with the request %j takes the PARM as it starts: %s', (target, http, expected) => {
  expect(startsWithParm(serviceTarget(target, http))).toBe(expected);
});

test('only a socket that listens on the port counts as its owner', () => {
  const row = (address: string, state: string, inode: number) =>
    `  0: ${address} 00000000:0000 ${state} 0:0 0:0 0 0 0 ${inode} 1`;
  const rows = [row('0100007F:1F90', '0A', 11), row('0100007F:1F90', '01', 12), row('00000000:1F91', '0A', 13)];

  expect(listenersIn(['  sl  local_address', ...rows].join('\n'), 8080)).toEqual(['socket:[11]']);
});

test.each<[string, (cases: readonly number[]) => boolean, number[] | undefined]>([
  ['any case', (cases) => cases.length > 0, [99]],
  ['the first', (cases) => cases[0] === 0, [0]],
  ['one in the middle', (cases) => cases.includes(21), [21]],
  ['enough cases', (cases) => cases.length >= 3, [60, 61, 62, 63]],
  ['none that was kept', () => false, undefined],
])('a service that goes wrong after %s', async (_, goesWrong, expected) => {
  const earlier = [...Array(64).keys()];

  expect(await fewestEarlier(99, earlier, async (cases) => goesWrong(cases))).toEqual(expected);
});

test.each([
  [{ Authorization: 'Bearer abc' }, false],
  [{ 'X-API-Key': 'abc' }, false],
  [{ Cookie: 'session=abc' }, false],
  [{ Authorization: 'Bearer {token}', 'Idempotency-Key': '1', Accept: 'text/plain' }, true],
])('the headers %j may be stored: %s', (headers, isTaken) => {
  expect(httpSchema.safeParse({ headers }).success).toBe(isTaken);
});

test('a header that takes the token needs its variable', () => {
  expect(() => new ServiceToken({ Cookie: 'id={token}' }, '')).toThrow(/LOCKSTEP_SERVICE_TOKEN/);
});

test('SYSIN is the body, unless it has a placeholder, and is never left out in silence', () => {
  const folder = new CaseFolder('/case', [], {}, { encoding: 'ascii', sign: 'ebcdic' });
  const staged = { args: [], env: {}, properties: [], inputs: [], stdin: Buffer.from('A\n') };
  const bodyUnder = (body?: string) =>
    new BatchRequest({ path: '/run', body }, folder, 'ascii').requestOf(staged)?.body;

  expect([bodyUnder(), bodyUnder('[{sysin}]')]).toEqual(['A\n', '["A\\n"]']);
  expect(() => bodyUnder('[]')).toThrow(/reads SYSIN/);
});
