import { expressionsOf } from '../procedure/walk.js';
import type { Application } from '../program/application.js';

const NOT_FOUND = 100n;
const HIGHEST = 999n;
const MOST = 6;

/** The positive codes, other than +100, that stand in a decision on SQLCODE. */
export function testedWarnings({ statements }: Application): number[] {
  const decisions = statements.filter(({ kind }) => kind === 'if' || kind === 'evaluate').map(expressionsOf);
  const operands = decisions
    .filter((own) => own.some((one) => one.kind === 'reference' && one.item?.name === 'SQLCODE'))
    .flat();
  const codes = operands.flatMap((one) =>
    one.kind === 'literal' && one.literal.kind === 'number' ? [one.literal.value] : [],
  );
  return [...new Set(codes.filter((code) => code > NOT_FOUND && code <= HIGHEST))].slice(0, MOST).map(Number);
}
