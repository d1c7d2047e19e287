import type { PrintLine } from '../../compare/print-lines.js';
import type { LegacyRun } from '../../contracts/observation.js';

/** libcob's ADVANCING word for each motion of the paper. */
const WORDS: Readonly<Record<string, number>> = { '\n': 0x10001, '\r': 0x10000, '\f': 0x20000 };

/** Writes that would print these lines: an empty one for each motion but a line's last. */
export function writesOf(lines: readonly PrintLine[]): LegacyRun['files'][number] {
  const writes = lines.flatMap(({ spacing, text, stretches = [] }) =>
    [...spacing].map((motion, at) => ({
      word: WORDS[motion] ?? 0,
      record: at === spacing.length - 1 ? text : Buffer.alloc(0),
      stretches: at === spacing.length - 1 ? [...stretches] : [],
    })),
  );
  return {
    records: writes.map(({ record }) => record),
    advancing: writes.map(({ word }) => word),
    stretches: writes.map(({ stretches }) => stretches),
  };
}

/** The same lines as text, in the framing `print`. */
export function textOf(lines: readonly PrintLine[]): Buffer {
  const pieces = lines.flatMap(({ spacing, text }) => [Buffer.from(spacing), text]);
  return Buffer.concat([...pieces, Buffer.from('\n')]).subarray(Number(lines[0]?.spacing.startsWith('\n') ?? true));
}
