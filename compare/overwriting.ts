// Whether a port may fail rather than overwrite an output that an earlier run left.
import type { TargetConfig } from '../contracts/config.js';
import type { Difference } from '../contracts/evidence.js';
import type { ProgramSpec } from '../contracts/program-spec.js';

type Spec = Pick<ProgramSpec, 'job' | 'from_jobs'>;

/** What the JCL says of an output. Each batch has a file of its own, which has `#` and a number after its name. */
export function factsOfFile({ from_jobs }: Pick<Spec, 'from_jobs'>, dd: string) {
  return from_jobs?.files[dd.replace(/#\d+$/, '').toUpperCase()];
}

/** Undefined if neither the configuration nor the JCL says. In a job, only a dataset that is OLD or SHR is ever stale. */
export function mustOverwrite(spec: Spec, { overwrites }: TargetConfig, dd: string): boolean | undefined {
  return overwrites ?? (spec.job ? true : factsOfFile(spec, dd)?.reused);
}

/** What is to be said of a port that has left the stale content of these outputs. The rest follows from that. */
export function refusalOf(
  spec: Spec,
  target: TargetConfig,
  left: readonly string[],
  differences: readonly Difference[],
): Difference[] {
  const duties = left.map((dd) => mustOverwrite(spec, target, dd));
  const shown = differences.find(({ kind, output }) => kind === 'stale-output' || output === 'return-code');
  if (shown?.class !== 'port-defect' || duties.includes(false)) return [];
  return [duties.includes(undefined) ? { ...shown, class: 'open-question', question: 'overwriting' } : shown];
}
