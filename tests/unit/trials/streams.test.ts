import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesInText, linesWritten } from '../../../compare/print-lines.js';
import { printLinesIn } from '../../../trials/recordings/on-disk/streams.js';

const RUNS = { seed: 19, numRuns: 300 };
const batchSize = fc.integer({ min: 1, max: 4 });

test('text gives the same printed lines in batches as whole', () => {
  const line = fc.array(fc.constantFrom('A', 'B', ' ', '\f', '\r'), { maxLength: 4 });
  const text = fc.array(line.map((marks) => Buffer.from(`${marks.join('')}\n`)));
  const linesIn = (lines: readonly Buffer[]) => linesInText(Buffer.concat(lines));
  const property = fc.property(text, batchSize, (lines, size) => {
    expect([...printLinesIn(lines, linesIn, size)]).toEqual(linesIn(lines));
  });
  fc.assert(property, RUNS);
});

test('so do writes, BEFORE and AFTER advancing', () => {
  const word = fc.constantFrom(0, 0x10000, 0x10002, 0x20000, 0x210000, 0x210002, 0x220000);
  const writes = fc.array(fc.record({ text: fc.constantFrom('A', 'B', ' '), word }));
  const linesIn = (some: readonly { text: string; word: number }[]) =>
    linesWritten(
      some.map(({ text }) => Buffer.from(text)),
      some.map((one) => one.word),
      true,
    );
  const property = fc.property(writes, batchSize, (all, size) => {
    expect([...printLinesIn(all, linesIn, size)]).toEqual(linesIn(all));
  });
  fc.assert(property, RUNS);
});
