// Values between a program's host variables and the database, by Db2's rules of assignment.
import type { HostField, HostVariable, SqlCount, SqlStatement } from '../../contracts/database.js';
import { atScale, parseDecimal, powerOfTen } from '../../records/decimal.js';
import { formatDecimal, readNumber, writeNumber } from '../../records/number.js';
import type { RecordStyle } from '../../records/style.js';
import { databaseText, programText } from '../../records/table-row.js';
import type { Answer } from './pipeline.js';

/** Ends a statement with an SQLCODE. */
export class SqlFailure {
  constructor(readonly code: number) {}
}

/** PostgreSQL's numbers for its types. */
const [DATE, TIME, TIMESTAMP, FLOAT4, FLOAT8] = [1082, 1083, 1114, 700, 701];
const NUMERIC = 1700;
const LEAST_ROOM: Record<number, number> = { [DATE]: 10, [TIME]: 5, [TIMESTAMP]: 19 };

function inDb2Spelling(value: string, { dataTypeID, dataTypeModifier }: Answer['columns'][number]): string {
  if (dataTypeID === TIME) return value.slice(0, 8).replaceAll(':', '.');
  if (dataTypeID !== TIMESTAMP) return value;
  const [whole = '', fraction = ''] = value.split('.');
  const digits = dataTypeModifier < 0 ? 6 : dataTypeModifier;
  return whole.replace(' ', '-').replaceAll(':', '.') + (digits > 0 ? `.${fraction.padEnd(digits, '0')}` : '');
}

/** Db2 rounds a floating-point number to this many digits before it makes it a decimal. */
const DIGITS_OF_DOUBLE = 15;

function inDigits(float: string, maximumSignificantDigits: number): string {
  return Number(float).toLocaleString('en', { useGrouping: false, maximumSignificantDigits });
}

/** One entry of a host variable array, from 0. A plain host variable is the same for every row. */
export function entryAt({ value, length, indicator }: HostVariable, row: number): HostVariable {
  const moved = (field: HostField): HostField => ({ ...field, offset: field.offset + row * (field.array?.step ?? 0) });
  return { value: moved(value), length: length && moved(length), indicator: indicator && moved(indicator) };
}

const MAX_ROWSET = 32_767;

/** Whether a rowset may have so many rows. A plain host variable takes one row, and gives its value to any number. */
export function holdsRows({ inputs, outputs }: SqlStatement, rows: number): boolean {
  const fieldsOf = (variables: readonly HostVariable[]): HostField[] =>
    variables.flatMap(({ value, indicator }) => (indicator ? [value, indicator] : [value]));
  const given = fieldsOf(inputs).map(({ array }) => array?.entries ?? MAX_ROWSET);
  const taken = fieldsOf(outputs).map(({ array }) => array?.entries ?? 1);
  return rows >= 1 && rows <= Math.min(MAX_ROWSET, ...given, ...taken);
}

/** The storage that one statement has handed to the host. What is set here goes back as `patches`. */
export class HostStorage {
  readonly patches: { readonly field: Pick<HostField, 'argument' | 'offset'>; readonly bytes: Buffer }[] = [];
  truncated = false;
  /** Where an indicator says that a number did not fit, or could not be worked out: +304 or +802. */
  warning = 0;
  /** Whether text was read that has a byte which the database takes for a zero. */
  hasByteOne = false;

  constructor(
    private readonly items: readonly Buffer[],
    private readonly style: RecordStyle,
  ) {}

  /** RETURN-CODE is the last item. */
  get hasReturnCode(): boolean {
    return this.items.at(-1)?.some((byte) => byte !== 0) ?? false;
  }

  clearReturnCode(): void {
    const field = { argument: this.items.length - 1, offset: 0 };
    this.patches.push({ field, bytes: Buffer.alloc(this.items.at(-1)?.length ?? 0) });
  }

  private number(field: HostField): bigint | undefined {
    return readNumber(this.items[field.argument] ?? Buffer.alloc(0), field, this.style);
  }

  read({ value, length, indicator }: HostVariable): string | null {
    const { argument, offset, size, type } = value;
    if (indicator && (this.number(indicator) ?? 0n) < 0n) return null;
    const bytes = this.items[argument]?.subarray(offset, offset + size) ?? Buffer.alloc(0);
    if (type.kind === 'float') return String(size === 4 ? bytes.readFloatLE() : bytes.readDoubleLE());
    if ('scale' in type && type.kind !== 'edited') {
      const number = this.number(value);
      if (number === undefined) throw new SqlFailure(-310);
      return formatDecimal(number, type.scale);
    }
    const used = length ? Number(this.number(length)) * (type.kind === 'text' ? 1 : 2) : size;
    if (!(used >= 0 && used <= size)) throw new SqlFailure(-311);
    this.hasByteOne ||= bytes.subarray(0, used).includes(1);
    return databaseText(bytes.toString('latin1', 0, used));
  }

  count(count: SqlCount): number {
    return Math.trunc(typeof count === 'number' ? count : Number(this.read(count)));
  }

  setNumber(field: HostField, value: bigint | number): void {
    const bytes = Buffer.alloc(field.size);
    writeNumber(bytes, { ...field, offset: 0 }, BigInt(value), this.style);
    this.patches.push({ field, bytes });
  }

  setText(field: HostField, text: string, size = field.size): void {
    this.patches.push({ field, bytes: Buffer.from(text.padEnd(size).slice(0, size), 'latin1') });
  }

  /** Returns whether it fits. A binary item holds all that its bytes can, whatever its picture. */
  private assignNumber(field: HostField, text: string): boolean {
    const { type, size } = field;
    const number = parseDecimal(text);
    if (!number) throw new SqlFailure(-420);
    if (!('scale' in type)) {
      const bytes = Buffer.alloc(size);
      if (size === 4) bytes.writeFloatLE(Number(text));
      else bytes.writeDoubleLE(Number(text));
      this.patches.push({ field, bytes });
      return true;
    }
    const stored = atScale(number, type.scale);
    const limit = type.kind === 'binary' ? 2n ** BigInt(8 * size - Number(type.signed)) : powerOfTen(type.digits);
    const least = !type.signed ? 0n : type.kind === 'binary' ? -limit : 1n - limit;
    if (stored >= least && stored < limit) this.setNumber(field, stored);
    return stored >= least && stored < limit;
  }

  assign({ value, length, indicator }: HostVariable, given: string | null, column?: Answer['columns'][number]): void {
    const { type, size } = value;
    const isFloat = column?.dataTypeID === FLOAT4 || column?.dataTypeID === FLOAT8;
    let flag = 0;
    const hasFailed = column?.dataTypeID === NUMERIC && given === 'NaN';
    if (given === null) flag = -1;
    else if (hasFailed) flag = -2;
    else if (type.kind === 'float' || ('scale' in type && type.kind !== 'edited')) {
      const plain = isFloat ? inDigits(given, type.kind === 'float' ? 17 : DIGITS_OF_DOUBLE) : given;
      if (!this.assignNumber(value, plain)) flag = -2;
    } else {
      if (size < (LEAST_ROOM[column?.dataTypeID ?? 0] ?? 0)) throw new SqlFailure(-303);
      const text = programText(column ? inDb2Spelling(given, column) : given);
      const used = Math.min(size, text.length);
      this.setText(value, text, length ? used : size);
      if (length) this.setNumber(length, type.kind === 'text' ? used : used >> 1);
      if (text.length > size && column?.dataTypeID !== TIMESTAMP) [this.truncated, flag] = [true, text.length];
    }
    const code = hasFailed ? 802 : 304;
    if (flag < 0 && !indicator) throw new SqlFailure(flag === -1 ? -305 : -code);
    if (flag === -2) this.warning ||= code;
    if (indicator) this.setNumber(indicator, flag);
  }
}
