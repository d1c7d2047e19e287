       IDENTIFICATION DIVISION.
       PROGRAM-ID. EDIORDER.
      * TRANSLATES EDIFACT PURCHASE ORDERS, ONE SEGMENT TO A RECORD,
      * INTO THE WAREHOUSE'S ORDER FILE. A MESSAGE IS TAKEN WHOLE OR
      * NOT AT ALL. AFTER AN ERROR, ALL IS SKIPPED UP TO THE NEXT UNH.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT EDI-FILE   ASSIGN TO EDIIN.
           SELECT ORDER-FILE ASSIGN TO ORDOUT.
       DATA DIVISION.
       FILE SECTION.
       FD  EDI-FILE RECORDING MODE F.
       01  EDI-REC                 PIC X(80).
       FD  ORDER-FILE RECORDING MODE F.
       01  ORDER-REC               PIC X(50).
       WORKING-STORAGE SECTION.
       COPY DATEWS.
       01  WS-EOF                  PIC X VALUE 'N'.
       01  WS-STATE                PIC X VALUE 'O'.
           88  OUTSIDE-MESSAGE     VALUE 'O'.
           88  AFTER-UNH           VALUE 'U'.
           88  IN-HEADING          VALUE 'H'.
           88  IN-LINE             VALUE 'L'.
       01  WS-ERROR                PIC X(8) VALUE SPACES.
       01  WS-RECORD-NO            PIC 9(7) VALUE ZERO.
       01  WS-SKIPPED              PIC 9(7) VALUE ZERO.
       01  WS-SEGMENT              PIC X(80) VALUE SPACES.
       01  WS-SEG-LEN              PIC S9(4) COMP VALUE ZERO.
       01  WS-ELEMENTS VALUE SPACES.
           05  WS-TAG              PIC X(4).
           05  WS-EL-1             PIC X(35).
           05  WS-EL-2             PIC X(35).
           05  WS-EL-3             PIC X(35).
       01  WS-COMPOSITE            PIC X(35) VALUE SPACES.
       01  WS-COMPONENTS VALUE SPACES.
           05  WS-CO-1             PIC X(14).
           05  WS-CO-2             PIC X(14).
           05  WS-CO-3             PIC X(14).
       01  NUM-TEXT                PIC X(35) VALUE SPACES.
       01  NUM-LEN                 PIC S9(4) COMP VALUE ZERO.
       01  NUM-WHOLE               PIC S9(4) COMP VALUE ZERO.
       01  NUM-DECIMALS            PIC S9(4) COMP VALUE ZERO.
       01  NUM-DIGITS              PIC X(7) VALUE ZEROS.
       01  NUM-PICTURE REDEFINES NUM-DIGITS PIC 9(5)V99.
       01  NUM-VALUE               PIC S9(5)V99 COMP-3 VALUE ZERO.
       01  MSG-REF                 PIC X(8) VALUE SPACES.
       01  END-REF                 PIC X(8) VALUE SPACES.
       01  MSG-SEGMENTS            PIC 9(7) COMP-3 VALUE ZERO.
       01  MSG-LINES               PIC S9(4) COMP VALUE ZERO.
       01  WS-SUB                  PIC S9(4) COMP VALUE ZERO.
       01  LINE-TABLE.
           05  LINE-ENTRY OCCURS 5.
               10  LN-ITEM         PIC X(14) VALUE SPACES.
               10  LN-QTY          PIC 9(5) COMP-3 VALUE ZERO.
               10  LN-PRICE        PIC 9(5)V99 COMP-3 VALUE ZERO.
               10  LN-PERCENT      PIC 99V99 COMP-3 VALUE ZERO.
       01  WS-GROSS                PIC 9(11)V99 COMP-3 VALUE ZERO.
       01  WS-DISCOUNT             PIC 9(11)V99 COMP-3 VALUE ZERO.
       01  OUT-LINE.
           05  FILLER              PIC X VALUE 'L'.
           05  OL-ORDER            PIC X(10) VALUE SPACES.
           05  OL-ITEM             PIC X(14) VALUE SPACES.
           05  OL-QTY              PIC 9(5) VALUE ZERO.
           05  OL-NET              PIC 9(11)V99 VALUE ZERO.
           05  FILLER              PIC X(7) VALUE SPACES.
       01  OUT-HEAD.
           05  FILLER              PIC X VALUE 'H'.
           05  OH-ORDER            PIC X(10) VALUE SPACES.
           05  OH-BUYER            PIC X(13) VALUE SPACES.
           05  OH-RUSH             PIC X VALUE 'N'.
           05  OH-DELIVERY         PIC 9(8) VALUE ZERO.
           05  OH-TOTAL            PIC 9(11)V99 VALUE ZERO.
           05  OH-FREIGHT          PIC 99V99 VALUE ZERO.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT EDI-FILE OUTPUT ORDER-FILE
           PERFORM UNTIL WS-EOF = 'Y'
               READ EDI-FILE INTO WS-SEGMENT
                   AT END MOVE 'Y' TO WS-EOF
                   NOT AT END PERFORM 1000-SEGMENT
               END-READ
           END-PERFORM
           PERFORM 7100-DROP-OPEN-MESSAGE
           DISPLAY 'READ ' WS-RECORD-NO ' SKIPPED ' WS-SKIPPED
           CLOSE EDI-FILE ORDER-FILE
           GOBACK.

       1000-SEGMENT.
           ADD 1 TO WS-RECORD-NO
           IF OUTSIDE-MESSAGE AND WS-SEGMENT (1:4) NOT = 'UNH+'
               ADD 1 TO WS-SKIPPED
           ELSE
               ADD 1 TO MSG-SEGMENTS
               PERFORM 1100-SPLIT-SEGMENT
               IF WS-ERROR = SPACES
                   PERFORM 1200-DISPATCH
               END-IF
               IF WS-ERROR NOT = SPACES
                   PERFORM 7000-REJECT
               END-IF
           END-IF.

      * THE WAREHOUSE CANNOT PRINT RELEASED CHARACTERS: BLANK THEM.
       1100-SPLIT-SEGMENT.
           INSPECT WS-SEGMENT REPLACING ALL '??' BY '  '
           INSPECT WS-SEGMENT REPLACING ALL '?+' BY '  '
               ALL '?:' BY '  ' ALL "?'" BY '  '
           MOVE ZERO TO WS-SEG-LEN
           INSPECT WS-SEGMENT TALLYING WS-SEG-LEN
               FOR CHARACTERS BEFORE INITIAL "'"
           IF WS-SEG-LEN < 3 OR WS-SEG-LEN = 80
               MOVE 'SYNTAX' TO WS-ERROR
           ELSE
               MOVE SPACES TO WS-ELEMENTS
               UNSTRING WS-SEGMENT (1:WS-SEG-LEN) DELIMITED BY '+'
                   INTO WS-TAG WS-EL-1 WS-EL-2 WS-EL-3
                   ON OVERFLOW MOVE 'ELEMENTS' TO WS-ERROR
               END-UNSTRING
           END-IF.

       1200-DISPATCH.
           EVALUATE WS-TAG ALSO TRUE
               WHEN 'UNH' ALSO ANY
                   PERFORM 2000-MESSAGE-HEADER
               WHEN 'BGM' ALSO AFTER-UNH
                   PERFORM 2100-BEGINNING
               WHEN 'DTM' ALSO IN-HEADING
                   PERFORM 2200-DELIVERY-DATE
               WHEN 'NAD' ALSO IN-HEADING
                   PERFORM 2300-PARTY
               WHEN 'LIN' ALSO IN-HEADING
               WHEN 'LIN' ALSO IN-LINE
                   PERFORM 3000-LINE-ITEM
               WHEN 'QTY' ALSO IN-LINE
               WHEN 'PRI' ALSO IN-LINE
               WHEN 'PCD' ALSO IN-LINE
                   PERFORM 3100-LINE-DETAIL
               WHEN 'UNT' ALSO IN-LINE
                   PERFORM 4000-MESSAGE-TRAILER
               WHEN 'FTX' ALSO ANY
                   CONTINUE
               WHEN OTHER
                   MOVE 'SEQUENCE' TO WS-ERROR
           END-EVALUATE.

       2000-MESSAGE-HEADER.
           PERFORM 7100-DROP-OPEN-MESSAGE
           MOVE WS-EL-1 TO MSG-REF
           MOVE 1 TO MSG-SEGMENTS
           MOVE ZERO TO MSG-LINES OH-DELIVERY OH-TOTAL
           MOVE SPACES TO OH-BUYER
           MOVE WS-EL-2 TO WS-COMPOSITE
           PERFORM 8000-SPLIT-COMPOSITE
           IF MSG-REF = SPACES OR WS-CO-1 NOT = 'ORDERS'
               MOVE 'HEADER' TO WS-ERROR
           ELSE
               SET AFTER-UNH TO TRUE
           END-IF.

       2100-BEGINNING.
           MOVE WS-EL-2 TO OH-ORDER
           SET IN-HEADING TO TRUE
           EVALUATE TRUE
               WHEN OH-ORDER = SPACES
                   MOVE 'ORDER-NO' TO WS-ERROR
               WHEN WS-EL-1 = '220'
                   MOVE 'N' TO OH-RUSH
               WHEN WS-EL-1 = '224'
                   MOVE 'Y' TO OH-RUSH
               WHEN OTHER
                   MOVE 'DOCUMENT' TO WS-ERROR
           END-EVALUATE.

       2200-DELIVERY-DATE.
           MOVE WS-EL-1 TO WS-COMPOSITE
           PERFORM 8000-SPLIT-COMPOSITE
           IF WS-CO-1 = '2'
               SET DT-BAD TO TRUE
               IF WS-CO-3 = '102' AND WS-CO-2 (1:8) IS NUMERIC
                  AND WS-CO-2 (9:) = SPACES
                   MOVE WS-CO-2 (1:8) TO DT-DATE
                   PERFORM 9000-CHECK-DATE
               END-IF
               IF DT-OK
                   MOVE DT-DATE TO OH-DELIVERY
               ELSE
                   MOVE 'DATE' TO WS-ERROR
               END-IF
           END-IF.

       2300-PARTY.
           IF WS-EL-1 = 'BY'
               MOVE WS-EL-2 TO WS-COMPOSITE
               PERFORM 8000-SPLIT-COMPOSITE
               MOVE WS-CO-1 TO OH-BUYER
           END-IF.

       3000-LINE-ITEM.
           MOVE WS-EL-1 TO NUM-TEXT
           PERFORM 8100-NUMBER
           MOVE WS-EL-3 TO WS-COMPOSITE
           PERFORM 8000-SPLIT-COMPOSITE
           EVALUATE TRUE
               WHEN OH-BUYER = SPACES
                   MOVE 'NO-BUYER' TO WS-ERROR
               WHEN NUM-VALUE NOT = MSG-LINES + 1
                   MOVE 'LINE-NO' TO WS-ERROR
               WHEN MSG-LINES = 5
                   MOVE 'TOO-LONG' TO WS-ERROR
               WHEN WS-CO-1 = SPACES
                 OR (WS-CO-2 NOT = 'EN' AND WS-CO-2 NOT = 'SA')
                   MOVE 'ITEM' TO WS-ERROR
               WHEN OTHER
                   ADD 1 TO MSG-LINES
                   INITIALIZE LINE-ENTRY (MSG-LINES)
                   MOVE WS-CO-1 TO LN-ITEM (MSG-LINES)
                   SET IN-LINE TO TRUE
           END-EVALUATE.

       3100-LINE-DETAIL.
           MOVE WS-EL-1 TO WS-COMPOSITE
           PERFORM 8000-SPLIT-COMPOSITE
           MOVE WS-CO-2 TO NUM-TEXT
           PERFORM 8100-NUMBER
           EVALUATE TRUE
               WHEN NUM-VALUE < ZERO
                   MOVE 'NUMBER' TO WS-ERROR
               WHEN WS-TAG = 'QTY' AND WS-CO-1 = '21'
                AND NUM-DECIMALS < ZERO
                   MOVE NUM-VALUE TO LN-QTY (MSG-LINES)
               WHEN WS-TAG = 'PRI' AND WS-CO-1 = 'AAA'
                   MOVE NUM-VALUE TO LN-PRICE (MSG-LINES)
               WHEN WS-TAG = 'PCD' AND WS-CO-1 = '1'
                AND NUM-VALUE <= 60
                   MOVE NUM-VALUE TO LN-PERCENT (MSG-LINES)
               WHEN OTHER
                   MOVE 'DETAIL' TO WS-ERROR
           END-EVALUATE.

       4000-MESSAGE-TRAILER.
           MOVE WS-EL-1 TO NUM-TEXT
           PERFORM 8100-NUMBER
           MOVE WS-EL-2 TO END-REF
           PERFORM VARYING WS-SUB FROM 1 BY 1 UNTIL WS-SUB > MSG-LINES
               IF LN-QTY (WS-SUB) = ZERO OR LN-PRICE (WS-SUB) = ZERO
                   MOVE 'UNPRICED' TO WS-ERROR
               END-IF
           END-PERFORM
           EVALUATE TRUE
               WHEN NUM-VALUE NOT = MSG-SEGMENTS
                   MOVE 'COUNT' TO WS-ERROR
               WHEN END-REF NOT = MSG-REF
                   MOVE 'REF' TO WS-ERROR
               WHEN WS-ERROR = SPACES
                   PERFORM 4100-WRITE-ORDER
           END-EVALUATE.

       4100-WRITE-ORDER.
           MOVE OH-ORDER TO OL-ORDER
           PERFORM VARYING WS-SUB FROM 1 BY 1 UNTIL WS-SUB > MSG-LINES
               COMPUTE WS-GROSS = LN-QTY (WS-SUB) * LN-PRICE (WS-SUB)
               COMPUTE WS-DISCOUNT ROUNDED =
                   WS-GROSS * LN-PERCENT (WS-SUB) / 100
               SUBTRACT WS-DISCOUNT FROM WS-GROSS GIVING OL-NET
               MOVE LN-ITEM (WS-SUB) TO OL-ITEM
               MOVE LN-QTY (WS-SUB) TO OL-QTY
               ADD OL-NET TO OH-TOTAL
               WRITE ORDER-REC FROM OUT-LINE
           END-PERFORM
           EVALUATE TRUE
               WHEN OH-RUSH = 'Y'
                   MOVE 25.00 TO OH-FREIGHT
               WHEN OH-TOTAL < 750.00
                   MOVE 12.50 TO OH-FREIGHT
               WHEN OTHER
                   MOVE ZERO TO OH-FREIGHT
           END-EVALUATE
           WRITE ORDER-REC FROM OUT-HEAD
           SET OUTSIDE-MESSAGE TO TRUE.

       7000-REJECT.
           DISPLAY 'REJECTED ' WS-ERROR ' AT RECORD ' WS-RECORD-NO
           MOVE SPACES TO WS-ERROR
           MOVE 4 TO RETURN-CODE
           SET OUTSIDE-MESSAGE TO TRUE.

       7100-DROP-OPEN-MESSAGE.
           IF NOT OUTSIDE-MESSAGE
               MOVE 'NO-UNT' TO WS-ERROR
               PERFORM 7000-REJECT
           END-IF.

       8000-SPLIT-COMPOSITE.
           MOVE SPACES TO WS-COMPONENTS
           UNSTRING WS-COMPOSITE DELIMITED BY ':'
               INTO WS-CO-1 WS-CO-2 WS-CO-3
           END-UNSTRING.

      * NUM-VALUE IS -1 FOR A BAD NUMBER. NUM-DECIMALS IS -1 IF THERE
      * IS NO DECIMAL MARK, WHICH MAY BE A POINT OR A COMMA.
       8100-NUMBER.
           MOVE -1 TO NUM-VALUE
           MOVE ZERO TO NUM-LEN NUM-WHOLE
           INSPECT NUM-TEXT CONVERTING ',' TO '.'
           INSPECT NUM-TEXT TALLYING NUM-LEN
               FOR CHARACTERS BEFORE INITIAL SPACE
           INSPECT NUM-TEXT TALLYING NUM-WHOLE
               FOR CHARACTERS BEFORE INITIAL '.'
           IF NUM-WHOLE > NUM-LEN
               MOVE NUM-LEN TO NUM-WHOLE
           END-IF
           COMPUTE NUM-DECIMALS = NUM-LEN - NUM-WHOLE - 1
           IF NUM-WHOLE >= 1 AND NUM-WHOLE <= 5 AND NUM-DECIMALS <= 2
               MOVE ZEROS TO NUM-DIGITS
               MOVE NUM-TEXT (1:NUM-WHOLE)
                 TO NUM-DIGITS (6 - NUM-WHOLE:NUM-WHOLE)
               IF NUM-DECIMALS > ZERO
                   MOVE NUM-TEXT (NUM-WHOLE + 2:NUM-DECIMALS)
                     TO NUM-DIGITS (6:NUM-DECIMALS)
               END-IF
               IF NUM-DIGITS IS NUMERIC
                  AND NUM-TEXT (NUM-LEN + 1:) = SPACES
                   MOVE NUM-PICTURE TO NUM-VALUE
               END-IF
           END-IF.

       COPY DATECHK.
