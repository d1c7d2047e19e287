import { statSync } from 'node:fs';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { fileFault } from '../../system/file-fault.js';
import { readInput } from '../../system/input-files.js';
import { inSnapshot } from '../../system/snapshot.js';
import { isMapSet, type MapSet, readMapSet } from '../cics/map-set.js';
import { symbolicMap } from '../cics/symbolic-map.js';
import { codeLines, type OptionCard } from './code-lines.js';
import { type Directive, splitDirectives } from './directives.js';
import type { RawSource } from './ebcdic-source.js';
import { SOURCE_LIMITS } from './limits.js';
import type { LiteralReading } from './national-page.js';
import { readingOfLiterals } from './national-page.js';
import { scanWords } from './scan-words.js';
import { splitSource } from './source-encoding.js';
import type { TextWord } from './text-word.js';

export interface FileWords {
  readonly words: readonly TextWord[];
  readonly directives: readonly Directive[];
  readonly encoding: string;
  readonly cards: readonly OptionCard[];
  readonly literalReading?: LiteralReading;
  /** Of a BMS source, whose words are those of its symbolic map. */
  readonly mapSet?: MapSet;
}

export const NOT_TEXT = reason('source-is-binary');

/** The text words of one file, before directives, COPY and REPLACE. `name` is how places and messages call it. */
export function readWords(path: string, name: string, content?: Buffer): FileWords {
  const written = readLines(path, name, content);
  const mapSet = isMapSet(written.lines) ? readMapSet(written.lines, name) : undefined;
  const source = mapSet ? { ...written, lines: symbolicMap(mapSet) } : written;
  const { encoding } = source;
  const cards: OptionCard[] = [];
  const { code, directives } = splitDirectives(codeLines(source, name, cards), name);
  const words = scanWords(code, name, encoding);
  return { words, directives, encoding, cards, mapSet, literalReading: readingOfLiterals(source, words) };
}

export function readLines(path: string, name: string, content = readBytes(path, name)): RawSource {
  const source = splitSource(content);
  if (!source) throw new UserError(reason('about-file', { file: name, what: NOT_TEXT }));
  return source;
}

function readBytes(path: string, name: string): Buffer {
  try {
    if (statSync(inSnapshot(path)).size <= SOURCE_LIMITS.fileBytes) return readInput(path);
  } catch (error) {
    throw new UserError(reason('about-file', { file: name, what: fileFault(error) }));
  }
  const limit = SOURCE_LIMITS.fileBytes / 2 ** 20;
  throw new UserError(reason('source-too-large', { file: name, limit }));
}
