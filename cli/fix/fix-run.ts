import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CommandError } from '../../contracts/command-error.js';
import type { PlannedProgram } from '../../contracts/plan.js';
import { type ProgramSpec, programSpecSchema } from '../../contracts/program-spec.js';
import { english } from '../../contracts/reason.js';
import type { Verdict } from '../../contracts/results.js';
import { UserError } from '../../contracts/user-error.js';
import { defectsAmong, whyNotMended } from '../../findings/repair/judge-check.js';
import type { ModelUse } from '../../findings/repair/mend-by-model.js';
import { mendPort } from '../../findings/repair/mend-port.js';
import { SourceChange } from '../../findings/repair/source-change.js';
import { removePatch, storePatch } from '../../findings/repair/stored-patches.js';
import type { LlmAccess } from '../../plan/config/llm-access.js';
import { LlmService } from '../../search/llm/llm-service.js';
import { MeteredLlm } from '../../search/llm/metered-llm.js';
import { withStageContext } from '../reopen-run.js';
import type { PassedChange, PatchChecker } from './patch-checker.js';
import { type ReportedProgram, reportedFindings } from './reported-run.js';

/** What came of one `diverged` program or job. */
export type FixOutcome = { readonly name: string } & (
  | {
      readonly mended: true;
      /** The whole path of the patch, and its text. */
      readonly patch: string;
      readonly diff: string;
      /** The language model that wrote it, if one did. */
      readonly model?: string;
      /** That of the verification with the patch. */
      readonly verdict: Verdict;
      readonly applied: boolean;
    }
  | { readonly mended: false; readonly reason: string }
);

export interface FixSetting {
  readonly root: string;
  readonly out: string;
  readonly planned: readonly PlannedProgram[];
  readonly checker: PatchChecker;
  readonly access?: LlmAccess;
  progress(program: string, text: string): void;
}

function hasRecordings(spec: ProgramSpec): boolean {
  const parts = Object.values(spec.job?.programs ?? {}).map((one) => programSpecSchema.parse(one));
  return [spec, ...parts].some(({ recordings }) => Object.keys(recordings ?? {}).length > 0);
}

/** Mends the programs of one run, one after another. */
export class FixRun {
  readonly passed = new Map<string, PassedChange & { readonly model?: string }>();
  private readonly llm?: MeteredLlm;

  constructor(private readonly setting: FixSetting) {
    const { access, out } = setting;
    if (!access) return;
    const service = new LlmService(access.settings, access.key, (ms, signal) => sleep(ms, undefined, { signal }));
    const { signal } = new AbortController();
    this.llm = new MeteredLlm(service, access.settings, join(out, 'model-replies'), randomUUID(), signal);
  }

  private async search(program: ReportedProgram, planned: PlannedProgram) {
    const { root, out, checker, access, progress } = this.setting;
    const { name } = program;
    return withStageContext(out, planned, (empty, spec) => {
      const context = { ...empty, inputs: program.inputs, progress: (text: string) => progress(name, text) };
      const stored = defectsAmong(reportedFindings(out, name), spec);
      // A case may have come from a recording that the configuration no longer has.
      const showsValues = !hasRecordings(spec) && stored.every(({ masking }) => masking?.shown.length === 0);
      const model: ModelUse | undefined = this.llm &&
        access && { llm: this.llm, name: access.settings.model, showsValues };
      const findings = stored.map(({ listed, finding }) => ({ id: listed.id, finding }));
      return mendPort({
        context,
        spec,
        findings,
        model,
        verify: (texts) => {
          context.progress('verifying a patch with a new seed');
          return checker.check(new SourceChange(root, texts), [name]);
        },
      });
    });
  }

  /** One defect in shared code, or in a step of a job, makes several programs diverge. */
  private passedAlready(name: string): (PassedChange & { readonly model?: string }) | undefined {
    return [...this.passed.values()].find(({ programs }) =>
      programs.some((one) => one.name === name && !whyNotMended(one)),
    );
  }

  private offer(program: ReportedProgram, passed: PassedChange & { readonly model?: string }): FixOutcome {
    const { out } = this.setting;
    const { name } = program;
    const { change, seed, programs, model } = passed;
    const { verdict = 'inconclusive', cases } = programs.find((one) => one.name === name)?.outcome ?? {};
    const mended = defectsAmong(reportedFindings(out, name), programSpecSchema.parse(program.spec));
    const findings = mended.map(({ listed }) => listed.id);
    const { diff } = change;
    const patch = storePatch(out, program, change.patch, {
      diff,
      findings,
      model,
      seed,
      verdict,
      cases: cases?.compared ?? 0,
    });
    this.passed.set(name, passed);
    return { name, mended: true, patch, diff, model, verdict, applied: false };
  }

  async mend(program: ReportedProgram): Promise<FixOutcome> {
    const { name } = program;
    removePatch(this.setting.out, name);
    const known = this.passedAlready(name);
    if (known) return this.offer(program, known);
    const planned = this.setting.planned.find((one) => one.name === name);
    if (!planned) return { name, mended: false, reason: 'It is no longer in the portfolio' };
    try {
      const mending = await this.search(program, planned);
      if ('why' in mending) return { name, mended: false, reason: english(mending.why) };
      return this.offer(program, { ...mending.passed, model: mending.model });
    } catch (error) {
      if (error instanceof UserError && !(error instanceof CommandError))
        return { name, mended: false, reason: error.message };
      throw error;
    }
  }
}
