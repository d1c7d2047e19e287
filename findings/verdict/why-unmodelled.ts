import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { constructOf, entryOf } from '../../contracts/register/register.js';
import type { Evidence } from './evidence.js';

export function whyOption({ model }: Evidence): Reason | undefined {
  const models = [model, ...(model.job?.parts.map((part) => part.model) ?? [])];
  const [first] = models.flatMap(({ dialect }) => dialect?.unmodelled ?? []);
  if (!first || first.reason) return first?.reason;
  const { option, place } = first;
  return reason('option-not-modelled', { option, place, name: /^[\w-]+/.exec(option)?.[0] ?? option });
}

/** What is not modelled, if that is why nothing was compared, or why one of these branches was not. */
export function whyUnmodelled({ execution, tally }: Evidence, missed: readonly number[]): Reason | undefined {
  const wanted = new Set(missed);
  for (const { id, place, branches, callees } of execution.reached ?? []) {
    const entry = entryOf(id);
    if (!entry || !branches || !(tally.cases === 0 || branches.some((branch) => wanted.has(branch)))) continue;
    const code = tally.cases === 0 ? 'every-case-unmodelled' : 'branches-only-unmodelled';
    const where = callees?.map((one) => `${one.name}, ${one.place}`).join('; ') ?? place;
    return reason(code, { construct: constructOf(id), place: where ? ` (${where})` : '', id });
  }
  return undefined;
}
