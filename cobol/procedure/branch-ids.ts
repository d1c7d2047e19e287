import { createHash } from 'node:crypto';
import type { Program } from '../program/program.js';
import { outcomesOf } from './branches.js';
import type { Block, Span, Statement } from './tree.js';
import { blocksOf, expressionsOf, referencesIn, statementsOf } from './walk.js';

const ID_DIGITS = 10;

interface Decision {
  readonly statement: Statement;
  /** The branches that it stands in. */
  readonly around: string;
  /** The statement before it. */
  readonly before: string;
}

function digest(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** Spells code so that only a change of the code itself shows. */
class Speller {
  /** By token, the values that a level-88 name stands for. */
  private readonly values = new Map<number, string>();
  private readonly spans = new Map<string, string>();

  constructor(private readonly program: Program) {
    for (const { from, condition } of statementsOf(program.procedure).flatMap(expressionsOf).flatMap(referencesIn)) {
      const literals = condition?.values.flatMap((range) => [range.from, range.thru ?? {}]);
      if (literals) this.values.set(from, literals.map((literal) => Object.values(literal)).join(';'));
    }
  }

  span({ from, to }: Span): string {
    const known = this.spans.get(`${from} ${to}`);
    if (known) return known;
    const words = this.program.source.tokens.slice(from, to).map(({ kind, text }, index) => {
      const word = kind === 'exec' ? text.replace(/\s+/g, ' ') : text;
      return `${kind} ${word} ${this.values.get(from + index) ?? ''}`;
    });
    const spelt = digest(words.join('\n'));
    this.spans.set(`${from} ${to}`, spelt);
    return spelt;
  }

  /** What is written before the first block of a statement, without the words that only open that block. */
  private head(statement: Statement): Span[] {
    const { from, to } = statement;
    switch (statement.kind) {
      case 'if':
        return [statement.guard];
      case 'perform':
        return statement.loops.map(({ until, varying }) => ({
          from: varying?.counter.from ?? until.from,
          to: until.to,
        }));
      case 'evaluate':
        return [{ from, to: statement.arms[0]?.at ?? from + 1 }];
      case 'search':
        return [{ from, to: statement.table.to }];
      case 'action':
        return [{ from, to: statement.operands.at(-1)?.value.to ?? from + 1 }];
      default:
        return [{ from, to }];
    }
  }

  /** What decides on one branch. A WHEN is taken only if those before it are not, so they are part of it. */
  branch(statement: Statement, index: number): string {
    const arms = statement.kind === 'evaluate' || statement.kind === 'search' ? statement.arms : [];
    const tests = arms.slice(0, index + 1).map(({ at, body }) => ({ from: at, to: body.from }));
    const spelt = [...this.head(statement), ...tests].map((span) => this.span(span));
    return digest(statement.verb, String(index), outcomesOf(statement)[index]?.label ?? '', ...spelt);
  }
}

/** Which of a statement's branches a block is. */
function branchOf(statement: Statement, block: Block): number {
  if (statement.kind === 'evaluate' || statement.kind === 'search') {
    const index = statement.arms.findIndex(({ body }) => body === block);
    return index < 0 ? statement.arms.length : index;
  }
  const first = statement.kind === 'if' ? statement.yes : statement.kind === 'action' && statement.phrase?.on;
  return block === first ? 0 : 1;
}

function decisionsIn(blocks: readonly Block[], around: string, speller: Speller): Decision[] {
  const statements = blocks.flatMap((block) => block.statements);
  return statements.flatMap((statement, index) => {
    const previous = statements[index - 1];
    const inner = blocksOf(statement).flatMap((block) =>
      decisionsIn([block], digest(around, speller.branch(statement, branchOf(statement, block))), speller),
    );
    if (outcomesOf(statement).length === 0) return inner;
    return [{ statement, around, before: previous ? speller.span(previous) : '' }, ...inner];
  });
}

/**
 * The ids of each statement's branches. A branch is known by its program, its paragraph and its decision. Where a
 * paragraph has that twice, more is added until the two differ: the branches that they stand in, then the statement
 * before each and its own body, then its position and all of the paragraph. So an edit that could make one pass for the
 * other gives both new ids.
 */
export function branchIds(program: Program): Map<Statement, string[]> {
  const speller = new Speller(program);
  const paragraphs = new Map<string, Block[]>();
  for (const { section, name, sentences } of program.procedure.paragraphs) {
    const key = `${section ?? ''} ${name ?? ''}`;
    paragraphs.set(key, [...(paragraphs.get(key) ?? []), ...sentences]);
  }
  const ids = new Map<Statement, string[]>();
  for (const [paragraph, sentences] of paragraphs) {
    const whole = digest(...sentences.map((sentence) => speller.span(sentence)));
    const branches = decisionsIn(sentences, '', speller).flatMap(({ statement, around, before }, position) =>
      outcomesOf(statement).map((_, index) => {
        const plain = digest(program.name, paragraph, speller.branch(statement, index));
        const nested = digest(plain, around);
        const placed = digest(nested, before, speller.span(statement));
        return { statement, names: [plain, nested, placed, digest(placed, whole, String(position))] };
      }),
    );
    const counts = new Map<string, number>();
    for (const name of branches.flatMap(({ names }) => names)) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const { statement, names } of branches) {
      const name = names.find((one) => counts.get(one) === 1) ?? '';
      ids.set(statement, [...(ids.get(statement) ?? []), `b-${name.slice(0, ID_DIGITS)}`]);
    }
  }
  return ids;
}
