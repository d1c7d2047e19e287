// Reads JSON and XML GENERATE and PARSE, up to their conditional phrases.
import { anyOf } from '../../contracts/any-of.js';
import { reason } from '../../contracts/reason.js';
import type { ConditionName, DataItem, Figurative, Literal } from '../data/data-item.js';
import { findItem } from '../data/find-item.js';
import { parseLiteral } from '../data/literal.js';
import { VERBS, words } from './keywords.js';
import { atOperand, type Parser, parseOperand, parseQualifiedName, parseRange } from './parse-expression.js';
import type { Action, Markup, MarkupType, Operand, ProcedureRange } from './tree.js';

const PHRASES = words(`COUNT ENCODING DETAIL XML-DECLARATION ATTRIBUTES NAMESPACE NAMESPACE-PREFIX NAME TYPE SUPPRESS
  CONVERTING IGNORING INDICATING VALIDATING RETURNING PROCESSING`);
const TYPES: readonly MarkupType[] = ['ATTRIBUTE', 'ELEMENT', 'CONTENT'];
const FILLS = /^(ZERO(S|ES)?|(SPACE|LOW-VALUE|HIGH-VALUE)S?)$/;
const CHARACTERS: Readonly<Record<string, string>> = { ZERO: '0', SPACE: ' ', 'LOW-VALUE': '\0', 'HIGH-VALUE': '\xff' };

function characterOf(literal: Literal | undefined): string | undefined {
  if (literal?.kind === 'figurative') return CHARACTERS[literal.name];
  return literal?.kind === 'string' && literal.bytes.length === 1 ? literal.bytes : undefined;
}

class MarkupParser {
  private readonly operands: Operand[] = [];
  private readonly keywords = new Set<string>();
  private readonly procedures: ProcedureRange[] = [];
  private readonly markup: Markup = {
    end: 0,
    names: new Map(),
    types: new Map(),
    suppressions: [],
    booleans: new Map(),
    nulls: new Map(),
    ignoredNulls: new Set(),
    isModelled: true,
  };

  constructor(private readonly parser: Parser) {}

  run(): Omit<Action, 'kind' | 'phrase'> {
    const { cursor } = this.parser;
    const way = cursor.acceptAny('GENERATE', 'PARSE') ?? cursor.fail(anyOf(['GENERATE', 'PARSE']));
    const isJson = cursor.key(-2) === 'JSON';
    this.keywords.add(way);
    this.operand(way);
    if (way === 'GENERATE' || isJson) {
      const role = way === 'GENERATE' ? 'FROM' : 'INTO';
      cursor.expect(role);
      this.operand(role);
    }
    while (PHRASES.has(cursor.key(Number(cursor.at('WITH'))))) {
      cursor.accept('WITH');
      this.phrase(cursor.next().text);
    }
    if (way === 'PARSE' && !isJson && this.procedures.length === 0) cursor.expect('PROCESSING', 'PROCEDURE');
    this.markup.end = cursor.index;
    const { operands, keywords, procedures, markup } = this;
    return { operands, keywords, procedures, markup };
  }

  private operand(role: string): void {
    this.operands.push({ role, value: parseOperand(this.parser), rounded: false });
  }

  private phrase(keyword: string): void {
    const { cursor } = this.parser;
    this.keywords.add(keyword);
    if (keyword === 'COUNT' || keyword.startsWith('NAMESPACE')) {
      cursor.acceptAny('IN', 'IS');
      this.operand(keyword);
    } else if (keyword === 'ENCODING') {
      if (!cursor.accept('FROM', 'CODEPAGE')) this.operand(keyword);
    } else if (keyword === 'NAME') this.list(() => this.name());
    else if (keyword === 'TYPE') this.list(() => this.itemType());
    else if (keyword === 'SUPPRESS') this.suppressions();
    else if (keyword === 'CONVERTING') this.alsoList(() => this.conversion());
    else if (keyword === 'IGNORING') this.alsoList(() => this.ignoredNull());
    else if (keyword === 'INDICATING') this.alsoList(() => this.indicator());
    else if (keyword === 'VALIDATING') this.schema();
    else if (keyword === 'RETURNING') cursor.expect('NATIONAL');
    else if (keyword === 'PROCESSING') this.procedure();
  }

  private atItem(): boolean {
    const { cursor, names } = this.parser;
    const key = cursor.key();
    const isKeyword = (PHRASES.has(key) || VERBS.has(key) || key === 'EVERY') && !names.defines(key);
    return cursor.peek().kind === 'word' && !isKeyword && atOperand(this.parser);
  }

  private list(parse: () => void): void {
    this.parser.cursor.accept('OF');
    do parse();
    while (this.atItem());
  }

  private alsoList(parse: () => void): void {
    do parse();
    while (this.parser.cursor.accept('ALSO'));
  }

  /** A name that is not defined may be from a copybook that is missing. */
  private item(): DataItem | undefined {
    const { cursor, names } = this.parser;
    const name = parseQualifiedName(cursor, reason('expected-data-name'));
    const data = this.operands[1]?.value;
    const within = data?.kind === 'reference' && data.item ? findItem([data.item], name) : undefined;
    const item = within ?? names.resolve(name).item;
    if (!item) this.markup.isModelled = false;
    return item;
  }

  private name(): void {
    const { cursor } = this.parser;
    const item = this.item();
    cursor.accept('IS');
    const literal = cursor.accept('OMITTED')
      ? undefined
      : (parseLiteral(cursor) ?? cursor.fail(reason('expected-literal')));
    if (item) this.markup.names.set(item, literal?.kind === 'string' ? literal.bytes : '');
  }

  private acceptType(): MarkupType | undefined {
    return TYPES.find((type) => this.parser.cursor.accept(type));
  }

  private itemType(): void {
    const { cursor } = this.parser;
    const item = this.item();
    cursor.accept('IS');
    const type = this.acceptType() ?? cursor.fail(anyOf(TYPES));
    if (item) this.markup.types.set(item, type);
  }

  private fill(): Figurative {
    const { cursor } = this.parser;
    const literal = FILLS.test(cursor.key()) ? parseLiteral(cursor) : undefined;
    return literal?.kind === 'figurative' ? literal.name : cursor.fail(anyOf(Object.keys(CHARACTERS)));
  }

  /** Any other WHEN is that of an EVALUATE or a SEARCH. */
  private atWhen(): boolean {
    const { cursor } = this.parser;
    return cursor.at('WHEN') && FILLS.test(cursor.key(1));
  }

  private when(): Figurative[] {
    const { cursor } = this.parser;
    const fills: Figurative[] = [];
    if (!this.atWhen()) return fills;
    cursor.next();
    do fills.push(this.fill());
    while (cursor.accept('OR') || FILLS.test(cursor.key()));
    return fills;
  }

  private suppressions(): void {
    const { cursor } = this.parser;
    const { suppressions } = this.markup;
    do {
      if (cursor.accept('EVERY') || this.atWhen()) {
        const category = cursor.acceptAny('NUMERIC', 'NONNUMERIC');
        const isNumeric = category === undefined ? undefined : category === 'NUMERIC';
        const type = this.acceptType();
        if (!this.atWhen()) cursor.fail(anyOf(['WHEN']));
        suppressions.push({ isNumeric, type, when: this.when() });
      } else {
        const item = this.item();
        const when = this.when();
        if (item) suppressions.push({ item, when });
      }
    } while (cursor.at('EVERY') || this.atWhen() || this.atItem());
  }

  /** A level-88 name, or a literal as if it were one. */
  private values(): Pick<ConditionName, 'values' | 'whenFalse'> {
    const { cursor, names } = this.parser;
    const literal = parseLiteral(cursor);
    if (literal) return { values: [{ from: literal }] };
    return names.resolve(parseQualifiedName(cursor, reason('expected-data-name'))).condition ?? { values: [] };
  }

  private conversion(): void {
    const { cursor } = this.parser;
    const item = this.item();
    const isParsed = cursor.acceptAny('TO', 'FROM') === 'FROM';
    cursor.accept('JSON');
    const kind = cursor.acceptAny('BOOLEAN', 'BOOL', 'NULL') ?? cursor.fail(anyOf(['BOOLEAN', 'NULL']));
    cursor.accept('USING');
    if (kind === 'NULL') {
      const fill = this.fill();
      if (item) this.markup.nulls.set(item, fill);
      return;
    }
    const { values, whenFalse } = this.values();
    const hasSecond = isParsed && (cursor.accept('AND') || cursor.peek().kind === 'string' || this.atItem());
    const no = characterOf(hasSecond ? this.values().values[0]?.from : whenFalse) ?? '';
    const yes = values.map(({ from, thru }) => (thru ? undefined : characterOf(from)));
    if (yes.length === 0 || yes.includes(undefined) || (isParsed && !no)) this.markup.isModelled = false;
    else if (item) this.markup.booleans.set(item, { yes: yes.join(''), no });
  }

  private ignoredNull(): void {
    const { cursor } = this.parser;
    cursor.accept('JSON');
    cursor.expect('NULL');
    cursor.accept('FOR');
    const item = cursor.accept('ALL') ? 'ALL' : this.item();
    if (item) this.markup.ignoredNulls.add(item);
  }

  private indicator(): void {
    const { cursor } = this.parser;
    this.markup.isModelled = false;
    this.item();
    for (const word of ['IS', 'JSON', 'NULL', 'USING']) cursor.accept(word);
    do this.values();
    while (cursor.accept('AND'));
    if (cursor.accept('IN')) this.item();
  }

  private schema(): void {
    const { cursor } = this.parser;
    this.markup.isModelled = false;
    for (const word of ['WITH', 'FILE']) cursor.accept(word);
    parseOperand(this.parser);
  }

  private procedure(): void {
    const { cursor } = this.parser;
    cursor.expect('PROCEDURE');
    cursor.accept('IS');
    const from = cursor.index;
    this.procedures.push(parseRange(cursor));
    this.markup.procedure = { from, to: cursor.index };
  }
}

export function parseMarkup(parser: Parser): Omit<Action, 'kind' | 'phrase'> {
  return new MarkupParser(parser).run();
}
