      * THE DATE ROUTINES. THE SHOP ACCEPTS THE YEARS 1901 TO 2079.
       9000-CHECK-DATE.
           SET DT-BAD TO TRUE
           IF DT-YEAR >= 1901 AND DT-YEAR <= 2079
              AND DT-MONTH >= 1 AND DT-MONTH <= 12
               PERFORM 9100-FIND-LAST-DAY
               IF DT-DAY >= 1 AND DT-DAY <= DT-LAST-DAY
                   SET DT-OK TO TRUE
               END-IF
           END-IF.

       9100-FIND-LAST-DAY.
           MOVE DT-MONTH-DAYS (DT-MONTH) TO DT-LAST-DAY
           IF DT-MONTH = 2 AND FUNCTION MOD (DT-YEAR, 4) = 0
               MOVE 29 TO DT-LAST-DAY
           END-IF.
