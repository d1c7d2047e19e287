import { type Inline, joined, present } from '../formats/document.js';
import { limits, survivorRows } from '../pages/not-checked.js';
import type { Judged, Reported } from '../pages/reported.js';
import { waiverRows } from '../pages/waivers.js';
import { assumptionRows } from '../text/assumption-words.js';
import type { Language } from '../text/language.js';
import { whyUnproved } from './proof-words.js';

type Row = readonly Inline[];

/** What the sign-off page keeps of one program, once the rest has been let go. */
export interface SignOffNotes {
  readonly recordedRecords: number;
  /** Each has its kind, its subject, the user's reason, and what it excused. */
  readonly excuses: readonly Row[];
  readonly assumptions: readonly Row[];
  readonly unchecked: readonly Row[];
  readonly gaps: readonly Row[];
  readonly equivalents: readonly Row[];
}

function excuseRows(judged: Judged, language: Language): Row[] {
  const { say, reason } = language;
  const waivers = waiverRows(judged, language).map(([id = '', where = '', label = '', why = '', use = '']): Row => {
    return [say('kindWaiver'), id, why, joined(present([where, label, use]), ' ')];
  });
  const others = judged.judgement.excuses.map(({ kind, subject, reason: why, applied }): Row => {
    const name = reason(subject);
    const never = { strong: say('neverApplied') };
    if (kind !== 'accepted') return [say('kindRule'), name, why, applied > 0 ? say('ruleExcused', applied) : never];
    const shown = judged.findings.find(({ finding }) => finding.fingerprint === name);
    const covers = joined((shown?.finding.covers ?? []).map(reason), '; ');
    const use = [say('acceptanceExcused', shown?.listed.id ?? '', applied), ' ', covers];
    return [say('kindAcceptance'), { code: name }, why, applied > 0 ? use : never];
  });
  return [...waivers, ...others];
}

export function signOffNotes({ result, judged }: Reported, language: Language): SignOffNotes | undefined {
  if (!judged) return undefined;
  const warnings = judged.judgement.warnings.map((warning) => language.say('warning', warning));
  return {
    recordedRecords: judged.recordings.reduce((sum, { records }) => sum + records, 0),
    excuses: excuseRows(judged, language),
    assumptions: assumptionRows(judged, language),
    unchecked: present([...warnings, whyUnproved(result, language), ...limits(judged, language)]).map((line) => [line]),
    ...survivorRows(judged, language),
  };
}
