import type { RunSettings } from '../../contracts/program-spec.js';
import type { ProgramResult, Verdict } from '../../contracts/results.js';
import { SESSION_METADATA, type SessionMetadata } from '../../contracts/session-metadata.js';
import { openBranches } from '../../findings/verdict/coverage-gate.js';
import { joined, list, plainText, section } from '../formats/document.js';
import { type Markup, markup } from '../formats/markup.js';
import { verdictCounts } from '../pages/summary-page.js';
import { shellWord } from '../reproduction/shell-word.js';
import type { SignOffNotes } from '../signing/sign-off-notes.js';
import type { Language } from '../text/language.js';
import { barChart, columnChart, emptyChart } from './charts.js';
import { badge, blocks, inline } from './render-blocks.js';

export interface Entry {
  readonly result: ProgramResult;
  readonly isJob: boolean;
  readonly anchor: string;
  readonly notes?: SignOffNotes;
}

/** What needs a person comes first. */
const ORDER: readonly Verdict[] = ['diverged', 'blocked', 'inconclusive', 'matched', 'baseline'];
const MAX_KINDS = 8;
/** As many as page.js shows at once. */
const FIRST_ROWS = 100;

export function byUrgency(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => ORDER.indexOf(a.result.verdict) - ORDER.indexOf(b.result.verdict));
}

function share({ branches }: ProgramResult): number {
  return openBranches(branches) > 0 ? branches.compared / openBranches(branches) : 1;
}

function charts(results: readonly ProgramResult[], { say, term }: Language): Markup {
  const compared = results.filter(({ cases }) => cases.compared > 0);
  const columns = Array.from({ length: 11 }, (_, tenth) => ({
    label: `${tenth * 10}%`,
    parts: verdictCounts(compared.filter((result) => Math.floor(share(result) * 10) === tenth)),
  }));
  const kinds = new Map<string, number>();
  for (const { class: findingClass, kind, accepted } of results.flatMap(({ findings }) => findings))
    if (findingClass === 'port-defect' && accepted === undefined)
      kinds.set(term(kind), (kinds.get(term(kind)) ?? 0) + 1);
  const bars = [...kinds].sort(([, a], [, b]) => b - a);
  const rest = bars.length > MAX_KINDS ? bars.splice(MAX_KINDS - 1) : [];
  if (rest.length > 0) bars.push([term('other'), rest.reduce((sum, [, count]) => sum + count, 0)]);
  return markup`<div class="pair">${[
    compared.length > 0
      ? columnChart(say('coverageChart'), columns)
      : emptyChart(say('coverageChart'), say('noComparison')),
    bars.length > 0 ? barChart(say('kindsChart'), bars) : emptyChart(say('kindsChart'), say('noDefects')),
  ]}</div>`;
}

function row({ result, isJob, anchor }: Entry, at: number, { say, term, why }: Language): Markup {
  const { name, verdict, cases, branches, findings } = result;
  const links = findings.map(({ id, class: findingClass, accepted }) => {
    const tone = findingClass === 'port-defect' && accepted === undefined ? 'diverged' : 'dead';
    return markup`<a class="badge ${tone}" title="${term(findingClass)}" href="#${anchor}.${id}">${id}</a> `;
  });
  const compared =
    cases.compared > 0 &&
    markup`<progress max="100" value="${Math.floor(100 * share(result))}"></progress>${branches.compared}/${openBranches(branches)}`;
  const cells = [
    markup`<a href="#${anchor}">${name}</a> ${isJob && badge('dead', plainText(say('job')))}`,
    badge(verdict, term(verdict)),
    cases.compared.toLocaleString('en'),
    compared,
    links,
    why(result),
  ];
  return markup`<tr data-verdict="${verdict}"${at >= FIRST_ROWS && markup` class="off"`}>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
}

/** The portfolio at a glance. */
export function overview(
  entries: readonly Entry[],
  { seed, clock, coverage_gate, isolation, notes, root, tools, compiler_flags }: RunSettings,
  { command, inputs }: SessionMetadata,
  language: Language,
): Markup {
  const { say, heads, term } = language;
  const results = entries.map(({ result }) => result);
  const tiles = verdictCounts(results).map(
    ([verdict, count]) =>
      markup`<button class="tile ${count > 0 && verdict}" data-verdict="${verdict}" aria-pressed="false"><b>${count.toLocaleString('en')}</b>${term(verdict)}</button>`,
  );
  const rows = byUrgency(entries).map((entry, at) => row(entry, at, language));
  const head = heads('program', 'verdict', 'casesCompared', 'branchesCompared', 'findings', 'reason');
  const metadata = { link: SESSION_METADATA, text: SESSION_METADATA };
  const closing = [
    { paragraph: [say('matchedMeans'), ' ', say('openBranches')] },
    section(say('notRun'), [list(notes.map(language.reason))]),
    section(say('theRun'), [
      list([
        say('tools', joined(Object.entries(tools).map((tool) => tool.join(' ')))),
        isolation && say('isolation', isolation),
        say('compilerFlags', { code: compiler_flags.join(' ') }),
        command && say('repeat', { code: command.map(shellWord).join(' ') }, Object.keys(inputs).length, metadata),
      ]),
    ]),
  ];
  const filter = plainText(say('filter'));
  return markup`<nav><a href="#sign-off">← ${inline(say('signOff'))}</a></nav>
<h1>${inline(say('title'))}</h1>
<p class="lead">${root}<br>${inline(say('settings', seed, clock, coverage_gate))}</p>
<div class="tiles">${tiles}</div>${charts(results, language)}
<input id="filter" type="search" placeholder="${filter}" aria-label="${filter}">
<div class="scroll"><table id="programs"><thead><tr>${head.map((cell) => markup`<th>${inline(cell)}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>
<p id="none" hidden>${inline(say('noMatch'))}</p><button id="more" hidden>${inline(say('showMore'))}</button>${blocks(closing, 2)}`;
}
