// A user-defined function runs in the middle of a statement. It must run once, and leave the statement as it was.
import type { Rewrites } from '../probes/rewrites.js';
import { ARITHMETIC_VERBS } from '../procedure/arithmetic.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { isAction, receiversOf } from '../procedure/operands.js';
import type { Expression, FunctionCall, Statement } from '../procedure/tree.js';
import { functionsIn, statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { comparisonOf, computesOf } from '../semantics/lower.js';
import { isNumeric } from '../semantics/markup-tree.js';
import { tokenAt } from './entry-tokens.js';
import { hostFunction, hostNumber, hostStatement } from './host-calls.js';
import { isText } from './key-parts.js';

/** libcob keeps the progress of only one STRING or UNSTRING, and cobc works a sender out for each use of it. */
function operandsToWorkOutFirst(statement: Statement): Expression[] {
  if (statement.kind === 'evaluate')
    return statement.subjects.flatMap((one) => (one.kind === 'value' ? one.value : []));
  if (statement.kind !== 'action') return [];
  const operands = statement.operands.map(({ value }) => value);
  const isReused = ['MOVE', ...ARITHMETIC_VERBS].includes(statement.verb) && receiversOf(statement).length > 1;
  return isReused || ['STRING', 'UNSTRING', 'DISPLAY'].includes(statement.verb) ? operands : [];
}

function workOutFirst(rewrites: Rewrites, statement: Statement, calls: readonly FunctionCall[]): void {
  let isAhead = false;
  for (const [at, call] of calls.entries()) {
    const result = call.user?.signature?.result;
    const kept = (result && isNumeric(result) ? hostNumber : hostFunction)('kept', [at + 1]);
    rewrites.replace(call, (print) => (isAhead ? print(call) : kept));
  }
  // A MOVE may be respelt as a whole.
  const start = isAction(statement, 'MOVE') ? statement : tokenAt(statement.from);
  rewrites.replace(start, (print) => {
    isAhead = true;
    const first = calls.flatMap((call, at) => hostStatement('keep', [at + 1], print(call)));
    isAhead = false;
    return [...first, ...print(start)];
  });
}

/** No probe may invoke the function again, and so none can tell whether such a result is the mainframe's. */
function noteUnprobed(program: Program, rewrites: Rewrites, statement: Statement): void {
  const sides = comparisonsOf(statement)
    .flatMap((test) => comparisonOf(program, test) ?? [])
    .flatMap(({ left, right }) => [left, right]);
  const readings = [...computesOf(program, statement), ...sides];
  if (readings.some(({ value }) => value.floatDigits)) rewrites.note('float-digits', statement);
  if (readings.some(({ other }) => other)) rewrites.note('two-readings', statement);
}

export function protectResults(program: Program, rewrites: Rewrites): void {
  if (program.procedure.invoked.size === 0) return;
  for (const statement of statementsOf(program.procedure)) {
    const calls = functionsIn(statement).filter(({ opening }) => opening);
    if (!calls.some(({ user }) => user)) continue;
    noteUnprobed(program, rewrites, statement);
    const operands = operandsToWorkOutFirst(statement);
    const first = calls.filter((call) => operands.includes(call) && (call.user || isText(call)));
    // The function may reuse the place of another's result.
    for (const call of calls.filter((one) => !one.user && isText(one) && !first.includes(one)))
      rewrites.replace(call, (print) => hostFunction('keep', [0], print(call)));
    if (first.length > 0) workOutFirst(rewrites, statement, first);
  }
}
