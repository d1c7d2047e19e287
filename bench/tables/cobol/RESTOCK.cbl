       IDENTIFICATION DIVISION.
       PROGRAM-ID. RESTOCK.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT MOVES ASSIGN TO MOVES.
           SELECT STOCK ASSIGN TO STOCK ORGANIZATION INDEXED
               ACCESS RANDOM RECORD KEY ST-ITEM.
       DATA DIVISION.
       FILE SECTION.
       FD  MOVES.
       01  MOVE-RECORD.
           05  MV-ITEM             PIC X(6).
           05  MV-QUANTITY         PIC 9(4).
       FD  STOCK.
       01  STOCK-RECORD.
           05  ST-ITEM             PIC X(6).
           05  ST-NAME             PIC X(20).
           05  ST-QUANTITY         PIC 9(6).
       WORKING-STORAGE SECTION.
       01  AT-END                  PIC X VALUE 'N'.
       PROCEDURE DIVISION.
           OPEN INPUT MOVES I-O STOCK
           PERFORM UNTIL AT-END = 'Y'
               READ MOVES
                   AT END MOVE 'Y' TO AT-END
                   NOT AT END PERFORM TAKE-MOVE
               END-READ
           END-PERFORM
           CLOSE MOVES STOCK
           GOBACK.
       TAKE-MOVE.
           MOVE MV-ITEM TO ST-ITEM
           READ STOCK
               INVALID KEY DISPLAY 'UNKNOWN ' MV-ITEM
               NOT INVALID KEY
                   ADD MV-QUANTITY TO ST-QUANTITY
                   REWRITE STOCK-RECORD
           END-READ.
