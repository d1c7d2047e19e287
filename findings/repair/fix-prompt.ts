import type { Difference, Finding } from '../../contracts/evidence.js';
import { describeMutant } from '../../contracts/mutant.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { english } from '../../contracts/reason.js';
import type { TracedOperand, TracedStatement } from '../../contracts/traced-statement.js';
import { type JavaNode, textOf } from '../../java/java-tree.js';
import { legacyStyle } from '../../records/conventions.js';
import { showField } from '../../records/show-field.js';
import { nearStatements } from '../port-lines/edit-hints.js';

const MAX_FIELDS = 80;
const MAX_STATEMENTS = 60;
const MAX_DIFFERENCES = 6;

export const INSTRUCTIONS = `You mend a Java port so that it does exactly what its COBOL program does. The COBOL is right.
Make the smallest change that is right for every input. Never test for a value of the case that is shown, and use no constant that the COBOL lacks.
Change only the Java that is shown. Write the full name of any class that it does not use yet.
Answer with JSON alone: {"edits": [{"file": "path", "find": "text that stands exactly once in that Java", "replace": "text"}]}`;

export interface CaseField {
  readonly place: string;
  readonly value: string;
}

/** The fields of a case that are neither blank nor zero. */
export function fieldsOfCase({ input }: Finding, model: ProgramModel, spec: ProgramSpec): CaseField[] {
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const fields = model.files.flatMap(({ dd, layouts }, file) =>
    (input.files[file] ?? []).flatMap(({ bytes, layout }, row) =>
      (layouts[layout]?.fields ?? []).map((field) => ({
        place: `${dd} record ${row + 1} ${field.name}`,
        value: showField(bytes, field, style),
      })),
    ),
  );
  return fields.filter(({ value }) => /[^0. ]/.test(value));
}

function describeOperand({ name, type }: TracedOperand): string[] {
  if (type?.kind === 'edited') return [`${name} PIC ${type.picture}`];
  if (!type || !('digits' in type)) return [];
  return [`${name} has ${type.digits} digits, ${type.scale} of them decimals, and ${type.signed ? 'a' : 'no'} sign`];
}

function describeStatement({ source, operands }: TracedStatement): string {
  const pictures = [...new Set(operands.flatMap(describeOperand))];
  return `${source.line}: ${source.text}${pictures.length > 0 ? `   (${pictures.join('; ')})` : ''}`;
}

function describeDifference(
  { kind, output, field, expected, actual, crash }: Difference,
  showsValues: boolean,
): string {
  const thrown = crash && `${crash.exception} at ${crash.places.join(', ')}`;
  const values = showsValues && `the COBOL has ${JSON.stringify(expected)}, the port ${JSON.stringify(actual)}`;
  return [output, field, `(${kind})`, thrown, values].filter(Boolean).join(' ');
}

/** `fields` are those of its case. Without them, no value of any field is told. */
export function describeFinding(
  finding: Finding,
  statements: readonly TracedStatement[],
  fields?: readonly CaseField[],
): string {
  const { differences, cause, port_lines = [] } = finding;
  const { mimic } = cause;
  const { named, path, feeding, around } = nearStatements(finding, statements);
  const others = [...new Set([...path, ...around, ...feeding])]
    .slice(0, MAX_STATEMENTS)
    .sort((a, b) => a.source.line - b.source.line);
  const differing = differences.slice(0, MAX_DIFFERENCES).map((one) => describeDifference(one, fields !== undefined));
  const input = (fields ?? []).slice(0, MAX_FIELDS).map(({ place, value }) => `${place} = ${JSON.stringify(value)}`);
  const change = mimic ? [`line ${mimic.line}: ${english(describeMutant(mimic))}`] : [];
  const parts: [string, readonly string[]][] = [
    ['What differs:', differing],
    ['The input, without its blank fields:', input],
    ['The COBOL statement to look at:', named.map(describeStatement)],
    ['The port does what the COBOL would with this change:', change],
    ['The statements around it:', others.map(describeStatement)],
    ['The likeliest lines of the port:', port_lines.map(({ file, line, text }) => `${file}:${line}: ${text}`)],
  ];
  return parts.flatMap(([heading, lines]) => (lines.length > 0 ? [heading, ...lines, ''] : [])).join('\n');
}

export function describeJava(members: readonly JavaNode[]): string {
  return members.map((member) => `In ${member.source.file}:\n${textOf(member)}\n`).join('\n');
}
