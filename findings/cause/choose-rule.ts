import type { RootCause } from '../../contracts/root-cause.js';
import type { TracedStatement } from '../../contracts/traced-statement.js';
import { RULES, type RuleTopic } from '../cobol-rules.js';
import type { Lineage } from './traced-case.js';

const TOPICS: Readonly<Record<string, RuleTopic>> = {
  'lost-precision': 'precision',
  sign: 'sign',
  'sign-code': 'sign',
  editing: 'editing',
  'invalid-number': 'sign',
  padding: 'padding',
  'record-length': 'padding',
  encoding: 'encoding',
  'byte-order': 'byte-order',
  'record-order': 'order',
  'character-order': 'collation',
  'missing-record': 'records',
  'extra-record': 'records',
  'missing-line': 'records',
  'extra-line': 'records',
  'missing-file': 'records',
  'stale-output': 'records',
  'lost-content': 'records',
  spacing: 'records',
  date: 'date',
  'return-code': 'ending',
  abend: 'ending',
  'missing-abend': 'ending',
  'state-carried-over': 'state',
  'state-leak': 'state',
};

export function rounds({ operands }: TracedStatement): boolean {
  return operands.some(({ rounded }) => rounded);
}

function topicOf(kind: string, lineage: Lineage | undefined): RuleTopic | undefined {
  const origin = lineage?.origin.statement;
  if (TOPICS[kind] || !origin) return TOPICS[kind];
  if (kind === 'rounding')
    return [...lineage.data].some(({ statement }) => rounds(statement)) ? 'rounded' : 'truncated';
  if (lineage.culprit) return lineage.culprit.step.statement.has_size_error ? 'size-error' : 'decision';
  const atSizeError = origin.has_size_error || lineage.origin.under.at(-1)?.step.statement.has_size_error;
  if (kind === 'high-order-truncation') return atSizeError ? 'size-error' : 'overflow';
  if (origin.operands.some(({ use }) => use === 'changes' || use === 'reads') && origin.source.verb !== 'MOVE')
    return ['STRING', 'UNSTRING', 'INSPECT'].includes(origin.source.verb) ? 'padding' : 'arithmetic';
  if (lineage.origin.under.length === 0) return undefined;
  return atSizeError ? 'size-error' : 'decision';
}

/** The rule of COBOL that a difference most likely breaks. */
export function chooseRule(kind: string, lineage: Lineage | undefined): RootCause['rule'] {
  const topic = kind === 'not-called' ? undefined : topicOf(kind, lineage);
  return topic && { topic, ...RULES[topic] };
}
