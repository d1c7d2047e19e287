// Alternate keys that need not be unique, though their SELECT has no WITH DUPLICATES.
import type { DuplicateKey } from '../../contracts/job.js';
import type { Edits } from '../probes/print-tokens.js';
import type { Program, ProgramFile } from './program.js';

function isMeant({ dd, primary, key }: DuplicateKey, program: Program, file: ProgramFile, index: number): boolean {
  const isAt = (place: DuplicateKey['key'], at: number): boolean => {
    const name = file.keys[at]?.name ?? [];
    const { item } = program.names.resolve([...name, file.name]);
    return item?.offset === place.offset && item.size === place.size;
  };
  return (dd === undefined || dd === file.assign.toUpperCase()) && (!primary || isAt(primary, 0)) && isAt(key, index);
}

/** Lets those keys of the programs' files have duplicates. */
export function takeDuplicateKeys(programs: readonly Program[], defined: readonly DuplicateKey[]): void {
  for (const program of programs) {
    for (const file of program.files) {
      for (const [index, key] of file.keys.entries())
        if (index > 0 && defined.some((one) => isMeant(one, program, file, index)))
          Object.assign(key, { duplicates: true });
    }
  }
}

/** Adds the phrase to the source that is compiled. */
export function addWithDuplicates({ files, source: { tokens } }: Program, edits: Edits): void {
  const isWord = (at: number, ...words: string[]): boolean =>
    tokens[at]?.kind === 'word' && words.includes(tokens[at].text);
  for (const { keys, place } of files.filter((file) => file.keys.length > 1)) {
    let at = (tokens as readonly object[]).indexOf(place);
    for (const { name, duplicates } of keys.slice(1)) {
      while (at < tokens.length && !isWord(at, 'ALTERNATE')) at += 1;
      while (isWord(at, 'ALTERNATE', 'RECORD', 'KEY', 'IS')) at += 1;
      at += 2 * name.length - 1;
      if (duplicates && !isWord(at, 'WITH', 'DUPLICATES')) edits.insert(at, ['WITH DUPLICATES']);
    }
  }
}
