// The values that a port may have for one field of a mapped file, as runner/Cell.java reads them.
import type { Binding } from '../../records/mappings/bind-fields.js';
import { readValue } from '../../records/mappings/field-value.js';
import type { FileMapping } from '../../records/mappings/file-mapping.js';
import { bytesOf, charactersOf, holdsNumber, readPlain } from '../../records/mappings/plain-value.js';
import { rawText } from '../../records/mappings/raw-text.js';
import { type Misfit, NULL, parseNumber, type Scalar, textOf } from '../../records/mappings/value.js';

type Bound = Pick<Binding, 'field' | 'form'>;

/** Every way in which the field might be written. Only those that `holds` takes count. */
function candidates(mapping: FileMapping, record: Buffer, { field, form }: Bound): (Scalar | Misfit)[] {
  const { style } = mapping;
  const texts = [rawText(record, field, style), 'true', 'false', ...Object.keys(form.values ?? {})];
  const characters = charactersOf(record, field, style) ?? '';
  if (field.type.kind === 'edited') texts.push(characters, characters.trim());
  const number = holdsNumber(field) ? undefined : parseNumber(characters);
  return [
    mapping.portValue(record, { field, form }),
    readPlain(record, field, style),
    readValue(record, field, { ...form, type: 'date' }, style),
    ...texts.map((text): Scalar => ({ kind: 'text', text })),
    number ? { kind: 'decimal', ...number } : NULL,
    NULL,
  ];
}

function wordOf(value: Scalar, record: Buffer, { field }: Bound, tolerance: string): string {
  if (value.kind === 'date') return `date ${value.text}`;
  if (value.kind !== 'decimal') return `text ${textOf(value).trimEnd()}`;
  if (!holdsNumber(field)) return `bare ${textOf(value)}`;
  if (field.type.kind !== 'float' || tolerance !== '0') return `number ${textOf(value)} ${tolerance}`;
  return `${bytesOf(record, field).length === 4 ? 'float' : 'double'} ${textOf(value)}`;
}

export function acceptedValues(mapping: FileMapping, record: Buffer, bound: Bound, tolerance = '0'): string[] {
  const values = candidates(mapping, record, bound).filter((value) => value.kind !== 'misfit');
  return values
    .filter((value) => mapping.holds(record, bound, value))
    .map((value) => wordOf(value, record, bound, tolerance));
}
