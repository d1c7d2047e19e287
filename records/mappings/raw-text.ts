import type { Field } from '../../contracts/field.js';
import { showHex } from '../show-field.js';
import type { RecordStyle } from '../style.js';
import { bytesOf, charactersOf, holdsNumber, readPlain } from './plain-value.js';
import { parseNumber, textOf } from './value.js';

/**
 * What stands for a field that cannot be converted, in a form that takes any text. Bad digits are given as they are, or
 * in hex where they would pass for a number.
 */
export function rawText(record: Buffer, field: Field, style: RecordStyle): string {
  const plain = readPlain(record, field, style);
  if (plain.kind !== 'misfit') return textOf(plain);
  const text = charactersOf(record, field, style);
  if (text === '' && holdsNumber(field)) return '';
  const isCharacters = field.type.kind === 'zoned' || field.type.kind === 'edited';
  const whole = isCharacters ? text?.padEnd(field.size) : undefined;
  const looksValid = whole !== undefined && whole === whole.trim() && parseNumber(whole) !== undefined;
  return whole === undefined || looksValid ? showHex(bytesOf(record, field)) : whole;
}
