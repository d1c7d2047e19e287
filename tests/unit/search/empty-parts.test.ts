import { expect, test } from 'vitest';
import { CaseSpace } from '../../../search/case-space.js';
import { Random } from '../../../search/random.js';
import { sweepEmptyParts, withEmptyParts } from '../../../search/text/empty-parts.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

test.each([
  ['A', [';A', 'A;', 'A;;']],
  ['A;B;C', [';A;B;C', 'A;;B;C', 'A;B;;C', 'A;B;C;', 'A;B;C;;']],
  ['"A"', [';"A"', '"A";', '"A;"', '"A";;', '"A;;"']],
])('%s with empty parts', (text, expected) => {
  expect(withEmptyParts(text, ';')).toEqual(expected);
});

test('each text is swept once, with the delimiters of every depth, as far as its field has room', () => {
  const { model } = modelOf(
    filter(
      '05 IN-LINE PIC X(6).',
      '05 OUT-TEXT PIC X.',
      `UNSTRING IN-LINE DELIMITED BY '|' INTO ONE TWO
      UNSTRING TWO DELIMITED BY '~' INTO OUT-TEXT ONE`,
      { storage: '01 ONE PIC X(4). 01 TWO PIC X(4).' },
    ),
  );
  const space = new CaseSpace(model, DEFAULTS, new Random(1, ''));
  const cases = ['A|BC  ', 'A|BC  ', 'A|BCDE'].map((text) => space.settle([[{ bytes: Buffer.from(text), layout: 0 }]]));

  const texts = sweepEmptyParts(space, cases).map(({ files }) => String(files[0]?.[0]?.bytes).trim());

  expect(texts.toSorted()).toEqual(['A|BC|', 'A|BC||', 'A|BC~', 'A|BC~~', 'A||BC', '|A|BC', '~A|BC']);
});
