import type { TextGrammar } from '../../contracts/program-model.js';
import { drawDate, USUAL_PATTERNS } from '../dates.js';
import type { Random } from '../random.js';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const DIGITS = '0123456789';
const DATE_PATTERNS: [string, ...string[]] = ['yyyymmdd', 'yyyy-mm-dd', 'dd.mm.yyyy', 'mm/dd/yyyy'];

/** Writes text as a grammar describes it. `wildness` is the chance that any one choice departs from the grammar. */
export class TextDrawer {
  constructor(
    private readonly random: Random,
    /** The numbers that the program mentions. */
    private readonly numbers: readonly string[],
  ) {}

  number(size: number, wildness: number): string {
    const { random } = this;
    const length = random.pick([1, 1, 2, 3, random.between(1, Math.min(size, 8)), random.between(1, size)]);
    const whole = (random.chance(0.15) && random.pick(this.numbers)) || String(random.digits(length));
    if (!random.chance(wildness)) return whole;
    const decimals = random.text(DIGITS, random.between(0, 3));
    return random.pick([
      `${random.pick(['-', '-', '+', ' ', '0'])}${whole}`,
      `${random.pick(['', '', '-'])}${whole}.${decimals}`,
      `${whole}.${decimals}5`,
      `.${decimals}`,
      `${whole}-`,
      whole.padStart(size, '0'),
      '9'.repeat(random.between(1, size + 1)),
      '0',
    ]);
  }

  date(): string {
    return drawDate(this.random, this.random.pick(DATE_PATTERNS), this.random.chance(0.8));
  }

  /** A part that is not split any further. */
  word({ size, words, is_number }: TextGrammar, wildness: number): string {
    const { random } = this;
    if (random.chance(wildness / 3)) return this.oddWord(size, words);
    if (is_number && (words.length === 0 || random.chance(0.7))) {
      const pattern = random.chance(0.3) ? USUAL_PATTERNS[size]?.[0] : undefined;
      return pattern ? drawDate(random, pattern, true) : this.number(size, wildness);
    }
    const known = random.chance(0.85) ? random.pick(words.filter((word) => word !== '')) : undefined;
    const length = random.chance(0.25) && size <= 16 ? size : random.between(1, Math.min(size, 6));
    return known ?? random.text(random.pick([LETTERS, LETTERS, LETTERS + DIGITS, DIGITS]), length);
  }

  private oddWord(size: number, words: readonly string[]): string {
    const { random } = this;
    const word = random.pick(words) ?? random.text(LETTERS, random.between(1, Math.min(size, 6)));
    return random.pick([
      '',
      '',
      word.toLowerCase(),
      ` ${word}`,
      `${word} `,
      `${word} ${random.text(LETTERS, 2)}`,
      word + random.text(LETTERS + DIGITS, 1),
      random.text(random.pick([LETTERS, DIGITS]), size + random.between(-1, 2)),
      this.number(size, 1),
      this.date(),
    ]);
  }

  text(grammar: TextGrammar, wildness: number): string {
    const { random } = this;
    const split = random.pick(grammar.splits);
    // A short part that is both split and compared, such as a number with or without a point, may also stand alone.
    const standsAlone = grammar.size <= 20 && random.chance(grammar.words.length > 0 ? 0.5 : 0.2);
    if (!split || standsAlone) return this.word(grammar, wildness);
    const { parts, repeats } = split;
    const visible = split.delimiters.filter((delimiter) => delimiter.trim() !== '');
    const usual = visible.length > 0 ? visible : split.delimiters;
    const main = random.pick(usual) ?? ' ';
    const rounds = repeats && parts.length < 4 ? random.pick([1, 2, 3, 4, random.between(1, 12)]) : 1;
    const count = rounds * parts.length + (random.chance(wildness) ? random.pick([-2, -1, -1, 1]) : 0);
    let text = '';
    for (let index = 0; index < count && text.length < grammar.size; index += 1) {
      const part = parts[index % parts.length];
      const delimiter = random.chance(0.25) ? random.pick(random.chance(wildness) ? split.delimiters : usual) : main;
      text += (index > 0 ? delimiter : '') + (part ? this.text(part, wildness) : '');
    }
    const ending = random.chance(1 - wildness) ? (random.pick(grammar.endings) ?? '') : '';
    return (random.chance(wildness / 3) ? text + main : text) + ending;
  }
}
