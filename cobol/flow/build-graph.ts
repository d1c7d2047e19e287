import { isCommand } from '../cics/commands.js';
import type { QualifiedName } from '../data/data-item.js';
import { isImsEntry } from '../ims/program-entry.js';
import { ARITHMETIC_VERBS } from '../procedure/arithmetic.js';
import { armCondition } from '../procedure/conditions.js';
import { Labels, type ParagraphRange } from '../procedure/labels.js';
import {
  type ActionStatement,
  ARGUMENT_ROLES,
  isAction,
  operandsAfter,
  referencesAfter,
} from '../procedure/operands.js';
import type { Block, ProcedureRange, Statement } from '../procedure/tree.js';
import type { Application, Member } from '../program/application.js';
import { isAbendRoutine } from '../program/calls.js';
import { filesAfter } from '../program/file-statements.js';
import type { Program, ProgramFile } from '../program/program.js';
import { isMarkup } from '../semantics/markup-tree.js';
import { isSql } from '../sql/sql-call.js';
import { arithmeticNode, stepping } from './arithmetic-nodes.js';
import { passArguments } from './call-arguments.js';
import { commandNode } from './cics-nodes.js';
import { leavesItsCaller, type Tasks } from './cics-tasks.js';
import { DataNodes } from './data-nodes.js';
import { keepRecord } from './file-contents.js';
import { closeFiles, FILE_VERBS, fileNode, withFrom } from './file-nodes.js';
import {
  ABEND,
  BeyondAnalysis,
  deferred,
  type Exits,
  either,
  type FlowNode,
  landmarkNode,
  NORMAL_END,
} from './flow-node.js';
import type { FieldStarts } from './high-values.js';
import type { KeyMarks } from './key-marks.js';
import { loopNode } from './loop-nodes.js';
import type { Marks } from './marks.js';
import { markupNode } from './markup-nodes.js';
import type { Bindings, Memory } from './memory.js';
import { Operands } from './operands.js';
import { searchNode } from './search-nodes.js';
import { type ServiceFlow, serviceNode } from './service-nodes.js';
import type { SharedCode } from './shared-return.js';
import { type SideTests, TestsWithSides } from './side-tests.js';
import { sortNode } from './sort-nodes.js';
import { type SqlFlow, SqlNodes } from './sql-nodes.js';
import { stringNode } from './string-nodes.js';
import { TestNodes } from './test-nodes.js';
import type { Collation } from './text-order.js';
import { isSelfContained } from './user-functions.js';

/** What the whole graph is built from. */
export interface World {
  readonly application: Application;
  readonly firstBranch: ReadonlyMap<Statement, number>;
  readonly memory: Memory;
  readonly marks: Marks;
  readonly keys: readonly KeyMarks[];
  readonly fieldStarts: FieldStarts;
  readonly collation: Collation;
  readonly faults: boolean;
  /** Present where the graph would be too large with every PERFORM and CALL written out. */
  readonly shared?: SharedCode;
  /** Without it, an SQL statement may end with any SQLCODE. */
  readonly sql?: SqlFlow;
  /** Without it, a call of MQ or DL/I may leave anything in its operands. */
  readonly services?: ServiceFlow;
  readonly sides?: SideTests;
  /** Present under CICS. */
  readonly tasks?: () => Tasks;
  readonly linksApart?: boolean;
}

/** An active PERFORM. The outermost frame is the program itself, and has no exit. */
interface Frame {
  readonly exit?: { readonly paragraph: number; readonly to: FlowNode; readonly origin: object };
  readonly outer?: Frame;
  readonly entries: Map<number, FlowNode>;
}

/** Where a statement stands, and where the jumps that need no name lead from there. */
interface Position {
  readonly frame: Frame;
  readonly paragraph: number;
  readonly sentenceEnd: FlowNode;
  readonly loop?: { readonly leave: FlowNode; readonly cycle: FlowNode };
}

type Kind<K extends Statement['kind']> = Extract<Statement, { kind: K }>;

function callName(program: Program, bindings: Bindings, callers: readonly Program[]): string {
  const addresses = program.procedure.using.map(({ item }) => item && bindings.get(item));
  return `${[...callers, program].map(({ name }) => name)} ${addresses}`;
}

/** The flow graph of one call of one program. Each method builds a node that goes on to `next`. */
export class CallGraph {
  private readonly program: Program;
  private readonly labels: Labels;
  /** Tells this call from any other that has code of its own in the graph. */
  private readonly name: string;
  readonly data: DataNodes;
  readonly tests: TestNodes;

  constructor(
    private readonly world: World,
    private readonly member: Member,
    bindings: Bindings,
    private readonly returnTo: FlowNode,
    private readonly callers: readonly Program[],
  ) {
    this.program = member.program;
    this.name = callName(member.program, bindings, callers);
    this.labels = new Labels(member.program.procedure.paragraphs);
    const operands = new Operands(world.memory, bindings, member.program);
    this.data = new DataNodes(operands, world.marks, !world.faults);
    const parts = [operands, world.marks, member.program.collating ? 'own' : world.collation] as const;
    this.tests = world.sides ? new TestsWithSides(world.sides, ...parts) : new TestNodes(...parts);
    if (callers.includes(member.program)) throw new BeyondAnalysis();
  }

  entry(): FlowNode {
    const { procedure, initial, workingStorage, localStorage, files } = this.program;
    const first = procedure.paragraphs.findIndex((paragraph) => !paragraph.declarative);
    const { memory } = this.world;
    const body = closeFiles(initial ? files : [], memory, this.paragraph(first, { entries: new Map() }));
    const { registers, returnCode } = this.data.operands;
    const kept = this.callers.length > 0 ? [returnCode] : [];
    const unknown = initial || localStorage.length > 0 ? registers : kept;
    const start = unknown.reduce((node, place) => this.data.assign(place, undefined, node), body);
    return this.data.initialise([...(initial ? workingStorage : []), ...localStorage], start);
  }

  private paragraph(index: number, frame: Frame): FlowNode {
    const paragraph = this.program.procedure.paragraphs[index];
    if (!paragraph) return this.returnTo;
    let node = frame.entries.get(index);
    if (!node) {
      node = deferred(() =>
        paragraph.sentences.reduceRight(
          (next, sentence) => this.block(sentence, { frame, paragraph: index, sentenceEnd: next }, next),
          this.paragraphEnd(index, frame),
        ),
      );
      frame.entries.set(index, node);
    }
    return node;
  }

  /** As on the mainframe, the exit of any active PERFORM is live, not only that of the innermost. */
  private paragraphEnd(index: number, frame: Frame): FlowNode {
    if (frame.exit?.paragraph === index) return frame.exit.to;
    const onward = this.paragraph(index + 1, frame);
    const { shared } = this.world;
    if (shared && frame.exit) return either(shared.returnOf(`${this.name} ${index}`).node, onward);
    for (let at = frame.outer; at; at = at.outer) if (at.exit?.paragraph === index) return either(at.exit.to, onward);
    return onward;
  }

  private performRange(range: ParagraphRange | undefined, origin: object, at: Position, next: FlowNode): FlowNode {
    if (!range) throw new BeyondAnalysis();
    const { shared } = this.world;
    if (shared) {
      const back = shared.returnOf(`${this.name} ${range.last}`);
      const frame = { exit: { paragraph: range.last, to: back.node, origin }, entries: new Map() };
      const body = shared.bodyOf(`${this.name} ${range.first} ${range.last}`, () => this.paragraph(range.first, frame));
      return back.call(body, next);
    }
    // A PERFORM that is reached again before it has returned, as after a GO TO out of it, reuses its frame.
    let frame: Frame | undefined = at.frame;
    while (frame && frame.exit?.origin !== origin) frame = frame.outer;
    if (frame?.exit) return either(this.paragraph(range.first, frame), next);
    return this.paragraph(range.first, {
      exit: { paragraph: range.last, to: next, origin },
      outer: at.frame,
      entries: new Map(),
    });
  }

  private performNamed(range: ProcedureRange, at: Position, next: FlowNode): FlowNode {
    return this.performRange(this.labels.findRange(range, at.paragraph), range, at, next);
  }

  private jump(name: QualifiedName, at: Position): FlowNode {
    const target = this.labels.find(name, at.paragraph);
    if (!target) throw new BeyondAnalysis();
    return this.paragraph(target.first, at.frame);
  }

  private block(block: Block | undefined, at: Position, next: FlowNode): FlowNode {
    return (block?.statements ?? []).reduceRight((node, statement) => {
      const beside = (when: 'before' | 'after', onward: FlowNode): FlowNode =>
        this.world.sides?.beside(when, statement, this.tests, onward) ?? onward;
      return landmarkNode(statement, beside('before', this.statement(statement, at, beside('after', node))));
    }, next);
  }

  private statement(statement: Statement, at: Position, next: FlowNode): FlowNode {
    const first = this.world.firstBranch.get(statement) ?? 0;
    const arm = (index: number, block?: Block): FlowNode => landmarkNode(first + index, this.block(block, at, next));
    switch (statement.kind) {
      case 'if':
        return this.tests.test(statement.guard.condition, arm(0, statement.yes), arm(1, statement.no));
      case 'evaluate':
        return statement.arms.reduceRight(
          (otherwise, when, index) =>
            this.tests.test(armCondition(statement.subjects, when), arm(index, when.body), otherwise),
          arm(statement.arms.length, statement.other),
        );
      case 'search': {
        const arms = statement.arms.map(({ body }, index) => arm(index, body));
        return searchNode(statement, this.data, this.tests, arms, arm(arms.length, statement.atEnd));
      }
      case 'perform':
        return this.perform(statement, first, at, next);
      case 'go':
        return this.go(statement, first, at, next);
      case 'next-sentence':
        return at.sentenceEnd;
      case 'alter': {
        const { operands } = this.data;
        return statement.changes.reduceRight(
          (node, { paragraph, target }) =>
            this.data.assign(operands.alteration(paragraph[0]), operands.alterationTo(target), node),
          next,
        );
      }
      case 'exec':
        throw new BeyondAnalysis();
      case 'action': {
        const { phrase } = statement;
        return this.action(
          statement,
          at,
          phrase ? { on: arm(0, phrase.on), not: arm(1, phrase.not), next } : { on: next, not: next, next },
        );
      }
    }
  }

  private go(statement: Kind<'go'>, first: number, at: Position, next: FlowNode): FlowNode {
    const targets = statement.targets.map((name) => this.jump(name, at));
    if (statement.dependingOn) {
      const taken = targets.map((node, index) => landmarkNode(first + index, node));
      return this.tests.choice(statement.dependingOn, taken, landmarkNode(first + targets.length, next));
    }
    const { paragraphs } = this.program.procedure;
    const switched = this.data.operands.alteration(paragraphs[at.paragraph]?.name);
    const altered = this.member.statements
      .flatMap((other) => (other.kind === 'alter' ? other.changes : []))
      .filter(({ paragraph }) => paragraph[0] === paragraphs[at.paragraph]?.name);
    return altered.reduce((otherwise, { target }) => {
      const number = this.data.operands.alterationTo(target);
      return this.tests.relation(switched, '=', number, this.jump(target, at), otherwise);
    }, targets[0] ?? next);
  }

  private perform(statement: Kind<'perform'>, first: number, at: Position, next: FlowNode): FlowNode {
    const { range, body } = statement;
    const once = (after: FlowNode): FlowNode =>
      range
        ? this.performNamed(range, at, after)
        : this.block(body, { ...at, loop: { leave: next, cycle: after } }, after);
    return loopNode(statement, this, once, first, next);
  }

  private action(statement: ActionStatement, at: Position, exits: Exits): FlowNode {
    const { data, program, world } = this;
    const { verb, phrase, keywords } = statement;
    if (verb === 'STOP' && keywords.has('RUN')) return world.tasks ? this.returnTo : NORMAL_END;
    if (verb === 'GOBACK') return this.returnTo;
    if (verb === 'EXIT') return this.exit(statement, at, exits.next);
    if (isSql(statement)) {
      const jump = (paragraph: string): FlowNode => this.jump([paragraph], at);
      return new SqlNodes(data, this.tests, world.sql).node(statement, jump, exits.next);
    }
    if (isCommand(statement)) {
      const { member, returnTo, callers } = this;
      const jump = (label: string): FlowNode => this.jump([label], at);
      const setting = { member, data, returnTo, depth: callers.length, jump, link: this.enter.bind(this) };
      return commandNode(world, setting, statement, exits.next);
    }
    if (verb === 'CALL') return this.call(statement, exits);
    if (verb === 'CANCEL') return this.forgetCallees(exits.next);
    const perform = (range: ProcedureRange, next: FlowNode): FlowNode => this.performNamed(range, at, next);
    if (verb === 'SORT' || verb === 'MERGE')
      return sortNode({ ...world, program, data, perform }, statement, exits.next);
    if (isMarkup(statement)) return markupNode(statement, data, perform, exits);
    if (FILE_VERBS.includes(verb)) {
      const handlers = (file: ProgramFile, next: FlowNode): FlowNode[] => this.handlers(file, at, next);
      return fileNode({ ...world, program, data, tests: this.tests, handlers }, statement, exits);
    }
    if (ARITHMETIC_VERBS.includes(verb)) return arithmeticNode(statement, data, exits);
    if (verb === 'STRING') return stringNode(statement, program.source.tokens, data, exits);
    const [first, second] = referencesAfter(statement, '');
    const [file] = verb === 'RELEASE' ? filesAfter(program, statement, '') : [];
    if (file) return withFrom(statement, data, keepRecord(file, first, data, exits.next));
    const [by, other] = verb === 'SET' && !keywords.has('TO') ? operandsAfter(statement, 'BY') : [];
    if (first && by && !second && !other)
      return stepping(first, keywords.has('UP') ? '+' : '-', data.operands.quantity(by), data, exits.next);
    return data.stores(statement, either(exits.not, ...(phrase ? [exits.on] : [])));
  }

  /** A CANCEL may give any program that is not active its first state again. */
  private forgetCallees(next: FlowNode): FlowNode {
    const { application, memory } = this.world;
    const programs = application.members
      .map(({ program }) => program)
      .filter((program) => program !== this.program && !this.callers.includes(program));
    const files = programs.flatMap((program) => program.files);
    const registers = programs.flatMap((program) => new Operands(memory, new Map(), program).registers);
    const records = [
      ...programs.flatMap(({ workingStorage }) => workingStorage),
      ...files.flatMap(({ records }) => records),
    ];
    const closed = registers.reduce(
      (node, place) => this.data.assign(place, undefined, node),
      either(next, closeFiles(files, memory, next)),
    );
    return records.reduce((node, record) => this.data.assignItem(record, undefined, node), closed);
  }

  private handlers(file: ProgramFile, at: Position, next: FlowNode): FlowNode[] {
    const applies = (name: string): boolean =>
      name === file.name || ['INPUT', 'OUTPUT', 'I-O', 'EXTEND'].includes(name);
    return this.program.procedure.handlers
      .filter((handler) => handler.applies.some(applies))
      .map((handler) => this.performRange(this.labels.find([handler.section], -1), handler, at, next));
  }

  private exit({ keywords }: ActionStatement, at: Position, next: FlowNode): FlowNode {
    if (keywords.has('PROGRAM')) return this.callers.length > 0 ? this.returnTo : either(this.returnTo, next);
    if (keywords.has('FUNCTION')) return this.returnTo;
    if (keywords.has('PERFORM')) return (keywords.has('CYCLE') ? at.loop?.cycle : at.loop?.leave) ?? next;
    if (keywords.has('PARAGRAPH')) return this.paragraphEnd(at.paragraph, at.frame);
    if (!keywords.has('SECTION')) return next;
    const { paragraphs } = this.program.procedure;
    const section = paragraphs[at.paragraph]?.section;
    return this.paragraphEnd(
      paragraphs.findLastIndex((other) => other.section === section),
      at.frame,
    );
  }

  private enter(callee: Member, bindings: Bindings, back: FlowNode): FlowNode {
    const { world } = this;
    const callers = [...this.callers, this.program];
    const entry = (to: FlowNode): FlowNode =>
      deferred(() => new CallGraph(world, callee, bindings, to, callers).entry());
    if (!world.shared) return entry(back);
    const name = callName(callee.program, bindings, callers);
    const way = world.shared.returnOf(name);
    return way.call(
      world.shared.bodyOf(name, () => entry(way.node)),
      back,
    );
  }

  private call(statement: ActionStatement, exits: Exits): FlowNode {
    const { data, world } = this;
    const { application, faults } = world;
    const callees = this.member.calls.find((call) => call.statement === statement)?.callees ?? [];
    const omitsSome = statement.keywords.has('OMITTED') && operandsAfter(statement, ...ARGUMENT_ROLES).length > 0;
    if (callees.length === 0) throw new BeyondAnalysis();
    const returned = (next: FlowNode): FlowNode => data.assign(data.operands.returnCode, undefined, next);
    const service = world.services?.outcomes.get(statement);
    if (service && world.services) return serviceNode(service, world.services, data, returned(exits.not));
    const targets = callees.map((name): FlowNode => {
      if (isAbendRoutine(name)) return world.tasks?.().end ?? ABEND;
      const member = application.members.find(({ program }) => program === application.find(name));
      // What follows a routine that is not there is reached on the mainframe, though in no case here.
      if (!member) return data.stores(statement, returned(either(exits.not, exits.on)));
      if (omitsSome) throw new BeyondAnalysis();
      const enter = (bindings: Bindings, back: FlowNode): FlowNode => this.enter(member, bindings, back);
      return passArguments(statement, member.program, data, this.callers.length, returned(exits.not), enter);
    });
    return either(...targets, ...(faults && statement.phrase ? [exits.on] : []));
  }
}

/** Whether an application does nothing that the graph would misrepresent. */
export function canBeFollowed({ members }: Application): boolean {
  if (leavesItsCaller(members)) return false;
  return members.every(
    ({ program, statements }) =>
      !statements.some(
        (statement, at) => isAction(statement, 'ENTRY', 'GENERATE') && !(at === 0 && isImsEntry(statement)),
      ) &&
      (!program.functionId || isSelfContained(program, statements)) &&
      !(program.parent?.procedure.handlers.length ?? 0) &&
      !program.source.tokens.some(
        ({ kind, text }) => kind === 'word' && text === 'DEBUGGING' && program.procedure.paragraphs[0]?.declarative,
      ),
  );
}
