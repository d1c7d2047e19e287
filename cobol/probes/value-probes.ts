import type { OperandSource, Site } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';
import { rewritesOf } from '../mainframe/corrections.js';
import { expandName } from '../procedure/conditions.js';
import type { Condition, Expression, Reference, Relation, Span, Test } from '../procedure/tree.js';
import { operandsOfTest, partsOf, testsOf } from '../procedure/walk.js';
import { lineage, recordOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { comparisonOf } from '../semantics/lower.js';
import type { Readings } from '../semantics/step.js';
import type { Value } from '../semantics/value.js';
import { mark, markTrue, onlyIf } from './markers.js';
import { printLiteral, printName } from './print-tokens.js';
import { printValue } from './print-value.js';
import type { Substitute } from './rewrites.js';
import { undefinedInComparison } from './undefined-behaviour-probes.js';

/** Of a long list of level-88 values, this many are probed. The generator knows them all. */
const MAX_VALUES = 16;

/** The values of a longer list are probed only where the name holds, or the run is traced. */
const FEW_VALUES = 3;
const SIGNS: Record<Relation, number[]> = { '=': [0], '<>': [-1, 1], '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1] };

export type SourceOf = (operand: Expression, other: Expression | undefined) => OperandSource | null;

/** cobc keeps these as it does an index, and compares them only with numbers. */
const INDEX_REGISTERS = ['RETURN-CODE', 'SORT-RETURN', 'TALLY', 'NUMBER-OF-CALL-PARAMETERS'];

/** Writes the probes that report operands, and numbers their sites. */
export class ValueProbes {
  /** The branch that the condition being probed leads to. */
  arm?: number;
  private isNegated = false;

  constructor(
    readonly program: Program,
    private readonly sites: Site[],
    private readonly sourceOf: SourceOf = () => null,
  ) {}

  text(span: Span, substitute?: Substitute): string[] {
    return rewritesOf(this.program).print(span, substitute);
  }

  addSite(site: Site): number {
    return this.sites.push(site) - 1;
  }

  /** Whether evaluating it once more is harmless, and gives a value that the host can read. */
  isObservable(expression: Expression): boolean {
    return partsOf(expression).every((part) => {
      if (part.kind === 'function') return !part.user && part.name !== 'RANDOM' && part.name !== 'ADDRESS OF';
      if (part.kind === 'literal') return part.literal.kind !== 'figurative' || part.literal.name !== 'NULL';
      return part.kind !== 'reference' || part.item?.type?.kind !== 'address';
    });
  }

  operand(expression: Expression): string[] {
    if (expression.kind === 'literal') {
      return ['LOCKSTEP-OPERAND =', ...printLiteral(expression.literal, this.program.decimalComma)];
    }
    const [name = ''] = expression.kind === 'reference' && !expression.item ? expression.name : [];
    const isIndex = this.program.names.isIndex(name) || INDEX_REGISTERS.includes(name);
    const computed = expression.kind === 'arithmetic' || isIndex;
    return computed ? this.computed(this.text(expression)) : ['LOCKSTEP-OPERAND =', ...this.text(expression)];
  }

  computed(pieces: readonly string[]): string[] {
    return ['LOCKSTEP-NUMBER = ( (', ...pieces, ') + LOCKSTEP-ZERO )'];
  }

  value(value: Value): string[] {
    return printValue(value, (span) => this.text(span));
  }

  /** An operand that the host gets with all its digits. */
  exact(value: Value): string[] {
    return this.computed(this.value(value));
  }

  /** As `operand`, with the precision that it has where it stands. */
  typed(value: Value): string[] {
    return value.kind === 'operand' && !value.floatDigits ? this.operand(value.source) : this.exact(value);
  }

  /** An item's name with every qualifier that it has. */
  qualified(item: DataItem): string[] {
    const file = this.program.files.find(({ records }) => records.includes(recordOf(item)));
    const names = [...lineage(item).map(({ name }) => name), ...(file ? [file.name] : [])];
    return names.flatMap((name, depth) => (name === 'FILLER' ? [] : [`${depth > 0 ? 'OF ' : ''}${printName(name)}`]));
  }

  /** What the search needs in order to make a test hold or fail. */
  steering(signs: readonly number[], left: Expression, right?: Expression): Pick<Site, 'arm' | 'holds' | 'sources'> {
    return {
      arm: this.arm,
      holds: [-1, 0, 1].filter((sign) => signs.includes(sign) !== this.isNegated),
      sources: [this.sourceOf(left, right), right ? this.sourceOf(right, left) : null],
    };
  }

  comparison(
    left: readonly string[],
    right: readonly string[],
    steering: ReturnType<ValueProbes['steering']>,
  ): string[] {
    return [mark('comparison', this.addSite({ kind: 'comparison', ...steering })), 'OR', ...left, 'OR', ...right];
  }

  private namedValues(reference: Reference): string[][] {
    const { condition, subscripts } = reference;
    const expanded = condition && condition.parent.name !== 'FILLER' && expandName(reference, condition);
    if (!expanded || condition.parent.type?.kind === 'address') return [];
    const indexes = subscripts.length > 0 ? ['(', ...subscripts.flatMap((subscript) => this.text(subscript)), ')'] : [];
    const subject = ['LOCKSTEP-OPERAND =', ...this.qualified(condition.parent), ...indexes];
    const tests = testsOf(expanded)
      .slice(0, MAX_VALUES)
      .filter((test) => test.kind === 'relation');
    const probes = tests.map(({ left, operator, right }) =>
      this.comparison(subject, this.operand(right), this.steering(SIGNS[operator], left, right)),
    );
    if (tests.length <= FEW_VALUES || tests.some(({ operator }) => operator !== '=')) return probes;
    const isWanted = [mark('traced'), 'OR', ...this.testText({ kind: 'name', reference })];
    return [...probes.slice(0, 1), onlyIf(isWanted, probes.slice(1))];
  }

  /** The probes that report the operands of a simple condition. */
  forTest(test: Test): string[][] {
    if (test.kind === 'name') return this.isObservable(test.reference) ? this.namedValues(test.reference) : [];
    if (!operandsOfTest(test).every((operand) => this.isObservable(operand))) return [];
    const comparison = comparisonOf(this.program, test);
    if (comparison) {
      // A function may give text, and prints its own arguments as they must be.
      const side = ({ value }: Readings): string[] =>
        value.kind === 'function' ? this.operand(value.source) : this.typed(value);
      const right = test.kind === 'class' ? ['LOCKSTEP-OPERAND = 0'] : side(comparison.right);
      const [subject = comparison.left.value.source, object] = operandsOfTest(test);
      const steering = this.steering(SIGNS[comparison.operator], subject, object);
      return [...undefinedInComparison(comparison, this), this.comparison(side(comparison.left), right, steering)];
    }
    if (test.kind !== 'class' || test.name === 'OMITTED') return [];
    const steering = this.steering(test.name === 'NUMERIC' ? [0] : [1], test.subject);
    const site = this.addSite({ kind: 'class', name: test.name, ...steering });
    return [[mark('class', site), 'OR', ...this.operand(test.subject)]];
  }

  testText(test: Test): string[] {
    return rewritesOf(this.program).test(test);
  }

  /** The same condition, written out in full, with probes around each of its tests. */
  condition(condition: Condition): string[] {
    if (condition.kind === 'not') {
      this.isNegated = !this.isNegated;
      const inner = this.condition(condition.condition);
      this.isNegated = !this.isNegated;
      return ['NOT (', ...inner, ')'];
    }
    if (condition.kind === 'and' || condition.kind === 'or') {
      const side = (part: Condition): string[] =>
        part.kind === 'or' && condition.kind === 'and' ? ['(', ...this.condition(part), ')'] : this.condition(part);
      return [...side(condition.left), condition.kind.toUpperCase(), ...side(condition.right)];
    }
    const test = condition as Test;
    const probes = this.forTest(test).flatMap((probe) => [...probe, 'OR']);
    return ['(', ...probes, ...this.testText(test), 'AND', markTrue('true', this.sites.length), ')'];
  }
}
