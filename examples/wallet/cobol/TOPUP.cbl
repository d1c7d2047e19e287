       IDENTIFICATION DIVISION.
       PROGRAM-ID. TOPUP.
      * A screen that adds money, and its bonus, to a travel card.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  WS-RESP                 PIC S9(8) COMP.
       01  WS-STARTED              PIC X VALUE 'Y'.
       01  WS-NOTICE               PIC X(30) VALUE SPACES.
       01  WS-SHOWN                PIC X(5) VALUE SPACES.
       01  WS-TOTAL                PIC 9(6) VALUE 0.
       01  CARD-RECORD.
           05  CARD-NUMBER         PIC 9(6).
           05  CARD-BALANCE        PIC 9(5).
       01  BONUS-AREA.
           05  BONUS-PAID          PIC 9(4).
           05  BONUS-EARNED        PIC 9(4).
       COPY WALSET.
       COPY DFHAID.
       PROCEDURE DIVISION.
       MAIN-LINE.
           EVALUATE TRUE
               WHEN EIBCALEN = 0
                   CONTINUE
               WHEN EIBAID = DFHPF3
                   EXEC CICS RETURN END-EXEC
               WHEN EIBAID = DFHENTER
                   PERFORM READ-SCREEN
               WHEN OTHER
                   MOVE 'PRESS ENTER OR F3' TO WS-NOTICE
           END-EVALUATE
           MOVE LOW-VALUES TO WALMAPO
           MOVE WS-SHOWN TO BALANCEO
           MOVE WS-NOTICE TO NOTICEO
           EXEC CICS SEND MAP('WALMAP') MAPSET('WALSET') ERASE END-EXEC
           EXEC CICS RETURN TRANSID('WTOP') COMMAREA(WS-STARTED)
           END-EXEC.
       READ-SCREEN.
           EXEC CICS RECEIVE MAP('WALMAP') MAPSET('WALSET') END-EXEC
           IF CARDI IS NUMERIC AND AMOUNTI IS NUMERIC
               PERFORM READ-CARD
           ELSE
               MOVE 'FILL BOTH FIELDS WITH DIGITS' TO WS-NOTICE
           END-IF.
       READ-CARD.
           MOVE CARDI TO CARD-NUMBER
           EXEC CICS READ FILE('CARDS') INTO(CARD-RECORD) UPDATE
                RIDFLD(CARD-NUMBER) RESP(WS-RESP) END-EXEC
           EVALUATE WS-RESP
               WHEN DFHRESP(NORMAL)
                   PERFORM ADD-MONEY
               WHEN DFHRESP(NOTFND)
                   MOVE 'NO SUCH CARD' TO WS-NOTICE
               WHEN OTHER
                   EXEC CICS ABEND ABCODE('WCRD') END-EXEC
           END-EVALUATE.
       ADD-MONEY.
           MOVE AMOUNTI TO BONUS-PAID
           EXEC CICS LINK PROGRAM('BONUS') COMMAREA(BONUS-AREA)
           END-EXEC
           COMPUTE WS-TOTAL = CARD-BALANCE + BONUS-PAID + BONUS-EARNED
           IF WS-TOTAL > 20000
               MOVE 'THE CARD WOULD HOLD TOO MUCH' TO WS-NOTICE
           ELSE
               MOVE WS-TOTAL TO CARD-BALANCE
               EXEC CICS REWRITE FILE('CARDS') FROM(CARD-RECORD)
               END-EXEC
           END-IF
           MOVE CARD-BALANCE TO WS-SHOWN.
