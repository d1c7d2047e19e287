import { basename, extname } from 'node:path';
import { UserError } from '../../contracts/user-error.js';
import { isMapSet } from '../cics/map-set.js';
import { isCsd } from '../cics/read-csd.js';
import { codeLines } from './code-lines.js';
import type { RawSource } from './ebcdic-source.js';

export type FileKind = 'programs' | 'copybooks' | 'jcl' | 'designs' | 'maps' | 'csd';

const PROGRAM_EXTENSION = /^\.(?:cbl|cob|cobol|sqb|pco|cb2|ccp)$/i;
const COPYBOOK_EXTENSION = /^\.(?:cpy|copy|cpb|cbk|dcl|copybook)$/i;

const PROGRAM_START = /^(?:(?:IDENTIFICATION|ID)\s+DIVISION|(?:PROGRAM|FUNCTION)-ID|REPLACE\s+==|COPY\s)/;
const FUNCTION_DEFINITION = /(?:^|[\s.])FUNCTION-ID\s*\.(?![^.]*\sPROTOTYPE\b)/;
const CLAUSE =
  '(?:PIC|PICTURE|OCCURS|REDEFINES|RENAMES|VALUES?|USAGE|COMP\\S*|COPY|IS|EXTERNAL|GLOBAL|BINARY|POINTER|INDEX|SIGN)';
const DATA_ENTRY = new RegExp(
  `^(?:0?[1-9]|[1-4]\\d|66|77|78|88)\\s+(?:\\S+\\s+)?${CLAUSE}\\b|^\\d\\d?\\s+[^\\s.]+\\s*\\.\\s+(?:\\d\\d?|COPY|EXEC)\\s`,
);
const OTHER_ENTRY =
  /^(?:EXEC\s+(?:SQL|CICS|DLI)\s|[FSRC]D\s+\S+|SELECT\s+(?:OPTIONAL\s+)?\S+\s+ASSIGN\b|COPY\s+\S+\s*(?:\.|OF|IN|REPLACING|SUPPRESS)|REPLACE\s+==|\S+\s+(?:SECTION|DIVISION)\s*(?:\d+\s*)?\.|(?:FILE-CONTROL|I-O-CONTROL|SPECIAL-NAMES|SOURCE-COMPUTER|OBJECT-COMPUTER|AUTHOR)\s*\.)/;
const STATEMENT =
  /^(?:\S+\.\s+)*(?:(?:MOVE|ADD|SET)\s.*\sTO\s|SUBTRACT\s.*\sFROM\s|(?:MULTIPLY|DIVIDE)\s.*\s(?:BY|INTO)\s|COMPUTE\s.*=|(?:PERFORM|EVALUATE|INITIALIZE|INSPECT|UNSTRING|GOBACK|REWRITE)\b|(?:DISPLAY|CALL|STRING)\s+\S|OPEN\s+(?:INPUT|OUTPUT|I-O|EXTEND)\s|(?:IF|READ|WRITE|CLOSE|ACCEPT|SEARCH|START)\s.*(?:\bEND-[A-Z]+|\bMOVE\s|\bPERFORM\s|\w\.(?:\s|$))|GO\s+TO\s|EXIT\s*\.|STOP\s+RUN)/;

export function hasCobolExtension(path: string): boolean {
  return PROGRAM_EXTENSION.test(extname(path)) || COPYBOOK_EXTENSION.test(extname(path));
}

/** What a text file is, by how its code starts: a file that only quotes COBOL starts with something else. */
export function classifyFile(path: string, source: RawSource): FileKind | undefined {
  if (/^\.(?:md|markdown)$/i.test(extname(path))) return isDesign(path, source.lines) ? 'designs' : undefined;
  if (isJcl(source.lines)) return 'jcl';
  if (isMapSet(source.lines)) return 'maps';
  if (isCsd(source.lines) && !hasCobolExtension(path)) return 'csd';
  const code = codeOf(source);
  const named = hasCobolExtension(path);
  const identified = /(?:^|[\s.])PROGRAM-ID\s*[.\s]\s*\S/.test(code);
  if (FUNCTION_DEFINITION.test(code) && !COPYBOOK_EXTENSION.test(extname(path)) && PROGRAM_START.test(code))
    return 'programs';
  if (identified && (named || PROGRAM_START.test(code))) return 'programs';
  // A program cut short before its name is still a program, whose fault should be reported.
  if (/^(?:IDENTIFICATION|ID)\s+DIVISION/.test(code) && !COPYBOOK_EXTENSION.test(extname(path))) return 'programs';
  const start = code.slice(0, 600);
  if (named || [DATA_ENTRY, OTHER_ENTRY, STATEMENT].some((pattern) => pattern.test(start))) return 'copybooks';
  return extname(path) === '' && start !== '' && isOnCards(source.lines) ? 'copybooks' : undefined;
}

/** A copybook may be any fragment, even half a sentence, and then only its margins give it away. */
function isOnCards(lines: readonly string[]): boolean {
  return lines.every((line) => /^(?:\d{6}| {6})(?:[ */Dd-]|$)|^\s*$/.test(line) && line.trimEnd().length <= 80);
}

function codeOf(source: RawSource): string {
  let texts: readonly string[];
  try {
    texts = codeLines(source, '').map(({ text }) => text);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The fault is reported when the file is read in earnest.
    texts = source.lines.filter((line) => !/^.{6}[*/]/.test(line)).map((line) => line.slice(7, 72));
  }
  return texts
    .filter((text) => !/^\s*>>/.test(text))
    .slice(0, 200)
    .map((text) => text.trim())
    .join(' ')
    .toUpperCase();
}

function isJcl(lines: readonly string[]): boolean {
  const first = lines.find((line) => line.trim() !== '');
  return (
    /^\/[/*]/.test(first ?? '') && lines.some((line) => /^\/\/[\w$#@.]*\s+(?:JOB|EXEC|PROC|DD)(?:\s|$)/.test(line))
  );
}

/** A design document lays out records or rules in tables. */
function isDesign(path: string, lines: readonly string[]): boolean {
  if (/^(?:README|CHANGELOG|CONTRIBUTING)/i.test(basename(path))) return false;
  return lines.some((line) => /^\s*\|?\s*:?-+:?\s*\|/.test(line));
}
