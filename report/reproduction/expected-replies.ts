// What each reply of a subprogram's service must say, as runner/Replies.java reads it.

import { CALLS, RESULTS, RETURN_CODE } from '../../cobol/subprogram/call-record.js';
import type { CompareRule } from '../../contracts/config.js';
import type { CallField } from '../../contracts/endpoint.js';
import { fieldsNamed } from '../../contracts/endpoint.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { HttpConfig } from '../../contracts/http-config.js';
import { REPLY_CODE } from '../../contracts/http-config.js';
import { legacyStyle } from '../../records/conventions.js';
import { formOf } from '../../records/mappings/bind-fields.js';
import type { FieldForm } from '../../records/mappings/field-value.js';
import { agrees, readValue } from '../../records/mappings/field-value.js';
import { nameParts, settingFor } from '../../records/mappings/pair-names.js';
import { bytesOf, charactersOf, holdsNumber } from '../../records/mappings/plain-value.js';
import { showPath, textOf } from '../../records/mappings/value.js';
import type { RecordStyle } from '../../records/style.js';
import { parsePath } from '../../runners/port/drivers/http/reply.js';
import type { ProgramCase } from './program-case.js';
import type { SheetLine } from './sheet.js';

/** Every text by which a service may give what a field holds. */
function spellings(record: Buffer, field: CallField, http: HttpConfig, style: RecordStyle): string[] {
  const form = formOf(field, http);
  const forms: FieldForm[] = [form, { ...form, type: 'boolean' }, { ...form, type: 'date' }, { ...form, type: 'text' }];
  const read = forms.map((one) => readValue(record, field, one, style));
  const values = read
    .filter((value) => value.kind !== 'misfit')
    .filter((value) => agrees(record, field, form, value, style));
  const texts = values.map(textOf);
  const characters = field.type.kind === 'edited' ? charactersOf(record, field, style)?.trim() : undefined;
  const digits = texts.filter((text) => /^\d+$/.test(text) && !holdsNumber(field)).map((text) => `#${BigInt(text)}`);
  return [...texts, ...(characters === undefined ? [] : [characters])].map((text) => `=${text}`).concat(digits);
}

/** Where a reply has a field: as it was seen, or as the configuration says, or else under a name that is alike. */
export function placeLine(field: CallField, http: HttpConfig, seen: ProgramCase['replyPaths']): SheetLine {
  const given = settingFor(http.reply, field) ?? settingFor(http.names, field);
  const path = given === undefined ? seen?.[field.name] : showPath(parsePath(given));
  const words = nameParts(field.name);
  const alike = [words, words.slice(1)].map((one) => one.join(''));
  return path === undefined ? ['alike', field.name, ...alike] : ['place', field.name, path];
}

interface Answer {
  readonly number: number;
  /** What the COBOL leaves under each way of filling unset storage, and what it was given. */
  readonly records: readonly Buffer[];
  readonly before: Buffer;
  readonly rules: readonly CompareRule[];
}

export function wantLine(
  field: CallField,
  { number, records, before, rules }: Answer,
  http: HttpConfig,
  style: RecordStyle,
): SheetLine {
  const texts = [...new Set(records.flatMap((record) => spellings(record, field, http, style)))];
  const isUnchanged = records.some((record) => bytesOf(record, field).equals(bytesOf(before, field)));
  // An entry after the end of a list is blank or zero.
  const isEmptyEntry = field.name.endsWith(')') && texts.some((text) => /^=0?\.?0*$/.test(text));
  const tolerance = holdsNumber(field) ? (rules.find((rule) => rule.tolerance)?.tolerance ?? '0') : 'text';
  return ['want', number, field.name, tolerance, isUnchanged || isEmptyEntry ? 'optional' : 'needed', ...texts];
}

export function expectedReplies(programCase: ProgramCase, http: HttpConfig): SheetLine[] {
  const { model, spec, input, legacy, runsWithOtherInitialBytes, replyPaths } = programCase;
  if (!spec.endpoint || legacy.ending !== 'normal') return [];
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const calls = input.files[model.files.findIndex(({ dd }) => dd === CALLS)] ?? [];
  const results = model.files.findIndex(({ dd }) => dd === RESULTS);
  const named = spec.endpoint.fields.filter((field) => field.overlays && settingFor(http.reply, field) !== undefined);
  const isOverlaid = ({ offset }: CallField): boolean =>
    named.some((one) => one.offset <= offset && offset < one.offset + one.size);
  const fields = spec.endpoint.fields.filter(
    (field) => !field.ignored && (field.overlays ? named.includes(field) : !isOverlaid(field)),
  );
  const code = { ...spec.endpoint.return_code, name: REPLY_CODE, passed: false, ignored: false, overlays: false };
  const rules = (field: CallField) => (spec.compare ?? []).filter((rule) => isRuleFor(rule, field));
  const ignoresCode = [...rules(code), ...rules({ ...code, name: RETURN_CODE })].some(({ ignore }) => ignore);

  const wanted = (field: CallField, before: Buffer, call: number): SheetLine => {
    const records = [legacy, ...runsWithOtherInitialBytes].flatMap(({ files }) => files[results]?.records[call] ?? []);
    return wantLine(field, { number: call + 1, records, before, rules: rules(field) }, http, style);
  };
  return [
    ...fields.map((field) => placeLine(field, http, replyPaths)),
    ...calls.flatMap(({ bytes }, call) =>
      [...fields, ...(ignoresCode ? [] : [code])].map((field) => wanted(field, bytes, call)),
    ),
  ];
}

export function isRuleFor({ field: name, file }: CompareRule, field: CallField, dd = RESULTS): boolean {
  const isNamed = withoutSubscripts(field.name) === name.toUpperCase() || fieldsNamed([field], name).length > 0;
  return isNamed && (file?.toUpperCase() ?? dd) === dd;
}
