/** A field that differs, or with no `field`, a record that only one file has. `null` stands for what is not there. */
export interface Example {
  readonly record_a: number | null;
  readonly record_b: number | null;
  readonly key?: string;
  readonly field?: string;
  readonly a?: string | null;
  readonly b?: string | null;
}

/** What `compare --json` prints. */
export interface Comparison {
  readonly equal: boolean;
  readonly records: Readonly<Record<'a' | 'b' | 'differing' | 'only_a' | 'only_b', number>>;
  /** By field, the records in which it differs, most first. */
  readonly fields: readonly { readonly field: string; readonly records: number }[];
  /** Fields with the same value in other bytes. */
  readonly representation: number;
  readonly examples: readonly Example[];
  /** By field, the records in which a tolerance allowed a difference. Absent if none did. */
  readonly tolerated?: Comparison['fields'];
  /** How many records the filters left out. Absent if there are no filters. */
  readonly skipped?: Readonly<Record<'a' | 'b', number>>;
}

const LISTED_FIELDS = 40;
const positionOf = (example: Example) => example.record_a ?? example.record_b ?? 0;

/** Counts every difference and keeps the earliest few, in whatever order they are found. */
export class Differences {
  differing = 0;
  respelled = 0;
  private readonly alone = { a: 0, b: 0 };
  private readonly byField = new Map<string, { records: number }>();
  private readonly tolerated = new Map<string, number>();
  private readonly examples: Example[] = [];

  constructor(private readonly exampleLimit: number) {}

  countField(name: string): void {
    const count = this.byField.get(name);
    if (count) count.records += 1;
    else this.byField.set(name, { records: 1 });
  }

  countTolerated(name: string): void {
    this.tolerated.set(name, (this.tolerated.get(name) ?? 0) + 1);
  }

  wantsExample(position: number): boolean {
    const last = this.examples.at(-1);
    return this.examples.length < this.exampleLimit || (last !== undefined && position < positionOf(last));
  }

  addExample(example: Example): void {
    const after = this.examples.findLastIndex((other) => positionOf(other) <= positionOf(example));
    this.examples.splice(after + 1, 0, example);
    if (this.examples.length > this.exampleLimit) this.examples.pop();
  }

  addAlone(side: 'a' | 'b', number: number, key?: string): void {
    this.alone[side] += 1;
    if (!this.wantsExample(number)) return;
    this.addExample({ record_a: side === 'a' ? number : null, record_b: side === 'b' ? number : null, key });
  }

  conclude(a: number, b: number): Comparison {
    const { differing, alone, examples } = this;
    const tolerated = [...this.tolerated].map(([field, records]) => ({ field, records }));
    return {
      equal: differing + alone.a + alone.b === 0,
      records: { a, b, differing, only_a: alone.a, only_b: alone.b },
      fields: [...this.byField]
        .map(([field, { records }]) => ({ field, records }))
        .sort((x, y) => y.records - x.records),
      representation: this.respelled,
      examples,
      ...(tolerated.length > 0 && { tolerated }),
    };
  }
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function describeComparison(comparison: Comparison, pathA: string, pathB: string): string {
  const { equal, records, fields, representation, examples, tolerated = [], skipped } = comparison;
  const lines = [`A: ${pathA}, ${counted(records.a, 'record')}`, `B: ${pathB}, ${counted(records.b, 'record')}`];
  const totals = `${counted(records.differing, 'record')} with differences, ${records.only_a} only in A, ${records.only_b} only in B`;
  lines.push(equal ? 'The files are equal.' : `The files differ: ${totals}.`);
  if (representation > 0) {
    lines.push(`Not counted: ${counted(representation, 'number')} with the same value and another sign code.`);
  }
  if (skipped) lines.push(`Left out by the filters: ${counted(skipped.a, 'record')} of A, and ${skipped.b} of B.`);
  for (const one of tolerated.slice(0, LISTED_FIELDS))
    lines.push(`Within its tolerance: ${one.field} in ${counted(one.records, 'record')}.`);
  const listed = fields.slice(0, LISTED_FIELDS);
  const width = Math.max(...listed.map(({ field }) => field.length));
  if (listed.length > 0)
    lines.push('', 'Differences by field:', ...listed.map((one) => `  ${one.field.padEnd(width)}  ${one.records}`));
  if (fields.length > listed.length) lines.push(`  and ${fields.length - listed.length} more, which --json lists`);
  if (examples.length > 0)
    lines.push('', 'First examples:', ...examples.map((example) => `  ${describeExample(example)}`));
  return lines.join('\n');
}

function describeExample(example: Example): string {
  const { record_a, record_b, key, field, a, b } = example;
  const moved = record_a !== null && record_b !== null && record_a !== record_b ? ` (${record_b} in B)` : '';
  const where = `record ${positionOf(example)}${moved}${key === undefined ? '' : `, key ${key}`}`;
  if (field === undefined) return `${where}: only in ${record_a === null ? 'B' : 'A'}`;
  const show = (value: string | null | undefined) => (typeof value === 'string' ? JSON.stringify(value) : 'absent');
  return `${where}: ${field} is ${show(a)} in A, ${show(b)} in B`;
}
