// The database of a port whose COBOL has SQL, or which keeps files as tables.
import type { Case } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { legacyStyle } from '../../records/conventions.js';
import { isSetting } from '../../resources/kinds.js';
import { atFirstStart } from '../database/database-variables.js';
import { PortDatabase } from '../database/port-database.js';
import { tableOf } from '../database/port-schema/table-files.js';
import { sqlModel } from '../database/table-store.js';
import type { CaseFolder } from './case-folder.js';
import type { PortDriver } from './driver.js';

type Model = Pick<ProgramModel, 'files' | 'database'>;

export function keepsFilesAsTables({ files }: Model, target: TargetConfig | undefined): boolean {
  return target !== undefined && files.some((file) => tableOf(file, target) !== undefined);
}

export function needsDatabase(model: Model, target: TargetConfig): boolean {
  return model.database !== undefined || keepsFilesAsTables(model, target);
}

export function openDatabase(spec: ProgramSpec, target: TargetConfig, model: ProgramModel): Promise<PortDatabase> {
  return PortDatabase.open(sqlModel(model), { clock: spec.clock, target }, (spec.database ?? spec.port_schema)?.url);
}

/** A case with no records, on which a port is started to make its tables. */
export function emptyCase({ files }: Model, { parm = '' }: Pick<ProgramSpec, 'parm'>): Case {
  return { files: files.map((file) => (isSetting(file) ? [{ bytes: Buffer.from(parm), layout: 0 }] : [])) };
}

/** Makes the tables in which the port keeps files. `driver` starts the port as its users would. */
export async function addFileTables(
  database: PortDatabase,
  { spec, target, model }: { readonly spec: ProgramSpec; readonly target: TargetConfig; readonly model: ProgramModel },
  { driver, folder }: { readonly driver: PortDriver; readonly folder: CaseFolder },
): Promise<void> {
  if (!keepsFilesAsTables(model, target)) return;
  await database.keepFiles({
    spec,
    target,
    files: model.files,
    style: legacyStyle(model.charset, spec.dialect.sign),
    async startPort(isFirst) {
      const staged = folder.stage(emptyCase(model, spec));
      if (!staged) return undefined;
      const env = isFirst ? atFirstStart(staged.env, target) : staged.env;
      return (await driver.run([{ ...staged, env, isUnusual: true }], false))[0];
    },
  });
}
