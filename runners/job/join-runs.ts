import { FEATURE_KINDS, type ProbedRun, type TraceEvent } from '../../contracts/feedback.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { Job, ProgramModel } from '../../contracts/program-model.js';
import { english, reason } from '../../contracts/reason.js';
import { entryOf } from '../../contracts/register/register.js';
import type { Content, JobRun } from '../../jcl/job-run.js';
import { isReadBack } from '../../resources/kinds.js';
import { givenRows, placesAmong } from './hand-over.js';
import { stretchesInJob } from './job-stretches.js';
import type { Walk } from './step-walker.js';

type Feedback = Omit<ProbedRun, keyof LegacyRun>;

/** As the host makes them: 29 bits, with the kind in the lowest two. */
export function featureOf(kind: (typeof FEATURE_KINDS)[number], ...values: number[]): number {
  const hash = values.reduce((sum, value) => {
    const mixed = Math.imul(sum ^ value, 0x9e3779b1);
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  }, 0x51ed27);
  return ((hash >>> 3) & 0x1ffffffc) | FEATURE_KINDS.indexOf(kind);
}

/** The doubt that a step's utility, or the JCL that decides on the step, has met. */
function doubtOfStep({ steps }: Job, { notes }: JobRun, index: number): LegacyRun['doubt'] {
  const note = notes.find(({ id, step }) => step === index && entryOf(id)?.state === 'not-modelled');
  const step = steps[index];
  return note && step && { kind: note.id, place: `${step.file}:${step.line}` };
}

/** A job abends if a step does, and else ends with the highest return code. It displays what its steps do. */
export function joinRuns(
  model: ProgramModel,
  job: Job,
  walk: Walk<LegacyRun>,
  results: readonly (Content | undefined)[],
): LegacyRun {
  const { endings, error, notes } = walk.state;
  const runs = walk.runs.filter((run) => run !== undefined);
  const failed = endings.findIndex(({ outcome }) => outcome === 'abend' || outcome === 'jcl-error');
  const step = job.steps[failed];
  const stop = runs.findLast(({ ending }) => ending !== 'normal' && ending !== 'abend') ?? walk.runs[failed];
  const why = step && (error ?? reason('step-fails', { program: step.program, step: step.name }));
  const own =
    why &&
    ({
      ending: 'abend',
      code: 0,
      message: english(why),
      coded_message: why,
      place: `${step.file}:${step.line}`,
    } as const);
  const normal = {
    ending: 'normal',
    code: Math.max(0, ...endings.map((one) => one.code)),
    message: '',
    coded_message: undefined,
    place: '',
  } as const;
  const { ending, code, message, coded_message, place } = stop ?? own ?? normal;
  const writers = job.steps.flatMap(({ part = -1 }, index) => {
    const files = job.whole ? (job.parts[part]?.model.files ?? []) : [];
    return files.map((file, at) => ({ file, written: walk.runs[index]?.files[at] }));
  });
  const branches = new Set<number>();
  const spans: LegacyRun['spans'] = [];
  let displayed = 0;
  for (const [index, run] of walk.runs.entries()) {
    const first = job.parts[job.steps[index]?.part ?? -1]?.first.branch ?? 0;
    for (const branch of run?.branches ?? []) branches.add(branch + first);
    for (const span of run?.spans ?? []) spans.push({ ...span, offset: span.offset + displayed });
    displayed += run?.stdout.length ?? 0;
  }
  const steps = endings.map((one, index) => {
    const doubt = doubtOfStep(job, walk.state, index);
    return { ...one, input: walk.handed[index], run: walk.runs[index], ...(doubt && { doubt }) };
  });
  return {
    ending,
    code,
    message,
    coded_message,
    place,
    doubt: steps.map(({ doubt, run }) => doubt ?? run?.doubt).find(Boolean),
    leeway: runs.map(({ leeway }) => leeway).find(Boolean),
    reached: [...new Set([...runs.flatMap(({ reached = [] }) => reached), ...notes.map(({ id }) => id)])],
    branches: [...branches].sort((a, b) => a - b),
    stdout: Buffer.concat(runs.map(({ stdout }) => stdout)),
    spans,
    files: model.files.map((file, index) => {
      const { print } = file;
      const content = isReadBack(file) ? results[index] : undefined;
      const { records, advancing } = (print && content?.written) || {
        records: print ? [] : [...(content?.records ?? [])],
        advancing: [],
      };
      if (!file.output || !job.whole) return { records, advancing };
      const stretches = stretchesInJob(file, records, writers);
      return { records, advancing, stretches, kept: content?.isKept === true, closed: content?.isClosed === true };
    }),
    steps,
  };
}

function movedUp(event: TraceEvent, first: { site: number; branch: number }): TraceEvent {
  return {
    site: event.site + first.site,
    nth: event.nth,
    // A step reads its own files, and not those of the case.
    record: -1,
    sign: event.sign,
    branch: event.branch < 0 ? event.branch : event.branch + first.branch,
    wrapped: event.wrapped,
    get values() {
      return event.values;
    },
  };
}

/** What the probes of all steps saw, in the numbers of the whole and about the files of the case. */
export function joinFeedback(
  job: Job,
  walk: Walk<ProbedRun>,
  ofUtilities: Pick<Feedback, 'features' | 'events'>,
): Feedback {
  const all = job.steps.flatMap((step, index) => {
    const [run, first] = [walk.runs[index], job.parts[step.part ?? -1]?.first];
    return run && first ? [{ step, index, run, first }] : [];
  });
  const features = [
    ...ofUtilities.features,
    ...walk.state.endings.map(({ outcome, code }, index) => featureOf('decision', index, outcome.length, code)),
  ];
  for (const { step, index, run } of all) {
    // Batches run one program, and differ only in what each finds from those before it.
    const salt = step.batch ? 0 : featureOf('count', index);
    for (const feature of run.features) features.push(feature ^ salt);
    const before = step.batch && index > 0 ? (walk.runs[index - 1]?.branches.length ?? 0) : undefined;
    if (before !== undefined)
      features.push(...run.branches.map((branch) => featureOf('count', branch, Number(before >= run.branches.length))));
  }
  return {
    features,
    decisions: all.flatMap(({ run, first }) =>
      run.decisions.map((value, at) => (at % 2 === 0 ? value + first.decision : value)),
    ),
    mutants: [...new Set(all.flatMap(({ run, first }) => run.mutants.map((mutant) => mutant + first.mutant)))],
    views: all.flatMap(({ step, index, run }) => {
      const handed = walk.handed[index]?.files ?? [];
      const finders = handed.map((_, file) => placesAmong(givenRows(job, step, file, walk.input)));
      return run.views.flatMap(({ file, row, view }) => {
        const record = handed[file]?.[row];
        const at = (record && finders[file]?.(record.bytes, row)) ?? -1;
        return at < 0 ? [] : [{ file: step.dds.find((dd) => dd.file === file)?.source ?? 0, row: at, view }];
      });
    }),
    misses: all.flatMap(({ step, run }) =>
      run.misses.flatMap((miss) => {
        const file = step.dds.find((dd) => dd.file === miss.file)?.source;
        return file === undefined ? [] : [{ ...miss, file }];
      }),
    ),
    events: [
      ...ofUtilities.events,
      ...all.flatMap(({ run, first }) => run.events.map((event) => movedUp(event, first))),
    ],
    operations: all.reduce((sum, { run }) => sum + run.operations, 0),
    work: all.reduce((sum, { run }) => sum + run.work, 0),
    refused: all.some(({ run }) => run.refused) || undefined,
  };
}
