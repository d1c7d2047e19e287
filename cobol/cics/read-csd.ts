// The DEFINE commands that DFHCSDUP takes.

export interface CsdEntry {
  /** FILE, TRANSACTION and so on. */
  readonly type: string;
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
}

const TYPES = ['FILE', 'TRANSACTION', 'PROGRAM', 'MAPSET', 'TDQUEUE', 'PROFILE', 'TYPETERM'];
const ATTRIBUTES = ['DSNAME', 'PROGRAM', 'PROFILE', 'RECOVERY', 'RECOVSTATUS', 'UCTRAN'];
const DEFINE = /(?:^|\s)DEF(?:INE?)?\s+(?=\w+\s*\()/;
const DEFINES_RESOURCE = /^\s*DEF(INE?)?\s+(FILE|TRANS\w*|PROG\w*|MAPSET|TDQ\w*)\s*\(/i;
const LAST_COLUMN = 72;

/** A keyword may be cut short. */
const spelledOut = (word: string, known: readonly string[]): string =>
  known.find((whole) => word.length >= 3 && whole.startsWith(word)) ?? word;

export function isCsd(lines: readonly string[]): boolean {
  return lines.some((line) => DEFINES_RESOURCE.test(line));
}

/** The lines may be those of a job that has the commands as its input. */
export function readCsd(lines: readonly string[]): CsdEntry[] {
  const cards = lines.filter((line) => !/^(\*|\/[/*])/.test(line));
  // An asterisk in the last column continues a value, and the columns after it number the line.
  const text = cards.map((line) =>
    line
      .replace(/^(.{72})\d+$/, '$1')
      .replace(/^(.{71})\*$/, '$1')
      .slice(0, 2 * LAST_COLUMN),
  );
  return text
    .join('\n')
    .toUpperCase()
    .split(DEFINE)
    .slice(1)
    .flatMap((command) => {
      const [first, ...rest] = [...command.matchAll(/(\w+)\s*\(([^)]*)\)/g)].map(([, key = '', value = '']) => ({
        key,
        value: value.trim(),
      }));
      const attributes = new Map(rest.toReversed().map(({ key, value }) => [spelledOut(key, ATTRIBUTES), value]));
      return first ? [{ type: spelledOut(first.key, TYPES), name: first.value, attributes }] : [];
    });
}
