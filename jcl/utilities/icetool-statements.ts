// The statements of TOOLIN.

import { reason } from '../../contracts/reason.js';
import { splitList } from '../operands.js';
import { countOf, faulty, requireKnown } from '../sort/control-cards.js';

/** An operator with its operands, each of which may come more than once. */
export class ToolStatement {
  constructor(
    readonly operator: string,
    private readonly operands: readonly { readonly name: string; readonly values: readonly string[] }[],
  ) {}

  has(name: string): boolean {
    return this.operands.some((operand) => operand.name === name);
  }

  /** What stands in the parentheses of each operand of that name. */
  each(name: string): (readonly string[])[] {
    return this.operands.filter((operand) => operand.name === name).map(({ values }) => values);
  }

  all(name: string): string[] {
    return this.each(name).flat();
  }

  required(name: string): string[] {
    const values = this.all(name);
    return values.length > 0 ? values : faulty(reason('icetool-operand-missing', { operator: this.operator, name }));
  }

  count(name: string): number | undefined {
    const [value] = this.all(name);
    return value === undefined ? undefined : countOf(name, value);
  }

  /** Refuses by name any operand but these. */
  allow(...names: string[]): void {
    const known = new RegExp(`^(${[...names, 'VSAMTYPE', 'SERIAL'].join('|')})$`);
    requireKnown(
      this.operands.map(({ name }) => name),
      known,
      this.operator,
    );
  }
}

const WORD = /((?:[^ ,;('])+)(?:\(((?:[^')]|'[^']*')*)\))?|[^ ,;]+/g;

/** A hyphen after the last operand of a card continues the statement, and the rest of that card is a remark. */
export function readToolStatements(cards: readonly string[]): ToolStatement[] {
  const statements: RegExpExecArray[][] = [];
  let goesOn = false;
  for (const card of cards.map((one) => one.slice(0, 72))) {
    if (card.startsWith('*') || card.trim() === '') continue;
    const words = [...card.matchAll(WORD)];
    const hyphen = words.findIndex(([word]) => word.startsWith('-'));
    if (!goesOn) statements.push([]);
    statements.at(-1)?.push(...(hyphen < 0 ? words : words.slice(0, hyphen)));
    goesOn = hyphen >= 0;
  }
  return statements.map(([operator, ...words]) => {
    const operands = words.map(([whole, name = whole, values]) => ({ name, values: splitList(values ?? '') }));
    return new ToolStatement(operator?.[0] ?? '', operands);
  });
}
