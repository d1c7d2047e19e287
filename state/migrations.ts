// The format of each stored artifact, and how one of an earlier format is brought up to it.

import { CommandError } from '../contracts/command-error.js';
import type { Reason } from '../contracts/reason.js';
import { reason, verbatim } from '../contracts/reason.js';
import { constructOf } from '../contracts/register/register.js';

type Stored = Record<string, unknown>;

/** Changes what was stored in one format, in place, to the next. */
type Migration = (stored: Stored) => void;

function isStored(value: unknown): value is Stored {
  return typeof value === 'object' && value !== null;
}

/** Calls `change` for each property at a path, in which `*` stands for every item of a list. */
function each(value: unknown, [step, ...rest]: readonly string[], change: (holder: Stored, key: string) => void): void {
  if (!isStored(value) || step === undefined) return;
  for (const key of step === '*' ? Object.keys(value) : [step]) {
    if (rest.length > 0) each(value[key], rest, change);
    else if (value[key] !== undefined) change(value, key);
  }
}

function at(paths: readonly string[], change: (holder: Stored, key: string) => void): Migration {
  return (stored) => {
    for (const path of paths) each(stored, path.split('.'), change);
  };
}

/** Findings are known again by these messages, so they get today's codes. */
const KNOWN_TEXTS = new Map([
  ['a numeric field holds spaces', reason('number-holds-spaces')],
  ['a sorted file is out of order', reason('file-is-out-of-order')],
  ['the legacy program never sets the storage that this comes from', reason('storage-is-unset')],
]);
const ENTRIES_BY_VERB = new Map([
  ['computes', 'bad-digits'],
  ['accepts', 'sysin-exhausted'],
  ['finds', 'past-table'],
]);

function coded(text: string): Reason {
  const [, verb = '', place = ''] = /^the legacy program (\w+) [^(]*\((.*)\)$/.exec(text) ?? [];
  const entry = ENTRIES_BY_VERB.get(verb);
  if (entry) return reason('reaches-unmodelled', { construct: constructOf(entry), place });
  return KNOWN_TEXTS.get(text) ?? verbatim(text);
}

/** Messages were English text before they were coded. Most keep their words. */
const codeTexts = (...paths: string[]): Migration =>
  at(paths, (holder, key) => {
    holder[key] = coded(String(holder[key]));
  });

const drop = (...paths: string[]): Migration => at(paths, (holder, key) => delete holder[key]);

const together =
  (...migrations: Migration[]): Migration =>
  (stored) => {
    for (const migrate of migrations) migrate(stored);
  };

const under = (prefix: string, paths: readonly string[]): string[] => paths.map((path) => `${prefix}.${path}`);

// Where the first format had texts.
const IN_RUN = ['steps.*.input.invalid'];
const IN_TRIAL = ['input.invalid', ...under('legacy', IN_RUN), ...under('other_fills.*', IN_RUN)];
const IN_FINDING = [...IN_TRIAL, 'differences.*.excuse', 'opinions.*.reasons.*'];
const FALLBACKS = ['slow_ways.legacy', 'slow_ways.target'];

const conditionsFromText = at(['job.steps.*.when.text'], (when) => {
  when.conditions = when.text === '' ? [] : [verbatim(String(when.text))];
  delete when.text;
});

/** For each artifact, the migration from its format 1 to 2, then that from 2 to 3, and so on. */
const MIGRATIONS = {
  model: [
    together(
      codeTexts('needs_real_files', 'job.parts.*.model.needs_real_files', 'job.notes.*'),
      drop('job.parts.*.model.schema_version'),
      conditionsFromText,
    ),
  ],
  sources: [drop('parts.*.schema_version')],
  outline: [],
  rules: [codeTexts('warning')],
  design: [codeTexts('warnings.*', 'unresolved')],
  groups: [],
  proposals: [codeTexts('model.failure')],
  reflections: [codeTexts('failure')],
  seeds: [],
  corpus: [],
  execution: [codeTexts(...FALLBACKS, 'unrepeatable', ...under('trials.*', IN_TRIAL))],
  port: [codeTexts('not_analysed', 'not_measured', 'warnings.*')],
  recordings: [
    codeTexts(...under('runs.*', ['unchecked', 'notes.*', 'differences.*.excuse', 'disagreements.*.excuse'])),
  ],
  acceptances: [],
  comparison: [codeTexts('suspects.*.difference.excuse', ...under('suspects.*.trials.*', IN_TRIAL))],
  judgement: [
    together(
      codeTexts(
        ...FALLBACKS,
        ...under('findings.*', IN_FINDING),
        ...under('discarded.*', ['reason', 'difference.excuse', 'opinions.*.reasons.*']),
        'excuses.*.subject',
        'warnings.*',
      ),
      drop('callees', 'reason_if_gate_met'),
    ),
  ],
  finding: [codeTexts(...under('finding', IN_FINDING))],
  /** A cache, whose key covers the build of Lockstep. */
  searched: [],
  proof: [],
  /** A cache too: the bounds of a proof that have closed. */
  proved: [],
} satisfies Record<string, Migration[]>;

export type StoredKind = keyof typeof MIGRATIONS;

export function versionOf(kind: StoredKind): number {
  return MIGRATIONS[kind].length + 1;
}

/** What was read from `path`, in today's format and without its `schema_version`. */
export function upgrade(kind: StoredKind, read: unknown, path: string): unknown {
  if (!isStored(read) || typeof read.schema_version !== 'number') return read;
  const { schema_version: version, ...stored } = read;
  if (version > versionOf(kind))
    throw new CommandError(
      `${path} was written by a newer Lockstep (format ${version}; this one reads ${versionOf(kind)}). Upgrade Lockstep, or give another --out`,
    );
  const migrations: readonly Migration[] = MIGRATIONS[kind];
  for (const migrate of migrations.slice(version - 1)) migrate(stored);
  return stored;
}
