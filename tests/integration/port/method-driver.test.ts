import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { flatten } from '../../../cobol/data/flatten.js';
import { methodPresets } from '../../../cobol/subprogram/call-presets.js';
import { CallRecord } from '../../../cobol/subprogram/call-record.js';
import { impliedRules } from '../../../cobol/subprogram/implied-rules.js';
import { mapMethod } from '../../../cobol/subprogram/map-method.js';
import { programConfigSchema } from '../../../contracts/config.js';
import { methodSchema } from '../../../contracts/method-config.js';
import { methodMisfit } from '../../../contracts/method-note.js';
import { english } from '../../../contracts/reason.js';
import { QUICK_START } from '../../../java/java-tool.js';
import { pairNames, settingFor } from '../../../records/mappings/pair-names.js';
import { LONG_WORDS } from '../../../records/name-words.js';
import { writeNumber } from '../../../records/number.js';
import { query } from '../../../runners/port/drivers/method/describe-item.js';
import { methodTarget } from '../../../runners/port/drivers/method/method-target.js';
import { drawDate } from '../../../search/dates.js';
import { Random } from '../../../search/random.js';
import { parseText } from '../../support/parse-text.js';
import { cobol } from '../../support/portfolio.js';

let ask: (words: readonly string[]) => Promise<string>;
let stop: () => void;

beforeAll(() => {
  const classes = mkdtempSync(join(tmpdir(), 'lockstep-methods-'));
  const folders = ['runners/port/drivers/method/method-driver', 'tests/integration/port/methods'];
  const sources = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  execFileSync('javac', [...QUICK_START.map((option) => `-J${option}`), '-g', '-d', classes, ...sources]);
  const jvm = spawn('java', [...QUICK_START, '-cp', classes, 'lockstep.calls.Harness'], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const lines = createInterface(jvm.stdout)[Symbol.asyncIterator]();
  ask = async (words) => {
    jvm.stdin.write(`${words.join('\t')}\n`);
    return (await lines.next()).value;
  };
  stop = () => {
    jvm.stdin.end();
    rmSync(classes, { recursive: true });
  };
});
afterAll(() => stop());

/** Every record of the LINKAGE SECTION is an argument of the subprogram. */
function driverOf(linkage: string, procedure: string, { fields, compare, ...given }: Record<string, unknown>) {
  const using = [...linkage.matchAll(/\b01 ([\w-]+)/g)].map(([, name]) => name).join(' ');
  const { main: program } = parseText(cobol('SUB', { linkage, using, procedure: `${procedure}\nGOBACK.` }));
  const record = new CallRecord(program);
  const method = methodSchema.parse({ ...given, name: `Shop.${given.name}` });
  const config = programConfigSchema.parse({ fields, compare });
  const map = mapMethod(program, record, method, config.compare, (_, message) => expect.unreachable(message));
  const presets = methodPresets(record, map, [], Object.keys(config.fields ?? {}));
  const rules = { ...impliedRules(record, { ...map, presets }), ...config.fields };
  const { args = [] } = methodTarget(
    {},
    { record, map, method, rules, presets, compare: config.compare ?? [], encoding: 'ascii' },
  );
  /** The records after the calls, or else why they were not made. */
  const call = async (records: readonly Buffer[]): Promise<Buffer[] | string> => {
    const answer = await ask(['call', records.map((one) => one.toString('base64')).join(), ...args]);
    const misfit = methodMisfit(method.name, `The method does not fit: ${answer}`);
    if (misfit || answer.startsWith('threw ')) return misfit ? english(misfit) : answer;
    return answer.split(',').map((one) => Buffer.from(one, 'base64'));
  };
  return { record, call };
}

const order = (p: string): string => `01 ${p}-ORDER.
  05 ${p}-ID PIC S9(12) COMP-3.
  05 ${p}-CUSTOMER.
  10 ${p}-NAME PIC X(6).
  10 ${p}-TIER PIC X.
  88 ${p}-GOLD VALUE 'G'.
  88 ${p}-BASIC VALUE 'B'.
  05 ${p}-DUE PIC 9(8).
  05 ${p}-PAID PIC X.
  05 ${p}-RATE PIC S99V9(4) SIGN LEADING SEPARATE.
  05 ${p}-SERIAL PIC S9(18).
  05 ${p}-STAMP PIC X(14).
  05 ${p}-COUNT PIC 9.
  05 ${p}-LINE OCCURS 0 TO 3 DEPENDING ON ${p}-COUNT.
  10 ${p}-CODE PIC X(3).
  10 ${p}-QTY PIC S9(4) COMP.
  10 ${p}-PRICE PIC S9(13)V99 COMP-3.
  10 ${p}-WEEKS PIC S9(9) SIGN LEADING OCCURS 2.`;

function randomOrder(record: CallRecord, random: Random): Buffer {
  const bytes = Buffer.alloc(record.size, ' ');
  const count = random.between(0, 3);
  const texts: Record<string, string> = {
    'A-TIER': random.pick(['G', 'B']),
    'A-PAID': random.pick(['Y', 'N']),
    'A-DUE': drawDate(random, 'yyyymmdd', true),
    'A-STAMP': drawDate(random, 'yyyymmddhhmmss', true),
    'A-COUNT': String(count),
  };
  for (const field of record.areas.slice(0, 1).flatMap(flatten)) {
    const { name, offset, size, type } = field;
    if (Number(/\((\d)/.exec(name)?.[1] ?? 0) > count) continue;
    if (texts[name] || !('digits' in type)) bytes.write(texts[name] ?? random.text('Ab ?,é', size), offset, 'latin1');
    else writeNumber(bytes, field, BigInt(random.pick(['', '-']) + random.text('0990123456789', type.digits)));
  }
  return bytes;
}

test.each(['record', 'bean', 'map', 'optional'])('random records come back whole through a %s', async (name) => {
  const method = { name, arguments: ['A-ORDER'], returns: 'B-ORDER', values: { true: 'Y', false: 'N' } };
  // The keys of a map that is passed are the names of its own items.
  const keys = name === 'map' ? [...order('A').matchAll(/(?:05|10) A-(\w+)/g)].map(([, key]) => key) : [];
  const names = Object.fromEntries(keys.map((key) => [`A-${key}`, key]));
  const { record, call } = driverOf(`${order('A')}\n${order('B')}`, 'MOVE A-ORDER TO B-ORDER', { ...method, names });
  const random = new Random(7, name);
  const records = Array.from({ length: 200 }, () => randomOrder(record, random));
  const size = record.areas[0]?.size ?? 0;
  const copied = records.map((one) =>
    Buffer.concat([one.subarray(0, size), one.subarray(0, size), one.subarray(2 * size)]),
  );
  const shown = (all: Buffer[] | string) => (Array.isArray(all) ? all.map((one) => one.toString('latin1')) : all);
  expect(shown(await call(records))).toEqual(shown(copied));
});

const QTY = '01 L-QTY PIC 999. 01 L-DUE PIC 9V99.';
const WIDE = '01 L-QTY PIC 9(10). 01 L-DUE PIC 9(4).';
const CART = '01 L-CART. 05 L-QTY PIC 99. 05 L-DUE PIC 999.';
const BILL = '01 L-IN. 05 L-QTY PIC 99. 01 L-OUT. 05 L-DUE PIC 99. 05 L-NOTE PIC XX.';
const FIXED = '01 L-ALL. 05 L-QTY PIC 9 OCCURS 3. 01 L-DUE PIC 9.';
const COUNTED = '01 L-ALL. 05 L-N PIC 9. 05 L-QTY PIC 9 OCCURS 3. 01 L-DUE PIC 9.';
const VARYING = '01 L-ALL. 05 L-N PIC 9. 05 L-QTY PIC 9 OCCURS 0 TO 3 DEPENDING ON L-N.';
const RATES = '01 L-ALL. 05 L-RATES OCCURS 2. 10 L-KEY PIC X. 10 L-RATE PIC 9. 01 L-DUE PIC 9.';
const DAYS = '01 L-QTY PIC X(8). 01 L-DUE PIC X(10).';
const TEXT = '01 L-QTY PIC XX. 01 L-DUE PIC X.';
const SETS = 'MOVE L-QTY TO L-DUE';
const SETS_BOTH = `${SETS} MOVE 'OK' TO L-NOTE`;
const ONE = { arguments: ['L-QTY'], returns: 'L-DUE' };
const ALL = { arguments: ['L-ALL'], returns: 'L-DUE' };
const IN_OUT = { arguments: ['L-IN'], returns: 'L-OUT' };
const IN_PLACE = { arguments: ['L-ALL'] };
const rule = (more: object) => [{ reason: 'a test', ...more }];

// biome-ignore format: one case to a line
test.each<[string, string, string, Record<string, unknown>, string, string | RegExp]>([
  ['an int where fields makes it fit', WIDE, SETS, { name: 'same', ...ONE, fields: { 'L-QTY': { max: 1000 } } }, '00000000120000', '00000000120012'],
  ['an int that does not fit', WIDE, SETS, { name: 'same', ...ONE }, '', /^parameter 1 \(qty\) of Shop.same has the type int.*fields: {L-QTY: {min: 0, max: 2147483647}}$/],
  ['a constructor in another order', '01 L-S. 05 L-LOW PIC 9. 05 L-HIGH PIC 9. 01 L-DUE PIC 9.', '', { name: 'low', arguments: ['L-S'], returns: 'L-DUE' }, '190', '191'],
  ['a bean changed in place', CART, SETS, { name: 'fill', arguments: ['L-CART'] }, '12999', '12036'],
  ['a map changed in place, by alike keys', CART, SETS, { name: 'put', arguments: ['L-CART'] }, '12999', '12024'],
  ['holders', BILL, SETS_BOTH, { name: 'holders', arguments: ['L-QTY', 'L-DUE', 'L-NOTE'], text: 'trimmed' }, '1200A ', '1312A!'],
  ['items gathered into an object', BILL, SETS_BOTH, { name: 'bill', arguments: [['L-QTY']], returns: ['L-NOTE', 'L-DUE'] }, '1200  ', '1212OK'],
  ['an object where the group has no level', BILL, SETS, { name: 'inner', arguments: ['L-IN'], returns: 'L-DUE' }, '1200  ', '1212  '],
  ['a result that is one of several classes', BILL, SETS_BOTH, { name: 'outcome', arguments: ['L-IN'], returns: 'L-OUT' }, '1200  ', '1212  '],
  ['a result with no place for an item', BILL, SETS_BOTH, { name: 'due', ...IN_OUT }, '', /sets L-NOTE, and the method gives nothing/],
  ['the same item, ignored', BILL, SETS_BOTH, { name: 'due', ...IN_OUT, compare: rule({ field: 'L-NOTE', ignore: true }) }, '1200  ', '1212  '],
  ['an item that a record cannot change', CART, SETS, { name: 'bill', arguments: ['L-CART'] }, '', /sets L-DUE, and the method gives nothing/],
  ['a result that does not start blank', CART, SETS, { name: 'due', arguments: ['L-CART'], returns: 'L-CART' }, '', /fields: {L-DUE: {values: \[0\]}}/],
  ['a property with no partner', BILL, SETS, { name: 'odd', arguments: ['L-IN'], returns: 'L-DUE' }, '', /names: {L-QTY: pieces}/],
  ['the same property, named', BILL, SETS, { name: 'odd', arguments: ['L-IN'], returns: 'L-DUE', names: { 'l-qty': 'pieces' } }, '1200  ', '1212  '],
  ['a list sorted in place', FIXED, '', { name: 'sort', ...IN_PLACE }, '3120', '1230'],
  ['a list that gets shorter', FIXED, '', { name: 'drop', ...IN_PLACE }, '3120', '1200'],
  ['a list that grows', VARYING, '', { name: 'grow', ...IN_PLACE }, '1599', '2579'],
  ['a list that outgrows its table', VARYING, '', { name: 'grow', ...IN_PLACE }, '3123', '4?23'],
  ['a count that is not declared', COUNTED, '', { name: 'size', ...ALL }, '', /counts: {L-QTY: L-N}/],
  ['the same count, declared', COUNTED, '', { name: 'size', ...ALL, counts: { 'L-QTY': 'L-N' } }, '21230', '21232'],
  ['a table as a map', RATES, '', { name: 'rate', ...ALL }, 'A1B20', 'A1B22'],
  ['a key that stands twice', RATES, '', { name: 'rate', ...ALL }, 'B1B20', /one L-KEY twice/],
  ['a type that has no order', FIXED, '', { name: 'unordered', ...ALL }, '', /parameter 1 \(all\).*Set<Integer> cannot stand for L-QTY/],
  ['a cast of an untyped number', CART, '', { name: 'cast', arguments: ['L-CART'], returns: 'L-DUE' }, '12000', /passed as an Object/],
  ['too many digits', QTY, SETS, { name: 'same', ...ONE }, '012000', '012???'],
  ['a sign with no room', QTY, SETS, { name: 'negative', ...ONE }, '001000', '001???'],
  ['too long a text', '01 L-QTY PIC 9. 01 L-DUE PIC X.', SETS, { name: 'word', ...ONE }, '1 ', '1\x1a'],
  ['a double that is nearest to a decimal', QTY, SETS, { name: 'tenths', ...ONE }, '003000', '003030'],
  ['a double that is not', QTY, SETS, { name: 'sum', ...ONE }, '003000', '003???'],
  ['the same double, with a tolerance', QTY, SETS, { name: 'sum', ...ONE, compare: rule({ field: 'L-DUE', tolerance: '0.0001' }) }, '003000', '003030'],
  ['a double that is no number', QTY, SETS, { name: 'nan', ...ONE }, '003000', '003???'],
  ['dates in their usual patterns', DAYS, SETS, { name: 'next', ...ONE }, '20240228', '202402282024-02-29'],
  ['a date in another pattern', DAYS, SETS, { name: 'next', ...ONE, dates: { 'L-DUE': 'dd/mm/yyyy' } }, '20240229', '2024022901/03/2024'],
  ['a date that does not exist', DAYS, SETS, { name: 'next', ...ONE }, '20230229', /L-QTY that LocalDate cannot hold.*format: "yyyymmdd"/],
  ['a date of zeros as null', DAYS, SETS, { name: 'next', ...ONE, nulls: ['L-QTY'] }, '00000000', '00000000'],
  ['flags by their constants', TEXT, "IF L-QTY = 'T' MOVE '0' TO L-DUE ELSE MOVE '1' TO L-DUE END-IF", { name: 'not', ...ONE }, 'F  ', 'F 1'],
  ['a flag that is neither', TEXT, "IF L-QTY = 'T' MOVE '0' TO L-DUE ELSE MOVE '1' TO L-DUE END-IF", { name: 'not', ...ONE }, 'X  ', /values: \["T", "F"\]/],
  ['a flag of unknown texts', TEXT, "MOVE 'E' TO L-DUE", { name: 'not', ...ONE }, '', /^the result of Shop.not has the type boolean.*values: {L-DUE/],
  ['a String parameter is padded', TEXT, '', { name: 'length', ...ONE }, 'A  ', 'A 2'],
  ['a String in a list is trimmed', TEXT, '', { name: 'lengths', ...ONE }, 'A  ', 'A 1'],
])('%s', async (_, linkage, procedure, method, given, expected) => {
  const { record, call } = driverOf(linkage, procedure, method);
  const answer = await call([Buffer.from(given.padEnd(record.size), 'latin1')]);
  if (expected instanceof RegExp) expect(answer).toMatch(expected);
  else expect(answer).toEqual([Buffer.from(expected.padEnd(record.size), 'latin1')]);
});

test('the driver pairs names as the mappings do', async () => {
  const random = new Random(3, 'names');
  const words = ['l', 'ws', 'acct', 'account', 'id', 'qty', 'quantities', 'status', 'calculation', 'rated', '1', '02'];
  const some = <T>(most: number, make: () => T): T[] => Array.from({ length: random.between(1, most) }, make);
  const parts = (): string[] => some(3, () => random.pick(words) ?? '');
  const cobolName = (): string => [...(random.chance(0.6) ? ['l'] : []), ...parts()].join('-').toUpperCase();
  const camel = (): string => parts().reduce((name, word) => name + word.charAt(0).toUpperCase() + word.slice(1));
  const portName = (): string => (random.chance(0.6) ? camel() : parts().join(random.pick(['_', '.'])));
  const seen = new Set<string>();
  for (let round = 0; round < 600; round++) {
    const portNames = [...new Set(some(6, portName))];
    const items = [...new Set(some(5, cobolName))].map((name) => ({ name, aliases: some(2, cobolName).slice(1) }));
    const named = items.filter(() => random.chance(0.1));
    const names = Object.fromEntries(named.map(({ name }) => [name, random.pick(portNames)?.toUpperCase() ?? '']));
    const { pairs, ambiguous } = pairNames(items, portNames, names);
    const expected = items.map((item) => (ambiguous.some((one) => one.item === item) ? '?' : (pairs.get(item) ?? '-')));
    const described = items.map((item) =>
      query({ name: item.name, alias: item.aliases, portName: settingFor(names, item) }),
    );
    const answer = await ask(['pair', [...LONG_WORDS].flat().join(' '), described.join(' '), portNames.join(' ')]);
    expect(answer, JSON.stringify([items, portNames, names])).toBe(expected.join(' '));
    for (const one of expected) seen.add(one);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['?', '-', 'account']));
});
