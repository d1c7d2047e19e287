import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { defectsOf, type Program, spoilt, TestPortfolio } from '../verify/portfolio.js';
import { INVOICES } from './invoices.js';

type Run = Awaited<ReturnType<TestPortfolio['verify']>>;

const CAPPED = spoilt(INVOICES, 'long tax = (net *', "long tax = ((band == 'R' ? Math.min(net, 5000000) : net) *");
/** It has a second agreed change, which shows in nearly every record. */
const AGREED = spoilt(CAPPED, 'r.substring(8)', 'r.substring(8).toUpperCase(Locale.ROOT)');
const OUTDATED = 'f-0123456789';
/** Each is in a place that the agreed changes spoil too. */
const SECOND_DEFECTS = {
  CENT: spoilt(AGREED, 'total += tax;', "if (band == 'R' && net > 5000000 && count > 1) tax--; total += tax;"),
  TOTAL: spoilt(AGREED, 'total += tax;', "total += band == 'R' && net > 5000000 ? tax + 1 : tax;"),
};
const SETTINGS = { legacy: { charset: ['ascii'] } };

const folder = mkdtempSync(join(tmpdir(), 'lockstep-accepted-'));
let reading: TestPortfolio;
let read: Run;
let portfolio: TestPortfolio;
let held: Run;

// A statement is known by its program too, so the ports take turns under one name.
async function verifyAs(program: Program, accepted: readonly string[], cobol = program.cobol): Promise<Run> {
  const settings = { accepted: accepted.map((finding) => ({ finding, reason: 'Agreed' })) };
  portfolio = new TestPortfolio({ TAX: { ...program, cobol, settings } }, SETTINGS, join(folder, 'later'));
  return portfolio.verify('--seed', '7');
}

const fingerprints = (): string[] => defectsOf(read.results.TAX).map(({ fingerprint = '' }) => fingerprint);
const EDITED = { ...INVOICES.cobol, storage: `01 SPARE PIC X VALUE 'S'.\n${INVOICES.cobol.storage}` };

beforeAll(async () => {
  reading = new TestPortfolio({ TAX: AGREED }, SETTINGS, join(folder, 'first'));
  read = await reading.verify();
  held = await verifyAs(AGREED, [...fingerprints(), OUTDATED], EDITED);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("a finding's page says what accepting it covers", () => {
  const pages = defectsOf(read.results.TAX).map(({ id }) => reading.read(`defects/${id}.md`));

  expect(pages).toHaveLength(2);
  expect(pages.join()).toContain('where IN-BAND = "R", IN-NET is taken as at most 50000');
  expect(pages.join()).toContain('In OUTFILE OUT-NAME: the same text in capitals');
});

test('the agreed changes are matched in a new run folder, with another seed and an edit to the COBOL', () => {
  const standing = defectsOf(held.results.TAX);

  expect(held.results.TAX).toMatchObject({ verdict: 'matched', reason: expect.stringMatching(/but for 2 accepted/) });
  expect(standing.map(({ fingerprint }) => fingerprint).sort()).toEqual(fingerprints().sort());
  expect(standing.map(({ accepted }) => accepted)).toEqual(['Agreed', 'Agreed']);
});

test('a fingerprint that names only a symptom is reported', () => {
  expect(held.results.TAX?.warnings).toEqual([expect.stringContaining(`${OUTDATED} covers nothing`)]);
});

test.each([
  ['CENT', { file: 'OUTFILE', field: 'OUT-TAX' }],
  ['TOTAL', { file: 'stdout' }],
] as const)('a second defect where an accepted change shows too is a new finding: %s', async (name, place) => {
  const { results } = await verifyAs(SECOND_DEFECTS[name], fingerprints(), EDITED);
  const open = defectsOf(results.TAX).filter(({ accepted }) => accepted === undefined);

  expect(results.TAX?.verdict).toBe('diverged');
  expect(open).toMatchObject([{ ...place, status: 'new' }]);
  expect(portfolio.read(`defects/${open[0]?.id}.md`)).toContain('the COBOL with the accepted changes');
});

test('a port that has gone back to what the COBOL does is matched', async () => {
  const { results } = await verifyAs(INVOICES, fingerprints(), EDITED);

  expect(results.TAX).toMatchObject({ verdict: 'matched', reason: expect.not.stringContaining('accepted') });
});
