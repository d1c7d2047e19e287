import type { Compared } from './acceptance/acceptances.js';

/** A trial that has been compared in full: with other initial bytes, and with what the user has accepted. */
export interface Outcome extends Compared {
  readonly isDefect: boolean;
}
