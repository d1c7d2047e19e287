import type { Portfolio } from '../cobol/portfolio/portfolio.js';
import type { Unit } from '../cobol/portfolio/survey.js';
import { CommandError } from '../contracts/command-error.js';
import { suggest } from './config/nearest-name.js';
import type { ConfigFile } from './config/read-config.js';
import type { JobPlanner } from './plan-jobs.js';

interface Configured {
  readonly file: ConfigFile;
  /** For each program that the configuration lists, its key there. */
  readonly keys: ReadonlyMap<string, string>;
  readonly jobs: () => JobPlanner;
}

/** A subprogram that nothing calls is judged within no other program. */
function isUncalled(portfolio: Portfolio, unit: Unit): boolean {
  const isCalled = unit.isCalledInSource || portfolio.callersOf(unit).some((name) => name !== unit.name);
  return unit.takesArguments && !isCalled && !portfolio.isStub(unit);
}

/** The programs and the jobs that a run gives a verdict of their own. */
export function selectSubjects(
  portfolio: Portfolio,
  request: { root: string; only?: readonly string[] },
  { file, keys, jobs: jobPlanner }: Configured,
): { units: Unit[]; jobs: string[] } {
  const hasOwnTarget = ({ name }: Unit): boolean => file.config.programs[keys.get(name) ?? '']?.target !== undefined;
  const isNamed = ({ name }: Unit): boolean => request.only?.some((one) => one.toUpperCase() === name) ?? false;
  const runsAlone = (unit: Unit): boolean =>
    !portfolio.isSubprogram(unit) || hasOwnTarget(unit) || isNamed(unit) || isUncalled(portfolio, unit);
  const mains = portfolio.units.filter(runsAlone);
  const jobs = request.only?.flatMap((name) => jobPlanner().named(name) ?? []) ?? Object.keys(file.config.jobs);
  if (portfolio.units.length === 0 && jobs.length === 0)
    throw new CommandError(
      `there is no COBOL program under ${request.root}. Give the folder that holds them, or set legacy.sources`,
    );
  if (mains.length === 0 && jobs.length === 0)
    throw new CommandError(
      `the programs under ${request.root} only call one another. Add a main program, or name one with --only`,
    );
  if (!request.only) return { units: mains, jobs };
  const known = [...mains.map(({ name }) => name), ...jobPlanner().names];
  const wanted = new Set(request.only.map((name) => name.toUpperCase()));
  const unknown = request.only.find(
    (name) => !jobPlanner().named(name) && !mains.some((unit) => unit.name === name.toUpperCase()),
  );
  if (unknown === undefined)
    return {
      units: mains.filter(({ name }) => wanted.has(name)),
      jobs: [...new Set(jobs)],
    };
  throw new CommandError(`--only names ${unknown}, which is no program or job here. ${suggest(unknown, known)}`);
}
