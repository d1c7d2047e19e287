import { SPELLING_KINDS } from '../../compare/symptoms.js';
import type { Difference } from '../../contracts/evidence.js';
import { isCall, isLiteral, isStore } from '../../java/java-tree.js';
import type { Evaluation, PortTrace } from './port-trace.js';

const MAX_PATH = 400;
/** If the port never holds a record whole, so many bytes on each side of the first that differs are looked for. */
const CONTEXTS = [24, 8];
const NUMBER = /^[-+]?\d+(\.\d+)?$/;

/** An evaluation, and where in its text the differing byte is. A number has no such place. */
interface Holder {
  readonly evaluation: Evaluation;
  readonly offset?: number;
}

/** A number's digits, whatever its scale, sign and editing. */
function digitsOf(text: string): string {
  return text.replace(/\D/g, '').replace(/^0+|0+$/g, '');
}

/** The port's wrong value, if it is a number. */
function wrongNumber({ kind, field, actual, span, output }: Difference): string | undefined {
  if (SPELLING_KINDS.includes(kind)) return undefined;
  const tokens = [...actual.matchAll(/\d[\d,.]*/g)];
  const isPart = output === 'stdout' && span !== undefined;
  const token = isPart ? tokens.find((one) => one.index + one[0].length > span.first) : tokens[0];
  const isNumber =
    isPart || kind === 'return-code' || (field !== undefined && tokens.length === 1 && !/X'/.test(actual));
  return token && isNumber ? digitsOf(token[0]) : undefined;
}

/** Where a byte of `whole` is in a text that is a piece of it. */
export function offsetInPiece(whole: string, offset: number, piece: string): number | undefined {
  const start = piece === '' ? -1 : whole.lastIndexOf(piece, offset);
  return start >= 0 && offset < start + piece.length ? offset - start : undefined;
}

/** Where it is in a text that `whole` was cut from, or is a changed copy of. */
export function offsetInOriginal(whole: string, offset: number, original: string): number | undefined {
  const start = original.indexOf(whole.trimEnd());
  if (start >= 0 && whole.trim() !== '') return start + offset;
  return original.length === whole.length && original[offset] === whole[offset] ? offset : undefined;
}

const isText = ({ node, text }: Evaluation): boolean =>
  text !== undefined && !/^(int|long|short|double|float|boolean|java\.math\..*)$/.test(node.type);

/** Follows the bytes that differ from an output back to the expression that made them. */
export class ByteFollower {
  private readonly number?: string;

  constructor(
    private readonly trace: PortTrace,
    private readonly difference: Difference,
  ) {
    this.number = wrongNumber(difference);
  }

  private readonly isWrongNumber = ({ text = '', node }: Evaluation): boolean =>
    node.type !== 'char' && NUMBER.test(text) && digitsOf(text) === this.number;

  private firstWith(text: string, offset: number): Holder | undefined {
    const evaluation = text.trim() === '' ? undefined : this.trace.evaluations.find((one) => one.text?.includes(text));
    return evaluation && { evaluation, offset: (evaluation.text?.indexOf(text) ?? 0) + offset };
  }

  /** The first value that holds the port's record. Where the port has no such value, the last that equals its field. */
  private start(): Holder | undefined {
    const { bytes, span, actual, field } = this.difference;
    const record = bytes?.actual?.toString('latin1').replace(/[ \r\n]+$/, '') ?? '';
    const first = Math.max(0, Math.min(span?.first ?? 0, record.length - 1));
    for (const context of [record.length, ...(span ? CONTEXTS : [])]) {
      const from = Math.max(0, first - context);
      const holder = this.firstWith(record.slice(from, first + context + 1), first - from);
      if (holder) return holder;
    }
    const { evaluations } = this.trace;
    const asText = field === undefined ? undefined : evaluations.findLast(({ text }) => text?.trimEnd() === actual);
    const evaluation = asText ?? evaluations.findLast(this.isWrongNumber);
    return evaluation && { evaluation, offset: isText(evaluation) ? 0 : undefined };
  }

  /** The call or store that last changed a byte of an array or a builder. */
  private lastChange({ identity, at, text = '' }: Evaluation, offset: number): Holder | undefined {
    const seen = identity === 0 ? [] : (this.trace.byObject.get(identity) ?? []);
    const change = seen.findLast((one) => one.at < at && one.text?.[offset] !== text[offset])?.user;
    if (!change || change.at > at) return undefined;
    const given = change.operands.filter((one) => one.identity !== identity);
    const inPiece = this.inTexts(text, offset, given.filter(isText), offsetInPiece);
    const stored = isStore(change.node) ? change : (given.find(this.isWrongNumber) ?? change);
    return inPiece ?? (stored.at === at ? undefined : { evaluation: stored });
  }

  private inTexts(
    whole: string,
    offset: number,
    texts: readonly Evaluation[],
    find: typeof offsetInPiece,
  ): Holder | undefined {
    const holders = texts.map((evaluation) => ({ evaluation, offset: find(whole, offset, evaluation.text ?? '') }));
    return holders.findLast((holder) => holder.offset !== undefined);
  }

  private beforeText(evaluation: Evaluation, offset: number): Holder | undefined {
    const { node, operands, source, text = '' } = evaluation;
    const [left, right] = operands;
    if (node.kind === 'PLUS' && left?.text !== undefined && right) {
      const isLeft = offset < left.text.length;
      const part = isLeft ? left : right;
      return { evaluation: part, offset: isText(part) ? offset - (isLeft ? 0 : left.text.length) : undefined };
    }
    const change = this.lastChange(evaluation, offset);
    if (change) return change;
    if (source && !isCall(node)) return { evaluation: source, offset };
    // The port's own helpers are passed over where their arguments tell enough.
    const texts = operands.filter(isText);
    const piece = this.inTexts(text, offset, texts, offsetInPiece);
    const number = operands.find((one) => !isText(one) && this.isWrongNumber(one));
    if (piece || number) return piece ?? (number && { evaluation: number });
    return source ? { evaluation: source, offset } : this.inTexts(text, offset, texts, offsetInOriginal);
  }

  private before({ evaluation, offset }: Holder): Holder | undefined {
    if (offset !== undefined) return this.beforeText(evaluation, offset);
    const { source, operands, node, text } = evaluation;
    if (source) return { evaluation: source };
    const isSame = (one: Evaluation): boolean => this.isWrongNumber(one) || (text !== undefined && one.text === text);
    // A zero that is added or multiplied says nothing of where the result comes from.
    const passed = this.number === '' && operands.length > 1 ? undefined : operands.find(isSame);
    return passed && !isLiteral(passed.node) && !isStore(node) ? { evaluation: passed } : undefined;
  }

  /** The evaluations that held the differing bytes or their value, from the output back. The last made them. */
  path(): Evaluation[] {
    const path: Evaluation[] = [];
    for (let holder = this.start(); holder && path.length < MAX_PATH; holder = this.before(holder))
      path.push(holder.evaluation);
    return path;
  }
}
