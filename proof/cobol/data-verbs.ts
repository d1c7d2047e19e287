// The verbs that only change storage. Each returns whether its conditional phrase applies.
import type { DataItem } from '../../cobol/data/data-item.js';
import { decimalType, isCorresponding } from '../../cobol/procedure/arithmetic.js';
import { type ActionStatement, operandsAfter } from '../../cobol/procedure/operands.js';
import type { Expression } from '../../cobol/procedure/tree.js';
import { computesOf } from '../../cobol/semantics/lower.js';
import type { Compute } from '../../cobol/semantics/step.js';
import { equal } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { filled, ZERO } from '../values/cells.js';
import { asFraction, atScale, minus, negated, plus, remainder, whole } from '../values/decimal.js';
import { isStoredNumber } from '../values/stored-number.js';
import { type Datum, datumAt, datumOfLiteral, numberOf, type Place, SPACES, write, ZEROS } from './datum.js';
import { ZeroDivisor } from './functions.js';
import {
  corresponding,
  forEachMember,
  isOverpunched,
  move,
  moveOverlapping,
  overlapsForwards,
  receivingType,
  store,
} from './move.js';
import type { Operands } from './operands.js';

export type Verb = (statement: ActionStatement, operands: Operands) => boolean;

export function soleOperand(statement: ActionStatement, role: string): Expression {
  const [only, second] = operandsAfter(statement, role);
  return only && !second ? only : unmodelled(statement.verb);
}

function remainderDigits({ remainderOf }: Compute, scale: number, operands: Operands): Int | undefined {
  if (!remainderOf) return undefined;
  const dividend = operands.number(remainderOf.dividend);
  const divisor = operands.number(remainderOf.divisor);
  const quotientScale = decimalType(remainderOf.quotient.source)?.scale ?? 0;
  const value = remainder(...asFraction(dividend, divisor, quotientScale));
  return atScale({ value, scale: Math.max(dividend.scale, quotientScale + divisor.scale) }, scale);
}

function resultOf(step: Compute, operands: Operands): Int {
  const scale = decimalType(step.to.source)?.scale ?? 0;
  const mode = step.rounded ? 'HALF_UP' : 'DOWN';
  const digits = remainderDigits(step, scale, operands) ?? operands.result(step.value, scale, mode);
  if (step.other && !decide(equal(digits, operands.result(step.other, scale, mode))))
    throw new Stop('undefined', 'two-readings');
  return digits;
}

function addCorresponding(statement: ActionStatement, operands: Operands): boolean {
  const { dialect } = operands.instance;
  const receiver = statement.operands.at(-1);
  if (!receiver || statement.phrase) return unmodelled(`${statement.verb} CORRESPONDING`);
  for (const [from, to] of corresponding(operands.place(soleOperand(statement, '')), operands.place(receiver.value))) {
    if (!isStoredNumber(from.type) || !isStoredNumber(to.type)) continue;
    const total = (statement.verb === 'ADD' ? plus : minus)(
      numberOf(datumAt(to), dialect),
      numberOf(datumAt(from), dialect),
    );
    store(atScale(total, receivingType(to).scale, receiver.rounded ? 'HALF_UP' : 'DOWN'), to, dialect);
  }
  return false;
}

/** cobc may read an operand again after it has stored into it. */
function readsEarlierReceiver(statement: ActionStatement, steps: readonly Compute[]): boolean {
  const itemOf = (operand: Expression): unknown => (operand.kind === 'reference' ? operand.item : undefined);
  const stored = steps.slice(0, -1).flatMap(({ to }) => itemOf(to.source) ?? []);
  const senders = statement.operands.filter(({ value }) => steps.every(({ to }) => to.source !== value));
  return !steps.at(-1)?.remainderOf && senders.some(({ value }) => stored.includes(itemOf(value) ?? false));
}

export const calculate: Verb = (statement, operands) => {
  const { program, dialect } = operands.instance;
  if (statement.keywords.has('MODE')) unmodelled('ROUNDED MODE');
  if (isCorresponding(statement)) return addCorresponding(statement, operands);
  const steps = computesOf(program, statement);
  if (statement.verb !== 'COMPUTE' && readsEarlierReceiver(statement, steps)) unmodelled(statement.verb);
  let results: Int[];
  try {
    results = steps.map((step) => resultOf(step, operands));
  } catch (error) {
    if (!(error instanceof ZeroDivisor) || !statement.phrase) throw error;
    if (error.isInFunction) throw new Stop('undefined', 'zero-divisor-in-function');
    return statement.phrase.on && (steps.length === 1 || steps.at(-1)?.remainderOf) ? true : unmodelled('SIZE ERROR');
  }
  let hasSizeError = false;
  for (const [at, { to, guarded, remainderOf }] of steps.entries()) {
    const register = operands.registerOf(to.source);
    if (remainderOf && hasSizeError && guarded) unmodelled('REMAINDER');
    if (register) operands.setRegister(register, results[at] ?? 0n);
    else if (!store(results[at] ?? 0n, operands.place(to.source), dialect, guarded)) hasSizeError = true;
  }
  return hasSizeError && statement.phrase && !statement.phrase.on ? unmodelled('NOT ON SIZE ERROR') : hasSizeError;
};

export const moveVerb: Verb = (statement, operands) => {
  const { dialect, program } = operands.instance;
  const source = soleOperand(statement, '');
  const receivers = operandsAfter(statement, 'TO');
  const steps = computesOf(program, statement);
  if (steps.length > 0) return steps.length === receivers.length ? calculate(statement, operands) : unmodelled('MOVE');
  // The sender's subscripts are worked out once.
  const place = source.kind === 'reference' && source.item ? operands.place(source) : undefined;
  const given = place ? datumAt(place) : operands.datum(source);
  for (const receiver of receivers) {
    const to = place && !operands.registerOf(receiver) ? operands.receiver(receiver) : undefined;
    if (!place || !to) operands.assign(given, receiver);
    else if (isCorresponding(statement))
      for (const pair of corresponding(place, to)) move(datumAt(pair[0]), pair[1], dialect);
    else if (!overlapsForwards(place, to)) move(datumAt(place), to, dialect);
    else if (dialect.platform === 'zos' && [place, to].every(({ type }) => !type || type.kind === 'text'))
      moveOverlapping(place, to);
    else unmodelled('MOVE');
  }
  return false;
};

function categoryOf({ type }: Place, item: DataItem | undefined): string {
  if (type?.kind === 'edited') return 'NUMERIC-EDITED';
  if (type?.kind !== 'text') return 'NUMERIC';
  if (/[B0/]/.test(item?.picture?.replace(/\(\d+\)/g, '') ?? '')) return 'ALPHANUMERIC-EDITED';
  return type.alphabetic ? 'ALPHABETIC' : 'ALPHANUMERIC';
}

export const initialize: Verb = (statement, operands) => {
  const { dialect } = operands.instance;
  const odd = ['VALUE', 'DEFAULT', 'FILLER'].find((word) => statement.keywords.has(word));
  if (odd) unmodelled(`INITIALIZE ${odd}`);
  const replacements = new Map<string, Datum>();
  for (const value of operandsAfter(statement, 'REPLACING')) {
    const category = operands
      .wordsBetween(value.from - 3, value.from)
      .findLast((word) => word !== 'BY' && word !== 'DATA');
    replacements.set(category ?? '', operands.datum(value));
  }
  const visit = (place: Place, isInTable = false): void => {
    const isRepeated = isInTable || place.item?.occurs !== undefined;
    // GnuCOBOL copies the first entry of a table to the others, with whatever it left as it was.
    const isLeft = place.item?.name === 'FILLER' || replacements.size > 0;
    if (place.type && isLeft && isRepeated && dialect.platform !== 'zos') unmodelled('INITIALIZE');
    if (!place.type) forEachMember(place, (member) => visit(member, isRepeated));
    if (!place.type || place.item?.name === 'FILLER') return;
    const category = categoryOf(place, place.item);
    const usual = category.startsWith('NUMERIC') ? ZEROS : SPACES;
    const value = replacements.size > 0 ? replacements.get(category) : usual;
    // GnuCOBOL fills a zoned item with zeros, and gives it no sign.
    const isFilled =
      value === ZEROS && replacements.size === 0 && dialect.platform !== 'zos' && isOverpunched(place.type);
    if (isFilled) write(place, filled(place.size, ZERO));
    else if (value) move(value, place, dialect);
  };
  for (const target of operandsAfter(statement, '')) {
    const register = operands.registerOf(target);
    if (register) operands.setRegister(register, 0n);
    else visit(operands.place(target, true));
  }
  return false;
};

export const set: Verb = (statement, operands) => {
  const { keywords } = statement;
  for (const target of operandsAfter(statement, '')) {
    const condition = target.kind === 'reference' ? target.condition : undefined;
    if (condition && target.kind === 'reference') {
      const literal = keywords.has('TRUE') ? condition.values[0]?.from : condition.whenFalse;
      operands.assign(datumOfLiteral(literal ?? unmodelled('SET')), { ...target, item: condition.parent });
    } else if (keywords.has('UP') || keywords.has('DOWN')) {
      const amount = whole(operands.integer(soleOperand(statement, 'BY')));
      operands.addTo(target, keywords.has('UP') ? amount : negated(amount));
    } else operands.assign(operands.datum(soleOperand(statement, 'TO')), target);
  }
  return false;
};
