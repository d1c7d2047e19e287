import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import { groupBy } from '../../system/group-by.js';
import { type CsdEntry, readCsd } from '../cics/read-csd.js';
import { isAbendRoutine, isHostRoutine, isUnsafeRoutine } from '../program/calls.js';
import type { CompileSetting } from '../program/parse-programs.js';
import type { Program } from '../program/program.js';
import { memberOf } from '../program/program-name.js';
import { CopyLibrary } from '../source/copy-library.js';
import { type FoundFiles, findFiles } from '../source/find-files.js';
import { readLines } from '../source/read-words.js';
import { isSupplied, standInFor } from '../source/stand-ins.js';
import { knownByMember, underMemberName } from './member-names.js';
import { brokenUnit, surveySource, type Unit } from './survey.js';
import { Transactions } from './transactions.js';

/** Where a portfolio's COBOL is. Every path is absolute. */
export interface Whereabouts {
  readonly root: string;
  readonly sources: readonly string[];
  readonly copybooks: readonly string[];
  readonly exclude: readonly string[];
  /** By program name: the source to use where several have that name, or a stand-in for one that is not there. */
  readonly chosen: ReadonlyMap<string, string>;
  readonly stubs: ReadonlyMap<string, string>;
  readonly setting?: CompileSetting;
}

/** A program with all that it calls, or why it cannot be run. A routine that is not there stops only the cases that call it. */
export interface Closure {
  readonly units: readonly Unit[];
  readonly obstacle?: Reason;
}

const NOT_RUN: Record<string, Reason> = {
  SQLIMS: reason('ims-program'),
};

function at({ file, line }: Place, what: Reason): Reason {
  return reason('at', { file, line, what });
}

function ownObstacle({ embedded, missing, error }: Unit): Reason | undefined {
  const exec = embedded.find(({ language }) => !['SQL', 'CICS', 'DLI'].includes(language));
  if (exec) {
    const { language, place } = exec;
    const why = NOT_RUN[language] ?? reason('needs-precompiler');
    return reason('exec-not-supported', { why, language, file: place.file, line: place.line });
  }
  const [copy] = missing;
  return copy ? at(copy.place, reason('copybook-missing', { name: copy.name })) : error;
}

/** Every COBOL program under some folders, and how they call one another. */
export class Portfolio {
  readonly files: FoundFiles;
  /** One for each name, in the order of the names. */
  readonly units: Unit[];
  private readonly byEntry = new Map<string, Unit>();
  private readonly byMember: ReadonlyMap<string, readonly Unit[]>;
  /** By their PROGRAM-ID, the programs that are known by their member's name. */
  private readonly renamed: ReadonlyMap<string, readonly Unit[]>;
  private readonly rivals = new Map<string, Unit>();
  private readonly callers = new Map<string, Set<string>>();
  private readonly library: CopyLibrary;
  private readonly searched: readonly FoundFiles[];
  private everywhere?: readonly FoundFiles[];
  private region?: { readonly csd: CsdEntry[]; readonly transactions: Transactions };

  constructor(
    private readonly where: Whereabouts,
    visit?: (programs: readonly Program[]) => void,
  ) {
    const { root, sources, copybooks, exclude, chosen, stubs } = where;
    const found = findFiles(sources, exclude);
    const members = `${sources}` === `${copybooks}` ? found : findFiles(copybooks, exclude);
    this.files = { ...found, copybooks: members.copybooks };
    this.searched = [found, members];
    const library = new CopyLibrary(
      [...members.copybooks, ...members.programs, ...members.unreadable.map(({ path }) => path)],
      root,
      () => this.filesOf('maps'),
    );
    this.library = library;
    const named = new Map([...chosen, ...stubs]);
    const all = [...new Set([...found.programs, ...named.values()])].flatMap((path) =>
      surveySource(path, library, visit, where.setting),
    );
    const isSource = (path: string): boolean => !/\.(cpy|copy|cpb|dcl|inc)$/i.test(path);
    all.push(
      ...found.unreadable
        .filter(({ path }) => isSource(path))
        .map(({ path, reason: what }) => brokenUnit(path, reason('about-file', { file: relative(root, path), what }))),
    );
    const renamed = knownByMember(all, named, sameText);
    for (const unit of all.map((one) => (renamed.has(one) ? underMemberName(one) : one))) {
      if ((named.get(unit.name) ?? unit.path) !== unit.path) continue;
      const first = this.byEntry.get(unit.name);
      if (!first || first.name !== unit.name)
        for (const entry of unit.entries)
          this.byEntry.set(entry, this.byEntry.get(entry)?.name === entry ? (this.byEntry.get(entry) ?? unit) : unit);
      else if (!sameText(first.path, unit.path)) this.rivals.set(unit.name, unit);
    }
    this.units = [...new Set(this.byEntry.values())].sort((a, b) => (a.name < b.name ? -1 : 1));
    this.byMember = groupBy(this.units, ({ path }) => [memberOf(path)]);
    this.renamed = groupBy(this.units, ({ programId }) => (programId ? [programId] : []));
    const called = new Set(this.units.flatMap(({ calls }) => calls));
    for (const { name } of called) {
      const path = this.byEntry.has(name) ? undefined : standInFor(name, 'cbl');
      for (const unit of path ? surveySource(path, library) : []) {
        this.byEntry.set(unit.name, unit);
        for (const call of unit.calls) called.add(call);
      }
    }
    for (const unit of this.units) {
      for (const callee of unit.calls.flatMap(({ name }) => this.byEntry.get(name) ?? [])) {
        this.callers.set(callee.name, (this.callers.get(callee.name) ?? new Set<string>()).add(unit.name));
      }
    }
  }

  /** Maps and definitions are looked for under the whole root, whichever folders have the COBOL. */
  private filesOf(kind: 'maps' | 'csd'): string[] {
    const { root, sources, copybooks, exclude } = this.where;
    const isSearched = [...sources, ...copybooks].includes(root);
    this.everywhere ??= isSearched ? this.searched : [...this.searched, findFiles([root], exclude)];
    return [...new Set(this.everywhere.flatMap((found) => found[kind]))];
  }

  /** What is defined to CICS. */
  get definitions(): { readonly csd: readonly CsdEntry[]; readonly transactions: Transactions } {
    if (this.region) return this.region;
    const csd = this.filesOf('csd').flatMap((path) => readCsd(readLines(path, this.library.nameOf(path)).lines));
    this.region = { csd, transactions: new Transactions(csd, this.units) };
    return this.region;
  }

  /** The BMS sources of these map sets and maps. */
  mapSetsNamed(names: readonly string[]): string[] {
    return [...new Set(names.flatMap((name) => this.library.findMapSet(name) ?? []))];
  }

  /** The programs that it calls or gives control to, and those of the transactions that it names. */
  successorsOf(unit: Unit): Unit[] {
    const started = unit.online ? this.definitions.transactions.namedBy(unit).map(([, program]) => program) : [];
    const names = [...unit.calls.map(({ name }) => name), ...started].filter((name) => !isAbendRoutine(name));
    return names.flatMap((name) => this.byEntry.get(name) ?? []);
  }

  find(name: string): Unit | undefined {
    const [only, second] = this.renamed.get(name.toUpperCase()) ?? [];
    return this.byEntry.get(name.toUpperCase()) ?? (second ? undefined : only);
  }

  /** The program that a job step of this name runs: the member, or else the program with that PROGRAM-ID. */
  runBy(name: string): Unit | undefined {
    const { chosen, stubs } = this.where;
    const [member, second] = this.byMember.get(name) ?? [];
    return member && !second && !chosen.has(name) && !stubs.has(name) ? member : this.find(name);
  }

  callersOf({ name }: Unit): string[] {
    return [...(this.callers.get(name) ?? [])];
  }

  isStub({ name, path }: Unit): boolean {
    return this.where.stubs.has(name) || isSupplied(path);
  }

  /** Whether only another program runs it. One that has a transaction is started by CICS, whatever else names it. */
  isSubprogram(unit: Unit): boolean {
    if (unit.online && !unit.takesArguments && !this.isStub(unit))
      return !this.definitions.transactions.of(unit) && this.callersOf(unit).some((name) => name !== unit.name);
    return unit.takesArguments || unit.isCalledInSource || this.callers.has(unit.name) || this.isStub(unit);
  }

  /** Whether a called name is one that no source and no routine of the host answers. */
  isMissing(name: string): boolean {
    return !this.byEntry.has(name) && !isHostRoutine(name);
  }

  private obstacleOf(unit: Unit): Reason | undefined {
    const rival = this.rivals.get(unit.name);
    if (rival) {
      const sources = { one: relative(this.where.root, unit.path), other: relative(this.where.root, rival.path) };
      return reason('program-id-twice', { ...sources, name: unit.name });
    }
    const call = unit.calls.find(({ name }) => isUnsafeRoutine(name) && this.isMissing(name));
    return ownObstacle(unit) ?? (call && at(call.place, reason('callee-missing', { name: call.name })));
  }

  closureOf(main: Unit, isLeftOut: (unit: Unit) => boolean = () => false): Closure {
    const units = new Set([main]);
    for (const unit of units) {
      const obstacle = this.obstacleOf(unit);
      if (obstacle)
        return {
          units: [...units],
          obstacle: unit === main ? obstacle : reason('callee-cannot-run', { name: unit.name, obstacle }),
        };
      for (const next of this.successorsOf(unit)) if (!isLeftOut(next)) units.add(next);
    }
    return { units: [...units] };
  }
}

function sameText(a: string, b: string): boolean {
  try {
    return readFileSync(a).equals(readFileSync(b));
  } catch {
    return false;
  }
}
