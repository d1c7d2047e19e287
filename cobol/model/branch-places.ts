import type { BranchPlace } from '../../contracts/program-model.js';
import { outcomesOf } from '../procedure/branches.js';
import type { Block, Statement } from '../procedure/tree.js';
import { blocksOf } from '../procedure/walk.js';
import type { Application } from '../program/application.js';

/** A decision in a paragraph that more branches than this lead to is reached easily enough without them. */
const MAX_WITHIN = 6;

/** The blocks of a statement, each with the number of its branch within the statement if it has one. */
function armsOf(statement: Statement): [Block | undefined, number | undefined][] {
  const numbered = (blocks: readonly (Block | undefined)[]): [Block | undefined, number][] =>
    blocks.map((block, arm) => [block, arm]);
  switch (statement.kind) {
    case 'if':
      return numbered([statement.yes, statement.no]);
    case 'evaluate':
      return numbered([...statement.arms.map(({ body }) => body), statement.other]);
    case 'search':
      return numbered([...statement.arms.map(({ body }) => body), statement.atEnd]);
    case 'action':
      return numbered([statement.phrase?.on, statement.phrase?.not]);
    default:
      return blocksOf(statement).map((block) => [block, undefined]);
  }
}

function destinationsOf(statement: Statement): string[] {
  if (statement.kind === 'go') return statement.targets.map(([name = '']) => name);
  return statement.kind === 'perform' && statement.range ? statement.range.first.slice(0, 1) : [];
}

/** Tells which branches lead to a statement: the one around it, or else those around the PERFORMs and CALLs that run it. */
export class BranchPlaces {
  private readonly around = new Map<Statement, number>();
  /** The statements that start the paragraph, section and program that a statement is in. */
  private readonly starters = new Map<Statement, readonly Statement[]>();
  private readonly known = new Map<Statement, number[]>();

  constructor(
    private readonly application: Application,
    private readonly firstBranch: ReadonlyMap<Statement, number>,
  ) {
    const calls = application.members.flatMap((member) => member.calls);
    for (const { program, statements } of application.members) {
      const callers = calls.filter(({ callees }) => callees.includes(program.name)).map(({ statement }) => statement);
      const jumps = new Map<string, Statement[]>();
      for (const statement of statements)
        for (const name of destinationsOf(statement))
          if (!jumps.get(name)?.push(statement)) jumps.set(name, [statement]);
      // A paragraph that nothing names is entered from the one before it.
      let starters: readonly Statement[] = callers;
      for (const { name, section, sentences } of program.procedure.paragraphs) {
        starters = jumps.get(name ?? section ?? '') ?? starters;
        for (const sentence of sentences) this.note(sentence, starters, undefined);
      }
    }
  }

  private note(block: Block | undefined, starters: readonly Statement[], branch: number | undefined): void {
    for (const statement of block?.statements ?? []) {
      this.starters.set(statement, starters);
      if (branch !== undefined) this.around.set(statement, branch);
      const first = this.firstBranch.get(statement) ?? 0;
      for (const [inner, arm] of armsOf(statement))
        this.note(inner, starters, arm === undefined ? branch : first + arm);
    }
  }

  within(statement: Statement): number[] {
    const own = this.around.get(statement);
    if (own !== undefined) return [own];
    const known = this.known.get(statement);
    if (known) return known;
    this.known.set(statement, []);
    const branches = (this.starters.get(statement) ?? []).flatMap((starter) => this.within(starter));
    const found = [...new Set(branches)].slice(0, MAX_WITHIN);
    this.known.set(statement, found);
    return found;
  }

  list(count: number): BranchPlace[] {
    const places: BranchPlace[] = [];
    for (const statement of this.application.statements) {
      const first = this.firstBranch.get(statement) ?? count;
      const outcomes = first < count ? outcomesOf(statement) : [];
      for (const arm of outcomes.keys()) places[first + arm] = { first, within: this.within(statement) };
    }
    return places;
  }
}
