import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { defectsOf, filter, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep } from '../../support/test-run.js';

/** `/number` goes on counting where the case before it stopped. `/half` does not round. */
const SERVICE = `const fs = require('fs');
let number = 0;
require('http').createServer(async (request, reply) => {
  if (request.url === '/number') {
    const records = [...fs.readFileSync(process.env.DD_INFILE, 'latin1')];
    fs.writeFileSync(process.env.DD_OUTFILE, records.map(() => String(++number % 10)).join(''));
    return reply.end();
  }
  const { amount } = await require('stream/consumers').json(request);
  if (amount === 0) return reply.writeHead(422).end();
  reply.end(JSON.stringify({ result: { half: amount / 2 } }));
}).listen(process.env.PORT, '127.0.0.1');`;

const NUMBER = filter('05 IN-A PIC X.', '05 OUT-N PIC 9.', 'ADD 1 TO N MOVE N TO OUT-N WRITE OUT-REC', {
  storage: '01 N PIC 9(9) VALUE 0.',
});
const HALF = {
  linkage: '01 L-AMOUNT PIC 9(3).\n01 L-HALF PIC 9(3).',
  using: 'L-AMOUNT L-HALF',
  procedure:
    'IF L-AMOUNT = 0 MOVE 8 TO RETURN-CODE ELSE COMPUTE L-HALF ROUNDED = L-AMOUNT / 2 MOVE 0 TO RETURN-CODE END-IF GOBACK.',
};

test('a service that keeps state, and an endpoint with a wrong value, each give a finding that comes again', async () => {
  const served = (http: object) => ({ target: { command: [process.execPath, 'service.cjs'], stream: false, http } });
  const portfolio = new TestPortfolio(
    {
      NUMBER: { cobol: NUMBER, settings: served({ path: '/number' }) },
      HALF: { cobol: HALF, settings: served({ path: '/half', naming: 'camel', statuses: { 422: 8 } }) },
    },
    { target: {} },
  );
  portfolio.write('service.cjs', SERVICE);

  const { results, verdicts } = await portfolio.verify();

  expect(verdicts).toEqual({ NUMBER: 'diverged', HALF: 'diverged' });
  const [leak, ...others] = defectsOf(results.NUMBER);
  expect([leak, others]).toMatchObject([{ kind: 'state-leak', field: 'OUT-N' }, []]);
  expect(portfolio.read(`defects/${leak?.id}.md`)).toContain(
    'only after the same service has answered the 1 case below',
  );
  expect(await startLockstep(['replay', `${leak?.id}`, '--out', portfolio.out]).ended).toMatchObject({ status: 4 });

  const [wrong] = defectsOf(results.HALF);
  expect(wrong).toMatchObject({ field: 'L-HALF' });
  expect(portfolio.read(`defects/${wrong?.id}.md`)).toMatch(/result\.half in the reply: .*\.5/);
  const script = join(portfolio.out, `defects/${wrong?.id}/reproduce.sh`);
  expect(spawnSync('sh', [script, '--port-only'], { encoding: 'utf8' })).toMatchObject({
    status: 4,
    stdout: expect.stringContaining('Call 1, L-HALF (result.half): expected'),
  });
});

test('the batch of the example, on Spring and a table, is matched', async () => {
  const portfolio = new TestPortfolio();
  const source = fileURLToPath(new URL('../../../examples/orders', import.meta.url));
  cpSync(source, portfolio.root, { recursive: true, filter: (path) => !path.endsWith('.lockstep') });
  const settings = readFileSync(join(source, 'lockstep.yaml'), 'utf8');
  portfolio.write('lockstep.yaml', settings.replace('  zone: UTC\n', '$&  stream: false\n'));

  const { verdicts, results } = await portfolio.verify('--only', 'RESERVE');

  expect(verdicts).toEqual({ RESERVE: 'matched' });
  expect(results.RESERVE?.branches).toMatchObject({ total: 8, compared: 8 });
});
