       IDENTIFICATION DIVISION.
       PROGRAM-ID. BONUS.
      * A payment of 3000 or more earns a twentieth on top.
       DATA DIVISION.
       LINKAGE SECTION.
       01  DFHCOMMAREA.
           05  BONUS-PAID          PIC 9(4).
           05  BONUS-EARNED        PIC 9(4).
       PROCEDURE DIVISION.
           IF BONUS-PAID >= 3000
               DIVIDE BONUS-PAID BY 20 GIVING BONUS-EARNED
           ELSE
               MOVE 0 TO BONUS-EARNED
           END-IF
           EXEC CICS RETURN END-EXEC.
