import { expect, test } from 'vitest';
import type { PortColumn } from '../../../../contracts/port-tables.js';
import { columnHolds } from '../../../../records/mappings/table/column-fit.js';
import { parseNumber, type Scalar } from '../../../../records/mappings/value.js';

const PLAIN = {
  name: 'a',
  declared: '',
  sql_type: '',
  is_array: false,
  nullable: false,
  has_default: false,
  is_computed: false,
};

function scalarFor(kind: PortColumn['kind'], text: string): Scalar {
  const number = kind === 'text' ? undefined : parseNumber(text);
  if (number) return { kind: 'decimal', ...number };
  return { kind: kind === 'text' ? 'text' : 'date', text };
}

test.each<[Pick<PortColumn, 'kind' | 'size' | 'scale'>, string, string]>([
  [{ kind: 'integer', size: 2, scale: 0 }, '-32768.00', '32768'],
  [{ kind: 'integer', size: 4, scale: 0 }, '1', '1.5'],
  [{ kind: 'decimal', size: 4, scale: 2 }, '-99.990', '-100'],
  [{ kind: 'decimal', size: 4, scale: 2 }, '0.01', '0.005'],
  [{ kind: 'float', size: 4 }, '12345.67', '1234567.89'],
  [{ kind: 'float', size: 8 }, '1234567890123.45', '1234567890123456.78'],
  [{ kind: 'text', size: 2 }, '\u{20bb7}a', 'abc'],
  [{ kind: 'date' }, '2024-02-29T00:00:00', '2024-02-29T00:00:01'],
  [{ kind: 'date' }, '2024-02-29', '2024-02'],
  [{ kind: 'timestamp', scale: 3 }, '2024-02-29T01:02:03.456000', '2024-02-29T01:02:03.456700'],
  [{ kind: 'time', scale: 6 }, '01:02:03', '2024-02-29T01:02:03'],
])('%j holds %s, and would change %s', (type, held, changed) => {
  const holds = (text: string): boolean => columnHolds({ ...PLAIN, ...type }, scalarFor(type.kind, text));
  expect([held, changed].map(holds)).toEqual([true, false]);
});
