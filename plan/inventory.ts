import { relative } from 'node:path';
import type { Portfolio } from '../cobol/portfolio/portfolio.js';
import type { Unit } from '../cobol/portfolio/survey.js';
import type { ProgramScan } from '../cobol/scan/scan-programs.js';
import { isSupplied } from '../cobol/source/stand-ins.js';
import { english } from '../contracts/reason.js';
import { SCHEMA_VERSION } from '../contracts/schema-version.js';
import type { JclLibrary } from '../jcl/jcl-library.js';
import { outlineJcl, type StepList } from '../jcl/job-outline.js';
import { groupBy } from '../system/group-by.js';

/** Programs and procedures that come with z/OS and its compilers, sort products and subsystems. */
const SYSTEM_NAME = /^(?:IE[BFHW]|IDC|IKJ|IRX|ICE|IGY|DFH|DFS|DSN|ADR|ASM|BPX|(?:SYNC)?SORTD?$|SDSF$|FTP$|HEWL$)/;

export type Inventory = ReturnType<typeof takeInventory>;

function listMissing(portfolio: Portfolio, { calls }: ProgramScan, jobs: readonly StepList[]) {
  const copybooks = portfolio.units.flatMap(({ name: needed_by, missing }) =>
    missing.map(({ name, place: { file, line } }) => ({ kind: 'copybook', name, needed_by, file, line })),
  );
  const called = calls
    .filter(({ name, local }) => name !== '' && !local && portfolio.isMissing(name))
    .map(({ name, program, file, line }) => ({ kind: 'program', name, needed_by: program, file, line }));
  const run = jobs.flatMap(({ name: needed_by, steps }) =>
    steps.flatMap(({ program, procedure = '', file, line }) => {
      const name = program ?? procedure;
      // A symbol or a backward reference is not a name.
      if (!/^[\w$#@]+$/.test(name) || SYSTEM_NAME.test(name) || (program && portfolio.runBy(name))) return [];
      return { kind: program ? 'program' : 'procedure', name, needed_by, file, line };
    }),
  );
  return [...copybooks, ...called, ...run];
}

function whyNotRunnable(portfolio: Portfolio, unit: Unit): string | null {
  const { obstacle } = portfolio.closureOf(unit);
  return obstacle ? english(obstacle) : null;
}

/** All that `scan` reports, in the shape that `--json` prints. Paths are relative to `root`. */
export function takeInventory(root: string, portfolio: Portfolio, scan: ProgramScan, jcl: JclLibrary) {
  const { units, files } = portfolio;
  const users = groupBy(units, ({ copybooks }) => copybooks.filter((path) => !isSupplied(path)));
  const { jobs, procedures } = outlineJcl(jcl);
  return {
    schema_version: SCHEMA_VERSION,
    programs: units.map((unit) => ({
      name: unit.name,
      file: relative(root, unit.path),
      kind: portfolio.isStub(unit) ? 'stub' : portfolio.isSubprogram(unit) ? 'subprogram' : 'main',
      embedded: unit.embedded.map(({ language }) => language),
      copybooks: unit.copybooks.filter((path) => !isSupplied(path)).map((path) => relative(root, path)),
      called_by: portfolio.callersOf(unit),
      cannot_run: whyNotRunnable(portfolio, unit),
    })),
    copybooks: [...new Set([...files.copybooks, ...users.keys()])].sort().map((path) => ({
      file: relative(root, path),
      used_by: (users.get(path) ?? []).map(({ name }) => name),
    })),
    jobs,
    procedures,
    files: scan.files,
    calls: scan.calls,
    fields: scan.fields,
    warnings: scan.warnings,
    missing: listMissing(portfolio, scan, jobs),
    unreadable: files.unreadable.map(({ path, reason }) => ({ file: relative(root, path), reason: english(reason) })),
  };
}
