import { expect, test } from 'vitest';
import { MappingLog } from '../../../compare/mappings/mapping-log.js';
import { TrialComparer } from '../../../compare/trial-comparer.js';
import type { Case } from '../../../contracts/case.js';
import type { FileSettings } from '../../../contracts/config.js';
import { wordsIn } from '../../../plan/port-facts.js';
import { legacyStyle } from '../../../records/conventions.js';
import { conventionsOf } from '../../../resources/kinds.js';
import { checkInputNames, type NameTrial } from '../../../trials/input-names.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';
import { bytes, legacyRun, portRun } from '../../support/runs.js';

const FIELDS = '05 IN-SUM PIC 9.\n05 IN-FEE PIC 9.\n05 IN-NOTE PIC X.';
const CASES = ['10a', '23b', '40c', '55d'].map((text): Case => ({ files: [[{ bytes: bytes(text), layout: 0 }], []] }));

type Due = (row: Record<string, number | undefined>) => number;

/** The COBOL adds the fee to the sum. The port's source has only "sum" in quotes. */
async function check(due: Due, more: FileSettings = {}): Promise<string> {
  const { model } = modelOf(filter(FIELDS, '05 OUT-DUE PIC 99.', 'WRITE OUT-REC'));
  const facts = { copybooks: {}, ...wordsIn(['row.get("sum"); int fee;'], FIELDS) };
  const target = { files: { INFILE: { format: 'json' as const, ...more } }, facts };
  const { mapping } = conventionsOf(model.files[0] ?? expect.fail(), target, legacyStyle([], 'ebcdic'));
  const shown = (value: number): string => String(value).padStart(2, '0');
  const ofCobol = ({ files }: Case) => {
    const [sum = '', fee = ''] = files[0]?.[0]?.bytes.toString() ?? '';
    return legacyRun([shown(Number(sum) + Number(fee))]);
  };
  const ofPort = ({ files }: Case) => portRun(shown(due(JSON.parse(String(mapping?.write(files[0] ?? []))))));
  const mappingLog = new MappingLog();
  const comparer = new TrialComparer(model, { ...DEFAULTS, mappingLog }, target);
  for (const input of CASES)
    comparer.compare({ input, legacy: ofCobol(input), other_fills: [], target: ofPort(input) });
  const trial = {
    model,
    cases: CASES,
    blanked: (input: Case) => input,
    legacy: { probed: async (cases: readonly Case[]) => cases.map(ofCobol) },
    port: { runMode: 'hosted', run: async (cases: readonly Case[]) => cases.map(ofPort) },
  } as unknown as NameTrial;
  return checkInputNames(trial, mappingLog.guessedInputs).then(
    () => 'counts',
    (error: Error) => /react to (.*) in INFILE/.exec(error.message)?.[1] ?? error.message,
  );
}

test.each<[string, Due, FileSettings, string]>([
  ['has another name for a field that is often zero', ({ sum = 0, charge = 0 }) => sum + charge, {}, 'IN-FEE'],
  ['refuses every record', () => 99, {}, 'IN-FEE, IN-NOTE'],
  ['reads the guessed name, and is sometimes wrong', ({ sum = 0, fee = 0 }) => sum + 2 * fee, {}, 'counts'],
  ['reads the guessed name, and is always wrong', ({ sum = 0, fee = 0 }) => sum + fee + 1, {}, 'counts'],
  ['ignores a field whose name is given', ({ sum = 0 }) => sum, { names: { 'IN-FEE': 'fee' } }, 'counts'],
  ['has no place for a field', ({ sum = 0 }) => sum, { port_fields: ['sum', 'note'] }, 'counts'],
  ['has a place that no field is paired with', ({ sum = 0 }) => sum, { port_fields: ['sum', 'x', 'note'] }, 'IN-FEE'],
])('a port that %s', async (_, due, settings, result) => {
  expect(await check(due, settings)).toBe(result);
});
