import type { TraceEvent } from '../../contracts/feedback.js';
import type { TracedOperand, TracedStatement } from '../../contracts/traced-statement.js';

/** Bytes in the program's storage, as they were when a statement started. */
export interface Stretch {
  readonly address: number;
  readonly bytes: Buffer;
}

export interface Value extends Stretch {
  readonly operand: TracedOperand;
}

export interface Decision {
  readonly step: Step;
  readonly branch: number;
}

/** One execution of one statement. */
export interface Step {
  /** Its place in the run. */
  readonly at: number;
  readonly statement: TracedStatement;
  readonly values: Value[];
  /** How many bytes the program had written before it, to files and to standard output together. */
  readonly written: number;
  /** The decisions under which it ran, the outermost first. */
  readonly under: readonly Decision[];
  /** The way that it went, if it is a decision. For a loop, the latest. */
  taken?: Decision;
}

/** The step that put out what differs, and the bytes of storage that it took that from, where the difference is in one place. */
export interface Output {
  readonly step: Step;
  readonly stretch?: Stretch;
}

/** A paragraph that waits for what it has performed or called. */
interface Frame {
  readonly paragraph: number;
  readonly under: readonly Decision[];
}

/** Reads the events of the traced build, which runners/legacy/cobol-host/trace.c writes. */
export function readSteps(statements: readonly TracedStatement[], events: readonly TraceEvent[]): Step[] {
  const steps: Step[] = [];
  const owners = new Map(statements.flatMap(({ branches }, number) => branches.map((branch) => [branch, number])));
  const latest = new Map<number, Step>();
  const frames: Frame[] = [];
  const enclosing = (number: number | undefined): Decision[] =>
    number === undefined ? [] : [...enclosing(statements[number]?.parent), latest.get(number)?.taken ?? []].flat();

  for (const event of events) {
    const [first, second] = event.values;
    const figure = first?.kind === 'number' ? Number(first.value) : 0;
    const last = steps.at(-1);
    if (event.site < 0) {
      const operand = last?.statement.operands.filter(({ use }) => use !== 'constant')[last.values.length];
      const bytes = second?.kind === 'text' ? second.bytes : Buffer.alloc(0);
      if (operand) last?.values.push({ operand, address: figure, bytes });
    } else if (event.wrapped) {
      const step = latest.get(owners.get(event.site) ?? -1);
      if (step) step.taken = { step, branch: event.site };
    } else {
      const statement = statements[event.site];
      if (!statement) continue;
      // No paragraph performs itself, so to be back in one that waits is to have returned to it.
      const returned = frames.findLastIndex(({ paragraph }) => paragraph === statement.paragraph);
      if (returned >= 0) frames.length = returned;
      const under = [...(frames.at(-1)?.under ?? []), ...enclosing(statement.parent)];
      const step = { at: steps.length, statement, values: [], written: figure, under };
      steps.push(step);
      latest.set(event.site, step);
      if (statement.invokes) frames.push({ paragraph: statement.paragraph, under });
    }
  }
  return steps;
}
