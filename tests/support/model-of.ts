import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildModel, type ModelSettings } from '../../cobol/model/build-model.js';
import { Application } from '../../cobol/program/application.js';
import { type CompileSetting, parsePrograms } from '../../cobol/program/parse-programs.js';
import { CopyLibrary } from '../../cobol/source/copy-library.js';
import { readSource } from '../../cobol/source/read-source.js';
import { configSchema } from '../../contracts/config.js';
import { codePage } from '../../records/code-page.js';
import { type Cobol, cobol } from './portfolio.js';
import { temporaryFolder } from './test-run.js';

const { legacy, limits } = configSchema.parse({});
export const DEFAULTS = { dialect: legacy.dialect, clock: '2025-12-31T13:45:56', limits };

/** The model of a main program and the subprograms that it calls. */
export function modelOf(
  main: Cobol,
  settings: ModelSettings & CompileSetting = {},
  subprograms: Record<string, Cobol> = {},
) {
  const folder = temporaryFolder();
  const programs = Object.entries({ MAIN: main, ...subprograms }).flatMap(([name, parts]) => {
    writeFileSync(join(folder, name), codePage(parts.encoding ?? 'utf-8').encode(cobol(name, parts)) ?? '');
    return parsePrograms(readSource(join(folder, name), new CopyLibrary([], folder)), settings);
  });
  const application = new Application(programs[0] as (typeof programs)[number], programs);
  return { folder, application, ...buildModel(application, programs, settings) };
}
