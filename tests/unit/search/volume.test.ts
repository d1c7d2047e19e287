import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codePage } from '../../../records/code-page.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Random } from '../../../search/random.js';
import { grow } from '../../../search/volume/pattern.js';
import { seriesFor } from '../../../search/volume/series.js';
import { ALLOWANCES, planBalancedSizes, planSizes, sizeBetween } from '../../../search/volume/sizes.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

const measured = (cost: (size: number) => number, bytes = 100) =>
  [250, 1003].map((size) => ({ size, cost: cost(size), bytes: bytes * size }));
const plan = (facts: object) =>
  planSizes({
    capacities: [],
    portNumbers: [],
    measures: measured((size) => 30 * size),
    mostBytes: 48e6,
    allowance: ALLOWANCES.main,
    ...facts,
  } as Parameters<typeof planSizes>[0]);

test.each([
  ['a cheap program', {}, [1000, 1001, 1003, 1024, 1025, 100_000]],
  [
    'a table and a chunk',
    { capacities: [12, 500], portNumbers: ['2500', '0.5', 'x'] },
    [500, 501, 1000, 1001, 1003, 1024, 1025, 2500, 2501, 100_000],
  ],
  ['wide records', { measures: measured((size) => 50 * size, 4800) }, [1000, 1001, 1003, 1024, 1025, 10_000]],
  ['a cost that grows as the square', { measures: measured((size) => 2 * size ** 2) }, [1322]],
  ['a costly program', { measures: measured((size) => 150 * size) }, [1000, 1001, 1024, 1025, 32_770]],
  [
    'the same with a counter of five digits',
    { capacities: [100_000], measures: measured((size) => 150 * size) },
    [1000, 1001, 1024, 1025, 100_000],
  ],
  ['a table that is costly to fill', { capacities: [5000], measures: measured((size) => 5 * size ** 2) }, [5002]],
  ['a COBOL program that gives up early', { capacities: [200, 5000], measures: undefined }, [200, 201, 1000, 1001]],
  ['a lesser pattern', { capacities: [1000, 10_000, 100_000], allowance: ALLOWANCES.group }, [10_002]],
])('the sizes for %s', (_, facts, sizes) => {
  expect(plan(facts)).toEqual([...new Set([...sizes, 1003])].sort((a, b) => a - b));
});

test.each([
  [100_000, 5],
  [32_769, 5],
  [777, 14],
])('a difference that starts at %i records is pinned down in at most %i runs', (start, most) => {
  let [agrees, differs, runs] = [0, 100_000, 0];
  for (; differs - agrees > 1; runs += 1) {
    const size = sizeBetween(agrees, differs, [500, '250']);
    if (size >= start) differs = size;
    else agrees = size;
  }
  expect(differs).toBe(start);
  expect(runs).toBeLessThanOrEqual(most);
});

test('tables and counters give the capacities', () => {
  const storage = `01 T.\n05 E PIC X OCCURS 250.\n01 N PIC 9(3).\n01 H PIC S9(4) COMP.\n01 TOTAL PIC 9(6).`;
  const { model } = modelOf(
    filter('05 A PIC 9(2).', '05 B PIC X.', 'ADD 1 TO N COMPUTE H = H + 1 ADD A TO TOTAL', { storage }),
  );
  expect(model.traits.capacities).toEqual([250, 1000, 10_000, 32_768, 65_536]);
});

test('whatever the seed and size, a grown case is valid, and its keys are distinct and its amounts large', () => {
  const record = '05 K PIC X(3).\n05 AMOUNT PIC S9(7)V99 COMP-3.\n05 RATE PIC 9(3).\n05 WHO PIC A(4).\n05 KIND PIC X.';
  const { model } = modelOf(filter(record, '05 B PIC X.', 'DISPLAY K AMOUNT RATE WHO KIND'), {
    inputs: { INFILE: { sorted_by: ['K'], unique: true } },
    fields: { RATE: { min: '5', max: '36' }, KIND: { values: ['A', 'B'] } },
  });
  const inEbcdic = (key: string) => codePage('cp037').encode(key) ?? Buffer.alloc(0);
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 2500 }), (seed, size) => {
      const space = new CaseSpace(model, DEFAULTS, new Random(seed, 'test'));
      const fields = space.fieldsOf(0, 0);
      const base = space.settle([[space.makeRow(0, 0, (domain) => space.values.varied(domain))]]);
      const rising = new Map(
        fields.flatMap((domain) =>
          seriesFor([domain], 'ebcdic')
            .slice(0, 1)
            .map((one) => [domain.slot.link, one] as const),
        ),
      );
      const [rows = []] = grow(space, { base, unit: { file: 0, row: 0 }, rising, steady: new Map() }, size).files;
      const keys = rows.map(({ bytes }) => bytes.toString('latin1', 0, 3));
      expect(rising.size).toBe(4);
      expect(keys).toEqual([...new Set(keys)].sort((a, b) => inEbcdic(a).compare(inEbcdic(b))));
      expect(rows).toHaveLength(size);
      expect(rows.filter(({ bytes }) => !fields.every((domain) => domain.accepts(domain.of(bytes))))).toEqual([]);
      expect(rows.filter(({ bytes }) => !bytes.toString('hex', 3, 8).startsWith('999'))).toEqual([]);
    }),
    { seed: 20_261_231, numRuns: 12 },
  );
});

test.each([
  ['overflows early', 12, 30, [1003]],
  ['overflows late', 10_201, 30, [1003, 10_201]],
  ['needs a little over 100,000 records', 102_002, 30, [1003, 102_002]],
  ['cannot overflow', 1_020_000, 30, [1003, 100_000]],
  ['costs too much to overflow', 102_002, 500, [1003, 7000]],
])('the sizes of a balanced batch that %s', (_, overflowsAt, cost, sizes) => {
  const facts = { capacities: [], portNumbers: [], mostBytes: 48e6, allowance: ALLOWANCES.main };
  const measures = measured((size) => cost * size) as never;
  expect(planBalancedSizes(overflowsAt, { ...facts, measures })).toEqual(sizes);
});
