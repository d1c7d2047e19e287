       IDENTIFICATION DIVISION.
       PROGRAM-ID. CLAIMEDT.
      * EDITS INPATIENT CLAIMS, AND PRICES THOSE THAT PASS. THE FIRST
      * EDIT THAT FAILS GIVES THE RETURN REASON.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT CLAIM-FILE  ASSIGN TO CLAIMIN.
           SELECT RESULT-FILE ASSIGN TO CLAIMOUT.
       DATA DIVISION.
       FILE SECTION.
       FD  CLAIM-FILE RECORDING MODE F.
       01  CLAIM-REC.
           05  CL-ID               PIC X(8).
           05  CL-MEMBER           PIC X(8).
           05  CL-SEX              PIC X.
               88  CL-SEX-KNOWN    VALUE 'F' 'M'.
           05  CL-BIRTH-DATE       PIC 9(8).
           05  CL-ADMIT-DATE       PIC 9(8).
           05  CL-THRU-DATE        PIC 9(8).
           05  CL-RECEIVED-DATE    PIC 9(8).
           05  CL-BILL-TYPE        PIC X(3).
               88  CL-FINAL-BILL   VALUE '111'.
               88  CL-INTERIM-BILL VALUE '112'.
           05  CL-STATUS           PIC XX.
               88  CL-DISCHARGED   VALUE '01' '02' '06' '20'.
               88  CL-TRANSFERRED  VALUE '02'.
               88  CL-STILL-IN     VALUE '30'.
           05  CL-COVERED-DAYS     PIC 9(3).
           05  CL-NONCOV-DAYS      PIC 9(3).
           05  CL-DIAGNOSIS.
               10  CL-CHAPTER      PIC X.
                   88  CL-MATERNITY VALUE 'O'.
                   88  CL-NEWBORN  VALUE 'P'.
               10  CL-CATEGORY     PIC XX.
               10  CL-DETAIL       PIC XX.
           05  CL-TOTAL-CHARGE     PIC S9(7)V99 COMP-3.
           05  CL-LINE-COUNT       PIC 9.
           05  CL-LINE OCCURS 6.
               10  CL-REVENUE      PIC 9(4).
                   88  CL-WARD     VALUE 0110 THRU 0169.
                   88  CL-INTENSIVE VALUE 0200 THRU 0219.
                   88  CL-ANCILLARY VALUE 0250 THRU 0999.
               10  CL-UNITS        PIC 9(3).
               10  CL-CHARGE       PIC S9(5)V99 COMP-3.
           05  FILLER              PIC X(3).
       FD  RESULT-FILE RECORDING MODE F.
       01  RESULT-REC              PIC X(40).
       WORKING-STORAGE SECTION.
       COPY DATEWS.
       01  WS-EOF                  PIC X VALUE 'N'.
       01  WS-SUB                  PIC S9(4) COMP VALUE ZERO.
       01  WS-EARLIER              PIC S9(4) COMP VALUE ZERO.
       01  WS-DIGIT                PIC 9 VALUE ZERO.
       01  WS-WEIGHTED             PIC 9(3) COMP-3 VALUE ZERO.
       01  WS-AGE                  PIC 9(3) COMP-3 VALUE ZERO.
       01  WS-STAY                 PIC S9(5) COMP-3 VALUE ZERO.
       01  WS-DELAY                PIC S9(5) COMP-3 VALUE ZERO.
       01  WS-WARD-DAYS            PIC S9(5) COMP-3 VALUE ZERO.
       01  WS-ICU-DAYS             PIC S9(5) COMP-3 VALUE ZERO.
       01  WS-CHARGES              PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  WS-COST                 PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  WS-EXCESS               PIC S9(7)V99 COMP-3 VALUE ZERO.
       01  LAST-MEMBER             PIC X(8) VALUE SPACES.
       01  LAST-ADMIT-DATE         PIC 9(8) VALUE ZERO.
       01  LAST-THRU-DATE          PIC 9(8) VALUE ZERO.
       01  WS-PAID-COUNT           PIC 9(7) VALUE ZERO.
       01  WS-RETURNED-COUNT       PIC 9(7) VALUE ZERO.
       01  OUT-RESULT.
           05  RS-ID               PIC X(8) VALUE SPACES.
           05  RS-REASON           PIC 99 VALUE ZERO.
               88  RS-CLEAN        VALUE ZERO.
           05  RS-PER-DIEM         PIC 9(7)V99 VALUE ZERO.
           05  RS-OUTLIER          PIC 9(7)V99 VALUE ZERO.
           05  RS-COPAY            PIC 9(3)V99 VALUE ZERO.
           05  FILLER              PIC X(7) VALUE SPACES.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT CLAIM-FILE OUTPUT RESULT-FILE
           PERFORM UNTIL WS-EOF = 'Y'
               READ CLAIM-FILE
                   AT END MOVE 'Y' TO WS-EOF
                   NOT AT END PERFORM 1000-CLAIM
               END-READ
           END-PERFORM
           DISPLAY 'PAID ' WS-PAID-COUNT ' RETURNED ' WS-RETURNED-COUNT
           CLOSE CLAIM-FILE RESULT-FILE
           GOBACK.

       1000-CLAIM.
           INITIALIZE OUT-RESULT
           MOVE CL-ID TO RS-ID
           PERFORM 2000-EDIT-MEMBER THRU 2000-EXIT
           IF RS-CLEAN
               PERFORM 2100-EDIT-DATES THRU 2100-EXIT
           END-IF
           IF RS-CLEAN
               PERFORM 2200-EDIT-STAY THRU 2200-EXIT
           END-IF
           IF RS-CLEAN
               PERFORM 2300-EDIT-DIAGNOSIS
           END-IF
           IF RS-CLEAN
               PERFORM 2400-EDIT-LINES THRU 2400-EXIT
           END-IF
           IF RS-CLEAN
               PERFORM 3000-PRICE
               MOVE CL-MEMBER TO LAST-MEMBER
               MOVE CL-ADMIT-DATE TO LAST-ADMIT-DATE
               MOVE CL-THRU-DATE TO LAST-THRU-DATE
               ADD 1 TO WS-PAID-COUNT
           ELSE
               ADD 1 TO WS-RETURNED-COUNT
               MOVE 4 TO RETURN-CODE
           END-IF
           WRITE RESULT-REC FROM OUT-RESULT.

      * THE DIGITS, WEIGHTED 8 DOWN TO 1, ADD UP TO A MULTIPLE OF 11.
       2000-EDIT-MEMBER.
           IF CL-MEMBER IS NOT NUMERIC OR CL-MEMBER = ZEROS
               MOVE 11 TO RS-REASON
               GO TO 2000-EXIT
           END-IF
           MOVE ZERO TO WS-WEIGHTED
           PERFORM VARYING WS-SUB FROM 1 BY 1 UNTIL WS-SUB > 8
               MOVE CL-MEMBER (WS-SUB:1) TO WS-DIGIT
               COMPUTE WS-WEIGHTED =
                   WS-WEIGHTED + WS-DIGIT * (9 - WS-SUB)
           END-PERFORM
           IF FUNCTION MOD (WS-WEIGHTED, 11) NOT = ZERO
               MOVE 12 TO RS-REASON
               GO TO 2000-EXIT
           END-IF
           IF NOT CL-SEX-KNOWN
               MOVE 13 TO RS-REASON
           END-IF.
       2000-EXIT.
           EXIT.

       2100-EDIT-DATES.
           MOVE CL-BIRTH-DATE TO DT-DATE
           PERFORM 9000-CHECK-DATE
           IF DT-BAD
               MOVE 21 TO RS-REASON
               GO TO 2100-EXIT
           END-IF
           MOVE CL-ADMIT-DATE TO DT-DATE
           PERFORM 9000-CHECK-DATE
           IF DT-BAD OR CL-ADMIT-DATE < CL-BIRTH-DATE
               MOVE 22 TO RS-REASON
               GO TO 2100-EXIT
           END-IF
           MOVE CL-THRU-DATE TO DT-DATE
           PERFORM 9000-CHECK-DATE
           IF DT-BAD OR CL-THRU-DATE < CL-ADMIT-DATE
               MOVE 23 TO RS-REASON
               GO TO 2100-EXIT
           END-IF
           MOVE CL-RECEIVED-DATE TO DT-DATE
           PERFORM 9000-CHECK-DATE
           IF DT-BAD OR CL-RECEIVED-DATE < CL-THRU-DATE
               MOVE 24 TO RS-REASON
               GO TO 2100-EXIT
           END-IF
           COMPUTE WS-DELAY =
               FUNCTION INTEGER-OF-DATE (CL-RECEIVED-DATE)
               - FUNCTION INTEGER-OF-DATE (CL-THRU-DATE)
           IF WS-DELAY > 180
               MOVE 25 TO RS-REASON
           END-IF.
       2100-EXIT.
           EXIT.

      * AN INTERIM BILL RUNS TO THE END OF A MONTH. THE DAY OF A
      * DISCHARGE DOES NOT COUNT, UNLESS IT IS THE DAY OF ADMISSION.
       2200-EDIT-STAY.
           COMPUTE WS-STAY = FUNCTION INTEGER-OF-DATE (CL-THRU-DATE)
               - FUNCTION INTEGER-OF-DATE (CL-ADMIT-DATE)
           EVALUATE TRUE
               WHEN CL-FINAL-BILL AND CL-DISCHARGED
                   IF WS-STAY = ZERO
                       MOVE 1 TO WS-STAY
                   END-IF
               WHEN CL-INTERIM-BILL AND CL-STILL-IN
                   ADD 1 TO WS-STAY
                   MOVE CL-THRU-DATE TO DT-DATE
                   PERFORM 9100-FIND-LAST-DAY
                   IF DT-DAY NOT = DT-LAST-DAY
                       MOVE 32 TO RS-REASON
                       GO TO 2200-EXIT
                   END-IF
               WHEN OTHER
                   MOVE 31 TO RS-REASON
                   GO TO 2200-EXIT
           END-EVALUATE
           IF CL-COVERED-DAYS + CL-NONCOV-DAYS NOT = WS-STAY
               MOVE 33 TO RS-REASON
               GO TO 2200-EXIT
           END-IF
           IF CL-COVERED-DAYS = ZERO OR CL-COVERED-DAYS > 150
               MOVE 34 TO RS-REASON
               GO TO 2200-EXIT
           END-IF
           IF CL-MEMBER = LAST-MEMBER
              AND CL-ADMIT-DATE < LAST-THRU-DATE
              AND CL-THRU-DATE > LAST-ADMIT-DATE
               MOVE 35 TO RS-REASON
           END-IF.
       2200-EXIT.
           EXIT.

       2300-EDIT-DIAGNOSIS.
           COMPUTE WS-AGE = (CL-ADMIT-DATE - CL-BIRTH-DATE) / 10000
           EVALUATE TRUE
               WHEN CL-CHAPTER IS NOT ALPHABETIC-UPPER
                 OR CL-CHAPTER = SPACE OR CL-CATEGORY IS NOT NUMERIC
                   MOVE 41 TO RS-REASON
               WHEN CL-MATERNITY AND CL-SEX NOT = 'F'
                   MOVE 42 TO RS-REASON
               WHEN CL-MATERNITY AND (WS-AGE < 12 OR WS-AGE > 55)
                   MOVE 43 TO RS-REASON
               WHEN CL-NEWBORN AND WS-AGE > ZERO
                   MOVE 44 TO RS-REASON
           END-EVALUATE.

       2400-EDIT-LINES.
           IF CL-LINE-COUNT < 1 OR CL-LINE-COUNT > 6
               MOVE 51 TO RS-REASON
               GO TO 2400-EXIT
           END-IF
           MOVE ZERO TO WS-WARD-DAYS WS-ICU-DAYS WS-CHARGES
           PERFORM 2500-EDIT-LINE VARYING WS-SUB FROM 1 BY 1
               UNTIL WS-SUB > CL-LINE-COUNT OR NOT RS-CLEAN
           IF NOT RS-CLEAN
               GO TO 2400-EXIT
           END-IF
           IF WS-WARD-DAYS + WS-ICU-DAYS NOT = CL-COVERED-DAYS
               MOVE 55 TO RS-REASON
               GO TO 2400-EXIT
           END-IF
           IF WS-CHARGES NOT = CL-TOTAL-CHARGE
               MOVE 56 TO RS-REASON
           END-IF.
       2400-EXIT.
           EXIT.

       2500-EDIT-LINE.
           ADD CL-CHARGE (WS-SUB) TO WS-CHARGES
           EVALUATE TRUE
               WHEN CL-UNITS (WS-SUB) = ZERO
                 OR CL-CHARGE (WS-SUB) <= ZERO
                   MOVE 52 TO RS-REASON
               WHEN CL-WARD (WS-SUB)
                   ADD CL-UNITS (WS-SUB) TO WS-WARD-DAYS
               WHEN CL-INTENSIVE (WS-SUB)
                   ADD CL-UNITS (WS-SUB) TO WS-ICU-DAYS
               WHEN NOT CL-ANCILLARY (WS-SUB)
                   MOVE 53 TO RS-REASON
           END-EVALUATE
           PERFORM VARYING WS-EARLIER FROM 1 BY 1
               UNTIL WS-EARLIER = WS-SUB OR NOT RS-CLEAN
               IF CL-REVENUE (WS-EARLIER) = CL-REVENUE (WS-SUB)
                   MOVE 54 TO RS-REASON
               END-IF
           END-PERFORM.

      * COST BEYOND THE PER DIEM AND A FIXED LOSS IS PAID AT 85 PERCENT.
       3000-PRICE.
           COMPUTE RS-PER-DIEM =
               WS-WARD-DAYS * 842.17 + WS-ICU-DAYS * 1930.55
           IF CL-TRANSFERRED AND WS-STAY < 3
               COMPUTE RS-PER-DIEM ROUNDED = RS-PER-DIEM * 0.6
           END-IF
           COMPUTE WS-COST ROUNDED = WS-CHARGES * 0.437
           COMPUTE WS-EXCESS = WS-COST - RS-PER-DIEM - 9500
           IF WS-EXCESS > ZERO
               COMPUTE RS-OUTLIER ROUNDED = WS-EXCESS * 0.85
           END-IF
           EVALUATE TRUE
               WHEN WS-AGE >= 65 OR CL-NEWBORN
                   MOVE ZERO TO RS-COPAY
               WHEN CL-COVERED-DAYS > 5
                   MOVE 375.00 TO RS-COPAY
               WHEN OTHER
                   COMPUTE RS-COPAY = CL-COVERED-DAYS * 75
           END-EVALUATE.

       COPY DATECHK.
