import { test } from 'vitest';
import { type CallRow, expectCalls, steps } from '../../support/call-rows.js';
import { MQ_STORAGE } from '../../support/queue-programs.js';

const STORAGE = `${MQ_STORAGE}
    05 OPENING PIC S9(9) VALUE 42.  05 CLOSING PIC S9(9) VALUE 0.  05 ROOM PIC S9(9) VALUE 5.
    05 SELECTOR-COUNT PIC S9(9) VALUE 2.  05 NUMBER-COUNT PIC S9(9) VALUE 1.  05 NAME-LENGTH PIC S9(9) VALUE 48.
    05 SELECTORS.  10 FIRST-SELECTOR PIC S9(9) VALUE 3.  10 FILLER PIC S9(9) VALUE 2016.
    05 DEPTH PIC S9(9).
  01 CONNECT-OPTIONS. COPY CMQCNOV.
  01 BODY PIC X(5) VALUE 'hello'.
  01 DIGIT PIC 9.
  01 CODE-SHOWN PIC 9(4).`;

const CODES = 'COMPLETION WHY PERFORM SHOW-REASON';
const PARAGRAPHS = `SHOW-REASON.
    MOVE COMPLETION TO DIGIT MOVE WHY TO CODE-SHOWN
    IF COMPLETION NOT = MQCC-OK OR WHY NOT = MQRC-NONE DISPLAY DIGIT ':' CODE-SHOWN END-IF.
  CONNECT. CALL 'MQCONN' USING MANAGER HCONN ${CODES}.
  OPEN-IN. MOVE 'IN.Q' TO MQOD-OBJECTNAME CALL 'MQOPEN' USING HCONN MQOD OPENING IN-HANDLE ${CODES}.
  OPEN-OUT. MOVE 'OUT.Q' TO MQOD-OBJECTNAME CALL 'MQOPEN' USING HCONN MQOD MQOO-OUTPUT OUT-HANDLE ${CODES}.
  BEGIN. PERFORM CONNECT PERFORM OPEN-IN PERFORM OPEN-OUT.
  NO-IDS. MOVE MQMI-NONE TO MQMD-MSGID MOVE MQCI-NONE TO MQMD-CORRELID.
  GET-MATCH.
    MOVE SPACES TO BODY
    CALL 'MQGET' USING HCONN IN-HANDLE MQMD MQGMO ROOM BODY DATA-LENGTH ${CODES}
    MOVE DATA-LENGTH TO DIGIT
    IF COMPLETION NOT = MQCC-FAILED DISPLAY BODY ' ' DIGIT END-IF.
  GET-ANY. PERFORM NO-IDS PERFORM GET-MATCH.
  PUT-OUT. CALL 'MQPUT' USING HCONN OUT-HANDLE MQMD MQPMO ROOM BODY ${CODES}.
  PUT-IN. MOVE 'IN.Q' TO MQOD-OBJECTNAME CALL 'MQPUT1' USING HCONN MQOD MQMD MQPMO ROOM BODY ${CODES}.
  CLOSE-IN. CALL 'MQCLOSE' USING HCONN IN-HANDLE CLOSING ${CODES}.
  COMMIT-WORK. CALL 'MQCMIT' USING HCONN ${CODES}.
  BACK-OUT. CALL 'MQBACK' USING HCONN ${CODES}.
  DISCONNECT. CALL 'MQDISC' USING HCONN ${CODES}.
  INQUIRE-IN.
    CALL 'MQINQ' USING HCONN IN-HANDLE SELECTOR-COUNT SELECTORS NUMBER-COUNT DEPTH NAME-LENGTH MANAGER ${CODES}
    MOVE DEPTH TO DIGIT IF COMPLETION = MQCC-OK DISPLAY DIGIT ' ' MANAGER END-IF.
  FAIL. MOVE 99 TO DEPTH CALL 'CEE3ABD' USING DEPTH CLOSING.`;

const getting = (option: string): string => `MQGMO-OPTIONS=MQGMO-${option}`;
const ALL = 'M1/A/one M2/B/two M3/A/three';
const left = (IN_Q: string, OUT_Q = '') => ({ left: { IN_Q, OUT_Q } });

const ROWS: CallRow[] = [
  ['a second connection', 'CONNECT CONNECT', '1:2002'],
  ['no connection', 'OPEN-IN COMMIT-WORK', '2:2018|2:2018'],
  ['after MQDISC', 'BEGIN DISCONNECT GET-ANY', '2:2018'],
  ['no use for a queue', 'CONNECT OPENING=0 OPEN-IN OPENING=3 OPEN-IN', '2:2046|2:2046'],
  ['a queue that is open for one alone', 'CONNECT OPENING=4 OPEN-IN OPENING=2 OPEN-IN', '2:2042'],
  ['a spoilt structure', "BEGIN MQOD-STRUCID='X' OPEN-IN MQGMO-STRUCID='X' GET-ANY", '2:2044|2:2186'],
  ['a closed queue', 'BEGIN CLOSE-IN GET-ANY CLOSE-IN', '2:2019|2:2019'],
  ['gets in order', 'BEGIN GET-ANY GET-ANY GET-ANY GET-ANY', 'one 3|two 3|three 5|2:2033', left('')],
  ['ids that are not cleared', 'BEGIN GET-MATCH GET-MATCH', 'one 3|2:2033', left('M2/B/two M3/A/three')],
  ['a message id', "BEGIN MQMD-MSGID='M3' GET-MATCH", 'three 5', left('M1/A/one M2/B/two')],
  ['a correlation id', "BEGIN MQMD-CORRELID='A' GET-MATCH MQMD-MSGID=LOW-VALUES GET-MATCH", 'one 3|three 5'],
  ['both ids', "BEGIN MQMD-MSGID='M1' MQMD-CORRELID='B' GET-MATCH", '2:2033', left(ALL)],
  ['no matching', 'BEGIN MQGMO-VERSION=2 MQGMO-MATCHOPTIONS=MQMO-NONE GET-MATCH GET-MATCH', 'one 3|two 3'],
  ['a short buffer', 'BEGIN ROOM=2 GET-ANY', '1:2080|on 3', left(ALL)],
  [
    'truncation that is accepted',
    `BEGIN ROOM=2 ${getting('ACCEPT-TRUNCATED-MSG')} GET-ANY`,
    '1:2079|on 3',
    left('M2/B/two M3/A/three'),
  ],
  ['a negative length', 'BEGIN ROOM=-1 GET-ANY PUT-OUT', '2:2005|2:2005'],
  [
    'browsing',
    `BEGIN ${getting('BROWSE-FIRST')} GET-ANY ${getting('BROWSE-NEXT')} GET-ANY GET-ANY GET-ANY`,
    'one 3|two 3|three 5|2:2033',
    left(ALL),
  ],
  [
    'the message under the cursor',
    `BEGIN ${getting('BROWSE-NEXT')} GET-ANY GET-ANY ${getting('MSG-UNDER-CURSOR')} GET-ANY GET-ANY`,
    'one 3|two 3|two 3|2:2034',
    left('M1/A/one M3/A/three'),
  ],
  ['a queue not open to browse', `OPENING=2 BEGIN ${getting('BROWSE-FIRST')} GET-ANY INQUIRE-IN`, '2:2036|2:2038'],
  ['a queue not open for input', 'OPENING=8 BEGIN GET-ANY', '2:2037'],
  ['a wait with a limit', `BEGIN MQMD-MSGID='M9' ${getting('WAIT')} MQGMO-WAITINTERVAL=5000 GET-MATCH`, '2:2033'],
  ['a wait with none', `BEGIN MQMD-MSGID='M9' ${getting('WAIT')} MQGMO-WAITINTERVAL=-1 GET-MATCH FAIL`, ''],
  ['a put with its own ids', "BEGIN MQMD-MSGID='X' MQMD-CORRELID='Y' ROOM=4 PUT-OUT", '', left(ALL, 'X/Y/hell')],
  ['ids that are made', 'BEGIN PUT-OUT PUT-OUT NO-IDS PUT-OUT', '', left(ALL, '#1//hello #1//hello #2//hello')],
  ['a new id on request', "BEGIN MQMD-MSGID='X' MQPMO-OPTIONS=MQPMO-NEW-MSG-ID PUT-OUT", '', left(ALL, '#1//hello')],
  ['a request with no reply queue', 'BEGIN MQMD-MSGTYPE=MQMT-REQUEST PUT-OUT', '2:2027', left(ALL)],
  ['a wrong type and expiry', 'BEGIN MQMD-EXPIRY=0 PUT-OUT MQMD-MSGTYPE=0 PUT-OUT', '2:2013|2:2029'],
  ['MQPUT1, found by its id', 'BEGIN PUT-IN GET-MATCH', 'hello 5', left(ALL)],
  ['a higher priority', 'BEGIN MQMD-PRIORITY=5 PUT-IN GET-ANY GET-ANY', 'hello 5|one 3'],
  ['MQBACK', 'BEGIN GET-ANY PUT-OUT BACK-OUT GET-ANY', 'one 3|one 3', left('M2/B/two M3/A/three')],
  [
    'MQCMIT',
    'BEGIN GET-ANY PUT-OUT COMMIT-WORK GET-ANY PUT-OUT BACK-OUT',
    'one 3|two 3',
    left('M2/B/two M3/A/three', 'M1/A/one'),
  ],
  ['an abend', 'BEGIN GET-ANY PUT-OUT FAIL', 'one 3|U0099', left(ALL)],
  ['an abend after MQDISC', 'BEGIN GET-ANY DISCONNECT FAIL', 'one 3|U0099', left('M2/B/two M3/A/three')],
  [
    'no syncpoint',
    `BEGIN ${getting('NO-SYNCPOINT')} MQPMO-OPTIONS=MQPMO-NO-SYNCPOINT GET-ANY PUT-OUT BACK-OUT`,
    'one 3',
    left('M2/B/two M3/A/three', 'M1/A/one'),
  ],
  ['options that clash', 'BEGIN MQGMO-OPTIONS=6 GET-ANY MQPMO-OPTIONS=6 PUT-OUT', '2:2046|2:2046'],
  ['MQINQ', 'BEGIN INQUIRE-IN GET-ANY INQUIRE-IN NUMBER-COUNT=0 INQUIRE-IN', '3 IN.Q|one 3|2 IN.Q|1:2022'],
  ['an attribute that is not modelled', 'BEGIN FIRST-SELECTOR=15 INQUIRE-IN', '?mq-attribute'],
  ['an option that is not modelled', `BEGIN ${getting('SET-SIGNAL')} GET-ANY`, '?mq-option'],
  [
    'a wait for a reply',
    'BEGIN PUT-OUT MQMD-CORRELID=MQMD-MSGID MQMD-MSGID=LOW-VALUES GET-MATCH',
    '2:2033|?mq-awaited-reply',
  ],
  ['an injected reason', 'BEGIN GET-ANY', '2:2009', { ...left(ALL), fault: { operation: 6, status: 2009 } }],
];

const OTHER_ROWS: CallRow[] = [
  ['MQCONNX', `CALL 'MQCONNX' USING MANAGER MQCNO HCONN ${CODES} ${steps('OPEN-IN GET-ANY')}`, 'one 3'],
  ["the batch stub's name", `CALL 'CSQBCONN' USING MANAGER HCONN ${CODES} ${steps('OPEN-IN GET-ANY')}`, 'one 3'],
  [
    'the descriptor of a message that was backed out',
    `${steps('BEGIN GET-ANY BACK-OUT GET-ANY')} MOVE MQMD-BACKOUTCOUNT TO DIGIT DISPLAY DIGIT ' ' MQMD-FORMAT MQGMO-RESOLVEDQNAME`,
    'one 3|one 3|1 MQSTR IN.Q',
  ],
  [
    'a put to a queue that is open for input',
    `PERFORM BEGIN CALL 'MQPUT' USING HCONN IN-HANDLE MQMD MQPMO ROOM BODY ${CODES}`,
    '2:2039',
  ],
  ['a call that is not modelled', `DISPLAY 'before' CALL 'MQSUB' USING HCONN ${CODES}`, 'before|?mq-call'],
];

function message(text: string): string {
  const [id = '', correlation = '', body] = text.split('/');
  return id.padEnd(24) + correlation.padEnd(24) + body;
}

function spell(record: string): string {
  const ids = [record.slice(0, 24), record.slice(24, 48)].map((id) => id.replaceAll('\0', '').trim());
  return [...ids.map((id) => id.replace(/^CSQ LOCKSTEP0*(\d+)0$/, '#$1')), record.slice(48).trim()].join('/');
}

test('each call of the MQI ends as on z/OS', async () => {
  const inputs = { IN_Q: ALL.split(' ').map(message) };
  const rows = ROWS.map(([what, text, ...rest]): CallRow => [what, steps(text), ...rest]);
  await expectCalls({ storage: STORAGE, procedure: PARAGRAPHS }, [...rows, ...OTHER_ROWS], { inputs, spell });
});
