import type { RegisterEntry } from './entry.js';
import { CORRECTED } from './sql-corrected.js';
import { NOT_MODELLED } from './sql-not-modelled.js';

export const SQL: readonly RegisterEntry[] = [
  ...CORRECTED.map((entry) => ({ ...entry, state: 'corrected' as const })),
  ...NOT_MODELLED.map((entry) => ({ ...entry, state: 'not-modelled' as const })),
];
