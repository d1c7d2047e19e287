export interface CurrencySign {
  readonly text: string;
  /** As an edited item holds it, one character for each byte. */
  readonly bytes: string;
}

export interface DataOptions {
  readonly decimalComma: boolean;
  /** The currency symbols of pictures, one character each. `$` is always understood. */
  readonly currency: string;
  /** What each symbol stands for, where that may be other than the symbol itself. */
  readonly currencySigns?: ReadonlyMap<string, CurrencySign>;
  /**
   * Lay out as IBM Enterprise COBOL does, where `cobc -std=ibm` differs: COMP-5 has two bytes at least, a pointer has
   * four, SYNC aligns eight-byte binaries on four, and a national number has two bytes a digit.
   */
  readonly mainframe?: boolean;
  /** With `mainframe`: the layout is of a program that Lockstep runs, whose pointers to programs and national numbers are cobc's. */
  readonly compiled?: boolean;
  /** PIC N with no USAGE is DBCS, as under NSYMBOL(DBCS), and not UTF-16. */
  readonly nIsDbcs?: boolean;
}

/** Each is above what a compiler accepts. */
export const DATA_LIMITS = {
  itemBytes: 2 ** 31 - 1,
  digits: 38,
  editedBytes: 1000,
  /** Of one record with its tables written out. */
  fields: 1_000_000,
} as const;
