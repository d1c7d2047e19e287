// What each reply of an online program must say, as runner/Conversation.java reads it.
import type { Case } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { CallField } from '../../contracts/endpoint.js';
import { OUTCOMES, OWN_FIELDS, REPLIES, REQUESTS } from '../../contracts/online.js';
import { legacyStyle } from '../../records/conventions.js';
import { showField } from '../../records/show-field.js';
import type { RecordStyle } from '../../records/style.js';
import { readTurns, type Turn } from '../../runners/legacy/turns.js';
import { callFieldsOf } from '../../runners/online/area-reply.js';
import { asSent } from '../../runners/online/conversations.js';
import { isRuleFor, placeLine, wantLine } from './expected-replies.js';
import type { ProgramCase } from './program-case.js';
import type { SheetLine } from './sheet.js';

const OWN_NAMES: readonly string[] = Object.values(OWN_FIELDS);

function turnsOf({ model: { online }, legacy }: ProgramCase, { encoding }: RecordStyle): Turn[] {
  return online ? readTurns(legacy.turns ?? [], online, encoding) : [];
}

/** The case as its port is given it. */
export function caseAsSent(programCase: ProgramCase, style: RecordStyle): Case {
  return asSent(programCase.input, programCase.model, turnsOf(programCase, style));
}

/** One reply. The COBOL has a record for each way of filling unset storage. */
interface Reply {
  readonly number: number;
  readonly records: readonly Buffer[];
  readonly fields: readonly CallField[];
}

function screenLines({ number, records, fields }: Reply, { screen }: Turn, style: RecordStyle): SheetLine[] {
  return fields.map((field) => {
    const { name } = field;
    const texts = records.map((record) => showField(record, field, style));
    if (screen?.dark.has(name)) texts.push('');
    if (name === OWN_FIELDS.cursor) texts.push('', String(screen?.cursor));
    const spellings = [...new Set(texts)].map((text) => `=${text}`);
    return ['want', number, name, 'text', texts.includes('') ? 'optional' : 'needed', ...spellings];
  });
}

/** A method's reply is the bytes of the COMMAREA. A packed number may have either sign for plus. */
function byteLines({ number, records, fields }: Reply): SheetLine[] {
  return fields.map(({ name, offset, size, type }) => {
    const own = records.map((record) => record.toString('hex', offset, offset + size));
    const others = type.kind === 'packed' ? own.flatMap((hex) => [hex.replace(/c$/, 'f'), hex.replace(/f$/, 'c')]) : [];
    return ['want', number, name, 'text', 'needed', ...new Set([...own, ...others].map((hex) => `=${hex}`))];
  });
}

export function expectedConversation(programCase: ProgramCase, { http = {}, method }: TargetConfig): SheetLine[] {
  const { model, spec, input, legacy, runsWithOtherInitialBytes } = programCase;
  const indexOf = (name: string): number => model.files.findIndex(({ dd }) => dd === name);
  const layouts = model.files[indexOf(REPLIES)]?.written_layouts ?? [];
  const outcome = layouts[0]?.fields.find(({ name }) => name === OWN_FIELDS.outcome);
  if (!model.online || !outcome || legacy.ending !== 'normal') return [];
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const rules = (field: CallField) => (spec.compare ?? []).filter((rule) => isRuleFor(rule, field, REPLIES));
  const compared = layouts.map((layout) =>
    callFieldsOf(layout).filter((field) => !rules(field).some(({ ignore }) => ignore)),
  );
  const placeOf = (field: CallField): SheetLine[] => {
    const { name, offset, size } = field;
    if (model.online?.has_terminal) return [['place', name, OWN_NAMES.includes(name) ? name : `fields.${name}`]];
    return method
      ? [
          ['place', name, name],
          ['slice', name, offset, size],
        ]
      : [placeLine(field, http, undefined)];
  };

  const replies = turnsOf(programCase, style).flatMap((turn, at): SheetLine[] => {
    const records = [legacy, ...runsWithOtherInitialBytes].flatMap(
      ({ files }) => files[indexOf(REPLIES)]?.records[at] ?? [],
    );
    const ending = showField(records[0] ?? Buffer.alloc(0), outcome, style);
    const request = input.files[indexOf(REQUESTS)]?.[at];
    const form = model.files[indexOf(REQUESTS)]?.layouts[request?.layout ?? 0]?.form ?? 0;
    const all = ending === OUTCOMES.abend ? [] : (compared[form] ?? []);
    const fields = all.filter(({ name }) => ending !== OUTCOMES.end || name === OWN_FIELDS.text);
    const reply = { number: at + 1, records, fields };
    const line: SheetLine = ['reply', reply.number, ending.toLowerCase() || 'none'];
    if (turn.screen) return [line, ...screenLines(reply, turn, style)];
    if (method) return [line, ...byteLines(reply)];
    const before = Buffer.alloc(outcome.offset, ' ');
    request?.bytes.copy(before);
    return [line, ...fields.map((field) => wantLine(field, { ...reply, before, rules: rules(field) }, http, style))];
  });
  const everyField = new Map(compared.flat().map((field) => [field.name, field]));
  return [['conversation'], ...[...everyField.values()].flatMap(placeOf), ...replies];
}
