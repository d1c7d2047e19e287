// ULENGTH and its kin, and the uses of UTF-8 that are right only while each character is one byte.

import type { Rewrites } from '../probes/rewrites.js';
import { decimalType } from '../procedure/arithmetic.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { type ActionStatement, isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Expression, FunctionCall, Operand, Statement } from '../procedure/tree.js';
import { functionsIn } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { respellCall } from './correct-functions.js';
import { tokenAt } from './entry-tokens.js';
import { hostFunction, hostStatement, openHostFunction } from './host-calls.js';
import { CCSID, ccsidOf } from './item-shape.js';
import { UNICODE_FUNCTIONS } from './wide-code.js';

/** These mean the same for bytes of UTF-8 as for its characters, or are given its code. */
const TAKE_UTF8 = /^(TRIM|NATIONAL-OF|DISPLAY-OF|BYTE-LENGTH|(LENGTH|ADDRESS) OF|(HEX|BIT)-OF)$/;

function isPlainLiteral(operand: Expression): boolean {
  if (operand.kind !== 'literal') return false;
  return operand.literal.kind !== 'string' || !/\P{ASCII}/u.test(operand.literal.bytes);
}

class Utf8Corrector {
  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
    private readonly statement: Statement,
  ) {}

  private isUtf8(operand: Expression | undefined): boolean {
    return ccsidOf(this.program, operand) === CCSID.utf8;
  }

  private wantSingleBytes(operand: Expression): void {
    if (isPlainLiteral(operand) || operand.from === operand.to || ccsidOf(this.program, operand) === CCSID.utf16)
      return;
    this.rewrites.replace(operand, (print) => hostFunction('singleBytes', [], print(operand)));
  }

  private call(call: FunctionCall): void {
    const [first] = call.parts;
    const name = call.name === 'LENGTH' && this.isUtf8(first) ? 'ULENGTH' : call.name;
    const number = UNICODE_FUNCTIONS.indexOf(name);
    if (call.user || TAKE_UTF8.test(name)) return;
    if (number < 0) {
      for (const part of call.parts) if (this.isUtf8(part)) this.wantSingleBytes(part);
      return;
    }
    const ccsid = ccsidOf(this.program, first) === CCSID.utf16 ? CCSID.utf16 : CCSID.utf8;
    respellCall(this.rewrites, call, openHostFunction('unicode', [number, ccsid]), name !== 'USUBSTR');
    this.rewrites.note('utf-8', this.statement);
  }

  /** IBM's compiler converts the other side to UTF-8. */
  private comparisons(): void {
    const sides = comparisonsOf(this.statement).flatMap((test) => {
      if (test.kind !== 'relation' || this.isUtf8(test.left) === this.isUtf8(test.right)) return [];
      const [own, other] = this.isUtf8(test.left) ? [test.left, test.right] : [test.right, test.left];
      if (ccsidOf(this.program, other) === CCSID.utf16) return [own];
      return this.program.encoding === 'utf-8' || isNumber(other) ? [] : [other];
    });
    if (this.statement.kind === 'search' && this.statement.all) {
      if (!sides.every(isPlainLiteral)) this.rewrites.note('utf-8-use', this.statement);
    } else for (const side of new Set(sides)) this.wantSingleBytes(side);
  }

  /** A STRING that counts nothing and cuts nothing only joins bytes. */
  private onlyJoins(statement: ActionStatement): boolean {
    const [into] = referencesAfter(statement, 'INTO');
    const isWhole = statement.verb === 'STRING' && into?.item?.lengthLimit !== undefined && !into.slice;
    const agree = statement.operands.every(({ value }) => this.isUtf8(value) || isPlainLiteral(value));
    return isWhole && agree && !statement.keywords.has('POINTER');
  }

  private characters(statement: ActionStatement): void {
    const operands = statement.operands.map(({ value }) => value);
    if (!operands.some((operand) => this.isUtf8(operand)) || this.onlyJoins(statement)) return;
    const isReceiver = ({ role }: Operand): boolean =>
      statement.verb !== 'STRING' && ['INTO', 'DELIMITER'].includes(role);
    const checked = statement.operands
      .filter((operand) => !isReceiver(operand) && !isPlainLiteral(operand.value) && !isNumber(operand.value))
      .map(({ value }) => value);
    const verb = tokenAt(statement.from);
    if (checked.length > 0)
      this.rewrites.replace(verb, (print) => [
        ...hostStatement('singleBytes', [], ...checked.map((one) => print(one))),
        ...print(verb),
      ]);
  }

  run(): void {
    const { statement } = this;
    const calls = functionsIn(statement);
    for (const call of calls) this.call(call);
    if (calls.some((call) => call.slice && this.isUtf8(call))) this.rewrites.note('utf-8-use', statement);
    this.comparisons();
    if (isAction(statement, 'STRING', 'UNSTRING', 'INSPECT')) this.characters(statement);
    if (!isAction(statement, 'MOVE')) return;
    const [sender] = operandsAfter(statement, '');
    if (sender && referencesAfter(statement, 'TO').some((to) => to.slice && this.isUtf8(to)))
      this.wantSingleBytes(sender);
  }
}

function isNumber(operand: Expression): boolean {
  return operand.kind === 'arithmetic' || decimalType(operand) !== undefined;
}

export function correctUtf8(program: Program, rewrites: Rewrites, statement: Statement): void {
  new Utf8Corrector(program, rewrites, statement).run();
}
