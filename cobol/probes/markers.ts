import { entryOf } from '../../contracts/register/register.js';

/**
 * A probe is a comparison with one of three items that Lockstep adds to WORKING-STORAGE. It is never true, so a probed
 * program does what the plain one does, and it can stand inside a condition, where it sees exactly the operands that
 * are evaluated. The host knows the items by their sizes and listens to comparisons with them
 * (see runners/legacy/cobol-host/probes.c, which gives the letters their meaning).
 */
export const PROBE_ITEMS = [
  '01 LOCKSTEP-MARK PIC X(4093) VALUE X"00".',
  '01 LOCKSTEP-OPERAND PIC X(4091) VALUE "LOCKSTEP-OPERAND".',
  '01 LOCKSTEP-NUMBER PIC S9(37) VALUE -7390851332151606416553120876738734013.',
  '01 LOCKSTEP-ZERO PIC 9 VALUE 0.',
  '01 LOCKSTEP-ENTRY PIC S9(9) COMP-5 VALUE 0.',
];

export type Marker =
  /** A branch is taken; a branch is taken unless `undo` follows. */
  | 'branch'
  | 'undo'
  /** True in a traced run. It guards probes that are too many for every run. */
  | 'traced'
  /** Two operands follow; one follows; the test just made was true. */
  | 'comparison'
  | 'class'
  | 'true'
  /** One operand follows: a value about to be stored, text about to be used as a number. */
  | 'result'
  | 'digits'
  /**
   * Computed operands follow: one in floating point that becomes decimal, two in floating point that are compared, one
   * result under both readings of IBM's rules, one that is stored in a binary item.
   */
  | 'float'
  | 'near'
  | 'readings'
  | 'overflow'
  /** A work area takes a record of a file; a field of one of its forms is used. */
  | 'hold'
  | 'view'
  /** A statement changes the labels of bytes that are on their way to a file. */
  | 'label'
  /** In the build with mutants: a mutant is in force; a test of a compound condition was true; that condition ends. */
  | 'mutant'
  | 'held'
  | 'decided'
  /** In the traced build: a statement starts, and its operands follow. */
  | 'step';

const LETTERS: Record<Marker, string> = {
  branch: 'B',
  undo: 'U',
  traced: 'W',
  comparison: 'C',
  class: 'K',
  true: 'T',
  result: 'R',
  digits: 'N',
  float: 'F',
  near: 'G',
  readings: 'A',
  overflow: 'O',
  hold: 'H',
  view: 'V',
  label: 'L',
  mutant: 'M',
  held: 'S',
  decided: 'D',
  step: 'P',
};

export function mark(marker: Marker, ...numbers: number[]): string {
  return `LOCKSTEP-MARK = "${LETTERS[marker]}${numbers.join(' ')}"`;
}

/** A probe that says that an entry of the register is reached, and whether that puts the case in doubt. */
export function markEntry(id: string): string {
  const entry = entryOf(id);
  if (!entry) throw new Error(`The register has no entry ${id}`);
  return `LOCKSTEP-MARK = "${entry.state === 'corrected' ? 'E' : 'X'}${id}"`;
}

/** The same probe as a condition that is always true. */
export function markTrue(marker: Marker, ...numbers: number[]): string {
  return mark(marker, ...numbers).replace(' = ', ' NOT = ');
}

function joined(probes: readonly (readonly string[])[]): string[] {
  return probes.flatMap((probe, index) => (index === 0 ? probe : ['OR', ...probe]));
}

/** One probe that evaluates these only if a condition holds. */
export function onlyIf(condition: readonly string[], probes: readonly (readonly string[])[]): string[] {
  return ['( (', ...condition, ') AND (', ...joined(probes), ') )'];
}

/** A statement that evaluates probes, joined by OR, and does nothing else. */
export function probeStatement(probes: readonly (readonly string[])[]): string[] {
  const pieces = joined(probes);
  return pieces.length === 0 ? [] : ['IF', ...pieces, 'CONTINUE END-IF'];
}
