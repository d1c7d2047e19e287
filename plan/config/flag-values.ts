import { CommandError } from '../../contracts/command-error.js';

const UNITS: Record<string, number> = { ms: 1, s: 1000, '': 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };
/** This fits a timer. */
const LONGEST_MS = 8 * 86_400_000;

export const DEFAULT_PROOF_BUDGET = '30s';

export function wholeNumber(flag: string, given: string | number, least: number): number {
  if (/^\d{1,15}$/.test(String(given)) && Number(given) >= least) return Number(given);
  throw new CommandError(`${flag} is '${given}'. Give a whole number, ${least} or more`);
}

export function duration(text: string, flag = '--budget'): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(text) ?? [];
  const ms = Number(amount) * (UNITS[unit] ?? Number.NaN);
  if (ms > 0 && ms <= LONGEST_MS) return ms;
  throw new CommandError(`${flag} is '${text}'. Give a time such as 30s, 5m or 1h`);
}

/** 0 turns proofs off. */
export function proofBudget(text = DEFAULT_PROOF_BUDGET): number {
  return /^0+(ms|s|m|h)?$/.test(text) ? 0 : duration(text, '--proof-budget');
}

export function nameList(
  flag: string,
  given: string | readonly string[] | undefined,
  example: string,
): string[] | undefined {
  const names = (typeof given === 'string' ? given.split(',') : given)?.map((name) => name.trim()).filter(Boolean);
  if (names?.length !== 0) return names;
  throw new CommandError(`${flag} names nothing. Give names, as in ${flag} ${example}`);
}
