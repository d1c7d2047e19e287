// A request as the one line that a port is given for it.
import type { Row } from '../../contracts/case.js';
import { keyNamed, OWN_FIELDS } from '../../contracts/online.js';
import type { DataFile, Slot } from '../../contracts/program-model.js';
import { showField } from '../../records/show-field.js';
import type { RecordStyle } from '../../records/style.js';

/** The layout of a row whose bytes are its line already. What a terminal sends depends on the screen before. */
export const SPELT = -1;

export function isTerminal({ layouts }: DataFile): boolean {
  return layouts[0]?.fields[0]?.name === OWN_FIELDS.aid;
}

export function showRequestField(
  record: Buffer,
  field: Pick<Slot, 'name' | 'offset' | 'size' | 'type'>,
  style: RecordStyle,
): string {
  const text = showField(record, field, style);
  return field.name === OWN_FIELDS.aid ? keyNamed(text) : text;
}

/** Its items as `decode` prints them. Of a terminal's request, only the key and what is typed. */
export function requestJson(file: DataFile, { bytes, layout }: Row, style: RecordStyle): string {
  const named = (file.layouts[layout]?.fields ?? []).filter(({ name }) => name !== 'FILLER');
  const firsts = named.filter((field) => named.find(({ name }) => name === field.name) === field);
  const values = firsts.map((field) => [field.name, showRequestField(bytes, field, style)] as const);
  if (!isTerminal(file)) return JSON.stringify(Object.fromEntries(values));
  const typed = values.filter(([, text]) => text !== '').map(([name, text]) => [name, text.replaceAll('\0', '')]);
  const { aid, text, ...fields } = Object.fromEntries(typed);
  return JSON.stringify({ aid, fields, text });
}

/** For Lockstep's own drivers, which spell a request themselves. */
export function packRequest({ bytes, layout }: Row): string {
  return `${layout} ${bytes.toString('hex')}`;
}

export function unpackRequest(line: string): Row {
  const [layout, hex = ''] = line.split(' ');
  return { bytes: Buffer.from(hex, 'hex'), layout: Number(layout) };
}

export function linesOf(text: Buffer): string[] {
  return text.toString().split('\n').slice(0, -1);
}
