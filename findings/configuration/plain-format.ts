// Tells from a file that a port wrote whether it is plainly JSON or delimited text, where the COBOL's is not.
import type { DataFile } from '../../contracts/program-model.js';
import type { Change } from './alternative.js';

export const DELIMITERS = [',', '|', ';', '\t'];

/** One output of one case: the COBOL's records, and the port's bytes. */
export interface BothOutputs {
  readonly records: readonly Buffer[];
  readonly data: Buffer;
}

/** For each layout, how many of its fields have a name. */
function fieldCounts({ layouts, written_layouts }: DataFile): number[] {
  return [...layouts, ...written_layouts].map(({ fields }) => fields.filter(({ name }) => name !== 'FILLER').length);
}

export function mayBeMapped(file: DataFile): boolean {
  return !file.print && file.organization !== 'relative' && fieldCounts(file).some((count) => count > 0);
}

const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim() !== '');
const isMost = (flags: readonly boolean[]): boolean => 2 * flags.filter(Boolean).length > flags.length;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function jsonFormat(text: string): Change['format'] {
  const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);
  const lines = linesOf(text);
  if (lines.length > 0 && lines.map(parsed).every(isObject)) return 'json';
  const whole = parsed(text);
  return Array.isArray(whole) && whole.length > 0 && whole.every(isObject) ? 'json-array' : undefined;
}

/** A wrong symbol in an edited number leaves each line as long as it was, and adds few columns. */
function isDelimitedBy(delimiter: string, file: DataFile, texts: readonly (readonly [string, string])[]): boolean {
  const least = Math.max(2, Math.min(...fieldCounts(file).filter((count) => count > 1)) / 2);
  const own = texts.flatMap(([cobol]) => linesOf(cobol));
  const lines = texts.flatMap(([, port]) => linesOf(port));
  const hasOtherLength = ([cobol, port]: readonly [string, string]): boolean =>
    cobol.replace(/\s/g, '').length !== port.replace(/\s/g, '').length;
  return (
    lines.length > 0 &&
    lines.every((line) => line.split(delimiter).length >= least) &&
    !isMost(own.map((line) => line.includes(delimiter))) &&
    isMost(texts.map(hasOtherLength))
  );
}

/** The form that the port's output has in every case in which the COBOL wrote to it. */
export function plainFormat(file: DataFile, outputs: readonly BothOutputs[]): Change | undefined {
  const texts = outputs
    .filter(({ records, data }) => records.length > 0 && data.length > 0)
    .map(
      ({ records, data }) =>
        [records.map((one) => one.toString('latin1')).join('\n'), data.toString('latin1')] as const,
    );
  const [first] = texts;
  if (!first || !mayBeMapped(file)) return undefined;
  const format = jsonFormat(first[1]);
  if (format) {
    const isOwn = texts.some(([cobol]) => /^\s*[[{]\s*["{]/.test(cobol) && cobol.includes('":'));
    return !isOwn && isMost(texts.map(([, port]) => jsonFormat(port) === format)) ? { format } : undefined;
  }
  const delimiter = DELIMITERS.find((one) => isDelimitedBy(one, file, texts));
  if (delimiter === undefined) return undefined;
  return delimiter === ',' ? { format: 'csv' } : { format: 'csv', delimiter };
}
