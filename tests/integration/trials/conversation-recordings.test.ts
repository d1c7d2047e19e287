import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { playRecordings } from '../../support/play-recordings.js';
import { TestPortfolio } from '../../support/portfolio.js';

const TARGETS = { TOPUP: { main: 'wallet.TopUp' }, BONUS: { method: { name: 'wallet.Bonus.link' } } };

/** Each recording has its files by their names: `<` before an input, and `>` before an output. */
function play(program: keyof typeof TARGETS, given: Record<string, Record<string, string | object[]>>) {
  const portfolio = new TestPortfolio();
  cpSync(fileURLToPath(new URL('../../../examples/wallet', import.meta.url)), portfolio.root, { recursive: true });
  const recordings = Object.entries(given).map(([name, files]) => {
    const side = (mark: string) =>
      Object.entries(files)
        .filter(([dd]) => dd.startsWith(mark))
        .map(([dd, content]) => {
          const text =
            typeof content === 'string' ? content : content.map((one) => `${JSON.stringify(one)}\r\n`).join('');
          return [dd.slice(1), portfolio.write(`real/${name}-${mark === '<' ? 'in' : 'out'}-${dd.slice(1)}`, text)];
        });
    return [name, { inputs: Object.fromEntries(side('<')), outputs: Object.fromEntries(side('>')) }];
  });
  const programs = { [program]: { target: TARGETS[program], recordings: Object.fromEntries(recordings) } };
  portfolio.write('lockstep.yaml', stringify({ target: { sources: ['java'] }, programs }));
  return playRecordings(portfolio, program);
}

const START = { aid: 'ENTER', fields: {} };
const pay = (CARD: string, AMOUNT: string) => ({ aid: 'ENTER', fields: { CARD, AMOUNT } });
const screen = (fields: object = {}) => ({ map: 'WALMAP', fields });

test("a conversation at a terminal is held to the mainframe's screens and files", async () => {
  const real = {
    '<REQUESTS': [START, pay('731904', '0250'), pay('731904', ''), { aid: 'PF3', fields: {} }],
    '<CARDS': '7319040100055512317650',
    '>REPLIES': [
      screen(),
      screen({ BALANCE: '01250' }),
      screen({ NOTICE: 'FILL BOTH FIELDS WITH DIGITS' }),
      { end: true },
    ],
    '>CARDS': '7319040125055512317650',
  };
  const other = { ...real, '>REPLIES': real['>REPLIES'].with(1, screen({ BALANCE: '01251' })) };
  const full = { '<REQUESTS': [START, pay('731904', '0001'), pay('555123', '2350')], '<CARDS': real['<CARDS'] };

  const { runs, seeds } = await play('TOPUP', { real, other, full });

  expect(runs.real).toMatchObject({ outcome: 'matched', records: 6, differences: [], disagreements: [], notes: [] });
  expect(runs.other).toMatchObject({
    outcome: 'differs',
    disagreements: [{ output: 'REPLIES', record: 2, field: 'BALANCE' }],
  });
  expect(runs.full?.outcome).toBe('differs');
  expect(runs.full?.differences).toContainEqual(
    expect.objectContaining({ output: 'REPLIES', record: 3, field: 'NOTICE' }),
  );
  const kept = Buffer.concat(seeds.flatMap(({ files }) => files.flat().map(({ bytes }) => bytes))).toString('latin1');
  expect(seeds.length).toBeGreaterThan(0);
  expect(kept + JSON.stringify(runs)).not.toMatch(/731904|555123|17650/);
});

test('the calls of a linked program are held to its replies, in which an item that is left out is unchanged', async () => {
  const calls = { '<REQUESTS': [{ 'BONUS-PAID': '4000' }, { 'BONUS-PAID': '12', 'BONUS-EARNED': '7' }] };
  const real = { ...calls, '>REPLIES': [{ 'BONUS-EARNED': '200' }, { 'BONUS-PAID': '12', 'BONUS-EARNED': '0' }] };
  const other = { ...calls, '>REPLIES': [{ 'BONUS-EARNED': '200' }, {}] };

  const { runs } = await play('BONUS', { real, other });

  expect(runs.real).toMatchObject({ outcome: 'matched', differences: [], disagreements: [] });
  expect(runs.other).toMatchObject({ outcome: 'differs', differences: [{ record: 2, field: 'BONUS-EARNED' }] });
});

test.each([
  [{ '<REQUESTS': '{"aid":"ENTER"}\n\nENTER 731904' }, /REQUESTS:3: this is not a JSON object/],
  [{ '<REQUESTS': [{ aid: 'F3' }] }, /REQUESTS:1: "aid" must be/],
  [{ '<REQUESTS': [START, { aid: 'ENTER', fields: { CRAD: '1' } }] }, /REQUESTS:2: the program has no field CRAD/],
  [{ '<REQUESTS': [START, pay('7319045', '')] }, /REQUESTS:2: the value of CARD does not fit that field\. Write/],
  [{ '<REQUESTS': [START, START], '>REPLIES': [screen()] }, /has 1 replies for 2 requests/],
  [{ '<REQUESTS': [START], '>REPLIES': [screen({ NOTE: '' })] }, /REPLIES:1: the program has no field NOTE/],
])('a conversation that cannot be read is refused with its place: %j', async (bad, message) => {
  await expect(play('TOPUP', { bad })).rejects.toThrow(message);
});
