      * WORK AREAS OF THE DATE ROUTINES IN DATECHK.
       01  DT-DATE                 PIC 9(8) VALUE ZERO.
       01  DT-PARTS REDEFINES DT-DATE.
           05  DT-YEAR             PIC 9(4).
           05  DT-MONTH            PIC 99.
           05  DT-DAY              PIC 99.
       01  DT-LAST-DAY             PIC 99 VALUE ZERO.
       01  DT-SWITCH               PIC X VALUE 'N'.
           88  DT-OK               VALUE 'Y'.
           88  DT-BAD              VALUE 'N'.
       01  DT-MONTH-VALUES         PIC X(24)
                                   VALUE '312831303130313130313031'.
       01  DT-MONTH-TABLE REDEFINES DT-MONTH-VALUES.
           05  DT-MONTH-DAYS       PIC 99 OCCURS 12.
