legacy:
  sources: [cobol]
  copybooks: [copy]
  charset: [ascii]
  signs: preferred
  dialect: { collation: ascii } # the move to ASCII's order was agreed
clock: 2024-02-29T23:59:58
target:
  sources: [java]
programs:
  CLAIMEDT:
    target: { main: deep.ClaimEdits }
  EDIORDER:
    target: { main: deep.EdiOrders }
  GROSSNET:
    target: { main: deep.GrossToNet }
    inputs:
      TIMEIN: { sorted_by: [TM-COMPANY, TM-EMPLOYEE], unique: false }
  POMATCH:
    target: { main: deep.InvoiceMatch }
    inputs:
      RECEIPTS: { sorted_by: [RC-ORDER], unique: false }
      INVOICES: { sorted_by: [IV-ORDER], unique: false }
  REMITCSV:
    target: { main: deep.Remittances }
  TERMDESK:
    target: { main: deep.DepositDesk }
