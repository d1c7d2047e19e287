import type { DatabaseModel } from '../../contracts/database.js';
import type { Formula, Guards } from '../../contracts/formula.js';
import type { JobStep } from '../../contracts/job.js';
import type { BranchPlace, Job, ProgramModel, Site, Traits } from '../../contracts/program-model.js';
import { needsAbend } from '../step-runs.js';

/** A formula or a term, with the numbers of its variables moved up. */
function shifted<T>(node: T, by: number): T {
  if (!Array.isArray(node)) return node;
  return (node[0] === 'variable' ? ['variable', node[1] + by] : node.map((part) => shifted(part, by))) as T;
}

/** A site, with the numbers of the branches that it names moved up. */
function siteFrom(site: Site, by: number): Site {
  const moved = (branches: readonly number[]): number[] => branches.map((branch) => branch + by);
  return {
    ...site,
    arm: site.arm === undefined ? undefined : site.arm + by,
    sources: site.sources?.map(
      (one) => one && { ...one, set_same: moved(one.set_same), set_other: moved(one.set_other) },
    ),
  };
}

function placesFrom({ branch_places = [] }: ProgramModel, by: number): BranchPlace[] {
  return branch_places.map(({ first, within }) => ({ first: first + by, within: within.map((branch) => branch + by) }));
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function joinDatabases(parts: readonly ProgramModel[]): DatabaseModel | undefined {
  const all = parts.flatMap(({ database }) => database ?? []);
  const [first] = all;
  const union = <T>(of: (database: DatabaseModel) => readonly T[]): T[] => distinct(all.flatMap(of));
  return (
    first && {
      ...first,
      ddl: { legacy: union(({ ddl }) => ddl.legacy), target: union(({ ddl }) => ddl.target) },
      schemas: union(({ schemas }) => schemas),
      sequences: union(({ sequences }) => sequences),
      statements: all.flatMap(({ statements }) => statements),
      codes: union(({ codes }) => codes),
    }
  );
}

function joinDialects(parts: readonly ProgramModel[]): ProgramModel['dialect'] {
  const all = parts.flatMap(({ dialect }) => dialect ?? []);
  const programs = distinct(all.flatMap((dialect) => dialect.programs));
  const unmodelled = distinct(all.flatMap((dialect) => dialect.unmodelled));
  return all[0] && { ...all[0], programs, unmodelled };
}

/** Where the numbers of each program start among those of the whole. */
export function numberParts(models: readonly ProgramModel[]): Job['parts'] {
  return models.map((model, index) => {
    const total = (list: 'branches' | 'sites' | 'mutants' | 'decisions'): number =>
      models.slice(0, index).reduce((sum, one) => sum + one[list].length, 0);
    return {
      model,
      first: {
        branch: total('branches'),
        site: total('sites'),
        mutant: total('mutants'),
        decision: total('decisions'),
      },
    };
  });
}

/** The site at which a utility's comparisons are reported. Those of the programs come first. */
export function siteOfStep({ sites, job }: ProgramModel, step: number): number {
  return sites.length - (job?.steps.length ?? 0) + step;
}

/** All that the programs of a job have, one after another. `linkOf` gives the job's number for a link of a part. */
export function joinModels(
  parts: readonly ProgramModel[],
  steps: readonly JobStep[],
  linkOf: (part: number, link: number) => number,
): Omit<ProgramModel, 'name' | 'entry' | 'charset' | 'files' | 'links'> {
  const stepsOf = (part: number): JobStep[] => steps.filter((step) => step.part === part);
  const sourcesOf = (part: number, file: number): number[] =>
    stepsOf(part).flatMap(({ dds }) => dds.find((dd) => dd.file === file)?.source ?? []);
  const numbered = numberParts(parts);
  const guards: Guards = { variables: [], branches: [] };
  const traits: Traits = {
    matches: [],
    breaks: [],
    sorts: parts.some((model) => model.traits.sorts),
    reads_clock: parts.some((model) => model.traits.reads_clock),
    capacities: distinct(parts.flatMap((model) => model.traits.capacities ?? [])),
  };
  for (const [part, model] of parts.entries()) {
    const by = guards.variables.length;
    guards.branches.push(
      ...model.branches.map((_, branch) => shifted<Formula>(model.guards.branches[branch] ?? ['and'], by)),
    );
    for (const { field, definition, ...picture } of model.guards.variables) {
      const [file] = field ? sourcesOf(part, field.file) : [];
      guards.variables.push({
        ...picture,
        definition: shifted(definition, by),
        field: field && file !== undefined ? { ...field, file } : undefined,
      });
    }
    for (const { files, link } of model.traits.matches)
      traits.matches.push({
        files: files.flatMap((file) => sourcesOf(part, file).slice(0, 1)),
        link: linkOf(part, link),
      });
    for (const { file: own, link } of model.traits.breaks)
      traits.breaks.push(...sourcesOf(part, own).map((file) => ({ file, link: linkOf(part, link) })));
  }
  const constants = (kind: 'numbers' | 'texts'): string[] => distinct(parts.flatMap((model) => model.constants[kind]));
  return {
    dialect: joinDialects(parts),
    calls: distinct(parts.flatMap(({ calls }) => calls)),
    branches: parts.flatMap(({ branches }, part) =>
      stepsOf(part).every(({ when }) => needsAbend(when))
        ? branches.map((branch) => ({ ...branch, abend_only: true }))
        : branches,
    ),
    branch_places: numbered.flatMap(({ model, first }) => placesFrom(model, first.branch)),
    sites: [
      ...numbered.flatMap(({ model, first }) => model.sites.map((site) => siteFrom(site, first.branch))),
      ...steps.map(() => ({ kind: 'comparison' as const })),
    ],
    mutants: parts.flatMap(({ mutants }) => mutants),
    decisions: parts.flatMap(({ decisions }) => decisions),
    guards,
    constants: { numbers: constants('numbers'), texts: constants('texts') },
    traits,
    database: joinDatabases(parts),
    fault_codes: distinct(parts.flatMap(({ fault_codes = [] }) => fault_codes)),
    needs_real_files: parts.find((model) => model.needs_real_files)?.needs_real_files,
  };
}
