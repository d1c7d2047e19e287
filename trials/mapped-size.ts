import type { TargetConfig } from '../contracts/config.js';
import type { ProgramModel } from '../contracts/program-model.js';
import { isMapped } from '../records/mappings/open-mapping.js';

/** What a field may take beside its own characters: a name, quotes, a sign, a point and a delimiter. */
const AROUND_A_FIELD = { csv: 5, json: 40 };
/** A packed digit takes half a byte, and a character of text as many as three. */
const BYTES_A_BYTE = 2;

/** At most about how many times larger than the COBOL's a port's files are. */
export function growthByMapping(model: ProgramModel, targets: readonly TargetConfig[]): number {
  const forms = targets.flatMap(({ files = {} }) => Object.entries(files)).filter(([, settings]) => isMapped(settings));
  const files = [model, ...(model.job?.parts.map((part) => part.model) ?? [])].flatMap((own) => own.files);
  const growths = forms.flatMap(([dd, { format = 'csv' }]) => {
    const around = AROUND_A_FIELD[format === 'csv' ? 'csv' : 'json'];
    const layouts = files
      .filter((file) => file.dd.toUpperCase() === dd.toUpperCase())
      .flatMap((file) => [...file.layouts, ...file.written_layouts]);
    return layouts.map(({ size, fields }) => BYTES_A_BYTE + (around * fields.length) / Math.max(1, size));
  });
  return Math.max(1, ...growths);
}
