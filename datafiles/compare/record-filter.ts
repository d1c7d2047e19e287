import type { DataItem } from '../../cobol/data/data-item.js';
import { namedItem } from '../../cobol/data/view-rule.js';
import { inTable } from '../../cobol/program/item-tree.js';
import { CommandError } from '../../contracts/command-error.js';
import { parseDecimal, subtract } from '../../records/decimal.js';
import { showField } from '../../records/show-field.js';
import type { DataFile } from '../data-file.js';
import { type FieldIn, numberIn } from './tolerance.js';

const FORM = /^(?<name>[^=<>!]+)(?<relation>!=|<=|>=|=|<|>)(?<values>.*)$/s;
const SIGNS: Readonly<Record<string, readonly number[]>> = {
  '=': [0],
  '!=': [0],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
};

/** Undefined if the field should hold a number and does not. */
type Test = (record: Buffer) => boolean | undefined;

const signOf = (a: bigint | string, b: bigint | string): number => (a < b ? -1 : Number(a > b));

function parseTest(option: string, text: string, records: readonly DataItem[], style: FieldIn['style']): Test {
  const fail = (what: string): never => {
    throw new CommandError(`${option} ${text}: ${what}`);
  };
  const form = FORM.exec(text)?.groups ?? fail('write FIELD=A,B or FIELD>=10, with =, !=, <, <=, > or >=');
  const { name = '', relation = '', values = '' } = form;
  const item = namedItem(records, name, option);
  if (inTable(item)) fail(`${item.name} is in a table. Name a field that a record has once`);
  const field = { name, offset: item.offset, size: item.size, type: item.type ?? ({ kind: 'text' } as const) };
  const listed = ['=', '!='].includes(relation) ? values.split(',') : [values];
  const holds = (signs: readonly number[]): boolean =>
    signs.some((sign) => SIGNS[relation]?.includes(sign)) !== (relation === '!=');
  if (!('digits' in field.type) && field.type.kind !== 'float') {
    const texts = listed.map((value) => value.trimEnd());
    return (record) => {
      const shown = showField(record, field, style);
      return holds(texts.map((value) => signOf(shown, value)));
    };
  }
  const numbers = listed.map(
    (value) => parseDecimal(value) ?? fail(`${item.name} is a number, and '${value}' is none`),
  );
  return (record) => {
    const own = numberIn({ record, field, style });
    return own && holds(numbers.map((number) => signOf(subtract(own, number).value, 0n)));
  };
}

export interface Filters {
  /** A record is compared only if all of these hold, and none of `skip` does. */
  readonly where?: readonly string[];
  readonly skip?: readonly string[];
}

/** The records of a file that pass the filters. One of which a test can say nothing is kept. */
export class FilteredFile {
  skipped = 0;
  private readonly where: readonly Test[];
  private readonly skip: readonly Test[];

  constructor(
    readonly file: DataFile,
    { where = [], skip = [] }: Filters,
  ) {
    const parse = (option: string) => (text: string) =>
      parseTest(option, text, file.layout.choices.records, file.style);
    this.where = where.map(parse('--where'));
    this.skip = skip.map(parse('--skip'));
  }

  get keepsAll(): boolean {
    return this.where.length + this.skip.length === 0;
  }

  private keeps(record: Buffer): boolean {
    return this.where.every((test) => test(record) !== false) && !this.skip.some((test) => test(record));
  }

  next(): Buffer | undefined {
    for (;;) {
      const record = this.file.next();
      if (!record || this.keepsAll || this.keeps(record)) return record;
      this.skipped += 1;
    }
  }
}
