import type { Case, Row } from '../contracts/case.js';
import { REQUESTS } from '../contracts/online.js';
import type { DataFile, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { specOfStep } from '../jcl/model/step-spec.js';
import { fileSettings } from '../records/conventions.js';
import { isMapped } from '../records/mappings/open-mapping.js';

/** Whether the port that reads one of the model's files is given only its named fields. */
function losesFillers(model: ProgramModel, spec: ProgramSpec, index: number): boolean {
  const { job, online } = model;
  if (online && model.files[index]?.dd === REQUESTS) return spec.target !== undefined;
  if (!job || job.whole) return isMapped(fileSettings(spec.target ?? {}, model.files[index]?.dd ?? ''));
  return job.steps.some(({ dds }, step) =>
    dds.some(({ source, name }) => {
      const target = source === index && (specOfStep(spec, model, step).target ?? spec.target);
      return target && isMapped(fileSettings(target, name));
    }),
  );
}

function withBlankFillers(file: DataFile, row: Row): Row {
  const fillers = (file.layouts[row.layout]?.fields ?? []).filter(
    ({ name, type, offset, size }) =>
      name === 'FILLER' &&
      type.kind === 'text' &&
      row.bytes.subarray(offset, offset + size).some((byte) => byte !== 0x20),
  );
  if (fillers.length === 0) return row;
  const bytes = Buffer.from(row.bytes);
  for (const { offset, size } of fillers) bytes.subarray(offset, offset + size).fill(' ');
  return { ...row, bytes };
}

/**
 * A mapping does not carry FILLER, so the COBOL must not be given anything there either. The function returns the very
 * case that it is given if there is nothing to blank.
 */
export function fillerBlanker(model: ProgramModel, spec: ProgramSpec): (input: Case) => Case {
  const mapped = model.files.map((file, index) => (file.input && losesFillers(model, spec, index) ? file : undefined));
  if (!mapped.some(Boolean)) return (input) => input;
  return (input) => {
    const files = input.files.map((rows, index) => {
      const file = mapped[index];
      return file ? rows.map((row) => withBlankFillers(file, row)) : rows;
    });
    const isSame = files.every((rows, index) => rows.every((row, at) => row === input.files[index]?.[at]));
    return isSame ? input : { ...input, files };
  };
}
