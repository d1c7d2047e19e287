       IDENTIFICATION DIVISION.
       PROGRAM-ID. POSTAGE.
      * THE POSTAGE OF A PARCEL. THE RETURN CODE IS 8 IF IT IS TOO
      * HEAVY TO BE SENT.
       DATA DIVISION.
       LINKAGE SECTION.
       01  PARCEL.
           05  PC-GRAMS                PIC 9(5).
           05  PC-EXPRESS              PIC X.
           05  PC-POSTAGE              PIC 9(3)V99.
       PROCEDURE DIVISION USING PARCEL.
       MAIN-LINE.
           IF PC-GRAMS > 30000
               MOVE 8 TO RETURN-CODE
               GOBACK
           END-IF
           COMPUTE PC-POSTAGE ROUNDED = 3.50 + PC-GRAMS * 0.00045
           IF PC-EXPRESS = 'Y'
               ADD 6.00 TO PC-POSTAGE
           END-IF
           MOVE 0 TO RETURN-CODE
           GOBACK.
