import { randomBytes } from 'node:crypto';
import { isSamePlace } from '../compare/symptoms.js';
import type { Comparison, Difference, Finding, StoredFinding } from '../contracts/evidence.js';
import type { LegacySources } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { legacyStyle } from '../records/conventions.js';
import type { CaseSpace } from '../search/case-space.js';
import { CaseMasker, MASKS } from '../trials/masking/case-masker.js';
import { isExposed } from '../trials/masking/exposed-findings.js';
import { wordsOf } from '../trials/masking/secret-fields.js';
import { withheld } from '../trials/masking/withhold.js';
import { onPlatformOf } from '../trials/stored-case.js';
import { isStillValid } from './still-valid.js';
import type { Shown, TrialBench } from './trial-bench.js';

/** An earlier finding, and how its case differs now. */
export interface Standing {
  readonly id: string;
  readonly difference: Difference;
}

/** What the cases of the findings of earlier runs show now. */
export interface Revisit {
  /** Those that still differ, so that a defect stays reported even if this search does not come upon it. */
  readonly suspects: Comparison['suspects'];
  readonly mended: string[];
  /** Defects that show only with recorded values, which may no longer be shown. */
  readonly withheld: Standing[];
  /** The id of the earlier finding that differed as this one does, where only one did. */
  idOf(finding: Finding): string | undefined;
}

interface Means {
  readonly bench: TrialBench;
  readonly space: CaseSpace;
  readonly spec: ProgramSpec;
  readonly sources: LegacySources;
}

function differenceIn(shown: Shown | undefined, before: Difference): Difference | undefined {
  return shown?.symptoms.find(({ difference }) => isSamePlace(difference, before))?.difference;
}

/** The case under a masking that keeps its difference. The key is thrown away. */
async function masked({ bench, space, spec, sources }: Means, { trial }: Shown, before: Difference) {
  // The cases that a service answered first would stay unmasked.
  if (trial.input.after) return undefined;
  const { model } = space;
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const masker = new CaseMasker({ model, spec, style, names: wordsOf(sources) }, space, () => randomBytes(32));
  for (let mask = 0; mask < MASKS; mask += 1) {
    const { files } = masker.release(trial.input, new Set(), mask);
    const [shown] = await bench.tryAll([{ ...trial.input, files }]);
    if (differenceIn(shown, before)) return shown;
  }
  return undefined;
}

export async function revisit(means: Means, stored: readonly StoredFinding[]): Promise<Revisit> {
  const found: Omit<Revisit, 'idOf'> = { suspects: [], mended: [], withheld: [] };
  const standing: Standing[] = [];
  const current = stored.map((one) => onPlatformOf(means.space.model, one));
  for (const one of current.filter((each) => isStillValid(means.space, each))) {
    const { id } = one.listed;
    const [before] = one.finding.differences;
    const [real] = await means.bench.tryAll([one.finding.input]);
    if (!real || !before) continue;
    const now = differenceIn(real, before);
    if (!now) {
      found.mended.push(id);
      continue;
    }
    standing.push({ id, difference: now });
    const shown = isExposed(one, means.spec) ? await masked(means, real, before) : real;
    const difference = differenceIn(shown, before);
    if (shown && difference) found.suspects.push({ difference, trials: [shown.trial] });
    else if (now.class === 'port-defect') found.withheld.push({ id, difference: withheld(now) });
  }
  const idOf = ({ differences: [first] }: Finding): string | undefined => {
    const [twin, rival] = standing.filter(({ difference }) => first && isSamePlace(difference, first));
    return rival ? undefined : twin?.id;
  };
  return { ...found, idOf };
}

/** Each withheld defect gives its id to an open finding in its place, or else is one itself. */
export function withWithheld(
  findings: readonly Finding[],
  defects: readonly Standing[],
  writeUp: (difference: Difference) => Finding,
): Finding[] {
  const all = [...findings];
  for (const { id, difference } of defects) {
    const at = all.findIndex(
      ({ differences: [first], accepted }) => first && accepted === undefined && isSamePlace(first, difference),
    );
    const twin = all[at];
    if (twin) all[at] = { ...twin, earlier_id: twin.earlier_id ?? id };
    else all.push({ ...writeUp(difference), earlier_id: id });
  }
  return all;
}
