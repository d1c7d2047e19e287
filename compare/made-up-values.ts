// Lockstep makes up what only the user's own system could tell, such as the job's name. Each fill has other values.

import { type Difference, isDefect } from '../contracts/evidence.js';
import type { LegacyRun, Trial } from '../contracts/observation.js';
import type { Slot } from '../contracts/program-model.js';
import { reason } from '../contracts/reason.js';
import { codePage } from '../records/code-page.js';

/** The compared records or lines of one output of a run. */
export type LinesOf = (run: LegacyRun, output: string) => readonly Buffer[];

/** Whether the COBOL's side has a value here that its system made, such as the id of a message. Any is as good. */
export function isMadeBySystem({ made_by_system }: Slot, value: Buffer, encoding: string): boolean {
  return made_by_system !== undefined && codePage(encoding).decode(value).startsWith(made_by_system);
}

function partOf(lines: readonly Buffer[], { record = 0, span, bytes }: Difference): Buffer | undefined {
  const line = bytes?.expected && lines[record - 1];
  return span ? line?.subarray(span.offset, span.offset + span.size) : line;
}

function changesWithFill(difference: Difference, own: LegacyRun, other: LegacyRun, linesOf: LinesOf): boolean {
  if (other.ending !== own.ending || other.code !== own.code) return true;
  const lines = linesOf(own, difference.output);
  const others = linesOf(other, difference.output);
  if (lines.length !== others.length) return true;
  const part = partOf(lines, difference);
  if (!part) return lines.some((line, at) => !others[at]?.equals(line));
  return !partOf(others, difference)?.equals(part);
}

/** A difference that may come from a made-up value is no defect. Every other stays as it is. */
export function withMadeUpValues(differences: readonly Difference[], trial: Trial, linesOf: LinesOf): Difference[] {
  const { legacy, other_fills } = trial;
  const reached = [legacy, ...other_fills].flatMap((run) => run.reached ?? []);
  if (!reached.includes('made-up-value')) return [...differences];
  const isTested = reached.includes('made-up-test');
  const excuse = reason(isTested ? 'made-up-value-tested' : 'made-up-value-shown');
  const dependsOnOne = (difference: Difference): boolean =>
    isTested || other_fills.some((other) => changesWithFill(difference, legacy, other, linesOf));
  return differences.map((difference) =>
    isDefect(difference) && dependsOnOne(difference)
      ? { ...difference, class: 'legacy-uncertain', excuse, doubt: 'made-up-value' }
      : difference,
  );
}
