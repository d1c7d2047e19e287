import { type Difference, differenceSchema, type Finding } from '../../contracts/evidence.js';
import { describeMutant } from '../../contracts/mutant.js';
import type { Reason } from '../../contracts/reason.js';
import { english, verbatim } from '../../contracts/reason.js';
import { ASCII_ORDER } from '../../contracts/results.js';
import type { SourceStatement } from '../../contracts/root-cause.js';
import { surroundingsOf } from '../../contracts/surroundings.js';
import { answersTo } from '../../findings/question-answers.js';
import {
  type Blocks,
  type Inline,
  joined,
  list,
  listing,
  place,
  plainText,
  present,
  section,
  table,
} from '../formats/document.js';
import { markdown } from '../formats/markdown.js';
import { type FindingScope, scopeOf } from '../reproduction/finding-scope.js';
import { ENGLISH, type Language } from '../text/language.js';
import { conversationBlocks } from './conversation.js';
import { differenceRow, headline, placeOf } from './differences.js';
import { describeFault, inputBlocks, readable, recordBlocks } from './record-views.js';
import { remedyBlocks } from './remedies.js';
import type { Judged, ShownFinding } from './reported.js';

function statementRow(statement: SourceStatement): Inline[] {
  return [place(statement), statement.paragraph || (statement.section ?? ''), { code: statement.text }];
}

function sourceBlocks({ cause }: Finding, language: Language): Blocks {
  const { say, heads } = language;
  const chain = cause.chain.length > 0 ? cause.chain : present([cause.statement, cause.origin]);
  const decisions = cause.decisions.map((decision) => [
    ...statementRow(decision),
    language.reason(decision.coded_outcome ?? verbatim(decision.outcome)),
  ]);
  return [
    { paragraph: say(chain.length > 0 ? 'valuePath' : 'notTraced') },
    table(heads('place', 'paragraph', 'statement'), chain.map(statementRow)),
    decisions.length > 0 && { paragraph: say('decisionPath') },
    table(heads('place', 'paragraph', 'statement', 'outcome'), decisions),
  ];
}

function chainBlocks(finding: Finding, clock: string, language: Language): Blocks {
  const { say, heads, term } = language;
  const { citations, runs, frequency, trace_id, opinions } = finding;
  const cited = list(citations.map((citation) => [place(citation), ' ', citation.text]));
  return [
    section(say('document'), [cited ?? { paragraph: say('noCitation') }]),
    section(say('source'), sourceBlocks(finding, language)),
    section(say('run'), [
      list([
        runs > 0 && say('cameAgain', runs, clock),
        runs > 0 && say('frequency', frequency.cases, frequency.of),
        trace_id && say('traceId', { code: trace_id }),
      ]),
      table(
        heads('judge', 'ruling', 'reason'),
        opinions.map(({ judge, ruling, reasons }) => [
          term(judge),
          term(ruling),
          joined(reasons.map(language.reason), language.fullStop),
        ]),
      ),
    ]),
  ];
}

function leads({ finding, method }: ShownFinding, { say, heads, rule, reason }: Language): Blocks {
  const { origin, statement, mimic: mutant, rule: found } = finding.cause;
  const named = origin ?? statement;
  const [cobol, java] = found ? rule(found) : [];
  const lines = (finding.port_lines ?? []).map((one) => [place(one), { code: one.text }, reason(one.why)]);
  return [
    lines.length > 0 && { paragraph: say('portLines') },
    table(heads('place', 'portLine', 'portLineWhy'), lines),
    list([
      named && [say('lookAt', place(named)), ': ', { code: named.text }],
      mutant && say('matchingMutant', place(mutant), { code: reason(describeMutant(mutant)) }),
      method && say('likelyMethod', { code: method.name }, place(method)),
      cobol && say('cobolRule', cobol),
      java && say('javaHabit', java),
    ]),
  ];
}

function coverageBlocks(covers: readonly Reason[], { say, reason }: Language): Blocks {
  if (covers.length === 0) return [{ paragraph: say('coversNothing') }];
  return [{ paragraph: say('coversOnly') }, list(covers.map(reason))];
}

const WHAT_IS_NEEDED = {
  database: 'needsDatabase',
  job: 'needsJob',
  recording: 'needsRecording',
  'earlier-cases': 'needsEarlierCases',
} as const;

function scriptNeeds({ needs, part, target, model }: FindingScope, { say }: Language): Inline {
  if (needs) return say('needsLockstep', say(WHAT_IS_NEEDED[needs]));
  const tools = !target ? 'cobolAlone' : model.job ? 'jobAlone' : 'standsAlone';
  return joined(present([say(tools), model.database && say('ownServer'), part !== undefined && say('stepAlone')]), ' ');
}

function reproduceBlocks(id: string, scope: FindingScope, language: Language): Blocks {
  if (scope.needs === 'recording') return [{ paragraph: language.say('needsRecording') }];
  return [
    { paragraph: language.say('exits') },
    listing(`sh defects/${id}/reproduce.sh\nlockstep replay ${id} --out .`),
    { paragraph: scriptNeeds(scope, language) },
  ];
}

/** All that is told of a finding. `defects` leads from the page to that folder. */
export function findingBlocks(shown: ShownFinding, judged: Judged, language: Language, defects = ''): Blocks {
  const { say, heads, term } = language;
  const { listed, finding } = shown;
  const { differences, also_spoils, accepted, stderr, vanishes_under } = finding;
  const [first] = differences as [Difference];
  const scope = scopeOf(finding, judged.model, judged.spec);
  const labels = [first.class, finding.severity, listed.status ?? 'new'].map((word) => ({ strong: term(word) }));
  const head =
    first.class === 'legacy-defect'
      ? heads('where', 'expected', 'actualCobol')
      : heads('where', 'expectedCobol', 'actualPort');
  const spoilt = also_spoils
    .filter((other) => !differences.some(({ output, field }) => output === other.output && field === other.field))
    .map((other) => placeOf(other, language));
  const json = `${listed.id}.json`;
  const answers = first.question && answersTo(first.question, finding.input, judged.model.charset);
  return [
    { paragraph: say('labels', ...labels, { code: finding.fingerprint }) },
    { paragraph: joined(present([say(first.class), first.excuse && say('excuse', first.excuse)]), ' ') },
    answers && { paragraph: say('answers', { code: answers.ifYes }, { code: answers.ifNo }) },
    vanishes_under && {
      paragraph: say(vanishes_under === ASCII_ORDER ? 'onlyOrder' : 'onlyOnZos', { code: vanishes_under }),
    },
    accepted !== undefined && { paragraph: { strong: say('accepted', accepted) } },
    finding.amended && { paragraph: say('amended') },
    ...leads(shown, language),
    ...remedyBlocks(shown, judged, language),
    section(say('whatDiffers'), [
      table(
        head,
        differences.map((difference) => differenceRow(readable(difference, scope), language)),
      ),
      spoilt.length > 0 && { paragraph: say('alsoSpoils', joined(spoilt, '; ')) },
      first.reaches && {
        paragraph: first.reaches.length > 0 ? say('reaches', joined(first.reaches)) : say('reachesNothing'),
      },
      ...recordBlocks(differences, scope, language),
      stderr.trim() !== '' && section(say('stderr'), [listing(stderr)]),
    ]),
    ...conversationBlocks(finding, judged.model, language),
    section(say('input'), [
      ...inputBlocks(finding.input, judged, language),
      { paragraph: say('exactBytes', { link: defects + json, text: json }) },
    ]),
    finding.covers && section(say('coverage'), coverageBlocks(finding.covers, language)),
    section(say('chain'), chainBlocks(finding, surroundingsOf(judged.spec, finding.input).clock, language)),
    section(say('reproduce'), reproduceBlocks(listed.id, scope, language)),
  ];
}

/** `defects/defect-N.md`. */
export function defectPage(shown: ShownFinding, name: string, judged: Judged): string {
  const title = [`${shown.listed.id}: ${name}, `, headline(shown.listed, ENGLISH)];
  return markdown([section(title, findingBlocks(shown, judged, ENGLISH))]);
}

function differenceData(difference: Difference): object {
  const { coded: _coded, ...encoded } = differenceSchema.encode(difference);
  return { ...encoded, excuse: difference.excuse && english(difference.excuse) };
}

/** `defects/defect-N.json`, with bytes in hex. */
export function defectData({ listed, finding }: ShownFinding, name: string, { model: { files } }: Judged): object {
  const { input, differences } = finding;
  const inputs = files.flatMap((file, index) =>
    file.input ? [[file.dd, input.files[index]?.map(({ bytes }) => bytes.toString('hex'))]] : [],
  );
  return {
    id: listed.id,
    program: name,
    inputs: Object.fromEntries(inputs),
    invalid: input.invalid && english(input.invalid),
    surroundings: input.surroundings,
    fault: input.fault && plainText(describeFault(input.fault, files, ENGLISH)),
    differences: differences.map(differenceData),
  };
}
