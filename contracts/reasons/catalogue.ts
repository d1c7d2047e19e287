import { COBOL } from './cobol.js';
import { COBOL_SYNTAX } from './cobol-syntax.js';
import { COMPARE } from './compare.js';
import { CONFIGURATION } from './configuration.js';
import { FINDINGS } from './findings.js';
import { JCL } from './jcl.js';
import { MAPPINGS } from './mappings.js';
import { METHODS } from './methods.js';
import { MIDDLEWARE } from './middleware.js';
import { MUTANTS } from './mutants.js';
import { ONLINE } from './online.js';
import { PLAN } from './plan.js';
import { PROOF } from './proof.js';
import { RECORDS } from './records.js';
import { REGISTER_TEXTS } from './register.js';
import { REPAIRS } from './repairs.js';
import { RULES } from './rules.js';
import { RUN } from './run.js';
import { RUNNERS } from './runners.js';
import { SANDBOX } from './sandbox.js';
import { SEARCH } from './search.js';
import { SERVICES } from './services.js';
import { SQL } from './sql.js';
import { TABLES } from './tables.js';
import { TRIALS } from './trials.js';
import { UTILITIES } from './utilities.js';
import { VERDICT } from './verdict.js';
import type { Wording } from './wording.js';

const GENERAL = {
  verbatim: ['{text}', '{text}'],
  'any-of': ['{before} or {after}', '{before} または {after}'],
  at: ['{file}:{line}: {what}', '{file}:{line}: {what}'],
  sentences: ['{before}. {after}', '{before}。{after}'],
  clauses: ['{before}; {after}', '{before}。{after}'],
} as const satisfies Wording;

export const CATALOGUE = {
  ...GENERAL,
  ...COBOL,
  ...COBOL_SYNTAX,
  ...MUTANTS,
  ...SQL,
  ...MIDDLEWARE,
  ...ONLINE,
  ...RECORDS,
  ...MAPPINGS,
  ...REGISTER_TEXTS,
  ...JCL,
  ...UTILITIES,
  ...RULES,
  ...PLAN,
  ...RUN,
  ...SANDBOX,
  ...SEARCH,
  ...RUNNERS,
  ...TABLES,
  ...SERVICES,
  ...TRIALS,
  ...METHODS,
  ...CONFIGURATION,
  ...COMPARE,
  ...PROOF,
  ...FINDINGS,
  ...REPAIRS,
  ...VERDICT,
};

export type Code = keyof typeof CATALOGUE;
