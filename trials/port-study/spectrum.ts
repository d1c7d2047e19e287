import { recordCount } from '../../contracts/case.js';
import { type Difference, isDefect } from '../../contracts/evidence.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { Trial } from '../../contracts/observation.js';
import type { ProbeHits } from '../../runners/port/driver.js';

const MAX_SYMPTOMS = 40;
const FIRST_DIFFERENCES = 6;
/** In a long case nearly everything runs, so only this many of the smallest are looked at closely. */
const SMALLEST = 20;

/** In which cases something ran, in brief: how many, and a sum that is the same only for the same cases. */
interface Pattern {
  count: number;
  sum: number;
}

interface Probe extends Pattern {
  readonly className: string;
  readonly index: number;
  ran: boolean;
}

interface Failures {
  readonly output: string;
  readonly field?: string;
  cases: number;
  readonly counts: Map<Probe, number>;
  readonly smallest: { size: number; hit: readonly Probe[]; branches: readonly number[] }[];
}

export type ProbeName = Pick<Probe, 'className' | 'index'>;

function mark(pattern: Pattern, weight: number): void {
  pattern.count += 1;
  pattern.sum = (pattern.sum + weight) | 0;
}

/** Which of the port's probes ran in which cases, beside what the COBOL did and what differed in them. */
export class Spectrum {
  /** How many probes have run in any case. */
  probesRun = 0;
  private readonly classes = new Map<string, Probe[]>();
  private readonly branches = new Map<number, Pattern>();
  private readonly failures = new Map<string, Failures>();
  private agreeing = 0;

  /** `earlier` has the probes that ran in the rounds before, as `toHex` gave them. */
  constructor(earlier: Readonly<Record<string, string>> = {}) {
    for (const [className, hex] of Object.entries(earlier)) this.take(className, Buffer.from(hex, 'hex'));
  }

  /** Returns the probes that ran, and whether any of them did so for the first time. */
  private take(className: string, bytes: Buffer): { hit: Probe[]; isNew: boolean } {
    let probes = this.classes.get(className);
    if (probes?.length !== bytes.length) {
      probes = [...bytes.keys()].map((index) => ({ className, index, ran: false, count: 0, sum: 0 }));
      this.classes.set(className, probes);
    }
    const hit = probes.filter(({ index }) => bytes[index] === 1);
    const fresh = hit.filter(({ ran }) => !ran);
    for (const probe of fresh) probe.ran = true;
    this.probesRun += fresh.length;
    return { hit, isNew: fresh.length > 0 };
  }

  /** Returns whether the case reached code of the port that none had. */
  add({ input, legacy }: Trial, hits: ProbeHits, differences: readonly Difference[]): boolean {
    const taken = [...hits].map(([className, bytes]) => this.take(className, bytes));
    if (input.fault || input.invalid) return false;
    const defects = differences.filter(isDefect);
    if (defects.length > 0) {
      const hit = taken.flatMap((one) => one.hit);
      const ways = new Set(defects.slice(0, FIRST_DIFFERENCES).flatMap((defect) => this.failuresOf(defect) ?? []));
      for (const failures of ways) {
        failures.cases += 1;
        for (const probe of hit) failures.counts.set(probe, (failures.counts.get(probe) ?? 0) + 1);
        const { smallest } = failures;
        smallest.push({ size: recordCount(input), hit, branches: legacy.branches });
        if (smallest.length > 2 * SMALLEST) smallest.sort((a, b) => a.size - b.size).length = SMALLEST;
      }
    } else if (legacy.ending === 'normal') {
      this.agreeing += 1;
      const weight = Math.imul(this.agreeing ** 2 + 1, 0x9e3779b1) ^ (Math.imul(this.agreeing, 0x85ebca6b) >>> 7);
      for (const { hit } of taken) for (const probe of hit) mark(probe, weight);
      for (const branch of legacy.branches) {
        if (!this.branches.has(branch)) this.branches.set(branch, { count: 0, sum: 0 });
        mark(this.branches.get(branch) as Pattern, weight);
      }
    }
    return taken.some(({ isNew }) => isNew);
  }

  private failuresOf({ output, field }: Difference): Failures | undefined {
    const name = field && withoutSubscripts(field);
    const key = `${output} ${name}`;
    if (!this.failures.has(key) && this.failures.size < MAX_SYMPTOMS)
      this.failures.set(key, { output, field: name, cases: 0, counts: new Map(), smallest: [] });
    return this.failures.get(key);
  }

  /** The classes that have been loaded. */
  get classNames(): string[] {
    return [...this.classes.keys()];
  }

  hasRun({ className, index }: ProbeName): boolean {
    return this.classes.get(className)?.[index]?.ran ?? false;
  }

  /** For each branch of the COBOL that only some cases took, the probes that ran in those very cases. */
  twins(): Map<number, ProbeName[]> {
    const keyOf = ({ count, sum }: Pattern): string => `${count} ${sum}`;
    const alike = new Map<string, Probe[]>();
    for (const probe of [...this.classes.values()].flat())
      if (!alike.get(keyOf(probe))?.push(probe)) alike.set(keyOf(probe), [probe]);
    const telling = [...this.branches].filter(([, { count }]) => count < this.agreeing);
    return new Map(telling.map(([branch, pattern]) => [branch, alike.get(keyOf(pattern)) ?? []]));
  }

  /**
   * For each field that differed, and each probe: `score` is how far it ran just when the field differed (the Ochiai
   * coefficient), and `strays` the share of the smallest such cases in which it parted from its twin in the COBOL.
   */
  suspicions(): { output: string; field?: string; probes: (ProbeName & { score: number; strays: number })[] }[] {
    const twins = [...this.twins()];
    return [...this.failures.values()].map(({ output, field, cases, counts, smallest }) => {
      const strayed = new Map<ProbeName, number>();
      const sample = smallest.toSorted((a, b) => a.size - b.size).slice(0, SMALLEST);
      for (const { hit, branches } of sample) {
        const [ran, taken] = [new Set<ProbeName>(hit), new Set(branches)];
        const parted = twins.flatMap(([branch, own]) => own.filter((probe) => ran.has(probe) !== taken.has(branch)));
        for (const probe of new Set(parted)) strayed.set(probe, (strayed.get(probe) ?? 0) + 1 / sample.length);
      }
      const probes = [...this.classes.values()].flat().map((probe) => {
        const { className, index, count } = probe;
        const failing = counts.get(probe) ?? 0;
        const score = failing && failing / Math.sqrt(cases * (failing + count));
        return { className, index, score, strays: strayed.get(probe) ?? 0 };
      });
      return { output, field, probes };
    });
  }

  toHex(): Record<string, string> {
    const hex = (probes: Probe[]): string => Buffer.from(probes.map(({ ran }) => Number(ran))).toString('hex');
    return Object.fromEntries([...this.classes].map(([className, probes]) => [className, hex(probes)]));
  }
}
