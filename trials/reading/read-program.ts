import { isTranslated } from '../../cobol/cics/commands.js';
import { buildModel } from '../../cobol/model/build-model.js';
import { outlineParagraphs } from '../../cobol/model/outline-paragraphs.js';
import { Application } from '../../cobol/program/application.js';
import { parsePrograms } from '../../cobol/program/parse-programs.js';
import { CopyLibrary } from '../../cobol/source/copy-library.js';
import { readSource } from '../../cobol/source/read-source.js';
import { callDriver } from '../../cobol/subprogram/call-driver.js';
import type { Design } from '../../contracts/design.js';
import type { CobolOutline } from '../../contracts/port-side.js';
import type { LegacySources, ProgramModel } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import type { LegacySpec } from '../../contracts/stage-input.js';
import { UserError } from '../../contracts/user-error.js';
import { takeFormats, withJobFacts } from './from-jobs.js';

export interface Parsed {
  readonly model: ProgramModel;
  readonly sources: LegacySources;
  readonly outline: CobolOutline;
  readonly design?: Design;
}

/** `programs` are all those in its sources, called or not. */
export function readApplication(spec: LegacySpec) {
  const library = new CopyLibrary(spec.copybooks, spec.root);
  const programs = spec.sources.flatMap((path) => parsePrograms(readSource(path, library), spec));
  const main = programs.find(({ name }) => name === spec.name);
  if (!main) throw new UserError(reason('source-lost-program', { file: spec.sources[0] ?? '', program: spec.name }));
  const driver = spec.alone ? callDriver(main, library, spec.dialect) : undefined;
  if (driver) programs.unshift(driver);
  takeFormats(programs, spec.from_jobs);
  const started = spec.online ? programs.filter((program) => isTranslated(program) && !program.parent) : [];
  const application = new Application(driver ?? main, programs, started);
  const region = spec.online && {
    facts: spec.online,
    maps: spec.copybooks.flatMap((path) => library.read(path).mapSet?.maps ?? []),
  };
  return { application, programs, region };
}

/** Reads a program and all that it calls. */
export async function readProgram(spec: LegacySpec): Promise<Parsed> {
  const { application, programs, region } = readApplication(spec);
  const catalog = spec.database && (await import('../../search/groups/read-catalog.js')).readCatalog(spec);
  const { model: plain, sources } = buildModel(application, programs, spec, catalog, region);
  const model = withJobFacts(
    plain,
    spec,
    (parm) => buildModel(application, programs, { ...spec, parm }, catalog, region).model,
  );
  // The Markdown parser is loaded only for a program that has documents.
  const reviewed = spec.documents && (await import('./with-documents.js')).withDocuments(spec, application, model);
  return { model, sources, outline: outlineParagraphs(application, spec.stubs), ...reviewed };
}
