       IDENTIFICATION DIVISION.
       PROGRAM-ID. REMITCSV.
      * APPLIES THE BANK'S LOCKBOX FILE TO INVOICES. ITS LINES ARE
      *   H,BATCH,YYYY-MM-DD
      *   D,PAYER,ACCOUNT,AMOUNT,INVOICE=AMOUNT;INVOICE=AMOUNT
      *   T,COUNT,TOTAL,HASH OF THE ACCOUNTS
      * ANY FIELD MAY BE QUOTED. A CREDIT NOTE'S AMOUNT ENDS IN CR.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT REMIT-FILE ASSIGN TO REMITIN
               ORGANIZATION IS LINE SEQUENTIAL.
           SELECT CASH-FILE ASSIGN TO CASHOUT.
       DATA DIVISION.
       FILE SECTION.
       FD  REMIT-FILE.
       01  REMIT-REC               PIC X(120).
       FD  CASH-FILE RECORDING MODE F.
       01  CASH-REC                PIC X(60).
       WORKING-STORAGE SECTION.
       COPY DATEWS.
       01  WS-EOF                  PIC X VALUE 'N'.
       01  WS-LINE                 PIC X(120) VALUE SPACES.
       01  WS-LINE-NO              PIC 9(7) VALUE ZERO.
       01  WS-LINE-LEN             PIC S9(4) COMP VALUE ZERO.
       01  WS-POS                  PIC S9(4) COMP VALUE ZERO.
       01  WS-SUB                  PIC S9(4) COMP VALUE ZERO.
       01  WS-CHAR                 PIC X VALUE SPACE.
       01  WS-ERROR                PIC X(8) VALUE SPACES.
       01  WS-DATE-TEXT            PIC X(8) VALUE SPACES.
       01  SCAN-STATE              PIC X VALUE 'S'.
           88  AT-START            VALUE 'S'.
           88  IN-PLAIN            VALUE 'P'.
           88  IN-QUOTES           VALUE 'Q'.
           88  AFTER-QUOTE         VALUE 'E'.
       01  FLD-COUNT               PIC S9(4) COMP VALUE ZERO.
       01  FLD-TABLE.
           05  FLD-ENTRY OCCURS 5.
               10  FLD-LEN         PIC S9(4) COMP VALUE ZERO.
               10  FLD-TEXT        PIC X(60) VALUE SPACES.
       01  AMT-TEXT                PIC X(60) VALUE SPACES.
       01  AMT-LEN                 PIC S9(4) COMP VALUE ZERO.
       01  AMT-POS                 PIC S9(4) COMP VALUE ZERO.
       01  AMT-WHOLE               PIC S9(4) COMP VALUE ZERO.
       01  AMT-DIGIT               PIC 9 VALUE ZERO.
       01  AMT-SCALE               PIC 9V999 COMP-3 VALUE ZERO.
       01  AMT-VALUE               PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  AMT-KIND                PIC X VALUE 'D'.
           88  AMT-DEBIT           VALUE 'D'.
           88  AMT-CREDIT          VALUE 'C'.
           88  AMT-BAD             VALUE 'X'.
       01  ITEM-TEXT               PIC X(30) VALUE SPACES.
       01  ITEM-NO                 PIC X(10) VALUE SPACES.
       01  ITEM-NO-LEN             PIC S9(4) COMP VALUE ZERO.
       01  INV-COUNT               PIC S9(4) COMP VALUE ZERO.
       01  INV-TABLE.
           05  INV-ENTRY OCCURS 4.
               10  INV-NO          PIC X(10) VALUE SPACES.
               10  INV-AMOUNT      PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  WS-ACCOUNT              PIC 9(8) VALUE ZERO.
       01  WS-PAID                 PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  WS-BILLED               PIC S9(9)V99 COMP-3 VALUE ZERO.
       01  WS-SHORT                PIC S9(9)V99 COMP-3 VALUE ZERO.
       01  WS-TOLERANCE            PIC S9(9)V99 COMP-3 VALUE ZERO.
       01  BATCH-ID                PIC X(6) VALUE SPACES.
       01  BATCH-COUNT             PIC 9(7) COMP-3 VALUE ZERO.
       01  BATCH-TOTAL             PIC S9(13)V99 COMP-3 VALUE ZERO.
       01  BATCH-HASH              PIC 9(8) VALUE ZERO.
       01  OUT-CASH.
           05  OC-DATE             PIC 9(8) VALUE ZERO.
           05  OC-ACCOUNT          PIC 9(8) VALUE ZERO.
           05  OC-PAYER            PIC X(18) VALUE SPACES.
           05  OC-ACTION           PIC X(4) VALUE SPACES.
           05  OC-INVOICE          PIC X(10) VALUE SPACES.
           05  OC-AMOUNT           PIC S9(9)V99 VALUE ZERO
                                   SIGN LEADING SEPARATE.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT REMIT-FILE OUTPUT CASH-FILE
           PERFORM UNTIL WS-EOF = 'Y'
               READ REMIT-FILE INTO WS-LINE
                   AT END MOVE 'Y' TO WS-EOF
                   NOT AT END PERFORM 1000-LINE
               END-READ
           END-PERFORM
           IF BATCH-ID NOT = SPACES
               DISPLAY 'BATCH ' BATCH-ID ' HAS NO TRAILER'
               MOVE 4 TO RETURN-CODE
           END-IF
           CLOSE REMIT-FILE CASH-FILE
           GOBACK.

       1000-LINE.
           ADD 1 TO WS-LINE-NO
           MOVE SPACES TO WS-ERROR
           IF WS-LINE NOT = SPACES AND WS-LINE (1:1) NOT = '#'
               PERFORM 1100-SPLIT-LINE
               EVALUATE TRUE
                   WHEN WS-ERROR NOT = SPACES
                       CONTINUE
                   WHEN FLD-TEXT (1) = 'H' AND BATCH-ID = SPACES
                       PERFORM 2000-HEADER
                   WHEN FLD-TEXT (1) = 'D' AND BATCH-ID NOT = SPACES
                       PERFORM 3000-DETAIL
                   WHEN FLD-TEXT (1) = 'T' AND BATCH-ID NOT = SPACES
                       PERFORM 4000-TRAILER
                   WHEN OTHER
                       MOVE 'SEQUENCE' TO WS-ERROR
               END-EVALUATE
           END-IF
           IF WS-ERROR NOT = SPACES
               DISPLAY 'REJECTED ' WS-ERROR ' AT LINE ' WS-LINE-NO
               MOVE 4 TO RETURN-CODE
           END-IF.

       1100-SPLIT-LINE.
           MOVE ZERO TO WS-POS
           INSPECT FUNCTION REVERSE (WS-LINE)
               TALLYING WS-POS FOR LEADING SPACES
           COMPUTE WS-LINE-LEN = 120 - WS-POS
           INITIALIZE FLD-TABLE
           MOVE 1 TO FLD-COUNT
           SET AT-START TO TRUE
           PERFORM 1200-SCAN-CHARACTER VARYING WS-POS FROM 1 BY 1
               UNTIL WS-POS > WS-LINE-LEN OR WS-ERROR NOT = SPACES
           IF IN-QUOTES AND WS-ERROR = SPACES
               MOVE 'QUOTE' TO WS-ERROR
           END-IF.

       1200-SCAN-CHARACTER.
           MOVE WS-LINE (WS-POS:1) TO WS-CHAR
           EVALUATE TRUE
               WHEN IN-QUOTES AND WS-CHAR = '"'
                   SET AFTER-QUOTE TO TRUE
               WHEN IN-QUOTES
                   PERFORM 1300-KEEP-CHARACTER
               WHEN WS-CHAR = ',' AND FLD-COUNT = 5
                   MOVE 'FIELDS' TO WS-ERROR
               WHEN WS-CHAR = ','
                   ADD 1 TO FLD-COUNT
                   SET AT-START TO TRUE
               WHEN AFTER-QUOTE AND WS-CHAR = '"'
                   PERFORM 1300-KEEP-CHARACTER
                   SET IN-QUOTES TO TRUE
               WHEN AFTER-QUOTE
                   MOVE 'QUOTE' TO WS-ERROR
               WHEN AT-START AND WS-CHAR = '"'
                   SET IN-QUOTES TO TRUE
               WHEN AT-START AND WS-CHAR = SPACE
                   CONTINUE
               WHEN OTHER
                   PERFORM 1300-KEEP-CHARACTER
                   SET IN-PLAIN TO TRUE
           END-EVALUATE.

       1300-KEEP-CHARACTER.
           IF FLD-LEN (FLD-COUNT) = 60
               MOVE 'LENGTH' TO WS-ERROR
           ELSE
               ADD 1 TO FLD-LEN (FLD-COUNT)
               MOVE WS-CHAR
                 TO FLD-TEXT (FLD-COUNT) (FLD-LEN (FLD-COUNT):1)
           END-IF.

       2000-HEADER.
           SET DT-BAD TO TRUE
           STRING FLD-TEXT (3) (1:4) FLD-TEXT (3) (6:2)
                  FLD-TEXT (3) (9:2) DELIMITED BY SIZE
               INTO WS-DATE-TEXT
           IF FLD-LEN (3) = 10 AND WS-DATE-TEXT IS NUMERIC
              AND FLD-TEXT (3) (5:1) = '-' AND FLD-TEXT (3) (8:1) = '-'
               MOVE WS-DATE-TEXT TO DT-DATE
               PERFORM 9000-CHECK-DATE
           END-IF
           IF DT-BAD OR FLD-TEXT (2) (1:6) = SPACES
               MOVE 'HEADER' TO WS-ERROR
           ELSE
               MOVE FLD-TEXT (2) TO BATCH-ID
               MOVE DT-DATE TO OC-DATE
               MOVE ZERO TO BATCH-COUNT BATCH-TOTAL BATCH-HASH
           END-IF.

       3000-DETAIL.
           MOVE FLD-TEXT (4) TO AMT-TEXT
           PERFORM 8000-AMOUNT
           MOVE AMT-VALUE TO WS-PAID
           MOVE ZERO TO INV-COUNT
           EVALUATE TRUE
               WHEN FLD-TEXT (2) = SPACES
                   MOVE 'PAYER' TO WS-ERROR
               WHEN FLD-LEN (3) NOT = 8
                 OR FLD-TEXT (3) (1:8) IS NOT NUMERIC
                   MOVE 'ACCOUNT' TO WS-ERROR
               WHEN AMT-BAD OR WS-PAID <= ZERO
                   MOVE 'AMOUNT' TO WS-ERROR
               WHEN OTHER
                   MOVE 1 TO WS-POS
                   PERFORM 3100-INVOICE UNTIL WS-POS > FLD-LEN (5)
                       OR WS-ERROR NOT = SPACES
           END-EVALUATE
           IF WS-ERROR = SPACES
               PERFORM 3200-APPLY-CASH
           END-IF.

       3100-INVOICE.
           MOVE SPACES TO ITEM-TEXT ITEM-NO AMT-TEXT
           UNSTRING FLD-TEXT (5) DELIMITED BY ';'
               INTO ITEM-TEXT WITH POINTER WS-POS
           END-UNSTRING
           UNSTRING ITEM-TEXT DELIMITED BY '='
               INTO ITEM-NO COUNT IN ITEM-NO-LEN AMT-TEXT
           END-UNSTRING
           PERFORM 8000-AMOUNT
           PERFORM VARYING WS-SUB FROM 1 BY 1 UNTIL WS-SUB > INV-COUNT
               IF INV-NO (WS-SUB) = ITEM-NO
                   MOVE 'TWICE' TO WS-ERROR
               END-IF
           END-PERFORM
           EVALUATE TRUE
               WHEN ITEM-NO = SPACES OR ITEM-NO-LEN > 10 OR AMT-BAD
                   MOVE 'INVOICE' TO WS-ERROR
               WHEN AMT-CREDIT AND ITEM-NO (1:2) NOT = 'CN'
                   MOVE 'CREDIT' TO WS-ERROR
               WHEN INV-COUNT = 4
                   MOVE 'TOO-MANY' TO WS-ERROR
               WHEN OTHER
                   ADD 1 TO INV-COUNT
                   MOVE ITEM-NO TO INV-NO (INV-COUNT)
                   MOVE AMT-VALUE TO INV-AMOUNT (INV-COUNT)
           END-EVALUATE.

      * A SHORTAGE OF UP TO 2 PERCENT, AND 25.00, IS WRITTEN OFF.
       3200-APPLY-CASH.
           MOVE FLD-TEXT (3) (1:8) TO WS-ACCOUNT
           MOVE WS-ACCOUNT TO OC-ACCOUNT
           MOVE FUNCTION UPPER-CASE (FLD-TEXT (2)) TO OC-PAYER
           ADD 1 TO BATCH-COUNT
           ADD WS-PAID TO BATCH-TOTAL
           COMPUTE BATCH-HASH = BATCH-HASH + WS-ACCOUNT
           MOVE ZERO TO WS-BILLED
           MOVE 'APPL' TO OC-ACTION
           PERFORM VARYING WS-SUB FROM 1 BY 1 UNTIL WS-SUB > INV-COUNT
               MOVE INV-NO (WS-SUB) TO OC-INVOICE
               MOVE INV-AMOUNT (WS-SUB) TO OC-AMOUNT
               ADD INV-AMOUNT (WS-SUB) TO WS-BILLED
               WRITE CASH-REC FROM OUT-CASH
           END-PERFORM
           COMPUTE WS-SHORT = WS-BILLED - WS-PAID
           COMPUTE WS-TOLERANCE ROUNDED = WS-BILLED * 0.02
           EVALUATE TRUE
               WHEN WS-SHORT = ZERO
                   MOVE 'FULL' TO OC-ACTION
               WHEN WS-SHORT < ZERO
                   MOVE 'OVER' TO OC-ACTION
               WHEN WS-SHORT <= WS-TOLERANCE AND WS-SHORT <= 25.00
                   MOVE 'WOFF' TO OC-ACTION
               WHEN OTHER
                   MOVE 'SHRT' TO OC-ACTION
           END-EVALUATE
           MOVE SPACES TO OC-INVOICE
           MOVE WS-SHORT TO OC-AMOUNT
           WRITE CASH-REC FROM OUT-CASH.

       4000-TRAILER.
           MOVE FLD-TEXT (2) TO AMT-TEXT
           PERFORM 8000-AMOUNT
           IF AMT-BAD OR AMT-VALUE NOT = BATCH-COUNT
               MOVE 'COUNT' TO WS-ERROR
           ELSE
               MOVE FLD-TEXT (3) TO AMT-TEXT
               PERFORM 8000-AMOUNT
               EVALUATE TRUE
                   WHEN AMT-BAD OR AMT-VALUE NOT = BATCH-TOTAL
                       MOVE 'TOTAL' TO WS-ERROR
                   WHEN FLD-TEXT (4) NOT = BATCH-HASH
                       MOVE 'HASH' TO WS-ERROR
                   WHEN OTHER
                       DISPLAY 'BATCH ' BATCH-ID ' IS IN BALANCE'
               END-EVALUATE
           END-IF
           MOVE SPACES TO BATCH-ID.

      * AN AMOUNT ENDS AT THE FIRST SPACE. AMT-SCALE IS THE VALUE OF
      * THE NEXT DECIMAL PLACE, OR 1 BEFORE THE POINT.
       8000-AMOUNT.
           SET AMT-DEBIT TO TRUE
           MOVE ZERO TO AMT-LEN AMT-WHOLE AMT-VALUE
           MOVE 1 TO AMT-SCALE
           INSPECT AMT-TEXT TALLYING AMT-LEN
               FOR CHARACTERS BEFORE INITIAL SPACE
           IF AMT-LEN > 2
               IF AMT-TEXT (AMT-LEN - 1:2) = 'CR'
                   SET AMT-CREDIT TO TRUE
                   SUBTRACT 2 FROM AMT-LEN
               END-IF
           END-IF
           PERFORM 8100-AMOUNT-CHARACTER VARYING AMT-POS FROM 1 BY 1
               UNTIL AMT-POS > AMT-LEN OR AMT-BAD
           IF AMT-WHOLE = ZERO
               SET AMT-BAD TO TRUE
           END-IF
           IF AMT-CREDIT
               COMPUTE AMT-VALUE = ZERO - AMT-VALUE
           END-IF.

       8100-AMOUNT-CHARACTER.
           MOVE AMT-TEXT (AMT-POS:1) TO WS-CHAR
           EVALUATE TRUE
               WHEN WS-CHAR = ',' AND AMT-SCALE = 1
                   CONTINUE
               WHEN WS-CHAR = '.' AND AMT-SCALE = 1
                   MOVE 0.1 TO AMT-SCALE
               WHEN WS-CHAR IS NOT NUMERIC OR AMT-SCALE < 0.01
                   SET AMT-BAD TO TRUE
               WHEN AMT-SCALE < 1
                   MOVE WS-CHAR TO AMT-DIGIT
                   COMPUTE AMT-VALUE = AMT-VALUE + AMT-DIGIT * AMT-SCALE
                   DIVIDE 10 INTO AMT-SCALE
               WHEN AMT-WHOLE = 7
                   SET AMT-BAD TO TRUE
               WHEN OTHER
                   MOVE WS-CHAR TO AMT-DIGIT
                   COMPUTE AMT-VALUE = AMT-VALUE * 10 + AMT-DIGIT
                   ADD 1 TO AMT-WHOLE
           END-EVALUATE.

       COPY DATECHK.
