import type { Mutant } from '../../contracts/mutant.js';
import type { RootCause } from '../../contracts/root-cause.js';
import type { TracedStatement } from '../../contracts/traced-statement.js';
import { RULES, type RuleTopic } from '../cobol-rules.js';
import type { Lineage } from './traced-case.js';

/** What a rule must bear on. */
export interface RuleFacts {
  readonly kind: string;
  /** The statement that the finding says to look at. */
  readonly statement?: TracedStatement;
  /** The decision that it stands under. */
  readonly decision?: TracedStatement;
  /** The statements that the value passed through, from the output back. */
  readonly chain: readonly TracedStatement[];
  readonly mutant?: Pick<Mutant, 'operator'>;
}

const ARITHMETIC = ['ADD', 'SUBTRACT', 'MULTIPLY', 'DIVIDE', 'COMPUTE'];
const OF_A_VALUE: readonly RuleTopic[] = ['size-error', 'arithmetic', 'decision', 'comparison'];

/** The topics that may explain each kind, the likeliest first. */
const BY_KIND: Readonly<Record<string, readonly RuleTopic[]>> = {
  value: OF_A_VALUE,
  text: OF_A_VALUE,
  rounding: ['rounded', 'truncated'],
  'lost-precision': ['precision'],
  'high-order-truncation': ['size-error', 'overflow'],
  sign: ['sign'],
  'sign-code': ['sign'],
  editing: ['editing'],
  padding: ['padding'],
  'record-length': ['padding'],
  encoding: ['encoding'],
  'byte-order': ['byte-order'],
  'record-order': ['order'],
  'character-order': ['collation'],
  'missing-record': ['records'],
  'extra-record': ['decision', 'comparison'],
  date: ['date'],
  'return-code': ['ending'],
  'state-carried-over': ['state'],
  'state-leak': ['state'],
};

/** A matching mutant says what is wrong, so a rule about anything else would mislead. */
const BY_MUTANT: Partial<Record<NonNullable<Mutant['operator']>, readonly RuleTopic[]>> = {
  'replace-relation': ['comparison'],
  'drop-rounded': ['rounded'],
  'add-rounded': ['truncated'],
};

export function rounds({ operands }: TracedStatement): boolean {
  return operands.some(({ rounded }) => rounded);
}

const hasVerb = (statement: TracedStatement | undefined, ...verbs: string[]): boolean =>
  verbs.includes(statement?.source.verb ?? '');
const multiplies = ({ source }: TracedStatement): boolean =>
  /^(MULTIPLY|DIVIDE) | (\*\*?|\/|FUNCTION) /.test(source.text);

function typesIn({ operands }: TracedStatement) {
  return operands.flatMap(({ type }) => type ?? []);
}

function dropsDecimals(statement: TracedStatement): boolean {
  const scales = typesIn(statement).flatMap((type) => ('scale' in type ? [type.scale] : []));
  return !rounds(statement) && (multiplies(statement) || new Set(scales).size > 1);
}

const storesNumber = (statement: TracedStatement): boolean => typesIn(statement).some((type) => 'digits' in type);
const compares = (statement: TracedStatement | undefined): boolean =>
  hasVerb(statement, 'IF', 'EVALUATE', 'PERFORM', 'SEARCH') && /[<>]|GREATER|LESS/.test(statement?.source.text ?? '');

/** Whether the statements of a finding have what each rule speaks of. */
const BEARS: Readonly<Record<RuleTopic, (facts: RuleFacts) => boolean>> = {
  rounded: ({ chain }) => chain.some(rounds),
  truncated: ({ chain }) => chain.some(dropsDecimals),
  precision: ({ chain }) => chain.some(multiplies),
  overflow: ({ statement }) => statement !== undefined && storesNumber(statement),
  'size-error': ({ statement, decision }) => Boolean(statement?.has_size_error || decision?.has_size_error),
  sign: ({ chain }) => chain.some(storesNumber),
  editing: ({ chain }) => chain.flatMap(typesIn).some(({ kind }) => kind === 'edited'),
  padding: ({ statement }) => hasVerb(statement, 'MOVE', 'STRING', 'UNSTRING'),
  encoding: ({ statement }) => hasVerb(statement, 'MOVE', 'STRING', 'UNSTRING', 'WRITE'),
  'byte-order': () => true,
  order: ({ chain }) => chain.some((one) => hasVerb(one, 'SORT', 'MERGE', 'RETURN', 'RELEASE')),
  collation: () => true,
  records: ({ chain }) => hasVerb(chain[0], 'WRITE'),
  date: ({ chain }) => chain.some(({ source }) => /CURRENT-DATE|-OF-(DATE|INTEGER)|FROM (DATE|TIME)/.test(source.text)),
  ending: ({ chain }) => chain.some(({ source }) => source.text.includes('RETURN-CODE')),
  state: ({ kind, statement }) => kind === 'state-leak' || hasVerb(statement, 'MOVE', 'INITIALIZE', 'SET'),
  decision: ({ statement }) => hasVerb(statement, 'EVALUATE'),
  comparison: ({ statement, mutant }) => mutant !== undefined || compares(statement),
  arithmetic: ({ statement }) => hasVerb(statement, ...ARITHMETIC),
};

export function ruleFacts(kind: string, lineage: Lineage | undefined, mutant?: Mutant): RuleFacts {
  const steps = lineage ? [lineage.output, ...lineage.chain.map(({ step }) => step)] : [];
  const named = lineage?.culprit?.step ?? lineage?.origin;
  return {
    kind,
    statement: named?.statement,
    decision: named?.under.at(-1)?.step.statement,
    chain: steps.map(({ statement }) => statement),
    mutant,
  };
}

/** The rule of COBOL that a difference most likely breaks. There is none unless one bears on its statements. */
export function chooseRule(facts: RuleFacts): RootCause['rule'] {
  const { kind, mutant } = facts;
  const operator = kind === 'character-order' ? undefined : mutant?.operator;
  const topics = operator ? BY_MUTANT[operator] : BY_KIND[kind];
  const topic = topics?.find((one) => BEARS[one](facts));
  return topic && { topic, ...RULES[topic] };
}
