// A MOVE between items that cobc is given under other clauses becomes one MOVE for each pair of them.

import type { DataItem, Literal } from '../data/data-item.js';
import { wholeItem } from '../model/moves.js';
import { printLiteral, printName } from '../probes/print-tokens.js';
import type { Print, Rewrites } from '../probes/rewrites.js';
import { isCorresponding } from '../procedure/arithmetic.js';
import { type ActionStatement, isAction, operandsAfter } from '../procedure/operands.js';
import type { Expression } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { isMeasured } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { computesOf } from '../semantics/lower.js';
import { fullBinary } from './correct-binary.js';
import { PlainEdited } from './correct-currency.js';
import { converted } from './correct-wide.js';
import { hostFunction } from './host-calls.js';
import { CCSID, ccsidOf, ccsidOfItem } from './item-shape.js';
import { printAssign, printTranscoded } from './measured-text.js';
import { noteChangedSubscript } from './rewrite-receivers.js';
import { codeOf, codeOfItem, isUtf16, NATIONAL, recode, TEXT, type WideCode } from './wide-code.js';

interface Side {
  /** Absent for a part of an item. */
  readonly item?: DataItem;
  readonly literal?: Literal;
  readonly code: WideCode;
  readonly ccsid: number;
  /** A receiver of a value in floating point, which is rounded. */
  readonly isRounded?: boolean;
  readonly text: (print: Print) => string[];
}

type Text = Side['text'];

function sideOf(program: Program, operand: Expression): Side {
  const literal = operand.kind === 'literal' ? operand.literal : undefined;
  return {
    item: wholeItem(operand),
    literal,
    code: codeOf(program, operand),
    ccsid: ccsidOf(program, operand),
    text: (print) => print(operand),
  };
}

function correspondingPairs(program: Program, from: Side, to: Side): [Side, Side][] {
  const membersOf = ({ item, text }: Side): Side[] =>
    (item?.children ?? [])
      .filter(
        ({ name, redefines, occurs, type }) => name !== 'FILLER' && !redefines && !occurs && type?.kind !== 'address',
      )
      .map((child) => ({
        item: child,
        code: codeOfItem(program, child),
        ccsid: ccsidOfItem(program, child),
        text: (print) => [printName(child.name), 'OF', ...text(print)],
      }));
  const receivers = membersOf(to);
  return membersOf(from).flatMap((sender): [Side, Side][] => {
    const receiver = receivers.find(({ item }) => item?.name === sender.item?.name);
    if (!receiver) return [];
    return sender.item?.type || receiver.item?.type
      ? [[sender, receiver]]
      : correspondingPairs(program, sender, receiver);
  });
}

function isGroup({ item, code }: Side): boolean {
  return item !== undefined && !item.type && code === TEXT;
}

function isNumber({ item }: Side): boolean {
  return item?.type !== undefined && ('digits' in item.type || item.type.kind === 'float');
}

/** The sender in the receiver's code, cut or padded to fit it. */
function inCodeOf(program: Program, from: Side, to: Side, value: Text): Text | undefined {
  const { literal } = from;
  if (to.code === TEXT)
    return isUtf16(from.code) ? (print) => converted(program, from.code, TEXT, value(print)) : undefined;
  if (literal?.kind === 'figurative' || (literal?.kind === 'string' && literal.all)) {
    const recoded = from.code === to.code ? undefined : recode(program, literal, from.code, to.code);
    return recoded && (() => printLiteral(recoded, false));
  }
  const isCopy = from.code === to.code && from.item !== undefined && from.item.size === to.item?.size;
  return isCopy ? undefined : (print) => converted(program, from.code, to.code, value(print), to.text(print));
}

function isRounded(from: Side, to: Side): boolean {
  const type = to.item?.type;
  return to.isRounded ?? (from.item?.type?.kind === 'float' && type !== undefined && 'digits' in type);
}

function roundedMove(program: Program, rewrites: Rewrites, from: Side, to: Side): Text {
  const plain = PlainEdited.of(program, rewrites, to.item);
  return (print) => {
    const { before = [], pieces } = plain?.asReceiver(to.text(print)) ?? { pieces: to.text(print) };
    return [...before, 'COMPUTE', ...pieces, 'ROUNDED =', ...from.text(print), 'END-COMPUTE'];
  };
}

/** Nothing is converted from a group, or from UTF-8 to text, which IBM's compiler refuses. */
function assignment(program: Program, from: Side, to: Side, item: DataItem): Text {
  const isAsItIs = isGroup(from) || (from.ccsid === CCSID.utf8 && to.ccsid === CCSID.own);
  const ccsid = isAsItIs ? to.ccsid : from.ccsid;
  return (print) =>
    printAssign(program, { pieces: from.text(print), ccsid, literal: from.literal }, { item, pieces: to.text(print) });
}

function asNational(program: Program, { text }: Side): Side {
  const national: Text = (print) => printTranscoded(program, [String(CCSID.utf8)], [String(CCSID.utf16)], text(print));
  return { code: NATIONAL, ccsid: CCSID.utf16, text: national };
}

/** Undefined where cobc's own MOVE is right. */
function respeltMove(program: Program, rewrites: Rewrites, from: Side, to: Side): Text | undefined {
  if (to.item && isMeasured(to.item)) return assignment(program, from, to, to.item);
  if (from.ccsid === CCSID.utf8 && to.code === NATIONAL)
    return respeltMove(program, rewrites, asNational(program, from), to);
  if (isGroup(from) || isGroup(to)) return undefined;
  if (isRounded(from, to)) return roundedMove(program, rewrites, from, to);
  // Text gets as many digits as the picture has.
  const digits = isNumber(to) ? undefined : fullBinary(program, from.item)?.digits;
  const edited = isNumber(to) ? PlainEdited.of(program, rewrites, from.item) : undefined;
  const own: Text = (print) => {
    const pieces = from.text(print);
    return digits ? hostFunction('number', [digits, 0], pieces) : (edited?.asSender(pieces) ?? pieces);
  };
  const recoded = inCodeOf(program, from, to, own);
  const isFill = from.literal?.kind === 'figurative' && from.literal.name !== 'ZERO';
  const plain = isFill ? undefined : PlainEdited.of(program, rewrites, to.item);
  if (!digits && !edited && !recoded && !plain) return undefined;
  return (print) => {
    const { before = [], pieces } = plain?.asReceiver(to.text(print)) ?? { pieces: to.text(print) };
    return [...before, 'MOVE', ...(recoded ?? own)(print), 'TO', ...pieces];
  };
}

function correctMove(program: Program, rewrites: Rewrites, statement: ActionStatement): void {
  const [from] = operandsAfter(statement, '').map((operand) => sideOf(program, operand));
  if (!from) return;
  const rounded = computesOf(program, statement).map(({ to }) => to.source);
  const pairs = operandsAfter(statement, 'TO')
    .map((operand) => ({ ...sideOf(program, operand), isRounded: rounded.includes(operand) }))
    .flatMap((to): [Side, Side][] =>
      isCorresponding(statement) ? correspondingPairs(program, from, to) : [[from, to]],
    );
  const moves = pairs.map(([sender, receiver]) => respeltMove(program, rewrites, sender, receiver));
  if (!moves.some(Boolean)) return;
  for (const sender of operandsAfter(statement, ''))
    noteChangedSubscript(rewrites, statement, sender, operandsAfter(statement, 'TO').slice(0, -1));
  rewrites.replace(statement, (print) =>
    pairs.flatMap(
      ([sender, receiver], at) => moves[at]?.(print) ?? ['MOVE', ...sender.text(print), 'TO', ...receiver.text(print)],
    ),
  );
}

export function correctMoves(program: Program, rewrites: Rewrites): void {
  for (const statement of statementsOf(program.procedure))
    if (isAction(statement, 'MOVE')) correctMove(program, rewrites, statement);
}
