import type { Rewrites } from '../probes/rewrites.js';
import type { Program } from '../program/program.js';
import { correctAdditions } from './correct-additions.js';
import { correctAlignment } from './correct-alignment.js';
import { correctBinary } from './correct-binary.js';
import { correctCurrency } from './correct-currency.js';
import { correctDisplay } from './correct-display.js';
import { correctInitialize } from './correct-initialize.js';
import { correctMoves } from './correct-moves.js';
import { correctPointers } from './correct-pointers.js';
import { correctRecordKeys } from './correct-record-keys.js';
import { correctWide } from './correct-wide.js';
import { noteCharacterCodes } from './note-character-codes.js';
import { noteLayouts } from './note-layouts.js';

/** Of two that respell the same tokens, the later prints the earlier. */
const CORRECTIONS = [
  correctAlignment,
  correctBinary,
  correctPointers,
  correctRecordKeys,
  correctAdditions,
  correctCurrency,
  correctWide,
  correctDisplay,
  correctMoves,
  correctInitialize,
  noteCharacterCodes,
  noteLayouts,
];

/** Makes data items behave as IBM's compiler has them. */
export function correctData(program: Program, rewrites: Rewrites): void {
  for (const correct of CORRECTIONS) correct(program, rewrites);
}
