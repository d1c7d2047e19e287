import type { Case } from '../contracts/case.js';
import type { ProbedRun, RunLegacy } from '../contracts/feedback.js';
import { hasEnded, type LegacyRun } from '../contracts/observation.js';
import type { CaseSpace } from './case-space.js';

/** Rounds of new cases for the survivors, which all survivors that they reach then share. */
const ROUNDS = 6;

/**
 * Most mutants fall to their first case, so the batches start small. The cases for rare boundaries come late among the
 * kept ones, so the few mutants that are left meet many.
 */
export const EFFORTS = {
  hosted: { keptCases: Number.POSITIVE_INFINITY, batches: [1, 3, 12, 48, 96, 500], casesARound: 256, triesARound: 96 },
  database: { keptCases: 600, batches: [1, 3, 12, 48, 96], casesARound: 128, triesARound: 48 },
  process: { keptCases: 200, batches: [1, 3, 12, 48], casesARound: 48, triesARound: 16 },
};

interface Witness {
  readonly input: Case;
  readonly run: ProbedRun;
}

export interface Hunt {
  readonly space: CaseSpace;
  /** Runs the build with mutants. */
  readonly run: RunLegacy;
  /** Mutations of these cases that are valid and leave nothing in doubt. */
  readonly breed: (parents: readonly Case[]) => Promise<Case[]>;
  /** Whether a comparison with a port would tell the two apart. */
  readonly differ: (original: LegacyRun, mutant: LegacyRun) => boolean;
  readonly isLate: () => boolean;
  readonly effort: (typeof EFFORTS)[keyof typeof EFFORTS];
}

/**
 * Coverage says that a line ran, not that a wrong result would show. This finds, for each mutant of the COBOL, a valid
 * case whose results tell it from the original, first among the kept cases and then among new ones.
 */
export class MutantHunter {
  /** The cases that told a mutant apart. They go to the port. */
  readonly killers = new Set<Case>();
  readonly survivors: Set<number>;
  /** The compound conditions of each kept case. */
  readonly decisions: (readonly number[])[] = [];
  private readonly reaching = new Map<number, Witness[]>();

  constructor(private readonly hunt: Hunt) {
    this.survivors = new Set(hunt.space.model.mutants.keys());
  }

  /** Runs the original on cases, and returns those that reach each survivor. Undefined if the time runs out. */
  private async witness(cases: readonly Case[]): Promise<Map<number, Witness[]> | undefined> {
    const reaching = new Map([...this.survivors].map((mutant): [number, Witness[]] => [mutant, []]));
    for (let at = 0; at < cases.length; at += 64) {
      if (at > 0 && this.hunt.isLate()) return undefined;
      const batch = cases.slice(at, at + 64);
      (await this.hunt.run(batch, { outputs: true })).forEach((run, index) => {
        const input = batch[index];
        if (input && hasEnded(run)) for (const mutant of run.mutants) reaching.get(mutant)?.push({ input, run });
        if (this.reaching.size === 0) this.decisions.push(run.decisions);
      });
    }
    return reaching;
  }

  private async attack(mutant: number, witnesses: readonly Witness[]): Promise<void> {
    const { run, differ } = this.hunt;
    if (witnesses.length === 0) return;
    const runs = await run(
      witnesses.map(({ input }) => input),
      { outputs: true, features: false, mutant },
    );
    const killer = witnesses.find((witness, index) => runs[index] && differ(witness.run, runs[index]));
    if (!killer) return;
    this.killers.add(killer.input);
    this.survivors.delete(mutant);
  }

  /** Returns whether every mutant that is left got its tries. */
  private async attackAll(witnessesOf: (mutant: number) => readonly Witness[]): Promise<boolean> {
    for (const mutant of this.survivors) {
      const witnesses = witnessesOf(mutant);
      if (witnesses.length > 0 && this.hunt.isLate()) return false;
      await this.attack(mutant, witnesses);
    }
    return true;
  }

  /** Tries the survivors on new cases. Returns false if the time ran out first. */
  private async breedAgainst(): Promise<boolean> {
    const { space, breed, isLate, effort } = this.hunt;
    const { random } = space;
    const left = [...this.survivors].filter((mutant) => this.reaching.get(mutant)?.length);
    const parents = Array.from(
      { length: left.length > 0 ? effort.casesARound : 0 },
      () => random.pick(this.reaching.get(random.pick(left) ?? 0) ?? [])?.input,
    );
    if (parents.length > 0 && isLate()) return false;
    const fresh = await this.witness(await breed(parents.filter((parent) => parent !== undefined)));
    return (
      fresh !== undefined && this.attackAll((mutant) => random.sample(fresh.get(mutant) ?? [], effort.triesARound))
    );
  }

  /** Returns whether each mutant was tried, and new cases had ceased to kill any. Only the time can keep it from that. */
  async run(kept: readonly Case[]): Promise<boolean> {
    const { batches, keptCases } = this.hunt.effort;
    const reaching = await this.witness(kept.slice(0, keptCases));
    if (!reaching) return false;
    for (const [mutant, witnesses] of reaching) this.reaching.set(mutant, witnesses);
    let tried = 0;
    for (const size of batches) {
      if (!(await this.attackAll((mutant) => (reaching.get(mutant) ?? []).slice(tried, tried + size)))) return false;
      tried += size;
    }
    for (let [round, idle] = [0, 0]; round < ROUNDS && idle < 2 && this.survivors.size > 0; round += 1) {
      const before = this.survivors.size;
      const isWhole = await this.breedAgainst();
      if (!isWhole) return idle > 0 && this.survivors.size === before;
      idle = this.survivors.size < before ? 0 : idle + 1;
    }
    return true;
  }
}
