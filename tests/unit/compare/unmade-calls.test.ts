import { expect, test } from 'vitest';
import { TrialComparer } from '../../../compare/trial-comparer.js';
import { methodSchema } from '../../../contracts/method-config.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';
import { legacyRun, portRun } from '../../support/runs.js';

const NOTE = '\ncode=argument-not-held&item=L-DAY&type=LocalDate&line=x was not passed\n';

test.each([
  ['is a question', 'ab', [['open-question', 2]]],
  ['is one as the first call', '', [['open-question', 1]]],
  ['hides no defect of the calls before it', 'xy', [['port-defect', 1]]],
])('a call that could not be made %s', (_, before, expected) => {
  const { model } = modelOf(filter('05 A PIC X.', '05 B PIC XX.', 'WRITE OUT-REC'));
  const comparer = new TrialComparer(model, DEFAULTS, { method: methodSchema.parse({ name: 'Port.run' }) });
  const trial = { input: { files: [[], []] }, legacy: legacyRun(['ab', 'cd', 'ef']), other_fills: [] };
  const { differences, written } = comparer.compare({ ...trial, target: portRun(before + NOTE) });
  expect(differences.map((one) => [one.class, one.record])).toEqual(expected);
  expect(written).toEqual([]);
});
