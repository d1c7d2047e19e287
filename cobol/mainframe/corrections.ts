import { printCommands } from '../cics/print-commands.js';
import { Rewrites } from '../probes/rewrites.js';
import { guardsOf, statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { correctArithmetic } from './correct-arithmetic.js';
import { correctData } from './correct-data.js';
import { correctExceptionPhrases } from './correct-exception-phrases.js';
import { correctFunctions } from './correct-functions.js';
import { correctMarkup, respellRegisters } from './correct-markup.js';
import { correctMeasured } from './correct-measured.js';
import { correctQuotes } from './correct-quotes.js';
import { correctVariableReceivers } from './correct-variable-receivers.js';
import { correctVariableTails } from './correct-variable-tails.js';
import { noteOptions } from './note-options.js';
import { noteUnmodelled } from './note-unmodelled.js';
import { orderText } from './order-text.js';
import { protectResults } from './protect-results.js';
import { spellAlphabets } from './spell-alphabets.js';

/** Respells part of a program for cobc, or notes where it reaches an entry of the register. */
export type Correction = (program: Program, rewrites: Rewrites) => void;

/** Each of these reads the dialect itself. */
const ON_ANY_PLATFORM: readonly Correction[] = [correctFunctions, printCommands];

const ON_ZOS: readonly Correction[] = [
  // One to a line, in the order in which they apply.
  noteOptions,
  noteUnmodelled,
  respellRegisters,
  correctMeasured,
  correctMarkup,
  correctExceptionPhrases,
  correctVariableTails,
  correctVariableReceivers,
  correctData,
  correctArithmetic,
  correctQuotes,
];

/** These read the dialect too, and put their text around what the others have made of an operand. */
const LAST: readonly Correction[] = [spellAlphabets, orderText, protectResults];

function writeOutGuards(program: Program, rewrites: Rewrites): void {
  for (const statement of statementsOf(program.procedure)) {
    // SEARCH ALL takes no other form of its condition.
    if (statement.kind === 'search' && statement.all) continue;
    for (const guard of guardsOf(statement)) rewrites.writeOut(guard);
  }
}

const made = new WeakMap<Program, Rewrites>();

export function rewritesOf(program: Program): Rewrites {
  let rewrites = made.get(program);
  if (!rewrites) {
    rewrites = new Rewrites(program);
    const corrections = [...ON_ANY_PLATFORM, ...(program.dialect.platform === 'zos' ? ON_ZOS : []), ...LAST];
    for (const correct of corrections) correct(program, rewrites);
    writeOutGuards(program, rewrites);
    made.set(program, rewrites);
  }
  return rewrites;
}
