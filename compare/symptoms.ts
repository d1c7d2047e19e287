import { type Difference, isDefect } from '../contracts/evidence.js';
import { withoutSubscripts } from '../contracts/field.js';
import { keyOfReason } from '../contracts/reason.js';
import { absolute } from '../records/decimal.js';
import { SIGN_CODE } from './signs.js';
import { UNSET_STORAGE } from './unset-storage.js';

/** The same records in another order, where Db2 promises none. To accept that is to accept no other difference. */
export function isOpenOrder({ doubt, kind }: Difference): boolean {
  return doubt === 'sql-open-order' && kind === 'record-order';
}

/** A record that is wrong throughout says no more than its first few fields do. */
const MAX_OF_A_RECORD = 4;
const CODE = /^[A-Z0-9*]{0,4}$/;

/** The kinds in which the value is right, and the way in which it is written is not. */
export const SPELLING_KINDS = ['editing', 'padding', 'encoding', 'byte-order', 'letter-case', SIGN_CODE];

/** A way of differing, with the first difference of that way in a case. */
export interface Symptom {
  /** The output and the field, or what else differs. */
  readonly name: string;
  /** What may tell two defects in one field apart: a code's two values, a symbol of editing, a line's label, a crash. */
  readonly details: readonly string[];
  readonly difference: Difference;
}

/** A whole number may be a count of cents, so it too can be rounded the wrong way. */
export function isOffByAUnit({ kind, expected, actual }: Difference): boolean {
  const areWhole = [expected, actual].every((value) => /^-?\d+$/.test(value));
  if (!areWhole || !['value', 'lost-precision'].includes(kind)) return kind === 'rounding';
  return absolute(BigInt(expected) - BigInt(actual)) === 1n;
}

/** The port has the greatest value of a picture where the COBOL has zero. That is a lost carry, unless the COBOL rounds. */
export function stopsAtGreatest({ kind, expected, actual }: Difference): boolean {
  return kind === 'rounding' && !/[1-9]/.test(expected) && /^\D*9[9,.]+\D*$/.test(actual);
}

export function symptomName(difference: Difference): string {
  const { class: findingClass, kind, step, output, field, excuse } = difference;
  if (difference.question) return `${findingClass} ${difference.question}`;
  if (excuse && isOpenOrder(difference)) return `${findingClass} ${keyOfReason(excuse)} ${kind} ${output}`;
  // Where the mainframe may abend, a port that abends is one thing, and a port that goes on otherwise is another.
  if (excuse && excuse.code !== UNSET_STORAGE.code)
    return `${findingClass} ${keyOfReason(excuse)}${difference.doubt && kind === 'abend' ? ' abend' : ''}`;
  if (findingClass === 'representation') return findingClass;
  // A port that writes without end meets the limit on time in one run, and that on output in the next.
  const ending = kind === 'output-limit' ? 'hang' : kind;
  const whole = output === 'stdout' ? '' : ending;
  const part =
    field === undefined ? whole : `${withoutSubscripts(field)}${isOffByAUnit(difference) ? ' rounding' : ''}`;
  return [findingClass, step, output, kind === 'state-leak' ? kind : part].filter(Boolean).join(' ');
}

/** Whether two differences are in one place. A field may be off by one unit in one run, and by more in the next. */
export function isSamePlace(a: Difference, b: Difference): boolean {
  const place = (one: Difference): string => symptomName(one.field === undefined ? one : { ...one, kind: '' });
  return place(a) === place(b);
}

function detailsOf({ class: findingClass, kind, output, field, expected, actual, crash }: Difference): string[] {
  if (findingClass !== 'port-defect') return [];
  if (crash) return [crash.exception, ...crash.places];
  if (kind === 'editing') {
    const symbols = new Set(`${expected}${actual}`.replace(/[\d ]/g, ''));
    return [
      [...symbols]
        .filter((one) => expected.includes(one) !== actual.includes(one))
        .sort()
        .join(''),
    ];
  }
  if (output === 'stdout') return [/^\D{4,40}/.exec(kind === 'extra-line' ? actual : expected)?.[0].trim() ?? ''];
  return field && kind === 'text' && CODE.test(expected) && CODE.test(actual) ? [expected, actual] : [];
}

const fileOf = ({ step, batch, output }: Difference): string => `${step} ${batch} ${output}`;

/**
 * Where a line or a record is missing or out of place, how the others of its file were paired is a guess, from the last
 * one before it that agrees. This leaves those out.
 */
function surelyPaired(defects: readonly Difference[]): Set<Difference> {
  const sure = new Set(defects);
  for (const file of new Set(defects.map(fileOf))) {
    const own = defects.filter((difference) => fileOf(difference) === file);
    const shift = own.find(({ kind }) => /^(missing-|extra-|spacing)/.test(kind));
    if (!shift) continue;
    const records = new Set(own.map(({ record }) => record));
    let first = shift.record ?? 0;
    while (records.has(first - 1)) first -= 1;
    for (const other of own) if (other !== shift && (other.record ?? first) >= first) sure.delete(other);
  }
  return sure;
}

/** The ways in which the sides differ in one case. Of each other class, and each doubt, only the first counts. */
export function symptomsOf(differences: readonly Difference[]): Symptom[] {
  const sure = surelyPaired(differences.filter(isDefect));
  const [symptoms, classes, counts] = [new Map<string, Symptom>(), new Set<string>(), new Map<string, number>()];
  for (const difference of differences) {
    const record = `${fileOf(difference)} ${difference.record}`;
    const count = counts.get(record) ?? 0;
    if (difference.class === 'port-defect') {
      if (!sure.has(difference) || count >= MAX_OF_A_RECORD) continue;
      counts.set(record, count + 1);
    } else if (classes.size === classes.add(`${difference.class} ${difference.doubt}`).size) continue;
    const symptom = { name: symptomName(difference), details: detailsOf(difference), difference };
    const key = [symptom.name, ...symptom.details].join('\n');
    if (!symptoms.has(key)) symptoms.set(key, symptom);
  }
  return [...symptoms.values()];
}
