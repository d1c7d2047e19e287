// A file that the port reads comes with no schema, so the names that it expects are looked for in its sources.
import type { PortFacts } from '../../../contracts/mapping-config.js';
import { type CobolName, commonPrefix, nameParts, pairNames, settingFor } from '../pair-names.js';

export type PortWords = Pick<PortFacts, 'literals' | 'identifiers'>;

interface Style {
  readonly pattern: RegExp;
  spell(words: readonly string[]): string;
}

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const CAMEL: Style = {
  pattern: /^[^\p{Lu}_-][^_-]*$/u,
  spell: ([first = '', ...rest]) => first + rest.map(capitalised).join(''),
};
const STYLES: readonly Style[] = [
  CAMEL,
  { pattern: /^[^\p{Lu}-]+$/u, spell: (words) => words.join('_') },
  { pattern: /^[^\p{Ll}_]+$/u, spell: (words) => words.join('-').toUpperCase() },
  { pattern: /^[^\p{Ll}-]+$/u, spell: (words) => words.join('_').toUpperCase() },
  { pattern: /^[^\p{Lu}_]+$/u, spell: (words) => words.join('-') },
  { pattern: /^\p{Lu}\p{Ll}[^_-]*$/u, spell: (words) => words.map(capitalised).join('') },
];

/**
 * It is `given` by the configuration, or is the one `literal` of the port's that is alike, or the most `likely` of its
 * words. Else it is `spelt` from the COBOL's name, in the style of the others.
 */
export interface FoundName {
  readonly name: string;
  readonly basis: 'given' | 'literal' | 'likely' | 'spelt';
}

/** The fewest words in a row among which all the names stand. */
function spanOf(names: ReadonlySet<string>, words: readonly string[]): number {
  const lastSeen = new Map<string, number>();
  let least = Number.POSITIVE_INFINITY;
  for (const [at, word] of words.entries()) {
    if (!names.has(word)) continue;
    lastSeen.set(word, at);
    if (lastSeen.size === names.size) least = Math.min(least, at - Math.min(...lastSeen.values()));
  }
  return least;
}

/**
 * A port names all the fields of one file in one style, and close together. `doubtful` are the items that another style,
 * which pairs as many, names otherwise.
 */
function bestStyle<Item extends CobolName>(items: readonly Item[], words: readonly string[]) {
  const distinct = [...new Set(words)];
  const attempts = STYLES.map((style) => {
    const own = distinct.filter((word) => style.pattern.test(word));
    const { pairs } = pairNames(items, own);
    return { style, pairs, span: spanOf(new Set(pairs.values()), words) };
  });
  const best = attempts.reduce((first, other) => {
    const isCloser = other.pairs.size === first.pairs.size && other.span < first.span;
    return other.pairs.size > first.pairs.size || isCloser ? other : first;
  });
  const rivals = attempts.filter(({ pairs }) => pairs.size === best.pairs.size);
  const doubtful = items.filter((item) => rivals.some(({ pairs }) => pairs.get(item) !== best.pairs.get(item)));
  return { ...best, doubtful };
}

/** The port's name for each item. Names in quotes count before identifiers, which a library may turn into names. */
export function findNames<Item extends CobolName>(
  items: readonly Item[],
  given: Readonly<Record<string, string>> | undefined,
  { literals, identifiers }: PortWords,
): Map<Item, FoundName> {
  const taken = new Set(Object.values(given ?? {}));
  const isFree = (word: string): boolean => !taken.has(word);
  const open = items.filter((item) => settingFor(given, item) === undefined);
  const inQuotes = bestStyle(open, literals.filter(isFree));
  const isEnough = 2 * inQuotes.pairs.size >= open.length;
  const anywhere = isEnough ? inQuotes : bestStyle(open, [...literals, ...identifiers].filter(isFree));
  const { style, pairs, doubtful } = anywhere.pairs.size > inQuotes.pairs.size ? anywhere : inQuotes;
  const prefix = items.length > 1 ? commonPrefix(items.map(({ name }) => nameParts(name))) : 0;
  const nameOf = (item: Item): FoundName => {
    const own = settingFor(given, item);
    if (own !== undefined) return { name: own, basis: 'given' };
    const found = pairs.get(item);
    const isSure = found !== undefined && literals.includes(found) && !doubtful.includes(item);
    if (found !== undefined) return { name: found, basis: isSure ? 'literal' : 'likely' };
    const words = nameParts(item.name);
    const isShorter = !/^\d/.test(words[prefix] ?? '0');
    return { name: style.spell(isShorter ? words.slice(prefix) : words) || item.name, basis: 'spelt' };
  };
  return new Map(items.map((item) => [item, nameOf(item)]));
}

export function isCertain({ basis }: FoundName): boolean {
  return basis === 'given' || basis === 'literal';
}
