// What a program's proof says, in words.
import type { ProofResult } from '../../contracts/proof-result.js';
import { surroundingsOf } from '../../contracts/surroundings.js';
import { type Blocks, type Inline, joined, list, place } from '../formats/document.js';
import type { Language } from '../text/language.js';
import { titledTable } from './not-checked.js';
import type { Judged, Reported } from './reported.js';

/** For a table of programs. */
export function proofCell({ status, bound }: ProofResult, { say }: Language): Inline {
  if (status === 'proved') return say('proofCellProved', bound ?? 0);
  return say(status === 'open' ? 'proofCellOpen' : 'proofCellNotAttempted');
}

function scopeOf({ spec, model }: Judged, { say }: Language): Inline[] {
  const { clock, locale, zone } = surroundingsOf(spec);
  const ignored = (spec.compare ?? []).filter(({ ignore }) => ignore).map(({ field }) => field);
  const hasCards = model.files.some(({ organization }) => organization === 'sysin');
  return [
    say('proofInputs', joined(spec.charset ?? ['ascii']), spec.signs ?? 'preferred'),
    say('proofSurroundings', clock, locale, zone),
    ...(spec.parm === undefined ? [] : [say('proofParm', { code: spec.parm })]),
    ...(hasCards ? [say('proofCards')] : []),
    ...(ignored.length > 0 ? [say('proofIgnored', joined(ignored))] : []),
    say('proofLimits'),
  ];
}

export function proofBlocks({ result, judged }: Reported, language: Language): Blocks {
  const { say } = language;
  const { status, bound = 0, paths = 0, unwitnessed = 0, coded_reason: why = '' } = result.proof ?? {};
  if (status === undefined) return [];
  if (status === 'not-attempted') return [{ paragraph: say('proofNotAttempted', why) }];
  if (status === 'open' || !judged) return [{ paragraph: say('proofOpen', why, paths) }];
  const taken = new Set(judged.proof?.branches);
  const untaken = judged.model.branches.filter(({ reach }, at) => reach === 'open' && !taken.has(at));
  return [
    { paragraph: say(judged.spec.alone ? 'provedForCalls' : 'provedForRecords', bound) },
    list([
      say('proofPaths', paths, paths - unwitnessed, unwitnessed),
      why !== '' && say('proofNotHigher', why),
      ...scopeOf(judged, language),
    ]),
    titledTable(
      ['proofUntaken', 'place', 'proofBranch'],
      untaken.map((branch) => [place(branch), branch.label]),
      language,
    ),
  ];
}
