import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Case, Row } from '../contracts/case.js';
import type { Job, LegacySources, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { specInJob } from '../jcl/model/step-spec.js';
import { readNumber } from '../records/number.js';
import { isSetting, isShared } from '../resources/kinds.js';
import { type IsRuledOut, JobLegacy } from '../runners/job/job-legacy.js';
import { JobPort } from '../runners/job/job-port.js';
import { StepWalker } from '../runners/job/step-walker.js';
import { type Folders, LegacySide } from '../runners/legacy/legacy-side.js';
import { PortRunner } from '../runners/port/port-runner.js';
import type { Port, ProgramSides } from '../runners/sides.js';
import { CaseSpace } from '../search/case-space.js';
import { Random } from '../search/random.js';
import type { Ported } from './kept-files.js';

/** `inputs` and `fields` say what a program's real data is like, so a case that hands it any other is not real. */
function rulesOf({ model, spec }: ProgramSides): (input: Case) => boolean {
  const space = new CaseSpace(model, spec, new Random(spec.seed, 'handed'));
  const checks = model.files.flatMap((file, index) => {
    const ruled = file.layouts.map((_, layout) => space.fieldsOf(index, layout).filter(({ slot }) => slot.rule));
    const isOrdered = file.sorted_by.length > 0 || file.unique;
    if (isShared(file) || isSetting(file) || (!isOrdered && ruled.flat().length === 0)) return [];
    // A field that holds no number belongs to another kind of record.
    const obeys = ({ bytes, layout }: Row): boolean =>
      (ruled[layout] ?? []).every(
        (domain) =>
          domain.accepts(domain.of(bytes)) ||
          ('digits' in domain.slot.type && readNumber(bytes, domain.slot) === undefined),
      );
    const isInOrder = (rows: readonly Row[]): boolean => {
      const arranged = space.arrange(index, rows);
      return arranged.length === rows.length && arranged.every((row, at) => row === rows[at]);
    };
    return [
      ({ files }: Case): boolean => (files[index] ?? []).every(obeys) && (!isOrdered || isInOrder(files[index] ?? [])),
    ];
  });
  return (input) => !checks.every((check) => check(input));
}

/** The two sides of a job, or of a program's batches. */
export class JobSides {
  readonly legacy: JobLegacy;
  private readonly walker: StepWalker;
  private readonly parts: (Omit<ProgramSides, 'target'> & { port?: PortRunner; folders: Folders })[];
  private whole?: PortRunner;

  constructor(
    private readonly spec: ProgramSpec,
    private readonly model: ProgramModel,
    private readonly job: Job,
    sources: LegacySources,
    private readonly folders: Folders,
  ) {
    this.parts = job.parts.map(({ model: own }, part) => {
      const ownSpec = specInJob(spec, job.steps.find((step) => step.part === part) ?? { program: own.name });
      const scratch = join(folders.scratch, `part-${part}`);
      mkdirSync(scratch);
      // With one port for the whole job, the COBOL takes that port's time zone.
      const legacy = new LegacySide(
        { ...ownSpec, target: ownSpec.target ?? spec.target },
        own,
        sources.parts?.[part] ?? sources,
        { ...folders, scratch },
      );
      return { spec: ownSpec, model: own, legacy, folders: { ...folders, scratch } };
    });
    const rules = job.kind === 'job' ? this.parts.map(rulesOf) : [];
    const isRuledOut: IsRuledOut = (part, input) => rules[part]?.(input) ?? false;
    this.walker = new StepWalker(job, spec.dialect, spec.clock);
    this.legacy = new JobLegacy(model, this.walker, this.parts, isRuledOut);
  }

  async openPort(out: string): Promise<Port | undefined> {
    const { spec, model, job } = this;
    if (!spec.target) return undefined;
    if (spec.job?.whole) {
      this.whole = await PortRunner.open(spec, spec.target, model, out, this.folders);
      return this.whole;
    }
    for (const part of this.parts)
      part.port =
        part.spec.target && (await PortRunner.open(part.spec, part.spec.target, part.model, out, part.folders));
    return new JobPort(model, this.walker, this.parts, this.legacy, job.kind === 'batches' && spec.one_jvm !== false);
  }

  get ports(): Ported[] {
    return [{ model: this.model, port: this.whole }, ...this.parts];
  }

  programAt(step: number): ProgramSides | undefined {
    return this.parts[this.job.steps[step]?.part ?? -1];
  }

  async close(): Promise<void> {
    await Promise.all([this.legacy.close(), this.whole?.close(), ...this.parts.map(({ port }) => port?.close())]);
  }
}
