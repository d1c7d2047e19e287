// The compiled programs are the oracle. Each path's witness is run on both, and so is each input that may show a defect.
import type { TrialComparer } from '../compare/trial-comparer.js';
import type { Case } from '../contracts/case.js';
import { isDefect } from '../contracts/evidence.js';
import { hasEnded, type Trial } from '../contracts/observation.js';
import { type Reason, reason } from '../contracts/reason.js';
import { constructOf } from '../contracts/register/register.js';
import { observed } from '../runners/legacy/legacy-side.js';
import type { Legacy, Port } from '../runners/sides.js';
import type { CaseSpace } from '../search/case-space.js';
import { Explorer } from '../search/explorer.js';
import { firstMismatch, type Prediction, realCobolOutcome, realPortOutcome } from './prediction.js';

export interface RealSides {
  readonly legacy: Legacy;
  readonly port: Port;
  readonly comparer: TrialComparer;
  readonly space: CaseSpace;
  /** The search's kept cases, from which it is learnt which form each record must have. */
  readonly kept: readonly Case[];
}

export class Replayer {
  /** The branches that the witnesses have taken. */
  readonly branches = new Set<number>();
  /** A valid case on which the real programs differ. */
  found?: Trial;
  /** Where a model was wrong. No proof stands after that. */
  mismatch?: Reason;
  private explorer?: Explorer;

  constructor(private readonly sides: RealSides) {}

  /** The case as the search would have it, if it is valid and still shows a defect whatever unset storage holds. */
  private async confirm(given: Case): Promise<Trial | undefined> {
    const { space, legacy, port, comparer, kept } = this.sides;
    const isValid = given.files.every((rows, file) =>
      rows.every(({ bytes, layout }) =>
        space.fieldsOf(file, layout).every((domain) => domain.accepts(domain.of(bytes))),
      ),
    );
    if (!isValid) return undefined;
    if (!this.explorer) {
      this.explorer = new Explorer(space, legacy.probed, () => false);
      await this.explorer.observe(kept);
    }
    const [valid] = (await this.explorer.observe([given])).valid;
    if (!valid) return undefined;
    const { input } = valid;
    const run = observed(valid.run);
    const [target] = await port.run([input]);
    const [fills = []] = await legacy.runsWithOtherInitialBytes([input]);
    const trial = target && { input, legacy: run, other_fills: fills.map(observed), target };
    return trial && comparer.compare(trial).differences.some(isDefect) ? trial : undefined;
  }

  /** Returns why the paths of these witnesses are not closed after all, if they are not. */
  async replay(predictions: readonly Prediction[]): Promise<Reason | undefined> {
    const { legacy, port, comparer, space } = this.sides;
    const { files } = space.model;
    const inputs = predictions.map(({ input }) => input);
    const runs = (await legacy.probed(inputs, { outputs: true, features: false })).map(observed);
    const answers = await port.run(inputs);
    let doubt: Reason | undefined;
    for (const [at, { input, cobol, port: predicted }] of predictions.entries()) {
      const run = runs[at];
      const target = answers[at];
      if (!run || !target) {
        doubt ??= reason('proof-not-replayed');
        continue;
      }
      for (const branch of run.branches) this.branches.add(branch);
      const own = run.doubt ? undefined : firstMismatch(cobol, realCobolOutcome(run, files));
      const other = firstMismatch(predicted, realPortOutcome(target, files));
      if (run.doubt)
        doubt ??= reason('proof-undefined', { construct: constructOf(run.doubt.kind), place: run.doubt.place });
      if (own ?? other)
        this.mismatch ??= reason('proof-model-wrong', { side: own ? 'COBOL' : 'Java', output: own ?? other ?? '' });
      const differs =
        hasEnded(run) && comparer.compare({ input, legacy: run, other_fills: [], target }).differences.some(isDefect);
      if (!differs) continue;
      doubt ??= reason('proof-differs-harmlessly');
      this.found ??= await this.confirm(input);
    }
    return doubt;
  }
}
