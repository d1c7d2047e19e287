import type { PhraseName } from './tree.js';

export function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/).filter((word) => word !== ''));
}

/** How a verb that is a list of operands is read. */
export interface Grammar {
  /** Keywords that give their role to the operands that follow. */
  readonly roles: ReadonlySet<string>;
  /** Keywords that change no operand's role. */
  readonly options: ReadonlySet<string>;
  /** One of these must be there. */
  readonly needs: readonly string[];
  readonly phrases: readonly PhraseName[];
}

function grammar(roles: string, options = '', needs = '', ...phrases: PhraseName[]): Grammar {
  return { roles: words(roles), options: words(options), needs: [...words(needs)], phrases };
}

const ROUNDING = `ROUNDED MODE IS CORR CORRESPONDING TRUNCATION PROHIBITED AWAY-FROM-ZERO NEAREST-AWAY-FROM-ZERO
  NEAREST-EVEN NEAREST-TOWARD-ZERO TOWARD-GREATER TOWARD-LESSER`;
const LOCKING = 'WITH NO LOCK KEPT WAIT IGNORE IGNORING';
const SCREEN = `AT LINE COLUMN COL POSITION WITH NO ECHO AUTO BELL BEEP BLANK SCREEN BLINK ERASE EOL EOS HIGHLIGHT
  LOWLIGHT REVERSE-VIDEO SECURE UNDERLINE UPDATE FOREGROUND-COLOR BACKGROUND-COLOR SIZE IS NUMBER OMITTED`;
const SORTING = grammar(
  'ASCENDING DESCENDING USING GIVING SEQUENCE',
  'ON KEY IS ARE WITH DUPLICATES IN ORDER COLLATING INPUT OUTPUT',
);
const MESSAGING = grammar('FROM INTO KEY', 'INPUT OUTPUT I-O TERMINAL WITH MESSAGE SEGMENT ESI EMI EGI');
/** parse-markup.ts reads their operands. */
const MARKUP = grammar('', '', '', 'EXCEPTION');
const CATEGORIES = 'ALPHABETIC ALPHANUMERIC ALPHANUMERIC-EDITED NATIONAL NATIONAL-EDITED NUMERIC NUMERIC-EDITED DBCS';

export const GRAMMARS: ReadonlyMap<string, Grammar> = new Map(
  Object.entries({
    ACCEPT: grammar('FROM', `${SCREEN} MESSAGE COUNT ESCAPE KEY`, '', 'EXCEPTION'),
    ADD: grammar('TO GIVING', ROUNDING, 'TO GIVING', 'SIZE ERROR'),
    ALLOCATE: grammar('RETURNING LOC', 'CHARACTERS INITIALIZED TO'),
    CALL: grammar('USING REFERENCE CONTENT VALUE RETURNING GIVING', 'BY OMITTED STATIC', '', 'EXCEPTION', 'OVERFLOW'),
    CANCEL: grammar(''),
    CLOSE: grammar('', `${LOCKING} REEL UNIT FOR REMOVAL REWIND`),
    COMMIT: grammar(''),
    COMPUTE: grammar('= EQUAL EQUALS', ROUNDING, '= EQUAL EQUALS', 'SIZE ERROR'),
    CONTINUE: grammar(''),
    DELETE: grammar('', 'RECORD FILE', '', 'INVALID KEY'),
    DISABLE: MESSAGING,
    DISPLAY: grammar('UPON', `${SCREEN} ADVANCING`, '', 'EXCEPTION'),
    DIVIDE: grammar('INTO BY GIVING REMAINDER', ROUNDING, 'INTO BY', 'SIZE ERROR'),
    ENABLE: MESSAGING,
    ENTRY: grammar('USING', 'BY REFERENCE VALUE'),
    EXHIBIT: grammar('', 'NAMED CHANGED'),
    EXIT: grammar('RETURNING GIVING', 'PROGRAM FUNCTION PARAGRAPH SECTION CYCLE METHOD'),
    FREE: grammar(''),
    GENERATE: grammar(''),
    GOBACK: grammar('RETURNING GIVING'),
    INITIALIZE: grammar('REPLACING', `${CATEGORIES} DATA BY WITH FILLER ALL TO VALUE THEN DEFAULT`),
    INITIATE: grammar(''),
    INSPECT: grammar(
      'TALLYING FOR REPLACING BY CONVERTING TO BEFORE AFTER',
      'ALL LEADING TRAILING FIRST CHARACTERS INITIAL',
      'TALLYING REPLACING CONVERTING',
    ),
    JSON: MARKUP,
    MERGE: SORTING,
    MOVE: grammar('TO', 'CORR CORRESPONDING', 'TO'),
    MULTIPLY: grammar('BY GIVING', ROUNDING, 'BY', 'SIZE ERROR'),
    OPEN: grammar(
      'INPUT OUTPUT I-O EXTEND',
      `${LOCKING} REVERSED REWIND SHARING ALL OTHER ONLY`,
      'INPUT OUTPUT I-O EXTEND',
    ),
    PURGE: MESSAGING,
    READ: grammar('INTO KEY', `${LOCKING} NEXT PREVIOUS RECORD IS`, '', 'AT END', 'INVALID KEY'),
    READY: grammar('', 'TRACE'),
    RECEIVE: MESSAGING,
    RELEASE: grammar('FROM'),
    RESET: grammar('', 'TRACE'),
    RETURN: grammar('INTO', 'RECORD', '', 'AT END'),
    REWRITE: grammar('FROM', LOCKING, '', 'INVALID KEY'),
    ROLLBACK: grammar(''),
    SEND: MESSAGING,
    SERVICE: grammar('', 'LABEL RELOAD'),
    SET: grammar('TO BY', 'UP DOWN TRUE FALSE ON OFF ENVIRONMENT', 'TO BY'),
    SORT: SORTING,
    START: grammar('KEY', 'IS EQUAL EQUALS TO GREATER LESS THAN OR FIRST LAST = < > <= >= <>', '', 'INVALID KEY'),
    STOP: grammar('RETURNING GIVING', 'RUN'),
    STRING: grammar('INTO POINTER', 'DELIMITED BY SIZE WITH', 'INTO', 'OVERFLOW'),
    SUBTRACT: grammar('FROM GIVING', ROUNDING, 'FROM', 'SIZE ERROR'),
    SUPPRESS: grammar('', 'PRINTING'),
    TERMINATE: grammar(''),
    TRANSFORM: grammar('FROM TO', 'CHARACTERS', 'TO'),
    UNLOCK: grammar('', 'RECORD RECORDS'),
    UNSTRING: grammar('DELIMITED INTO DELIMITER COUNT POINTER TALLYING', 'BY ALL OR IN WITH', 'INTO', 'OVERFLOW'),
    WRITE: grammar('FROM BEFORE AFTER', `${LOCKING} ADVANCING LINE LINES PAGE`, '', 'INVALID KEY', 'END-OF-PAGE'),
    XML: MARKUP,
  }),
);

export const VERBS = words(`${[...GRAMMARS.keys()].join(' ')} IF EVALUATE PERFORM SEARCH GO ALTER`);

/** Words that can never start an operand, so they end whatever list is being read. */
export const BOUNDARIES = words(`${[...VERBS].flatMap((verb) => [verb, `END-${verb}`]).join(' ')}
  ELSE WHEN THEN NOT AT ON END INVALID SIZE OVERFLOW EXCEPTION END-OF-PAGE EOP NEXT AND OR IS ALSO THRU THROUGH UNTIL
  VARYING AFTER BEFORE WITH TEST TIMES DEPENDING FROM BY TO INTO GIVING USING RETURNING USE`);
