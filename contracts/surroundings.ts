import { z } from 'zod';

/** What a run sees of its machine. `clock` is the local time, perhaps with hundredths of a second. */
export const surroundingsSchema = z.strictObject({ clock: z.string(), locale: z.string(), zone: z.string() });
export type Surroundings = z.infer<typeof surroundingsSchema>;

/** Data or surroundings that the user may never have, and has not spoken of. */
export const questionSchema = z.enum(['text', 'low-values', 'signs', 'locale', 'zone']);
export type Question = z.infer<typeof questionSchema>;

/** The language tag of the locale that has no language and no country. */
export const ROOT_LOCALE = 'und';

/** What the configuration says of the surroundings. */
export interface UsualSurroundings {
  readonly clock: string;
  readonly target?: { readonly locale?: string; readonly zone?: string };
}

/** The surroundings of one case. In a job, a case may ask about a locale that one step's target has settled. */
export function surroundingsOf(
  { clock, target }: UsualSurroundings,
  { surroundings }: { readonly surroundings?: Partial<Surroundings> } = {},
): Surroundings {
  return {
    clock: surroundings?.clock ?? clock,
    locale: target?.locale ?? surroundings?.locale ?? ROOT_LOCALE,
    zone: target?.zone ?? surroundings?.zone ?? 'UTC',
  };
}
