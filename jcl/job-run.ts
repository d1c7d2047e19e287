import type { Case } from '../contracts/case.js';
import type { JobStep, StepEnding } from '../contracts/job.js';
import type { Written } from '../contracts/observation.js';
import type { Job } from '../contracts/program-model.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { padded } from '../records/charset.js';
import { entriesReached, stepRuns } from './step-runs.js';
import type { RecordFormat, StepDatasets } from './utilities/utility.js';

/** What a dataset holds, spelt as the legacy side spells it. It is never changed in place. */
export interface Content {
  readonly records: readonly Buffer[];
  /** For a print file, what was written as each side reports it. `records` are then its lines. */
  readonly written?: Written;
  readonly printed?: Buffer;
  /** No step has thrown away what it held before the job. */
  readonly isKept?: boolean;
  /** A step has written it, and none has left it open at an abend. */
  readonly isClosed?: boolean;
  /** The job has defined it as a VSAM dataset, and no record has been written to it. */
  readonly isUnloaded?: boolean;
}

type StepDd = JobStep['dds'][number];

/** How a program has written a file. `extends` is for one whose earlier records it was not handed. */
export interface Writing {
  /** They are only the new records, though the step reads the DD too. */
  readonly isOutput?: boolean;
  readonly extends?: boolean;
  readonly closed?: boolean;
}

const EMPTY: Content = { records: [] };

function appended(before: Content, added: Content): Content {
  if (before.records.length === 0) return added;
  const [a, b] = [before.written, added.written];
  return {
    records: [...before.records, ...added.records],
    written: a && b && { records: [...a.records, ...b.records], advancing: [...a.advancing, ...b.advancing] },
    printed: before.printed && added.printed && Buffer.concat([before.printed, added.printed]),
  };
}

/** The datasets and return codes of one run of a job. Both sides go through it, a step at a time. */
export class JobRun {
  readonly endings: StepEnding[] = [];
  /** The entries of the register that utilities and the JCL have reached, each with its step. */
  readonly notes: { readonly id: string; readonly step: number }[] = [];
  /** Why z/OS would stop the job, if it would. */
  error?: Reason;
  /** A dataset that does not exist is undefined. */
  private contents: (Content | undefined)[];
  /** What they hold if the step that is running abends. */
  private afterAbend: (Content | undefined)[] = [];

  constructor(
    private readonly job: Job,
    input: Pick<Case, 'files'>,
  ) {
    this.contents = job.datasets.map(({ exists, records, file }) =>
      exists
        ? { records: records ?? input.files[file ?? -1]?.map(({ bytes }) => bytes) ?? [], isKept: true }
        : undefined,
    );
  }

  /** A run with the datasets as they are now, on which a step can be tried. */
  copy(): JobRun {
    const copy = new JobRun(this.job, { files: [] });
    copy.contents = [...this.contents];
    return copy;
  }

  holdsSameAs(other: JobRun): boolean {
    return this.contents.every((content, at) => {
      const theirs = other.contents[at]?.records ?? [];
      const own = content?.records ?? [];
      return (
        own === theirs || (own.length === theirs.length && own.every((record, row) => theirs[row]?.equals(record)))
      );
    });
  }

  /** The step that has not yet ended has reached an entry of the register. */
  note(id: string): void {
    this.notes.push({ id, step: this.endings.length });
  }

  contentOf(dataset: number): Content | undefined {
    return this.contents[dataset];
  }

  /** Decides whether the next step runs, and allocates its datasets. One that does not run has ended. */
  begin(step: JobStep): boolean {
    for (const id of entriesReached(step.when, this.endings)) this.note(id);
    if (!stepRuns(step.when, this.endings)) {
      this.endings.push({ outcome: 'bypassed', code: 0 });
      return false;
    }
    for (const { dataset, status } of step.dds.flatMap(({ name, uses }) => (name.startsWith('(') ? [] : uses))) {
      const isThere = this.contents[dataset] !== undefined;
      if (status === 'MOD' || isThere !== (status === 'NEW')) this.contents[dataset] ??= EMPTY;
      else {
        const values = { dataset: this.job.datasets[dataset]?.name ?? '', status, step: step.name };
        this.error ??= reason(isThere ? 'allocation-finds-dataset' : 'allocation-lacks-dataset', values);
      }
    }
    if (this.error) this.endings.push({ outcome: 'jcl-error', code: 0 });
    this.afterAbend = [...this.contents];
    return !this.error;
  }

  /** What a step that abends has not closed is not compared, so neither side hands it on. */
  end(step: JobStep, ending: StepEnding): void {
    const abends = ending.outcome === 'abend';
    if (abends) this.contents = this.afterAbend;
    for (const { dataset, deletes, deletes_on_abend } of step.dds.flatMap(({ uses }) => uses))
      if (abends ? deletes_on_abend : deletes) this.contents[dataset] = undefined;
    this.endings.push(ending);
  }

  read(dd: StepDd | undefined): readonly Buffer[] {
    return dd?.uses.flatMap(({ dataset }) => this.contents[dataset]?.records ?? []) ?? [];
  }

  write(dd: StepDd | undefined, content: Content, how: Writing = {}): void {
    const [use] = dd?.uses ?? [];
    const dataset = use && this.job.datasets[use.dataset];
    if (!use || !dataset) return;
    const { length, variable, key } = dataset;
    const sized = (record: Buffer): Buffer =>
      variable || record.length === length || record.length === 0 ? record : padded(record, length).subarray(0, length);
    const records = length > 0 ? content.records.map(sized) : [...content.records];
    const adds = (use.status === 'MOD' || how.extends) && (!dd?.reads || how.isOutput) && !key;
    const before = (adds && this.contents[use.dataset]) || EMPTY;
    const after = { ...appended(before, { ...content, records }), isKept: before.isKept, isClosed: true };
    this.contents[use.dataset] = after;
    const allocated = this.afterAbend[use.dataset];
    this.afterAbend[use.dataset] = how.closed ? after : allocated && { ...allocated, isClosed: false };
  }

  /** The step's datasets as a utility sees them. */
  filesOf({ dds }: JobStep): StepDatasets {
    const named = (name: string): StepDd | undefined => dds.find((dd) => dd.name === name);
    const datasets = (name: string): number[] => named(name)?.uses.map(({ dataset }) => dataset) ?? [];
    const isUnloaded = (dd: string): boolean => datasets(dd).some((dataset) => this.contents[dataset]?.isUnloaded);
    return {
      isUnloaded,
      define: (dd) => this.write(named(dd), { records: [], isUnloaded: true }),
      exists: (dd) => datasets(dd).every((dataset) => this.contents[dataset] !== undefined),
      format: (dd): RecordFormat => this.job.datasets[datasets(dd)[0] ?? -1] ?? { length: 0, variable: false },
      read: (dd) => this.read(named(dd)),
      write: (dd, records) =>
        this.write(named(dd), { records, isUnloaded: records.length === 0 && isUnloaded(dd) }, { isOutput: true }),
      remove: (dd) => {
        for (const dataset of datasets(dd)) this.contents[dataset] = undefined;
      },
    };
  }
}
