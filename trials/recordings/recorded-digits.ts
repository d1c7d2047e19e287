import type { Case } from '../../contracts/case.js';
import { absolute } from '../../records/decimal.js';
import type { CaseSpace } from '../../search/case-space.js';
import { Draft } from '../../search/draft.js';

/** By field, the most digits in the seeds from recordings. Masking keeps that count, so this tells nothing that they do not. */
export function recordedDigits(space: CaseSpace, seeds: readonly Case[]): Record<string, number> | undefined {
  const digits = new Map<string, number>();
  for (const draft of seeds.map((input) => new Draft(space, input))) {
    for (const cell of draft.cells(({ range }) => range !== undefined)) {
      const { name } = cell.domain.slot;
      const count = String(absolute(cell.domain.toNumber(draft.get(cell)) ?? 0n)).length;
      digits.set(name, Math.max(count, digits.get(name) ?? 0));
    }
  }
  return digits.size > 0 ? Object.fromEntries(digits) : undefined;
}
