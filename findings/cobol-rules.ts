/** By topic: what COBOL does, and how Java usually gets it wrong. */
export const RULES = {
  rounded: {
    cobol: 'ROUNDED rounds once, when the result is stored, and a half goes away from zero.',
    java: 'HALF_EVEN, Math.round on a negative half, or rounding an intermediate result all differ. Use setScale(n, RoundingMode.HALF_UP) on the final value.',
  },
  truncated: {
    cobol: 'Without ROUNDED, the decimals that do not fit are dropped, towards zero.',
    java: 'The port most likely rounds, or floors a negative value. Use RoundingMode.DOWN.',
  },
  precision: {
    cobol:
      'Arithmetic is decimal. On z/OS a quotient within an expression is cut to the most decimals of any receiver or operand but a divisor.',
    java: 'double and float cannot hold most decimals, and a quotient with more or fewer decimals gives another result. Use BigDecimal, and divide with that scale and RoundingMode.DOWN.',
  },
  overflow: {
    cobol: 'Without ON SIZE ERROR, a value that is too large loses its leading digits, and the program goes on.',
    java: 'A long or a BigDecimal keeps every digit, and an int wraps at 2^31. Take the remainder by the power of ten that the picture allows.',
  },
  'size-error': {
    cobol: 'With ON SIZE ERROR, a result that does not fit, whatever its sign, leaves the receiver as it was.',
    java: 'Ports often store first, or test the positive limit alone. Test the absolute value before storing.',
  },
  sign: {
    cobol: 'An item with no S takes the absolute value. A signed one holds its sign in its last digit or half-byte.',
    java: 'Ports keep a minus that the picture drops, or spell the sign another way. Check the picture, and target.sign.',
  },
  editing: {
    cobol: 'An edited picture fixes every column: suppressed zeros, commas, the sign, and BLANK WHEN ZERO.',
    java: 'String.format and DecimalFormat differ on zero, on a negative value and on one that is too wide.',
  },
  padding: {
    cobol: 'Text is padded with spaces and cut on the right. A number is padded with zeros and cut on the left.',
    java: 'trim(), split() and a format with no precision change widths, and split() drops empty parts at the end.',
  },
  encoding: {
    cobol: 'Text is bytes. Sizes count bytes, and a MOVE converts nothing.',
    java: 'A String counts characters, and a reader replaces bytes that its charset lacks. Name the charset, and cut by bytes.',
  },
  'byte-order': {
    cobol: 'COMP and BINARY items have their most significant byte first.',
    java: 'The port reads or writes them least significant first. Use ByteOrder.BIG_ENDIAN.',
  },
  order: {
    cobol: 'A sort compares each key in its own direction. WITH DUPLICATES IN ORDER keeps equal keys as they came.',
    java: 'A HashMap has no order, reversed() turns every key before it, and a Collator does not compare bytes.',
  },
  collation: {
    cobol: 'On the mainframe text is in the order of its EBCDIC bytes: small letters, then capitals, then digits.',
    java: 'compareTo, a TreeMap and a range of chars put digits first. Compare getBytes("IBM037") with Arrays.compareUnsigned.',
  },
  records: {
    cobol: 'A record is written each time its WRITE runs: for the last group, and for an empty input too.',
    java: 'Ports often skip the last group, drop unmatched or duplicate records, or move a boundary by one.',
  },
  date: {
    cobol: 'A date is digits. The program decides what is a leap year or a valid day, and CURRENT-DATE has 24 hours.',
    java: 'In a pattern, hh has 12 hours and YYYY is the week-based year. A lenient parser moves a day that does not exist.',
  },
  ending: {
    cobol: 'The return code is what RETURN-CODE holds at the end. Bad data ends the program only where it says so.',
    java: 'Ports forget to exit with the code, let a later one replace it, or throw on input that the COBOL takes.',
  },
  state: {
    cobol:
      'WORKING-STORAGE keeps its values from record to record until a statement changes them, and starts anew in each run.',
    java: 'A port resets what the COBOL keeps, or keeps what it resets: look at fields, caches and static variables.',
  },
  decision: {
    cobol: 'The first WHEN that holds is taken, and each comparison says for itself whether equality counts.',
    java: 'Look for < against <=, tests in another order, and BigDecimal.equals, for which 1.0 is not 1.00.',
  },
  comparison: {
    cobol: 'Numbers are compared by value. NOT < and NOT > hold for equal values, and < and > do not.',
    java: 'Look for < against <=, also after compareTo, and for BigDecimal.equals, for which 1.0 is not 1.00.',
  },
  arithmetic: {
    cobol:
      'A result is worked out from the operands as they are at that moment, then cut to the picture of its receiver.',
    java: 'Look for another operand, a value that is read before its update, or a product that overflows an int.',
  },
} as const;

export type RuleTopic = keyof typeof RULES;
