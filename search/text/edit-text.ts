import type { TextGrammar } from '../../contracts/program-model.js';
import type { Random } from '../random.js';
import type { TextDrawer } from './draw-text.js';
import type { Token } from './tokens.js';
import { delimitersOf, grammarsIn, tokensOf, withToken } from './tokens.js';

/** The word with another first digit, or else another first letter, since a list may refuse one that it has had. */
function varied(word: string, step: number): string {
  if (/\d/.test(word)) return word.replace(/\d/, (digit) => String((Number(digit) + step) % 10));
  return word.replace(/[A-Z]/, (letter) => String.fromCharCode(65 + ((letter.charCodeAt(0) - 65 + step) % 26)));
}

/** The text with one change to its parts. `donor` is the same field of another record. */
export function editText(
  random: Random,
  drawer: TextDrawer,
  grammar: TextGrammar,
  text: string,
  donor: string,
): string {
  const own = random.pick(grammarsIn(grammar).filter(({ splits }) => splits.length > 0)) ?? grammar;
  const split = random.pick(own.splits);
  const delimiter = random.pick(split?.delimiters ?? []) ?? ' ';
  const part = random.pick(split?.parts ?? []) ?? own;
  // Parts are cut at one depth, or at all of them.
  const delimiters = random.chance(0.5) ? delimitersOf(grammar) : (random.pick(grammar.splits)?.delimiters ?? []);
  const pickToken = (of: string): Token => random.pick(tokensOf(of, delimiters)) ?? { from: 0, to: 0 };
  const token = pickToken(text);
  const word = text.slice(token.from, token.to);
  const given = pickToken(donor);
  const donated = donor.slice(given.from, given.to);
  const next = delimiters.find((one) => text.startsWith(one, token.to));
  const joint = next ?? delimiters.find((one) => text.endsWith(one, token.from)) ?? delimiter;
  const mark = random.pick([...delimitersOf(grammar), ...grammar.marks]) ?? delimiter;
  const at = random.between(token.from, token.to);
  const insert = (added: string): string => withToken(text, token, word + joint + added);
  const edits: (() => string)[] = [
    () => withToken(text, token, drawer.text(part, 0.3)),
    () => withToken(text, token, drawer.word(random.pick(grammarsIn(grammar)) ?? part, 0.5)),
    () => withToken(text, token, drawer.number(part.size, 0.5)),
    () => withToken(text, token, donated),
    () => withToken(text, token, drawer.date()),
    () => (/\d/.test(text[at] ?? '') ? withToken(text, { from: at, to: at + 1 }, String(random.below(10))) : text),
    () => withToken(text, token, mark + word + mark),
    // Quotes let a part hold the delimiter.
    () => withToken(text, token, mark + text.slice(token.from, at) + joint + text.slice(at, token.to) + mark),
    () => withToken(text, { from: at, to: at }, mark),
    () => withToken(text, { from: at, to: at }, (text[at] ?? '').repeat(random.between(2, 12))),
    () =>
      withToken(
        text,
        token,
        word.replace(/\d+$/, (digits) => String(BigInt(digits) + random.pick([1n, -1n]))),
      ),
    () => withToken(text, token, random.pick([word + word.slice(-1), word.slice(1), word.toLowerCase(), ''])),
    () => withToken(text, token, word + delimiter + drawer.text(part, 0.1)),
    () => insert(donated),
    () => insert(drawer.text(part, 0.1)),
    () => insert(Array.from({ length: random.pick([1, 1, 2, random.between(1, 12)]) }, () => word).join(joint)),
    () => insert(Array.from({ length: random.between(1, 8) }, (_, copy) => varied(word, copy + 1)).join(joint)),
    () => text.slice(0, token.from) + text.slice(token.to + (next?.length ?? 0)),
    () => text.slice(0, token.to) + joint + donor.slice(given.from),
    () => text.slice(0, token.to),
    // The last part then ends in the last column.
    () => withToken(text, token, word.padEnd(word.length + grammar.size - text.length, word.at(-1) ?? 'X')),
  ];
  return random.pick(edits)?.() ?? text;
}
