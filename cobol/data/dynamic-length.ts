// Lockstep holds a dynamic-length item in place: its length in digits, or spaces for none, and then room for its text.

export const LENGTH_DIGITS = 9;
/** Of an item with no LIMIT phrase. */
export const NO_LIMIT = 999_999_999;
const USUAL_ROOM = 32_768;
const MOST_ROOM = 1_048_576;

export function dynamicSize(limit: number): number {
  return LENGTH_DIGITS + (limit <= MOST_ROOM ? limit : USUAL_ROOM);
}
