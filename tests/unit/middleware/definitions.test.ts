import { expect, test } from 'vitest';
import { startedProgram } from '../../../jcl/step-program.js';
import { type PsbClues, planIms } from '../../../plan/ims/plan-ims.js';
import { CALLER, libraryOf } from '../../support/call-rows.js';
import { SCHOOL_DBD, SCHOOL_SEGMENTS } from '../../support/school-database.js';

const psb = (name: string, segments = SCHOOL_SEGMENTS): string =>
  ` PCB TYPE=DB,DBDNAME=SCHOOL${segments}\n PSBGEN PSBNAME=${name}`;
const ROOTS = psb('ROOTS', '\n SENSEG NAME=COURSE');

function planned(sources: string[], clues: PsbClues = {}, names: string[] = []) {
  const { ims, obstacle } = planIms([{ ...CALLER, dli: { names } }], clues, () => libraryOf(...sources));
  return obstacle?.code ?? [ims?.psbs.map(({ name }) => name), ims?.databases[0]?.tables].flat().join(' ').trim();
}

test('a DBD is read with its continuations, remarks and sequence numbers', () => {
  const source = [
    '* SEGM NAME=COMMENT',
    `${'PARTS    DBD   NAME=PARTS,     the name'.padEnd(71)}C00000010`,
    '               ACCESS=(HDAM,OSAM)',
    '         SEGM  NAME=PART,BYTES=(40,10),RULES=(LLL,HERE)  a remark,',
    '         FIELD NAME=(NUMBER,SEQ,M),START=3,BYTES=4,TYPE=P',
    '         SEGM  NAME=STOCK,PARENT=((PART,DBLE)),BYTES=9',
    '         DBDGEN',
  ];
  expect(libraryOf(source.join('\n')).database('PARTS')).toMatchObject({
    access: 'HDAM',
    segments: [
      { name: 'PART', size: 40, is_variable: true, rule: 'here', key: { offset: 2, size: 4, duplicates: true } },
      { name: 'STOCK', parent: 0, size: 9, is_logical: false, rule: 'last', fields: [] },
    ],
  });
});

test.each([
  ['START=3,BYTES=2', 'START=4,BYTES=2', /source1:5.*START/],
  ['PARENT=STUDENT', 'PARENT=NOBODY', /source1:10.*PARENT/],
  ['PARENT=0,BYTES=4', 'PARENT=0', /source1:3.*BYTES/],
])('a DBD with %s spoilt is refused at its line', (find, replace, message) => {
  expect(() => libraryOf(SCHOOL_DBD.replace(find, replace)).database('SCHOOL')).toThrow(message);
});

const ALL = [SCHOOL_DBD, ROOTS, psb('WHOLE')];
const JOB = { fromJob: { region: 'DLI', psb: 'ROOTS' } };
const tables = (...names: string[]) => ({ configured: 'whole', portFiles: names.map((name) => `SCHOOL_${name}`) });
const EVERY = ['COURSE', 'TEACHER', 'STUDENT', 'MARK'];

test.each<[string, string, Parameters<typeof planned>]>([
  ['the configuration', 'WHOLE', [ALL, { ...JOB, configured: 'whole' }]],
  ['the JCL', 'ROOTS', [[...ALL, psb('MAIN')], JOB]],
  ["the program's name", 'MAIN', [[...ALL, psb('MAIN')], {}, ['ROOTS']]],
  ['a literal', 'ROOTS', [ALL, {}, ['ROOTS', 'MARK']]],
  ['its segments', 'WHOLE', [ALL, {}, ['COURSE', 'MARK']]],
  ['segments that two can see', 'psb-ambiguous', [ALL, {}, ['COURSE']]],
  ['no PSB', 'psb-not-found', [[SCHOOL_DBD]]],
  ['a PSB that is not there', 'psb-missing', [[SCHOOL_DBD], JOB]],
  ['no DBD', 'dbd-missing', [[ROOTS]]],
  ['two PSBs of one name', 'ims-defined-twice', [[...ALL, psb('ROOTS')], JOB]],
  ['a table for each segment', `WHOLE ${EVERY.join(' ')}`, [ALL, tables(...EVERY)]],
  ['tables for what it sees', 'ROOTS COURSE', [ALL, { ...tables('COURSE'), configured: 'ROOTS' }]],
  ['too few tables', 'segment-lacks-table', [ALL, tables('COURSE')]],
  [
    'a parent with no key',
    'segment-not-for-table',
    [[SCHOOL_DBD.replace('(NUMBER,SEQ,U)', 'NUMBER'), psb('WHOLE')], tables(...EVERY)],
  ],
])('what a program gets by %s: %s', (_, expected, given) => {
  expect(planned(...given)).toBe(expected);
});

test.each([
  ['DLI,AGEING,LOANPSB,,N', { program: 'AGEING', ims: { region: 'DLI', psb: 'LOANPSB' } }],
  ['BMP,AGEING', { program: 'AGEING', ims: { region: 'BMP', psb: 'AGEING' } }],
  ['ULU,DFSURGU0,LOANDB', { program: 'DFSRRC00' }],
])('DFSRRC00 with the PARM %s', (parm, expected) => {
  const step = { program: 'DFSRRC00', parm, dds: [] } as unknown as Parameters<typeof startedProgram>[0];
  expect(startedProgram(step)).toMatchObject(expected);
});
