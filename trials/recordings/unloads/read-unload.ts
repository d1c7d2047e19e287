import { readFileSync } from 'node:fs';
import type { RecordingConfig } from '../../../contracts/config.js';
import type { TableShape } from '../../../contracts/database.js';
import type { DataFile } from '../../../contracts/program-model.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { codePage } from '../../../records/code-page.js';
import { recordFraming } from '../../../records/conventions.js';
import { type Framing, unframe } from '../../../records/framing.js';
import type { RecordStyle } from '../../../records/style.js';
import { BinaryRows, ROW_FORMS } from './binary-rows.js';
import { delimitedRows } from './delimited-rows.js';
import { type Cells, type Misfit, recordOf } from './unloaded-row.js';

type Given = RecordingConfig['inputs'][string];

/** The ways in which a file may be divided. A transfer may have kept its descriptor words, or dropped them. */
function* divisions(data: Buffer, framing: Framing | undefined): Generator<{ records: Buffer[]; isFramed: boolean }> {
  const described = framing ? [framing].filter((one) => one !== 'fixed' && one !== 'lines') : (['bdw', 'rdw'] as const);
  for (const one of described) {
    try {
      yield { records: unframe(data, one, data.length), isFramed: true };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  if (!framing || described.length === 0) yield { records: [data], isFramed: false };
}

function* readings(
  given: Given,
  { columns }: TableShape,
  style: RecordStyle,
  legacy: RecordStyle,
): Generator<Cells[] | Misfit> {
  const { path, framing, unload = 'utility' } = given;
  const page = codePage(style.encoding === 'ascii' ? 'latin1' : style.encoding);
  for (const { records, isFramed } of divisions(readFileSync(path), framing && recordFraming(framing))) {
    if (unload === 'delimited') yield delimitedRows(records.map((one) => page.decode(one)).join('\n'), columns, legacy);
    else
      for (const form of ROW_FORMS[unload]) yield new BinaryRows(columns, form, style, legacy).read(records, isFramed);
  }
}

/** The rows of a table as records, in the order of their bytes. The first form under which every row fits is taken. */
export function readUnload(
  given: Given,
  recording: Pick<RecordingConfig, 'encoding'>,
  { dd, max_length }: Pick<DataFile, 'dd' | 'max_length'>,
  table: TableShape,
  legacy: RecordStyle,
): Buffer[] {
  const style = { encoding: codePage(given.encoding ?? recording.encoding ?? legacy.encoding).name, sign: legacy.sign };
  const reach = ({ row, column }: Misfit): number =>
    row * (table.columns.length + 1) + (column ? table.columns.indexOf(column) : table.columns.length);
  let furthest: Misfit = { row: 1, column: table.columns[0] };
  for (const rows of readings(given, table, style, legacy)) {
    if (Array.isArray(rows)) return rows.map((cells) => recordOf(table, max_length, cells)).sort(Buffer.compare);
    if (reach(rows) > reach(furthest)) furthest = rows;
  }
  const column = (furthest.column ?? table.columns.at(-1))?.value.name ?? '';
  const form = given.unload ?? 'utility';
  throw new UserError(reason('unload-does-not-fit', { path: given.path, table: dd, form, row: furthest.row, column }));
}
