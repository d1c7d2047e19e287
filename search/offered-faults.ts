import type { Case } from '../contracts/case.js';
import type { ProbedRun } from '../contracts/feedback.js';
import type { CaseRunner } from './case-runner.js';

/** Each fault of each command is tried in this many cases, since what follows it may depend on the data. */
const CASES_A_FAULT = 4;
/** Of a command in a loop, the first and the second run of a case get the fault. */
const RUNS_A_CASE = 2;
const CASES_AT_ONCE = 16;
const MAX_SECOND_FAULTS = 8;

/** Turns the faults that the operations of some runs could have had into cases, with no more of each than is useful. */
export class OfferedFaults {
  private readonly tried = new Map<string, number>();

  /** `anyStatus` are those for an operation that names none. */
  constructor(private readonly anyStatus: readonly number[]) {}

  casesFor(input: Case, { offers = [] }: Pick<ProbedRun, 'offers'>): Case[] {
    const here = new Map<string, number>();
    return offers.flatMap(({ operation, site, status: own }) =>
      (own === 0 ? this.anyStatus : [own]).flatMap((status) => {
        const key = `${site} ${status}`;
        const runs = here.get(key) ?? 0;
        const cases = this.tried.get(key) ?? 0;
        if (runs >= RUNS_A_CASE || (runs === 0 && cases >= CASES_A_FAULT)) return [];
        here.set(key, runs + 1);
        if (runs === 0) this.tried.set(key, cases + 1);
        return [{ ...input, fault: { operation, status } }];
      }),
    );
  }
}

/** The same case with one of the commands after its fault failing too, each in the first way that it offers. */
export function withSecondFaults(input: Case, { offers = [] }: Pick<ProbedRun, 'offers'>): Case[] {
  const { fault } = input;
  const later = offers.filter(({ operation, status }) => status > 0 && operation > (fault?.operation ?? Infinity));
  const firsts = later.filter(({ site }, at) => later.findIndex((other) => other.site === site) === at);
  return firsts
    .slice(0, MAX_SECOND_FAULTS)
    .map(({ operation, status }) => ({ ...input, fault: fault && { ...fault, second: { operation, status } } }));
}

/** A conversation has too many operations for each to get every status, so each says which it can have. */
export async function injectOffered(
  runner: CaseRunner,
  sqlCodes: readonly number[],
  isDone: () => boolean,
): Promise<void> {
  const faults = new OfferedFaults(sqlCodes);
  const offering = { offers: true, features: false } as const;
  const inputs = [...new Set([...runner.corpus.cover(), ...runner.corpus.entries()].map(({ input }) => input))];
  const seen = new Set(runner.covered);
  for (let at = 0; at < inputs.length && !isDone() && !runner.isLate(); at += CASES_AT_ONCE) {
    const valid = inputs.slice(at, at + CASES_AT_ONCE);
    const offered = await runner.execute(valid, offering);
    const faulted = valid.flatMap((input, index) => faults.casesFor(input, offered[index] ?? {}));
    const runs = await runner.execute(faulted, offering);
    // Error handling that has not run before has commands of its own.
    const twice = faulted.flatMap((input, index) => {
      const before = seen.size;
      for (const branch of runs[index]?.branches ?? []) seen.add(branch);
      return seen.size > before ? withSecondFaults(input, runs[index] ?? {}) : [];
    });
    await runner.execute(twice, { features: false });
  }
}
