import { expect, test } from 'vitest';
import { TrialComparer } from '../../../compare/trial-comparer.js';
import type { Case } from '../../../contracts/case.js';
import type { TargetConfig } from '../../../contracts/config.js';
import type { PortRun } from '../../../contracts/observation.js';
import { english } from '../../../contracts/reason.js';
import { judgeBetter } from '../../../findings/configuration/check-configuration.js';
import { ConfigurationTrial, spoilsFewFields } from '../../../findings/configuration/configuration-trial.js';
import { codePage } from '../../../records/code-page.js';
import { legacyStyle } from '../../../records/conventions.js';
import { conventionsOf, kindOf } from '../../../resources/kinds.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';
import { legacyRun, portRun } from '../../support/runs.js';

const PROGRAM = filter(
  '05 I-ID PIC XX. 05 I-QTY PIC S99.',
  '05 O-ID PIC XX. 05 O-DUE PIC S999.',
  'MOVE I-ID TO O-ID COMPUTE O-DUE = I-QTY * 3 WRITE OUT-REC',
);
const EBCDIC = '{ABCDEFGHI}JKLMNOPQR';
const ASCII = '0123456789pqrstuvwxy';
const QUANTITIES = [[], [5], [-7], [10, 31], [-20, 4, 9], [99, -99], [1, 2, 3], [13, -1], [-40, 60], [8, 8, 77]];

type Item = { id: string; qty: number };
type Reader = (text: string) => Item[];
type Writer = (items: Item[]) => string;

function zoned(value: number, size: number, signs = EBCDIC): string {
  const digits = String(Math.abs(value)).padStart(size, '0');
  return digits.slice(0, -1) + signs[Number(digits.at(-1)) + (value < 0 ? 10 : 0)];
}

function item(record: string, signs = EBCDIC): Item {
  const place = signs.indexOf(record.charAt(3));
  if (!/^[\w!]\w\d.$/.test(record) || place < 0) throw new Error('not a record');
  return { id: record.slice(0, 2), qty: (Number(record[2]) * 10 + (place % 10)) * (place % 20 < 10 ? 1 : -1) };
}

const lines = (text: string): string[] => text.split('\n').filter(Boolean);
const chunks = (text: string): string[] => text.match(/.{1,4}/gs) ?? [];
const each =
  (line: (id: string, due: number) => string): Writer =>
  (items) =>
    items.map(({ id, qty }) => line(id, qty * 3)).join('');

const fixed: Reader = (text) => chunks(text).map((one) => item(one));
const byLine: Reader = (text) => lines(text).map((one) => item(one));
const asciiSigns: Reader = (text) => chunks(text).map((one) => item(one, ASCII));
const asciiLines: Reader = (text) => lines(text).map((one) => item(one, ASCII));
const inEbcdic: Reader = (text) => fixed(codePage('cp037').decode(Buffer.from(text, 'latin1')));
const bars: Reader = (text) =>
  lines(text).map((line) => {
    const [, id = '', qty] = /^(\w+)\|(-?\d+)$/.exec(line) ?? expect.unreachable();
    return { id, qty: Number(qty) };
  });
const ownJson: Reader = (text) => (text ? expect.unreachable('JsonParseException') : []);
const losesMinus: Reader = (text) => chunks(text).map((one) => item(one.replace(/[}J-R]$/, '{'), EBCDIC + ASCII));
const firstOnly: Reader = (text) => fixed(text.slice(0, 4));

const right = each((id, due) => id + zoned(due, 3));
const asLines = each((id, due) => `${id}${zoned(due, 3)}\n`);
const asAscii = each((id, due) => id + zoned(due, 3, ASCII));
const asAsciiLines = each((id, due) => `${id}${zoned(due, 3, ASCII)}\n`);
const asEbcdic: Writer = (items) => codePage('cp037').encode(right(items))?.toString('latin1') ?? '';
const asCsv = each((id, due) => `${id};${due}\n`);
const asJson = each((id, due) => `${JSON.stringify({ id, due })}\n`);
const asOwnJson = each((key, total) => `${JSON.stringify({ key, total })}\n`);
const someAscii = each((id, due) => id + zoned(due, 3, due < -50 ? ASCII : EBCDIC));
const noPlus = each((id, due) => id + zoned(due, 3, due < 0 ? EBCDIC : ASCII));
const noSign = each((id, due) => id + zoned(Math.abs(due), 3, ASCII));
const offByOne = each((id, due) => id + zoned(due + 1, 3));
const wrongOnce = each((id, due) => id + zoned(due === 93 ? 0 : due, 3));

async function check(read: Reader, write: Writer, target: TargetConfig = {}, mark = 'K'): Promise<string | undefined> {
  const { model } = modelOf(PROGRAM);
  const style = legacyStyle(model.charset, 'ebcdic');
  const [file] = model.files as [(typeof model.files)[0]];
  const runOne = (under: TargetConfig, input: Case): PortRun => {
    const given = kindOf(file).fill(file, input.files[0] ?? [], conventionsOf(file, under, style))?.file;
    try {
      return { ...portRun(''), files: [null, Buffer.from(write(read(given?.toString('latin1') ?? '')), 'latin1')] };
    } catch (error) {
      return { ...portRun(null, true), stderr: String(error) };
    }
  };
  const sample = QUANTITIES.map((quantities) => {
    const items = quantities.map((qty, at) => ({ id: `${mark}${at}`, qty }));
    const rows = items.map(({ id, qty }) => ({ layout: 0, bytes: Buffer.from(id + zoned(qty, 2)) }));
    const input = { files: [rows, []] };
    return {
      input,
      legacy: legacyRun(items.map((one) => right([one]))),
      other_fills: [],
      target: runOne(target, input),
    };
  });
  const run = async (under: TargetConfig, cases: readonly Case[]) => cases.map((input) => runOne(under, input));
  const means = { model, spec: DEFAULTS, target, effort: { alternatives: 100, probes: 3 }, run };
  const better = await new ConfigurationTrial(means, sample).findBetter();
  const { misconfigured, warning } = better
    ? judgeBetter({ name: 'P', files: model.files, target, style }, better)
    : {};
  return misconfigured ? english(misconfigured) : warning && `warning: ${english(warning)}`;
}

test.each<[string, Reader, Writer, string]>([
  ['reads lines', byLine, right, 'agrees with framing: lines for INFILE, and not'],
  ['writes lines', fixed, asLines, 'set programs.P.target.files: {OUTFILE: {framing: lines}}. To'],
  ['does both', byLine, asLines, '{INFILE: {framing: lines}, OUTFILE: {framing: lines}}'],
  ['has other signs', asciiSigns, asAscii, '{INFILE: {sign: ascii}, OUTFILE: {sign: ascii}}'],
  ['has lines and other signs', asciiLines, asAsciiLines, 'OUTFILE: {framing: lines, sign: ascii}'],
  ['has EBCDIC', inEbcdic, asEbcdic, '{INFILE: {encoding: cp037}, OUTFILE: {encoding: cp037}}'],
  ['reads delimited text', bars, right, 'agrees with format: csv, delimiter: "|" for INFILE'],
  ['writes delimited text', fixed, asCsv, 'agrees with format: csv, delimiter: ";" for OUTFILE'],
  ['writes JSON', fixed, asJson, 'agrees with format: json for OUTFILE'],
  ['writes JSON with names of its own', fixed, asOwnJson, 'seems to have format: json for OUTFILE'],
  ['reads text and writes such JSON', bars, asOwnJson, 'delimiter: "|"}, OUTFILE: {format: json}}'],
  ['reads JSON with names of its own', ownJson, right, 'seems to have format: json for INFILE'],
  ['reads lines and has a defect too', byLine, wrongOnce, 'in 9 of 10 cases'],
])('the line to add is found for a port that %s', async (_, read, write, words) => {
  expect(await check(read, write)).toContain(words);
});

test.each<[string, Reader, Writer]>([
  ['agrees', fixed, right],
  ['is always wrong', fixed, offByOne],
  ['is wrong once', fixed, wrongOnce],
  ['writes the other style of sign for some values', fixed, someAscii],
  ['writes no sign for positive values', fixed, noPlus],
  ['writes no sign at all', fixed, noSign],
  ['reads both styles of sign, and one of them wrongly', losesMinus, right],
  ['stops after the first record', firstOnly, right],
])('no setting excuses a port that %s', async (_, read, write) => {
  expect(await check(read, write)).toBeUndefined();
});

test("what the user has set for one file stands, and the target's own setting may be wrong", async () => {
  expect(await check(byLine, right, { files: { infile: { framing: 'fixed' } } })).toMatch(/^warning: .*framing: lines/);
  expect(await check(fixed, right, { framing: 'lines' })).toContain(
    'INFILE: {framing: fixed}, OUTFILE: {framing: fixed}',
  );
});

test.each<[string, object, string[], string | null, number]>([
  ['in another framing', { result_framing: 'lines' }, ['ab', 'cd'], 'abcd', 0],
  ['with no result beside it', { result: 'new' }, ['ab', 'cd'], null, 0],
  ['though the COBOL changes it', { result: 'new' }, ['ab', 'xy'], null, 1],
  ['nowhere', {}, ['ab', 'cd'], null, 1],
])('a file that may be updated is left %s', (_, settings, records, left, count) => {
  const { model } = modelOf({
    select: 'SELECT IN-FILE ASSIGN TO INFILE. SELECT MASTER ASSIGN TO MASTER.',
    files: 'FD IN-FILE. 01 IN-REC PIC X. FD MASTER. 01 M-REC PIC XX.',
    procedure: 'OPEN INPUT IN-FILE I-O MASTER READ MASTER REWRITE M-REC GOBACK.',
  });
  const input = { files: [[], ['ab', 'cd'].map((text) => ({ layout: 0, bytes: Buffer.from(text) }))] };
  const comparer = new TrialComparer(model, DEFAULTS, { files: { MASTER: settings } });
  const trial = { input, legacy: legacyRun(records), other_fills: [], target: portRun(left) };
  expect(comparer.compare(trial).differences).toHaveLength(count);
});

test('a service that refuses the JSON of its request is not said to want its files so', async () => {
  expect(await check(ownJson, right, { http: { path: '/run', body: { day: '1' } } })).toBeUndefined();
});

test.each<[string, (string | undefined)[], boolean]>([
  ['one field of three, in several records', ['O-SEP', 'O-SEP'], true],
  ['two fields of three', ['O-SEP', 'O-ID'], false],
  ['the number of records', ['O-SEP', undefined], false],
])('whether a port has read its input, if it differs in %s', (_, fields, hasRead) => {
  const { model } = modelOf(
    filter('05 I-ID PIC XX.', '05 O-ID PIC XX. 05 O-SEP PIC X. 05 O-NAME PIC XX.', 'WRITE OUT-REC'),
  );
  const differences = fields.map((field) => ({ output: 'OUTFILE', field }));
  expect(spoilsFewFields(differences, model.files)).toBe(hasRead);
});

test('a port that has the exclamation mark where cp500 has it is given that page for both files', async () => {
  // Signed digits are the same bytes in every page, so only the mark is read otherwise.
  const page = codePage('cp037');
  const read: Reader = (text) =>
    fixed(page.decode(Buffer.from(text, 'latin1')).replaceAll('!', ']').replaceAll('|', '!'));
  const write: Writer = (items) => page.encode(right(items).replaceAll('!', '|'))?.toString('latin1') ?? '';

  expect(await check(read, write, {}, '!')).toContain('{INFILE: {encoding: cp500}, OUTFILE: {encoding: cp500}}');
});
