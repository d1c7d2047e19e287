import type { Case } from '../../contracts/case.js';
import type { Difference, Finding } from '../../contracts/evidence.js';
import type { Trial } from '../../contracts/observation.js';
import { type Reason, reason } from '../../contracts/reason.js';
import type { Texts } from '../../java/java-workbench.js';
import { isLarge, spread } from '../case-size.js';
import type { LabCase } from '../port-lines/lab-cases.js';
import { type LineSetting, openInquiry } from '../port-lines/name-lines.js';
import type { PortLab } from '../port-lines/port-lab.js';
import type { PortLabs } from '../port-lines/port-labs.js';
import type { Inquiry } from '../port-lines/trace-evidence.js';

/** How many of the search's cases a change must get right before it is worth a whole verification. */
const FROM_CORPUS = { files: 800, tables: 60, process: 10 };
const CONSTANTS_TRIED = 16;
const MAX_SAID = 3;

export interface OpenFinding {
  readonly id: string;
  readonly finding: Finding;
}

/** What a whole new verification made of a patch. `findings` are the defects that the patched port has. */
export type Verified<Passed> =
  { readonly passed: Passed } | { readonly why: Reason; readonly findings: readonly Finding[] };

export function placesIn(differences: readonly Pick<Difference, 'output' | 'field'>[]): string[] {
  const places = differences.map(({ output, field }) => [output, field].filter(Boolean).join(' '));
  return [...new Set(places)].slice(0, MAX_SAID);
}

/** Holds changes of a port to the findings of one program, and to the cases that the search kept. */
export class RepairBench {
  readonly findings: OpenFinding[];
  private trials: Trial[] = [];
  private readonly inquiries = new Map<OpenFinding, Inquiry | undefined>();

  constructor(
    readonly setting: LineSetting,
    private readonly labs: PortLabs,
    findings: readonly OpenFinding[],
  ) {
    this.findings = [...findings];
  }

  /** `differing` are the cases of the search that showed a difference. */
  async prepare(differing: readonly Case[]): Promise<void> {
    const { bench, corpus, model } = this.setting;
    const hosted = model.database ? FROM_CORPUS.tables : FROM_CORPUS.files;
    const most = bench.runMode === 'process' ? FROM_CORPUS.process : hosted;
    const usable = (cases: readonly Case[]): Case[] =>
      spread(
        cases.filter((one) => !isLarge(one) && !one.after),
        most,
      );
    this.trials = (await bench.tryAll([...usable(differing), ...usable(corpus)])).map(({ trial }) => trial);
  }

  /** Adds what a verification found in a patched port, so that no later patch repeats the mistake. */
  async learn(findings: readonly Finding[]): Promise<void> {
    for (const finding of findings) {
      const [shown] = finding.recording === undefined ? await this.setting.bench.tryAll([finding.input]) : [];
      if (shown?.trial.target.ending !== 'exit') continue;
      this.trials.unshift(shown.trial);
      this.findings.push({ id: 'a further finding', finding: { ...finding, target: shown.trial.target } });
      this.inquiries.clear();
    }
  }

  private async runAgain({ lab, target }: Inquiry, cases: readonly LabCase[]): Promise<LabCase[] | undefined> {
    const runs = await lab.run(cases.map(({ trial }) => trial));
    return runs.length < cases.length ? undefined : runs.flatMap((run) => (run ? [target.caseOf(lab, run)] : []));
  }

  private async build(lab: PortLab, texts: Texts): Promise<Reason | undefined> {
    const errors = await lab.change(texts);
    if (errors.length === 0 && (await lab.load([]))) return undefined;
    const said = errors.slice(0, MAX_SAID).map(({ file, line, message }) => `${file}:${line}: ${message}`);
    return reason('fix-does-not-compile', { said: said.join('; ') });
  }

  private async open(open: OpenFinding): Promise<Inquiry | undefined> {
    const { setting, labs, inquiries, trials: more } = this;
    if (!inquiries.has(open))
      inquiries.set(open, await openInquiry(setting, labs, open.finding, { more, constants: CONSTANTS_TRIED }));
    return inquiries.get(open);
  }

  /** A finding and its cases, as they are in the port with these texts. */
  async inquire(open: OpenFinding, texts: Texts): Promise<Inquiry | Reason> {
    const inquiry = await this.open(open);
    if (!inquiry) return reason('fix-needs-sources');
    if (texts.size === 0) {
      await inquiry.lab.change(texts);
      return inquiry;
    }
    const refusal = await this.build(inquiry.lab, texts);
    if (refusal) return refusal;
    const [own, ...others] = (await this.runAgain(inquiry, [inquiry.own, ...inquiry.others])) ?? [];
    return own ? { ...inquiry, own, others } : reason('fix-still-differs', { places: 'return-code' });
  }

  /** Why the port with these texts is not worth a whole verification, if it is not. */
  async whyWrong(texts: Texts): Promise<Reason | undefined> {
    const built = new Set<PortLab>();
    for (const open of this.findings) {
      const inquiry = await this.open(open);
      if (!inquiry) continue;
      const { lab, target, own, others } = inquiry;
      const refusal = built.has(lab) ? undefined : await this.build(lab, texts);
      if (refusal) return refusal;
      built.add(lab);
      const cases = [own, ...others].filter((one) => one.before.length === 0 || target.showsIn(one));
      const runs = await lab.run(cases.map(({ trial }) => trial));
      const wrong = runs.flatMap((run, at) => {
        const differences = run ? target.caseOf(lab, run).before : [];
        const hasCrashed = differences.some(({ kind }) => kind === 'abend' || kind === 'hang');
        return cases[at]?.before.length === 0 || hasCrashed ? differences : differences.filter(target.isOwn);
      });
      if (wrong.length > 0) return reason('fix-still-differs', { places: placesIn(wrong) });
    }
    return undefined;
  }
}
