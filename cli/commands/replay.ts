import { basename, join } from 'node:path';
import parse from '../../agents/parser/index.js';
import { describeLegacyEnding } from '../../compare/compare-ending.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import { CommandError } from '../../contracts/command-error.js';
import type { Difference, Finding, StoredFinding } from '../../contracts/evidence.js';
import type { StageContext } from '../../contracts/handler.js';
import { hasEnded } from '../../contracts/observation.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { english } from '../../contracts/reason.js';
import { isStillValid } from '../../findings/still-valid.js';
import { findStored, lastNumber, storedFindingsOf } from '../../findings/stored-findings.js';
import { plainText } from '../../report/formats/document.js';
import { placeOf } from '../../report/pages/differences.js';
import { ENGLISH } from '../../report/text/language.js';
import { CaseSpace } from '../../search/case-space.js';
import { Random } from '../../search/random.js';
import { readArtifact } from '../../state/artifacts.js';
import { withSides } from '../../trials/both-sides.js';
import { isExposed } from '../../trials/masking/exposed-findings.js';
import { onPlatformOf } from '../../trials/stored-case.js';
import { printable } from '../output/terminal.js';
import { ReopenedRun } from '../reopen-run.js';

const SHOWN = 10;

function storedFinding(out: string, given: string): StoredFinding {
  const number = /^(?:defect-)?(\d{1,9})(?:\.md|\.json)?$/.exec(basename(given))?.[1];
  const stored = number && findStored(out, `defect-${Number(number)}`);
  if (stored) return stored;
  const last = lastNumber(out);
  const cure = last > 0 ? `Give one of defect-1 to defect-${last}` : 'That run has no findings';
  throw new CommandError(`there is no finding ${given} in ${out}. ${cure}`);
}

/** How the sides differ on a finding's case, with both as they are now. */
export async function differencesNow(
  asStored: StoredFinding,
  empty: StageContext,
  spec: ProgramSpec,
): Promise<Difference[]> {
  if (isExposed(asStored, spec))
    throw new CommandError(
      `the case of ${asStored.listed.id} may hold recorded values that are now masked. Run \`lockstep verify\` again`,
    );
  const { artifacts } = await parse(empty);
  const inputs = Object.fromEntries(Object.entries(artifacts).map(([name, file]) => [name, join(empty.dir, file)]));
  const context = { ...empty, inputs };
  const model = readArtifact(context, 'model');
  const stored = onPlatformOf(model, asStored);
  if (!isStillValid(new CaseSpace(model, spec, new Random(spec.seed, 'replay')), stored))
    throw new CommandError(
      `the case of ${stored.listed.id} is no longer valid: a record's layout, inputs or fields has changed. Run \`lockstep verify\` again`,
    );
  const { input, differences } = stored.finding;
  const isOfCobol = stored.listed.class === 'legacy-defect';
  return withSides(context, spec, model, { legacy: model.needs_real_files }, async (sides) => {
    const [legacy] = await sides.legacy.probed([input], { outputs: true });
    if (!legacy) throw new Error('The COBOL host gave no answer');
    const ending = english(describeLegacyEnding(legacy));
    if (isOfCobol) return hasEnded(legacy) ? [] : differences.map((one) => ({ ...one, actual: ending }));
    if (!hasEnded(legacy)) throw new CommandError(`the COBOL now fails on this case: ${ending}`);
    const [target, [other_fills = []]] = [
      await sides.port?.runInFreshProcess(input),
      await sides.legacy.runsWithOtherInitialBytes([input]),
    ];
    if (!target)
      throw new CommandError(`${spec.name} no longer has a target that can take this case. Check the configuration`);
    return [
      ...new TrialComparer(model, spec, spec.target ?? {}).compare({ input, legacy, other_fills, target }).differences,
    ];
  });
}

function affects({ differences, also_spoils }: Finding, { output, field }: Difference): boolean {
  return [...differences, ...also_spoils].some((one) => one.output === output && one.field === field);
}

/** Exits with 4 while a finding shows. A case that now fails in some new way is not a pass either. */
export async function replay(given: string, options: { out: string }): Promise<void> {
  const run = new ReopenedRun(options.out);
  const stored = storedFinding(run.out, given);
  const { program, listed, finding } = stored;
  if (finding.recording !== undefined)
    throw new CommandError(`${listed.id} shows only on a whole recording. Run \`lockstep verify\` again`);
  const planned = (await run.plan([program])).find(({ name }) => name === program);
  if (!planned) throw new CommandError(`${program} is no longer in the portfolio`);
  const found = await run.withContext(planned, (context, spec) => differencesNow(stored, context, spec));

  const counted = found.filter((one) => one.class === listed.class || one.class === 'port-defect');
  const others = storedFindingsOf(run.out, program).filter(
    (other) => other.listed.id !== listed.id && other.listed.status !== 'fixed',
  );
  // After a wrong ending the outputs are not compared, so that hides this finding rather than clears it.
  const ownerOf = (one: Difference): StoredFinding | undefined =>
    one.output === 'return-code' || affects({ ...finding, also_spoils: [] }, one)
      ? undefined
      : others.find((other) => other.listed.class === one.class && affects(other.finding, one));
  const own = counted.filter((one) => !ownerOf(one));
  const lines = own
    .slice(0, SHOWN)
    .map((one) => `  ${plainText(placeOf(one, ENGLISH))}: expected '${one.expected}', actual '${one.actual}'`);
  const remaining = [...new Set(counted.flatMap((one) => ownerOf(one)?.listed.id ?? []))];
  const verdict = own.some((one) => affects(finding, one))
    ? 'still reproduces'
    : own.length > 0
      ? 'is not fixed: the sides now differ in another way on its case'
      : `is fixed${remaining.length > 0 ? `, though its case still shows ${remaining.join(', ')}` : ''}`;
  for (const line of [`${listed.id} (${program}) ${verdict}.`, ...lines]) console.log(printable(line));
  process.exitCode = own.length > 0 ? 4 : 0;
}
