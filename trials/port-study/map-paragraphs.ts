import type { CobolOutline, MappedParagraph } from '../../contracts/port-side.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { simpleName } from '../../java/java-outline.js';
import { wordsOf } from '../../records/name-words.js';
import { groupBy } from '../../system/group-by.js';

type Paragraph = CobolOutline['paragraphs'][number];
type Basis = NonNullable<MappedParagraph['basis']>;

export interface Method {
  readonly name: string;
  readonly comments: string;
  readonly words: readonly string[];
  /** As `constantKey` spells them, with those of the constants that it names. */
  readonly literals: readonly string[];
}

/** Less than this is chance. */
const LEAST_SCORE = 0.45;
/** A further method is listed if it has this share of the best one's score. */
const RUNNER_UP = 0.6;
const MAX_METHODS = 3;

/** The same for `+02.50` and `2.5`, and for a text with and without its padding. */
export function constantKey(literal: string): string {
  const text = literal.trim();
  if (!/^[+-]?\d*\.?\d+$/.test(text)) return text;
  return text
    .replace(/^[+-]?0*(?=\d)|^[+-]/, '')
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\.$/, '');
}

const tellingLiterals = ({ literals }: Paragraph): string[] =>
  [...new Set(literals.map(constantKey))].filter((literal) => !['', '0', '1'].includes(literal));

const numberOf = (name: string): string | undefined => /(?<!\d)\d{3,5}(?!\d)/.exec(name)?.[0];

const plain = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toUpperCase();

interface Name {
  readonly number: string | undefined;
  readonly spellings: readonly string[];
  readonly words: readonly string[];
}

function likeness(wanted: Name, found: Name): number {
  const isSame = wanted.spellings.some((spelling) => found.spellings.includes(spelling));
  if (isSame || (wanted.number && found.number === wanted.number)) return 2;
  const shared = wanted.words.filter((word) => found.words.includes(word)).length;
  return (2 * shared) / Math.max(1, wanted.words.length + found.words.length);
}

/** Weighs how well each method stands for a paragraph, on each kind of evidence. */
class Matcher {
  private readonly terms: readonly ReadonlySet<string>[];
  private readonly spread = new Map<string, number>();
  private readonly mentions: readonly ReadonlySet<Paragraph>[];
  private readonly numbered: ReadonlyMap<string, Paragraph[]>;
  /** For each method: the weight of all its terms, and its name in the forms that are compared. */
  private readonly facts: readonly { weight: number; name: Name }[];

  constructor(
    paragraphs: readonly Paragraph[],
    private readonly methods: readonly Method[],
    private readonly twins: ReadonlyMap<number, readonly number[]>,
  ) {
    this.terms = methods.map(({ words, literals }) => new Set([...words, ...literals.map((one) => `'${one}`)]));
    for (const term of this.terms.flatMap((terms) => [...terms]))
      this.spread.set(term, (this.spread.get(term) ?? 0) + 1);
    this.numbered = groupBy(paragraphs, ({ name }) => [numberOf(name) ?? '']);
    const labelled = groupBy(paragraphs, (paragraph) => this.labelsOf(paragraph));
    this.mentions = methods.map(({ comments }) => {
      const tokens = comments.match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? [];
      return new Set(tokens.flatMap((token) => labelled.get(token) ?? []));
    });
    this.facts = methods.map((method, at) => {
      const own = simpleName(method.name);
      const name = { number: numberOf(own), spellings: [plain(own)], words: wordsOf(own) };
      return { weight: this.total([...(this.terms[at] ?? [])]), name };
    });
  }

  /** How a comment may call it: by its name, its section's, or a number that is its own. */
  private labelsOf({ name, section }: Paragraph): string[] {
    const number = this.ownNumber(name);
    return [name, section ?? '', number ?? ''].filter(Boolean);
  }

  private ownNumber(name: string): string | undefined {
    const number = numberOf(name);
    return this.numbered.get(number ?? '')?.length === 1 ? number : undefined;
  }

  private weightOf(term: string): number {
    return Math.log(1 + this.methods.length / (this.spread.get(term) ?? this.methods.length));
  }

  private total(terms: readonly string[]): number {
    return terms.reduce((sum, term) => sum + this.weightOf(term), 0);
  }

  scoresOf(paragraph: Paragraph): { method: number; score: number; basis: Basis }[] {
    const terms = [...paragraph.words, ...tellingLiterals(paragraph).map((one) => `'${one}`)];
    const patterns = paragraph.branches.flatMap((branch) =>
      this.twins.has(branch) ? [this.twins.get(branch) ?? []] : [],
    );
    const weight = this.total(terms);
    const labels = [paragraph.name, paragraph.section ?? ''];
    const name = {
      number: this.ownNumber(paragraph.name),
      spellings: labels.map(plain),
      words: wordsOf(labels.join(' ')),
    };
    return this.facts.map((method, at) => {
      const [own = new Set<string>(), mentioned = new Set()] = [this.terms[at], this.mentions[at]];
      const shared = this.total(terms.filter((term) => own.has(term)));
      const together = patterns.reduce((sum, twins) => sum + (twins.includes(at) ? twins.length ** -0.5 : 0), 0);
      const parts: [Basis, number][] = [
        // A method whose comments name many paragraphs most often only calls their counterparts.
        ['comment', mentioned.has(paragraph) ? 0.5 + 1 / mentioned.size : 0],
        ['name', 0.8 * likeness(name, method.name)],
        ['content', shared && (1.5 * shared) / Math.sqrt(weight * Math.max(weight, method.weight))],
        ['runs', together && (1.5 * together) / (patterns.length + 1)],
      ];
      const [basis] = parts.reduce((best, part) => (part[1] > best[1] ? part : best));
      return { method: at, score: parts.reduce((sum, [, score]) => sum + score, 0), basis };
    });
  }
}

/** A key is a paragraph or a section, with or without `PROGRAM.` before it. A paragraph's own outranks its section's. */
function keyFor({ program, name, section }: Paragraph, keys: readonly string[]): string | undefined {
  const wanted = [name, section ?? ''].filter(Boolean).flatMap((label) => [`${program}.${label}`, label]);
  return wanted.flatMap((label) => keys.filter((key) => key.toUpperCase() === label.toUpperCase()))[0];
}

function methodsNamed(given: string, methods: readonly Method[]): number[] {
  const suffix = `.${given.replace(/\(.*/, '').replace(/#|::|\$/g, '.')}`;
  return methods.flatMap(({ name }, at) => (`.${name}`.endsWith(suffix) ? [at] : []));
}

/**
 * Finds each paragraph's methods. `twins` has, for a branch of the COBOL, the methods with code that ran in just the
 * cases that took it. `corrections` are the user's, and win.
 */
export function mapParagraphs(
  paragraphs: readonly Paragraph[],
  methods: readonly Method[],
  twins: ReadonlyMap<number, readonly number[]>,
  corrections: Readonly<Record<string, readonly string[]>> = {},
): { paragraphs: MappedParagraph[]; warnings: Reason[] } {
  const matcher = new Matcher(paragraphs, methods, twins);
  const keys = Object.keys(corrections);
  const mapped = paragraphs.map((paragraph): MappedParagraph => {
    const { program, name, section, file, line } = paragraph;
    const key = keyFor(paragraph, keys);
    const place = { program, name, section, file, line };
    if (key !== undefined) {
      const named = (corrections[key] ?? []).flatMap((given) => methodsNamed(given, methods));
      return { ...place, methods: named, basis: 'configured' };
    }
    const ranked = matcher
      .scoresOf(paragraph)
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort((a, b) => b.score - a.score);
    const least = Math.max(LEAST_SCORE, RUNNER_UP * (ranked[0]?.score ?? 0));
    const best = ranked.filter(({ score }) => score >= least).slice(0, MAX_METHODS);
    return { ...place, methods: best.map(({ method }) => method), basis: best[0]?.basis };
  });

  // A paragraph with no method of its own is most often written into its caller's, unless the port lacks its constants.
  const literals = [...new Set(methods.flatMap((method) => method.literals))];
  const isInPort = (literal: string): boolean =>
    literals.some((other) => other === literal || (literal.length > 3 && other.includes(literal)));
  const inherit = (entry: MappedParagraph, paragraph: Paragraph | undefined): boolean => {
    if (entry.basis || !paragraph) return false;
    const own = tellingLiterals(paragraph);
    if (2 * own.filter(isInPort).length < own.length) return false;
    const isCaller = ({ program, performs, section }: Paragraph): boolean =>
      program === entry.program &&
      (performs.some((label) => label === entry.name || label === entry.section) ||
        (!!section && section === entry.section));
    const caller = mapped.find((other, at) => other.methods.length > 0 && paragraphs[at] && isCaller(paragraphs[at]));
    if (caller) Object.assign(entry, { methods: caller.methods.slice(0, 1), basis: 'caller' });
    return caller !== undefined;
  };
  while (mapped.filter((entry, at) => inherit(entry, paragraphs[at])).length > 0);

  const warnings = Object.entries(corrections).flatMap(([key, given]) =>
    paragraphs.some((paragraph) => keyFor(paragraph, [key]))
      ? given
          .filter((name) => methodsNamed(name, methods).length === 0)
          .map((name) => reason('paragraph-names-no-method', { key, name }))
      : [reason('paragraph-unknown', { key })],
  );
  return { paragraphs: mapped, warnings };
}
