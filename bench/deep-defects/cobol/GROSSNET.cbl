       IDENTIFICATION DIVISION.
       PROGRAM-ID. GROSSNET.
      * PAYROLL FROM GROSS TO NET. TIME RECORDS ARE IN ORDER OF COMPANY
      * AND EMPLOYEE. AN EMPLOYEE'S FURTHER RECORDS CARRY ON FROM THE
      * YEAR-TO-DATE FIGURES AND THE COURT ORDER OF THE FIRST ONE PAID.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT TIME-FILE ASSIGN TO TIMEIN.
           SELECT PAY-FILE  ASSIGN TO PAYOUT.
       DATA DIVISION.
       FILE SECTION.
       FD  TIME-FILE RECORDING MODE F.
       01  TIME-REC.
           05  TM-COMPANY          PIC 9(3).
           05  TM-EMPLOYEE         PIC 9(5).
           05  TM-FREQUENCY        PIC X.
           05  TM-PAY-TYPE         PIC X.
               88  TM-HOURLY       VALUE 'H'.
               88  TM-SALARIED     VALUE 'S'.
           05  TM-RATE             PIC 9(5)V99 COMP-3.
           05  TM-HOURS            PIC 9(3)V99.
           05  TM-SHIFT            PIC X.
           05  TM-PENSION-PCT      PIC 99V9.
           05  TM-ALLOWANCES       PIC 99.
           05  TM-BACK-PAY         PIC S9(5)V99 COMP-3.
           05  TM-YTD-GROSS        PIC 9(7)V99 COMP-3.
           05  TM-YTD-PENSION      PIC 9(5)V99 COMP-3.
           05  TM-COURT-ORDER      PIC 9(5)V99 COMP-3.
           05  FILLER              PIC X(8).
       FD  PAY-FILE RECORDING MODE F.
       01  PAY-REC                 PIC X(70).
       WORKING-STORAGE SECTION.
       01  WS-EOF                  PIC X VALUE 'N'.
       01  WS-COMPANY              PIC S9(3) COMP-3 VALUE -1.
       01  WS-EMPLOYEE             PIC S9(5) COMP-3 VALUE -1.
       01  WS-PERIODS              PIC 99 VALUE 1.
       01  WS-STANDARD-HOURS       PIC 9(3) VALUE ZERO.
       01  WS-SUB                  PIC S9(4) COMP VALUE ZERO.
       01  WS-SHIFT-FACTOR         PIC 9V999 COMP-3 VALUE ZERO.
       01  WS-AMOUNTS.
           05  WS-BASE             PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  WS-OVERTIME-RATE    PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  WS-OVERTIME         PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  WS-BACK-PAY         PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  WS-GROSS            PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  WS-ROOM             PIC S9(13)V99 COMP-3 VALUE ZERO.
           05  WS-ANNUAL           PIC S9(9)V99 COMP-3 VALUE ZERO.
           05  WS-ANNUAL-TAX       PIC S9(9)V99 COMP-3 VALUE ZERO.
           05  WS-DISPOSABLE       PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  WS-PROTECTED        PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  WS-EMPLOYEE-TOTALS.
           05  EM-YTD-GROSS        PIC S9(13)V99 COMP-3 VALUE ZERO.
           05  EM-YTD-PENSION      PIC S9(7)V99 COMP-3 VALUE ZERO.
           05  EM-ORDER-LEFT       PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  WS-COMPANY-TOTALS.
           05  CO-GROSS            PIC S9(13)V99 COMP-3 VALUE ZERO.
           05  CO-PENSION          PIC S9(13)V99 COMP-3 VALUE ZERO.
      * EACH BAND HAS ITS FLOOR, THE TAX UP TO THAT, AND ITS RATE.
       01  BAND-VALUES.
           05  FILLER              PIC X(15) VALUE '000000000000100'.
           05  FILLER              PIC X(15) VALUE '011600001160120'.
           05  FILLER              PIC X(15) VALUE '047150005426220'.
           05  FILLER              PIC X(15) VALUE '100500017163315'.
       01  BAND-TABLE REDEFINES BAND-VALUES.
           05  BAND OCCURS 4.
               10  BAND-FLOOR      PIC 9(6).
               10  BAND-TAX        PIC 9(6).
               10  BAND-RATE       PIC V999.
       01  OUT-PAY.
           05  PY-COMPANY          PIC 9(3) VALUE ZERO.
           05  PY-EMPLOYEE         PIC 9(5) VALUE ZERO.
           05  PY-ERROR            PIC X(8) VALUE SPACES.
           05  PY-GROSS            PIC 9(7)V99 VALUE ZERO.
           05  PY-PENSION          PIC 9(7)V99 VALUE ZERO.
           05  PY-TAX              PIC 9(7)V99 VALUE ZERO.
           05  PY-SOCIAL           PIC 9(7)V99 VALUE ZERO.
           05  PY-GARNISHED        PIC 9(7)V99 VALUE ZERO.
           05  PY-NET              PIC 9(7)V99 VALUE ZERO.
       01  OUT-LEVY.
           05  FILLER              PIC X(8) VALUE 'COMPANY '.
           05  LV-COMPANY          PIC 9(3) VALUE ZERO.
           05  FILLER              PIC X(6) VALUE ' LEVY '.
           05  LV-AMOUNT           PIC Z(10)9.99 VALUE ZERO.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT TIME-FILE OUTPUT PAY-FILE
           PERFORM UNTIL WS-EOF = 'Y'
               READ TIME-FILE
                   AT END MOVE 'Y' TO WS-EOF
                   NOT AT END PERFORM 1000-TIME-RECORD
               END-READ
           END-PERFORM
           PERFORM 5000-COMPANY-BREAK
           CLOSE TIME-FILE PAY-FILE
           GOBACK.

       1000-TIME-RECORD.
           IF TM-COMPANY NOT = WS-COMPANY
               PERFORM 5000-COMPANY-BREAK
               MOVE TM-COMPANY TO WS-COMPANY
           END-IF
           INITIALIZE OUT-PAY
           MOVE TM-COMPANY TO PY-COMPANY
           MOVE TM-EMPLOYEE TO PY-EMPLOYEE
           PERFORM 1100-EDIT
           IF PY-ERROR = SPACES
               PERFORM 2000-GROSS
           END-IF
           IF PY-ERROR = SPACES
               PERFORM 3000-DEDUCTIONS
           ELSE
               MOVE 4 TO RETURN-CODE
           END-IF
           WRITE PAY-REC FROM OUT-PAY.

       1100-EDIT.
           EVALUATE TM-FREQUENCY
               WHEN 'W'
                   MOVE 52 TO WS-PERIODS
                   MOVE 40 TO WS-STANDARD-HOURS
               WHEN 'B'
                   MOVE 26 TO WS-PERIODS
                   MOVE 80 TO WS-STANDARD-HOURS
               WHEN 'M'
                   MOVE 12 TO WS-PERIODS
                   MOVE 173 TO WS-STANDARD-HOURS
               WHEN OTHER
                   MOVE 'PERIOD' TO PY-ERROR
           END-EVALUATE
           EVALUATE TRUE
               WHEN PY-ERROR NOT = SPACES
                   CONTINUE
               WHEN NOT TM-HOURLY AND NOT TM-SALARIED
                   MOVE 'PAY-TYPE' TO PY-ERROR
               WHEN TM-HOURLY AND (TM-RATE < 7.25 OR TM-RATE > 250)
                   MOVE 'RATE' TO PY-ERROR
               WHEN TM-HOURLY AND TM-HOURS > WS-STANDARD-HOURS * 2
                   MOVE 'HOURS' TO PY-ERROR
               WHEN TM-PENSION-PCT > 25
                   MOVE 'PENSION' TO PY-ERROR
           END-EVALUATE.

      * BACK PAY, WHICH MAY BE A RECOVERY, HAS THE SHIFT PREMIUM TOO.
       2000-GROSS.
           MOVE ZERO TO WS-OVERTIME
           EVALUATE TRUE
               WHEN TM-SALARIED
                   MOVE TM-RATE TO WS-BASE
               WHEN TM-HOURS > WS-STANDARD-HOURS
                   COMPUTE WS-BASE = TM-RATE * WS-STANDARD-HOURS
                   COMPUTE WS-OVERTIME-RATE ROUNDED = TM-RATE * 1.5
                   COMPUTE WS-OVERTIME ROUNDED = WS-OVERTIME-RATE
                       * (TM-HOURS - WS-STANDARD-HOURS)
               WHEN OTHER
                   COMPUTE WS-BASE ROUNDED = TM-RATE * TM-HOURS
           END-EVALUATE
           EVALUATE TM-SHIFT
               WHEN 'E'
                   MOVE 1.075 TO WS-SHIFT-FACTOR
               WHEN 'N'
                   MOVE 1.135 TO WS-SHIFT-FACTOR
               WHEN OTHER
                   MOVE 1 TO WS-SHIFT-FACTOR
           END-EVALUATE
           COMPUTE WS-GROSS ROUNDED =
               (WS-BASE + WS-OVERTIME) * WS-SHIFT-FACTOR
           COMPUTE WS-BACK-PAY ROUNDED = TM-BACK-PAY * WS-SHIFT-FACTOR
           ADD WS-BACK-PAY TO WS-GROSS
           IF WS-GROSS < 1.00
               MOVE 'NO-PAY' TO PY-ERROR
           END-IF.

       3000-DEDUCTIONS.
           IF TM-EMPLOYEE NOT = WS-EMPLOYEE
               MOVE TM-EMPLOYEE TO WS-EMPLOYEE
               MOVE TM-YTD-GROSS TO EM-YTD-GROSS
               MOVE TM-YTD-PENSION TO EM-YTD-PENSION
               MOVE TM-COURT-ORDER TO EM-ORDER-LEFT
           END-IF
           MOVE WS-GROSS TO PY-GROSS
           PERFORM 3100-PENSION
           PERFORM 3200-INCOME-TAX
           PERFORM 3300-SOCIAL-SECURITY
           COMPUTE WS-DISPOSABLE = WS-GROSS - PY-TAX - PY-SOCIAL
           IF EM-ORDER-LEFT > ZERO
               PERFORM 3400-GARNISH
           END-IF
           COMPUTE PY-NET = WS-DISPOSABLE - PY-PENSION - PY-GARNISHED
           ADD WS-GROSS TO EM-YTD-GROSS CO-GROSS
           ADD PY-PENSION TO EM-YTD-PENSION CO-PENSION.

       3100-PENSION.
           COMPUTE WS-ROOM = 23000 - EM-YTD-PENSION
           IF WS-ROOM > ZERO
               COMPUTE PY-PENSION ROUNDED =
                   WS-GROSS * TM-PENSION-PCT / 100
               IF PY-PENSION > WS-ROOM
                   MOVE WS-ROOM TO PY-PENSION
               END-IF
           END-IF.

      * THE TAX IS THAT OF A YEAR AT THIS PAY, SHARED OVER ITS PERIODS.
       3200-INCOME-TAX.
           COMPUTE WS-ANNUAL = (WS-GROSS - PY-PENSION) * WS-PERIODS
               - TM-ALLOWANCES * 4300 - 8600
           IF WS-ANNUAL > ZERO
               MOVE 4 TO WS-SUB
               PERFORM UNTIL WS-ANNUAL > BAND-FLOOR (WS-SUB)
                   SUBTRACT 1 FROM WS-SUB
               END-PERFORM
               COMPUTE WS-ANNUAL-TAX ROUNDED = BAND-TAX (WS-SUB)
                   + (WS-ANNUAL - BAND-FLOOR (WS-SUB))
                   * BAND-RATE (WS-SUB)
               IF WS-ANNUAL > 85000
                   ADD 600 TO WS-ANNUAL-TAX
               END-IF
               DIVIDE WS-ANNUAL-TAX BY WS-PERIODS GIVING PY-TAX ROUNDED
           END-IF.

       3300-SOCIAL-SECURITY.
           COMPUTE WS-ROOM = 168600 - EM-YTD-GROSS
           IF WS-ROOM > WS-GROSS
               MOVE WS-GROSS TO WS-ROOM
           END-IF
           IF WS-ROOM > ZERO
               COMPUTE PY-SOCIAL ROUNDED = WS-ROOM * 0.062
           END-IF.

      * AT MOST A QUARTER IS TAKEN, AND NONE OF THE PROTECTED MINIMUM.
       3400-GARNISH.
           DIVIDE 11310 BY WS-PERIODS GIVING WS-PROTECTED
           COMPUTE WS-ROOM = WS-DISPOSABLE - WS-PROTECTED
           IF WS-ROOM > ZERO
               COMPUTE PY-GARNISHED = WS-DISPOSABLE * 0.25
               IF PY-GARNISHED > WS-ROOM
                   MOVE WS-ROOM TO PY-GARNISHED
               END-IF
               IF PY-GARNISHED > EM-ORDER-LEFT
                   MOVE EM-ORDER-LEFT TO PY-GARNISHED
               END-IF
               SUBTRACT PY-GARNISHED FROM EM-ORDER-LEFT
           END-IF.

      * THE TRAINING LEVY IS DUE ON PAY AFTER PENSIONS, BEYOND 2500.00.
       5000-COMPANY-BREAK.
           COMPUTE WS-ROOM = CO-GROSS - CO-PENSION - 2500
           IF WS-ROOM > ZERO
               MOVE WS-COMPANY TO LV-COMPANY
               COMPUTE LV-AMOUNT ROUNDED = WS-ROOM * 0.0035
               DISPLAY OUT-LEVY
           END-IF
           MOVE ZERO TO CO-GROSS CO-PENSION
           MOVE -1 TO WS-EMPLOYEE.
