// What may be said of a run on real data.

import { bothValues } from '../../compare/both-values.js';
import type { Difference } from '../../contracts/evidence.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { systemErrorCode } from '../../system/system-error.js';

/** The words that hold no value of any field. */
const PLAIN_ENDINGS = [
  'ended-with-return-code',
  'ended-with-exit-status',
  'uncaught-exception',
  'uncaught-unknown-exception',
];

/** Only the place and the kind. The properties are named one by one, so that a new one is left out until it is named. */
export function withheld(difference: Difference): Difference {
  const { kind, output, record, field, excuse, doubt, question, step, reaches } = difference;
  const shown = (words: Reason | undefined): Reason =>
    words && PLAIN_ENDINGS.includes(words.code) ? words : reason('value-withheld');
  const values = bothValues(shown(difference.coded?.expected), shown(difference.coded?.actual));
  return { class: difference.class, kind, output, record, field, excuse, doubt, question, step, reaches, ...values };
}

/** An unexpected error may quote what a program printed, and would go into the log. Its stack says enough. */
export function withheldError(error: unknown, recording: string): unknown {
  if (error instanceof UserError || systemErrorCode(error)) return error;
  const quiet = new Error(`an error in the recording ${recording}, whose message is withheld as it may hold real data`);
  const stack = error instanceof Error ? error.stack?.replace(error.message, '') : undefined;
  const frames = stack?.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line)) ?? [];
  quiet.stack = [String(quiet), ...frames].join('\n');
  return quiet;
}
