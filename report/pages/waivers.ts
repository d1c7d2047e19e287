import type { Block, Inline } from '../formats/document.js';
import { place } from '../formats/document.js';
import type { Language } from '../text/language.js';
import { branchStates } from './branch-states.js';
import { titledTable } from './not-checked.js';
import type { Judged } from './reported.js';

/** Each waiver with its reason. One that names no branch, or that is not needed, is flagged. */
export function waiverRows(judged: Judged, language: Language): Inline[][] {
  const { say, term } = language;
  const { waived = [] } = judged.spec;
  const branches = waived.length > 0 ? branchStates(judged) : [];
  return waived.map(({ branch: id, reason }): Inline[] => {
    const named = branches.filter((one) => one.id === id);
    const branch = named.find(({ state }) => state === 'waived') ?? named[0];
    if (!branch) return [{ code: id }, '', '', reason, { strong: say('waiverStale') }];
    const use = branch.state === 'waived' ? term('waived') : { strong: say('waiverNeedless', term(branch.state)) };
    return [{ code: id }, place(branch), branch.label, reason, use];
  });
}

export function waiverTable(judged: Judged, language: Language): Block | undefined {
  const rows = waiverRows(judged, language);
  return titledTable(['waivers', 'branchId', 'place', 'branch', 'reason', 'outcome'], rows, language);
}
