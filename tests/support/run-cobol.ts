import type { Case } from '../../contracts/case.js';
import { type Dialect, dialectSchema } from '../../contracts/config.js';
import type { ImsDefinitions } from '../../contracts/middleware.js';
import type { LegacyRun } from '../../contracts/observation.js';
import { LegacySide } from '../../runners/legacy/legacy-side.js';
import { DEFAULTS, modelOf } from './model-of.js';
import type { Cobol } from './portfolio.js';

export interface Setting {
  /** As under `legacy.dialect`. */
  readonly dialect?: Partial<Dialect>;
  readonly subprograms?: Record<string, Cobol>;
  readonly ims?: ImsDefinitions;
  /** For each case, the records of each input by its DD name. By default, one case with none. */
  readonly cases?: Record<string, (string | Buffer)[]>[];
  /** For each case, the fault that it meets. */
  readonly faults?: Case['fault'][];
  /** `plain` has no probes, and so no doubts that come from the source. */
  readonly build?: 'probed' | 'plain' | 'traced' | 'mutated';
}

export type Ran = LegacyRun & { readonly lines: string[]; recordsOf(dd: string): string[] };

/** Runs a program as `verify` does: through the parser, the printed source, cobc and the host. */
export async function runCobol(main: Cobol, setting: Setting = {}): Promise<Ran[]> {
  const { subprograms, cases = [{}], build = 'probed' } = setting;
  const dialect = dialectSchema.parse(setting.dialect ?? {});
  const { model, sources, folder } = modelOf(main, { dialect, ims: setting.ims }, subprograms);
  // A source that cobc refuses with its probes must not pass for want of them.
  const strict = { ...sources, branch_probed: sources.probed };
  const side = new LegacySide({ ...DEFAULTS, dialect }, model, strict, { cache: folder, scratch: folder });
  const inputs = cases.map((records, at) => ({
    fault: setting.faults?.[at],
    files: model.files.map(({ dd }) =>
      (records[dd] ?? []).map((record) => ({
        layout: 0,
        bytes: typeof record === 'string' ? Buffer.from(record, 'latin1') : record,
      })),
    ),
  }));
  try {
    const builds = {
      probed: () => side.probed(inputs, { outputs: true }),
      plain: () => side.runInFreshProcess(inputs),
      traced: () => side.traced(inputs),
      mutated: () => side.mutated(inputs, { outputs: true }),
    };
    const runs = await builds[build]();
    return runs.map((run) => ({
      ...run,
      lines: run.stdout.toString('latin1').split('\n').slice(0, -1),
      recordsOf: (dd) =>
        run.files[model.files.findIndex((file) => file.dd === dd)]?.records.map((one) => one.toString('latin1')) ?? [],
    }));
  } finally {
    await side.close();
  }
}
