import { ARITHMETIC } from './arithmetic.js';
import { CICS } from './cics.js';
import { DATA } from './data.js';
import type { RegisterEntry } from './entry.js';
import { FILES } from './files.js';
import { JOBS } from './jobs.js';
import { LANGUAGE } from './language.js';
import { MIDDLEWARE } from './middleware.js';
import { OPTIONS } from './options.js';
import { ORDER } from './order.js';
import { SQL } from './sql.js';
import { STATEMENTS } from './statements.js';
import { SYSTEM } from './system.js';

/** Each known difference between z/OS and what Lockstep runs, by its heading in docs/differences.md. */
export const REGISTER: Readonly<Record<string, readonly RegisterEntry[]>> = {
  Arithmetic: ARITHMETIC,
  'Compiler options': OPTIONS,
  'The order and the codes of characters': ORDER,
  'Data items': DATA,
  'Statements and functions': STATEMENTS,
  'Calls and the system': SYSTEM,
  'JSON, XML, UTF-8 and dynamic lengths': LANGUAGE,
  Files: FILES,
  Db2: SQL,
  CICS,
  'MQ and IMS': MIDDLEWARE,
  'SORT, IDCAMS and JCL': JOBS,
};
