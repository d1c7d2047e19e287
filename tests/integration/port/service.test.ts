import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Case } from '../../../contracts/case.js';
import type { HttpConfig } from '../../../contracts/http-config.js';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { english } from '../../../contracts/reason.js';
import { serviceTarget } from '../../../runners/port/drivers/http/service-target.js';
import { PortRunner } from '../../../runners/port/port-runner.js';
import { ReusedPort } from '../../../runners/reused-port.js';
import { DockerStandIn } from '../../support/docker-stand-in.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';
import { LACKS_SANDBOX } from '../../support/test-run.js';

/** Its one input record says what it is to do. */
const SERVICE = `const fs = require('fs');
if (process.argv[2] === 'broken') { console.error('no such bean'); process.exit(3); }
let count = 0;
fs.mkdirSync('own');
const server = require('http').createServer((request, reply) => {
  if (request.url === '/health') return reply.writeHead(503).end();
  const word = fs.readFileSync(new URL(request.url, 'http://x').searchParams.get('in'), 'latin1').trim();
  count += 1;
  if (word === 'die') process.exit(7);
  if (word === 'hang') return;
  if (word === 'drop') return request.socket.destroy();
  const facts = { count, token: request.headers.authorization, size: request.headers.authorization?.length, list: fs.readdirSync('.'), date: new Date().toString().slice(4, 33), nets: Object.keys(require('os').networkInterfaces()) };
  console.log(String(facts[word] ?? word));
  fs.writeFileSync('litter', '');
  if (word === 'copy') fs.writeFileSync(process.env.DD_OUTFILE, word);
  reply.writeHead(Number(word) || 200).end('{"returnCode": 260}');
});
server.listen(process.env.PORT, '127.0.0.1', () => console.log('listening'));`;

async function open(http: HttpConfig = {}, args: string[] = []) {
  const { model, folder: base } = modelOf(filter('05 IN-A PIC X(5).', '05 OUT-A PIC X(4).', 'WRITE OUT-REC'));
  const out = join(base, 'out');
  mkdirSync(join(out, 'scratch'), { recursive: true });
  writeFileSync(join(base, 'service.cjs'), SERVICE);
  const command = [process.execPath, 'service.cjs'];
  const target = serviceTarget({ command, args }, { path: '/run', query: { in: '{file:INFILE}' }, ...http });
  const spec = { ...DEFAULTS, limits: { ...DEFAULTS.limits, seconds: 1 }, base, name: 'MAIN' } as ProgramSpec;
  const runner = await PortRunner.open(spec, target, model, out, {
    cache: join(out, 'cache'),
    scratch: join(out, 'scratch'),
  });
  onTestFinished(() => runner.close());
  return new ReusedPort(runner);
}

function caseOf(word: string, more: Partial<Case> = {}): Case {
  return { files: [[{ bytes: Buffer.from(word.padEnd(5)), layout: 0 }], []], ...more };
}

const engine = new DockerStandIn();
beforeAll(async () => void vi.stubEnv('DOCKER_HOST', await engine.listen()));
afterAll(() => engine.close());

describe.each(['bubblewrap', 'docker', 'process'])('under %s', (isolation) => {
  beforeEach(({ skip }) => {
    skip(LACKS_SANDBOX && isolation !== 'process', 'there is no sandbox here');
    vi.stubEnv('LOCKSTEP_ISOLATION', isolation);
  });

  test('one service answers case after case, each with its own data and clock, until it ends', async () => {
    const port = await open();
    const later = { surroundings: { clock: '2024-02-29T23:59:58' } };
    const cases = [
      caseOf('copy'),
      caseOf('list'),
      caseOf('date', later),
      caseOf('500'),
      caseOf('drop'),
      caseOf('count'),
    ];

    const runs = await port.run([...cases, caseOf('die'), caseOf('count')]);

    expect(
      runs.map((run) => [String(run?.stdout).trim(), run?.ending, run?.ended_as && english(run.ended_as)]),
    ).toEqual([
      ['copy', 'exit', 'return code 260 (HTTP status 200)'],
      ['own', 'exit', 'return code 260 (HTTP status 200)'],
      ['Feb 29 2024 23:59:58 GMT+0000', 'exit', 'return code 260 (HTTP status 200)'],
      ['500', 'exit', 'HTTP status 500'],
      ['', 'exit', 'the service closed the connection with no reply'],
      ['6', 'exit', 'return code 260 (HTTP status 200)'],
      ['', 'no-reply', 'the service ended with exit status 7, and gave no reply'],
    ]);
    expect(runs.slice(0, 2).map((run) => run?.files[1]?.toString())).toEqual(['copy', undefined]);

    const elsewhere = caseOf('date', { surroundings: { zone: 'Asia/Tokyo' } });
    const [inTokyo, network] = await port.run([elsewhere, { ...elsewhere, ...caseOf('nets') }]);
    expect(String(inTokyo?.stdout)).toBe('Dec 31 2025 13:45:56 GMT+0900\n');
    if (isolation !== 'process') expect(String(network?.stdout)).toBe('lo\n');
  });
});

test('a new service answers only the cases that are to come first, and what it prints has no token', async () => {
  vi.stubEnv('LOCKSTEP_SERVICE_TOKEN', 'made-up-$&-for-this-test');
  const port = await open({ headers: { Authorization: 'Bearer {token}' } });

  const after = await port.runInFreshProcess(caseOf('count', { after: [caseOf('copy')] }));

  expect(after).toMatchObject({ stdout: Buffer.from('2\n'), after_others: true });
  const runs = await port.run([caseOf('size'), caseOf('token')]);
  expect(runs.map((run) => String(run?.stdout))).toEqual(['31\n', 'Bearer {token}\n']);
});

test.each<[string, HttpConfig, string[], RegExp]>([
  ['copy', {}, ['broken'], /ended with exit status 3 before it was ready: no such bean/],
  ['copy', { ready: '/health', start_seconds: 1 }, [], /did not (answer GET \/health with success|listen) within 1 s/],
  ['404', {}, [], /answers POST \/run with status 404, which stands for no return code/],
])('the case %s with %j and %j is an error of the set-up', async (word, http, args, message) => {
  const port = await open(http, args);

  await expect(port.run([caseOf(word)])).rejects.toThrow(message);
});

test('a service that hangs is stopped', async () => {
  const port = await open();

  expect(await port.run([caseOf('hang'), caseOf('count')])).toMatchObject([{ ending: 'timeout' }]);
});
