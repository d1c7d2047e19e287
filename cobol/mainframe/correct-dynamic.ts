// The statements that treat a dynamic-length item as more than a sender. correct-moves.ts has MOVE.
import { LENGTH_DIGITS } from '../data/dynamic-length.js';
import { printCondition } from '../probes/print-condition.js';
import { printLiteral } from '../probes/print-tokens.js';
import { type Print, printRelation, type Rewrites } from '../probes/rewrites.js';
import { expandName } from '../procedure/conditions.js';
import { type ActionStatement, isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Reference, Statement, Test } from '../procedure/tree.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { tokenAt } from './entry-tokens.js';
import { hostStatement } from './host-calls.js';
import { ccsidOfItem, measureOf } from './item-shape.js';
import { type Named, printAssign, printContent } from './measured-text.js';
import { SubjectNames } from './name-subject.js';

const POINTER = 'LOCKSTEP-POINTER';
/** 1 after an overflow, and else 2. */
const ROOM = 'LOCKSTEP-ROOM';
const STORAGE = [
  `01 ${POINTER} PIC 9(9) VALUE 1.`,
  `01 ${ROOM} PIC 9 VALUE 2.`,
  '01 LOCKSTEP-PAIR PIC XX VALUE SPACE.',
];

export class DynamicCorrector {
  private readonly subjects: SubjectNames;

  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
  ) {
    this.subjects = new SubjectNames(program, rewrites);
    rewrites.writeTests((test, print) => this.writeTest(test, print));
  }

  private subjectOf({ condition, subscripts }: Reference, print: Print): Named | undefined {
    const item = condition?.parent;
    return item?.lengthLimit ? { item, pieces: this.subjects.print(item, subscripts, print) } : undefined;
  }

  private writeTest(test: Test, print: Print): string[] | undefined {
    if (test.kind !== 'name' || !test.reference.condition) return undefined;
    const subject = this.subjectOf(test.reference, print);
    const expanded = subject && expandName(test.reference, test.reference.condition);
    if (!subject || !expanded) return undefined;
    return printCondition(expanded, (one) =>
      one.kind === 'relation' && one.right.kind === 'literal'
        ? [
            ...printContent(this.program, subject),
            printRelation(one.operator),
            ...printLiteral(one.right.literal, false),
          ]
        : [],
    );
  }

  private setConditions(statement: ActionStatement): void {
    const { program } = this;
    const isTrue = statement.keywords.has('TRUE');
    this.rewrites.replace(statement, (print) =>
      referencesAfter(statement, '').flatMap((reference) => {
        const subject = this.subjectOf(reference, print);
        const literal = isTrue ? reference.condition?.values[0]?.from : reference.condition?.whenFalse;
        if (!subject || !literal) return ['SET', ...print(reference), isTrue ? 'TO TRUE' : 'TO FALSE'];
        const sender = { literal, pieces: printLiteral(literal, false), ccsid: ccsidOfItem(program, subject.item) };
        return printAssign(program, sender, subject);
      }),
    );
  }

  private setLength(statement: ActionStatement): void {
    const [register] = operandsAfter(statement, '');
    const [length] = operandsAfter(statement, 'TO');
    const [whole] = register?.kind === 'function' && register.name === 'LENGTH OF' ? register.parts : [];
    const item = whole?.kind === 'reference' ? whole.item : undefined;
    if (!whole || !length || !item?.lengthLimit) return;
    const numbers = measureOf(this.program, item);
    this.rewrites.replace(statement, (print) => hostStatement('setLength', numbers, print(whole), print(length)));
  }

  /** The STRING fills the item's room, and its pointer then gives the length. A second STRING takes the phrases. */
  private string(statement: ActionStatement): void {
    const { rewrites } = this;
    const [into] = referencesAfter(statement, 'INTO');
    const [given] = operandsAfter(statement, 'POINTER');
    const item = into?.slice ? undefined : into?.item;
    if (!into || !item?.lengthLimit) return;
    for (const entry of STORAGE) rewrites.storage.add(entry);
    const pointer = (print: Print): string[] => (given ? print(given) : [POINTER]);
    const follow = (print: Print, ...more: string[][]): string[] =>
      hostStatement('followPointer', measureOf(this.program, item), print(into), pointer(print), ...more);
    rewrites.replace(tokenAt(statement.from), (print) => [
      ...(given ? follow(print) : [`MOVE 1 TO ${POINTER}`]),
      'STRING',
    ]);
    rewrites.replace({ from: statement.from, to: (given ?? into).to }, (print) => [
      ...print({ from: statement.from, to: into.to }),
      ...[`( ${LENGTH_DIGITS + 1} : ) WITH POINTER`, ...pointer(print)],
      `ON OVERFLOW MOVE 1 TO ${ROOM} NOT ON OVERFLOW MOVE 2 TO ${ROOM} END-STRING`,
      ...follow(print, [ROOM]),
      `STRING "  " DELIMITED SIZE INTO LOCKSTEP-PAIR ( 1 : ${ROOM} )`,
    ]);
  }

  statement(statement: Statement): void {
    const named = expressionsOf(statement)
      .flatMap(referencesIn)
      .flatMap(({ condition }) => (condition?.parent.lengthLimit ? [condition] : []));
    for (const { parent } of named) this.subjects.prepare(parent);
    const hasRange = named.some(({ values }) => values.some(({ thru }) => thru));
    const hasClauses = named.length > 0 && isAction(statement, 'SET') && operandsAfter(statement, 'TO').length > 0;
    if (hasRange || hasClauses) this.rewrites.note('dynamic-length-use', statement);
    if (isAction(statement, 'STRING')) this.string(statement);
    else if (isAction(statement, 'SET') && named.length > 0) this.setConditions(statement);
    else if (isAction(statement, 'SET')) this.setLength(statement);
  }
}
