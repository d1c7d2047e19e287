import type { EmittedSource, Site } from '../../contracts/program-model.js';
import { rewritesOf } from '../mainframe/corrections.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { GRAMMARS } from '../procedure/keywords.js';
import type { Block, Expression, Guard, Statement } from '../procedure/tree.js';
import { blocksOf, guardsOf, referencesIn, testsOf } from '../procedure/walk.js';
import { addWithDuplicates } from '../program/duplicate-keys.js';
import type { Program } from '../program/program.js';
import type { SourceText } from '../source/read-source.js';
import { callHostForSql } from '../sql/sql-call.js';
import { adaptToCobc } from './adapt-to-cobc.js';
import { arithmeticProbes } from './arithmetic-probes.js';
import { mark, markEntry, markTrue, onlyIf, PROBE_ITEMS, probeStatement } from './markers.js';
import { Edits, printName, printSource } from './print-tokens.js';
import type { SourceOf } from './value-probes.js';
import { ValueProbes } from './value-probes.js';

/** Of a table that SEARCH ALL looks through, this many entries are compared with the key by probes. */
const MAX_ENTRIES = 64;
/** In a longer EVALUATE, a WHEN with one value is probed only in a traced run. Its branch shows when the two are equal. */
const MANY_ARMS = 24;

export interface ProbePlan {
  /** The number of each statement's first branch. A program whose statements have none is left as it is. */
  readonly firstBranch: ReadonlyMap<Statement, number>;
  /** Probes that tell in which form a record is used. */
  readonly viewProbes: ReadonlyMap<Statement, readonly string[]>;
  /** Where the sites of value probes are listed. Without it, there are none. */
  readonly sites?: Site[];
  readonly sourceOf?: SourceOf;
}

type Kind<K extends Statement['kind']> = Extract<Statement, { kind: K }>;

function hit(branch: number): string[] {
  return probeStatement([[mark('branch', branch)]]);
}

/** Adds probes to one program. Edits are made in source order, so that those at one token nest as they should. */
class Instrumenter {
  private readonly values: ValueProbes;

  constructor(
    private readonly program: Program,
    private readonly plan: ProbePlan,
    private readonly edits: Edits,
  ) {
    this.values = new ValueProbes(program, plan.sites ?? [], plan.sourceOf);
  }

  run(): void {
    const { storageSlot, procedure } = this.program;
    this.edits.insert(storageSlot.at, [storageSlot.headers, ...PROBE_ITEMS]);
    for (const paragraph of procedure.paragraphs) for (const sentence of paragraph.sentences) this.block(sentence);
  }

  private block(block: Block, opening: readonly string[] = []): void {
    this.edits.insert(block.from, opening);
    for (const statement of block.statements) this.statement(statement, opening.length > 0);
  }

  private guard(guard: Guard, arm: number, wrap = (pieces: string[]): string[] => pieces): void {
    this.values.arm = arm;
    const pieces = this.plan.sites ? this.values.condition(guard.condition) : this.values.text(guard);
    this.edits.replacements.set(guard.from, { to: guard.to, pieces: wrap(pieces) });
  }

  private statement(statement: Statement, inner: boolean): void {
    const first = this.plan.firstBranch.get(statement) ?? 0;
    this.edits.insert(statement.from, this.prelude(statement, first));
    const addition = this.body(statement, first);
    const end = statement.terminated ? statement.to - 1 : statement.to;
    this.edits.insert(end, addition);
    // An open statement would take for its own a phrase that is added to the one around it.
    const canBeClosed = blocksOf(statement).length > 0 || (inner && GRAMMARS.get(statement.verb)?.phrases.length);
    if (canBeClosed && !statement.terminated) this.edits.insert(end, [`END-${statement.verb}`]);
  }

  private prelude(statement: Statement, first: number): string[] {
    const notes = rewritesOf(this.program).notesOf(statement).map(markEntry);
    const probes = [...notes, ...(this.plan.viewProbes.get(statement) ?? [])].map((probe) => [probe]);
    const hasArm = statement.kind === 'action' ? statement.phrase !== undefined : statement.kind === 'search';
    this.values.arm = hasArm ? first : undefined;
    if (this.plan.sites && statement.kind === 'action') probes.push(...arithmeticProbes(statement, this.values));
    if (this.plan.sites && statement.kind === 'evaluate') probes.push(...this.selectionProbes(statement, first));
    // Adding the missing ON form would change what an error does, so it is counted on entry and undone by NOT.
    if (statement.kind === 'action' && statement.phrase && !statement.phrase.on) probes.push([mark('branch', first)]);
    const pieces = probeStatement(probes);
    if (this.plan.sites && statement.kind === 'search' && statement.all) pieces.push(...this.tableProbes(statement));
    if (statement.kind === 'go' && statement.dependingOn) {
      const arms = statement.targets.flatMap((_, index) => [`WHEN ${index + 1}`, ...hit(first + index)]);
      const none = ['WHEN OTHER', ...hit(first + statement.targets.length)];
      pieces.push('EVALUATE', ...this.values.text(statement.dependingOn), ...arms, ...none, 'END-EVALUATE');
    }
    return pieces;
  }

  /** Conditions after WHEN are probed where they stand, but values cannot be. */
  private selectionProbes(statement: Kind<'evaluate'>, first: number): string[][] {
    const subjects = statement.subjects.flatMap((subject) => (subject.kind === 'value' ? [subject.value] : []));
    // A subscript in a later WHEN may be out of range when an earlier one is chosen.
    const isSafe = (value: Expression): boolean => referencesIn(value).every((part) => referencesIn(part).length === 1);
    const spared: string[][] = [];
    const always = statement.arms.flatMap((arm, index) => {
      this.values.arm = first + index;
      const tests = comparisonsOf({ ...statement, arms: [arm] });
      const probes = tests
        .filter((test) => test.kind === 'relation' && subjects.includes(test.left) && isSafe(test.right))
        .flatMap((test) => this.values.forTest(test));
      const isSpared = index > 0 && statement.arms.length > MANY_ARMS && tests.length === 1 && probes.length === 1;
      if (isSpared) spared.push(...probes);
      return isSpared ? [] : probes;
    });
    return spared.length > 0 ? [...always, onlyIf([mark('traced')], spared)] : always;
  }

  /** SEARCH ALL takes no other condition, so a loop before it compares the key with each entry. */
  private tableProbes(statement: Kind<'search'>): string[] {
    const occurs = statement.table.item?.occurs;
    const index = occurs?.indexes[0];
    if (!occurs || !index) return [];
    const probes = guardsOf(statement)
      .flatMap((guard) => testsOf(guard.condition))
      .flatMap((test) => this.values.forTest(test))
      .map((probe) => probe.map((piece) => (piece === printName(index) ? 'LOCKSTEP-ENTRY' : piece)));
    if (probes.length === 0) return [];
    const count = occurs.dependingOn ? [`OR LOCKSTEP-ENTRY >`, occurs.dependingOn.map(printName).join(' OF ')] : [];
    const until = `UNTIL LOCKSTEP-ENTRY > ${Math.min(occurs.max, MAX_ENTRIES)}`;
    return ['PERFORM VARYING LOCKSTEP-ENTRY FROM 1 BY 1', until, ...count, ...probeStatement(probes), 'END-PERFORM'];
  }

  /** Probes the parts of a statement, and returns the phrase to add at its end for a branch that is not written. */
  private body(statement: Statement, first: number): string[] {
    switch (statement.kind) {
      case 'if':
        this.guard(statement.guard, first);
        this.block(statement.yes, hit(first));
        return this.lastBlock(statement.no, 'ELSE', first + 1);
      case 'evaluate':
        return this.evaluate(statement, first);
      case 'perform':
        statement.loops.forEach(({ until }, depth) => {
          const [leave, stay] = [markTrue('branch', first + 2 * depth), mark('branch', first + 2 * depth + 1)];
          this.guard(until, first + 2 * depth, (pieces) => ['(', ...pieces, ') AND', leave, 'OR', stay]);
        });
        if (statement.body) this.block(statement.body);
        return [];
      case 'search': {
        const atEnd = this.lastBlock(statement.atEnd, 'AT END', first + statement.arms.length);
        statement.arms.forEach((arm, index) => {
          if (index === 0) this.edits.insert(arm.at, atEnd);
          if (!statement.all) this.guard(arm.guard, first + index);
          this.block(arm.body, hit(first + index));
        });
        return [];
      }
      case 'action':
        return this.phrases(statement, first);
      default:
        return [];
    }
  }

  private lastBlock(block: Block | undefined, keywords: string, branch: number): string[] {
    if (!block) return [keywords, ...hit(branch)];
    this.block(block, hit(branch));
    return [];
  }

  private evaluate(statement: Kind<'evaluate'>, first: number): string[] {
    statement.arms.forEach((arm, index) => {
      for (const row of arm.rows) {
        row.forEach((object, position) => {
          if (object.kind === 'guard' && statement.subjects[position]?.kind === 'truth')
            this.guard(object.guard, first + index);
        });
      }
      this.block(arm.body, hit(first + index));
    });
    return this.lastBlock(statement.other, 'WHEN OTHER', first + statement.arms.length);
  }

  private phrases(statement: Kind<'action'>, first: number): string[] {
    if (!statement.phrase) return [];
    const { name, on, not } = statement.phrase;
    const taken = probeStatement([...(on ? [] : [[mark('undo', first)]]), [mark('branch', first + 1)]]);
    for (const block of blocksOf(statement)) this.block(block, block === on ? hit(first) : taken);
    return not ? [] : [`NOT ${statement.verb === 'CALL' ? 'EXCEPTION' : name}`, ...taken];
  }
}

function addStorage(program: Program, edits: Edits): void {
  const { at, headers } = program.storageSlot;
  const entries = [...rewritesOf(program).storage];
  const hasHeaders = edits.insertions.get(at)?.includes(headers);
  if (entries.length > 0) edits.insert(at, hasHeaders ? entries : [headers, ...entries]);
}

/** A source as cobc is given it: copybooks in place, free format, and with the edits made to each program. */
export function emitEdited(
  source: SourceText,
  programs: readonly Program[],
  edit: (program: Program, edits: Edits) => void,
): EmittedSource {
  const edits = new Edits();
  adaptToCobc(source, edits);
  for (const program of programs) {
    addWithDuplicates(program, edits);
    const rewrites = rewritesOf(program);
    for (const span of rewrites.spans) edits.replacements.set(span.from, { to: span.to, pieces: rewrites.print(span) });
  }
  callHostForSql(source.tokens, programs, edits);
  for (const program of programs) {
    edit(program, edits);
    addStorage(program, edits);
  }
  const separated = new Set(programs.flatMap((program) => [...program.procedure.argumentStarts]));
  return printSource(source.tokens, separated, edits);
}

/** With probes, if there is a plan for them. */
export function emitSource(source: SourceText, programs: readonly Program[], plan?: ProbePlan): EmittedSource {
  return emitEdited(source, programs, (program, edits) => {
    const firstStatement = program.procedure.paragraphs.flatMap(({ sentences }) => sentences)[0]?.statements[0];
    if (plan && firstStatement && plan.firstBranch.has(firstStatement)) new Instrumenter(program, plan, edits).run();
  });
}
