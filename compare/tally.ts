import { recordCount } from '../contracts/case.js';
import type { OutputTally, Tally } from '../contracts/execution.js';
import { unmadeCall } from '../contracts/method-note.js';
import type { Trial } from '../contracts/observation.js';
import type { Branch } from '../contracts/program-model.js';
import { entryOf } from '../contracts/register/register.js';
import { symptomsOf } from './symptoms.js';
import type { TrialResult } from './trial-comparer.js';

/** Adds up what compared cases have shown. */
export class TallyKeeper {
  private cases: number;
  private largest: number;
  private questions: number;
  private readonly branches: Set<number>;
  private readonly outputs: Map<string, OutputTally>;
  private readonly returnCodes: Set<number>;
  private readonly excused: number[];
  private readonly lanes: Tally['lanes'];
  private readonly symptoms: Map<string, number>;

  constructor(
    private readonly all: readonly Branch[],
    start?: Tally,
  ) {
    this.cases = start?.cases ?? 0;
    this.largest = start?.largest ?? 0;
    this.questions = start?.questions ?? 0;
    this.lanes = { invalid: 0, fault: 0, ...start?.lanes };
    this.symptoms = new Map(Object.entries(start?.symptoms ?? {}));
    this.branches = new Set(start?.branches);
    this.outputs = new Map(start?.outputs.map((output) => [output.name, { ...output }]));
    this.returnCodes = new Set(start?.return_codes);
    this.excused = [...(start?.excused ?? [])];
  }

  add({ input, legacy, other_fills, target }: Trial, { differences, written, excused }: TrialResult): void {
    for (const name of new Set(symptomsOf(differences).map((symptom) => symptom.name)))
      this.symptoms.set(name, (this.symptoms.get(name) ?? 0) + 1);
    if (input.fault || input.invalid) {
      this.lanes[input.fault ? 'fault' : 'invalid'] += 1;
      return;
    }
    if (input.question || unmadeCall(target)) {
      this.questions += 1;
      return;
    }
    // What the mainframe does with this case is not known, so it shows nothing even if the sides agree.
    if (entryOf(legacy.doubt?.kind)) return;
    const uncertain = differences.filter((difference) => difference.class === 'legacy-uncertain');
    for (const name of written) {
      const output = this.outputs.get(name) ?? { name, written: 0, uncertain: 0 };
      output.written += 1;
      output.uncertain += Number(uncertain.some((difference) => difference.output === name));
      this.outputs.set(name, output);
    }
    // Where the sides differ and the legacy side's very path is in doubt, nothing has been shown about that path.
    const pathInDoubt =
      legacy.doubt !== undefined ||
      other_fills.some(({ branches }) => `${branches}` !== `${legacy.branches}`) ||
      uncertain.some(({ output }) => output === 'return-code');
    if (uncertain.length > 0 && pathInDoubt) return;
    this.cases += 1;
    this.largest = Math.max(this.largest, recordCount(input));
    for (const [rule, count] of excused.entries()) this.excused[rule] = (this.excused[rule] ?? 0) + count;
    if (legacy.ending === 'normal') this.returnCodes.add(legacy.code);
    for (const branch of legacy.branches) {
      const { abend_only, reach } = this.all[branch] ?? {};
      if (legacy.ending === 'normal' || abend_only || reach === 'fault_only') this.branches.add(branch);
    }
  }

  get tally(): Tally {
    const ascending = (numbers: Set<number>): number[] => [...numbers].sort((a, b) => a - b);
    return {
      cases: this.cases,
      largest: this.largest,
      questions: this.questions,
      lanes: this.lanes,
      branches: ascending(this.branches),
      outputs: [...this.outputs.values()],
      return_codes: ascending(this.returnCodes),
      excused: this.excused,
      symptoms: Object.fromEntries(this.symptoms),
    };
  }
}
