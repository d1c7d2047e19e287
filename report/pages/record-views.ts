import { likelyLayouts } from '../../compare/choose-layout.js';
import { type Case, isAbsent, type Row } from '../../contracts/case.js';
import type { Difference } from '../../contracts/evidence.js';
import type { Field } from '../../contracts/field.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { reason } from '../../contracts/reason.js';
import { legacyStyle } from '../../records/conventions.js';
import type { RecordStyle } from '../../records/style.js';
import { conventionsOf, isTyped, kindOf } from '../../resources/kinds.js';
import { type Blocks, type Inline, joined, section, table } from '../formats/document.js';
import type { Language } from '../text/language.js';
import { shownValue } from './differences.js';
import { hexView } from './hex-view.js';

const MAX_EARLIER_CASES = 3;
const MAX_RECORDS = 60;
const MAX_FIELDS = 200;

export function describeFault(
  { file = -1, status, operation }: NonNullable<Case['fault']>,
  files: readonly DataFile[],
  { say, reason: inWords }: Language,
): Inline {
  const failing = files[file];
  const described = failing && kindOf(failing).describeFault?.(failing, status);
  if (described) return inWords(described);
  return say('operationFails', operation, status < 0 ? `SQLCODE ${status}` : `FILE STATUS ${status}`);
}

/** A program with the settings that it is run under. */
interface Program {
  readonly model: ProgramModel;
  readonly spec: ProgramSpec;
}

function inputTable(file: DataFile, rows: readonly Row[], style: RecordStyle, language: Language): Blocks {
  const { say, heads } = language;
  const kind = kindOf(file);
  const shown = rows.slice(0, MAX_RECORDS).flatMap(({ bytes, layout }, index) => {
    const fields = kind.shownFields(file, file.layouts[layout]?.fields ?? []);
    const whole = { name: file.dd, offset: 0, size: bytes.length, type: { kind: 'text' as const } };
    return (fields.length > 0 ? fields : [whole])
      .map((field) => [field.name, kind.showField(file, bytes, field, style)] as const)
      .filter(([name, value], at) => name !== 'FILLER' || value !== '' || at === 0)
      .map(([name, value], at) => [at === 0 ? index + 1 : '', name, shownValue(value, language)]);
  });
  return [
    table(heads('record', 'field', 'value'), shown) ?? { paragraph: say('empty') },
    rows.length > MAX_RECORDS && { paragraph: say('andMore', rows.length - MAX_RECORDS) },
  ];
}

/** What a service must have answered first. Of many cases, the first few are shown. */
function earlierCaseBlocks({ after = [] }: Case, program: Program, language: Language): Blocks {
  const shown = after.slice(0, MAX_EARLIER_CASES).map((one, at) => {
    const title = language.reason(reason('service-earlier-case', { number: at + 1 }));
    return section(title, inputBlocks(one, program, language));
  });
  return [
    after.length > 0 && { paragraph: language.reason(reason('service-earlier-cases', { count: after.length })) },
    ...shown,
    after.length > shown.length && { paragraph: language.say('andMore', after.length - shown.length) },
  ];
}

/** A case, file by file and field by field. */
export function inputBlocks(input: Case, program: Program, language: Language): Blocks {
  const { model, spec } = program;
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const files = model.files.flatMap((file, index) => {
    if (isAbsent(input, file.dd, index)) return [section(file.dd, [{ paragraph: language.say('absent') }])];
    if (input.stale?.includes(file.dd)) return [section(file.dd, [{ paragraph: language.say('stale') }])];
    return file.input ? [section(file.dd, inputTable(file, input.files[index] ?? [], style, language))] : [];
  });
  const own = Object.entries(input.surroundings ?? {}).map((part) => ({ code: part.join(': ') }));
  return [
    own.length > 0 && { paragraph: language.say('ownSurroundings', joined(own)) },
    input.fault && { paragraph: language.say('fault', describeFault(input.fault, model.files, language)) },
    ...(files.length > 0 ? files : [{ paragraph: language.say('noInput') }]),
    ...earlierCaseBlocks(input, program, language),
  ];
}

/** How the record of a difference is read. It has no fields if it is a line of standard output. */
function readerOf({ output, field, bytes }: Difference, { model, spec }: Program) {
  const legacy = legacyStyle(model.charset, spec.dialect.sign);
  const [file, sample] = [model.files.find(({ dd }) => dd === output), bytes?.expected ?? bytes?.actual];
  const style = file ? conventionsOf(file, spec.target ?? {}, legacy).target : legacy;
  const layouts = file && sample ? likelyLayouts([...file.written_layouts, ...file.layouts], sample, style) : [];
  const layout = layouts.find(({ fields }) => fields.some(({ name }) => name === field)) ?? layouts[0];
  return {
    encoding: style.encoding,
    isTyped: isTyped(file),
    fields: file?.table?.columns.map(({ value }) => value) ?? layout?.fields ?? [],
    read: (record: Buffer, slot: Field): string => (file ? kindOf(file).showField(file, record, slot, style) : ''),
  };
}

/** A whole row, or a record that is no plain text, is clearer as its values than as its bytes. */
export function readable(difference: Difference, program: Program): Difference {
  if (difference.field !== undefined || !/-record$|^record-order$/.test(difference.kind)) return difference;
  const { fields, read, isTyped } = readerOf(difference, program);
  const shown = (side: 'expected' | 'actual'): string => {
    const [text, record] = [difference[side], difference.bytes?.[side]];
    if (!record || fields.length < 2 || !(isTyped || text.startsWith("X'"))) return text;
    const named = fields.filter(({ name }) => name !== 'FILLER');
    return named.map((field) => `${field.name}=${read(record, field)}`).join(', ');
  };
  return { ...difference, expected: shown('expected'), actual: shown('actual') };
}

function isBeside(a: Difference, b: Difference): boolean {
  return (['step', 'batch', 'output', 'record'] as const).every((part) => a[part] === b[part]);
}

/** Bytes that a rule excuses, or that belong to another finding, differ too, and are not marked. */
function wrongBytes(first: Difference, differences: readonly Difference[]): (at: number) => boolean {
  const { expected, actual } = first.bytes ?? {};
  const spans = differences
    .filter((other) => isBeside(other, first))
    .map(({ field, span }) => (field === undefined ? undefined : span));
  return (at) =>
    Boolean(expected && actual && expected[at] !== actual[at]) &&
    spans.some((span) => !span || (at >= span.offset && at < span.offset + span.size));
}

/** The record in which a finding's first difference lies, as fields and as bytes. `program` is the one that wrote it. */
export function recordBlocks(differences: readonly Difference[], program: Program, language: Language): Blocks {
  const { say, heads } = language;
  const [first] = differences as [Difference];
  const [{ fields, read, encoding, isTyped }, isWrong] = [readerOf(first, program), wrongBytes(first, differences)];
  const rows = fields.flatMap((field, at) => {
    const differs = Array.from({ length: field.size }, (_, byte) => field.offset + byte).some(isWrong);
    if (!differs && (field.name === 'FILLER' || at >= MAX_FIELDS)) return [];
    const records = [first.bytes?.expected, first.bytes?.actual];
    const values = records.map((record) => (record ? shownValue(read(record, field), language) : '-'));
    const unfit = differences.find((one) => isBeside(one, first) && one.field === field.name && one.coded?.actual);
    if (unfit?.coded?.actual) values[1] = language.reason(unfit.coded.actual);
    return [[field.name, ...values].map((cell) => (differs ? { strong: cell } : cell))];
  });
  return [
    rows.length > 1 && section(say('fieldView'), [table(heads('field', 'expectedCobol', 'actualPort'), rows)]),
    first.port_row !== undefined && section(say('portRow'), [{ paragraph: { code: first.port_row } }]),
    !isTyped &&
      first.port_row === undefined &&
      section(say('hexView'), [hexView(first.bytes ?? {}, isWrong, encoding)]),
  ];
}
