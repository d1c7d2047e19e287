       >>SOURCE FORMAT FREE
*> The user interface block, through which a CICS program finds its PCBs.
01 DLIUIB.
   02 UIBPCBAL POINTER.
   02 UIBRCODE.
      03 UIBFCTR PIC X.
         88 FCNORESP VALUE X'00'.
         88 FCINVREQ VALUE X'08'.
         88 FCNOTOPEN VALUE X'0C'.
      03 UIBDLTR PIC X.
