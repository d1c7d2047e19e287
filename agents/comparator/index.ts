import { SuspectList } from '../../compare/suspect-list.js';
import { symptomsOf } from '../../compare/symptoms.js';
import { TallyKeeper } from '../../compare/tally.js';
import type { Comparison } from '../../contracts/evidence.js';
import type { StageHandler } from '../../contracts/handler.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { findArtifact, readArtifact, writeArtifact } from '../../state/artifacts.js';
import { lenientComparer } from '../../trials/acceptance/lenient-comparer.js';
import { TraitReader } from '../../trials/acceptance/traits.js';

/** Compares the trials that the executor kept, field by field, and lists them by symptom. */
const compare: StageHandler = async (context) => {
  const spec = programSpecSchema.parse(context.spec);
  const [model, execution] = [readArtifact(context, 'model'), readArtifact(context, 'execution')];
  const comparer = lenientComparer(model, spec, () => new TraitReader(readArtifact(context, 'sources')));
  const keeper = new TallyKeeper(model.branches, execution.tally);
  const list = new SuspectList();
  for (const trial of execution.trials) {
    const result = comparer.compare(trial);
    keeper.add(trial, result);
    list.add({ trial }, symptomsOf(result.differences));
  }
  // They are not counted, so that a proof adds to no coverage and raises no verdict.
  for (const trial of findArtifact(context, 'proof')?.trials ?? [])
    list.add({ trial }, symptomsOf(comparer.compare(trial).differences));
  const comparison: Comparison = {
    tally: keeper.tally,
    suspects: list.suspects,
  };
  return { artifacts: writeArtifact(context, 'comparison', comparison) };
};

export default compare;
