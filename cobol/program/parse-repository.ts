import { words } from '../procedure/keywords.js';
import type { Span } from '../procedure/tree.js';
import type { Cursor } from '../source/cursor.js';
import type { Names } from './names.js';

/** IBM's, and then those that only GnuCOBOL has. Without the word FUNCTION, WHEN-COMPILED is the special register. */
const INTRINSICS =
  words(`ABS ACOS ANNUITY ASIN ATAN BIT-OF BIT-TO-CHAR BYTE-LENGTH CHAR COMBINED-DATETIME CONTENT-OF COS
  CURRENT-DATE DATE-OF-INTEGER DATE-TO-YYYYMMDD DAY-OF-INTEGER DAY-TO-YYYYDDD DISPLAY-OF E EXP EXP10 FACTORIAL
  FORMATTED-CURRENT-DATE FORMATTED-DATE FORMATTED-DATETIME FORMATTED-TIME HEX-OF HEX-TO-CHAR INTEGER INTEGER-OF-DATE
  INTEGER-OF-DAY INTEGER-OF-FORMATTED-DATE INTEGER-PART LENGTH LOG LOG10 LOWER-CASE MAX MEAN MEDIAN MIDRANGE MIN MOD
  NATIONAL-OF NUMVAL NUMVAL-C NUMVAL-F ORD ORD-MAX ORD-MIN PI PRESENT-VALUE RANDOM RANGE REM REVERSE
  SECONDS-FROM-FORMATTED-TIME SECONDS-PAST-MIDNIGHT SIGN SIN SQRT STANDARD-DEVIATION SUM TAN TEST-DATE-YYYYMMDD
  TEST-DAY-YYYYDDD TEST-FORMATTED-DATETIME TEST-NUMVAL TEST-NUMVAL-C TEST-NUMVAL-F TRIM ULENGTH UPOS UPPER-CASE USUBSTR
  USUPPLEMENTARY UUID4 UVALID UWIDTH VARIANCE YEAR-TO-YYYY

  CONCAT CONCATENATE CONTENT-LENGTH CURRENCY-SYMBOL EXCEPTION-FILE EXCEPTION-LOCATION EXCEPTION-STATEMENT
  EXCEPTION-STATUS FRACTION-PART HIGHEST-ALGEBRAIC LENGTH-AN LOCALE-COMPARE LOCALE-DATE LOCALE-TIME
  LOCALE-TIME-FROM-SECONDS LOWEST-ALGEBRAIC MODULE-CALLER-ID MODULE-DATE MODULE-FORMATTED-DATE MODULE-ID MODULE-PATH
  MODULE-SOURCE MODULE-TIME MONETARY-DECIMAL-POINT MONETARY-THOUSANDS-SEPARATOR NUMERIC-DECIMAL-POINT
  NUMERIC-THOUSANDS-SEPARATOR STORED-CHAR-LENGTH SUBSTITUTE SUBSTITUTE-CASE`);
const ENTRIES = words('FUNCTION CLASS PROGRAM INTERFACE');

function parseFunctionEntry(cursor: Cursor, names: Names): void {
  const listed: string[] = [];
  const atName = (): boolean => !ENTRIES.has(cursor.key()) && !cursor.at('INTRINSIC') && !cursor.at('AS');
  while (cursor.peek().kind === 'word' && atName()) listed.push(cursor.next().text);
  const areIntrinsic = cursor.accept('INTRINSIC');
  const linked = cursor.accept('AS') ? cursor.next().text.trim().toUpperCase() : undefined;
  for (const name of listed.includes('ALL') ? INTRINSICS : listed) {
    names.functions.add(name);
    if (areIntrinsic) continue;
    const known = names.userFunction(name);
    names.userFunctions.set(name, known && (!linked || known.name === linked) ? known : { name: linked ?? name });
  }
}

/** Reads the REPOSITORY paragraph, and returns the tokens of it that are about functions. */
export function parseRepository(cursor: Cursor, names: Names): Span[] {
  const start = cursor.index;
  cursor.expect('REPOSITORY');
  cursor.accept('.');
  const entries: Span[] = [];
  let hasOthers = false;
  while (ENTRIES.has(cursor.key())) {
    const from = cursor.index;
    if (cursor.next().text === 'FUNCTION') {
      parseFunctionEntry(cursor, names);
      entries.push({ from, to: cursor.index });
    } else hasOthers = true;
    while (!cursor.done && !cursor.at('.') && !ENTRIES.has(cursor.key())) cursor.next();
    cursor.accept('.');
  }
  return hasOthers ? entries : [{ from: start, to: cursor.index }];
}
