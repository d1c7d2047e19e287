// What the tools tell of a run, from the files that it wrote. An agent reads all of it, so it is kept short.
import { join } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import { type ProgramResult, resultsSchema } from '../../contracts/results.js';
import { currentPatch } from '../../findings/repair/stored-patches.js';
import { readStored, readText } from '../../system/read-stored.js';
import { reportedRun } from '../fix/reported-run.js';

function resultsIn(out: string): ProgramResult[] {
  const results = readStored(join(out, 'results.json'), resultsSchema);
  if (!results) throw new CommandError(`there is no report in ${out}. Call verify first, or wait for the run to end`);
  return [...results.programs, ...results.jobs];
}

export function verdictsIn(out: string): object[] {
  return resultsIn(out).map(({ name, verdict, reason, warnings, findings }) => ({
    name,
    verdict,
    reason,
    warnings,
    findings: findings.map(({ id }) => id),
  }));
}

export function findingsIn(out: string, program: string | undefined) {
  const all = resultsIn(out);
  const wanted = all.filter(({ name }) => program === undefined || name.toUpperCase() === program.toUpperCase());
  if (program !== undefined && wanted.length === 0)
    throw new CommandError(`the run in ${out} has no program or job ${program}. Leave it out to see all`);
  return wanted.flatMap(({ name, findings }) =>
    findings.map(({ trace_id: _trace, ...finding }) => ({ program: name, ...finding })),
  );
}

/** One finding with its page, which has the input, both values, and the lines of both sides. */
export function findingIn(out: string, id: string): object {
  const all = findingsIn(out, undefined);
  const finding = all.find((one) => one.id === id);
  if (!finding) throw new CommandError(`the last report in ${out} has no finding ${id}. Call findings with no id`);
  return { ...finding, page: readText(join(out, 'defects', `${finding.id}.md`)) };
}

/** The patches that were checked on the two sides as the last report has them. */
export function patchesIn(out: string): object[] {
  return (reportedRun(out)?.programs ?? []).flatMap((program) => {
    const patch = currentPatch(out, program);
    if (!patch) return [];
    const { file, diff, findings, verdict } = patch;
    return [{ program: program.name, path: join(out, 'fixes', file), diff, findings, verdict }];
  });
}
