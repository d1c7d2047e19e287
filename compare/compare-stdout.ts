import type { TargetConfig } from '../contracts/config.js';
import type { Difference } from '../contracts/evidence.js';
import type { LegacyRun } from '../contracts/observation.js';
import { codePage } from '../records/code-page.js';
import type { RecordStyle } from '../records/style.js';
import { unequalPairs } from './align.js';
import { UNSET_STORAGE } from './compare-records.js';
import { textKind } from './difference-kind.js';
import { differOnlyInSignStyle, displayedForms } from './signs.js';

/** One character for each byte, with its line feed if it has one. */
interface Line {
  readonly text: string;
  readonly offset: number;
}

type Span = LegacyRun['spans'][number];

const MAX_DIFFERENCES = 200;

function bytesOf(line: Line | undefined): Buffer | undefined {
  return line && Buffer.from(line.text, 'latin1');
}

function spanOf(expected: string, actual: string): Difference['span'] {
  let first = 0;
  while (first < expected.length - 1 && expected[first] === actual[first]) first += 1;
  return { offset: first, size: expected.length - first, first };
}

/** Compares what the COBOL displays with what the port prints. */
export class StdoutComparer {
  readonly isIgnored: boolean;
  private readonly ignored: readonly RegExp[];
  private readonly respellsSigns: boolean;

  constructor(
    private readonly target: TargetConfig,
    private readonly legacy: RecordStyle,
  ) {
    const { stdout } = target;
    this.isIgnored = stdout === 'ignore';
    this.ignored = (typeof stdout === 'object' ? (stdout.ignore_lines ?? []) : []).map(
      (pattern) => new RegExp(pattern),
    );
    this.respellsSigns = (target.sign ?? 'ebcdic') !== legacy.sign;
  }

  private readable(text: string, encoding = this.legacy.encoding): string {
    return codePage(encoding).decode(Buffer.from(text, 'latin1'));
  }

  /** The lines that are compared. */
  linesOf(stdout: Buffer): Line[] {
    const lines = [...stdout.toString('latin1').matchAll(/[^\n]*\n|[^\n]+/g)].map(({ 0: text, index }) => ({
      text,
      offset: index,
    }));
    const isIgnored = ({ text }: Line): boolean =>
      this.ignored.some((pattern) => pattern.test(this.readable(text.replace(/\n$/, ''))));
    return this.ignored.length === 0 ? lines : lines.filter((line) => !isIgnored(line));
  }

  /**
   * Walks a line item by item. Returns the worst thing that sets the port's line apart: nothing but the conventions,
   * where a sign stands, bytes that the program never set, or anything else.
   */
  private classify(
    line: Line,
    actual: string,
    spans: ReadonlyMap<number, Span>,
    otherFill: string | undefined,
  ): Difference['class'] | undefined {
    const { text, offset } = line;
    const { encoding } = this.target;
    if (encoding && this.readable(text) === this.readable(actual, encoding)) return undefined;
    const isUnset = (at: number): boolean => otherFill?.[at] !== text[at];
    let worst: Difference['class'] | undefined;
    let [at, shift] = [0, 0];
    while (at < text.length) {
      const span = spans.get(offset + at);
      const size = Math.min(span?.size ?? 1, text.length - at);
      const [own, theirs] = [text.slice(at, at + size), actual.slice(at + shift, at + shift + size)];
      const form =
        span?.signed && own !== theirs
          ? displayedForms(own).find((candidate) => actual.startsWith(candidate, at + shift))
          : undefined;
      const isRespelt = (index: number): boolean =>
        this.respellsSigns &&
        index > 0 &&
        differOnlyInSignStyle(
          Buffer.from(own.slice(index - 1, index + 1), 'latin1'),
          Buffer.from(own[index - 1] + (theirs[index] ?? ''), 'latin1'),
        );
      const wrong = form
        ? []
        : [...Array(size).keys()].filter((index) => own[index] !== theirs[index] && !isRespelt(index));
      // Past a number that rests on unset storage, not even the columns can be trusted.
      if (wrong.length > 0 && span?.signed && [...Array(size).keys()].some((index) => isUnset(at + index)))
        return 'legacy-uncertain';
      if (!wrong.every((index) => isUnset(at + index))) return 'port-defect';
      worst = wrong.length > 0 ? 'legacy-uncertain' : (worst ?? (form ? 'representation' : undefined));
      shift += form ? form.length - size : 0;
      at += size;
    }
    if (actual.length === text.length + shift) return worst;
    return otherFill?.length === text.length ? 'port-defect' : 'legacy-uncertain';
  }

  compare(legacy: LegacyRun, stdout: Buffer, otherFill: LegacyRun): Difference[] {
    if (this.isIgnored || legacy.stdout.equals(stdout)) return [];
    const [expected, actual, other] = [
      this.linesOf(legacy.stdout),
      this.linesOf(stdout),
      this.linesOf(otherFill.stdout),
    ];
    const pairs = unequalPairs(expected.length, actual.length, (e, a) => expected[e]?.text === actual[a]?.text);
    const shown = (line: Line | undefined): string =>
      line
        ? this.readable(line.text.endsWith('\n') ? line.text.slice(0, -1) : `${line.text} (no line end)`)
        : 'no line';
    const spans = new Map(legacy.spans.filter(({ size }) => size > 0).map((span) => [span.offset, span]));
    const differences: Difference[] = [];
    for (const pair of pairs) {
      const [left, right] = [expected[pair.expected ?? -1], actual[pair.actual ?? -1]];
      const whole = expected.length === other.length ? 'port-defect' : 'legacy-uncertain';
      const found = left && right ? this.classify(left, right.text, spans, other[pair.expected ?? -1]?.text) : whole;
      if (!found || (found !== 'port-defect' && differences.length >= MAX_DIFFERENCES)) continue;
      const kind = !left
        ? 'extra-line'
        : !right
          ? 'missing-line'
          : found === 'representation'
            ? 'sign'
            : textKind(left.text, right.text);
      const excuse = found === 'legacy-uncertain' ? UNSET_STORAGE : undefined;
      differences.push({
        class: found,
        kind,
        output: 'stdout',
        record: (pair.expected ?? pair.actual ?? 0) + 1,
        expected: shown(left),
        actual: shown(right),
        excuse,
        bytes: { expected: bytesOf(left), actual: bytesOf(right) },
        span: left && right && spanOf(left.text, right.text),
      });
      if (found === 'port-defect' && differences.length >= MAX_DIFFERENCES) break;
    }
    return differences;
  }
}
