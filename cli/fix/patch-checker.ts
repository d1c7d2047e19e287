import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import type { StoredFinding } from '../../contracts/evidence.js';
import type { PlannedProgram } from '../../contracts/plan.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { Target } from '../../findings/port-lines/lab-cases.js';
import {
  type CheckedProgram,
  defectsAmong,
  placesOfFindings,
  whyNotMended,
} from '../../findings/repair/judge-check.js';
import type { Verified } from '../../findings/repair/repair-bench.js';
import type { SourceChange } from '../../findings/repair/source-change.js';
import { findArtifact } from '../../state/artifacts.js';
import { withReadLog } from '../../system/input-files.js';
import { withReplacedFiles } from '../../system/replaced-files.js';
import { withSnapshot } from '../../system/snapshot.js';
import { differencesNow } from '../commands/replay.js';
import { planVerify } from '../commands/verify.js';
import { withStageContext } from '../reopen-run.js';
import { runPlan } from '../run-plan.js';
import type { CurrentRun } from './current-run.js';
import { type ReportedProgram, reportedFindings, reportedRun } from './reported-run.js';

/** A change that has passed, with every program whose port it reaches. */
export interface PassedChange {
  readonly change: SourceChange;
  readonly seed: number;
  readonly programs: readonly CheckedProgram[];
}

/** Verifies a portfolio with a change to its Java, in a run folder of its own, and leaves the user's files as they are. */
export class PatchChecker {
  private readonly out: string;
  /** It lies in the cache, so that the new seed's search of the COBOL serves every patch, and `clean` removes it. */
  private readonly folder: string;
  private readonly seed: number;

  /** `planned` are all the programs of the portfolio, with the port as it is. */
  constructor(
    private readonly root: string,
    private readonly run: CurrentRun,
    private readonly planned: readonly PlannedProgram[],
  ) {
    this.out = run.report.out;
    this.folder = join(this.out, 'cache', 'patched', 'run');
    this.seed = run.options.seed + 1;
  }

  private async verifyReached(names: readonly string[]): Promise<readonly ReportedProgram[]> {
    const { root, run, planned, folder, seed } = this;
    const planWith = (more: object) => withReadLog(() => planVerify(root, { ...run.options, ...more }));
    const changed = await planWith({ only: planned.map(({ name }) => name) });
    const keys = new Map(planned.map(({ name, target_key }) => [name, target_key]));
    const reached = changed.plan.programs.filter(
      ({ name, target_key, blocked }) => !blocked && keys.get(name) !== target_key,
    );
    const { plan, launch } = await planWith({
      only: [...new Set([...names, ...reached.map(({ name }) => name)])],
      seed,
    });
    // With these there, the verification also repeats the case of every finding, and keeps their ids.
    rmSync(join(folder, 'findings'), { recursive: true, force: true });
    if (existsSync(join(this.out, 'findings')))
      cpSync(join(this.out, 'findings'), join(folder, 'findings'), { recursive: true });
    const { results, suspended } = await runPlan(plan, { ...launch, out: folder });
    const programs = results && !suspended ? reportedRun(folder)?.programs : undefined;
    if (!programs) throw new CommandError('the verification of a patch was stopped. Run the command again');
    return programs;
  }

  private checked(program: ReportedProgram): CheckedProgram {
    const { name, outcome, spec } = program;
    return {
      name,
      outcome,
      cutShort: findArtifact(program, 'execution')?.cut_short,
      doubt: findArtifact(program, 'judgement')?.inconclusive_reason,
      defects: defectsAmong(reportedFindings(this.folder, name), programSpecSchema.parse(spec)),
    };
  }

  /** A new seed can find what the first missed, and a defect can hide others. Neither is the patch's doing. */
  private async wasThere(stored: StoredFinding): Promise<boolean> {
    const { program, listed, finding } = stored;
    if (reportedFindings(this.out, program).some((one) => one.listed.id === listed.id)) return true;
    const planned = this.planned.find(({ name }) => name === program);
    const [lead] = finding.differences;
    if (!planned || !lead) return false;
    if (listed.class === 'legacy-defect') return true;
    try {
      const before = await withStageContext(this.out, planned, (context, spec) =>
        differencesNow(stored, context, spec),
      );
      return before.some((one) => new Target(lead).isOwn({ ...one, step: undefined }));
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  }

  /** Whether a change mends all of these programs, and brings nothing new to any that it reaches. */
  async check(change: SourceChange, names: readonly string[]): Promise<Verified<PassedChange>> {
    const file = change.unwritable;
    if (file) return { why: reason('fix-cannot-write', { file }), findings: [] };
    const verifying = () => withReplacedFiles(change.bytes, () => this.verifyReached(names));
    const programs = (await withSnapshot(undefined, verifying)).map((program) => this.checked(program));
    for (const program of programs) {
      const isOwn = names.includes(program.name);
      const before = this.run.report.programs.find(({ name }) => name === program.name)?.outcome.verdict;
      // Another program may keep defects of its own, and one that passed before must be checked as wholly again.
      const mustBeWhole = isOwn || (before === 'matched' && program.defects.length === 0);
      const why = mustBeWhole ? whyNotMended(program) : undefined;
      if (why) return { why, findings: program.defects.map(({ finding }) => finding) };
      for (const stored of reportedFindings(this.folder, program.name)) {
        if (await this.wasThere(stored)) continue;
        const places = placesOfFindings([stored]);
        return { why: reason('fix-brings-finding', { program: program.name, places }), findings: [] };
      }
    }
    return { passed: { change, seed: this.seed, programs } };
  }
}
