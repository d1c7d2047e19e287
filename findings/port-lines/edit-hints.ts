import type { Finding } from '../../contracts/evidence.js';
import type { Mutant } from '../../contracts/mutant.js';
import type { Link } from '../../contracts/program-model.js';
import type { SourceStatement } from '../../contracts/root-cause.js';
import type { TracedStatement } from '../../contracts/traced-statement.js';
import type { Edit, Family, Hints } from '../../java/edits/edit.js';
import { wordsOf } from '../../records/name-words.js';

type Explained = Pick<Finding, 'cause' | 'differences'>;

const MAX_PICTURES = 4;
const VERBS =
  /\b(MOVE|ADD|SUBTRACT|COMPUTE|PERFORM|IF|FROM|BY|NOT|OR|ZEROS?|SPACES?|ROUNDED|GIVING|SET|TRUE|WHEN)\b(?!-)/g;

/** What an edit of each family costs before anything is known of the defect. The cheapest are tried first. */
const COSTS: Readonly<Record<Family, number>> = {
  // These are few, and the trace says little of their lines.
  sql: -0.4,
  'last-group': -0.2,
  relation: 0,
  rounding: 0,
  format: 0.1,
  library: 0.15,
  scale: 0.25,
  logic: 0.25,
  truncation: 0.3,
  'extra-statement': 0.3,
  constant: 0.35,
  arithmetic: 0.35,
  operand: 0.5,
  'dropped-statement': 0.4,
};
const FAVOUR = 0.5;

/** The port has made the mutant's mistake, so these edits may undo it. */
const BY_MUTANT: Readonly<Record<NonNullable<Mutant['operator']>, readonly Family[]>> = {
  'replace-relation': ['relation'],
  'replace-connective': ['logic'],
  'replace-arithmetic': ['arithmetic'],
  'replace-literal': ['constant', 'relation'],
  'negate-test': ['logic', 'relation'],
  'drop-statement': ['dropped-statement', 'last-group'],
  'drop-rounded': ['rounding', 'scale'],
  'add-rounded': ['rounding', 'scale'],
  'lose-highest-digit': ['truncation'],
  'lose-last-character': ['format', 'constant'],
};
const BY_KIND: Readonly<Record<string, readonly Family[]>> = {
  rounding: ['rounding', 'scale'],
  'lost-precision': ['rounding', 'scale'],
  'high-order-truncation': ['truncation'],
  sign: ['truncation', 'arithmetic'],
  editing: ['format'],
  padding: ['format', 'library'],
  date: ['format'],
  'record-order': ['library'],
  'missing-record': ['dropped-statement', 'last-group'],
  'state-carried-over': ['dropped-statement', 'extra-statement'],
};

export function costOfEdit({ family, oddity }: Edit, { cause, differences: [first] }: Explained): number {
  const operator = cause.mimic?.operator;
  const favoured = operator ? BY_MUTANT[operator] : BY_KIND[first?.kind ?? ''];
  return COSTS[family] + oddity - (favoured?.includes(family) ? FAVOUR : 0);
}

/** The COBOL statements of a finding. */
export interface NearStatements {
  /** The mutant's, or else those that the finding says to look at. */
  readonly named: readonly TracedStatement[];
  /** Those that the value passed through, and the decisions on the way. */
  readonly path: readonly TracedStatement[];
  /** Those that store into the items which these use. */
  readonly feeding: readonly TracedStatement[];
  /** All that the paragraphs of the named ones have. */
  readonly around: readonly TracedStatement[];
}

function storedBy({ operands }: TracedStatement): TracedStatement['operands'] {
  return operands.filter(({ use }) => use === 'writes' || use === 'changes');
}

export function nearStatements({ cause }: Explained, statements: readonly TracedStatement[]): NearStatements {
  const at = (places: readonly (Pick<SourceStatement, 'file' | 'line'> | undefined)[]): TracedStatement[] =>
    places.flatMap((place) =>
      statements.filter(
        ({ source, supplied }) => !supplied && source.file === place?.file && source.line === place.line,
      ),
    );
  const mutated = at([cause.mimic]);
  const named = mutated.length > 0 ? mutated : at([cause.origin, cause.statement]);
  const isBeside = ({ source }: TracedStatement): boolean =>
    named.some((one) => one.source.program === source.program && one.source.paragraph === source.paragraph);
  const path = at([cause.origin, cause.statement, ...cause.chain, ...cause.decisions.toReversed()]);
  const used = new Set([...named, ...path].flatMap(({ operands }) => operands.map(({ name }) => name)));
  const feeding = statements.filter((one) => !one.supplied && storedBy(one).some(({ name }) => used.has(name)));
  return { named, path, feeding, around: statements.filter(isBeside) };
}

/** `most` limits how many of the COBOL's numbers and texts are tried in the place of each of the port's. */
export function hintsOf(
  finding: Explained,
  { named, path, feeding, around }: NearStatements,
  constants: Link,
  most: number,
): Hints {
  const near = [...named, ...path, ...feeding, ...around];
  const texts = [finding.cause.mimic?.from ?? '', ...near.map(({ source }) => source.text)];
  const matches = (pattern: RegExp): string[] =>
    texts.flatMap((text) => [...text.matchAll(pattern)].map(([, one = '']) => one));
  const pictures = near
    .flatMap(storedBy)
    .flatMap(({ type }) =>
      type && 'digits' in type && type.scale >= 0 ? [{ whole: type.digits - type.scale, scale: type.scale }] : [],
    );
  const names = named.flatMap(({ source }) =>
    source.text
      .replace(/'[^']*'/g, '')
      .replace(VERBS, '')
      .split(/[ ()]/),
  );
  return {
    numbers: [...new Set([...matches(/(?<![\w'-])(\d*\.?\d+)(?![\w'-])/g), ...constants.numbers])].slice(0, most),
    texts: [...new Set([...matches(/'([^'…]+)'/g), ...constants.texts])].slice(0, most),
    pictures: [...new Map(pictures.map((one) => [JSON.stringify(one), one])).values()].slice(0, MAX_PICTURES),
    words: [...new Set([...names, finding.differences[0]?.field ?? ''].flatMap(wordsOf))],
  };
}
