import { SPELLING_KINDS, type Symptom } from '../../compare/symptoms.js';
import type { TracedStatement } from '../../contracts/traced-statement.js';
import type { Inquiry, Study } from './study-symptom.js';

/** Two defects that are each in fewer of the cases than this are seldom one change apart by chance. */
const RARE = 0.2;
/** Two defects in one code often both turn this value into another, so it does not tie them. */
const ALL_IS_WELL = /^(0*|OK|[YN])$/;

/** One routine most often spells every field of a kind, so the same fault in two fields is one. */
function haveOneSpelling(a: Symptom, b: Symptom): boolean {
  return a.difference.kind === b.difference.kind && `${a.details}` === `${b.details}`;
}

/** Whether a statement can come to a fraction, which must then be rounded or cut. */
function mayRound({ source, operands }: TracedStatement): boolean {
  return operands.some(({ rounded }) => rounded) || /^(MULTIPLY|DIVIDE) | (\*\*?|\/|FUNCTION) /.test(source.text);
}

/** A helper that throws for two callers has one cause only if a small change to a case turns the one into the other. */
function isOneCrash(
  [place, caller]: readonly string[],
  [otherPlace, otherCaller]: readonly string[],
  areNear: boolean,
): boolean {
  return place === otherPlace && (caller === otherCaller || areNear);
}

function areOneCause({ idOf, shareOf }: Inquiry, a: Study, b: Study, all: readonly Study[]): boolean {
  // What a matching mutant cures is one cause, and nothing else is of that cause.
  if (a.mutant !== undefined || b.mutant !== undefined) return a.mutant === b.mutant;
  const [x, y] = [idOf(a.lead), idOf(b.lead)];
  if (x === y) return true;
  const [crash, otherCrash] = [a, b].map(({ lead }) => lead.difference.crash?.places);
  if (crash && otherCrash) return isOneCrash(crash, otherCrash, a.near.has(y) && b.near.has(x));
  const edited = [a, b].filter(({ lead }) => lead.difference.kind === 'editing');
  // Nothing is worked out from an edited field, so its spelling affects no other.
  if (edited.length === 1 && a.lead.name !== b.lead.name) return false;
  // A rare form of a defect lies at the edge of its usual form, so that a change which ends the one brings the other.
  const turnsInto = ({ instead }: Study, { lead }: Study): boolean =>
    shareOf(lead.name) < RARE &&
    instead.filter((ids) => ids.includes(idOf(lead))).length >= Math.max(2, instead.length / 15);
  // A wrong value is now and then off by just one unit.
  const isNearMiss = (one: Study, { lead, origin }: Study): boolean => {
    if (one.lead.name !== `${lead.name} rounding`) return false;
    const rarity = shareOf(lead.name) / shareOf(one.lead.name);
    return origin && origin === one.origin && !mayRound(origin) ? rarity > 1 : rarity > 10 && one.near.has(lead.name);
  };
  // A record that comes too late is missing from a case that ends before it.
  const comesLate = (one: Study, { lead, origin }: Study): boolean =>
    one.lead.difference.kind === 'record-order' &&
    lead.difference.kind === 'missing-record' &&
    origin !== undefined &&
    origin === one.origin;
  if ([turnsInto, isNearMiss, comesLate].some((holds) => holds(a, b) || holds(b, a))) return true;
  const reaches = [a.near.has(y), b.near.has(x)];
  if (SPELLING_KINDS.includes(a.lead.difference.kind) && haveOneSpelling(a.lead, b.lead)) return true;
  if (a.lead.name === b.lead.name) {
    if (edited.length === 2) {
      const [one = '', other = ''] = [a.lead.details[0], b.lead.details[0]];
      if (one && other) return [...one].some((symbol) => other.includes(symbol));
    }
    const shared = a.lead.details.filter((value) => b.lead.details.includes(value));
    return reaches.every(Boolean) || shared.some((value) => !ALL_IS_WELL.test(value));
  }
  const names = [a.lead.name, b.lead.name];
  const wereTied = all.some(({ tied }) => names.every((name) => tied.some((symptom) => symptom.name === name)));
  const areRare = names.every((name) => shareOf(name) < RARE);
  if (areRare && a.origin?.source.verb === 'MOVE' && a.origin === b.origin) return true;
  // A fault of spelling may lie one change from a wrong value by chance.
  const [isSpelling, isOtherSpelling] = [a, b].map(({ lead }) => SPELLING_KINDS.includes(lead.difference.kind));
  return reaches.every(Boolean) && (wereTied || (areRare && isSpelling === isOtherSpelling));
}

export function sortByCause(inquiry: Inquiry, studies: readonly Study[]): Study[][] {
  let groups: Study[][] = [];
  for (const one of studies) {
    const joined = groups.filter((group) => group.some((other) => areOneCause(inquiry, one, other, studies)));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), one]];
  }
  return groups;
}
