// What the models say of one input, and where that is not what the real programs did.
import type { Case } from '../contracts/case.js';
import type { LegacyRun, PortRun } from '../contracts/observation.js';
import type { DataFile } from '../contracts/program-model.js';
import { withoutTrailingSpaces } from '../records/charset.js';
import type { CobolResult, SymbolicCase } from './cobol/run-cobol.js';
import { isCell, type Text } from './java/text.js';
import type { PortResult } from './run-port.js';
import { caseOf } from './symbolic-case.js';
import type { Input } from './terms/input.js';

/** By the name of each output, one character for each byte. One that is left out is not predicted. */
export type Outcome = Readonly<Record<string, string | undefined>>;

export interface Prediction {
  readonly input: Case;
  readonly cobol?: Outcome;
  readonly port?: Outcome;
}

export function bytesIn(text: Text, input: Input): string | undefined {
  const pieces = text.map((piece) => {
    if (isCell(piece)) return [piece];
    if (piece.kind === 'unknown') return undefined;
    const length = Number(input.value(piece.length));
    return piece.isRight ? piece.cells.slice(piece.cells.length - length) : piece.cells.slice(0, length);
  });
  return pieces.every((cells) => cells !== undefined) ? input.bytes(pieces.flat()).toString('latin1') : undefined;
}

/** The models keep the records of an indexed file in no order, and those of a line-sequential one with their spaces. */
function spellRecords(file: DataFile, records: readonly Buffer[], advancing: readonly number[]): string {
  const isTrimmed = file.organization === 'line-sequential' || file.print;
  const lines = records.map(
    (record, at) =>
      `${file.print ? advancing[at] : ''} ${(isTrimmed ? withoutTrailingSpaces(record) : record).toString('latin1')}`,
  );
  return JSON.stringify(file.keys.length > 0 ? lines.sort() : lines);
}

export function cobolOutcome({ ending, code, stdout, datasets }: CobolResult, input: Input): Outcome {
  const files = datasets
    .filter(({ file }) => file.output)
    .map(({ file, records }) => {
      const bytes = records.map(({ cells }) => input.bytes(cells));
      return [
        file.dd,
        spellRecords(
          file,
          bytes,
          records.map(({ advancing = 0 }) => advancing),
        ),
      ];
    });
  return {
    ...Object.fromEntries(files),
    stdout: bytesIn(stdout, input),
    'return-code': ending === 'normal' ? String(input.value(code)) : ending,
  };
}

export function realCobolOutcome(
  { ending, code, message, stdout, files: written }: LegacyRun,
  files: readonly DataFile[],
): Outcome {
  const records = files.map((file, at) => [
    file.dd,
    spellRecords(file, written[at]?.records ?? [], written[at]?.advancing ?? []),
  ]);
  const failure = ending === 'abend' && message !== '' ? 'failure' : ending;
  return {
    ...Object.fromEntries(records),
    stdout: stdout.toString('latin1'),
    'return-code': ending === 'normal' ? String(code) : failure,
  };
}

export function portOutcome(
  { status, uncaught, stdout, files: left }: PortResult,
  files: readonly DataFile[],
  input: Input,
): Outcome {
  const results = files.flatMap(({ dd, output }, at) => (output ? [[dd, bytesIn(left[at]?.left ?? [], input)]] : []));
  return {
    ...Object.fromEntries(results),
    stdout: bytesIn(stdout, input),
    'return-code': uncaught ? 'uncaught' : String(input.value(status)),
  };
}

export function realPortOutcome(
  { ending, status, uncaught, stdout, files: left }: PortRun,
  files: readonly DataFile[],
): Outcome {
  const results = files.map(({ dd }, at) => [dd, left[at]?.toString('latin1') ?? '']);
  const exit = uncaught ? 'uncaught' : String(status);
  return {
    ...Object.fromEntries(results),
    stdout: stdout.toString('latin1'),
    'return-code': ending === 'exit' ? exit : ending,
  };
}

export function predict(
  sides: { input: SymbolicCase; cobol?: CobolResult; port?: PortResult },
  files: readonly DataFile[],
  witness: Input,
): Prediction {
  const { input, cobol, port } = sides;
  return {
    input: caseOf(input, witness),
    cobol: cobol && cobolOutcome(cobol, witness),
    port: port && portOutcome(port, files, witness),
  };
}

/** The name of an output that is not as predicted. */
export function firstMismatch(predicted: Outcome | undefined, real: Outcome): string | undefined {
  return Object.entries(predicted ?? {}).find(([name, value]) => value !== undefined && value !== real[name])?.[0];
}
