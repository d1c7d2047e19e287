import { type CompilerOptions, DEFAULT_OPTIONS, type UnmodelledOption } from '../../contracts/compiler-options.js';
import { type Config, type Dialect, dialectSchema } from '../../contracts/config.js';
import { reason } from '../../contracts/reason.js';
import { type OptionText, readOptions } from './read-options.js';

/** All that decides what one program's statements mean. Analysis and the build both take it from the program. */
export interface ProgramDialect extends CompilerOptions, Pick<Dialect, 'platform' | 'collation' | 'sign'> {
  /** Whether GnuCOBOL cuts intermediate results in its own way. Never under `zos`. */
  readonly osvs: boolean;
  readonly unmodelled: readonly UnmodelledOption[];
  /** Whether CODEPAGE names another than 37 or 1140, even if that option is ignored. */
  readonly hasOtherCodePage?: boolean;
  /** The number that CODEPAGE gives. */
  readonly ccsid?: number;
  /** Whether XMLPARSE(COMPAT) chooses the older parser. */
  readonly hasOldXmlParser?: boolean;
}

export const DEFAULT_DIALECT = dialectSchema.parse({});

/** `own` are the PARM of the program's compile step and then its cards. A later option overrides an earlier one. */
export function dialectOf(
  dialect: Dialect,
  own: readonly OptionText[],
  signs?: Config['legacy']['signs'],
): ProgramDialect {
  const { platform, collation, sign } = dialect;
  const start: CompilerOptions = { ...DEFAULT_OPTIONS, trunc: dialect.binary_truncate ? 'std' : 'bin' };
  if (platform === 'gnucobol')
    return { platform, collation, sign, osvs: dialect.arithmetic_osvs, ...start, unmodelled: [] };
  const defaults = dialect.options.map((text) => ({ text, place: 'legacy.dialect.options' }));
  const texts = [...defaults, ...own];
  const options = readOptions(start, texts);
  // It lets the compiler assume preferred signs, and so means nothing where data has no others.
  if (options.numproc === 'pfd' && signs === 'any') {
    const place = texts.findLast(({ text }) => /PFD/i.test(text))?.place ?? '';
    options.unmodelled.push({ option: 'NUMPROC(PFD)', place, reason: reason('numproc-with-any-signs', { place }) });
  }
  // The code page gives the order of characters. All else of it is undone when data is handed over as ASCII.
  const ignored = [...dialect.ignore_options, ...(collation === 'ascii' ? ['CODEPAGE', 'CP'] : [])];
  const isIgnored = ({ option }: UnmodelledOption): boolean =>
    ignored.some((name) => name.toUpperCase() === /^[\w-]+/.exec(option)?.[0].toUpperCase());
  const unmodelled = options.unmodelled.filter((one) => !isIgnored(one));
  const hasOtherCodePage = options.unmodelled.some(({ option }) => /^(CODEPAGE|CP)\((?!0*1047\))/i.test(option));
  const lastOf = (option: RegExp): string | undefined =>
    texts.flatMap(({ text }) => [...text.matchAll(option)]).at(-1)?.[1];
  const ccsid = lastOf(/\b(?:CODEPAGE|CP)\s*\(\s*(\d+)/gi);
  const hasOldXmlParser = lastOf(/\b(?:XMLPARSE|XP)\s*\(\s*(\w)/gi)?.toUpperCase() === 'C';
  return {
    platform,
    collation,
    sign,
    osvs: false,
    ...options,
    unmodelled,
    ...(hasOtherCodePage && { hasOtherCodePage }),
    ...(ccsid && { ccsid: Number(ccsid) }),
    ...(hasOldXmlParser && { hasOldXmlParser }),
  };
}
