// The host runs JSON and XML GENERATE and PARSE: see runners/legacy/cobol-host/markup.h.

import type { DataItem } from '../data/data-item.js';
import { wholeItem } from '../model/moves.js';
import { printName } from '../probes/print-tokens.js';
import type { Print, Rewrite, Rewrites } from '../probes/rewrites.js';
import { isAction, operandsAfter, receiversOf } from '../procedure/operands.js';
import type { Expression, Reference, Span } from '../procedure/tree.js';
import { expressionsOf, referencesIn, statementsIn, statementsOf } from '../procedure/walk.js';
import { lineage } from '../program/item-tree.js';
import { isMarkupRegister, MARKUP_REGISTERS } from '../program/markup-registers.js';
import type { Program } from '../program/program.js';
import { dataOf, isMarkup, isWholeTable, type MarkupStatement, markupTree } from '../semantics/markup-tree.js';
import { tokenAt } from './entry-tokens.js';
import { hostFunction, hostStatement } from './host-calls.js';
import { bitsOf, CCSID, ccsidOf, measureOf, printPage, printPlan } from './item-shape.js';
import { isModelled, markupPlan } from './markup-plan.js';

const OPTIONS = { hasDeclaration: 1, isChecked: 2, isOwnPage: 4, returnsNational: 8, fills: 16 };
/** As IBM ships the option CODEPAGE. */
const USUAL_CCSID = 1140;
const ABSENT = ['" "'];
const PHRASE_ITEMS = ['01 LOCKSTEP-DOCUMENT PIC X VALUE SPACE.', '01 LOCKSTEP-DATA PIC X VALUE SPACE.'];

function printRegister(name: string): string {
  return `LOCKSTEP-${name}`;
}

function entryOf({ name, type, size }: DataItem): string {
  const clauses = type?.kind === 'binary' ? 'S9(9) COMP VALUE 0' : `X(${size}) VALUE SPACE`;
  return `01 ${printRegister(name)} GLOBAL PIC ${clauses}.`;
}

/** cobc reserves the names of the special registers, and does not have them all. */
export function respellRegisters({ workingStorage, names, source, span }: Program, rewrites: Rewrites): void {
  for (const register of workingStorage.filter(isMarkupRegister)) rewrites.storage.add(entryOf(register));
  const declared = [...MARKUP_REGISTERS.keys()].filter((name) => isMarkupRegister(names.resolve([name]).item));
  for (let at = span.from; declared.length > 0 && at < span.to; at += 1) {
    const { kind, text = '' } = source.tokens[at] ?? {};
    if (kind === 'word' && declared.includes(text)) rewrites.replace(tokenAt(at), () => [printRegister(text)]);
  }
}

class MarkupCorrector {
  private readonly fills: boolean;
  private readonly document: Expression | undefined;

  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
    private readonly statement: MarkupStatement,
  ) {
    this.fills = statement.keywords.has('PARSE');
    this.document = statement.operands[0]?.value;
  }

  private doubt(): void {
    this.rewrites.note(`${this.statement.verb.toLowerCase()}-${this.fills ? 'parse' : 'generate'}`, this.statement);
  }

  private operand(role: string, print: Print): string[] | undefined {
    return operandsAfter(this.statement, role).map((one) => print(one))[0];
  }

  /** A program that has an item of that name does not see the register. */
  private register(name: string): string[] {
    if (!isMarkupRegister(this.program.names.resolve([name]).item))
      this.rewrites.storage.add(`01 ${printRegister(name)} PIC S9(9) COMP VALUE 0.`);
    return [printRegister(name)];
  }

  /** With no CCSID after ENCODING, JSON is in UTF-8 and XML in the program's code page, unless the item is Unicode. */
  private get isOwnPage(): boolean {
    const { verb, keywords } = this.statement;
    const isUnicode = ccsidOf(this.program, this.document) !== CCSID.own;
    return (
      !isUnicode &&
      operandsAfter(this.statement, 'ENCODING').length === 0 &&
      (verb === 'XML' || keywords.has('ENCODING'))
    );
  }

  private ccsid(print: Print): string[] {
    const implied = this.isOwnPage ? (this.program.dialect.ccsid ?? USUAL_CCSID) : ccsidOf(this.program, this.document);
    return this.operand('ENCODING', print) ?? [String(implied || CCSID.utf8)];
  }

  /** Whether the program looks for an exception, and then leaves alone what the statement has partly stored. */
  private isChecked(): boolean {
    const { statement, program } = this;
    const on = statement.phrase?.on;
    if (!on)
      return program.source.tokens.some(({ kind, text }) => kind === 'word' && text === `${statement.verb}-CODE`);
    const stored = receiversOf(statement).map(({ item }) => item);
    const read = statementsIn([on]).flatMap((one) => {
      const overwritten = isAction(one, 'MOVE', 'INITIALIZE') ? receiversOf(one) : [];
      return expressionsOf(one)
        .flatMap(referencesIn)
        .filter((reference) => !overwritten.includes(reference));
    });
    return !read.some(({ item }) => item && lineage(item).some((one) => stored.includes(one)));
  }

  private options(): number {
    const { keywords } = this.statement;
    return bitsOf(OPTIONS, {
      hasDeclaration: keywords.has('XML-DECLARATION'),
      isChecked: this.isChecked(),
      isOwnPage: this.isOwnPage,
      returnsNational: keywords.has('RETURNING'),
      fills: this.fills,
    });
  }

  /** A whole table is known by its first entry. */
  private addLastSubscript(data: Reference): void {
    this.rewrites.replace(data, (print) =>
      data.subscripts.length === 0
        ? [...print(data), '( 1 )']
        : [...print({ from: data.from, to: data.to - 1 }), ', 1 )'],
    );
  }

  private conversion(): Rewrite | undefined {
    const { program, statement, document } = this;
    const data = dataOf(statement);
    const tree = markupTree(program, statement);
    if (!data || !tree || !document) return undefined;
    if (isWholeTable(data)) this.addLastSubscript(data);
    const hasWideName = operandsAfter(statement, 'NAMESPACE', 'NAMESPACE-PREFIX').some(
      (one) => ccsidOf(program, one) === CCSID.utf16,
    );
    if (!isModelled(tree, this.fills) || hasWideName) this.doubt();
    const { text, counters } = markupPlan(program, statement, tree);
    const whole = this.fills ? undefined : wholeItem(document);
    const numbers = [...(whole ? measureOf(program, whole) : [0, 0, 0]), this.options()];
    const generate = statement.verb === 'JSON' ? 'jsonGenerate' : 'xmlGenerate';
    const code = this.register(`${statement.verb}-CODE`);
    const status = this.fills ? this.register('JSON-STATUS') : ABSENT;
    return (print) =>
      hostStatement(
        this.fills ? 'jsonParse' : generate,
        numbers,
        ...[printPage(program), printPlan(text), code, print(document), this.ccsid(print)],
        this.operand('COUNT', print) ?? status,
        this.operand('NAMESPACE', print) ?? ABSENT,
        this.operand('NAMESPACE-PREFIX', print) ?? ABSENT,
        print(data),
        ...counters.map((name) => [name.map(printName).join(' OF ')]),
      );
  }

  private events(procedure: Span, document: Expression): Rewrite {
    const { program } = this;
    if (program.dialect.hasOldXmlParser) this.doubt();
    const code = this.register('XML-CODE');
    const start = [printPage(program), code];
    const registers = [...MARKUP_REGISTERS.keys()].flatMap((name, number) => {
      const isSet =
        name.startsWith('XML') && name !== 'XML-CODE' && isMarkupRegister(program.names.resolve([name]).item);
      return isSet ? [[String(number)], [printRegister(name)]] : [];
    });
    const options = this.options();
    return (print) => [
      ...hostStatement('xmlOpen', [options], ...start, print(document), this.ccsid(print)),
      ...[
        'PERFORM UNTIL',
        ...hostFunction('xmlNext', [], ...start, ...registers),
        '= "N" PERFORM',
        ...print(procedure),
      ],
      ...['IF', ...code, '= 1', ...hostStatement('xmlFeed', [], ...start, print(document)), 'END-IF END-PERFORM'],
    ];
  }

  /** It ends with a statement of cobc's own, which does nothing but take the phrases that follow. */
  private withPhrases(request: Rewrite): void {
    const { markup, verb, from } = this.statement;
    const ending = `${verb} GENERATE LOCKSTEP-DOCUMENT FROM LOCKSTEP-DATA`;
    for (const entry of PHRASE_ITEMS) this.rewrites.storage.add(entry);
    this.rewrites.replace({ from, to: markup.end }, (print) => [...request(print), ending]);
  }

  run(): void {
    const { rewrites, statement, document } = this;
    const { markup, verb } = statement;
    const request = markup.procedure && document ? this.events(markup.procedure, document) : this.conversion();
    if (!markup.isModelled || !request) this.doubt();
    if (!request) return;
    rewrites.note(verb.toLowerCase(), statement);
    if (statement.phrase) this.withPhrases(request);
    else rewrites.replace(statement, request);
  }
}

export function correctMarkup(program: Program, rewrites: Rewrites): void {
  for (const statement of statementsOf(program.procedure).filter(isMarkup))
    new MarkupCorrector(program, rewrites, statement).run();
}
