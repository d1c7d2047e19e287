import { buildModel } from '../../cobol/model/build-model.js';
import { memberNames } from '../../cobol/portfolio/member-names.js';
import type { Portfolio } from '../../cobol/portfolio/portfolio.js';
import type { Unit } from '../../cobol/portfolio/survey.js';
import { Application } from '../../cobol/program/application.js';
import { parsePrograms } from '../../cobol/program/parse-programs.js';
import type { Program } from '../../cobol/program/program.js';
import { CopyLibrary } from '../../cobol/source/copy-library.js';
import { readSource } from '../../cobol/source/read-source.js';
import type { DataFile } from '../../contracts/program-model.js';
import { english } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { annotationOf } from '../../java/java-declarations.js';
import { pairNames } from '../../records/mappings/pair-names.js';
import { kindOf } from '../../resources/kinds.js';
import { type BuildProposal, proposeBuild } from './init-build.js';
import { type Endpoint, endpointsOf, proposeHttp } from './init-endpoints.js';
import { proposeFormats, usesFormats } from './init-formats.js';
import type { JavaClass, JavaFiles } from './init-java.js';
import { MethodMatcher } from './init-methods.js';
import { findPorts, programNamedBy } from './init-pairs.js';
import { type PortTable, proposeTable, tablesIn, tablesOf } from './init-tables.js';
import { PortTypes } from './init-types.js';
import type { Proposal } from './proposal.js';

/** A way in which a program's port may be started. */
interface Entry {
  readonly holder: JavaClass;
  readonly endpoint?: Endpoint;
  /** The name of a job of Spring Batch. */
  readonly job?: string;
}

export interface ProposedTarget {
  /** The class of the port, if only one is plainly that. */
  readonly holder?: JavaClass;
  readonly proposals: readonly Proposal[];
  /** What else the user should know. */
  readonly note?: string;
}

/** So that a job prints only what the port does, and ends. */
const QUIET_BATCH = {
  'spring.main.banner-mode': 'off',
  'spring.main.web-application-type': 'none',
  'logging.level.root': 'off',
};

function jobsOf(holder: JavaClass): Entry[] {
  const beans = holder.types
    .flatMap(({ methods }) => methods)
    .filter((one) => one.type === 'Job' && annotationOf(one, 'Bean'));
  return beans.map(({ name, code }) => ({ holder, job: /(?:JobBuilder|get) \( "([^"\\]+)"/.exec(code)?.[1] ?? name }));
}

/** Proposes a target for each program, from what the Java under a portfolio shows. */
export class TargetProposer {
  readonly build: BuildProposal;
  private readonly types: PortTypes;
  private readonly names: string[];
  private readonly mains: Map<string, JavaClass[]>;
  private readonly others: Map<string, JavaClass[]>;
  private readonly inFrameworks: { entry: Entry; program?: string }[];
  private readonly scripted: PortTable[];

  constructor(
    private readonly root: string,
    private readonly portfolio: Portfolio,
    private readonly java: JavaFiles,
  ) {
    const { classes } = java;
    this.build = proposeBuild(java.builds, java.libraries.length > 0);
    this.types = new PortTypes(classes);
    this.names = portfolio.units.map(({ name }) => name);
    this.mains = findPorts(
      this.names,
      classes.filter(({ hasMain }) => hasMain),
    );
    this.others = findPorts(this.names, classes);
    this.scripted = java.scripts.flatMap(tablesIn);
    this.inFrameworks = classes
      .flatMap((holder) => [...endpointsOf(holder).map((endpoint) => ({ holder, endpoint })), ...jobsOf(holder)])
      .map((entry: Entry) => {
        const { job = '', endpoint } = entry;
        const words = [job, endpoint?.handler.name ?? '', ...(endpoint?.path.split('/') ?? [])];
        return { entry, program: programNamedBy(words, this.names) };
      });
  }

  /** The jobs and endpoints that name no program, for the user to pair. */
  get unpaired(): string[] {
    const paired = new Set(this.names.flatMap((name) => this.frameworkEntries(name)));
    return this.inFrameworks.filter(({ entry }) => !paired.has(entry)).map(({ entry }) => describe(entry));
  }

  /** Those that name the program themselves, or else those in a class that does. */
  private frameworkEntries(name: string): Entry[] {
    const own = this.inFrameworks.filter(({ program }) => program === name);
    const inClass = this.inFrameworks.filter(
      ({ entry, program }) => !program && this.others.get(name)?.includes(entry.holder),
    );
    return (own.length > 0 ? own : inClass).map(({ entry }) => entry);
  }

  /** A request that starts a job is taken in place of the job. */
  private entriesOf(unit: Unit): Entry[] {
    const inFrameworks = this.frameworkEntries(unit.name);
    const endpoints = inFrameworks.filter(({ endpoint }) => endpoint);
    const classes = (unit.takesArguments ? this.others : this.mains).get(unit.name) ?? [];
    const lists = unit.takesArguments ? [endpoints] : [endpoints, inFrameworks];
    return lists.find(({ length }) => length > 0) ?? classes.map((holder) => ({ holder }));
  }

  private read(unit: Unit): { main: Program; programs: Program[] } | undefined {
    const { units, obstacle } = this.portfolio.closureOf(unit);
    const library = new CopyLibrary([...new Set(units.flatMap(({ copybooks }) => copybooks))], this.root);
    const paths = obstacle ? [] : [...new Set(units.map(({ path }) => path))];
    const programs = paths.flatMap((path) =>
      parsePrograms(readSource(path, library), { by_member: memberNames(units) }),
    );
    const main = programs.find(({ name }) => name === unit.name);
    return main && { main, programs };
  }

  /** A program with SQL cannot be modelled without its DDL. */
  private filesOf(unit: Unit): DataFile[] {
    const read = unit.embedded.length === 0 ? this.read(unit) : undefined;
    const files = read ? buildModel(new Application(read.main, read.programs), read.programs, {}).model.files : [];
    return files.filter((file) => kindOf(file).hasPath && kindOf(file).holds === 'data');
  }

  /** Spring Boot starts at its application's class, wherever the job or the controller is. */
  private start({ holder, endpoint, job }: Entry): Proposal {
    const mains = this.java.classes.filter(({ hasMain }) => hasMain);
    const applications = mains.filter(({ types }) => types.some((type) => annotationOf(type, 'SpringBootApplication')));
    const isPlain = !endpoint && !job;
    if (this.build.jar && (!isPlain || applications.includes(holder))) return { key: ['jar'], value: this.build.jar };
    const [main, rival] = isPlain ? [holder] : ([applications, mains].find(({ length }) => length > 0) ?? []);
    const doubt = main && !rival ? undefined : 'say which class starts it';
    return { key: ['main'], value: main?.name ?? 'CLASS', doubt };
  }

  private ofMainProgram(unit: Unit, entry: Entry): Proposal[] {
    const { holder, endpoint, job } = entry;
    const starters = this.frameworkEntries(unit.name).map((one) => one.holder);
    const classes = [...new Set([holder, ...starters].flatMap((one) => this.types.reachedFrom(one)))];
    const tables = tablesOf(classes, this.types, this.scripted);
    const files = tables.length > 0 || usesFormats(classes) || endpoint ? this.filesOf(unit) : [];
    const formats = proposeFormats(files, classes);
    const literals = classes.flatMap((one) => one.literals).join(' ');
    const forms = files.flatMap((file) => {
      const found = [
        proposeTable(file, tables, literals) ?? [],
        formats.proposals.filter(({ key }) => key[1] === file.dd),
      ].flat();
      return found.find(({ doubt }) => !doubt) ?? found;
    });
    const placeholders = (names: readonly string[]): Map<string, string> => {
      const items = [...files.map(({ dd }) => ({ name: dd, aliases: [`${dd}-FILE`, `${dd}-PATH`] })), { name: 'PARM' }];
      const pairs = [...pairNames(items, names).pairs];
      return new Map(pairs.map(([{ name }, own]) => [own, name === 'PARM' ? 'parm' : `file:${name}`]));
    };
    const { args } = formats;
    return [
      this.start(entry),
      ...(endpoint ? [proposeHttp(endpoint, placeholders, false)] : []),
      ...(args.length > 0 && !endpoint ? [{ key: ['args'] as const, value: args }] : []),
      ...(job ? [{ key: ['properties'] as const, value: { 'spring.batch.job.name': job, ...QUIET_BATCH } }] : []),
      ...forms,
    ];
  }

  private ofSubprogram(unit: Unit, entry: Entry): Proposal[] {
    const program = this.read(unit)?.main;
    const matcher = program && new MethodMatcher(program, entry.holder, this.types);
    if (!matcher || !entry.endpoint) return matcher?.propose() ?? [];
    const placeholders = (names: readonly string[]): Map<string, string> =>
      new Map([...matcher.itemsNamed(names)].map(([name, item]) => [name, item.name]));
    return [this.start(entry), proposeHttp(entry.endpoint, placeholders, true)];
  }

  propose(unit: Unit): ProposedTarget {
    const entries = this.entriesOf(unit);
    const [entry, rival] = entries;
    if (!entry) return { proposals: [] };
    if (rival) return { proposals: [], note: `its port may be ${entries.map(describe).join(' or ')}` };
    try {
      const proposals = unit.takesArguments ? this.ofSubprogram(unit, entry) : this.ofMainProgram(unit, entry);
      const note = proposals.length === 0 ? `no method of ${entry.holder.name} fits its arguments` : undefined;
      return { holder: entry.holder, proposals, note };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { proposals: [], note: `its port may be ${describe(entry)}, but ${english(error.reason)}` };
    }
  }
}

function describe({ holder, endpoint, job }: Entry): string {
  if (endpoint) return `${endpoint.method} ${endpoint.path} in ${holder.name}`;
  return job ? `the job ${job} in ${holder.name}` : `${holder.name} in ${holder.sourceRoot}`;
}
