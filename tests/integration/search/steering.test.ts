import { expect, onTestFinished, test } from 'vitest';
import { recogniseShapes } from '../../../rules/recognise-shapes.js';
import { LegacySide } from '../../../runners/legacy/legacy-side.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Explorer } from '../../../search/explorer.js';
import { Random } from '../../../search/random.js';
import { seedCase } from '../../../search/seed-cases.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { type Cobol, filter } from '../../support/portfolio.js';

/** Searches until every open branch is taken, or so many cases have run. Returns the lines of those that are not. */
async function missedAfter(program: Cobol, cases: number) {
  const { model, sources, folder } = modelOf(program);
  const side = new LegacySide(DEFAULTS, model, sources, { cache: folder, scratch: folder });
  onTestFinished(() => side.close());
  const space = new CaseSpace(model, DEFAULTS, new Random(1, 'steering'));
  const missed = () => model.branches.filter(({ reach }, branch) => reach === 'open' && !explorer.covered.has(branch));
  const explorer: Explorer = new Explorer(space, side.probed, () => explorer.explored > cases || missed().length === 0);
  const seeds = recogniseShapes(model).flatMap(({ recipes }) => recipes.map((recipe) => seedCase(space, recipe)));
  await explorer.explore(seeds, () => {});
  return { missed: missed().map(({ line, label }) => `${line} ${label}`), unfinished: [...explorer.unfinished.keys()] };
}

const NONE = { missed: [], unfinished: [] };

test('a record passes a chain of edits, finds its rate by key and date, and reaches each year and both flags', async () => {
  const years = [2011, 2014, 2017, 2020].map(
    (year) => `IF DAY-OF >= ${year}0401 AND < ${year}0410 DISPLAY '${year}' END-IF`,
  );
  const program: Cobol = {
    select: 'SELECT BILLS ASSIGN TO BILLS.\nSELECT RATES ASSIGN TO RATES.',
    files: `FD BILLS. 01 BILL. 05 AREA-OF PIC X(7). 05 DAY-OF PIC 9(8). 05 DAYS PIC 9(5). 05 PAID-DAYS PIC 9(5).
      05 CHARGE PIC 9(5)V99. 05 CODE-OF PIC X(6) OCCURS 20.
      FD RATES. 01 RATE. 05 R-AREA PIC X(7). 05 R-FROM PIC 9(8). 05 R-FACTOR PIC 9V999.`,
    storage: `01 RESULT PIC 99. 01 N PIC 99. 01 FLAG-A PIC X. 01 FLAG-B PIC X. 01 COST PIC 9(5)V99.`,
    procedure: `OPEN INPUT BILLS RATES
      READ BILLS AT END GOBACK END-READ
      READ RATES AT END GOBACK END-READ
      MOVE 0 TO RESULT
      IF R-AREA NOT = AREA-OF MOVE 51 TO RESULT END-IF
      IF RESULT = 0 AND R-FROM NOT = DAY-OF MOVE 52 TO RESULT END-IF
      IF RESULT = 0 AND (DAYS NOT = PAID-DAYS OR DAYS < 40000) MOVE 53 TO RESULT END-IF
      IF RESULT NOT = 0 GOBACK END-IF
      ${years.join('\n')}
      MOVE 'N' TO FLAG-A FLAG-B
      PERFORM VARYING N FROM 1 BY 1 UNTIL N > 20
        IF CODE-OF (N) = 'XW033K' MOVE 'Y' TO FLAG-A END-IF
        IF CODE-OF (N) = 'QZ771P' MOVE 'Y' TO FLAG-B END-IF
      END-PERFORM
      IF FLAG-A = 'Y' AND FLAG-B = 'Y'
        COMPUTE COST = CHARGE * R-FACTOR / 9.7 ON SIZE ERROR DISPLAY 'TOO MUCH' END-COMPUTE
        IF COST = 4711.08 DISPLAY 'EXACTLY' END-IF
      END-IF
      GOBACK.`,
  };

  expect(await missedAfter(program, 6000)).toEqual(NONE);
});

test('delimited text is taken to the last state of its protocol', async () => {
  const program = filter(
    '05 IN-LINE PIC X(70).',
    '05 OUT-TEXT PIC X.',
    `MOVE SPACES TO VERB ONE TWO LEFT-PART RIGHT-PART
    UNSTRING IN-LINE DELIMITED BY '|' INTO VERB ONE TWO
    UNSTRING TWO DELIMITED BY '~' INTO LEFT-PART RIGHT-PART
    EVALUATE TRUE
      WHEN VERB = 'HELLO' AND ONE NOT = SPACES MOVE ONE TO NAME-OF MOVE 'H' TO STAGE
      WHEN VERB = 'SEND' AND STAGE = 'H' AND RIGHT-PART = 'URGENT' MOVE 'S' TO STAGE
      WHEN VERB = 'BYE' AND STAGE = 'S'
        IF ONE = NAME-OF AND LEFT-PART (1:5) IS NUMERIC DISPLAY 'DONE' END-IF
    END-EVALUATE`,
    {
      storage: `01 VERB PIC X(8). 01 ONE PIC X(12). 01 TWO PIC X(24). 01 LEFT-PART PIC X(9). 01 RIGHT-PART PIC X(9).
        01 NAME-OF PIC X(12) VALUE SPACES. 01 STAGE PIC X VALUE ' '.`,
    },
  );

  expect(await missedAfter(program, 10_000)).toEqual(NONE);
});

test('a dialogue is ended with its word, and one that waits for a card is no loop to report', async () => {
  const program = {
    storage: "01 CHOICE PIC X(8) VALUE SPACES. 01 PIN PIC X(6) VALUE SPACES. 01 AGAIN PIC X VALUE 'Y'.",
    procedure: `PERFORM UNTIL CHOICE = 'LEAVE'
        ACCEPT CHOICE
        IF CHOICE = 'PAY'
          ACCEPT PIN
          IF PIN = '830142' PERFORM WITH TEST AFTER UNTIL AGAIN = 'N' ACCEPT AGAIN END-PERFORM END-IF
        END-IF
      END-PERFORM GOBACK.`,
  };

  expect(await missedAfter(program, 4000)).toEqual(NONE);
});

test('a table is filled with entries that each take three cards and need a key of their own', async () => {
  const program = {
    storage: `01 CARD PIC X(12) VALUE SPACES. 01 USED PIC 9 VALUE 0. 01 N PIC 9. 01 TWICE PIC X. 01 KEY-OF PIC X(6).
      01 HELD. 05 HELD-KEY PIC X(6) OCCURS 6.`,
    procedure: `PERFORM UNTIL CARD = 'LEAVE'
        ACCEPT CARD
        IF CARD = 'ENROL' PERFORM ENROL END-IF
      END-PERFORM GOBACK.
      ENROL.
      IF USED = 6 DISPLAY 'FULL' STOP RUN END-IF
      ACCEPT CARD MOVE CARD TO KEY-OF MOVE 'N' TO TWICE
      PERFORM VARYING N FROM 1 BY 1 UNTIL N > USED
        IF HELD-KEY (N) = KEY-OF MOVE 'Y' TO TWICE END-IF
      END-PERFORM
      IF KEY-OF IS NOT NUMERIC OR TWICE = 'Y' STOP RUN END-IF
      ACCEPT CARD
      IF CARD NOT = 'CONFIRMED' STOP RUN END-IF
      ADD 1 TO USED MOVE KEY-OF TO HELD-KEY (USED).`,
  };

  expect(await missedAfter(program, 5000)).toEqual(NONE);
});

test('a field is found by its name, though a MOVE changes its value on the way', async () => {
  const others = Array.from({ length: 150 }, (_, at) => `05 IN-OTHER-${at} PIC X.`).join('\n');
  const program = filter(
    `${others}\n05 IN-YEAR PIC X(4).`,
    '05 OUT-TEXT PIC X.',
    `MOVE IN-REC TO HELD MOVE FUNCTION UPPER-CASE (HELD (151:4)) TO OUT-TEXT MOVE IN-YEAR TO YEAR-OF
    IF YEAR-OF = 2731 DISPLAY 'THAT YEAR' END-IF`,
    { storage: '01 HELD PIC X(154). 01 YEAR-OF PIC 9(4).' },
  );

  expect(await missedAfter(program, 300)).toEqual(NONE);
});

test('a date is turned as far as an earlier edit allows, and a count of days does the rest', async () => {
  const program = filter(
    '05 LEFT-ON PIC 9(8). 05 NIGHTS PIC 9(3).',
    '05 OUT-TEXT PIC X.',
    `IF LEFT-ON > 20700000 AND < 20800000 AND FUNCTION TEST-DATE-YYYYMMDD (LEFT-ON) = 0
      COMPUTE DAY-NO = FUNCTION INTEGER-OF-DATE (LEFT-ON) - NIGHTS * 3
      IF DAY-NO = 168400 DISPLAY 'THAT DAY' END-IF
    END-IF`,
    { storage: '01 DAY-NO PIC 9(7).' },
  );

  expect(await missedAfter(program, 3000)).toEqual(NONE);
});
