import { type Reason, reason } from '../../contracts/reason.js';
import { keyOfPlace, type Place } from '../../java/java-tree.js';

/** What each kind of evidence against a line counts for, at its strongest. */
const WEIGHTS = {
  /** An edit there mends the finding's case and those around it, and breaks none. */
  mends: 3,
  /** The port throws there. */
  throws: 1.6,
  /** The differing bytes were made there, or from what was. */
  made: 1.2,
  /** The case is right if a test there goes the other way once. */
  decides: 1,
  /** It runs, or goes one way, in the cases that differ and seldom in others. */
  runs: 1,
  /** An edit there changes the wrong value, and nothing that is right. */
  sways: 0.4,
  /** It has the names and constants of the COBOL's statement. */
  resembles: 0.7,
};
export type Clue = keyof typeof WEIGHTS;

const WORDS = {
  mends: 'line-mends',
  throws: 'line-throws',
  made: 'line-made',
  decides: 'line-decides',
  runs: 'line-runs',
  sways: 'line-sways',
  resembles: 'line-resembles',
} as const satisfies Record<Clue, string>;

export interface RankedLine extends Place {
  readonly score: number;
  readonly why: Reason;
  readonly clues: Readonly<Partial<Record<Clue, number>>>;
}

/** Gathers the evidence against each line of a port. */
export class LineEvidence {
  private readonly lines = new Map<string, Place & { clues: Partial<Record<Clue, number>> }>();

  /** `strength` is from 0 to 1. Of one kind, a line keeps its strongest. */
  add(place: Place, clue: Clue, strength: number): void {
    if (strength <= 0) return;
    const line = this.lines.get(keyOfPlace(place)) ?? { file: place.file, line: place.line, clues: {} };
    line.clues[clue] = Math.max(strength, line.clues[clue] ?? 0);
    this.lines.set(keyOfPlace(place), line);
  }

  /** The likeliest first. */
  ranked(): RankedLine[] {
    const lines = [...this.lines.values()].map((line) => {
      const parts = (Object.keys(WEIGHTS) as Clue[]).map((clue) => ({
        clue,
        part: WEIGHTS[clue] * (line.clues[clue] ?? 0),
      }));
      const { clue } = parts.reduce((best, one) => (one.part > best.part ? one : best));
      return { ...line, score: parts.reduce((sum, { part }) => sum + part, 0), why: reason(WORDS[clue]) };
    });
    return lines.sort((a, b) => b.score - a.score);
  }
}
