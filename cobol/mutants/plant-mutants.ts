import type { Decision } from '../../contracts/formula.js';
import type { Mutant } from '../../contracts/mutant.js';
import { describeMutant } from '../../contracts/mutant.js';
import { english } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import { mark, markTrue, PROBE_ITEMS } from '../probes/markers.js';
import { printCondition } from '../probes/print-condition.js';
import { type Edits, printLiteral } from '../probes/print-tokens.js';
import { ValueProbes } from '../probes/value-probes.js';
import { GRAMMARS } from '../procedure/keywords.js';
import type { Block, Condition, Guard, Statement, Test } from '../procedure/tree.js';
import { blocksOf, guardsOf, testsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import type { Planting } from './equivalents.js';
import { type Change, conditionChanges, type StatementChange, statementChanges } from './list-changes.js';

/** Each change writes its condition or statement out once more, so the very long ones get none. */
const [MAX_TESTS, MAX_TOKENS] = [16, 400];

/** What the build with mutants holds, over all the programs of an application. */
export interface Planted {
  readonly mutants: Mutant[];
  readonly decisions: Decision[];
  /** One for each mutant. */
  readonly plantings: Planting[];
}

function decisionOf(condition: Condition, tests: readonly Test[]): Decision {
  if (condition.kind === 'not') return ['not', decisionOf(condition.condition, tests)];
  if (condition.kind !== 'and' && condition.kind !== 'or') return tests.indexOf(condition as Test);
  return [condition.kind, decisionOf(condition.left, tests), decisionOf(condition.right, tests)];
}

/**
 * Puts every mutant of a program into one build, each behind a probe that is true only while it is in force. The same
 * build reports how each compound condition was evaluated, for MC/DC.
 */
export class MutantPlanter {
  private readonly printer: ValueProbes;
  private readonly wrapped = new Set<Statement>();

  constructor(
    private readonly program: Program,
    private readonly edits: Edits,
    private readonly planted: Planted,
    /** Whether a valid case can run a statement and still end normally. A change anywhere else could never show. */
    private readonly matters: (statement: Statement) => boolean,
  ) {
    this.printer = new ValueProbes(program, []);
  }

  run(): void {
    const { storageSlot, procedure } = this.program;
    this.edits.insert(storageSlot.at, [storageSlot.headers, ...PROBE_ITEMS]);
    for (const sentence of procedure.paragraphs.flatMap(({ sentences }) => sentences)) this.block(sentence);
  }

  private placeOf(at: number): Required<Place> {
    const { file = '', line = 0, column = 0 } = this.program.source.tokens[at] ?? {};
    return { file, line, column };
  }

  private add(at: number, { span: tokens, ...mutation }: Change, planting: Planting): number {
    this.planted.plantings.push(planting);
    const { file, line } = this.placeOf(at);
    const span = { first: this.placeOf(tokens.from), last: this.placeOf(tokens.to - 1) };
    const change = english(describeMutant(mutation));
    return this.planted.mutants.push({ file, line, change, ...mutation, span }) - 1;
  }

  private block(block: Block): void {
    for (const statement of block.statements) {
      const matters = this.matters(statement);
      const changes =
        matters && statement.to - statement.from <= MAX_TOKENS ? statementChanges(statement, this.program) : [];
      const arms = changes.flatMap((change) => [
        'WHEN',
        mark('mutant', this.add(statement.from, change.change, { ...change, statement, program: this.program })),
        ...this.changed(statement, change),
      ]);
      if (changes.length > 0) this.edits.insert(statement.from, ['EVALUATE TRUE', ...arms, 'WHEN OTHER']);
      const isOwnGuard =
        statement.kind === 'evaluate'
          ? statement.subjects.every(({ kind }) => kind === 'truth')
          : statement.kind !== 'search' || !statement.all;
      if (matters && isOwnGuard) for (const guard of guardsOf(statement)) this.guard(guard, statement);
      for (const inner of blocksOf(statement)) this.block(inner);
      if (changes.length === 0) continue;
      this.edits.insert(statement.to, [...this.closing(statement, false), 'END-EVALUATE']);
      this.wrapped.add(statement);
    }
  }

  /** The words that close a statement and the open ones inside it. Those with mutants of their own are closed already. */
  private closing(statement: Statement, isCopy = true): string[] {
    const last = blocksOf(statement).at(-1)?.statements.at(-1);
    const canBeClosed = blocksOf(statement).length > 0 || GRAMMARS.get(statement.verb)?.phrases.length;
    if (statement.terminated || !canBeClosed) return [];
    return [
      ...(last && (isCopy || !this.wrapped.has(last)) ? this.closing(last, isCopy) : []),
      `END-${statement.verb}`,
    ];
  }

  private changed(statement: Statement, change: StatementChange): string[] {
    const { printer, program } = this;
    if (change.kind === 'drop') return ['CONTINUE'];
    if (change.kind === 'shorten')
      return [...printer.text(statement), 'MOVE SPACE TO', ...printer.text(change.receiver), `( ${change.size} : 1 )`];
    if (change.kind === 'narrow') {
      const receiver = printer.text(change.receiver);
      return [
        ...printer.text(statement),
        ...this.closing(statement),
        'COMPUTE',
        ...receiver,
        '= FUNCTION REM (',
        ...receiver,
        ';',
        change.modulus,
        ') END-COMPUTE',
      ];
    }
    const { from, to, by } = change.substitution;
    const pieces = typeof by === 'string' ? [by] : printLiteral(by, program.decimalComma);
    return [...printer.text(statement, { from, to, pieces }), ...this.closing(statement)];
  }

  private condition(condition: Condition, after: (test: Test) => string[]): string[] {
    return printCondition(condition, (test) => [...this.printer.testText(test), ...after(test)]);
  }

  private guard(guard: Guard, statement: Statement): void {
    const tests = testsOf(guard.condition);
    if (tests.length > MAX_TESTS) return;
    const planting = { kind: 'condition', program: this.program, statement, original: guard.condition } as const;
    const changes = conditionChanges(guard.condition).map(({ condition, change }) => ({
      condition,
      number: this.add(guard.from, change, { ...planting, changed: condition }),
    }));
    let original = this.condition(guard.condition, () => []);
    if (tests.length > 1) {
      const number = this.planted.decisions.push(decisionOf(guard.condition, tests)) - 1;
      const reporting = this.condition(guard.condition, (test) => ['AND', markTrue('held', tests.indexOf(test))]);
      original = ['(', ...reporting, 'AND', markTrue('decided', number), 'OR', mark('decided', number), ')'];
    }
    const mutated = changes.flatMap(({ condition, number }) => [
      mark('mutant', number),
      'AND',
      ...this.condition(condition, () => []),
      'OR',
    ]);
    const none = changes.flatMap(({ number }) => [markTrue('mutant', number), 'AND']);
    this.edits.replacements.set(guard.from, { to: guard.to, pieces: [...mutated, ...none, ...original] });
  }
}
