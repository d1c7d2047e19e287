import type { RunSettings } from '../../contracts/program-spec.js';
import { english } from '../../contracts/reason.js';
import { type ProgramResult, type Verdict, verdictSchema } from '../../contracts/results.js';
import { openBranches } from '../../findings/verdict/coverage-gate.js';
import { type Inline, list, section, table } from '../formats/document.js';
import { markdown } from '../formats/markdown.js';
import { ENGLISH, type Language } from '../text/language.js';
import { headline } from './differences.js';
import { programSections, runNotes } from './program-notes.js';
import { proofCell } from './proof-notes.js';
import type { Reported } from './reported.js';

export function verdictCounts(results: readonly ProgramResult[]): [Verdict, number][] {
  return verdictSchema.options.map((wanted) => [wanted, results.filter(({ verdict }) => verdict === wanted).length]);
}

/** The measures of a program's evidence, each with its name. One that was not taken is empty. */
export function measures({ cases, branches, mcdc, mutants }: ProgramResult, { say }: Language): [Inline, string][] {
  return [
    [say('casesCompared'), String(cases.compared)],
    [say('branchesCovered'), `${branches.covered}/${branches.total}`],
    [say('branchesCompared'), `${branches.compared}/${openBranches(branches)}`],
    ['MC/DC', mcdc ? `${mcdc.shown}/${mcdc.conditions}` : ''],
    [say('mutantsKilled'), mutants ? `${mutants.told_apart}/${mutants.total}` : ''],
  ];
}

/** A program's part of `summary.md`. */
export function summarySection(reported: Reported): string {
  const findings = reported.result.findings.map((finding): Inline => {
    const { id, status, severity, accepted, vanishes_under } = finding;
    const labels = [finding.class, severity, accepted === undefined ? status : 'accepted'].join(', ');
    const cure = vanishes_under ? ['. It vanishes under ', { code: vanishes_under }] : [];
    return [{ link: `defects/${id}.md`, text: id }, ': ', headline(finding, ENGLISH), ` (${labels})`, ...cure];
  });
  const items = list([...findings, ...runNotes(reported, ENGLISH)]);
  return markdown([section(reported.result.name, [items, ...programSections(reported, ENGLISH)])], 2);
}

/** `summary.md`. */
export function summaryPage(
  results: readonly ProgramResult[],
  sections: readonly string[],
  { seed, clock, coverage_gate, isolation, notes }: RunSettings,
): string {
  const { say, heads } = ENGLISH;
  const counts = verdictCounts(results).flatMap(([verdict, count]) => (count > 0 ? [`${count} ${verdict}`] : []));
  const [first] = results;
  const overview = section('Lockstep summary', [
    {
      paragraph: [
        `${counts.join(', ')}. `,
        say('settings', seed, clock, coverage_gate),
        isolation ? [' ', say('isolation', isolation)] : '',
      ],
    },
    first &&
      table(
        [
          ...heads('program', 'verdict'),
          ...measures(first, ENGLISH).map(([name]) => name),
          ...heads('proof', 'reason'),
        ],
        results.map((result) => {
          const values = measures(result, ENGLISH).map(([, value]) => value);
          return [
            result.name,
            result.verdict,
            ...values,
            result.proof ? proofCell(result.proof, ENGLISH) : '',
            result.reason,
          ];
        }),
      ),
    { paragraph: say('openBranches') },
  ]);
  const unrun = notes.length > 0 ? [markdown([section(say('notRun'), [list(notes.map(english))])], 2)] : [];
  return [markdown([overview]), ...sections, ...unrun].join('\n');
}
