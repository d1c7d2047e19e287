import { behaviourOf, constructOf, entryOf } from '../../contracts/register/register.js';
import type { Block, Inline } from '../formats/document.js';
import type { Language } from '../text/language.js';
import { titledTable } from './not-checked.js';
import type { Judged } from './reported.js';

/** The known differences between z/OS and GnuCOBOL that the program reached, those that are not modelled first. */
export function reachedTable({ execution }: Judged, language: Language): Block | undefined {
  const { say } = language;
  const entries = (execution.reached ?? []).flatMap(({ id, place: first = '', callees }) => {
    const place = callees?.map((one) => `${one.name} (${one.place})`).join(', ') ?? first;
    const entry = entryOf(id);
    return entry ? [{ ...entry, place }] : [];
  });
  const rows = entries
    .toSorted((a, b) => Number(a.state === 'corrected') - Number(b.state === 'corrected'))
    .map(({ id, state, place }): Inline[] => [
      { code: id },
      language.reason(constructOf(id)),
      language.reason(behaviourOf(id)),
      state === 'corrected' ? say('corrected') : { strong: say('notModelled') },
      place,
    ]);
  return titledTable(['reachedEntries', 'entry', 'construct', 'onMainframe', 'outcome', 'place'], rows, language);
}
