import type { ProgramConfig } from '../../contracts/config.js';
import type { CallPreset } from '../../contracts/endpoint.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { Variable } from '../../contracts/formula.js';
import type { JobFacts } from '../../contracts/job.js';
import type { ImsDefinitions } from '../../contracts/middleware.js';
import type { Branch, EmittedSource, LegacySources, ProgramModel, Site } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { encodeText, legacyEncoding } from '../../records/charset.js';
import { OnlineApplication, type OnlineSetting } from '../cics/online-application.js';
import type { DataItem } from '../data/data-item.js';
import { classifyBranches } from '../flow/classify-branches.js';
import { branchGuards } from '../formulas/branch-guards.js';
import { entryForIms } from '../ims/program-entry.js';
import { Middleware } from '../middleware/middleware.js';
import { withEquivalence } from '../mutants/equivalents.js';
import { MutantPlanter, type Planted } from '../mutants/plant-mutants.js';
import { emitEdited, emitSource } from '../probes/instrument.js';
import { printWord } from '../probes/print-tokens.js';
import { branchIds } from '../procedure/branch-ids.js';
import { outcomesOf } from '../procedure/branches.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import type { Program } from '../program/program.js';
import type { SourceText } from '../source/read-source.js';
import { isSupplied } from '../source/stand-ins.js';
import { Catalog } from '../sql/catalog.js';
import { ApplicationSql } from '../sql/precompile.js';
import { isSql } from '../sql/sql-call.js';
import { CALLS } from '../subprogram/call-record.js';
import { withPresets } from '../subprogram/preset-shape.js';
import { stepProbes } from '../trace/step-probes.js';
import { BranchPlaces } from './branch-places.js';
import { checkSettings } from './check-settings.js';
import { defaultCharset } from './default-charset.js';
import { LayoutWriter, type ShapedFile, shapeFiles } from './describe-files.js';
import { fileUses } from './file-uses.js';
import { findTraits } from './find-traits.js';
import { findWrites } from './find-writes.js';
import { inJobOrder } from './job-order.js';
import { Moves } from './moves.js';
import { OperandSources } from './operand-sources.js';
import { RecordViews } from './record-views.js';
import { runDialectOf } from './run-dialect.js';
import { tableRooms } from './table-rooms.js';
import { TextGrammars } from './text-grammars.js';
import { constantsOf, ValueLinks } from './value-links.js';

export type ModelSettings = ProgramConfig & {
  readonly name?: string;
  readonly charset?: readonly string[];
  readonly from_jobs?: JobFacts;
  readonly ims?: ImsDefinitions;
  readonly has_broker?: boolean;
  readonly presets?: readonly CallPreset[];
};

type Listed = Omit<Branch, 'reach' | 'abend_only'>;

/** The branches of what Lockstep supplies are numbered past the list, so the host does not report them. */
export function numberBranches(application: Application): { firstBranch: Map<Statement, number>; listed: Listed[] } {
  const firstBranch = new Map<Statement, number>();
  const listed: Listed[] = [];
  for (const { program, statements } of application.members) {
    if (isSupplied(program.source.path)) continue;
    const ids = branchIds(program);
    for (const statement of statements) {
      firstBranch.set(statement, listed.length);
      for (const [index, { label, at }] of outcomesOf(statement).entries()) {
        const { file, line } = program.source.tokens[at] ?? statement.place;
        listed.push({ id: ids.get(statement)?.[index], program: program.name, file, line, label });
      }
    }
  }
  for (const statement of application.statements)
    if (!firstBranch.has(statement)) firstBranch.set(statement, listed.length);
  return { firstBranch, listed };
}

function inputFields(files: readonly ShapedFile[]): Map<DataItem, Variable['field']> {
  return new Map(
    files.flatMap(({ forms }, file) =>
      forms.flat().flatMap(({ items, offset, size }) => items.map((item) => [item, { file, offset, size }] as const)),
    ),
  );
}

/** Describes an application for the later stages. `programs` are all those in its sources, called or not. */
export function buildModel(
  application: Application,
  programs: readonly Program[],
  settings: ModelSettings,
  catalog = new Catalog(),
  region?: OnlineSetting,
): { model: ProgramModel; sources: LegacySources; recordUses: RecordViews['uses'] } {
  const { main, members } = application;
  const charset = [...new Set(settings.charset ?? defaultCharset(main, settings))];
  const parm = settings.parm === undefined ? undefined : encodeText(settings.parm, charset).toString('latin1');
  const rules = new Map(Object.entries(settings.fields ?? {}).map(([name, rule]) => [name.toUpperCase(), rule]));
  const moves = new Moves(application);
  const values = new ValueLinks(application, moves);
  const { presets } = settings;
  const named = new Set([...rules.keys(), ...(presets ?? []).map(({ field }) => withoutSubscripts(field.name))]);
  const whole = new Set(
    members.flatMap(({ program }) => [...named].flatMap((name) => program.names.resolve([name]).item ?? [])),
  );
  const context = { moves, read: values.read, whole };
  const middleware = Middleware.of(application, settings, values);
  const online = region && members[0] && new OnlineApplication(application, members[0], region, context);
  online?.link(values);
  const ofStatements = shapeFiles([...fileUses(application, parm), ...(middleware?.uses ?? [])], context);
  const shaped = [...(online?.shapedFiles() ?? []), ...ofStatements].map((one) =>
    presets && one.file.dd === CALLS ? { ...one, forms: one.forms.map((form) => withPresets(form, presets)) } : one,
  );
  for (const { items, linked = [] } of shaped.flatMap(({ forms }) => forms.flat()))
    for (const item of [...items, ...linked]) values.join(items[0] ?? item, item);

  const hasSql = application.statements.some((statement) => isSql(statement) && !statement.sql.declares);
  const taken = shaped.map(({ file }) => file.dd);
  const sql = hasSql
    ? new ApplicationSql(application, catalog, legacyEncoding(charset), taken, settings.from_jobs?.sql)
    : undefined;
  sql?.link(values);

  const writer = new LayoutWriter(values, rules, new TextGrammars(application, moves));
  const views = new RecordViews(application.statements, moves);
  const files = shaped
    .map((file, index) => writer.file(file, settings.inputs, views.watch(file, index)))
    .map((file) => inJobOrder(file, settings.from_jobs, settings.inputs));
  files.push(...(sql?.files((item) => writer.linkOf(item), rules) ?? []));
  checkSettings(settings.name ?? main.name, settings, files);

  const { firstBranch, listed } = numberBranches(application);
  const services = middleware && { outcomes: middleware.outcomes, testedNumeric: values.testedNumeric };
  const classified = classifyBranches(application, firstBranch, {
    parm,
    files,
    sql: sql?.outcomes(rules),
    services,
    online,
  });
  const sites: Site[] = [];
  const plan = { firstBranch, viewProbes: views.probes };
  const places = new BranchPlaces(application, firstBranch);
  const operands = new OperandSources(application, moves, places);
  const planted: Planted = { mutants: [], decisions: [], plantings: [] };
  const matters = (statement: Statement): boolean => {
    const { reach, abend_only } = classified.of(statement);
    return firstBranch.has(statement) && reach === 'open' && !abend_only;
  };
  const emitAll = (emit: (source: SourceText, own: Program[]) => EmittedSource): EmittedSource[] =>
    [...new Set(programs.map(({ source }) => source))].map((source) =>
      emit(
        source,
        programs.filter((program) => program.source === source),
      ),
    );
  const steps = stepProbes(application, firstBranch, middleware?.passed);
  const sources = {
    traced: emitAll((source, own) => emitSource(source, own, { firstBranch, viewProbes: steps.probes })),
    statements: steps.statements,
    plain: emitAll(emitSource),
    probed: emitAll((source, own) => emitSource(source, own, { ...plan, sites, sourceOf: operands.of })),
    branch_probed: emitAll((source, own) => emitSource(source, own, plan)),
    mutated: emitAll((source, own) =>
      emitEdited(source, own, (program, edits) => {
        if (!isSupplied(source.path)) new MutantPlanter(program, edits, planted, matters).run();
      }),
    ),
  };
  const paged = members.flatMap(({ program }) => program.files).find((file) => file.linage || file.report);
  const model: ProgramModel = {
    name: settings.name ?? main.name,
    entry: printWord(entryForIms(main).name),
    calls: members.slice(1).map(({ program }) => program.name),
    charset,
    dialect: runDialectOf(application),
    files,
    branches: listed.map((branch, index) => ({ ...branch, ...classified.of(index) })),
    writes: findWrites(
      application,
      classified,
      new Map([...(sql?.changes ?? []), ...(middleware?.changes ?? []), ...(online?.changes ?? [])]),
    ),
    sites,
    branch_places: places.list(listed.length),
    table_rooms: tableRooms(application),
    mutants: withEquivalence(planted.mutants, planted.plantings, classified),
    decisions: planted.decisions,
    guards: branchGuards(application, firstBranch, listed.length, {
      fields: new Map([...inputFields(shaped), ...(sql?.inputFields(files) ?? [])]),
      collation: main.dialect.collation,
      unsure: new Set([...classified.unsure, ...values.testedNumeric]),
    }),
    traits: findTraits(application, shaped, moves, values, writer),
    links: writer.links,
    constants: constantsOf(values.constants),
    database: sql?.model(constantsOf(values.constants).numbers),
    middleware: middleware?.model(shaped, moves),
    online: online?.model,
    fault_codes: middleware?.faultCodes,
    needs_real_files: paged && reason('file-has-pages', { name: paged.name }),
  };
  return { model, sources, recordUses: views.uses };
}
