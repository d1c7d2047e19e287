// A table with no column for the order of its rows has none, so its rows are put in the order of the COBOL's records.
import { groupBy } from '../../system/group-by.js';

/** Among this many rows, one that equals no record is paired with the record that it is most like. */
const NEAREST = 40;

export interface Likeness<Line, Row> {
  /** The same for a record and a row with the same values. */
  ofLine(line: Line): string;
  ofRow(row: Row): string;
  /** How many fields differ. */
  distance(line: Line, row: Row): number;
}

const byValues = (a: { values: string }, b: { values: string }): number =>
  Number(a.values > b.values) - Number(a.values < b.values);

/** All the rows, each at the place of its record. Those that have none come last. */
export function arrangeRows<Line, Row>(
  lines: readonly Line[],
  rows: readonly Row[],
  likeness: Likeness<Line, Row>,
): Row[] {
  const equal = groupBy(
    rows.map((row) => ({ row, values: likeness.ofRow(row) })),
    ({ values }) => [values],
  );
  const places = lines.map((line) => {
    const values = likeness.ofLine(line);
    return { line, values, row: equal.get(values)?.pop()?.row };
  });
  const spare = [...equal.values()].flat().sort(byValues);
  for (const place of places.filter(({ row }) => row === undefined).sort(byValues)) {
    const distances = spare.slice(0, NEAREST).map(({ row }) => likeness.distance(place.line, row));
    place.row = spare.splice(distances.indexOf(Math.min(...distances)), 1)[0]?.row;
  }
  return [...places.flatMap(({ row }) => row ?? []), ...spare.map(({ row }) => row)];
}
