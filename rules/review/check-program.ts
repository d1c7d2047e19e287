import type { Application } from '../../cobol/program/application.js';
import { isHostRoutine, parmOf } from '../../cobol/program/calls.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import { isCards, isShared } from '../../resources/kinds.js';
import type { DocumentedFile, ProgramDesign } from '../documents/read-design.js';
import { memberName } from './check-fields.js';
import { disagreement, inSource } from './disagreement.js';

/** The file of the program that a row of a document stands for. Some shops assign files to their identifiers. */
export function fileFor({ dd, id }: DocumentedFile, model: ProgramModel): DataFile | undefined {
  const files = model.files.filter((file) => !isShared(file));
  return files.find((file) => file.dd.toUpperCase() === dd) ?? files.find((file) => file.dd.toUpperCase() === id);
}

export function placeOfFile({ members, main }: Application, { dd }: DataFile): Place {
  return members.flatMap(({ program }) => program.files).find(({ assign }) => assign === dd)?.place ?? main.place;
}

function useOf({ input, output }: Pick<DataFile, 'input' | 'output'>): Reason {
  if (input && output) return reason('design-use-both');
  return reason(input ? 'design-use-input' : 'design-use-output');
}

function checkFiles(design: ProgramDesign, application: Application, model: ProgramModel): Reason[] {
  const { main, members } = application;
  const copied = members.flatMap(({ program }) => program.source.copybooks.map(memberName));
  const statements = members.flatMap(({ program }) => program.source.tokens.filter(({ kind }) => kind === 'exec'));
  const sqlWords = new Set(statements.flatMap(({ text }) => text.toUpperCase().split(/[^\p{L}\p{N}_#@$]+/u)));
  const listed = design.files.flatMap((entry) => {
    const warn = (what: Reason): Reason[] => [disagreement({ file: design.file, line: entry.line }, what)];
    const inMain = { dd: entry.dd, source: inSource(main.place) };
    if (entry.isTable)
      return entry.dd === '' || sqlWords.has(entry.dd.replace(/.*\./, ''))
        ? []
        : warn(reason('design-table-not-in-source', inMain));
    const file = fileFor(entry, model);
    if (!file) return /^(SYS(OUT|PRINT|IN)|)$/.test(entry.dd) ? [] : warn(reason('design-file-not-in-source', inMain));
    const about = { dd: entry.dd, source: inSource(placeOfFile(application, file)) };
    // A file that is extended, or written and read back, is fairly called an output.
    const usesAgree =
      (!entry.input || file.input) && (!entry.input && !entry.output ? true : entry.output === file.output);
    const lengths = file.variable
      ? [file.max_length, file.max_length + 4]
      : [file.max_length, file.max_length + Number(file.print)];
    return [
      ...(usesAgree ? [] : warn(reason('design-use-differs', { ...about, said: useOf(entry), found: useOf(file) }))),
      ...(entry.length === undefined || lengths.includes(entry.length) || isCards(file)
        ? []
        : warn(reason('design-record-length-differs', { ...about, said: entry.length, found: file.max_length }))),
      ...entry.copybooks.flatMap((name) =>
        copied.includes(name) ? [] : warn(reason('design-copybook-not-copied', { ...about, name })),
      ),
    ];
  });
  const [first] = design.files;
  if (!first || design.files.some(({ dd, isTable }) => dd === '' && !isTable)) return listed;
  const unlisted = model.files.filter(
    (file) =>
      main.files.some(({ assign }) => assign === file.dd) &&
      !isShared(file) &&
      !design.files.some((entry) => fileFor(entry, model) === file),
  );
  const list = { file: design.file, line: first.line };
  return [
    ...listed,
    ...unlisted.map((file) =>
      disagreement(
        list,
        reason('design-file-not-listed', { dd: file.dd, source: inSource(placeOfFile(application, file)) }),
      ),
    ),
  ];
}

function checkModules({ file, modules, lines }: ProgramDesign, { main, members }: Application): Reason[] {
  if (!modules) return [];
  const called = members.flatMap(({ calls }) => calls.flatMap(({ callees }) => callees));
  const own = new Map(
    members[0]?.calls.flatMap(({ callees, statement }) => callees.map((name) => [name, statement.place] as const)),
  );
  const list = { file, line: modules[0]?.line ?? lines.id };
  return [
    ...modules
      .filter(({ name }) => !called.includes(name))
      .map(({ name, line }) =>
        disagreement({ file, line }, reason('design-module-not-called', { name, source: inSource(main.place) })),
      ),
    ...[...own]
      .filter(([name]) => !modules.some((module) => module.name === name) && !isHostRoutine(name))
      .map(([name, place]) =>
        disagreement(list, reason('design-module-not-listed', { name, source: inSource(place) })),
      ),
  ];
}

/** Where a detailed design and the source disagree on the program, its files and its modules. */
export function checkProgram(design: ProgramDesign, application: Application, model: ProgramModel): Reason[] {
  const { file, basics, lines, isSubprogram } = design;
  const { name, place, procedure } = application.main;
  const source = inSource(place);
  const isMain = procedure.using.length === 0 || parmOf(application.main) !== undefined;
  return [
    ...(basics.id === name
      ? []
      : [
          disagreement(
            { file, line: lines.id },
            reason('design-program-id-differs', { said: basics.id, source, found: name }),
          ),
        ]),
    ...(isSubprogram && isMain
      ? [disagreement({ file, line: lines.type }, reason('design-not-subprogram', { source }))]
      : []),
    ...checkFiles(design, application, model),
    ...checkModules(design, application),
  ];
}
