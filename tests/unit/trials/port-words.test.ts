import { expect, test } from 'vitest';
import { Random } from '../../../search/random.js';
import { withWord } from '../../../trials/port-study/plant-constants.js';
import { textsMatching } from '../../../trials/port-study/texts-matching.js';

test.each<[string, string[]]>([
  ['(?i)\\b(select|union|drop)\\b', ['select', 'union', 'drop']],
  ['^(?:MR|MRS)\\.?\\s', ['MR. ', 'MRS ']],
  ['[A-C]{2}-\\d{3}', ['AA-000', 'CC-999']],
  ['[<>&]', ['&', '<', '>']],
  ['\\p{Upper}{1,3}', ['A', 'Z', 'AAA', 'ZZZ']],
  ['(?<letter>[XY])\\1', ['XX', 'YY']],
  ['\\Q1+1\\E(?!0)', ['1+1']],
  ['LTD|INC)\\b', ['LTD', 'INC']],
  ['(?i)\\b(PO BOX', ['PO BOX']],
  ['PLAIN TEXT', []],
])('the pattern %s gives %j', (pattern, texts) => {
  expect(textsMatching(pattern)).toEqual(texts);
});

test('a negated class gives only characters that it allows', () => {
  const texts = textsMatching('[^A-Za-z0-9 ]');
  expect(texts.length).toBeGreaterThan(4);
  expect(texts.join('')).toMatch(/^[^A-Za-z0-9 ]+$/);
});

test.each(['[', '(((', '*+?{', '\\', `[${'\\\\'.repeat(200)}`, '((a{999}){999}){999}'])(
  'the odd pattern %s gives few and short texts',
  (pattern) => {
    expect(textsMatching(pattern).join('').length).toBeLessThan(1000);
  },
);

test('a word takes the place of one word of a line, and the delimiters stay', () => {
  const random = new Random(1, '');
  const lines = Array.from({ length: 40 }, () => String(withWord(Buffer.from('A;BB;7    '), 'DROP', random)));
  expect([...new Set(lines)].sort()).toEqual(['A;BB;DROP ', 'A;DROP;7  ', 'DROP;BB;7 ']);
});
