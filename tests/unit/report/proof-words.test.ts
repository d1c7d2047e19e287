import { expect, test } from 'vitest';
import { plainText } from '../../../report/formats/document.js';
import { describeProof, whyUnproved } from '../../../report/signing/proof-words.js';
import { ENGLISH } from '../../../report/text/language.js';

test.each([
  [{ status: 'proved', bound: 2, paths: 144 }, 'Proved for up to 2 records, on 144 paths', ''],
  [{ status: 'open', reason: 'the budget ran out' }, 'Open', 'There is no proof: the budget ran out'],
  [{ status: 'not-attempted', reason: 'it is a job' }, 'Not attempted', 'There is no proof: it is a job'],
  [undefined, 'Not attempted', ''],
] as const)('the proof %j is shown as %s', (proof, shown, why) => {
  const result = { name: 'PAY', proof };
  expect([describeProof(result, ENGLISH), whyUnproved(result, ENGLISH) ?? ''].map(plainText)).toEqual([shown, why]);
});
