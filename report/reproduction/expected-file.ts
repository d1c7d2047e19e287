import { asWritten, type ExpectedLine, FileComparer } from '../../compare/compare-file.js';
import { Excuses } from '../../compare/excuses.js';
import { isSameFile } from '../../compare/same-run.js';
import { alignedWith } from '../../compare/unset-storage.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { Field } from '../../contracts/field.js';
import type { DataFile, Slot } from '../../contracts/program-model.js';
import { withoutTrailingSpaces } from '../../records/charset.js';
import { codePage } from '../../records/code-page.js';
import { type Conventions, legacyStyle, recordFraming } from '../../records/conventions.js';
import { floatFormat } from '../../records/float.js';
import { frame } from '../../records/framing.js';
import type { RecordStyle } from '../../records/style.js';
import { conventionsOf } from '../../resources/kinds.js';
import { type Leniency, recordAllowances } from './allowances.js';
import type { ProgramCase } from './program-case.js';
import type { SheetLine } from './sheet.js';

/** One output as the port should leave it, with the lines of the sheet that say how it is compared. */
export interface Expected {
  readonly name: string;
  readonly bytes: Buffer;
  /** Its framing, its record length and Java's name for its encoding. */
  readonly form: readonly [string, number, string];
  readonly lines: readonly SheetLine[];
}

export function javaCharset(encoding: string): string {
  const { name, ebcdic } = codePage(encoding);
  if (ebcdic) return `IBM${name.replace(/\D/g, '')}`;
  return { ascii: 'ISO-8859-1', cp932: 'windows-31j' }[name] ?? name;
}

/** As runner/Field.java reads it. */
export function fieldWords({ name, offset, size, type }: Field, style: RecordStyle): (string | number)[] {
  const special = {
    binary: type.kind === 'binary' && !type.signed ? 'unsigned-binary' : 'binary',
    float: floatFormat(style) === 'hex' ? 'hex-float' : 'float',
  }[type.kind as string];
  return [name, offset, size, special ?? ('digits' in type ? type.kind : 'text'), 'scale' in type ? type.scale : 0];
}

function printed(lines: readonly ExpectedLine[]): Buffer {
  const text = lines.map(({ spacing, spelt }) => spacing + withoutTrailingSpaces(spelt).toString('latin1')).join('');
  return Buffer.from(text && `${text.replace(/^\n/, '')}\n`, 'latin1');
}

/** Each way of filling unset storage gives an output one form. The first has the output's name, and the others a number too. */
export function formName(name: string, form: number): string {
  return form === 0 ? name : `${name}~${form}`;
}

/** The forms that the port may give a file, of which the first is the COBOL's own. None if the rules ignore it. */
export function expectedFile(programCase: ProgramCase, target: TargetConfig, file: DataFile): Expected[] {
  const { model, spec, input, legacy, runsWithOtherInitialBytes, isStrict = false } = programCase;
  const index = model.files.indexOf(file);
  const rules = spec.compare ?? [];
  const conventions = conventionsOf(file, target, legacyStyle(model.charset, spec.dialect.sign));
  const comparer = new FileComparer(file, conventions, new Excuses(rules));
  if (comparer.isIgnored) return [];
  const own = (file.output && legacy.files[index]) || asWritten(file, input.files[index]);
  const others = file.output ? runsWithOtherInitialBytes.flatMap(({ files }) => files[index] ?? []) : [];
  const all = [own, ...others.filter((other) => !isSameFile(own, other))].map((one) => comparer.expectedLines(one));
  const style = conventions.target;
  const respellsSigns = style.sign !== conventions.legacy.sign;
  const leniency = { dd: file.dd, rules, style, respellsSigns, isStrict, takesAnySign: spec.signs === 'any' };
  const setting = { file, conventions, comparer, leniency };
  return all.map((lines, form) => expectedForm(formName(file.dd, form), lines, alignedWith(lines, all), setting));
}

interface FileSetting {
  readonly file: DataFile;
  readonly conventions: Conventions;
  readonly comparer: FileComparer;
  readonly leniency: Leniency;
}

function expectedForm(
  name: string,
  own: readonly ExpectedLine[],
  aligned: readonly (readonly ExpectedLine[])[],
  { file, conventions, comparer, leniency }: FileSetting,
): Expected {
  const style = conventions.target;
  const recordsOf = new Map<readonly Slot[], number[]>();
  const lines: SheetLine[] = [];
  for (const [at, line] of own.entries()) {
    const reading = comparer.records.read(line);
    if (!recordsOf.get(reading.fields)?.push(at + 1)) recordsOf.set(reading.fields, [at + 1]);
    const others = aligned.flatMap((other) => other[at] ?? []);
    const allowances = recordAllowances(line.spelt, reading, comparer.records.versionsOf(line, others), leniency);
    if (allowances.length > 0) lines.push(['allow', name, at + 1, ...allowances.flat()]);
    for (const spelling of [...comparer.records.otherSpellings(line, reading), ...others.map(({ spelt }) => spelt)])
      if (!spelling.equals(line.spelt)) lines.push(['instead', name, at + 1, spelling.toString('hex').toUpperCase()]);
  }
  for (const [fields, records] of recordsOf)
    lines.push(['layout', name, records.join(','), ...fields.flatMap((field) => fieldWords(field, style))]);
  const [key] = file.keys;
  if (key) lines.push(['key', name, ...fieldWords({ ...key, type: { kind: 'text' } }, style)]);

  const framing = recordFraming(conventions.resultFraming);
  const isPadded = file.organization === 'line-sequential' && framing !== 'fixed' && framing !== 'lines';
  const printFraming = conventions.resultFraming === 'asa' ? 'asa' : 'print';
  const records = own.map(({ spelt }) => spelt);
  return {
    name,
    bytes: comparer.isPrinted ? printed(own) : frame(records, framing, style.encoding),
    form: [
      comparer.isPrinted ? printFraming : `${framing}${isPadded ? '-padded' : ''}`,
      file.max_length,
      javaCharset(style.encoding),
    ],
    lines,
  };
}
