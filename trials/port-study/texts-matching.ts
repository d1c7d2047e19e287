// Texts that a regular expression of Java may match. They are only tried as data, so a wrong one costs a case and no
// more. A pattern may be put together from several literals, so brackets need not pair.

const MOST_TEXTS = 64;
const LONGEST_PATTERN = 2000;
const LONGEST_REPEAT = 40;
const LOOKS_LIKE_PATTERN = /[\\[(|*+?{^$]/;
const PRINTABLE = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));
const KINDS_OF_CHARACTER = [/[A-Z]/, /[a-z]/, /\d/];
const MOST_MARKS = 8;
const NAMED_CLASSES: Readonly<Record<string, string>> = {
  Alpha: 'A-Za-z',
  L: 'A-Za-z',
  Upper: 'A-Z',
  Lu: 'A-Z',
  Lower: 'a-z',
  Ll: 'a-z',
  Digit: '0-9',
  N: '0-9',
  Nd: '0-9',
  Alnum: 'A-Za-z0-9',
  XDigit: 'A-Fa-f0-9',
  Space: ' ',
  Blank: ' ',
  Punct: '!-\\/:-@\\[-`{-~',
};

const GROUP_START = /\((\?(<?[=!]|<\w+>|>|[a-zA-Z-]*:?))?/y;
const QUOTED = /\\Q(.*?)(\\E|$)/sy;
const EMPTY = /[$^]|\\[bBAzZG]/y;
const BACK_REFERENCE = /\\([1-9])/y;
const ONE_OF = /\[\^?\]?(\\.|\[[^\]]*\]|[^\]\\])*\]|\\[pP]\{\w+\}|\\x\w\w|\\u\w{4}|\\[a-zA-Z]|\./y;
const CHARACTER = /\\?(.)/suy;
const QUANTIFIER = /(?:([*+?])|\{(\d+)(,(\d*))?\})[?+]?/y;

/** The first and last of each kind of character in a class, and some of its other characters. */
function samplesOfClass(source: string): string[] {
  const named = source.replace(/\\p\{(?:Is)?(\w+)\}/g, (_, name: string) => NAMED_CLASSES[name] ?? '');
  let members: string[];
  try {
    const pattern = new RegExp(source.startsWith('\\p') ? `[${named}]` : named);
    members = PRINTABLE.filter((character) => pattern.test(character));
  } catch {
    return [''];
  }
  const kinds = KINDS_OF_CHARACTER.map((kind) => members.filter((character) => kind.test(character)));
  const marks = members.filter((character) => /[^A-Za-z\d]/.test(character)).slice(0, MOST_MARKS);
  const ends = [...kinds.map((kind) => kind[0]), ...kinds.map((kind) => kind.at(-1))];
  const samples = [...new Set([...ends, ...marks])].filter((character) => character !== undefined);
  return samples.length > 0 ? samples : [''];
}

/** Each sample of each part is in some text. All their combinations would be too many. */
function joined(parts: readonly (readonly string[])[]): string[] {
  const length = Math.min(MOST_TEXTS, Math.max(1, ...parts.map((part) => part.length)));
  return Array.from({ length }, (_, at) => parts.map((part) => part[at % part.length]).join(''));
}

function repeatCounts([, sign, least, comma, most]: RegExpExecArray): number[] {
  if (sign) return { '*': [1, 0, 2], '+': [1, 2], '?': [1, 0] }[sign] ?? [];
  const fewest = Number(least);
  if (!comma) return [fewest];
  return [fewest, most ? Number(most) : fewest + 1];
}

class PatternReader {
  private at = 0;
  private readonly groups: string[][] = [];

  constructor(private readonly pattern: string) {}

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const found = token.exec(this.pattern);
    this.at += found?.[0].length ?? 0;
    return found;
  }

  private group(opening: string): string[] {
    const captures = opening === '(' || opening.endsWith('>');
    const number = captures ? this.groups.push(['']) : 0;
    const samples = this.alternatives();
    this.take(/\)/y);
    if (captures) this.groups[number - 1] = samples;
    return opening.endsWith('!') ? [''] : samples;
  }

  private atom(): string[] {
    const opening = this.take(GROUP_START);
    if (opening) return this.group(opening[0]);
    const quoted = this.take(QUOTED);
    if (quoted) return [quoted[1] ?? ''];
    if (this.take(EMPTY)) return [''];
    const reference = this.take(BACK_REFERENCE);
    if (reference) return this.groups[Number(reference[1]) - 1] ?? [''];
    const oneOf = this.take(ONE_OF);
    return oneOf ? samplesOfClass(oneOf[0]) : [this.take(CHARACTER)?.[1] ?? ''];
  }

  private repeated(): string[] {
    const samples = this.atom();
    const quantifier = this.take(QUANTIFIER);
    if (!quantifier) return samples;
    const counts = repeatCounts(quantifier).map((count) => Math.min(count, LONGEST_REPEAT));
    const repeats = counts.map((count) => samples.map((sample) => sample.repeat(count).slice(0, 4 * LONGEST_REPEAT)));
    return [...new Set(repeats.flat())];
  }

  private alternatives(): string[] {
    const texts: string[] = [];
    do {
      const parts: string[][] = [];
      while (!'|)'.includes(this.pattern.charAt(this.at))) parts.push(this.repeated());
      texts.push(...joined(parts));
    } while (this.take(/\|/y));
    return texts;
  }

  read(): string[] {
    const texts = this.alternatives();
    while (this.take(/\)/y)) texts.push(...this.alternatives());
    return texts;
  }
}

/** None for a literal that has nothing of a regular expression. */
export function textsMatching(literal: string): string[] {
  if (literal.length > LONGEST_PATTERN || !LOOKS_LIKE_PATTERN.test(literal)) return [];
  return [...new Set(new PatternReader(literal).read())].filter((text) => text !== '').slice(0, MOST_TEXTS);
}
