import { decimalType } from '../procedure/arithmetic.js';
import type { ActionStatement } from '../procedure/operands.js';
import type { Expression } from '../procedure/tree.js';
import { stepsOf } from '../semantics/lower.js';
import type { Assign, Compute } from '../semantics/step.js';
import { divisorsIn } from '../semantics/value.js';
import { mark } from './markers.js';
import { overflowProbes, undefinedInResult } from './undefined-behaviour-probes.js';
import type { ValueProbes } from './value-probes.js';

function resultProbe(to: Expression, rounded: boolean, value: readonly string[], probes: ValueProbes): string[][] {
  const type = decimalType(to);
  if (!type) return [];
  const { digits, scale } = type;
  const steering = probes.arm === undefined ? {} : { arm: probes.arm, holds: [1] };
  const site = probes.addSite({ kind: 'result', integer_digits: digits - scale, scale, rounded, ...steering });
  return [[mark('result', site, digits, scale), 'OR', ...value]];
}

function moveProbes({ to, from }: Assign, probes: ValueProbes): string[][] {
  const source = from?.source;
  const stored = decimalType(to.source);
  if (!from || !stored) return [];
  const sent = decimalType(source);
  const isNumber = source?.kind === 'literal' ? source.literal.kind === 'number' : sent && sent.kind !== 'edited';
  const overflow = isNumber ? overflowProbes(to.source, from, probes) : [];
  if (source?.kind !== 'reference' || !source.item?.type) return overflow;
  if (!sent) {
    const isText = source.item.type.kind === 'text' || source.slice;
    return isText ? [[mark('digits'), 'OR', ...probes.operand(source)]] : [];
  }
  const copiesBytes = JSON.stringify(sent) === JSON.stringify(stored);
  if (copiesBytes || sent.kind === 'edited') return [];
  return [...resultProbe(to.source, false, probes.operand(source), probes), ...overflow];
}

function computeProbes(step: Compute, probes: ValueProbes): string[][] {
  if (step.remainderOf) return [];
  return [
    ...resultProbe(step.to.source, step.rounded, probes.typed(step.value), probes),
    ...undefinedInResult(step, probes),
    ...(step.guarded ? [] : overflowProbes(step.to.source, step.value, probes)),
  ];
}

/** Probes for the values that a MOVE or an arithmetic statement is about to store, and for its divisors. */
export function arithmeticProbes(statement: ActionStatement, probes: ValueProbes): string[][] {
  const steps = stepsOf(probes.program, statement)
    .filter((step) => step.kind === 'assign' || step.kind === 'compute')
    // The subscript of a later receiver may be changed by the store into an earlier one.
    .filter(
      ({ to: { source } }, index) => index === 0 || (source.kind === 'reference' && source.subscripts.length === 0),
    );
  if (!statement.operands.every(({ value }) => probes.isObservable(value))) return [];
  const [first] = steps;
  const divisors = (first?.kind === 'compute' ? divisorsIn(first.value) : [])
    .filter(({ source }) => source.kind !== 'literal')
    .map((divisor) =>
      probes.comparison(probes.typed(divisor), ['LOCKSTEP-OPERAND = 0'], probes.steering([0], divisor.source)),
    );
  const results = steps.flatMap((step) =>
    step.kind === 'assign' ? moveProbes(step, probes) : computeProbes(step, probes),
  );
  return [...divisors, ...results];
}
