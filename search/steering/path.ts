import type { Case } from '../../contracts/case.js';
import type { ProbedRun, SeenValue, TraceEvent } from '../../contracts/feedback.js';
import type { Decimal } from '../../records/decimal.js';
import { subtract } from '../../records/decimal.js';

/** The nth event of a site in a run. */
export type Occurrence = Pick<TraceEvent, 'site' | 'nth'>;

const ZERO: Decimal = { value: 0n, scale: 0 };

export function findEvent(events: readonly TraceEvent[], { site, nth }: Occurrence): TraceEvent | undefined {
  return events.find((event) => event.site === site && event.nth === nth);
}

/** A result, or the difference between the operands of a comparison. */
export function measure(event: TraceEvent | undefined): Decimal | undefined {
  const [a, b = ZERO] = (event?.values ?? []).map((value) => {
    if (value.kind === 'number') return value;
    return value.repeated && value.bytes[0] === 0x30 ? ZERO : null;
  });
  return a && b ? subtract(a, b) : undefined;
}

/** A case with its traced run. */
export class Path {
  private taken?: ReadonlySet<number>;

  constructor(
    readonly input: Case,
    readonly run: ProbedRun,
  ) {}

  takes(branch: number): boolean {
    this.taken ??= new Set(this.run.branches);
    return this.taken.has(branch);
  }

  find(occurrence: Occurrence): TraceEvent | undefined {
    return findEvent(this.run.events, occurrence);
  }

  /** The events of each time that a decision was made. */
  evaluations(isOfDecision: (site: number) => boolean): TraceEvent[][] {
    const evaluations: TraceEvent[][] = [];
    let current: TraceEvent[] = [];
    let sites = new Set<number>();
    for (const event of this.run.events) {
      if (!isOfDecision(event.site)) continue;
      if (current.length === 0 || sites.has(event.site)) {
        current = [];
        sites = new Set();
        evaluations.push(current);
      }
      current.push(event);
      sites.add(event.site);
    }
    return evaluations;
  }
}

/** Runs cases with a trace. A case that is not valid, or that there was no time for, has no path. */
export type Follow = (cases: readonly Case[]) => Promise<(Path | undefined)[]>;

export function spellValue(value: SeenValue | undefined): string {
  return value?.kind === 'number' ? String(value.value) : (value?.bytes.toString('latin1') ?? '');
}

export function spellOperands({ values }: TraceEvent): string {
  return values.map(spellValue).join();
}
