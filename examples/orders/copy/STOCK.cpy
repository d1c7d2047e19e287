           05  ST-ITEM                 PIC 9(5).
           05  ST-ON-HAND              PIC 9(5) COMP-3.
           05  ST-UNIT-PRICE           PIC 9(5)V99 COMP-3.
