// Records as the port has them, as records/conventions.ts spells them for bytes that are known.
import type { FileFraming } from '../contracts/config.js';
import type { Field } from '../contracts/field.js';
import type { DataFile } from '../contracts/program-model.js';
import { hasMachineOrder } from '../records/binary.js';
import { type Conventions, recordFraming } from '../records/conventions.js';
import { signPosition } from '../records/zoned.js';
import type { SymbolicRow } from './cobol/run-cobol.js';
import { concat, type Text, withoutTrailing } from './java/text.js';
import { all, and, equal, not } from './terms/logic.js';
import { decide, demand } from './terms/path.js';
import { unmodelled } from './terms/stop.js';
import { type Cells, digitsOf, fitted, LINE_FEED, SPACE } from './values/cells.js';
import { holdsNumber, restyleSign } from './values/stored-number.js';

export const RETURN = 0x0dn;

/** Whether a field's bytes are not the same under the two styles. */
export function isRespelt({ type }: Field, { legacy, target }: Conventions): boolean {
  return (
    hasMachineOrder(type) ||
    type.kind === 'float' ||
    (legacy.sign !== target.sign && type.kind === 'zoned' && type.signed && !type.sign_separate)
  );
}

export function respelt(cells: Cells, fields: readonly Field[], conventions: Conventions): Cells {
  const result = [...cells];
  const { sign } = conventions.legacy;
  for (const { name, type, offset, size } of fields.filter((field) => isRespelt(field, conventions))) {
    const own = cells.slice(offset, offset + size);
    if (own.length < size || (type.kind !== 'zoned' && type.kind !== 'binary')) unmodelled(name);
    if (type.kind === 'binary') result.splice(offset, size, ...own.reverse());
    else if (decide(holdsNumber(own, type, sign)))
      result[offset + signPosition(type)] = restyleSign(own[signPosition(type)] ?? 0n, sign);
  }
  return result;
}

export function framed(records: readonly Text[], framing: FileFraming): Text {
  const kind = recordFraming(framing);
  if (kind === 'bdw') unmodelled('framing: bdw');
  const word = ({ length }: Text): Cells => [...digitsOf(BigInt(length + (kind === 'rdw' ? 4 : 0)), 2, 256n), 0n, 0n];
  if (kind === 'lines') return concat(...records.flatMap((record) => [record, [LINE_FEED]]));
  return records.flatMap((record) => (kind === 'fixed' ? record : [...word(record), ...record]));
}

/** A record with a line end in it cannot be given to a port that reads lines, so no such input is valid. */
export function portInput(file: DataFile, rows: readonly SymbolicRow[], conventions: Conventions): Text {
  const framing = recordFraming(conventions.framing);
  const records = rows.map(({ cells, layout }): Text => {
    const fields = file.layouts[layout]?.fields ?? [];
    const record = respelt(cells, fields, conventions);
    if (framing === 'fixed') return fitted(record, Math.max(record.length, file.max_length));
    if (framing === 'lines')
      demand(all(record.map((cell) => and(not(equal(cell, LINE_FEED)), not(equal(cell, RETURN))))));
    if (file.organization !== 'line-sequential' || (!file.variable && fields.length > 1)) return record;
    return framing === 'lines'
      ? withoutTrailing(record, (cell) => equal(cell, SPACE))
      : unmodelled(`framing: ${framing}`);
  });
  return framed(records, conventions.framing);
}
