import { withoutSubscripts } from '../../contracts/field.js';
import type { PortShapes } from '../../contracts/mapping-config.js';
import { type Reason, reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { FileMapping, Unfit } from '../../records/mappings/file-mapping.js';
import { printJson } from '../../records/mappings/json-value.js';
import { emptyValueOf } from '../../records/mappings/port-shape.js';
import type { GuessedInput } from './partner-log.js';
import { PartnerLog } from './partner-log.js';

export function shapesKey(program: string, dd: string): string {
  return `${program} ${dd}`;
}

/** The line of configuration which says that such a value never comes. */
export function ruledOutBy({ field, why }: Unfit, { file, settings }: FileMapping): string {
  const name = withoutSubscripts(field.name);
  if (why.code === 'misfit-not-a-date') return `fields: {${name}: {format: ${why.values.pattern}}}`;
  if (why.code === 'misfit-no-constant') return `fields: {${name}: {values: [${why.values.known}]}}`;
  if (why.code === 'misfit-low-values' && !field.tested_low_values) return 'legacy.charset: [ascii]';
  if (why.code === 'misfit-delimiter' && settings.format)
    return `text_without: ${JSON.stringify(settings.delimiter ?? ',')}`;
  return `target.files.${file.dd}.skip_unfit: true`;
}

/** What the cases of one round show of the mappings of a program, or of a job's programs. */
export class MappingLog {
  /** The question that the first case raises which the port could not be given. */
  unfit?: Reason;
  private readonly files = new Map<string, PartnerLog>();

  of(program: string, mapping: FileMapping): PartnerLog {
    const key = shapesKey(program, mapping.file.dd);
    const log = this.files.get(key) ?? new PartnerLog(mapping);
    this.files.set(key, log);
    return log;
  }

  noteUnfit(unfit: Unfit, mapping: FileMapping): void {
    const { field, portField, why } = unfit;
    if (mapping.settings.skip_unfit) return;
    const line = ruledOutBy(unfit, mapping);
    this.unfit ??= reason('input-unfit', { dd: mapping.file.dd, field: field.name, portField, why, line });
  }

  /** Throws if the differences come of a mapping that is not the port's. */
  check(): void {
    const fault = [...this.files.values()].map((log) => log.outputFault).find(Boolean);
    if (fault) throw new UserError(fault);
  }

  get guessedInputs(): GuessedInput[] {
    return [...this.files.values()].flatMap((log) => log.guessedInput ?? []);
  }

  /** Undefined if there are none. */
  shapesAfter(earlier: PortShapes = {}): PortShapes | undefined {
    const all = { ...earlier };
    for (const [key, { shapes }] of this.files) {
      const own = [...shapes.values()].map((shape) => printJson(emptyValueOf(shape)));
      if (own.length > 0) all[key] = [...new Set([...own, ...(earlier[key] ?? [])])];
    }
    return Object.keys(all).length > 0 ? all : undefined;
  }
}
