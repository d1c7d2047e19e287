import { expect, test } from 'vitest';
import type { ListedFinding, ProgramResult } from '../../../contracts/results.js';
import type { SessionMetadata } from '../../../contracts/session-metadata.js';
import type { Part } from '../../../contracts/sign-off.js';
import { sessionMetadata } from '../../../report/pages/session-metadata.js';
import { changesBetween, sealOf } from '../../../report/signing/seal.js';
import { PHRASES } from '../../../report/text/phrases.js';
import { SIGN_OFF_PHRASES } from '../../../report/text/sign-off-phrases.js';

const PORT: Part = { name: 'port', files: 1, hash: 'a' };
const FINDING: ListedFinding = { id: 'defect-1', class: 'representation', kind: 'sign', file: 'OUT', field: 'F' };
const RESULT: ProgramResult = {
  name: 'PAY',
  verdict: 'matched',
  reason: '',
  cases: { explored: 9, compared: 9 },
  branches: { total: 2, covered: 2, compared: 2, dead: 0, fault_only: 0 },
  findings: [{ ...FINDING, status: 'new' }],
};
const given = {
  root: '/',
  seed: 1,
  clock: '',
  coverage_gate: 100,
  compiler_flags: [],
  tools: { cobc: '3.1' },
  notes: [],
};
const METADATA = sessionMetadata('/out', { ...given, parts: [PORT], inputs: { 'Pay.java': '1' } }, [], []);

function seal(metadata: Partial<SessionMetadata> = {}, result: Partial<ProgramResult> = {}) {
  return sealOf({ ...METADATA, ...metadata }, { programs: [{ ...RESULT, ...result }], jobs: [] }) ?? expect.fail();
}

const edited = { parts: [{ ...PORT, hash: 'b' }] };
const ofResults = { parts: ['results'], files: [] };

test.each([
  ['a later report in another language', seal({ lang: 'ja', reported_at: '2031' }), undefined],
  ['a finding that is now known', seal({}, { findings: [{ ...FINDING, status: 'known' }] }), undefined],
  ['a commit', seal({ parts: [{ ...PORT, commits: [{ repository: '.', commit: 'c', uncommitted: 0 }] }] }), undefined],
  ['an edit', seal({ ...edited, inputs: { 'Pay.java': '2' } }), { parts: ['port'], files: ['Pay.java'] }],
  [
    'a new name',
    seal({ ...edited, inputs: { 'Tax.java': '1' } }),
    { parts: ['port'], files: ['Pay.java', 'Tax.java'] },
  ],
  ['a new part', seal({ parts: [PORT, { ...PORT, name: 'recordings' }] }), { parts: ['recordings'], files: [] }],
  ['another seed', seal({ seed: 2 }), ofResults],
  ['another compiler', seal({ tools: { cobc: '3.2' } }), ofResults],
  ['another sandbox', seal({ isolation: 'process' }), ofResults],
  ['another verdict', seal({}, { verdict: 'inconclusive' }), ofResults],
  ['a finding that is gone', seal({}, { findings: [] }), ofResults],
])('what %s changes of a signature', (_, now, changes) => {
  expect(changesBetween(seal(), now)).toEqual(changes);
});

test('no other phrase takes the place of one of the sign-off page', () => {
  expect(PHRASES).toMatchObject(SIGN_OFF_PHRASES);
});
