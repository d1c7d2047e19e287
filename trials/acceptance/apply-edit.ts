import { afterBrackets, type MutatedSource, type Range } from '../../cobol/mutants/mutated-source.js';
import type { Edit, Guard } from '../../contracts/amendment.js';

type Source = Pick<MutatedSource, 'declared' | 'hasDecimalComma' | 'tokens' | 'procedure'>;
type EditOf<Kind extends Edit['kind']> = Extract<Edit, { kind: Kind }>;

const FUNCTIONS = { 'at-most': 'MIN', 'at-least': 'MAX', plus: 'SUM' };
const CLASS_TEST = /^(IS )?(NOT )?(NUMERIC|ALPHABETIC|POSITIVE|NEGATIVE)/;

const isQualifier = (token: string | undefined): boolean => token === 'OF' || token === 'IN';

/** The index after a name with its qualifiers, subscripts and slice. */
function afterReference(tokens: readonly string[], from: number): number {
  let at = from + 1;
  while (isQualifier(tokens[at])) at += 2;
  while (tokens[at] === '(') at = afterBrackets(tokens, at);
  return at;
}

/** The items and literals of a statement or condition, without those that only say which entry or part is meant. */
export function operandsIn(source: Pick<Source, 'declared'>, tokens: readonly string[]): Range[] {
  const operands: Range[] = [];
  for (let from = 0; from < tokens.length; ) {
    const token = tokens[from] ?? '';
    const isItem = source.declared.has(token) || token === 'RETURN-CODE';
    const isProbe = token === 'LOCKSTEP-MARK';
    let to = isItem ? afterReference(tokens, from) : from + 1;
    if (isProbe) to = tokens.indexOf('=', from) + 2;
    const isLiteral = /^(X?"|[+-]?\d*[.,]?\d+$)/.test(token);
    if ((isItem || isLiteral) && !isProbe && !isQualifier(tokens[from - 1])) operands.push({ from, to });
    from = to;
  }
  return operands;
}

function usesOf(source: Source, tokens: readonly string[], item: string): Range[] {
  return operandsIn(source, tokens).filter(({ from }) => tokens[from] === item);
}

function spelt({ hasDecimalComma }: Source, literal: string): string {
  return hasDecimalComma && !literal.endsWith('"') ? literal.replace('.', ',') : literal;
}

/** The use of an item into which a statement stores. */
function receiverIn(source: Source, tokens: readonly string[], item: string): Range | undefined {
  return usesOf(source, tokens, item).at(tokens[0] === 'COMPUTE' ? 0 : -1);
}

function withRounding(source: Source, tokens: readonly string[], { item, mode }: EditOf<'rounding'>) {
  const receiver = receiverIn(source, tokens, item);
  if (!receiver) return undefined;
  const rounded = ['ROUNDED', 'MODE', 'IS', mode];
  if (tokens[0] === 'MOVE') {
    const hasOneReceiver = tokens[receiver.from - 1] === 'TO' && receiver.to === tokens.length;
    const sent = tokens.slice(1, receiver.from - 1);
    return hasOneReceiver ? ['COMPUTE', ...tokens.slice(receiver.from), ...rounded, '=', ...sent] : undefined;
  }
  const phrase = /^ROUNDED( MODE( IS)? \S+)?/.exec(tokens.slice(receiver.to, receiver.to + 4).join(' '));
  return tokens.toSpliced(receiver.to, phrase?.[0].split(' ').length ?? 0, ...rounded);
}

function withOperand(source: Source, tokens: readonly string[], { item, rule, value }: EditOf<'operand'>) {
  const uses = usesOf(source, tokens, item).filter(({ to }) => !CLASS_TEST.test(tokens.slice(to, to + 3).join(' ')));
  const literal = spelt(source, value);
  const edited = [...tokens];
  for (const { from, to } of uses.toReversed()) {
    const by =
      rule === 'is' ? [literal] : ['FUNCTION', FUNCTIONS[rule], '(', ...tokens.slice(from, to), ';', literal, ')'];
    edited.splice(from, to - from, ...by);
  }
  return uses.length > 0 ? edited : undefined;
}

function withResult(source: Source, tokens: readonly string[], { item, rule, value }: EditOf<'result'>) {
  const use = receiverIn(source, tokens, item);
  if (!use) return undefined;
  const receiver = tokens.slice(use.from, use.to);
  const literal = spelt(source, value);
  if (rule === 'is') return [...tokens, 'MOVE', literal, 'TO', ...receiver];
  const expression =
    rule === 'times' ? [...receiver, '*', literal] : ['FUNCTION', FUNCTIONS[rule], '(', ...receiver, ';', literal, ')'];
  return [...tokens, 'COMPUTE', ...receiver, '=', ...expression, 'END-COMPUTE'];
}

/** A statement or condition with an edit made. Undefined if it has no such item. */
export function applyEdit(
  source: Source,
  tokens: readonly string[],
  edit: Exclude<Edit, { kind: 'mutant' }>,
): string[] | undefined {
  if (edit.kind === 'rounding') return withRounding(source, tokens, edit);
  return edit.kind === 'operand' ? withOperand(source, tokens, edit) : withResult(source, tokens, edit);
}

/** An entry of a table can be named only as the changed statement itself names it. */
function referenceTo(source: Source, near: readonly string[], item: string): string[] | undefined {
  const [own] = usesOf(source, near, item);
  if (own) return near.slice(own.from, own.to);
  const { tokens, declared, procedure } = source;
  const from = tokens.indexOf(item, procedure);
  if (from < 0) return declared.get(item) === 1 ? [item] : undefined;
  const reference = tokens.slice(from, afterReference(tokens, from));
  const isUnique = declared.get(item) === 1 || reference.length > 1;
  return declared.has(item) && isUnique && !reference.includes('(') ? reference : undefined;
}

/** A guard as a condition that can stand beside the statement `near`. Undefined if its item cannot be named there. */
export function guardTokens(source: Source, near: readonly string[], guard: Guard): string[] | undefined {
  const reference = referenceTo(source, near, guard.item);
  return reference && ['(', ...reference, guard.relation, spelt(source, guard.value), ')'];
}
