import type { TextGrammar } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';
import { comparisonsOf } from '../procedure/conditions.js';
import type { ActionStatement } from '../procedure/operands.js';
import { isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Expression, Reference, Statement, Test } from '../procedure/tree.js';
import { expressionsOf, partsOf } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { descendants } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { Moves } from './moves.js';

const MAX_DEPTH = 4;
const MAX_WORDS = 40;
const MAX_PARTS = 40;
/** Shorter text is searched well enough a character at a time. */
const LEAST_SIZE = 6;

interface Unstring {
  readonly delimiters: string[];
  readonly receivers: DataItem[];
  readonly hasPointer: boolean;
}

/** What the statements do with one item. */
interface Uses {
  /** The items that get its text, or a part of it. */
  readonly copies: DataItem[];
  readonly unstrings: Unstring[];
  readonly words: string[];
  /** What INSPECT looks for, and what one of its characters is compared with. */
  readonly marks: string[];
  /** What INSPECT counts the characters before, and what it replaces. */
  readonly endings: string[];
  readonly replaced: string[];
  isNumber: boolean;
}

function isText({ type }: DataItem): boolean {
  return !type || type.kind === 'text';
}

/** The text of a literal, or of an item that has a VALUE. */
function textOf(expression: Expression): string[] {
  const own = expression.kind === 'literal' ? expression.literal : undefined;
  const literal = expression.kind === 'reference' ? expression.item?.value : own;
  if (literal?.kind === 'figurative') return { SPACE: [' '], QUOTE: ['"'] }[literal.name as string] ?? [];
  return literal?.kind === 'string' && /^[ -~]+$/.test(literal.bytes) ? [literal.bytes] : [];
}

/** The item whose text an operand is, through functions such as TRIM. */
function subjectOf(expression: Expression | undefined): DataItem | undefined {
  if (expression?.kind === 'function')
    return /LENGTH/.test(expression.name) ? undefined : subjectOf(expression.parts[0]);
  return expression?.kind === 'reference' ? expression.item : undefined;
}

function readUnstring(statement: ActionStatement, { source }: Program): Unstring {
  const isReceiver = ({ from }: Reference): boolean =>
    !/^(IN|COUNT|DELIMITER)$/.test(source.tokens[from - 1]?.text ?? '');
  const receivers = referencesAfter(statement, 'INTO', 'COUNT', 'DELIMITER').filter(isReceiver);
  return {
    delimiters: operandsAfter(statement, 'DELIMITED').flatMap(textOf),
    receivers: receivers.flatMap(({ item }) => item ?? []),
    hasPointer: statement.keywords.has('POINTER'),
  };
}

/** Learns how a program takes text apart, from UNSTRING, INSPECT, reference modification and the comparisons after them. */
export class TextGrammars {
  private readonly uses = new Map<DataItem, Uses>();
  private depth = 0;

  constructor(application: Application, moves: Moves) {
    for (const { from, to } of moves.all) this.noteCopy(from, to);
    for (const { program, statements } of application.members)
      for (const statement of statements) this.note(statement, program);
  }

  private usesOf(item: DataItem): Uses {
    const uses = this.uses.get(item) ?? {
      copies: [],
      unstrings: [],
      words: [],
      marks: [],
      endings: [],
      replaced: [],
      isNumber: false,
    };
    this.uses.set(item, uses);
    return uses;
  }

  private noteCopy(from: DataItem, to: DataItem): void {
    if (!isText(from)) return;
    if (isText(to)) this.usesOf(from).copies.push(to);
    else this.usesOf(from).isNumber = true;
  }

  private note(statement: Statement, program: Program): void {
    for (const test of comparisonsOf(statement)) this.noteTest(test);
    for (const part of expressionsOf(statement).flatMap(partsOf)) {
      const converted = part.kind === 'function' && part.name.includes('NUMVAL') ? subjectOf(part) : undefined;
      if (converted) this.usesOf(converted).isNumber = true;
    }
    if (!isAction(statement, 'MOVE', 'UNSTRING', 'INSPECT')) return;
    const subject = subjectOf(operandsAfter(statement, '')[0]);
    if (!subject) return;
    if (statement.verb === 'UNSTRING') this.usesOf(subject).unstrings.push(readUnstring(statement, program));
    if (statement.verb === 'INSPECT') this.noteInspect(statement, this.usesOf(subject));
    for (const { item } of referencesAfter(statement, 'TO')) if (item) this.noteCopy(subject, item);
  }

  private noteInspect(statement: ActionStatement, uses: Uses): void {
    const textsAfter = (...roles: string[]): string[] => operandsAfter(statement, ...roles).flatMap(textOf);
    uses.marks.push(...textsAfter('FOR', 'BEFORE', 'AFTER'));
    uses.endings.push(...textsAfter('BEFORE'));
    uses.replaced.push(...textsAfter('REPLACING', 'BY', 'CONVERTING'));
  }

  private noteTest(test: Test): void {
    const tested = test.kind === 'class' && test.name === 'NUMERIC' ? subjectOf(test.subject) : undefined;
    if (tested) this.usesOf(tested).isNumber = true;
    if (test.kind !== 'relation') return;
    const subject = subjectOf(test.left);
    if (!subject) return;
    const length = test.left.kind === 'reference' ? test.left.slice?.length : undefined;
    const isCharacter = subject.size === 1 || length !== undefined;
    for (const text of textOf(test.right)) {
      const isMark = isCharacter && /^\W$/.test(text);
      this.usesOf(subject)[isMark ? 'marks' : 'words'].push(text);
    }
  }

  /** The uses of these items, and of all that get their text or describe it in another way. */
  private allUses(items: readonly DataItem[]): Uses[] {
    const reached = new Set(items);
    for (const item of reached) {
      for (const copy of this.uses.get(item)?.copies ?? []) reached.add(copy);
      const overlays = item.parent?.children.filter(({ redefines }) => redefines === item) ?? [];
      const parts = [item, ...overlays].flatMap((one) => descendants(one));
      for (const part of parts) if (part.size === item.size || (part.occurs && part.size === 1)) reached.add(part);
    }
    return [...reached].flatMap((item) => this.uses.get(item) ?? []);
  }

  private splitsOf(unstrings: readonly Unstring[], outer: ReadonlySet<Unstring>): TextGrammar['splits'] {
    const inner = new Set([...outer, ...unstrings]);
    const split = (some: readonly Unstring[], repeats: boolean): TextGrammar['splits'][number] => ({
      delimiters: [...new Set(some.flatMap(({ delimiters }) => delimiters))],
      parts: some
        .flatMap(({ receivers }) => receivers)
        .slice(0, MAX_PARTS)
        .map((receiver) => this.build([receiver], receiver.size, inner)),
      repeats,
    });
    // Statements with a pointer each go on where the last one stopped.
    const stepwise = unstrings.filter(({ hasPointer }) => hasPointer);
    const whole = unstrings.filter(({ hasPointer }) => !hasPointer).map((one) => split([one], false));
    return stepwise.length > 0 ? [split(stepwise, true), ...whole] : whole;
  }

  private build(items: readonly DataItem[], size: number, outer: ReadonlySet<Unstring>): TextGrammar {
    const uses = this.allUses(items.filter(isText));
    const words = [...new Set(uses.flatMap((one) => one.words).map((word) => word.trim()))].slice(0, MAX_WORDS);
    const is_number = uses.some(({ isNumber }) => isNumber) || !items.every(isText);
    const visible = (texts: readonly string[]): string[] =>
      [...new Set(texts)].filter((text) => text.trim() !== '' && text.length <= 3);
    const plain = {
      size,
      words,
      is_number,
      endings: [],
      marks: visible(uses.flatMap((one) => one.replaced)),
      splits: [],
    };
    if (this.depth >= MAX_DEPTH) return plain;
    const unstrings = uses
      .flatMap((one) => one.unstrings)
      .filter((one) => !outer.has(one) && one.delimiters.length > 0);
    this.depth += 1;
    const splits = this.splitsOf(unstrings, outer);
    this.depth -= 1;
    // What a program looks for before it splits a text is where that text ends.
    const endings = splits.length > 0 ? visible(uses.flatMap((one) => one.endings)) : [];
    const isKnown = (mark: string): boolean =>
      endings.includes(mark) || splits.some(({ delimiters }) => delimiters.includes(mark));
    const marks = [...new Set(uses.flatMap((one) => one.marks))].filter((mark) => /^\W+$/.test(mark) && !isKnown(mark));
    if (marks.some((mark) => mark.trim() !== ''))
      splits.push({ delimiters: marks, parts: [{ ...plain, size: Math.min(size, 12) }], repeats: true });
    return { ...plain, endings, splits };
  }

  /** The grammar of a field that is these items, if the program splits it. */
  of(items: readonly DataItem[], size: number): TextGrammar | undefined {
    const grammar = size >= LEAST_SIZE ? this.build(items, size, new Set()) : undefined;
    return grammar?.splits.length ? grammar : undefined;
  }
}
