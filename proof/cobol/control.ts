// The flow of control within one program.
import type { QualifiedName } from '../../cobol/data/data-item.js';
import { armCondition } from '../../cobol/procedure/conditions.js';
import { Labels, type ParagraphRange } from '../../cobol/procedure/labels.js';
import type { ActionStatement } from '../../cobol/procedure/operands.js';
import type { Arm, Block, Condition, ProcedureRange, Statement } from '../../cobol/procedure/tree.js';
import { testsOf } from '../../cobol/procedure/walk.js';
import type { Program } from '../../cobol/program/program.js';
import { atMost, between, greater } from '../terms/logic.js';
import { currentPath, decide, small } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import { shift } from '../terms/term.js';
import { whole } from '../values/decimal.js';
import { holds, orderData } from './conditions.js';
import { numberOf } from './datum.js';
import type { Operands } from './operands.js';

type Kind<K extends Statement['kind']> = Extract<Statement, { kind: K }>;

/** Why a statement is not followed by the next. A number is the paragraph of a GO TO, and a range is a PERFORM that ends. */
export type Jump =
  number | ParagraphRange | 'next-sentence' | 'perform' | 'cycle' | 'paragraph' | 'section' | 'program';

export interface Actions {
  /** Is told of each statement before it runs. */
  begin(statement: Statement): void;
  countStep(): void;
  /** Whether its phrase applies, or undefined if neither that nor its NOT does. */
  act(statement: ActionStatement): boolean | undefined;
}

const DEEPEST = 120;
const EXITS = { CYCLE: 'cycle', PERFORM: 'perform', PARAGRAPH: 'paragraph', SECTION: 'section' } as const;

const labels = new WeakMap<Program, Labels>();
const armConditions = new WeakMap<Arm, Condition | boolean>();

export class Control {
  private readonly labels: Labels;
  private readonly performs: ParagraphRange[] = [];
  private at = 0;

  constructor(
    private readonly operands: Operands,
    private readonly actions: Actions,
    private readonly isCalled: boolean,
  ) {
    const { program } = operands.instance;
    this.labels = labels.get(program) ?? new Labels(program.procedure.paragraphs);
    labels.set(program, this.labels);
  }

  private get paragraphs() {
    return this.operands.instance.program.procedure.paragraphs;
  }

  run(): void {
    this.performs.length = 0;
    this.flow(this.paragraphs.findIndex(({ declarative }) => !declarative));
  }

  private runParagraph(at: number): Jump | undefined {
    for (const sentence of this.paragraphs[at]?.sentences ?? []) {
      this.at = at;
      const jump = this.block(sentence);
      if (jump !== undefined && jump !== 'next-sentence') return jump;
    }
    return undefined;
  }

  /** As on the mainframe, the end of any PERFORM that has not ended returns from it. */
  private flow(first: number): Jump {
    for (let at = first; this.paragraphs[at]; at++) {
      const jump = this.runParagraph(at);
      if (typeof jump === 'number') {
        at = jump - 1;
        continue;
      }
      if (typeof jump === 'object' || jump === 'program') return jump;
      if (jump === 'perform' || jump === 'cycle') unmodelled('EXIT PERFORM');
      while (
        jump === 'section' &&
        this.paragraphs[at + 1] &&
        this.paragraphs[at + 1]?.section === this.paragraphs[at]?.section
      ) {
        if (this.performs.some(({ last }) => last === at)) unmodelled('EXIT SECTION');
        at += 1;
      }
      const ended = this.performs.findLast(({ last }) => last === at);
      if (ended) return ended;
    }
    return 'program';
  }

  performRange(names: ProcedureRange): Jump | undefined {
    const { at, performs } = this;
    const range = { ...(this.labels.findRange(names, at) ?? unmodelled('PERFORM')) };
    if (performs.length > DEEPEST) throw new Stop('too-long');
    performs.push(range);
    const jump = this.flow(range.first);
    performs.pop();
    this.at = at;
    return jump === range ? undefined : jump;
  }

  private block(block: Block | undefined): Jump | undefined {
    for (const statement of block?.statements ?? []) {
      let jump: Jump | undefined;
      try {
        this.actions.begin(statement);
        jump = this.statement(statement);
      } catch (error) {
        if (error instanceof Stop) error.place ??= `${statement.place.file}:${statement.place.line}`;
        throw error;
      }
      if (jump !== undefined) return jump;
    }
    return undefined;
  }

  private target(name: QualifiedName | undefined): number {
    return (name && this.labels.find(name, this.at))?.first ?? unmodelled('GO TO');
  }

  /** The loop at `depth` of a PERFORM, and those within it. */
  private loop(statement: Kind<'perform'>, depth: number, body: () => Jump | undefined): Jump | undefined {
    const { operands } = this;
    const { until, varying } = statement.loops[depth] ?? unmodelled('PERFORM');
    const inner = statement.loops[depth + 1];
    const isOver = (): boolean => {
      currentPath().site = until;
      return holds(until.condition, operands);
    };
    if (statement.testAfter && inner) unmodelled('TEST AFTER');
    while (statement.testAfter || !isOver()) {
      const jump = inner ? this.loop(statement, depth + 1, body) : body();
      if (jump !== undefined) return jump;
      if (statement.testAfter && isOver()) break;
      const step = varying?.step ? numberOf(operands.datum(varying.step), operands.instance.dialect) : whole(1n);
      if (varying) operands.addTo(varying.counter, step);
      if (inner?.varying) operands.assign(operands.datum(inner.varying.start), inner.varying.counter);
    }
    return undefined;
  }

  private perform(statement: Kind<'perform'>): Jump | undefined {
    const { operands } = this;
    const { range, times, forever, loops } = statement;
    const body = (): Jump | undefined => {
      this.actions.countStep();
      const jump = range ? this.performRange(range) : this.block(statement.body);
      return jump === 'cycle' ? undefined : jump;
    };
    for (const { varying } of loops) if (varying) operands.assign(operands.datum(varying.start), varying.counter);
    let jump = loops.length > 0 ? this.loop(statement, 0, body) : undefined;
    const count = times ? operands.integer(times) : BigInt(loops.length === 0);
    for (let done = 0n; jump === undefined && (forever || decide(greater(count, done))); done++) jump = body();
    return jump === 'perform' ? undefined : jump;
  }

  private searchAll(statement: Kind<'search'>, index: string, count: number): Jump | undefined {
    const { operands } = this;
    const arm = statement.arms[0] ?? unmodelled('SEARCH ALL');
    const tests = testsOf(arm.guard.condition).map((test) =>
      test.kind === 'relation' && test.operator === '=' ? test : unmodelled('SEARCH ALL'),
    );
    const keyed = (statement.table.item?.occurs?.keys ?? []).flatMap(({ name, ascending }) =>
      tests.flatMap((test) =>
        test.left.kind === 'reference' && test.left.name[0] === name[0] ? [{ test, ascending }] : [],
      ),
    );
    if (keyed.length !== tests.length) unmodelled('SEARCH ALL');
    for (let head = 0, tail = count + 1; head < tail - 1; ) {
      const middle = (head + tail) >> 1;
      operands.setRegister(index, BigInt(middle));
      let order = 0;
      for (const { test, ascending } of keyed)
        order ||=
          orderData(operands.datum(test.left), operands.datum(test.right), operands.instance.dialect) *
          (ascending ? 1 : -1);
      if (order === 0) return this.block(arm.body);
      if (order < 0) head = middle;
      else tail = middle;
    }
    return this.block(statement.atEnd);
  }

  private search(statement: Kind<'search'>): Jump | undefined {
    const { operands } = this;
    const { table, varying, arms } = statement;
    const indexes = table.item?.occurs?.indexes ?? [];
    const index = indexes.find((name) => name === varying?.name[0]) ?? indexes[0];
    if (!table.item || !index || (varying && varying.name[0] !== index)) return unmodelled('SEARCH VARYING');
    const count = operands.entriesOf(table.item);
    if (statement.all) return this.searchAll(statement, index, count);
    while (decide(atMost(operands.register(index), BigInt(count)))) {
      const arm = arms.find(({ guard }) => holds(guard.condition, operands));
      if (arm) return this.block(arm.body);
      operands.setRegister(index, shift(operands.register(index), 1n));
    }
    return this.block(statement.atEnd);
  }

  private action(statement: ActionStatement): Jump | undefined {
    const { verb, keywords, phrase, operands } = statement;
    if ((verb === 'GOBACK' || verb === 'EXIT') && operands.length > 0) unmodelled(`${verb} RETURNING`);
    if (verb === 'GOBACK') return 'program';
    if (verb === 'EXIT' && keywords.has('PROGRAM')) return this.isCalled ? 'program' : undefined;
    if (verb === 'EXIT') return Object.entries(EXITS).find(([word]) => keywords.has(word))?.[1];
    const applies = this.actions.act(statement);
    return applies === undefined ? undefined : this.block(applies ? phrase?.on : phrase?.not);
  }

  private statement(statement: Statement): Jump | undefined {
    const { operands } = this;
    switch (statement.kind) {
      case 'action':
        return this.action(statement);
      case 'if':
        return this.block(holds(statement.guard.condition, operands) ? statement.yes : statement.no);
      case 'evaluate': {
        const chosen = statement.arms.find((arm) => {
          const condition = armConditions.get(arm) ?? armCondition(statement.subjects, arm);
          armConditions.set(arm, condition);
          currentPath().site = arm;
          return holds(condition, operands);
        });
        return this.block(chosen?.body ?? statement.other);
      }
      case 'perform':
        return this.perform(statement);
      case 'search':
        return this.search(statement);
      case 'go': {
        const { targets, dependingOn } = statement;
        const choice = dependingOn ? operands.integer(dependingOn) : 1n;
        const isInRange = !dependingOn || decide(between(choice, 1n, BigInt(targets.length)));
        return isInRange ? this.target(targets[small(choice) - 1]) : undefined;
      }
      case 'next-sentence':
        return 'next-sentence';
      default:
        return unmodelled(statement.verb);
    }
  }
}
