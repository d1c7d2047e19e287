import type { Difference } from '../../contracts/evidence.js';
import type { ListedFinding } from '../../contracts/results.js';
import { type Inline, joined, present } from '../formats/document.js';
import type { Language } from '../text/language.js';

type Placed = Pick<Difference, 'output' | 'record' | 'field' | 'port_field' | 'step' | 'batch'>;

export function placeOf({ output, record, field, port_field, step, batch }: Placed, { say }: Language): Inline {
  const names = field && port_field ? say('bothNames', field, { code: port_field }) : field;
  const run = batch === undefined ? step && say('inStep', step) : say('inBatch', batch);
  const within =
    output === 'return-code'
      ? [say('ending')]
      : [output, record !== undefined && say(output === 'stdout' ? 'lineAt' : 'recordAt', record), names];
  return joined(present([run, ...within]));
}

/** Such as "rounding in ACCOUNTS, AC-BALANCE". */
export function headline({ kind, file, field, step, batch }: ListedFinding, language: Language): Inline {
  const where = placeOf({ output: file ?? 'return-code', field: field ?? undefined, step, batch }, language);
  return language.say('kindIn', language.term(kind), where);
}

export function shownValue(text: string, { say }: Language): Inline {
  return text === '' ? say('spaces') : { code: text };
}

/** Where, expected and actual. */
export function differenceRow(difference: Difference, language: Language): Inline[] {
  const shown = (side: 'expected' | 'actual'): Inline => {
    const words = difference.coded?.[side];
    return shownValue(words ? language.reason(words) : difference[side], language);
  };
  return [placeOf(difference, language), shown('expected'), shown('actual')];
}
