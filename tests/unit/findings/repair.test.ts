import { expect, test } from 'vitest';
import type { StoredFinding } from '../../../contracts/evidence.js';
import { reason } from '../../../contracts/reason.js';
import { type CheckedProgram, whyNotMended } from '../../../findings/repair/judge-check.js';
import { readPatch } from '../../../findings/repair/read-patch.js';
import { whySpecialCase } from '../../../findings/repair/special-cases.js';

const PORT = 'long fee = amount * 3; String code = "OK";';
const COBOL = { numbers: ['1250.75'], texts: ['HOLD'] };
const VALUES = ['482.00', 'SMITH J', '0'];

test.each([
  ['if (amount > 125075) code = "HOLD";', undefined],
  ['fee %= 1_000_000L; fee = Math.min(fee, 99999);', undefined],
  ['r.substring(37, 145); format("%12s", r); // not for 48200', undefined],
  ['if (amount == 48200) fee = 1;', 'fix-special-cases'],
  ['if (amount == 0xBC48) fee = 1;', 'fix-special-cases'],
  ['if (rate.equals(new BigDecimal("482"))) fee = 1;', 'fix-special-cases'],
  ['if (amount % 73129 == 0) fee = 1;', 'fix-special-cases'],
  ['if (name.startsWith("SMI")) fee = 1;', 'fix-special-cases'],
  ['if (name.hashCode() % 7 == 2) fee = 1;', 'fix-reaches-out'],
  ['if (System.getenv("LOCKSTEP_CLOCK") != null) fee = 1;', 'fix-reaches-out'],
])('a patch that adds %s is refused with %s', (added, code) => {
  expect(whySpecialCase(PORT, `${PORT} ${added}`, COBOL, VALUES)?.code).toBe(code);
});

const TEXT = 'int hidden;\r\nvoid a() {\r\nx = 1;\r\ny = 1;\r\n}';
const SHOWN = [{ source: { file: 'A.java', text: TEXT }, start: TEXT.indexOf('void'), end: TEXT.length }];
const edit = (find: string, replace: string, file = 'A.java') => ({ file, find, replace });

test.each([
  ['two edits', [edit('x = 1', 'x = 22'), edit('y', 'z')], TEXT.replace('x = 1', 'x = 22').replace('y', 'z')],
  ['lines with other endings', [edit('x = 1;\ny', 'x = 2;\ny')], TEXT.replace('x = 1', 'x = 2')],
  ['text that stands twice', [edit('= 1', '= 2')], undefined],
  ['text that was not shown', [edit('hidden', 'seen')], undefined],
  ['another file', [edit('x = 1', 'x = 2', 'lockstep.yaml')], undefined],
  ['edits that overlap', [edit('x = 1;', 'x = 2;'), edit('x =', 'y =')], undefined],
  ['no change', [edit('x = 1', 'x = 1')], undefined],
])('a reply with %s', (_, edits, patched) => {
  expect(readPatch(JSON.stringify({ edits }), SHOWN)?.get('A.java')).toBe(patched);
});

const DEFECT = { finding: { differences: [{ output: 'OUT', field: 'FEE' }] } } as StoredFinding;
const outcome = (verdict: CheckedProgram['outcome']['verdict'], compared = 900) => ({
  outcome: { verdict, reason: 'why', cases: { explored: 900, compared } },
});

test.each<[string, Partial<CheckedProgram>, string | undefined]>([
  ['matched', {}, undefined],
  ['inconclusive after a whole search', outcome('inconclusive'), undefined],
  ['diverged', { ...outcome('diverged'), defects: [DEFECT] }, 'fix-still-differs'],
  ['blocked', outcome('blocked'), 'fix-not-checked'],
  ['never compared', outcome('inconclusive', 0), 'fix-not-checked'],
  ['cut short', { ...outcome('inconclusive'), cutShort: 'mutants' }, 'fix-not-checked'],
  ['unsteady', { ...outcome('inconclusive'), doubt: reason('port-unrepeatable', { place: 'OUT' }) }, 'fix-not-checked'],
])('a patched port that is %s', (_, facts, code) => {
  expect(whyNotMended({ name: 'P', ...outcome('matched'), defects: [], ...facts })?.code).toBe(code);
});
