import { basename } from 'node:path';
import { RESULTS } from '../../cobol/subprogram/call-record.js';
import { describeLegacyEnding, isCompared, outputsAfter } from '../../compare/compare-ending.js';
import { isLeftAsGiven } from '../../compare/left-input.js';
import { mustOverwrite } from '../../compare/overwriting.js';
import { isAbsent } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { TableShape } from '../../contracts/database.js';
import { isDeletedByJob } from '../../contracts/job.js';
import { hasEnded } from '../../contracts/observation.js';
import type { DataFile } from '../../contracts/program-model.js';
import { english } from '../../contracts/reason.js';
import { ROOT_LOCALE, surroundingsOf } from '../../contracts/surroundings.js';
import { fileSettings, legacyStyle } from '../../records/conventions.js';
import { isMapped } from '../../records/mappings/open-mapping.js';
import { conventionsOf, kindOf } from '../../resources/kinds.js';
import { staleContent } from '../../resources/stale-content.js';
import { caseScript } from '../../runners/database/case-script.js';
import { atFirstStart } from '../../runners/database/database-variables.js';
import type { NumberedTableFile } from '../../runners/database/port-schema/table-files.js';
import { rowQuery } from '../../runners/database/table-store.js';
import { makeUnavailable } from '../../runners/database/unavailable-table.js';
import { instantOf } from '../../runners/local-time.js';
import { CaseFolder } from '../../runners/port/case-folder.js';
import { canCompile, definitionOf } from '../../runners/port/locales.js';
import { emptyCase, needsDatabase } from '../../runners/port/open-database.js';
import { jvmOptions, surroundingOptions } from '../../runners/port/port-command.js';
import { CaseTables } from './case-tables.js';
import { caseAsSent, expectedConversation } from './expected-conversation.js';
import { type Expected, expectedFile } from './expected-file.js';
import { expectedRows } from './expected-rows.js';
import { expectedStdout } from './expected-stdout.js';
import { expectedTable } from './expected-table.js';
import { type FileSet, plainName, under } from './file-set.js';
import type { ProgramCase } from './program-case.js';
import { requestLines } from './service-lines.js';
import { CASE_ROOT, DATABASE, type SheetLine, sheet } from './sheet.js';

/** The lines of `case.txt` that give the port its clock and zone, and a command its locale. */
function surroundingLines({ spec, input }: ProgramCase, target: TargetConfig): SheetLine[] {
  const surroundings = surroundingsOf({ clock: spec.clock, target }, input);
  const mayStartJvm = target.command !== undefined && surroundings.locale !== ROOT_LOCALE;
  return [
    ['clock', instantOf(surroundings) / 1000],
    ['env', 'TZ', surroundings.zone],
    mayStartJvm && ['env', 'JAVA_TOOL_OPTIONS', surroundingOptions(surroundings).join(' ')],
    mayStartJvm && canCompile(surroundings.locale) && ['locale', definitionOf(surroundings.locale)],
  ];
}

/** Writes down what the port must leave behind in one case. */
class Expectations {
  readonly files: FileSet = {};

  constructor(
    private readonly programCase: ProgramCase,
    private readonly target: TargetConfig,
    private readonly folder: CaseFolder,
    private readonly tables?: CaseTables,
  ) {}

  /** Adds a file under a name that no other has, and returns that. */
  add(kind: string, name: string, bytes: Buffer): string {
    let path = `${kind}-${plainName(name)}`;
    while (Object.keys(this.files).some((taken) => taken.toLowerCase() === path.toLowerCase())) path += '_';
    this.files[path] = bytes;
    return path;
  }

  /** The port passes if it gives the output any of its forms. */
  private output(forms: readonly Expected[], path = ''): SheetLine[] {
    const [first] = forms;
    return forms.flatMap(({ name, bytes, form, lines }) => {
      const words = [name, path, this.add('expected', name, bytes), ...form];
      return [name === first?.name ? ['output', ...words] : ['otherwise', first?.name ?? '', ...words], ...lines];
    });
  }

  private table(file: DataFile, shape: TableShape, index: number): SheetLine[] {
    const expected = expectedTable(this.programCase, file, shape);
    const path = `${CASE_ROOT}/table-${index}`;
    return expected ? [['table', path, rowQuery(shape), ...expected.cells], ...this.output(expected.forms, path)] : [];
  }

  private keptAsTable(kept: NumberedTableFile, path: string): SheetLine[] {
    const { file, mapping, isOnlyRead } = kept;
    if (!file.output && !isOnlyRead) return [];
    const forms = expectedRows(this.programCase, this.target, file, mapping);
    return [
      this.tables?.reading(kept, path),
      this.tables?.mustKeepRow(kept) && ['keeps_row', path],
      ...this.output(forms, path),
    ];
  }

  private file(file: DataFile, index: number): SheetLine[] {
    const { model, input } = this.programCase;
    if (this.programCase.spec.endpoint && file.dd === RESULTS) return [];
    if (file.table) return this.table(file, file.table, index);
    const path = this.folder.watched[index];
    const isHeld = file.output || (!isDeletedByJob(model, index) && !isAbsent(input, file.dd, index));
    if (!path || !isHeld) return [];
    const kept = this.tables?.fileAt(index);
    if (kept) return this.keptAsTable(kept, `${CASE_ROOT}/table-${index}`);
    const expected = isMapped(fileSettings(this.target, file.dd)) ? expectedRows : expectedFile;
    return [
      ...this.output(expected(this.programCase, this.target, file), path),
      !file.output && ['read', path],
      this.unchanged(file, index, path),
    ];
  }

  /** A file that the COBOL may update and has not. The port may leave it as it was given, and need not write a `result`. */
  private unchanged(file: DataFile, index: number, path: string): SheetLine {
    const { model, spec, input, legacy } = this.programCase;
    const written = legacy.files[index];
    if (!file.input || !file.output || !written) return undefined;
    const rows = input.files[index] ?? [];
    const conventions = conventionsOf(file, this.target, legacyStyle(model.charset, spec.dialect.sign));
    const passes = (data: Buffer | null): boolean =>
      isLeftAsGiven({ file, rows, written, data }, this.target, () => conventions);
    const given = kindOf(file).fill(file, rows, conventions)?.file;
    if (!given || !passes(given)) return undefined;
    return ['unchanged', path, this.add('unchanged', file.dd, given), passes(null) ? 'optional' : 'needed'];
  }

  /** `keeps` if the port must leave the stale content at the start of the file, and else `replaces`, perhaps with `may_refuse`. */
  stale(): SheetLine[] {
    const { model, spec, input, legacy } = this.programCase;
    const style = legacyStyle(model.charset, spec.dialect.sign);
    return model.files.flatMap((file, index): SheetLine[] => {
      const path = staleContent(input, file, this.target, style) && this.folder.results[index];
      if (path === undefined) return [];
      if (legacy.files[index]?.kept) return [['keeps', path]];
      return [['replaces', path], mustOverwrite(spec, this.target, file.dd) === false && ['may_refuse', path]];
    });
  }

  outputs(): SheetLine[] {
    const { programCase, target } = this;
    const { model, spec, input, legacy } = programCase;
    const outputs = input.fault ? 'none' : outputsAfter(legacy, target);
    const files = model.files.flatMap((file, index) =>
      isCompared(outputs, file, legacy.files[index], spec) ? this.file(file, index) : [],
    );
    if (outputs === 'none') return files;
    const lines = expectedStdout(programCase, target);
    const cutShort = lines.map(({ name }): SheetLine => outputs === 'closed' && ['cut_short', name]);
    return [...files, ...this.output(lines, this.folder.stdoutPath), ...cutShort];
  }
}

/**
 * `case.txt` with the inputs and the expected outputs beside it, as runner/Trial.java reads them. Undefined if the port's
 * framing cannot carry the case.
 */
export function caseFiles(given: ProgramCase, target: TargetConfig): FileSet | undefined {
  const { model, spec, input, portSchemas } = given;
  const schema = portSchemas?.[model.name];
  const tables = schema && new CaseTables(given, target, schema);
  const files = runFiles(given, target, tables);
  const rows = tables?.rows;
  if (!files || (tables && !rows)) return undefined;
  if (!needsDatabase(model, target)) return files;

  const failing = model.files[input.fault?.file ?? -1]?.table;
  const fault = failing ? `${makeUnavailable(failing.sql)};\n` : '';
  const script = caseScript(model, input, surroundingsOf(spec, input)) + (tables?.definitions ?? '') + fault;
  const first = schema?.made_by_port && runFiles({ ...given, input: emptyCase(model, spec) }, target, 'first-start');
  return { ...files, 'database.sql': script, ...(rows && { 'rows.sql': rows }), ...under('first-start', first || {}) };
}

/** The files of one run of the port. Nothing is expected of the start at which it makes its tables. */
function runFiles(given: ProgramCase, target: TargetConfig, tables?: CaseTables | 'first-start'): FileSet | undefined {
  const { model, spec, input, legacy } = given;
  const isFirstStart = tables === 'first-start';
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const folder = new CaseFolder(
    CASE_ROOT,
    model.files,
    target,
    style,
    needsDatabase(model, target) ? DATABASE : undefined,
  );
  const staged = folder.stage(caseAsSent(given, style));
  if (!staged) return undefined;

  const ended = given.runsWithOtherInitialBytes.filter(hasEnded);
  const programCase = { ...given, runsWithOtherInitialBytes: ended.filter(({ ending }) => ending === legacy.ending) };
  const requests = requestLines(programCase, target, folder, staged);
  if (!requests) return undefined;
  const expectations = new Expectations(programCase, target, folder, isFirstStart ? undefined : tables);
  const situated = { ...staged, surroundings: input.surroundings };
  const options = jvmOptions({ target, limits: spec.limits, folder }, situated);
  const otherEndings = ended.filter(({ ending, code }) => ending !== legacy.ending || code !== legacy.code);
  const text = sheet([
    ['work', folder.work],
    ...folder.folders.map((path) => ['folder', path]),
    ...staged.inputs.map(({ path, bytes }) => ['input', expectations.add('input', basename(path), bytes), path]),
    staged.stdin.length > 0 && ['stdin', expectations.add('input', 'stdin', staged.stdin)],
    staged.unwritable !== undefined && ['unwritable', staged.unwritable],
    ...surroundingLines(programCase, target),
    ...Object.entries(isFirstStart ? atFirstStart(staged.env, target) : staged.env).map((pair) => ['env', ...pair]),
    ['option', ...options],
    ['argument', ...staged.args],
    ...[legacy, ...otherEndings].map((run) => ['ending', run.ending, run.code, english(describeLegacyEnding(run))]),
    ...requests,
    ...expectedConversation(programCase, target),
    ...expectations.stale(),
    ...(isFirstStart ? [] : expectations.outputs()),
  ]);
  return { ...expectations.files, 'case.txt': text };
}
