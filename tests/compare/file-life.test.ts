import { expect, test } from 'vitest';
import { mutantJudge } from '../../compare/same-run.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { LegacyRun, Written } from '../../contracts/observation.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { staleOutputs } from '../../search/file-states.js';
import { DEFAULTS, modelOf } from '../model/model-of.js';
import { filter } from '../verify/portfolio.js';

const PROGRAM = filter('05 A PIC X.', '05 B PIC X(2).', 'WRITE OUT-REC');
const STALE = 'STSTSTST';
const NOTHING = Buffer.alloc(0);

function run(records: string[], state: Partial<Written>, more: Partial<LegacyRun> = {}): LegacyRun {
  const files = [
    { records: [], advancing: [] },
    { records: records.map((text) => Buffer.from(text)), advancing: [], ...state },
  ];
  return {
    ending: 'normal',
    code: 0,
    message: '',
    place: '',
    branches: [],
    stdout: NOTHING,
    spans: [],
    files,
    ...more,
  };
}

function portRun(file: string | null, uncaught: boolean) {
  const files = [null, file === null ? null : Buffer.from(file)];
  return { ending: 'exit' as const, status: Number(uncaught), uncaught, stderr: '', stdout: NOTHING, files };
}

const fromJobs = (facts: object) => ({ from_jobs: { files: { OUTFILE: { sorted_by: [], unique: false, ...facts } } } });
const REPLACED = { kept: false, closed: true };
const EXTENDED = { kept: true, closed: true };
const UNOPENED = { kept: true, closed: false };

test.each<[string, LegacyRun, string | null, boolean, string[]]>([
  ['replaces it', run(['ab'], REPLACED), 'ab', false, []],
  ['deletes it, where the COBOL empties it', run([], REPLACED), null, false, []],
  ['never opens it', run([], REPLACED), STALE, false, ['stale-output']],
  ['appends to it', run(['ab'], REPLACED), `${STALE}ab`, false, ['stale-output']],
  ['writes over its start', run(['ab'], REPLACED), 'abSTSTST', false, ['stale-output']],
  ['replaces it with something wrong', run(['ab'], REPLACED), 'xy', false, ['text']],
  ['fails rather than overwrite it', run(['ab'], REPLACED), STALE, true, []],
  ['fails after it has opened it', run(['ab'], REPLACED), '', true, ['abend']],
  ['extends it, as the COBOL does', run(['ab'], EXTENDED), `${STALE}ab`, false, []],
  ['extends it with something wrong', run(['ab'], EXTENDED), `${STALE}xy`, false, ['text']],
  ['replaces what the COBOL extends', run(['ab'], EXTENDED), 'ab', false, ['lost-content']],
  ['leaves what the COBOL does not open', run([], UNOPENED), STALE, false, []],
  ['empties what the COBOL does not open', run([], UNOPENED), '', false, ['lost-content']],
  ['fails where the COBOL opens nothing', run([], UNOPENED), STALE, true, ['abend']],
])('with a stale output, a port that %s', (_, legacy, file, uncaught, kinds) => {
  const comparer = new TrialComparer(modelOf(PROGRAM).model, DEFAULTS, {});
  const input = { files: [[], []], stale: ['OUTFILE'] };
  const { differences } = comparer.compare({ input, legacy, other_fills: [], target: portRun(file, uncaught) });
  expect(differences.map(({ kind }) => kind)).toEqual(kinds);
});

test('only an output can be stale, and not one that the JCL appends to', () => {
  const { model } = modelOf(PROGRAM);
  expect(staleOutputs(model, {})).toEqual(['OUTFILE']);
  expect(staleOutputs(model, fromJobs({ appended: true }))).toEqual([]);
});

test.each<[string, boolean, string, TargetConfig, object, boolean]>([
  ['that was closed', true, '', {}, {}, true],
  ['that is still open', false, '', {}, {}, false],
  ['when a file error is the cause', true, 'file status 35 on F', {}, {}, false],
  ['that the JCL deletes', true, '', {}, fromJobs({ deleted_on_abend: true }), false],
  ['under abend_outputs: ignore', true, '', { abend_outputs: 'ignore' }, {}, false],
  ['that is open, under abend_outputs: compare', false, '', { abend_outputs: 'compare' }, {}, true],
])('after an abend, ports and mutants are held alike to a file %s', (_, closed, message, target, facts, isHeld) => {
  const { model } = modelOf(PROGRAM);
  const spec = { ...DEFAULTS, ...facts, target } as ProgramSpec;
  const abend = (record: string) => run([record], { closed }, { ending: 'abend', code: 100, message });
  const trial = { input: { files: [[], []] }, legacy: abend('ab'), other_fills: [], target: portRun('xy', true) };
  expect(new TrialComparer(model, spec, target).compare(trial).differences.length > 0).toBe(isHeld);
  expect(mutantJudge(model, spec)(abend('ab'), abend('xy'))).toBe(isHeld);
  expect(mutantJudge(model, spec)(abend('ab'), abend('ab'))).toBe(false);
});
