import type { DataFile } from '../../contracts/program-model.js';
import { type Alternative, type Change, EBCDIC_PAGES } from './alternative.js';
import { DELIMITERS, mayBeMapped } from './plain-format.js';

const LINES: Change = { framing: 'lines' };
const ASCII_SIGNS: Change = { sign: 'ascii' };
const EBCDIC: Change = { encoding: 'cp037' };

/** The likeliest first, since a slow port is given only the first few. */
const CHANGES: readonly Change[] = [
  LINES,
  ASCII_SIGNS,
  { format: 'csv' },
  { ...LINES, ...ASCII_SIGNS },
  { format: 'json' },
  { framing: 'fixed' },
  { sign: 'ebcdic' },
  EBCDIC,
  { encoding: 'ascii' },
  { encoding: 'utf-8' },
  { ...LINES, encoding: 'utf-8' },
  { framing: 'fixed', ...ASCII_SIGNS },
  { framing: 'rdw' },
  { framing: 'rdw', ...EBCDIC },
  { framing: 'gnucobol' },
  { framing: 'bdw' },
  { format: 'csv', header: true },
  ...DELIMITERS.slice(1).flatMap((delimiter): Change[] => [
    { format: 'csv', delimiter },
    { format: 'csv', delimiter, header: true },
  ]),
  { format: 'json-array' },
  ...EBCDIC_PAGES.slice(1).map((encoding) => ({ encoding })),
];

function isText({ layouts }: DataFile): boolean {
  return layouts.every(({ fields }) => fields.every(({ type }) => !['packed', 'binary', 'float'].includes(type.kind)));
}

/**
 * Other ways to hand a port its inputs: each change for one file, for the files of text, and for all. `bears` says whether
 * a change alters what a file holds.
 */
export function inputAlternatives(
  inputs: readonly DataFile[],
  bears: (file: DataFile, change: Change) => boolean,
): Alternative[] {
  const sets = [...inputs.map((file) => [file]), inputs.filter(isText), inputs];
  // Many changes have parts in common, and each answer takes writing every record of the file.
  const answers = new Map<string, boolean>();
  const isBorne = (file: DataFile, part: Change): boolean => {
    const key = `${file.dd} ${JSON.stringify(part)}`;
    const answer = answers.get(key) ?? bears(file, part);
    answers.set(key, answer);
    return answer;
  };
  const all = CHANGES.flatMap((change) => {
    const parts = (file: DataFile): Change[] => {
      if (change.format) return mayBeMapped(file) ? [change] : [];
      return Object.entries(change).map(([key, value]) => ({ [key]: value }));
    };
    const borne = new Map(inputs.map((file) => [file, parts(file).filter((part) => isBorne(file, part))]));
    return sets.map((files) =>
      files.flatMap((file): [string, Change][] => {
        const own = borne.get(file) ?? [];
        return own.length > 0 ? [[file.dd, Object.assign({}, ...own)]] : [];
      }),
    );
  });
  const distinct = new Map(all.filter((files) => files.length > 0).map((files) => [JSON.stringify(files), files]));
  return [...distinct.values()].map((files) => ({ files: Object.fromEntries(files) }));
}
