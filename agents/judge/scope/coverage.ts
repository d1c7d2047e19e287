import { fingerprintOf } from '../../../contracts/fingerprint.js';
import { type Trait, traitInWords } from '../../acceptance/traits.js';

/** What accepting a finding covers. */
export interface Coverage {
  readonly fingerprint: string;
  readonly covers: readonly string[];
}

/** Undefined if there are none. */
export function coverageOfTraits(traits: readonly Trait[]): Coverage | undefined {
  if (traits.length === 0) return undefined;
  const ids = traits.map(({ id }) => id);
  return { fingerprint: fingerprintOf({ kind: 'traits', ids }), covers: traits.map(traitInWords) };
}
