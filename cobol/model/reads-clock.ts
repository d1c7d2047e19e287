import type { Application } from '../program/application.js';
import type { Token } from '../source/token.js';

/** The words that ask for the time: in a function or an old register, and in SQL. */
const ASKS =
  /^(CURRENT-DATE|FORMATTED-CURRENT-DATE|SECONDS-PAST-MIDNIGHT|TIME-OF-DAY|YEAR-TO-YYYY|DATE-TO-YYYYMMDD|DAY-TO-YYYYDDD)$/;
const ASKS_CICS = /^(ASKTIME|EIBDATE|EIBTIME)$/;
const ASKS_IN_SQL = /\bCURRENT[\s_]+(DATE|TIME)/i;
const ASKING_ROUTINES = /^CEE(GMT|UTC) *$/i;
const ACCEPTED = new Set(['DATE', 'DAY', 'DAY-OF-WEEK', 'TIME']);

function asksForTime({ kind, text }: Token, before: Token | undefined): boolean {
  if (kind === 'exec') return ASKS_IN_SQL.test(text);
  if (kind === 'string') return ASKING_ROUTINES.test(text);
  // After a level number, it is only being declared.
  if (ASKS_CICS.test(text)) return before?.kind !== 'number';
  return kind === 'word' && (ASKS.test(text) || (before?.text === 'FROM' && ACCEPTED.has(text)));
}

export function readsClock({ members }: Application): boolean {
  return members.some(({ program: { source } }) =>
    source.tokens.some((token, at) => asksForTime(token, source.tokens[at - 1])),
  );
}
