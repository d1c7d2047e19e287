import type { BlackBoxResult } from '../../contracts/black-box.js';
import type { ExcuseUse } from '../../contracts/evidence.js';
import type { MappedParagraph, PortSide } from '../../contracts/port-side.js';
import type { RecordedRun } from '../../contracts/recorded-runs.js';
import {
  type Block,
  type Blocks,
  type Inline,
  joined,
  list,
  place,
  present,
  section,
  table,
} from '../formats/document.js';
import { assumptionsSection } from '../text/assumption-words.js';
import { describeLlmUse } from '../text/black-box-words.js';
import type { Language } from '../text/language.js';
import type { BlackBoxNotes } from './black-box-result.js';
import { differenceRow, headline } from './differences.js';
import { notChecked, titledTable } from './not-checked.js';
import { proofBlocks } from './proof-notes.js';
import { reachedTable } from './reached-entries.js';
import type { Reported } from './reported.js';
import { waiverTable } from './waivers.js';

/** How the run went, and what was compared. */
export function runNotes({ result, judged }: Reported, { say, reason }: Language): Inline[] {
  if (!judged) return [];
  const { execution, tally, hasPort, model } = judged;
  const { legacy, target } = execution.slow_ways;
  const callees = model.branches.length - result.branches.total;
  const outputs = tally.outputs.map(({ name, written }) => `${name} (${written})`);
  return present([
    ...judged.judgement.warnings.map((warning) => ({ strong: say('warning', warning) })),
    outputs.length > 0 && say('outputsCompared', joined(outputs)),
    Boolean(tally.largest) && say('largestCase', (tally.largest ?? 0).toLocaleString('en')),
    Boolean(tally.questions) && say('questionCases', tally.questions ?? 0),
    hasPort && say('lanes', tally.lanes.invalid, tally.lanes.fault),
    callees > 0 && say('calleesLeftOut', callees),
    say('searchEnded', say(execution.stop)),
    legacy && say('legacyInProcess', legacy),
    target && say('portInProcess', target),
    ...(model.job?.notes ?? []).map(reason),
  ]);
}

function excuseUse({ kind, subject, reason, applied }: ExcuseUse, { say }: Language): Inline {
  const use = say(kind === 'accepted' ? 'acceptedUse' : 'ruleUse', subject, reason, applied);
  return applied > 0 ? use : [use, ' ', { strong: say('neverApplied') }];
}

function paragraphRow(paragraph: MappedParagraph): Inline[] {
  return [paragraph.name || (paragraph.section ?? paragraph.program), place(paragraph)];
}

function portBlocks(port: PortSide, language: Language): Blocks {
  const { say, term } = language;
  const { coverage, constants, paragraphs, methods } = port;
  const mapped = paragraphs.flatMap((paragraph) => {
    const method = methods[paragraph.methods[0] ?? -1];
    return method ? [[...paragraphRow(paragraph), { code: method.name }, term(paragraph.basis ?? '')]] : [];
  });
  const unreached = coverage?.unreached.map((line) => [
    place(line),
    line.method,
    `${line.missed}/${line.total}`,
    { code: line.text },
  ]);
  const unmapped = paragraphs.filter((paragraph) => paragraph.methods.length === 0).map(paragraphRow);
  const floats = port.floats.map((use) => [place(use), { code: use.text }, use.item ?? '']);
  return [
    list([
      coverage && say('javaBranches', coverage.covered, coverage.branches),
      constants.found > 0 && say('javaConstants', constants.found, constants.cases),
      ...port.warnings.map((warning) => say('warning', warning)),
    ]),
    titledTable(['noCounterpart', 'paragraph', 'place'], unmapped, language),
    titledTable(['unreachedJava', 'place', 'method', 'missed', 'code'], unreached ?? [], language),
    titledTable(['floats', 'place', 'code', 'item'], floats, language),
    titledTable(['paragraphMap', 'paragraph', 'place', 'method', 'basis'], mapped, language),
  ];
}

function recordingBlock(run: RecordedRun, language: Language): Block | undefined {
  const { say, heads, term } = language;
  const rows = (differences: RecordedRun['differences']) => differences.map((one) => differenceRow(one, language));
  return section(run.name, [
    list([
      say('recording', { strong: term(run.outcome) }, run.records, run.parts, run.seeds),
      run.recorded.length > 0 && say('recorded', joined(run.recorded)),
      run.masked.length > 0 && say('masked', joined(run.masked)),
      ...run.notes.map(language.reason),
    ]),
    table(heads('where', 'expected', 'actualPort'), rows(run.differences)),
    section(say('disagreements'), [table([...heads('where', 'mainframe'), 'GnuCOBOL'], rows(run.disagreements))]),
  ]);
}

function blackBoxBlocks(
  blackBox: BlackBoxResult,
  notes: BlackBoxNotes | undefined,
  { say, heads, term, reason }: Language,
): Blocks {
  const { rule, matched_by, groups, sources } = blackBox;
  const { failure, warnings = [] } = notes ?? {};
  return [
    list([
      [say('rule', rule, term(matched_by), groups), ' ', reason(describeLlmUse(blackBox))],
      failure && say('blackBoxFailed', failure),
      ...warnings.map((warning) => say('warning', warning)),
    ]),
    table(
      heads('caseSource', 'caseCount', 'firstTaken', 'differing', 'duplicates', 'dropped'),
      sources.map((one) => [
        term(one.source),
        one.cases,
        one.new_branches,
        one.differing,
        one.duplicates,
        one.dropped_records,
      ]),
    ),
  ];
}

/** What one who signs for a program must know beside its findings. */
export function programSections(reported: Reported, language: Language): Blocks {
  const { say } = language;
  const { result, judged } = reported;
  const { excuses = [], discarded = [] } = judged?.judgement ?? {};
  const dropped = discarded.map(({ difference, reason }) => [
    ...differenceRow(difference, language),
    language.reason(reason),
  ]);
  return [
    section(say('fixed'), [list(result.fixed?.map((one) => [`${one.id}: `, headline(one, language)]) ?? [])]),
    section(say('proof'), proofBlocks(reported, language)),
    section(say('notChecked'), notChecked(reported, language)),
    judged && reachedTable(judged, language),
    judged && waiverTable(judged, language),
    judged && assumptionsSection(judged, language),
    section(say('excuses'), [list(excuses.map((use) => excuseUse(use, language)))]),
    titledTable(['discarded', 'where', 'expectedCobol', 'actualPort', 'reason'], dropped, language),
    section(say('recordings'), judged?.recordings.map((run) => recordingBlock(run, language)) ?? []),
    judged?.port && section(say('portSide'), portBlocks(judged.port, language)),
    result.black_box && section(say('cases'), blackBoxBlocks(result.black_box, reported.blackBoxNotes, language)),
  ];
}
