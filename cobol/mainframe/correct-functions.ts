// cobc is given no REPOSITORY entry for a function. A user-defined one is a recursive program, which the host calls.
import type { DataItem } from '../data/data-item.js';
import { printBytes, printWord } from '../probes/print-tokens.js';
import type { Rewrites } from '../probes/rewrites.js';
import { isAction } from '../procedure/operands.js';
import type { Expression, FunctionCall, Signature, Span } from '../procedure/tree.js';
import { functionsIn, statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { isNumeric } from '../semantics/markup-tree.js';
import { tokenAt } from './entry-tokens.js';
import { openHostFunction } from './host-calls.js';
import { ccsidOf, planOf, printPage, printPlan, shapeOf } from './item-shape.js';

function isAlike(argument: DataItem, parameter: DataItem): boolean {
  if (argument.lengthLimit !== parameter.lengthLimit || argument.size < parameter.size) return false;
  return !argument.type || !parameter.type || JSON.stringify(argument.type) === JSON.stringify(parameter.type);
}

/** IBM's compiler wants such an argument to be described as its parameter is. Any other is converted. */
export function isPassedByReference({ user, parts }: FunctionCall, argument: Expression): boolean {
  const parameter = user?.signature?.parameters[parts.indexOf(argument)];
  const item = argument.kind === 'reference' && !argument.slice ? argument.item : undefined;
  return item !== undefined && parameter !== undefined && !parameter.byValue && isAlike(item, parameter.item);
}

/** Gives a function another start and another end. Its arguments stay where they are, for what else respells them. */
export function respellCall(
  rewrites: Rewrites,
  call: FunctionCall,
  opening: readonly string[],
  isNumber: boolean,
): void {
  const { opening: span, end = call.to, parts } = call;
  if (!span) return;
  const start = isNumber ? ['FUNCTION NUMVAL (', ...opening] : [...opening];
  const closing = isNumber ? [') )'] : [')'];
  if (parts.length === 0)
    rewrites.replace(span, () => [...start.slice(0, -1), start.at(-1)?.slice(0, -1) ?? '', ...closing]);
  else {
    rewrites.replace(span, () => start);
    rewrites.replace(tokenAt(end - 1), () => closing);
  }
}

function planOfSignature(program: Program, call: FunctionCall, { parameters, result }: Signature): string {
  const described = parameters.map(({ item }, at) => {
    const argument = call.parts[at];
    const byReference = argument !== undefined && isPassedByReference(call, argument);
    return planOf(Number(byReference), ccsidOf(program, argument)) + shapeOf(program, item);
  });
  return planOf(parameters.length) + described.join('') + shapeOf(program, result);
}

function correctCall(program: Program, rewrites: Rewrites, call: FunctionCall): void {
  const { user, opening } = call;
  if (user) {
    const { name, signature } = user;
    // The host ends a case that gives a function another count of arguments than its plan has.
    const described = signature ? planOfSignature(program, call, signature) : planOf(call.parts.length + 1);
    const plan = printPlan(planOf(printWord(name)) + described);
    respellCall(
      rewrites,
      call,
      openHostFunction('invoke', [], printPage(program), plan),
      !signature || isNumeric(signature.result),
    );
  } else if (opening && program.source.tokens[opening.from]?.text !== 'FUNCTION') {
    rewrites.replace(tokenAt(opening.from), () => ['FUNCTION', call.name]);
  }
}

function correctDefinition({ name, span, procedure }: Program, functionId: Span, rewrites: Rewrites): void {
  const linked = printBytes(printWord(name));
  rewrites.replace(functionId, () => ['PROGRAM-ID.', ...linked, 'IS RECURSIVE.']);
  rewrites.replace({ from: span.to, to: span.to + 3 }, () => ['END PROGRAM', ...linked]);
  if (procedure.header)
    rewrites.replace(procedure.header, (print) => ['USING', ...procedure.using.flatMap((one) => print(one))]);
  for (const statement of statementsOf(procedure)) {
    if (isAction(statement, 'EXIT') && statement.keywords.has('FUNCTION'))
      rewrites.replace(statement, () => ['GOBACK']);
  }
}

export function correctFunctions(program: Program, rewrites: Rewrites): void {
  const { functionId, functionClauses, procedure, parent } = program;
  for (const span of functionClauses) rewrites.replace(span, () => []);
  if (functionId) correctDefinition(program, functionId, rewrites);
  if (functionClauses.length === 0 && procedure.invoked.size === 0 && !parent) return;
  for (const statement of statementsOf(procedure))
    for (const call of functionsIn(statement)) correctCall(program, rewrites, call);
}
