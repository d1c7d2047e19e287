import { type Place, UserError } from '../../contracts/user-error.js';
import { EIB, translateTokens } from '../cics/translate-tokens.js';
import type { OptionCard } from './code-lines.js';
import type { CopyLibrary } from './copy-library.js';
import { Variables } from './directives.js';
import { CopyExpansion } from './expand-copies.js';
import { makeTokens } from './make-tokens.js';
import type { LiteralReading } from './national-page.js';
import { type FileWords, readWords } from './read-words.js';
import { applyReplaceStatements } from './replacing.js';
import { standInFor } from './stand-ins.js';
import type { Token } from './token.js';

export interface SourceText {
  readonly path: string;
  readonly tokens: Token[];
  /** The code page that its literals are in: `ascii` if it has no other bytes. */
  readonly encoding: string;
  /** Its CBL and PROCESS cards. */
  readonly cards: readonly OptionCard[];
  /** Absolute paths, with the copybooks of copybooks. */
  readonly copybooks: string[];
  /** COPY statements that were dropped because the library has no such member. */
  readonly missing: { name: string; place: Place }[];
  /** Whether a directive asks for a variable that IBM's compiler sets. */
  readonly asksCompiler?: boolean;
  /** One for each of its EBCDIC files whose literals depend on the code page. */
  readonly literalReadings?: readonly LiteralReading[];
  /** If it has `>>DEFINE … AS PARAMETER`: the source as it is when the DEFINE option gives these literals. */
  readonly withParameters?: (parameters: ReadonlyMap<string, string>) => SourceText;
}

/** What it may copy under any parameters, as far as that can be read. */
function possibleCopybooks(own: FileWords, path: string, library: CopyLibrary): Set<string> {
  const expansion = new CopyExpansion(library);
  try {
    expansion.expand(own, [path]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return expansion.copybooks;
}

/** Reads a program or copybook as tokens. Any fault but a missing copybook is a UserError. */
export function readSource(path: string, library: CopyLibrary, content?: Buffer): SourceText {
  return expandSource(readWords(path, library.nameOf(path), content), path, library, new Map());
}

function expandSource(
  own: FileWords,
  path: string,
  library: CopyLibrary,
  given: ReadonlyMap<string, string>,
): SourceText {
  const variables = new Variables(given);
  const expansion = new CopyExpansion(library, variables);
  const words = applyReplaceStatements(expansion.expand(own, [path]));
  const copybooks = [...expansion.copybooks];
  const files = [own, ...copybooks.map((copybook) => library.read(copybook))];
  const declared = files.find(({ encoding }) => encoding !== 'ascii');
  // Where files differ, one that has such literals counts for more than one that only has such comments.
  const literal = declared && words.find(({ kind, key }) => kind === 'string' && /[\x80-\xff]/.test(key));
  const encoding = (literal ?? declared ?? own).encoding;
  const readEib = (): Token[] => makeTokens(library.read(standInFor(EIB, 'cpy') ?? '').words, encoding);
  return {
    path,
    tokens: translateTokens(makeTokens(words, encoding), readEib),
    encoding,
    cards: own.cards,
    copybooks,
    missing: expansion.missing,
    asksCompiler: variables.asksCompiler,
    literalReadings: files.flatMap(({ literalReading }) => literalReading ?? []),
    ...(variables.takesParameters && {
      copybooks: [...new Set([...copybooks, ...possibleCopybooks(own, path, library)])],
      withParameters: (parameters) => expandSource(own, path, library, parameters),
    }),
  };
}
