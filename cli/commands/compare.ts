import type { Command } from 'commander';
import { type DataFlags, dataFileOptions, repeatable, wholeNumber, withDataOptions } from '../options/data-options.js';

interface CompareFlags extends DataFlags {
  readonly key?: readonly string[];
  readonly ignore?: readonly string[];
  readonly tolerance?: readonly string[];
  readonly where?: readonly string[];
  readonly skip?: readonly string[];
  readonly examples: number;
  readonly json?: boolean;
}

const DIFFERENT = 4;

const names = (text: string, earlier: readonly string[] = []) => [
  ...earlier,
  ...text.split(',').map((name) => name.trim()),
];

export function registerCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('compare two data files field by field')
    .argument('<a>')
    .argument('<b>');
  withDataOptions(command, 2)
    .option('--key <fields>', 'pair records by these fields, not by position', names)
    .option('--ignore <fields>', 'leave these fields or groups out; FILLER stands for all fillers', names)
    .option('--tolerance <field=limit>', 'allow a difference such as 0.01, 0.5% or 5s (repeatable)', repeatable)
    .option('--where <test>', 'compare only records with TYPE=A,B or AMOUNT>=10 (repeatable)', repeatable)
    .option('--skip <test>', 'leave out the records for which such a test holds (repeatable)', repeatable)
    .option('--examples <count>', 'how many differences to show', wholeNumber(0), 10)
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      '\nWhere the files are not alike, give two values: --encoding cp037,ascii --framing fixed,lines',
    )
    .action(compare);
}

async function compare(pathA: string, pathB: string, flags: CompareFlags): Promise<void> {
  const { DataFile } = await import('../../datafiles/data-file.js');
  const { compareDataFiles } = await import('../../datafiles/compare/data-files.js');
  const { describeComparison } = await import('../../datafiles/compare/data-files-report.js');
  const a = new DataFile(pathA, dataFileOptions(flags, 0, false));
  const b = new DataFile(pathB, dataFileOptions(flags, 1, false));
  for (const { doubt } of [a, b]) if (doubt) console.error(`lockstep: ${doubt}`);
  const comparison = compareDataFiles(a, b, {
    keys: flags.key ?? [],
    ignore: flags.ignore ?? [],
    tolerances: flags.tolerance,
    where: flags.where,
    skip: flags.skip,
    examples: flags.examples,
  });
  console.log(flags.json ? JSON.stringify(comparison, null, 2) : describeComparison(comparison, pathA, pathB));
  if (!comparison.equal) process.exitCode = DIFFERENT;
}
