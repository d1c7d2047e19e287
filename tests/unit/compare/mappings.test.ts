import { expect, test } from 'vitest';
import type { FileSettings } from '../../../contracts/config.js';
import { MAPPED_FILES, mappedSides, PLAIN } from '../../support/mapped-outputs.js';

test.each(MAPPED_FILES)('an output is compared by value: $title', (file) => {
  const { differencesOf, mappingLog } = mappedSides(file);
  const found = file.outputs.map(([written]) => [written, ...differencesOf(written)]);
  expect(found).toEqual(file.outputs);
  expect(() => mappingLog.check()).not.toThrow();
});

test.each<[FileSettings, string, RegExp]>([
  [{ format: 'csv' }, 'A1|1.25\n', /writes 1 column to OUTFILE, for a record of 2 fields: OUT-ID, OUT-DUE/],
  [{ format: 'csv' }, 'id,due\nA1,1.25\n', /Add header: true/],
  [{ format: 'csv', header: true }, 'id,owed\nA1,1.25\n', /no name like OUT-DUE in OUTFILE. It has owed/],
  [{ format: 'json' }, '{"id":"A1"}\n', /never writes OUT-DUE/],
  [{ format: 'json' }, '{"id":"A1","outDue":1.25,"out_due":1.25}\n', /OUT-DUE could be any of outDue, out_due/],
  [{ format: 'json' }, '[{"id":"A1","due":1.25}]\n', /nothing that the port wrote to OUTFILE has the form/],
  [{ format: 'json-array' }, '{"id":"A1","due":1.25}\n', /it is not one JSON array/],
])('with %j, a port that only ever writes %j is an error of the configuration', (settings, written, error) => {
  const { differencesOf, mappingLog } = mappedSides({ program: PLAIN, settings, records: ['A1   0012E'] });
  differencesOf(written);
  expect(() => mappingLog.check()).toThrow(error);
});

test('a field that the port never has is an error even if it is always blank', () => {
  const sides = mappedSides({ program: PLAIN, settings: { format: 'json' }, records: ['     0012E'] });
  expect(sides.differencesOf('{"due":1.25}\n')).toEqual([]);
  expect(() => sides.mappingLog.check()).toThrow(/never writes OUT-ID/);
});
