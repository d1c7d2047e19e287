import type { JclJob, JclStep, JobFacts } from '../contracts/job.js';
import { UserError } from '../contracts/user-error.js';
import { unsetSymbolIn } from './operands.js';
import { openUtility, utilityCall } from './utilities/open-utility.js';
import type { Flow } from './utilities/utility.js';

type FileFacts = JobFacts['files'][string];

/** So long that no field of a SORT lies beyond it. */
const ANY_LENGTH = 32_000;
/** With more different PARMs than this, the PARM is made like any other input. */
const MAX_PARMS = 8;

function datasetsOf(step: JclStep, dd: string): string[] {
  return dd.startsWith('(')
    ? [dd.slice(1, -1)]
    : (step.dds.find(({ name }) => name === dd)?.parts.map(({ dsn }) => dsn ?? '') ?? []);
}

function mayWrite({ program, dds }: JclStep, dsn: string): boolean {
  const parts = dds.flatMap((dd) => dd.parts);
  return program !== 'IEFBR14' && parts.some((part) => part.dsn === dsn && part.disposition.status !== 'SHR');
}

/** What holds of records that are in either order. */
function commonOrder(a: Flow['order'], b: Flow['order']): Flow['order'] {
  if (!a || !b) return undefined;
  const { sorted_by, unique } = agreed(
    { sorted_by: [...a.keys], unique: a.unique },
    { sorted_by: [...b.keys], unique: b.unique },
  );
  return { keys: sorted_by, unique };
}

/** The order in which the steps before one leave a dataset, if a SORT made it. */
function orderOf(steps: readonly JclStep[], dsn: string, variable: boolean): Flow['order'] {
  for (const [index, step] of [...steps.entries()].reverse()) {
    const parts = step.dds.flatMap((dd) => dd.parts).filter((part) => part.dsn === dsn);
    try {
      const call = utilityCall(step);
      const links = call
        ? openUtility(
            call,
            step.dds.map(({ name }) => name),
          ).links
        : [];
      const link = links.findLast(({ to }) => to !== undefined && datasetsOf(step, to).includes(dsn));
      // Any other step that has the dataset to itself may write it.
      if (parts.some(({ disposition: { status } }) => status === 'MOD' || (!link && !call && status !== 'SHR')))
        return undefined;
      if (!link) continue;
      const { order, copies } = link.flow({ length: ANY_LENGTH, variable });
      const [source, ...more] = datasetsOf(step, link.from);
      // ICETOOL may copy what it has itself written.
      const isOfEarlierStep = more.length === 0 && links.every(({ to }) => to !== link.from);
      const isCopy = isOfEarlierStep && copies.some(({ from, to, size }) => from + to === 0 && size >= ANY_LENGTH);
      const before = steps.slice(0, index);
      const own = order ?? (source && isCopy ? orderOf(before, source, variable) : undefined);
      // If the step is bypassed, the dataset is as an earlier one left it.
      const isRewritten = step.when.conditions.length > 0 && before.some((earlier) => mayWrite(earlier, dsn));
      return isRewritten ? commonOrder(own, orderOf(before, dsn, variable)) : own;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (parts.length > 0) return undefined;
    }
  }
  return undefined;
}

function factsOf({ steps }: JclJob, index: number): Map<string, FileFacts> {
  const all = steps.slice(0, index + 1).flatMap(({ dds }) => dds.flatMap(({ parts }) => parts));
  const coded = (steps[index]?.dds ?? []).filter(({ parts }) => parts[0]?.kind !== 'dummy');
  return new Map(
    coded.map(({ name, parts: [first, ...more] }) => {
      const same = all.filter((part) => part === first || (part.dsn !== undefined && part.dsn === first?.dsn));
      const [recfm, lrecl] = [same.findLast((part) => part.recfm)?.recfm, same.findLast((part) => part.lrecl)?.lrecl];
      const order =
        first?.dsn && more.length === 0
          ? orderOf(steps.slice(0, index), first.dsn, recfm?.startsWith('V') ?? false)
          : undefined;
      const sorted = { sorted_by: [...(order?.keys ?? [])], unique: order?.unique ?? false };
      const { status, deletes_on_abend } = (first?.kind === 'dataset' && first.disposition) || {};
      const fate = { appended: status === 'MOD' || undefined, deleted_on_abend: deletes_on_abend || undefined };
      return [name, { ...sorted, recfm, lrecl, ...fate, reused: status === 'OLD' || status === 'SHR' }];
    }),
  );
}

function agreed(a: FileFacts, b: FileFacts): FileFacts {
  const differs = a.sorted_by.findIndex((key, at) => JSON.stringify(key) !== JSON.stringify(b.sorted_by[at]));
  return {
    sorted_by: differs < 0 ? a.sorted_by : a.sorted_by.slice(0, differs),
    unique: differs < 0 && a.unique && b.unique && a.sorted_by.length === b.sorted_by.length,
    recfm: a.recfm === b.recfm ? a.recfm : undefined,
    lrecl: a.lrecl === b.lrecl ? a.lrecl : undefined,
    appended: a.appended || b.appended,
    reused: a.reused || b.reused,
    deleted_on_abend: a.deleted_on_abend && b.deleted_on_abend,
  };
}

/** What all the steps that run a program agree on. Undefined if they tell nothing. */
export function jobFacts(jobs: readonly JclJob[], program: string): (JobFacts & { parm?: string }) | undefined {
  const runs = jobs.flatMap((job) =>
    job.steps.flatMap((step, index) => (step.program === program ? [{ step, facts: factsOf(job, index) }] : [])),
  );
  const files = new Map<string, FileFacts>();
  for (const [dd, facts] of runs.flatMap((run) => [...run.facts])) files.set(dd, agreed(files.get(dd) ?? facts, facts));
  const parms = [...new Set(runs.map(({ step }) => step.parm ?? ''))];
  const isKnown = parms.some(Boolean) && parms.length <= MAX_PARMS && !parms.some(unsetSymbolIn);
  if (!isKnown && files.size === 0) return undefined;
  return { files: Object.fromEntries(files), ...(isKnown && (parms.length === 1 ? { parm: parms[0] } : { parms })) };
}
