import type { Difference } from '../contracts/evidence.js';
import type { DataFile, Slot } from '../contracts/program-model.js';
import { reason } from '../contracts/reason.js';
import { hasMachineOrder } from '../records/binary.js';
import { padded } from '../records/charset.js';
import { codePage } from '../records/code-page.js';
import type { Conventions } from '../records/conventions.js';
import { convertRecord } from '../records/convert-record.js';
import { type Decimal, parseDecimal } from '../records/decimal.js';
import { readNumber } from '../records/number.js';
import { showField, showHex } from '../records/show-field.js';
import { spaceOf, withWideSpaces } from '../records/text.js';
import { bothValues } from './both-values.js';
import { dateKind, numberKind, spellingKind, textKind } from './difference-kind.js';
import { editedKind } from './edited-kind.js';
import type { Excuses } from './excuses.js';
import { isMadeBySystem } from './made-up-values.js';
import type { PrintLine } from './print-lines.js';
import { covering, filler, LayoutReader, type Reading } from './read-record.js';
import { differOnlyInSignStyle, hasPreferredSign, isRepresentation, isSigned, SIGN_CODE } from './signs.js';
import { blanksIn, explained, type Filling, type Version, Versions } from './unset-storage.js';

export type FieldDifference = Omit<Difference, 'output' | 'record'>;

/** A record of the legacy side. */
export type LegacyRecord = Pick<PrintLine, 'text' | 'stretches'>;

export function isNumeric({ type }: Slot): boolean {
  return 'digits' in type || type.kind === 'float';
}

/** Compares the records of one file, field by field. The legacy record is respelt as the port's conventions have it. */
export class RecordComparer {
  private readonly reader: LayoutReader;
  private readonly respells: boolean;
  private readonly space: number;
  private readonly blanks: Buffer;

  constructor(
    private readonly file: DataFile,
    private readonly conventions: Conventions,
    private readonly excuses: Excuses,
    private readonly filling: Filling,
  ) {
    const { legacy, target } = conventions;
    this.reader = new LayoutReader(file, legacy);
    this.blanks = blanksIn(target.encoding);
    const hasMachineNumbers = this.reader.layouts.some(({ fields }) =>
      fields.some(({ type }) => type.kind === 'float' || hasMachineOrder(type)),
    );
    this.respells = legacy.sign !== target.sign || legacy.encoding !== target.encoding || hasMachineNumbers;
    this.space = spaceOf(codePage(target.encoding));
  }

  get isIgnored(): boolean {
    return this.excuses.ignoresFile(this.file);
  }

  read({ text, stretches }: LegacyRecord): Reading {
    return this.reader.read(text, stretches);
  }

  respell(record: LegacyRecord, fields = this.respells ? this.read(record).fields : []): Buffer {
    const { legacy, target } = this.conventions;
    return this.respells ? convertRecord(record.text, fields, legacy, target) : record.text;
  }

  /** The other spellings of a record whose layout is not certain. */
  otherSpellings(record: LegacyRecord, { wholes }: Reading): Buffer[] {
    return this.respells ? wholes.slice(1).map(({ fields }) => this.respell(record, fields)) : [];
  }

  /** `others` are the same record when other bytes fill the unset storage. All are padded to `length`. */
  versionsOf(record: LegacyRecord, others: readonly LegacyRecord[], length = 0): Versions {
    const version = (one: LegacyRecord): Version => ({
      written: padded(one.text, length),
      spelt: padded(this.respell(one), length, this.space),
    });
    return new Versions(version(record), others.map(version), this.blanks, this.filling);
  }

  /** A whole record for people to read. */
  show(record: Buffer): string {
    const text = showField(record, filler(0, record.length), this.conventions.target);
    return /[\p{Cc}\ufffd]/u.test(text) ? showHex(record) : text;
  }

  compare(expected: LegacyRecord, actual: Buffer, others: readonly LegacyRecord[]): FieldDifference[] {
    const reading = this.read(expected);
    if (this.otherSpellings(expected, reading).some((spelling) => spelling.equals(actual))) return [];
    const respelt = this.respell(expected, reading.fields);
    const length = Math.max(respelt.length, actual.length);
    const left = padded(respelt, length, this.space);
    const right = padded(actual, length, this.space);
    const versions = this.versionsOf(expected, others, length);
    const named = new Set<Slot>();
    const differences = covering(reading.fields, length).flatMap((likeliest) => {
      const field = this.unexcused(likeliest, reading, left, right);
      if (!field || named.size === named.add(field).size) return [];
      const difference = this.describe(field, left, right);
      const isUnset = versions.explain(right, likeliest.offset, likeliest.size, isNumeric(likeliest));
      return [isUnset ? explained(difference) : difference];
    });
    if (respelt.length === actual.length) return differences;
    const lengths: FieldDifference = {
      class: 'port-defect',
      kind: 'record-length',
      ...bothValues(
        reason('count-of-bytes', { count: respelt.length }),
        reason('count-of-bytes', { count: actual.length }),
      ),
    };
    const isUnset = others.some(({ text }) => text.length === actual.length);
    return [isUnset ? explained(lengths) : lengths, ...differences];
  }

  /** The field in which to report what differs in this one. Undefined if that is excused, whichever layout it has. */
  private unexcused(field: Slot, reading: Reading, expected: Buffer, actual: Buffer): Slot | undefined {
    const { legacy, target } = this.conventions;
    const { offset, size, type } = field;
    const left = expected.subarray(offset, offset + size);
    const right = actual.subarray(offset, offset + size);
    if (left.equals(right) || isMadeBySystem(field, left, target.encoding)) return undefined;
    if (type.kind === 'dbcs' && withWideSpaces(left, codePage(target.encoding)).equals(right)) return undefined;
    if (type.kind === 'text' && legacy.sign !== target.sign && differOnlyInSignStyle(left, right)) return undefined;
    const ruleFor = (one: Slot): number =>
      this.excuses.ruleFor(this.file.dd, one, this.valueOf(expected, one), this.valueOf(actual, one));
    const rule = ruleFor(field);
    if (rule < 0) return field;
    const places = [...left.keys()].filter((at) => left[at] !== right[at]).map((at) => offset + at);
    const rival = reading.fieldsOver(places).find((one) => ruleFor(one) < 0);
    if (!rival) this.excuses.count(rule);
    return rival;
  }

  valueOf(record: Buffer, field: Slot): Decimal | undefined {
    const { target } = this.conventions;
    if (field.type.kind === 'float') return parseDecimal(showField(record, field, target));
    const value = readNumber(record, field, target);
    return value === undefined || !('scale' in field.type) ? undefined : { value, scale: field.type.scale };
  }

  describe(field: Slot, expected: Buffer, actual: Buffer): FieldDifference {
    const { target } = this.conventions;
    const { offset, size } = field;
    const left = expected.subarray(offset, offset + size);
    const right = actual.subarray(offset, offset + size);
    const a = this.valueOf(expected, field);
    const b = this.valueOf(actual, field);
    let shown = [showField(expected, field, target), showField(actual, field, target)];
    const [wanted = '', found = ''] = shown;
    const kindByValue = (): string => {
      if (!isNumeric(field) || !(a || b)) return textKind(wanted, found);
      if (field.type.kind === 'edited' && !(a && b)) return editedKind(wanted, found, field, field.type);
      return numberKind(a?.value, b?.value, field);
    };
    const kind = spellingKind(field, left, right) ?? dateKind(field, wanted, found) ?? kindByValue();
    if (shown[0] === shown[1] || /[\p{Cc}\ufffd]/u.test(shown.join(''))) shown = [showHex(left), showHex(right)];
    const span = { offset, size, first: offset + left.findIndex((byte, at) => byte !== right[at]) };
    const base = { kind, field: field.name, expected: shown[0] ?? '', actual: shown[1] ?? '', span };
    const isSameNumber = a !== undefined && a.value === b?.value && isRepresentation(field, left, right);
    if (!isSameNumber) return { class: 'port-defect', ...base };
    if (!hasPreferredSign(expected, field, target)) return { class: 'representation', ...base };
    // An item with no sign fails the test for NUMERIC if it has one.
    return { class: isSigned(field) ? 'representation' : 'port-defect', ...base, kind: SIGN_CODE };
  }
}
