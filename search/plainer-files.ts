import type { Case } from '../contracts/case.js';

/** For each absent or stale file of a case, the change that puts it in its usual state. */
export function withPlainerFiles(input: Case): ((draft: Case) => Case)[] {
  return (['absent', 'stale'] as const).flatMap((state) =>
    (input[state] ?? []).map((dd) => (draft: Case) => {
      const rest = draft[state]?.filter((other) => other !== dd);
      return { ...draft, [state]: rest?.length ? rest : undefined };
    }),
  );
}
