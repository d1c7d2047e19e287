import type { CompareRule } from '../contracts/config.js';
import type { Difference } from '../contracts/evidence.js';
import type { DataFile, Slot } from '../contracts/program-model.js';
import { type Decimal, isWithin, parseDecimal } from '../records/decimal.js';

/** The user's compare rules, and how often each has applied. */
export class Excuses {
  readonly counts: number[];

  constructor(private readonly rules: readonly CompareRule[]) {
    this.counts = rules.map(() => 0);
  }

  names(rule: CompareRule, dd: string, field: Slot): boolean {
    const name = rule.field.toUpperCase();
    const inFile = rule.file === undefined || rule.file.toUpperCase() === dd.toUpperCase();
    return inFile && (field.name === name || field.name.startsWith(`${name}(`) || field.aliases.includes(name));
  }

  ignores(dd: string, field: Slot): boolean {
    return this.rules.some((rule) => rule.ignore && this.names(rule, dd, field));
  }

  /** Whether the rules leave nothing of a file to compare. */
  ignoresFile({ dd, layouts, written_layouts }: DataFile): boolean {
    const all = [...written_layouts, ...layouts];
    return all.length > 0 && all.every(({ fields }) => fields.every((field) => this.ignores(dd, field)));
  }

  /** The index of the rule that excuses a difference in a field, or -1. The values are given where both are numbers. */
  ruleFor(dd: string, field: Slot, expected?: Decimal, actual?: Decimal): number {
    return this.rules.findIndex((rule) => {
      if (!this.names(rule, dd, field)) return false;
      const tolerance = rule.tolerance === undefined ? undefined : parseDecimal(rule.tolerance);
      if (rule.ignore || !tolerance || !expected || !actual) return rule.ignore === true;
      return isWithin(expected, actual, tolerance);
    });
  }

  count(rule: number): void {
    this.counts[rule] = (this.counts[rule] ?? 0) + 1;
  }
}

/** Whether the user has accepted a difference. Such a one must not count toward a limit on the differences listed. */
export type Stands = (difference: Difference) => boolean;
