import { Labels, type ParagraphRange } from '../procedure/labels.js';
import { type ActionStatement, isAction } from '../procedure/operands.js';
import type { Block, Expression, Statement } from '../procedure/tree.js';
import { blocksOf } from '../procedure/walk.js';
import type { Application, Member } from '../program/application.js';
import { type Range, rangeOf } from './byte-range.js';
import { type Marks, type Texts, UNKNOWN } from './texts.js';
import { passingTo, sourceOf, type Transfer, transfersOf } from './transfers.js';
import { joined, type State, type Store, WatchedStorage } from './watched-storage.js';

/** What some bytes of an operand may hold when a call is made. */
export type ReadOperand = (operand: Expression | undefined, offset?: number, size?: number) => Texts;

/** A call whose operands are to be known. */
export interface TracedCall {
  readonly statement: ActionStatement;
  readonly wanted: readonly (Range | undefined)[];
  stores(read: ReadOperand): Store[];
}

/** The state in which some paragraphs come to their end, and that in which they leave their program. */
interface Result {
  next?: State;
  exit?: State;
}

interface Frame {
  readonly member: Member;
  readonly result: Result;
  readonly paragraph: number;
  reach(paragraph: number | undefined, state: State | undefined): void;
  /** The state in which the paragraph may be left early. */
  early?: State;
}

const MAX_PASSES = 6;
/** Past this many runs of paragraphs, a PERFORM is no longer followed anew for each state. */
const MAX_RUNS = 20_000;
const MAX_DEPTH = 200;

function isSame(a: State | undefined, b: State | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/**
 * Finds the names, handles and arguments that each call can be given, by following the statements with every condition
 * taken both ways. A paragraph is followed anew for each state that it is performed in, so one that opens several queues
 * in turn keeps them apart. It may miss a value, so nothing may rest on it that the host does not check.
 */
export class OperandTracer {
  private readonly storage: WatchedStorage;
  private readonly calls: ReadonlyMap<Statement, TracedCall>;
  private readonly transfers = new Map<Statement, Transfer[]>();
  private readonly labels: ReadonlyMap<Member, Labels>;
  private readonly seen = new Map<Statement, State | undefined>();
  private readonly results = new Map<string, Result>();
  private depth = 0;

  constructor(
    private readonly application: Application,
    private readonly marks: Marks,
    calls: readonly TracedCall[],
    given: readonly Store[],
  ) {
    const { members } = application;
    this.calls = new Map(calls.map((call) => [call.statement, call]));
    this.labels = new Map(members.map((member) => [member, new Labels(member.program.procedure.paragraphs)]));
    for (const statement of application.statements)
      if (statement.kind === 'action') this.transfers.set(statement, transfersOf(statement));
    const passed = members
      .flatMap((member) => member.calls.map(({ statement }) => ({ member, statement })))
      .flatMap(({ member, statement }) =>
        this.calleesOf(member, statement).map(({ program }) => passingTo(statement, program)),
      )
      .flatMap(({ there, back }) => [...there, ...back]);
    const wanted = calls.flatMap((call) => call.wanted).filter((range) => range !== undefined);
    this.storage = new WatchedStorage(application, marks, wanted, [...[...this.transfers.values()].flat(), ...passed]);
    this.followAll(given.reduce((state, store) => this.storage.store(state, store), this.storage.initial));
  }

  /** A paragraph that only a handler or a link reaches starts from all that has been seen. */
  private followAll(start: State): void {
    for (const member of this.application.members) {
      if (member.program === this.application.main || member.statements.some((one) => this.isMissed(one)))
        this.run(member, this.whole(member), start);
      for (const [paragraph, { sentences }] of member.program.procedure.paragraphs.entries()) {
        const [from = 0, to = 0] = [sentences[0]?.from, sentences.at(-1)?.to];
        if (!member.statements.some((one) => one.from >= from && one.from < to && this.isMissed(one))) continue;
        this.run(member, { first: paragraph, last: paragraph }, [...this.seen.values()].reduce(joined, start) ?? start);
      }
    }
  }

  private isMissed(statement: Statement): boolean {
    return this.calls.has(statement) && !this.seen.has(statement);
  }

  private whole({ program }: Member): ParagraphRange {
    const { paragraphs } = program.procedure;
    return { first: paragraphs.findIndex(({ declarative }) => !declarative), last: paragraphs.length - 1 };
  }

  private calleesOf(member: Member, statement: Statement): Member[] {
    const names = member.calls.find((call) => call.statement === statement)?.callees ?? [];
    const programs = names.map((name) => this.application.find(name));
    return this.application.members.filter(({ program }) => programs.includes(program));
  }

  private reader(state: State | undefined): ReadOperand {
    return (operand, offset = 0, size = undefined) => {
      const { from, table } = sourceOf(operand);
      const cut = (text: string): string => text.slice(offset, size && offset + size);
      if (from && !('storage' in from))
        return [cut(this.marks.ofLiteral(from, from.kind === 'string' ? from.bytes.length : 1))];
      const range = rangeOf(operand, offset, size);
      return range && state
        ? [...this.storage.read(state, range), ...this.storage.entriesOf(table).map(cut)]
        : [UNKNOWN];
    };
  }

  /** Reads the operands of a call, as they are on any of the ways to it. */
  at(statement: Statement): ReadOperand {
    return this.reader(this.seen.get(statement));
  }

  private run(member: Member, { first, last }: ParagraphRange, state: State): Result {
    const isExact = this.results.size < MAX_RUNS && this.depth < MAX_DEPTH;
    const key = JSON.stringify([this.application.members.indexOf(member), first, last, isExact && state]);
    const known = this.results.get(key);
    if (known) return isExact ? known : { ...known, next: joined(state, known.next) };
    const result: Result = {};
    this.results.set(key, result);
    const { paragraphs } = member.program.procedure;
    const entries = new Map<number, { state: State | undefined; passes: number }>();
    const pending = new Set<number>();
    const reach: Frame['reach'] = (paragraph = -1, arriving = undefined) => {
      const { state: before, passes = 0 } = entries.get(paragraph) ?? {};
      const after = joined(before, arriving);
      if (isSame(before, after) || passes > 4 * MAX_PASSES) return;
      entries.set(paragraph, { state: after, passes: passes + 1 });
      pending.add(paragraph);
    };
    reach(first, state);
    this.depth += 1;
    for (const paragraph of pending) {
      pending.delete(paragraph);
      const frame: Frame = { member, result, paragraph, reach };
      const { sentences = [] } = paragraphs[paragraph] ?? {};
      const end = sentences.reduce((before, one) => this.block(one, before, frame), entries.get(paragraph)?.state);
      if (paragraph === last) result.next = joined(result.next, joined(end, frame.early));
      else if (paragraphs[paragraph]) reach(paragraph + 1, joined(end, frame.early));
    }
    this.depth -= 1;
    return result;
  }

  private block(block: Block | undefined, state: State | undefined, frame: Frame): State | undefined {
    return (block?.statements ?? []).reduce((before, one) => before && this.statement(one, before, frame), state);
  }

  private statement(statement: Statement, state: State, frame: Frame): State | undefined {
    if (statement.kind === 'perform') return this.perform(statement, state, frame);
    if (statement.kind === 'go') {
      for (const name of statement.targets)
        frame.reach(this.labels.get(frame.member)?.find(name, frame.paragraph)?.first, state);
      return statement.dependingOn ? state : undefined;
    }
    if (statement.verb === 'GOBACK' || (isAction(statement, 'EXIT') && statement.keywords.has('PROGRAM')))
      frame.result.exit = joined(frame.result.exit, state);
    if (statement.verb === 'GOBACK' || statement.verb === 'STOP') return undefined;
    if (statement.verb === 'EXIT' || statement.kind === 'next-sentence') frame.early = joined(frame.early, state);
    const after = statement.kind === 'action' ? this.action(statement, state, frame) : state;
    const isExhaustive =
      (statement.kind === 'if' && statement.no) || (statement.kind === 'evaluate' && statement.other);
    const ends = blocksOf(statement).map((block) => this.block(block, after, frame));
    return ends.reduce(joined, isExhaustive ? undefined : after);
  }

  private perform(statement: Extract<Statement, { kind: 'perform' }>, state: State, frame: Frame): State | undefined {
    const range = statement.range && this.labels.get(frame.member)?.findRange(statement.range, frame.paragraph);
    const once = (before: State): State | undefined => {
      if (!range) return this.block(statement.body, before, frame);
      const { next, exit } = this.run(frame.member, range, before);
      frame.result.exit = joined(frame.result.exit, exit);
      return next;
    };
    if (statement.loops.length === 0 && !statement.times && !statement.forever) return once(state);
    let looping = state;
    for (let pass = 0; pass < MAX_PASSES; pass += 1) {
      const after = joined(looping, once(looping)) ?? looping;
      if (isSame(after, looping)) break;
      looping = after;
    }
    return looping;
  }

  private action(statement: ActionStatement, state: State, { member }: Frame): State | undefined {
    const { storage } = this;
    const after = (transfers: readonly Transfer[], before: State): State =>
      transfers.reduce((now, transfer) => storage.transfer(now, transfer), before);
    const call = this.calls.get(statement);
    if (call) {
      this.seen.set(statement, joined(this.seen.get(statement), state));
      return call.stores(this.reader(state)).reduce((now, store) => storage.store(now, store), state);
    }
    const callees = statement.verb === 'CALL' ? this.calleesOf(member, statement) : [];
    if (callees.length === 0) return after(this.transfers.get(statement) ?? [], state);
    const returns = callees.map((callee) => {
      const { there, back } = passingTo(statement, callee.program);
      const { next, exit } = this.run(callee, this.whole(callee), after(there, state));
      const end = joined(next, exit);
      return end && after(back, end);
    });
    return returns.reduce(joined, undefined);
  }
}
