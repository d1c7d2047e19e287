       IDENTIFICATION DIVISION.
       PROGRAM-ID. TERMDESK.
      * THE TERM DEPOSIT DESK. COMMANDS AND THE ANSWERS TO THEIR
      * QUESTIONS COME FROM SYSIN, ONE TO A CARD, UP TO THE WORD END.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       COPY DATEWS.
       01  WS-CARD                 PIC X(80) VALUE SPACES.
       01  WS-SESSION              PIC X VALUE 'Y'.
           88  SESSION-OVER        VALUE 'N'.
       01  WS-REFUSAL              PIC X(16) VALUE SPACES.
           88  GOING-ON            VALUE SPACES.
       01  WS-TODAY                PIC 9(8) VALUE ZERO.
       01  WS-TAKEN-TODAY          PIC 9(11) COMP-3 VALUE ZERO.
       01  WS-TRIES                PIC 9 VALUE ZERO.
       01  WS-LEN                  PIC S9(4) COMP VALUE ZERO.
       01  WS-SUB                  PIC S9(4) COMP VALUE ZERO.
       01  WS-FOUND                PIC S9(4) COMP VALUE ZERO.
       01  WS-MONTHS               PIC 99 VALUE ZERO.
       01  WS-DAYS                 PIC S9(5) COMP-3 VALUE ZERO.
       01  WS-END-DATE             PIC 9(8) VALUE ZERO.
       01  WS-RATE                 PIC 9V99 COMP-3 VALUE ZERO.
       01  WS-INTEREST             PIC 9(5)V99 COMP-3 VALUE ZERO.
       01  WS-TAX                  PIC 9(5)V99 COMP-3 VALUE ZERO.
       01  WS-HELD                 PIC 9(7) VALUE ZERO.
       01  ED-MONEY                PIC Z(5)9.99 VALUE ZERO.
       01  ED-RATE                 PIC 9.99 VALUE ZERO.
       01  NEW-DEPOSIT.
           05  ND-ACCOUNT          PIC X(6) VALUE SPACES.
           05  ND-AMOUNT           PIC 9(5) VALUE ZERO.
           05  ND-RATE             PIC 9V99 VALUE ZERO.
           05  ND-START            PIC 9(8) VALUE ZERO.
           05  ND-MATURITY         PIC 9(8) VALUE ZERO.
       01  DP-COUNT                PIC S9(4) COMP VALUE ZERO.
       01  DEPOSIT-TABLE.
           05  DP-ENTRY OCCURS 4.
               10  DP-ACCOUNT      PIC X(6) VALUE SPACES.
               10  DP-AMOUNT       PIC 9(5) VALUE ZERO.
               10  DP-RATE         PIC 9V99 VALUE ZERO.
               10  DP-START        PIC 9(8) VALUE ZERO.
               10  DP-MATURITY     PIC 9(8) VALUE ZERO.
       PROCEDURE DIVISION.
       0000-MAIN.
           DISPLAY 'TERM DEPOSIT DESK'
           PERFORM 1000-COMMAND UNTIL SESSION-OVER
           PERFORM VARYING WS-SUB FROM 1 BY 1 UNTIL WS-SUB > DP-COUNT
               ADD DP-AMOUNT (WS-SUB) TO WS-HELD
           END-PERFORM
           DISPLAY 'HELD ' WS-HELD
           GOBACK.

       1000-COMMAND.
           MOVE SPACES TO WS-REFUSAL
           DISPLAY 'COMMAND?'
           PERFORM 8000-ANSWER
           EVALUATE TRUE
               WHEN WS-CARD = 'END'
                   SET SESSION-OVER TO TRUE
               WHEN WS-CARD = 'DATE'
                   PERFORM 2000-SET-DATE
               WHEN WS-TODAY = ZERO
                   MOVE 'NO DATE YET' TO WS-REFUSAL
               WHEN WS-CARD = 'OPEN'
                   PERFORM 3000-OPEN-DEPOSIT
               WHEN WS-CARD = 'CLOSE'
                   PERFORM 4000-CLOSE-DEPOSIT
               WHEN WS-CARD = 'LIST'
                   PERFORM 5000-LIST-DEPOSIT VARYING WS-SUB FROM 1 BY 1
                       UNTIL WS-SUB > DP-COUNT
               WHEN OTHER
                   MOVE 'UNKNOWN COMMAND' TO WS-REFUSAL
           END-EVALUATE
           IF NOT GOING-ON
               DISPLAY 'REFUSED: ' WS-REFUSAL '.'
               MOVE 4 TO RETURN-CODE
           END-IF.

       2000-SET-DATE.
           DISPLAY 'BUSINESS DATE?'
           PERFORM 8000-ANSWER
           SET DT-BAD TO TRUE
           IF WS-CARD (1:8) IS NUMERIC AND WS-CARD (9:) = SPACES
               MOVE WS-CARD (1:8) TO DT-DATE
               PERFORM 9000-CHECK-DATE
           END-IF
           EVALUATE TRUE
               WHEN DT-BAD
                   MOVE 'BAD DATE' TO WS-REFUSAL
               WHEN DT-DATE <= WS-TODAY
                   MOVE 'NOT A LATER DATE' TO WS-REFUSAL
               WHEN OTHER
                   MOVE DT-DATE TO WS-TODAY
                   MOVE ZERO TO WS-TAKEN-TODAY
           END-EVALUATE.

       3000-OPEN-DEPOSIT.
           IF DP-COUNT = 4
               MOVE 'BOOK IS FULL' TO WS-REFUSAL
           ELSE
               PERFORM 8100-ASK-ACCOUNT
               IF WS-FOUND > ZERO
                   MOVE 'ALREADY OPEN' TO WS-REFUSAL
               END-IF
           END-IF
           IF GOING-ON
               PERFORM 3100-ASK-AMOUNT
           END-IF
           IF GOING-ON
               PERFORM 3200-ASK-TERM
           END-IF
           IF GOING-ON AND WS-TAKEN-TODAY + ND-AMOUNT > 120000
               DISPLAY 'OVER THE DAILY LIMIT. SUPERVISOR?'
               PERFORM 8000-ANSWER
               IF WS-CARD NOT = 'OVERRIDE'
                   MOVE 'DAILY LIMIT' TO WS-REFUSAL
               END-IF
           END-IF
           IF GOING-ON
               PERFORM 3300-MATURITY
               MOVE ND-RATE TO ED-RATE
               DISPLAY 'RATE ' ED-RATE ' UNTIL ' ND-MATURITY
               PERFORM 8200-CONFIRM
           END-IF
           IF GOING-ON
               ADD 1 TO DP-COUNT
               MOVE NEW-DEPOSIT TO DP-ENTRY (DP-COUNT)
               ADD ND-AMOUNT TO WS-TAKEN-TODAY
               DISPLAY 'OPENED ' ND-ACCOUNT
           END-IF.

      * WHOLE DOLLARS, FROM 500 TO 99999. THE TELLER HAS THREE TRIES.
       3100-ASK-AMOUNT.
           MOVE ZERO TO WS-TRIES ND-AMOUNT
           PERFORM UNTIL ND-AMOUNT >= 500 OR WS-TRIES = 3
               DISPLAY 'AMOUNT?'
               PERFORM 8000-ANSWER
               MOVE ZERO TO WS-LEN
               INSPECT WS-CARD TALLYING WS-LEN
                   FOR CHARACTERS BEFORE INITIAL SPACE
               IF WS-LEN >= 1 AND WS-LEN <= 5
                   IF WS-CARD (1:WS-LEN) IS NUMERIC
                       MOVE WS-CARD (1:WS-LEN) TO ND-AMOUNT
                   END-IF
               END-IF
               IF ND-AMOUNT < 500
                   ADD 1 TO WS-TRIES
               END-IF
           END-PERFORM
           IF WS-TRIES = 3
               MOVE 'BAD AMOUNT' TO WS-REFUSAL
           END-IF.

       3200-ASK-TERM.
           DISPLAY 'TERM?'
           PERFORM 8000-ANSWER
           EVALUATE WS-CARD
               WHEN '3M'
                   MOVE 3 TO WS-MONTHS
                   MOVE 2.75 TO ND-RATE
               WHEN '6M'
                   MOVE 6 TO WS-MONTHS
                   MOVE 3.10 TO ND-RATE
               WHEN '1Y'
                   MOVE 12 TO WS-MONTHS
                   MOVE 3.65 TO ND-RATE
               WHEN OTHER
                   MOVE 'BAD TERM' TO WS-REFUSAL
           END-EVALUATE
           IF GOING-ON AND ND-AMOUNT >= 25000
               ADD 0.25 TO ND-RATE
           END-IF.

      * IF THE MONTH LACKS THE DAY, THE NEXT MONTH'S FIRST IS TAKEN.
       3300-MATURITY.
           MOVE WS-TODAY TO ND-START DT-DATE
           ADD WS-MONTHS TO DT-MONTH
           IF DT-MONTH > 12
               SUBTRACT 12 FROM DT-MONTH
               ADD 1 TO DT-YEAR
           END-IF
           PERFORM 9100-FIND-LAST-DAY
           IF DT-DAY > DT-LAST-DAY
               MOVE 1 TO DT-DAY
               ADD 1 TO DT-MONTH
           END-IF
           MOVE DT-DATE TO ND-MATURITY.

       4000-CLOSE-DEPOSIT.
           PERFORM 8100-ASK-ACCOUNT
           IF GOING-ON AND WS-FOUND = ZERO
               MOVE 'NO SUCH DEPOSIT' TO WS-REFUSAL
           END-IF
           IF GOING-ON
               PERFORM 4100-INTEREST
               COMPUTE ED-MONEY =
                   DP-AMOUNT (WS-FOUND) + WS-INTEREST - WS-TAX
               DISPLAY 'PAY OUT ' ED-MONEY
               PERFORM 8200-CONFIRM
           END-IF
           IF GOING-ON
               PERFORM VARYING WS-SUB FROM WS-FOUND BY 1
                   UNTIL WS-SUB >= DP-COUNT
                   MOVE DP-ENTRY (WS-SUB + 1) TO DP-ENTRY (WS-SUB)
               END-PERFORM
               SUBTRACT 1 FROM DP-COUNT
               DISPLAY 'CLOSED ' ND-ACCOUNT
           END-IF.

      * EARLY CLOSING COSTS 1.5 POINTS, OR IN THE FIRST 30 DAYS ALL OF
      * THE INTEREST. TAX IS WITHHELD FROM INTEREST OF 10.00 OR MORE.
       4100-INTEREST.
           MOVE DP-RATE (WS-FOUND) TO WS-RATE
           MOVE DP-MATURITY (WS-FOUND) TO WS-END-DATE
           IF WS-TODAY < WS-END-DATE
               MOVE WS-TODAY TO WS-END-DATE
               SUBTRACT 1.5 FROM WS-RATE
           END-IF
           COMPUTE WS-DAYS = FUNCTION INTEGER-OF-DATE (WS-END-DATE)
               - FUNCTION INTEGER-OF-DATE (DP-START (WS-FOUND))
           MOVE ZERO TO WS-INTEREST WS-TAX
           IF WS-DAYS > 30
               COMPUTE WS-INTEREST ROUNDED =
                   DP-AMOUNT (WS-FOUND) * WS-RATE * WS-DAYS / 36500
           END-IF
           IF WS-INTEREST >= 10.00
               COMPUTE WS-TAX ROUNDED = WS-INTEREST * 0.35
           END-IF.

       5000-LIST-DEPOSIT.
           MOVE DP-AMOUNT (WS-SUB) TO ED-MONEY
           IF DP-MATURITY (WS-SUB) <= WS-TODAY
               DISPLAY DP-ACCOUNT (WS-SUB) ' ' ED-MONEY ' MATURED'
           ELSE
               DISPLAY DP-ACCOUNT (WS-SUB) ' ' ED-MONEY ' UNTIL '
                   DP-MATURITY (WS-SUB)
           END-IF.

       8000-ANSWER.
           ACCEPT WS-CARD
           MOVE FUNCTION UPPER-CASE (WS-CARD) TO WS-CARD.

       8100-ASK-ACCOUNT.
           DISPLAY 'ACCOUNT?'
           PERFORM 8000-ANSWER
           MOVE WS-CARD TO ND-ACCOUNT
           MOVE ZERO TO WS-FOUND
           IF ND-ACCOUNT IS NOT NUMERIC OR WS-CARD (7:) NOT = SPACES
               MOVE 'BAD ACCOUNT' TO WS-REFUSAL
           ELSE
               PERFORM VARYING WS-SUB FROM 1 BY 1
                   UNTIL WS-SUB > DP-COUNT
                   IF DP-ACCOUNT (WS-SUB) = ND-ACCOUNT
                       MOVE WS-SUB TO WS-FOUND
                   END-IF
               END-PERFORM
           END-IF.

       8200-CONFIRM.
           DISPLAY 'CONFIRM?'
           PERFORM 8000-ANSWER
           IF WS-CARD NOT = 'Y' AND WS-CARD NOT = 'YES'
               MOVE 'NOT CONFIRMED' TO WS-REFUSAL
           END-IF.

       COPY DATECHK.
