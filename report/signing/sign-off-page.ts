import type { Reason } from '../../contracts/reason.js';
import type { SessionMetadata } from '../../contracts/session-metadata.js';
import type { Part, Seal } from '../../contracts/sign-off.js';
import { openBranches } from '../../findings/verdict/coverage-gate.js';
import { groupBy } from '../../system/group-by.js';
import { type Blocks, type Inline, joined, list, plainText, section, table } from '../formats/document.js';
import { type Markup, markup } from '../formats/markup.js';
import { byUrgency, type Entry } from '../html/overview.js';
import { blocks, inline } from '../html/render-blocks.js';
import { verdictCounts } from '../pages/summary-page.js';
import { assumptionHeads } from '../text/assumption-words.js';
import type { Language } from '../text/language.js';
import { describeProof } from './proof-words.js';
import type { Standing } from './seal.js';
import type { SignOffNotes } from './sign-off-notes.js';
import { shownTime, signatureSection } from './signature-section.js';

type Row = readonly Inline[];
type Listed = Exclude<keyof SignOffNotes, 'recordedRecords'>;

/** What Lockstep found by itself is cut at this many rows. What the user wrote is never cut. */
const MAX_ROWS = 300;
const NAMED_PROGRAMS = 8;
const COMMIT_DIGITS = 12;

export interface Signing {
  readonly seal?: Seal;
  /** What was found and not run. */
  readonly notes?: readonly Reason[];
  /** Undefined if they cannot be read. */
  readonly standings?: readonly Standing[];
}

const count = (number: number): string => number.toLocaleString('en');
const linkTo = ({ result, anchor }: Entry): Inline => ({ link: `#${anchor}`, text: result.name });

function cutTable(head: Row, rows: readonly Row[], { say }: Language): Blocks {
  const rest = rows.length - MAX_ROWS;
  return [table(head, rows.slice(0, MAX_ROWS)), rest > 0 && { paragraph: say('restOnPages', count(rest)) }];
}

function rowsOf(entries: readonly Entry[], listed: Listed): Row[] {
  return entries.flatMap((entry) => (entry.notes?.[listed] ?? []).map((row) => [linkTo(entry), ...row]));
}

/** Each row once, with the programs that have it. Those of the most programs come first. */
function sharedRows(entries: readonly Entry[], listed: Listed, { say }: Language): Row[] {
  const all = entries.flatMap((entry) => (entry.notes?.[listed] ?? []).map((row) => ({ entry, row })));
  const groups = [...groupBy(all, ({ row }) => [row.map(plainText).join('\n')]).values()];
  return groups
    .toSorted((a, b) => b.length - a.length)
    .map((group) => {
      const own = [...new Set(group.map(({ entry }) => entry))];
      const row = group[0]?.row ?? [];
      if (own.length === entries.length && own.length > 1) return [say('everyProgram'), ...row];
      const more = own.length > NAMED_PROGRAMS ? [' ', say('andMore', own.length - NAMED_PROGRAMS)] : [];
      return [[joined(own.slice(0, NAMED_PROGRAMS).map(linkTo)), ...more], ...row];
    });
}

function partRow({ name, files, hash, commits = [] }: Part, { say }: Language): Row {
  const shown = commits.map(({ repository, commit, uncommitted }): Inline => {
    const where = commits.length > 1 ? ` (${repository})` : '';
    return [
      { code: commit.slice(0, COMMIT_DIGITS) },
      where,
      uncommitted > 0 ? [' ', { strong: say('uncommitted', uncommitted) }] : '',
    ];
  });
  return [say(`part-${name}`), count(files), { code: hash }, shown.length > 0 ? joined(shown) : say('noCommit')];
}

function basis(metadata: SessionMetadata, seal: Seal | undefined, language: Language): Blocks {
  const { say, heads } = language;
  const { dialect, isolation, seed, clock, coverage_gate, tools, options } = metadata;
  const ofResults: Row[] = seal ? [[say('part-results'), '', { code: seal.results }, '']] : [];
  const parts = [...(seal?.parts ?? []).map((part) => partRow(part, language)), ...ofResults];
  const named = (names: readonly string[]): Inline => joined(names.map((code) => ({ code })));
  return [
    table([...heads('part', 'fileCount'), 'SHA-256', say('commit')], parts),
    list([
      options?.only && { strong: say('onlyThese', named(options.only)) },
      dialect && say('dialect', { code: dialect.platform }, { code: dialect.collation }, { code: dialect.std }),
      dialect?.options.length ? say('dialectOptions', named(dialect.options)) : undefined,
      dialect?.ignore_options.length ? say('ignoredOptions', named(dialect.ignore_options)) : undefined,
      isolation && say('isolation', isolation),
      say('settings', seed, clock, coverage_gate),
      say('tools', joined(Object.entries(tools).map((tool) => tool.join(' ')))),
    ]),
  ];
}

function evidenceRow(entry: Entry, language: Language): Row {
  const { result, notes } = entry;
  const { verdict, cases, branches, mutants } = result;
  const shown = language.term(verdict);
  const sorted = [mutants?.told_apart, notes?.equivalents.length, notes?.gaps.length];
  return [
    linkTo(entry),
    verdict === 'matched' ? shown : { strong: shown },
    count(cases.compared),
    count(cases.largest ?? 0),
    count(notes?.recordedRecords ?? 0),
    `${branches.compared}/${openBranches(branches)}`,
    mutants ? sorted.join(' / ') : '',
    describeProof(result, language),
  ];
}

function evidence(entries: readonly Entry[], language: Language): Blocks {
  const { say, heads } = language;
  const head = heads('program', 'verdict', 'casesCompared', 'largest', 'recordedRecords', 'branchesCompared');
  const open = entries.filter(({ result }) => result.verdict !== 'matched');
  const rows = entries.map((entry) => evidenceRow(entry, language));
  return [
    ...cutTable([...head, ...heads('mutantsSorted', 'proofColumn')], rows, language),
    section(
      say('notMatched'),
      cutTable(
        heads('program', 'reason'),
        open.map((entry) => [linkTo(entry), language.why(entry.result)]),
        language,
      ),
    ),
  ];
}

/** The page with which the report opens. It is meant to be printed. */
export function signOffPage(
  all: readonly Entry[],
  metadata: SessionMetadata,
  signing: Signing,
  language: Language,
): Markup {
  const { say, heads, term } = language;
  const entries = byUrgency(all);
  const tiles = verdictCounts(entries.map(({ result }) => result)).map(
    ([verdict, number]) =>
      markup`<div class="tile ${number > 0 && verdict}"><b>${count(number)}</b>${term(verdict)}</div>`,
  );
  const excuses = table(heads('program', 'excuseKind', 'subject', 'reason', 'excused'), rowsOf(entries, 'excuses'));
  const mutantHead = heads('program', 'place', 'change');
  const sections = [
    section(say('verified'), basis(metadata, signing.seal, language)),
    section(say('evidence'), evidence(entries, language)),
    section(say('notRun'), [list(signing.notes?.map(language.reason) ?? [])]),
    section(say('allExcuses'), [excuses ?? { paragraph: say('noExcuses') }]),
    section(
      say('notChecked'),
      cutTable(heads('program', 'leftOut'), sharedRows(entries, 'unchecked', language), language),
    ),
    section(
      say('assumptions'),
      cutTable([say('program'), ...assumptionHeads(language)], sharedRows(entries, 'assumptions', language), language),
    ),
    section(say('gaps'), cutTable(mutantHead, rowsOf(entries, 'gaps'), language)),
    section(say('equivalents'), cutTable([...mutantHead, say('reason')], rowsOf(entries, 'equivalents'), language)),
  ];
  const date = metadata.reported_at && say('reportedAt', shownTime(metadata.reported_at));
  return markup`<nav><a href="#home">${inline(say('portfolio'))} →</a></nav>
<h1>${inline(say('signOff'))}</h1><p class="lead">${metadata.root}<br>${date && inline(date)}</p>
${signatureSection(signing.standings, language)}<div class="tiles">${tiles}</div>${blocks(sections, 2)}`;
}
