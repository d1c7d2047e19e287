import type { EmittedSource } from '../../contracts/program-model.js';

const TOKEN = /(?:"(?:[^"]|"")*"|[^\s"])+/g;
const MARK = 'LOCKSTEP-MARK';
const MARGIN = ' '.repeat(7);
const LINE_WIDTH = 160;

/** Tokens from `from` up to `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** A statement or a condition with its mutants, as cobol/mutants/plant-mutants.ts writes them. */
export interface Switch {
  readonly kind: 'statement' | 'condition';
  /** Where an alternative that comes before all others belongs. */
  readonly start: number;
  readonly original: Range;
  /** What can be left out where no mutant is needed. */
  readonly spare: Range;
  /** The text of each mutant, by its number. */
  readonly mutants: ReadonlyMap<number, Range>;
}

/** The index after the bracket that closes the one at `open`. */
export function afterBrackets(tokens: readonly string[], open: number): number {
  let depth = 0;
  for (let at = open; at < tokens.length; at += 1) {
    depth += Number(tokens[at] === '(') - Number(tokens[at] === ')');
    if (depth === 0) return at + 1;
  }
  return tokens.length;
}

/** One source of the build with mutants, read back so that more alternatives can be put into it. */
export class MutatedSource {
  readonly tokens: string[] = [];
  readonly switches: Switch[] = [];
  /** How many items have each name. */
  readonly declared = new Map<string, number>();
  readonly hasDecimalComma: boolean;
  /** The index of the first token of the procedure division. */
  readonly procedure: number;
  private readonly lines: (Range & { readonly text: string })[] = [];

  constructor(private readonly source: EmittedSource) {
    const { tokens } = this;
    for (const text of source.text.split('\n').slice(0, -1)) {
      const from = tokens.length;
      tokens.push(...(text.match(TOKEN) ?? []));
      this.lines.push({ from, to: tokens.length, text });
    }
    this.procedure = tokens.findIndex((token, at) => token === 'PROCEDURE' && tokens[at + 1] === 'DIVISION');
    this.hasDecimalComma = tokens.includes('DECIMAL-POINT');
    for (const [at, name] of tokens.slice(0, this.procedure).entries()) {
      const followsLevel = /^\d\d?$/.test(tokens[at - 1] ?? '') && tokens[at - 2]?.endsWith('.');
      if (followsLevel) this.declared.set(name, (this.declared.get(name) ?? 0) + 1);
    }
    this.findSwitches();
  }

  slice({ from, to }: Range): string[] {
    return this.tokens.slice(from, to);
  }

  private mutantAt(at: number): number | undefined {
    const isMark = this.tokens[at] === MARK && this.tokens[at + 1] === '=';
    const number = isMark ? /^"M(\d+)"$/.exec(this.tokens[at + 2] ?? '')?.[1] : undefined;
    return number === undefined ? undefined : Number(number);
  }

  private findSwitches(): void {
    for (let at = this.procedure; at < this.tokens.length; at += 1) {
      if (this.mutantAt(at) === undefined) continue;
      const found = this.tokens[at + 3] === 'AND' ? this.conditionAt(at) : this.statementAt(at - 1);
      this.switches.push(found);
      // The original may hold statements with switches of their own.
      at = found.original.from - 1;
    }
  }

  private termAt(from: number): Range {
    return { from, to: afterBrackets(this.tokens, this.tokens.indexOf('(', from)) };
  }

  private conditionAt(start: number): Switch {
    const mutants = new Map<number, Range>();
    let at = start;
    for (let number = this.mutantAt(at); number !== undefined; number = this.mutantAt(at)) {
      const term = this.termAt(at + 4);
      mutants.set(number, term);
      at = term.to + 1;
    }
    while (this.tokens[at] === MARK) at += 5;
    return { kind: 'condition', start, original: this.termAt(at), spare: { from: start, to: at }, mutants };
  }

  private statementAt(start: number): Switch {
    const { tokens } = this;
    const arms: number[] = [];
    let end = start;
    for (let depth = 1; end < tokens.length; end += 1) {
      depth += Number(tokens[end] === 'EVALUATE') - Number(tokens[end] === 'END-EVALUATE');
      if (depth === 0) break;
      const isArm = tokens[end + 1] === 'OTHER' || this.mutantAt(end + 1) !== undefined;
      if (depth === 1 && tokens[end] === 'WHEN' && isArm) arms.push(end);
    }
    const other = arms.pop() ?? start;
    const mutants = new Map(
      arms.map((arm, index) => [this.mutantAt(arm + 1) ?? -1, { from: arm + 4, to: arms[index + 1] ?? other }]),
    );
    const spare = { from: arms[1] ?? other, to: other };
    return { kind: 'statement', start, original: { from: other + 2, to: end }, spare, mutants };
  }

  /** The source with tokens put before some of its own, and some left out. Each line keeps its origin. */
  print(insertions: ReadonlyMap<number, readonly string[]>, removals: readonly Range[]): EmittedSource {
    const isRemoved = new Uint8Array(this.tokens.length);
    for (const { from, to } of removals) isRemoved.fill(1, from, to);
    const printed = this.lines.map((line) => {
      const own = this.slice(line);
      const isTouched = own.some((_, at) => insertions.has(line.from + at) || isRemoved[line.from + at]);
      if (!isTouched) return [line.text];
      return wrapped(
        own.flatMap((token, at) => [
          ...(insertions.get(line.from + at) ?? []),
          ...(isRemoved[line.from + at] ? [] : [token]),
        ]),
      );
    });
    return {
      text: `${printed.flat().join('\n')}\n`,
      origins: printed.flatMap((lines, at) => lines.map(() => this.source.origins[at] ?? '')),
    };
  }
}

/** No line ends in a comma, which cobc would drop. */
function wrapped(tokens: readonly string[]): string[] {
  const lines: string[] = [];
  for (const [at, token] of tokens.entries()) {
    const line = lines.at(-1);
    const fits = line !== undefined && (line.length + token.length < LINE_WIDTH || tokens[at - 1] === ',');
    if (fits) lines[lines.length - 1] = `${line} ${token}`;
    else lines.push(MARGIN + token);
  }
  return lines;
}
