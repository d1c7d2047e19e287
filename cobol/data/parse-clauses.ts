import { anyOf } from '../../contracts/any-of.js';
import { reason, verbatim } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { Cursor } from '../source/cursor.js';
import type { ConditionName, Literal, Occurs, QualifiedName } from './data-item.js';
import { NO_LIMIT } from './dynamic-length.js';
import type { Entry } from './entry.js';
import { parseLiteral } from './literal.js';
import { USAGES } from './usage.js';

/** What earlier entries have named, for the clauses that may refer to it. */
export interface Earlier {
  constant(name: string): Literal | undefined;
  size(name: QualifiedName): number | undefined;
}

const CLAUSE_WORDS = new Set(
  `PIC PICTURE USAGE VALUE VALUES REDEFINES RENAMES OCCURS SIGN LEADING TRAILING JUST JUSTIFIED SYNC SYNCHRONIZED
  SYNCHRONISED BLANK IS EXTERNAL GLOBAL GROUP-USAGE VOLATILE BASED ASCENDING DESCENDING INDEXED DEPENDING`.split(/\s+/),
);

export const startsClause = (key: string): boolean => CLAUSE_WORDS.has(key) || USAGES.has(key);

/** Reads what follows an entry's name, short of its period. */
export class ClauseParser {
  constructor(
    private readonly cursor: Cursor,
    private readonly earlier: Earlier,
  ) {}

  clauses(entry: Entry): void {
    const { cursor } = this;
    while (!cursor.done && !cursor.at('.')) {
      cursor.accept('IS');
      if (cursor.acceptAny('PIC', 'PICTURE')) entry.picture = this.picture();
      else if (cursor.accept('BYTE-LENGTH')) entry.byteLength = this.length();
      else if (cursor.accept('DYNAMIC')) entry.lengthLimit = this.lengthLimit();
      else if (cursor.acceptAny('VALUE', 'VALUES')) {
        cursor.acceptAny('IS', 'ARE');
        entry.value = this.value();
      } else if (cursor.accept('REDEFINES')) entry.redefines = this.name()[0];
      else if (cursor.accept('RENAMES'))
        entry.renames = { from: this.name(), thru: this.thru() ? this.name() : undefined };
      else if (cursor.accept('OCCURS')) entry.occurs = this.occurs();
      else if (entry.occurs && /^(?:ASCENDING|DESCENDING|INDEXED|DEPENDING)$/.test(cursor.key())) {
        entry.occurs = this.tablePhrases(entry.occurs);
      } else if (/^(?:SIGN|LEADING|TRAILING)$/.test(cursor.key())) entry.sign = this.sign();
      else if (!this.flag(entry)) this.usage(entry);
    }
  }

  conditionValues(): Pick<ConditionName, 'values' | 'whenFalse'> {
    const { cursor } = this;
    if (!cursor.acceptAny('VALUE', 'VALUES')) cursor.fail(verbatim('VALUE'));
    cursor.acceptAny('IS', 'ARE');
    const values: ConditionName['values'][number][] = [];
    do {
      const from = this.value();
      values.push(this.thru() ? { from, thru: this.value() } : { from });
    } while (!cursor.done && !/^(?:\.|WHEN|SET|TO|FALSE)$/.test(cursor.key()));
    if (cursor.done || cursor.at('.')) return { values };
    for (const word of ['WHEN', 'SET', 'TO']) cursor.accept(word);
    cursor.expect('FALSE');
    cursor.accept('IS');
    return { values, whenFalse: this.value() };
  }

  /** A constant's value may be whole-number arithmetic, which is worked out from left to right. */
  constantValue(): Literal {
    let result = this.value();
    while (/^[-+*/]$/.test(this.cursor.key())) {
      const operator = this.cursor.next().text;
      const operand = this.value();
      if (result.kind !== 'number' || operand.kind !== 'number' || result.scale + operand.scale > 0) {
        this.cursor.fail(reason('expected-whole-numbers'));
      }
      const [a, b] = [result.value, operand.value];
      if (operator === '/' && b === 0n) this.cursor.fail(reason('expected-divisor'));
      const value = operator === '+' ? a + b : operator === '-' ? a - b : operator === '*' ? a * b : a / b;
      result = { kind: 'number', value, scale: 0 };
    }
    return result;
  }

  private value(): Literal {
    const { cursor } = this;
    const literal = parseLiteral(cursor);
    if (literal) return literal;
    if (cursor.accept('LENGTH', 'OF')) {
      const size = this.earlier.size(this.name()) ?? cursor.fail(reason('expected-earlier-item'));
      return { kind: 'number', value: BigInt(size), scale: 0 };
    }
    const all = cursor.accept('ALL');
    const constant = this.earlier.constant(cursor.key()) ?? cursor.fail(reason('expected-literal'));
    cursor.next();
    return all && constant.kind === 'string' ? { ...constant, all } : constant;
  }

  private picture(): string {
    this.cursor.accept('IS');
    if (this.cursor.peek().kind !== 'picture') this.cursor.fail(reason('expected-picture'));
    return this.cursor.next().text.replace(/\(([^()]*[A-Z][^()]*)\)/g, (written, name: string) => {
      const constant = this.earlier.constant(name);
      return constant?.kind === 'number' ? `(${constant.value})` : written;
    });
  }

  private thru(): boolean {
    return this.cursor.acceptAny('THRU', 'THROUGH') !== undefined;
  }

  private name(): QualifiedName {
    const names = [this.cursor.word(reason('expected-data-name'))];
    while (this.cursor.acceptAny('OF', 'IN')) names.push(this.cursor.word(reason('expected-qualifier')));
    return names;
  }

  private count(): number {
    const constant = this.earlier.constant(this.cursor.key());
    if (constant?.kind !== 'number' || constant.value < 0n) return this.cursor.integer(reason('expected-entry-count'));
    this.cursor.next();
    return Number(constant.value);
  }

  private length(): number {
    this.cursor.accept('IS');
    const { kind, text } = this.cursor.peek();
    if (kind !== 'number' || !/^\d*[1-9]\d*$/.test(text)) this.cursor.fail(reason('expected-positive-length'));
    return Number(this.cursor.next().text);
  }

  private lengthLimit(): number {
    this.cursor.accept('LENGTH');
    return this.cursor.accept('LIMIT') ? Math.min(this.length(), NO_LIMIT) : NO_LIMIT;
  }

  private occurs(): Occurs {
    const { cursor } = this;
    const place = cursor.peek();
    const first = this.count();
    const last = cursor.accept('TO') ? this.count() : undefined;
    cursor.accept('TIMES');
    const occurs = this.tablePhrases({ min: first, max: last ?? first, keys: [], indexes: [] });
    if (occurs.max < Math.max(occurs.min, 1)) {
      throw new UserError(reason('occurs-range-invalid'), place);
    }
    return occurs.dependingOn && last === undefined ? { ...occurs, min: 1 } : occurs;
  }

  private tablePhrases(table: Occurs): Occurs {
    const { cursor } = this;
    const [keys, indexes] = [[...table.keys], [...table.indexes]];
    let { dependingOn } = table;
    const moreNames = () => cursor.peek().kind === 'word' && !startsClause(cursor.key());
    for (;;) {
      const phrase = cursor.acceptAny('DEPENDING', 'ASCENDING', 'DESCENDING', 'INDEXED');
      if (!phrase) return { ...table, dependingOn, keys, indexes };
      for (const word of ['ON', 'BY', 'KEY', 'IS']) cursor.accept(word);
      if (phrase === 'DEPENDING') dependingOn = this.name();
      else {
        do {
          if (phrase === 'INDEXED') indexes.push(cursor.word(reason('expected-index-name')));
          else keys.push({ name: this.name(), ascending: phrase === 'ASCENDING' });
        } while (moreNames());
      }
    }
  }

  private sign(): Entry['sign'] {
    const { cursor } = this;
    if (cursor.accept('SIGN')) cursor.accept('IS');
    const side = cursor.acceptAny('LEADING', 'TRAILING');
    const separate = cursor.accept('SEPARATE');
    if (!side && !separate) cursor.fail(anyOf(['LEADING', 'TRAILING']));
    cursor.accept('CHARACTER');
    return { leading: side === 'LEADING', separate };
  }

  private flag(entry: Entry): boolean {
    const { cursor } = this;
    if (cursor.acceptAny('JUST', 'JUSTIFIED')) {
      entry.justified = true;
      cursor.accept('RIGHT');
    } else if (cursor.acceptAny('SYNC', 'SYNCHRONIZED', 'SYNCHRONISED')) {
      entry.synchronized = true;
      cursor.acceptAny('LEFT', 'RIGHT');
    } else if (cursor.accept('BLANK')) {
      entry.blankWhenZero = true;
      cursor.accept('WHEN');
      if (!cursor.acceptAny('ZERO', 'ZEROS', 'ZEROES')) cursor.fail(verbatim('ZERO'));
    } else if (cursor.accept('EXTERNAL')) {
      entry.external = true;
      if (cursor.accept('AS')) this.value();
    } else if (cursor.accept('GLOBAL')) entry.global = true;
    else if (cursor.accept('DATE', 'FORMAT')) {
      cursor.accept('IS');
      cursor.word(reason('expected-date-pattern'));
    } else return cursor.acceptAny('VOLATILE', 'BASED') !== undefined || cursor.accept('ANY', 'LENGTH');
    return true;
  }

  private usage(entry: Entry): void {
    const { cursor } = this;
    const announced = cursor.acceptAny('USAGE', 'GROUP-USAGE');
    if (announced) cursor.accept('IS');
    const usage =
      USAGES.get(cursor.key()) ??
      cursor.fail(announced ? reason('expected-usage') : reason('expected-clause', { name: entry.name }));
    if (cursor.next().text === 'OBJECT') {
      cursor.expect('REFERENCE');
      if (cursor.peek().kind === 'word' && !startsClause(cursor.key())) cursor.next();
    }
    if (announced === 'GROUP-USAGE' && usage.kind === 'national') entry.nationalGroup = true;
    const unsigned = cursor.acceptAny('SIGNED', 'UNSIGNED', 'NATIVE') === 'UNSIGNED';
    entry.usage = unsigned && 'size' in usage ? { ...usage, signed: false } : usage;
  }
}
