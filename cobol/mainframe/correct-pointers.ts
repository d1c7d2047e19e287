// The statements that work on pointers and on ADDRESS OF, for pointers that hold 31-bit addresses.
import type { Print, Rewrites } from '../probes/rewrites.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { type ActionStatement, isAction, operandsAfter } from '../procedure/operands.js';
import type { Expression, Reference, Statement } from '../procedure/tree.js';
import { expressionsOf, statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { AddressText, addressed, hasVaryingLength } from './address-text.js';
import { tokenAt } from './entry-tokens.js';
import { hostCall } from './host-calls.js';
import { isNull, namesPointer, respellPointerItems } from './pointer-items.js';

class PointerStatements {
  private readonly text: AddressText;

  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
  ) {
    this.text = new AddressText(program, rewrites);
  }

  private isPointer(operand: Expression): boolean {
    return namesPointer(this.program, operand);
  }

  correct(statement: Statement): void {
    if (statement.kind !== 'action') this.comparisons(statement);
    else if (isAction(statement, 'SET')) this.set(statement);
    else if (isAction(statement, 'CALL')) this.call(statement);
    else if (isAction(statement, 'ALLOCATE')) this.allocate(statement);
    else if (isAction(statement, 'FREE')) this.free(statement);
    else if (isAction(statement, 'DISPLAY') && operandsAfter(statement, '').some((one) => this.isPointer(one)))
      this.rewrites.note('display-address', statement);
  }

  private comparisons(statement: Statement): void {
    const isFixed = (operand: Expression): boolean => {
      const item = addressed(operand);
      return item !== undefined && !hasVaryingLength(item);
    };
    const sides = comparisonsOf(statement)
      .flatMap((test) => (test.kind === 'relation' ? [[test.left, test.right]] : []))
      .filter((pair) => pair.some((one) => this.isPointer(one)) || pair.every((one) => isFixed(one) || isNull(one)));
    for (const operand of new Set(sides.flat())) {
      const item = addressed(operand);
      if (item) this.rewrites.replace(operand, (print) => this.text.operand(item, print));
      else if (isNull(operand) && operand.to > operand.from) this.rewrites.replace(operand, () => ['0']);
    }
  }

  /** Statements that put an address into a fullword. */
  private load(from: Expression, print: Print, to = this.text.address): string[] {
    const item = addressed(from);
    if (item) return this.text.take(item, print, to);
    return ['MOVE', ...(isNull(from) ? ['0'] : print(from)), 'TO', to];
  }

  /** Statements that give a pointer, or the address of a record, what was loaded. */
  private store(to: Expression, print: Print): string[] {
    const { address } = this.text;
    const record = addressed(to);
    return record ? this.text.point(record, print, address) : ['MOVE', address, 'TO', ...print(to)];
  }

  private set(statement: ActionStatement): void {
    const receivers = operandsAfter(statement, '');
    const [from, further] = operandsAfter(statement, 'TO');
    if (!from || further || !receivers.every((to) => addressed(to) || this.isPointer(to))) return;
    if (addressed(from) && receivers.every(addressed)) return;
    this.rewrites.replace(statement, (print) => [
      ...this.load(from, print),
      ...receivers.flatMap((to) => this.store(to, print)),
    ]);
  }

  private call(statement: ActionStatement): void {
    const { text, rewrites } = this;
    const before: ((print: Print) => string[])[] = [];
    const changed: { record: Reference; word: string }[] = [];
    for (const [position, { role, value }] of statement.operands.entries()) {
      const record = addressed(value);
      if (role === 'VALUE' && this.isPointer(value)) {
        // The routine takes it for the address of a parameter.
        const pointer = text.native(`POINTER-${position}`);
        const written = rewrites.print(value);
        before.push(() => text.locate(written, pointer));
        rewrites.replace(value, () => [pointer]);
      } else if (role !== 'VALUE' && (record || (role === 'CONTENT' && isNull(value)))) {
        const word = text.fullword(`ADDRESS-${position}`);
        before.push((print) => this.load(value, print, word));
        rewrites.replace(value, () => [word]);
        if (role !== 'CONTENT' && record?.item && this.program.linkage.includes(record.item))
          changed.push({ record, word });
      }
    }
    const verb = tokenAt(statement.from);
    if (before.length > 0) rewrites.replace(verb, (print) => [...before.flatMap((one) => one(print)), ...print(verb)]);
    if (changed.length > 0) this.takeBack(statement, changed);
  }

  /** The routine may have set ADDRESS OF. The last statement is a CALL that is left open, as the one in the source is. */
  private takeBack(statement: ActionStatement, changed: readonly { record: Reference; word: string }[]): void {
    const last = statement.operands.at(-1)?.value;
    if (statement.phrase || !last) {
      this.rewrites.note('address-value', statement);
      return;
    }
    const end = { from: last.from, to: statement.terminated ? statement.to - 1 : statement.to };
    this.rewrites.replace(end, (print) => [
      ...print(end),
      'END-CALL',
      ...changed.flatMap(({ record, word }) => this.text.point(record, print, word)),
      'CALL "LOCKSTEP_NOTHING" RETURNING NOTHING',
    ]);
  }

  private allocate(statement: ActionStatement): void {
    const { address, size } = this.text;
    const [wanted] = operandsAfter(statement, '');
    if (!wanted) return;
    const record = !statement.keywords.has('CHARACTERS') && wanted.kind === 'reference' ? wanted : undefined;
    const isSet = statement.keywords.has('INITIALIZED');
    const zeros = isSet ? [['"0"']] : [];
    this.rewrites.replace(statement, (print) => [
      'MOVE',
      ...(record ? [`${record.item?.size}`] : print(wanted)),
      `TO ${size}`,
      ...hostCall('ALLOCATE', [size], [address], ...zeros),
      ...(record ? this.text.point(record, print, address) : []),
      ...(record && isSet ? ['INITIALIZE', ...print(record), 'WITH FILLER ALL TO VALUE THEN TO DEFAULT'] : []),
      ...operandsAfter(statement, 'RETURNING').flatMap((to) => this.store(to, print)),
    ]);
  }

  private free(statement: ActionStatement): void {
    const operands = operandsAfter(statement, '');
    if (!operands.every((one) => addressed(one) || this.isPointer(one))) return;
    this.rewrites.replace(statement, (print) =>
      operands.flatMap((one) => [
        ...this.load(one, print),
        ...hostCall('FREE', [this.text.address]),
        ...this.store(one, print),
      ]),
    );
  }
}

/** Whether the header of the procedure division takes a pointer BY VALUE. */
function takesPointerByValue(program: Program): boolean {
  const { using } = program.procedure;
  return using.some((parameter) => {
    const modes = program.source.tokens.slice((using[0]?.from ?? 0) - 1, parameter.from).map(({ text }) => text);
    return namesPointer(program, parameter) && modes.lastIndexOf('VALUE') > modes.lastIndexOf('REFERENCE');
  });
}

export function correctPointers(program: Program, rewrites: Rewrites): void {
  respellPointerItems(program, rewrites);
  if (takesPointerByValue(program)) rewrites.note('address-value');
  const statements = statementsOf(program.procedure).filter(
    (statement) =>
      isAction(statement, 'ALLOCATE') ||
      expressionsOf(statement).some((one) => addressed(one) || isNull(one) || namesPointer(program, one)),
  );
  if (statements.length === 0) return;
  const corrector = new PointerStatements(program, rewrites);
  for (const statement of statements) corrector.correct(statement);
}
