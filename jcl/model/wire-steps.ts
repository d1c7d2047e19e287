import type { Dataset, Dd, Disposition, JclJob, JclStep, JobStep } from '../../contracts/job.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import type { Reason } from '../../contracts/reason.js';
import { reason, sentences } from '../../contracts/reason.js';
import { type Place, UserError } from '../../contracts/user-error.js';
import { isCards, isSetting, isShared, kindOf } from '../../resources/kinds.js';
import { openUtility, utilityCall } from '../utilities/open-utility.js';
import type { Access, Utility } from '../utilities/utility.js';

/** One step's dealings with one dataset. */
export interface Use {
  readonly step: number;
  readonly dd: string;
  /** With `allocate`, only its DISP has an effect. */
  readonly kind: Access['kind'] | 'update' | 'allocate';
  readonly disposition: Disposition;
  readonly place: Place;
  readonly stated: Pick<Dd, 'recfm' | 'lrecl'> & Pick<Access, 'format' | 'byKey'>;
  /** For a COBOL program, the file as it sees it. */
  readonly program?: { readonly part: number; readonly index: number; readonly file: DataFile };
}

/** A dataset while the job's model is being made. */
export interface Wired {
  readonly dataset: Dataset;
  readonly uses: Use[];
}

/** A utility's copy from one dataset to another. */
export interface Link extends Pick<Utility['links'][number], 'flow'> {
  readonly step: number;
  readonly from: Wired;
  readonly to: Wired;
}

export interface Wiring {
  readonly steps: JobStep[];
  readonly datasets: Wired[];
  readonly links: Link[];
  readonly notes: Reason[];
}

export const KEPT: Disposition = { status: 'SHR', deletes: false, deletes_on_abend: false };
const CARD = 80;
const WORK_DD = /^(SORTWK\w+|SYSUT[3-9]|SYS(UDUMP|ABEND|MDUMP)|CEEDUMP)$/;

const CURES = new Map<string, Reason>([
  ['utility-unsupported', reason('step-cure-skip')],
  ['utility-faulty', reason('step-cure-control-statements')],
]);

/** Gives a fault in a step's control statements its place and its cure. */
export function inStep<T>(step: Pick<JclStep, 'name' | 'program' | 'file' | 'line'>, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const cure = CURES.get(error.code);
    const what = cure ? sentences(error.reason, cure) : error.reason;
    throw new UserError(reason('step-program-fault', { step: step.name, program: step.program, what }), step);
  }
}

export function isSkipped({ name }: Pick<JclStep, 'name'>, skip: readonly string[]): boolean {
  return skip.some((one) => `${name}.`.startsWith(`${one.toUpperCase()}.`));
}

class Wirer implements Wiring {
  readonly steps: JobStep[] = [];
  readonly datasets: Wired[] = [];
  readonly links: Link[] = [];
  readonly notes: Reason[] = [];

  private datasetOf(name: string, cards: readonly string[] | undefined): number {
    const known = this.datasets.findIndex(({ dataset }) => dataset.name === name);
    if (known >= 0) return known;
    const records = cards?.map((card) => Buffer.from(card.padEnd(CARD), 'latin1'));
    const length = Math.max(0, ...(records ?? []).map((record) => record.length));
    const dataset: Dataset = {
      name,
      role: cards ? 'fixed' : 'temporary',
      exists: true,
      records,
      length,
      variable: false,
    };
    return this.datasets.push({ dataset, uses: [] }) - 1;
  }

  /** The base name of a GDG reads all its generations, the newest first. It stands itself for those that no step names. */
  private withGenerations(part: Dd): Dd[] {
    const generations = this.datasets.flatMap(({ dataset: { name } }) => {
      const [, base, number] = /^(.*)\(([+-]?\d+)\)$/.exec(name) ?? [];
      return base !== undefined && base === part.dsn ? [{ name, number: Number(number) }] : [];
    });
    return [...generations.sort((a, b) => b.number - a.number).map(({ name }) => ({ ...part, dsn: name })), part];
  }

  private connect(
    step: JobStep,
    dd: string,
    parts: readonly Dd[],
    use: Pick<Use, 'kind' | 'program'> & Pick<Access, 'format' | 'byKey'>,
  ): void {
    const { kind, program, format, byKey } = use;
    const dummy = parts.findIndex((part) => part.kind === 'dummy');
    // DUMMY ends a concatenation, and only the first of one is written.
    const all = parts.slice(0, dummy < 0 ? undefined : dummy);
    const open = kind === 'read' ? all.flatMap((part) => this.withGenerations(part)) : all.slice(0, 1);
    const uses = open.map((part, at) => {
      const own = `${step.name}.${dd}${at > 0 ? `+${at}` : ''} (${part.kind === 'sysout' ? 'SYSOUT' : 'in-stream'})`;
      const dataset = this.datasetOf(part.dsn ?? own, kind === 'read' ? part.cards : undefined);
      const disposition =
        part.kind === 'dataset' ? part.disposition : ({ ...KEPT, status: part.cards ? 'SHR' : 'NEW' } as const);
      const stated = { recfm: part.recfm, lrecl: part.lrecl, format, byKey };
      this.datasets[dataset]?.uses.push({
        step: this.steps.length,
        dd,
        kind,
        disposition,
        place: part,
        stated,
        program,
      });
      return { dataset, ...disposition };
    });
    const [reads, writes] = [kind === 'read' || kind === 'update', !['read', 'allocate', 'delete'].includes(kind)];
    const twin = step.dds.find(({ name, file }) => name === dd && file === program?.index);
    if (twin) Object.assign(twin, { reads: twin.reads || reads, writes: twin.writes || writes });
    else step.dds.push({ name: dd, file: program?.index, reads, writes, uses });
  }

  private catalogued({ file, line }: JclStep, dsn: string): Dd[] {
    return [{ file, line, kind: 'dataset', dsn, disposition: KEPT }];
  }

  private wireProgram(step: JobStep, written: JclStep, part: number, { files }: ProgramModel): void {
    const shown = written.dds.find(({ name }) => name === 'SYSOUT')?.parts[0]?.dsn;
    if (shown && files.every(({ dd }) => dd !== 'SYSOUT'))
      this.notes.push(reason('step-display-not-written', { step: step.name, dataset: shown }));
    for (const [index, file] of files.entries()) {
      if (isSetting(file)) continue;
      const isNamed = isShared(file) || kindOf(file).isFoundByName;
      const coded = isNamed ? undefined : written.dds.find(({ name }) => name === file.dd.toUpperCase())?.parts;
      const parts = coded ?? (isNamed || file.assigned_to_literal ? this.catalogued(written, file.dd) : undefined);
      // An OPTIONAL file with no DD is absent.
      if (!parts && file.input && file.optional) continue;
      if (!parts && file.input && !isCards(file))
        throw new UserError(
          reason('step-input-dd-missing', { step: step.name, dd: file.dd, program: step.program }),
          written,
        );
      if (!parts && file.output)
        this.notes.push(reason('step-output-dd-missing', { step: step.name, dd: file.dd, program: step.program }));
      const kind = file.input ? (file.output ? 'update' : 'read') : 'write';
      this.connect(step, file.dd, parts ?? [], { kind, program: { part, index, file } });
    }
  }

  private wireUtility(step: JobStep, written: JclStep): void {
    const call = inStep(written, () => utilityCall(written));
    if (!call) throw new Error(`${written.program} is neither a part nor a utility`);
    const utility = inStep(written, () =>
      openUtility(
        call,
        written.dds.map(({ name }) => name),
      ),
    );
    step.utility = call;
    for (const { dd, ...access } of utility.accesses) {
      const parts = dd.startsWith('(')
        ? this.catalogued(written, dd.slice(1, -1))
        : written.dds.find(({ name }) => name === dd)?.parts;
      if (!parts)
        throw new UserError(reason('step-utility-dd-missing', { step: step.name, dd, program: step.program }), written);
      this.connect(step, dd, parts, access);
    }
    const under = (dd: string): Wired[] =>
      step.dds.find(({ name }) => name === dd)?.uses.flatMap(({ dataset }) => this.datasets[dataset] ?? []) ?? [];
    for (const { from: input, to: output, flow } of utility.links)
      for (const from of under(input))
        for (const to of output === undefined ? [from] : under(output))
          this.links.push({ step: this.steps.length, from, to, flow: (format) => inStep(written, () => flow(format)) });
  }

  wire(written: JclStep, part: number | undefined, model: ProgramModel | undefined, skipped: boolean): void {
    const { name, file, line, program, parm, when } = written;
    const step: JobStep = { name, file, line, program, parm, when, part, dds: [] };
    if (skipped) {
      step.utility = { kind: 'skipped', cards: [], symbols: [] };
      this.notes.push(reason('step-skipped', { step: name, program: program || (written.procedure ?? '') }));
    } else if (model && part !== undefined) this.wireProgram(step, written, part, model);
    else this.wireUtility(step, written);
    for (const { name: dd, parts } of skipped ? [] : written.dds) {
      const acts = ({ kind, disposition: { status, deletes } }: Dd): boolean =>
        kind === 'dataset' && (deletes || status === 'NEW' || status === 'MOD');
      const isUsed = step.dds.some((one) => one.name.toUpperCase() === dd);
      if (!isUsed && !WORK_DD.test(dd) && parts.slice(0, 1).some(acts))
        this.connect(step, dd, parts, { kind: 'allocate' });
    }
    this.steps.push(step);
  }
}

/** Ties each step to its datasets. `partOf` gives the index in `parts` of a step that runs a COBOL program. */
export function wireSteps(
  { steps }: JclJob,
  skip: readonly string[],
  parts: readonly ProgramModel[],
  partOf: (step: JclStep) => number | undefined,
): Wiring {
  const wirer = new Wirer();
  for (const step of steps) {
    const part = isSkipped(step, skip) ? undefined : partOf(step);
    wirer.wire(step, part, parts[part ?? -1], isSkipped(step, skip));
  }
  return wirer;
}
