       IDENTIFICATION DIVISION.
       PROGRAM-ID. POMATCH.
      * MATCHES EACH INVOICE WITH ITS PURCHASE ORDER AND WITH THE GOODS
      * RECEIVED, AND WRITES A VOUCHER OR A HOLD. INVOICES AND RECEIPTS
      * ARE IN ORDER OF PURCHASE ORDER.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT VENDOR-FILE  ASSIGN TO VENDORS.
           SELECT RATE-FILE    ASSIGN TO FXRATES.
           SELECT ORDER-FILE   ASSIGN TO POMAST
               ORGANIZATION IS INDEXED ACCESS MODE IS RANDOM
               RECORD KEY IS PO-NUMBER.
           SELECT RECEIPT-FILE ASSIGN TO RECEIPTS.
           SELECT INVOICE-FILE ASSIGN TO INVOICES.
           SELECT VOUCHER-FILE ASSIGN TO VOUCHERS.
       DATA DIVISION.
       FILE SECTION.
       FD  VENDOR-FILE RECORDING MODE F.
       01  VENDOR-REC.
           05  VN-ID               PIC X(5).
           05  VN-STATUS           PIC X.
           05  VN-CURRENCY         PIC X(3).
           05  VN-TERMS            PIC X.
           05  VN-PERIOD           PIC 99.
           05  VN-TOLERANCE        PIC 9V9.
           05  FILLER              PIC X(6).
       FD  RATE-FILE RECORDING MODE F.
       01  RATE-REC.
           05  FX-CURRENCY         PIC X(3).
           05  FX-FROM-DATE        PIC 9(8).
           05  FX-TO-DATE          PIC 9(8).
           05  FX-RATE             PIC 9(3)V9(4).
           05  FILLER              PIC X(4).
       FD  ORDER-FILE.
       01  ORDER-REC.
           05  PO-NUMBER           PIC 9(6).
           05  PO-VENDOR           PIC X(5).
           05  PO-DATE             PIC 9(8).
           05  PO-ITEM             PIC X(6).
           05  PO-QTY              PIC 9(5).
           05  PO-PRICE            PIC 9(5)V99.
           05  PO-STATUS           PIC X.
               88  PO-OPEN         VALUE 'O'.
           05  FILLER              PIC XX.
       FD  RECEIPT-FILE RECORDING MODE F.
       01  RECEIPT-REC.
           05  RC-ORDER            PIC 9(6).
           05  RC-DATE             PIC 9(8).
           05  RC-ITEM             PIC X(6).
           05  RC-TYPE             PIC X.
               88  RC-DELIVERY     VALUE 'D'.
               88  RC-RETURN       VALUE 'R'.
           05  RC-QTY              PIC 9(5).
           05  FILLER              PIC X(4).
       FD  INVOICE-FILE RECORDING MODE F.
       01  INVOICE-REC.
           05  IV-ORDER            PIC 9(6).
           05  IV-NUMBER           PIC X(8).
           05  IV-VENDOR           PIC X(5).
           05  IV-DATE             PIC 9(8).
           05  IV-CURRENCY         PIC X(3).
           05  IV-QTY              PIC 9(5).
           05  IV-PRICE            PIC 9(5)V99.
           05  FILLER              PIC X(8).
       FD  VOUCHER-FILE RECORDING MODE F.
       01  VOUCHER-REC             PIC X(50).
       WORKING-STORAGE SECTION.
       COPY DATEWS.
       01  WS-VENDOR-EOF           PIC X VALUE 'N'.
       01  WS-RATE-EOF             PIC X VALUE 'N'.
       01  WS-INVOICE-EOF          PIC X VALUE 'N'.
       01  VT-COUNT                PIC S9(4) COMP VALUE ZERO.
       01  VENDOR-TABLE.
           05  VT-ENTRY OCCURS 20 INDEXED BY VT-IX.
               10  VT-ID           PIC X(5) VALUE SPACES.
               10  VT-CURRENCY     PIC X(3) VALUE SPACES.
               10  VT-TERMS        PIC X VALUE SPACE.
               10  VT-PERIOD       PIC 99 VALUE ZERO.
               10  VT-TOLERANCE    PIC 9V9 VALUE ZERO.
       01  RT-COUNT                PIC S9(4) COMP VALUE ZERO.
       01  RT-SUB                  PIC S9(4) COMP VALUE ZERO.
       01  RATE-TABLE.
           05  RT-ENTRY OCCURS 12.
               10  RT-CURRENCY     PIC X(3) VALUE SPACES.
               10  RT-FROM-DATE    PIC 9(8) VALUE ZERO.
               10  RT-TO-DATE      PIC 9(8) VALUE ZERO.
               10  RT-RATE         PIC 9(3)V9(4) VALUE ZERO.
       01  WS-RECEIPT-KEY          PIC 9(7) VALUE ZERO.
       01  WS-CURRENT-ORDER        PIC S9(7) COMP-3 VALUE -1.
       01  WS-ORDER-FOUND          PIC X VALUE 'N'.
       01  WS-RECEIVED             PIC S9(11) COMP-3 VALUE ZERO.
       01  WS-BILLED               PIC S9(11) COMP-3 VALUE ZERO.
       01  WS-LAST-DELIVERY        PIC 9(8) VALUE ZERO.
       01  WS-PRICE-LIMIT          PIC 9(7)V99 COMP-3 VALUE ZERO.
       01  WS-AMOUNT               PIC 9(11)V99 COMP-3 VALUE ZERO.
       01  WS-RATE                 PIC 9(3)V9(4) COMP-3 VALUE ZERO.
       01  WS-DAY-NUMBER           PIC 9(7) COMP-3 VALUE ZERO.
       01  WS-MONTHS               PIC 9(5) COMP-3 VALUE ZERO.
       01  WS-IGNORED              PIC 9(7) VALUE ZERO.
       01  WS-TOTAL                PIC 9(15)V99 VALUE ZERO.
       01  OUT-VOUCHER.
           05  VO-ORDER            PIC 9(6) VALUE ZERO.
           05  VO-INVOICE          PIC X(8) VALUE SPACES.
           05  VO-HOLD             PIC X(8) VALUE SPACES.
           05  VO-DUE-DATE         PIC 9(8) VALUE ZERO.
           05  VO-AMOUNT           PIC 9(9)V99 VALUE ZERO.
           05  FILLER              PIC X(9) VALUE SPACES.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT VENDOR-FILE RATE-FILE ORDER-FILE RECEIPT-FILE
                      INVOICE-FILE
                OUTPUT VOUCHER-FILE
           PERFORM UNTIL WS-VENDOR-EOF = 'Y'
               READ VENDOR-FILE
                   AT END MOVE 'Y' TO WS-VENDOR-EOF
                   NOT AT END PERFORM 1000-STORE-VENDOR
               END-READ
           END-PERFORM
           PERFORM UNTIL WS-RATE-EOF = 'Y'
               READ RATE-FILE
                   AT END MOVE 'Y' TO WS-RATE-EOF
                   NOT AT END PERFORM 1100-STORE-RATE
               END-READ
           END-PERFORM
           PERFORM 2300-READ-RECEIPT
           PERFORM UNTIL WS-INVOICE-EOF = 'Y'
               READ INVOICE-FILE
                   AT END MOVE 'Y' TO WS-INVOICE-EOF
                   NOT AT END PERFORM 2000-INVOICE
               END-READ
           END-PERFORM
           DISPLAY 'VOUCHERED ' WS-TOTAL ' IGNORED ' WS-IGNORED
           CLOSE VENDOR-FILE RATE-FILE ORDER-FILE RECEIPT-FILE
                 INVOICE-FILE VOUCHER-FILE
           GOBACK.

       1000-STORE-VENDOR.
           EVALUATE TRUE
               WHEN VN-STATUS NOT = 'A' OR VN-ID = SPACES
                   CONTINUE
               WHEN VT-COUNT = 20
                   DISPLAY 'VENDOR TABLE FULL AT ' VN-ID
               WHEN OTHER
                   ADD 1 TO VT-COUNT
                   MOVE VN-ID TO VT-ID (VT-COUNT)
                   MOVE VN-CURRENCY TO VT-CURRENCY (VT-COUNT)
                   MOVE VN-TERMS TO VT-TERMS (VT-COUNT)
                   MOVE VN-PERIOD TO VT-PERIOD (VT-COUNT)
                   MOVE VN-TOLERANCE TO VT-TOLERANCE (VT-COUNT)
           END-EVALUATE.

       1100-STORE-RATE.
           EVALUATE TRUE
               WHEN FX-RATE = ZERO OR FX-TO-DATE < FX-FROM-DATE
                   CONTINUE
               WHEN RT-COUNT = 12
                   DISPLAY 'RATE TABLE FULL AT ' FX-CURRENCY
               WHEN OTHER
                   ADD 1 TO RT-COUNT
                   MOVE FX-CURRENCY TO RT-CURRENCY (RT-COUNT)
                   MOVE FX-FROM-DATE TO RT-FROM-DATE (RT-COUNT)
                   MOVE FX-TO-DATE TO RT-TO-DATE (RT-COUNT)
                   MOVE FX-RATE TO RT-RATE (RT-COUNT)
           END-EVALUATE.

       2000-INVOICE.
           IF IV-ORDER NOT = WS-CURRENT-ORDER
               PERFORM 2100-NEW-ORDER
           END-IF
           INITIALIZE OUT-VOUCHER
           MOVE IV-ORDER TO VO-ORDER
           MOVE IV-NUMBER TO VO-INVOICE
           IF WS-ORDER-FOUND = 'N'
               MOVE 'NO-ORDER' TO VO-HOLD
           ELSE
               PERFORM 3000-FIND-VENDOR
           END-IF
           IF VO-HOLD = SPACES
               PERFORM 3100-MATCH
           END-IF
           IF VO-HOLD = SPACES
               PERFORM 3200-FIND-RATE
           END-IF
           IF VO-HOLD = SPACES
               COMPUTE VO-AMOUNT ROUNDED = WS-AMOUNT * WS-RATE
               PERFORM 3300-DUE-DATE
               ADD IV-QTY TO WS-BILLED
               ADD VO-AMOUNT TO WS-TOTAL
           ELSE
               MOVE 4 TO RETURN-CODE
           END-IF
           WRITE VOUCHER-REC FROM OUT-VOUCHER.

       2100-NEW-ORDER.
           MOVE IV-ORDER TO WS-CURRENT-ORDER PO-NUMBER
           MOVE ZERO TO WS-RECEIVED WS-BILLED WS-LAST-DELIVERY
           READ ORDER-FILE
               INVALID KEY MOVE 'N' TO WS-ORDER-FOUND
               NOT INVALID KEY MOVE 'Y' TO WS-ORDER-FOUND
           END-READ
           PERFORM UNTIL WS-RECEIPT-KEY > IV-ORDER
               IF WS-RECEIPT-KEY = IV-ORDER AND WS-ORDER-FOUND = 'Y'
                   PERFORM 2200-TAKE-RECEIPT
               ELSE
                   ADD 1 TO WS-IGNORED
               END-IF
               PERFORM 2300-READ-RECEIPT
           END-PERFORM.

       2200-TAKE-RECEIPT.
           MOVE RC-DATE TO DT-DATE
           PERFORM 9000-CHECK-DATE
           EVALUATE TRUE
               WHEN DT-BAD OR RC-DATE < PO-DATE OR RC-ITEM NOT = PO-ITEM
                   ADD 1 TO WS-IGNORED
               WHEN RC-DELIVERY
                   ADD RC-QTY TO WS-RECEIVED
                   IF RC-DATE > WS-LAST-DELIVERY
                       MOVE RC-DATE TO WS-LAST-DELIVERY
                   END-IF
               WHEN RC-RETURN AND RC-QTY <= WS-RECEIVED
                   SUBTRACT RC-QTY FROM WS-RECEIVED
               WHEN OTHER
                   ADD 1 TO WS-IGNORED
           END-EVALUATE.

       2300-READ-RECEIPT.
           READ RECEIPT-FILE
               AT END MOVE 9999999 TO WS-RECEIPT-KEY
               NOT AT END MOVE RC-ORDER TO WS-RECEIPT-KEY
           END-READ.

       3000-FIND-VENDOR.
           IF IV-VENDOR NOT = PO-VENDOR OR IV-VENDOR = SPACES
               MOVE 'PAYEE' TO VO-HOLD
           ELSE
               SET VT-IX TO 1
               SEARCH VT-ENTRY
                   AT END MOVE 'VENDOR' TO VO-HOLD
                   WHEN VT-ID (VT-IX) = IV-VENDOR CONTINUE
               END-SEARCH
           END-IF.

       3100-MATCH.
           MOVE IV-DATE TO DT-DATE
           PERFORM 9000-CHECK-DATE
           COMPUTE WS-PRICE-LIMIT ROUNDED =
               PO-PRICE * (100 + VT-TOLERANCE (VT-IX)) / 100
           COMPUTE WS-AMOUNT = IV-QTY * IV-PRICE
           EVALUATE TRUE
               WHEN NOT PO-OPEN
                   MOVE 'CLOSED' TO VO-HOLD
               WHEN IV-CURRENCY NOT = VT-CURRENCY (VT-IX)
                   MOVE 'CURRENCY' TO VO-HOLD
               WHEN WS-RECEIVED = ZERO
                   MOVE 'NO-GOODS' TO VO-HOLD
               WHEN DT-BAD OR IV-DATE < WS-LAST-DELIVERY
                   MOVE 'DATE' TO VO-HOLD
               WHEN WS-BILLED + IV-QTY > WS-RECEIVED
                 OR WS-BILLED + IV-QTY > PO-QTY
                   MOVE 'QUANTITY' TO VO-HOLD
               WHEN IV-PRICE > WS-PRICE-LIMIT
                   MOVE 'PRICE' TO VO-HOLD
               WHEN WS-AMOUNT = ZERO OR WS-AMOUNT > 250000
                   MOVE 'APPROVAL' TO VO-HOLD
           END-EVALUATE.

      * THE FIRST RATE THAT WAS IN FORCE AT THE LAST DELIVERY APPLIES.
       3200-FIND-RATE.
           IF IV-CURRENCY = 'USD'
               MOVE 1 TO WS-RATE
           ELSE
               MOVE ZERO TO WS-RATE
               PERFORM VARYING RT-SUB FROM 1 BY 1
                   UNTIL RT-SUB > RT-COUNT OR WS-RATE > ZERO
                   IF RT-CURRENCY (RT-SUB) = IV-CURRENCY
                      AND RT-FROM-DATE (RT-SUB) <= WS-LAST-DELIVERY
                      AND RT-TO-DATE (RT-SUB) >= WS-LAST-DELIVERY
                       MOVE RT-RATE (RT-SUB) TO WS-RATE
                   END-IF
               END-PERFORM
               IF WS-RATE = ZERO
                   MOVE 'NO-RATE' TO VO-HOLD
               END-IF
           END-IF.

      * TERMS ARE IN DAYS OR IN MONTHS. ANY OTHER IS DUE AT ONCE.
       3300-DUE-DATE.
           EVALUATE VT-TERMS (VT-IX)
               WHEN 'D'
                   COMPUTE WS-DAY-NUMBER = VT-PERIOD (VT-IX)
                       + FUNCTION INTEGER-OF-DATE (IV-DATE)
                   COMPUTE VO-DUE-DATE =
                       FUNCTION DATE-OF-INTEGER (WS-DAY-NUMBER)
               WHEN 'M'
                   PERFORM 3400-ADD-MONTHS
               WHEN OTHER
                   MOVE IV-DATE TO VO-DUE-DATE
           END-EVALUATE.

      * AN INVOICE OF A MONTH'S LAST DAY IS DUE ON A MONTH'S LAST DAY.
       3400-ADD-MONTHS.
           MOVE IV-DATE TO DT-DATE
           PERFORM 9100-FIND-LAST-DAY
           IF DT-DAY = DT-LAST-DAY
               MOVE 31 TO DT-DAY
           END-IF
           COMPUTE WS-MONTHS =
               DT-YEAR * 12 + DT-MONTH - 1 + VT-PERIOD (VT-IX)
           DIVIDE WS-MONTHS BY 12 GIVING DT-YEAR REMAINDER DT-MONTH
           ADD 1 TO DT-MONTH
           PERFORM 9100-FIND-LAST-DAY
           IF DT-DAY > DT-LAST-DAY
               MOVE DT-LAST-DAY TO DT-DAY
           END-IF
           MOVE DT-DATE TO VO-DUE-DATE.

       COPY DATECHK.
