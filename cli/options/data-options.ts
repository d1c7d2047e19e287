import { type Command, InvalidArgumentError } from 'commander';
import { CommandError } from '../../contracts/command-error.js';
import type { DataFileOptions } from '../../datafiles/data-file.js';

const FRAMINGS = ['fixed', 'lines', 'rdw', 'bdw', 'counted', 'gnucobol', 'rdw-swapped', 'rdw-little'] as const;
const SIGNS = ['ebcdic', 'ascii'] as const;
const FLOATS = ['ieee', 'hex'] as const;
const COMPILERS = ['ibm', 'gnucobol'] as const;
const NATIONALS = ['utf-16', 'dbcs'] as const;

/** One value for each file, or one for all. */
type PerFile<Values extends readonly string[]> = readonly Values[number][];

/** The options that say how to read a data file. */
export interface DataFlags {
  readonly copybook: string;
  readonly copyDir?: readonly string[];
  readonly encoding?: readonly string[];
  readonly framing?: PerFile<typeof FRAMINGS>;
  readonly sign?: PerFile<typeof SIGNS>;
  readonly float?: PerFile<typeof FLOATS>;
  readonly compiler?: PerFile<typeof COMPILERS>;
  readonly national?: PerFile<typeof NATIONALS>;
  readonly record?: string;
  readonly recordLength?: number;
  readonly lengthField?: string;
  readonly view?: readonly string[];
  readonly decimalComma?: boolean;
  readonly currency?: string;
}

export const repeatable = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const wholeNumber = (least: number) => (text: string) => {
  if (!/^\d{1,9}$/.test(text) || Number(text) < least)
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  return Number(text);
};

/** Adds the options of `DataFlags` to a command that reads this many files. */
export function withDataOptions(command: Command, files: 1 | 2): Command {
  const perFile = (allowed?: readonly string[]) => (text: string) => {
    const values = text.split(',').map((value) => value.trim().toLowerCase());
    if (values.length > files)
      throw new InvalidArgumentError(files === 1 ? 'Give one value.' : 'Give one value, or one for each file.');
    if (allowed && values.some((value) => !allowed.includes(value)))
      throw new InvalidArgumentError(`Use ${allowed.join(', ')}.`);
    return values;
  };
  return command
    .requiredOption('--copybook <file>', 'the copybook that describes a record')
    .option('--encoding <name>', 'ascii (default), cp037, cp930, cp932, utf-8 and more', perFile())
    .option(
      '--framing <name>',
      `${FRAMINGS.join(', ')} (default: fixed, unless the content shows another)`,
      perFile(FRAMINGS),
    )
    .option(
      '--sign <style>',
      'signed digits in ASCII: ebcdic (default) is {A-I and }J-R, ascii is 0-9 and p-y',
      perFile(SIGNS),
    )
    .option('--float <format>', 'COMP-1 and COMP-2: ieee, or hex (default for EBCDIC)', perFile(FLOATS))
    .option(
      '--compiler <name>',
      'whose sizes and byte order the file has: ibm (default) or gnucobol',
      perFile(COMPILERS),
    )
    .option('--national <form>', 'PIC N: utf-16 or dbcs (default: by the encoding and the content)', perFile(NATIONALS))
    .option('--record <name>', 'use only this 01 level of the copybook')
    .option('--record-length <bytes>', 'if it is not that of the longest 01 level', wholeNumber(1))
    .option('--length-field <name>', 'the field in which each record has its own length, in bytes')
    .option(
      '--view <item:field=values>',
      'use a record or a redefinition where a field has a value (repeatable)',
      repeatable,
    )
    .option('--copy-dir <folder>', "where to look for the copybook's own copybooks (repeatable)", repeatable)
    .option('--decimal-comma', 'the program says DECIMAL-POINT IS COMMA')
    .option('--currency <symbol>', "the program's CURRENCY SIGN, or its picture symbols and strings as in U=EUR,F=CHF");
}

/** `file` is 0 for the first file and 1 for the second. */
export function dataFileOptions(flags: DataFlags, file: 0 | 1, redefinitions: boolean): DataFileOptions {
  const own = <Value>(values?: readonly Value[]) => values?.[file] ?? values?.[0];
  const mainframe = own(flags.compiler) !== 'gnucobol';
  const { lengthField } = flags;
  if (lengthField !== undefined && flags.framing && !flags.framing.includes('counted'))
    throw new CommandError('--length-field is for the framing counted. Leave --framing out, or give counted');
  const framing = own(flags.framing) ?? (lengthField === undefined ? undefined : 'counted');
  return {
    copybook: flags.copybook,
    copyFolders: flags.copyDir ?? [],
    style: {
      encoding: own(flags.encoding) ?? 'ascii',
      sign: own(flags.sign) ?? 'ebcdic',
      float: own(flags.float),
      littleEndian: !mainframe,
    },
    framing,
    lengthField: framing === 'counted' ? lengthField : undefined,
    national: own(flags.national),
    mainframe,
    decimalComma: flags.decimalComma ?? false,
    currency: flags.currency ?? '$',
    record: flags.record,
    recordLength: flags.recordLength,
    views: flags.view ?? [],
    redefinitions,
  };
}
