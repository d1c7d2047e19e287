import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { kindOf } from '../../resources/kinds.js';
import { RDW } from '../sort/reformatter.js';
import { needsAbend } from '../step-runs.js';
import type { Use, Wired, Wiring } from './wire-steps.js';

/** For records whose length nothing tells. */
const USUAL_LENGTH = 80;

export function writes({ kind }: Use): boolean {
  return kind === 'write' || kind === 'update' || kind === 'load';
}

/** Whether it leaves the records that were there, and adds its own. */
export function appends({ kind, disposition }: Use, { dataset }: Wired): boolean {
  return kind === 'update' || (kind === 'load' && dataset.key !== undefined) || disposition.status === 'MOD';
}

function faultAt(use: Use, { steps }: Wiring, what: Reason): UserError {
  return new UserError(reason('step-fault', { step: steps[use.step]?.name ?? '', what }), use.place);
}

/** A program must agree with the JCL and with the other programs, or its OPEN gives status 39. */
function settleFormat(wired: Wired, wiring: Wiring): void {
  const { dataset, uses } = wired;
  const defined = uses.find(({ stated }) => stated.format)?.stated.format;
  // The DCB of a step that only clears away the dataset of an earlier run says nothing of this one.
  const coded = uses.filter(({ kind, disposition }) => kind !== 'allocate' || !disposition.deletes);
  const recfm = coded.find(({ stated }) => stated.recfm)?.stated.recfm;
  const lrecl = coded.find(({ stated }) => stated.lrecl)?.stated.lrecl;
  const programs = uses.flatMap((use) => (use.program ? [{ use, file: use.program.file }] : []));
  const strict = programs.filter(({ file }) =>
    ['sequential', 'indexed', 'relative', 'gsam'].includes(file.organization),
  );
  const [primary] = programs.flatMap(({ file }) => file.keys);
  dataset.key = primary ? { offset: primary.offset, size: primary.size } : defined?.key;
  dataset.entry_sequenced = defined?.entry_sequenced;
  const byKey = uses.find(({ stated }) => stated.byKey);
  if (byKey && !dataset.key) throw faultAt(byKey, wiring, reason('dataset-key-unknown', { dataset: dataset.name }));
  if (dataset.role === 'fixed') return;
  const named = programs.find(({ file }) => kindOf(file).isFoundByName);
  if (named) {
    Object.assign(dataset, { variable: true, length: Math.max(...programs.map(({ file }) => file.max_length)) });
    return;
  }
  const first = strict.find(({ file }) => !file.print);
  dataset.variable = first?.file.variable ?? (recfm ? /^[VU]/.test(recfm) : (defined?.variable ?? false));
  const stated = lrecl && lrecl - (recfm?.startsWith('V') || (!recfm && dataset.variable) ? RDW : 0);
  dataset.length =
    stated ??
    first?.file.max_length ??
    (defined?.length || Math.max(0, ...programs.map(({ file }) => file.max_length)));
  for (const { use, file } of strict) {
    const isLoose = file.print || (dataset.variable && file.variable) || dataset.name.endsWith('(SYSOUT)');
    if (isLoose || (file.max_length === dataset.length && file.variable === dataset.variable)) continue;
    const describe = (length: number, variable: boolean): Reason =>
      reason(variable ? 'records-variable' : 'records-fixed', { length });
    const step = wiring.steps[first?.use.step ?? 0]?.name ?? '';
    throw faultAt(
      use,
      wiring,
      reason('dataset-formats-differ', {
        program: wiring.steps[use.step]?.program ?? '',
        dd: use.dd,
        own: describe(file.max_length, file.variable),
        other: stated ? reason('format-from-jcl') : reason('format-from-step', { step }),
        dataset: dataset.name,
        given: describe(dataset.length, dataset.variable),
      }),
    );
  }
}

/** Lengths that only a utility's other dataset tells. */
function spreadFormats({ links, datasets, steps, notes }: Wiring): void {
  const spread = (): void => {
    for (const { from, to, flow } of [...links, ...links.toReversed(), ...links]) {
      const { length, variable } = from.dataset;
      if (length > 0 && to.dataset.length === 0) {
        const written = flow(from.dataset);
        Object.assign(to.dataset, { length: written.length, variable: written.variable ?? variable });
      }
      const keepsLength =
        length === 0 &&
        to.dataset.length > 0 &&
        flow(to.dataset).length === to.dataset.length &&
        flow({ ...to.dataset, length: to.dataset.length + 1 }).length > to.dataset.length;
      if (keepsLength) Object.assign(from.dataset, { length: to.dataset.length, variable: to.dataset.variable });
    }
  };
  spread();
  for (const wired of datasets) {
    const own = links.filter(({ from }) => from === wired);
    if (wired.dataset.length > 0 || own.length === 0) continue;
    wired.dataset.length = Math.max(USUAL_LENGTH, ...own.map(({ flow }) => flow(wired.dataset).reach));
    notes.push(reason('dataset-length-assumed', { dataset: wired.dataset.name, length: wired.dataset.length }));
    spread();
  }
  for (const { step, from, to, flow } of links) {
    const { reach, length } = flow(from.dataset);
    if (length > to.dataset.length && !to.dataset.variable)
      notes.push(
        reason('step-cuts-records', {
          step: steps[step]?.name ?? '',
          length,
          kept: to.dataset.length,
          dataset: to.dataset.name,
        }),
      );
    if (reach <= from.dataset.length) continue;
    const values = { step: steps[step]?.name ?? '', reach, dataset: from.dataset.name, length: from.dataset.length };
    throw new UserError(reason('sort-field-beyond-record', values), steps[step]);
  }
}

/** `external` holds the datasets of steps that are skipped, which then come from the case. */
function settleRole(wired: Wired, wiring: Wiring, external: ReadonlySet<string>): void {
  const { dataset, uses } = wired;
  const [first] = uses;
  if (!first || dataset.role === 'fixed') return;
  const isTemporary = dataset.name.startsWith('&&');
  const isNew = (isTemporary || /\(\+\d+\)$/.test(dataset.name)) && !external.has(dataset.name);
  dataset.exists = !isNew && first.disposition.status !== 'NEW' && first.kind !== 'define';
  let [present, holdsInput, isInput]: [boolean | undefined, boolean, boolean] = [dataset.exists, dataset.exists, false];
  let outlasts = !isTemporary;
  for (const [at, use] of uses.entries()) {
    const { status, deletes } = use.disposition;
    const { when } = wiring.steps[use.step] ?? {};
    const alwaysRuns = when?.conditions.length === 0;
    const isAllocated = !use.dd.startsWith('(') && uses[at - 1]?.step !== use.step;
    if (isAllocated && present === false && (status === 'OLD' || status === 'SHR'))
      throw faultAt(
        use,
        wiring,
        reason(at > 0 ? 'dataset-deleted-earlier' : 'dataset-never-made', { dataset: dataset.name, status }),
      );
    if (isAllocated && present === true && status === 'NEW' && alwaysRuns)
      throw faultAt(use, wiring, reason('dataset-exists-already', { dataset: dataset.name }));
    isInput ||= holdsInput && (use.kind === 'read' || (writes(use) && appends(use, wired)));
    const removes = use.kind === 'delete' || (deletes && uses[at + 1]?.step !== use.step);
    if (removes) dataset.deleted = true;
    holdsInput &&= !removes && use.kind !== 'define' && (!writes(use) || appends(use, wired));
    // A step that may be bypassed leaves it open whether the dataset is there.
    present = alwaysRuns || present === !removes ? !removes : undefined;
    const isUsual = when !== undefined && when.within.length === 0 && !needsAbend(when);
    outlasts = !isTemporary && (removes ? !isUsual && outlasts : true);
  }
  const isResult = outlasts && uses.some((use) => writes(use) || !dataset.exists);
  dataset.role = isInput ? (isResult ? 'updated' : 'input') : isResult ? 'result' : 'temporary';
}

/** Works out each dataset's format and role, and throws for a job that could not run as it is written. */
export function settleDatasets(wiring: Wiring, external: ReadonlySet<string>): void {
  for (const wired of wiring.datasets) settleFormat(wired, wiring);
  spreadFormats(wiring);
  for (const wired of wiring.datasets) settleRole(wired, wiring, external);
}
