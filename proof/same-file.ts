// What must hold for the port's file to be the COBOL's. It asks no less than compare/compare-file.ts does.
import type { Excuses } from '../compare/excuses.js';
import { linesInText, linesWithControls, linesWritten, type PrintLine } from '../compare/print-lines.js';
import type { DataFile, Slot } from '../contracts/program-model.js';
import { type Conventions, recordFraming } from '../records/conventions.js';
import { signPosition } from '../records/zoned.js';
import type { StoredRecord } from './cobol/open-file.js';
import { allCells, asLeftRun, isCell, type Piece, padded, type Text } from './java/text.js';
import { framed, isRespelt, RETURN, respelt } from './port-records.js';
import { and, equal, or } from './terms/logic.js';
import { decide, simplify, simplifyCondition, small } from './terms/path.js';
import { unmodelled } from './terms/stop.js';
import type { Bool, Int } from './terms/term.js';
import { areSame, type Cells, differingPairs, fitted, isBlank, LINE_FEED } from './values/cells.js';
import { decodeNumber, holdsNumber } from './values/stored-number.js';

export interface FileRules {
  readonly file: DataFile;
  readonly conventions: Conventions;
  readonly excuses: Excuses;
  /** Which other signs a number of the same value may have. */
  readonly freeSigns: 'none' | 'of-zero' | 'any';
}

const FORM_FEED = 0x0cn;

export function sameCells(expected: Cells, actual: Cells): Bool[] {
  return expected.length === actual.length ? differingPairs(expected, actual).map(([a, b]) => equal(a, b)) : [false];
}

/** The pieces between the marks, each with the mark after it. The last has none. */
export function splitAt(text: Text, marks: readonly bigint[]): { text: Piece[]; mark?: bigint }[] {
  const isMark = (cell: Int): Bool => or(...marks.map((mark) => equal(cell, mark)));
  const hasNoMark = (piece: Piece): boolean =>
    !isCell(piece) && piece.kind === 'run' && piece.cells.every((cell) => simplifyCondition(isMark(cell)) === false);
  const parts: { text: Piece[]; mark?: bigint }[] = [{ text: [] }];
  for (const piece of text.flatMap((one): Text => (hasNoMark(one) ? [one] : allCells([one])))) {
    const last = parts.at(-1) ?? { text: [] };
    if (isCell(piece) && marks.some((mark) => decide(equal(piece, mark)))) {
      last.mark = BigInt(small(piece));
      parts.push({ text: [] });
    } else last.text.push(piece);
  }
  return parts;
}

/** The fields of the file's records, if all have the same. */
function soleLayout({ file, conventions }: FileRules): readonly Slot[] {
  const layouts = [...file.written_layouts, ...file.layouts].map(({ fields }) => fields);
  const spelling = (fields: readonly Slot[]): string =>
    JSON.stringify(fields.map(({ name, offset, size, type }) => [name, offset, size, type]));
  const [first = []] = layouts;
  if (layouts.every((fields) => spelling(fields) === spelling(first))) return first;
  return layouts.flat().some((field) => isRespelt(field, conventions)) ? unmodelled(`sign: ${file.dd}`) : [];
}

/** Undefined unless the field has two numbers whose signs may differ as the rules allow. */
function sameNumber(
  { type }: Slot,
  expected: Cells,
  actual: Cells,
  { freeSigns, conventions }: FileRules,
): Bool[] | undefined {
  if ((type.kind !== 'zoned' && type.kind !== 'packed') || !type.signed || freeSigns === 'none') return undefined;
  const at = type.kind === 'zoned' ? signPosition(type) : expected.length - 1;
  const [own, other] = [expected, actual].map((cells) => simplify(cells[at] ?? 0n));
  const { sign } = conventions.target;
  if (own === other || ![expected, actual].every((cells) => decide(holdsNumber(cells, type, sign)))) return undefined;
  const a = decodeNumber(expected, type, sign);
  const b = decodeNumber(actual, type, sign);
  const hasSameSign =
    freeSigns === 'any' ? a.isNegative === b.isNegative : and(...sameCells([own ?? 0n], [other ?? 0n]));
  return [equal(a.magnitude, b.magnitude), or(hasSameSign, equal(a.magnitude, 0n))];
}

function sameRecord(expected: Cells, actual: Cells, fields: readonly Slot[], rules: FileRules): Bool[] {
  if (expected.length !== actual.length) return [false];
  const rest = [...actual];
  const conditions = fields.flatMap((field) => {
    const { offset, size } = field;
    const [own = [], other = []] = [expected, actual].map((cells) => cells.slice(offset, offset + size));
    if (own.length < size) return [];
    const settled = rules.excuses.ignores(rules.file.dd, field) ? [] : sameNumber(field, own, other, rules);
    if (settled) rest.splice(offset, size, ...own);
    return settled ?? [];
  });
  return [...conditions, ...sameCells(expected, rest)];
}

/** Lines are the same whatever spaces they end in. */
function sameLine(expected: Cells, actual: Text, fields: readonly Slot[], rules: FileRules): Bool[] {
  const run = asLeftRun(actual);
  const size = Math.max(expected.length, run.cells.length, rules.file.max_length);
  return sameRecord(fitted(expected, size), padded(run, size), fields, rules);
}

/** The spacing is worked out by compare/print-lines.ts, from lines whose texts are only their numbers. */
function samePrint(records: readonly StoredRecord[], data: Text, fields: readonly Slot[], rules: FileRules): Bool[] {
  const standIn = (text: Text, at: number): string =>
    decide(isBlank(padded(asLeftRun(text), asLeftRun(text).cells.length))) ? '' : String(at);
  const numbered = records.map(({ cells }, at) => Buffer.from(standIn(cells, at)));
  const expected = linesWritten(
    numbered,
    records.map(({ advancing = 0 }) => advancing),
    rules.file.advances_before,
  );
  const hasControls = rules.conventions.resultFraming === 'asa';
  const parts = splitAt(data, [LINE_FEED, FORM_FEED, RETURN]);
  const texts = parts.map(({ text }) => (hasControls ? allCells(text).slice(1) : text));
  let actual: PrintLine[];
  if (hasControls) {
    const controls = parts.map(({ text }) => String.fromCharCode(small(allCells(text)[0] ?? 0x20n)));
    if (parts.some(({ mark = LINE_FEED }) => mark !== LINE_FEED) || /[^ 01+-]/.test(controls.join(''))) return [false];
    const lines = texts.map((text, at) => Buffer.from(controls[at] + standIn(text, at)));
    actual = linesWithControls(parts.at(-1)?.text.length === 0 ? lines.slice(0, -1) : lines);
  } else {
    const shown = parts.map(
      ({ text, mark }, at) =>
        (standIn(text, at) || (allCells(text).length > 0 ? ' ' : '')) + (mark ? String.fromCharCode(Number(mark)) : ''),
    );
    actual = linesInText(Buffer.from(shown.join('')));
  }
  if (expected.length !== actual.length) return [false];
  return expected.flatMap(({ spacing, text }, at) => {
    const other = actual[at];
    const hasSpacing = spacing === other?.spacing || (at === 0 && `\n${spacing}` === other?.spacing);
    if (!hasSpacing || text.length === 0 || other.text.length === 0)
      return [hasSpacing && text.length === other.text.length];
    return sameLine(records[Number(text)]?.cells ?? [], texts[Number(other.text)] ?? [], fields, rules);
  });
}

/** Undefined if the port's file is not so many records with the lengths that they should have. */
function portRecords(data: Text, expected: readonly Cells[], { conventions, file }: FileRules): Text[] | undefined {
  const framing = recordFraming(conventions.resultFraming);
  if (framing === 'lines') {
    const parts = splitAt(data, [LINE_FEED, RETURN]);
    if (parts.some(({ mark }) => mark === RETURN)) return undefined;
    const last = allCells(parts.pop()?.text ?? []);
    return [...parts.map(({ text }) => text), ...(last.length > 0 ? [last] : [])];
  }
  const cells = allCells(data);
  const head = framing === 'fixed' ? 0 : 4;
  if (file.keys.length > 0 && expected.some(({ length }) => length !== expected[0]?.length))
    unmodelled(`RECORD VARYING ${file.dd}`);
  let at = 0;
  const records = expected.map((record) => {
    const word = allCells(framed([record], conventions.resultFraming)).slice(0, head);
    const own = cells.slice(at, at + head + record.length);
    at += head + record.length;
    return decide(areSame(word, own.slice(0, head))) ? own.slice(head) : undefined;
  });
  return at === cells.length && records.every((record) => record !== undefined) ? records : undefined;
}

export function sameFile(written: readonly StoredRecord[], data: Text | undefined, rules: FileRules): Bool[] {
  const { file, conventions } = rules;
  if (rules.excuses.ignoresFile(file)) return [];
  if (!data) return [written.length === 0];
  const fields = soleLayout(rules);
  const framing = recordFraming(conventions.resultFraming);
  const isPadded = framing === 'fixed' || file.organization === 'line-sequential';
  const records = written.map((one) => ({
    ...one,
    cells: respelt(
      isPadded ? fitted(one.cells, Math.max(one.cells.length, file.max_length)) : one.cells,
      fields,
      conventions,
    ),
  }));
  if (file.print && framing === 'lines') return samePrint(records, data, fields, rules);
  const expected = records.map(({ cells }) => cells);
  // A packed field may hold a line feed, so lines are not taken apart if they are the very same.
  if (data.every(isCell) && framing === 'lines' && areSame(allCells(framed(expected, 'lines')), data) === true)
    return [];
  const actual = portRecords(data, expected, rules);
  if (actual?.length !== expected.length) return [false];
  const [key] = file.keys;
  const keyOf = (text: Text): Cells => (key ? padded(asLeftRun(text), key.offset + key.size).slice(key.offset) : []);
  return expected.flatMap((record) => {
    const same = actual.findIndex((other) => areSame(keyOf(record), keyOf(other)) === true);
    const at = same >= 0 ? same : actual.findIndex((other) => decide(areSame(keyOf(record), keyOf(other))));
    const [other] = at < 0 ? [] : actual.splice(at, 1);
    if (!other) return [false];
    return framing === 'lines'
      ? sameLine(record, other, fields, rules)
      : sameRecord(record, allCells(other), fields, rules);
  });
}
