// A hexadecimal literal that spells EBCDIC text becomes that text. One that is a number or a set of flags stays bytes.
import { codePage } from '../../records/code-page.js';
import { decodeDbcs } from '../../records/text.js';
import type { DataItem } from '../data/data-item.js';
import { wholeItem } from '../model/moves.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { isAction, operandsAfter } from '../procedure/operands.js';
import type { Expression } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { descendants } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { SourceText } from '../source/read-source.js';
import type { Token } from '../source/token.js';
import { fromEbcdic, isConditionToken, kindOfHex } from './hex-meaning.js';
import { type LiteralUse, literalUses } from './literal-uses.js';
import { isMachineNumber, isPlainText, overlaysIn, redefinitionsIn } from './overlays.js';

const BLANKS = /^@{2,}$/;

/** What is known of items that are moved to or compared with each other. Their literals must be read alike. */
interface Family {
  readonly members: DataItem[];
  hasText: boolean;
  hasBytes: boolean;
}

const itemOf = (operand: Expression): DataItem | undefined => (operand.kind === 'reference' ? operand.item : undefined);

/** The elementary item that holds a byte of a group. */
function itemAt(item: DataItem, offset: number): DataItem {
  const child = item.children.find((one) => offset < one.offset + one.size * (one.occurs?.max ?? 1));
  return child ? itemAt(child, child.offset + ((offset - child.offset) % child.size)) : item;
}

class HexReader {
  private readonly families = new Map<DataItem, Family>();
  private readonly overlays: ReadonlyMap<DataItem, DataItem[]>;
  private readonly uses = new Map<number, LiteralUse>();

  constructor(
    private readonly source: SourceText,
    programs: readonly Program[],
  ) {
    this.overlays = new Map(programs.flatMap((program) => [...overlaysIn(program)]));
    for (const program of programs) this.link(program);
    for (const use of programs.flatMap(literalUses)) {
      for (let at = use.from; at < use.to; at += 1) {
        this.uses.set(at, use);
        this.weigh(use, source.tokens[at]);
      }
    }
  }

  private familyOf(item: DataItem): Family {
    const family = this.families.get(item) ?? { members: [item], hasText: false, hasBytes: false };
    this.families.set(item, family);
    return family;
  }

  private join(a: DataItem | undefined, b: DataItem | undefined): void {
    if (!a || !b || !isPlainText(a) || !isPlainText(b)) return;
    // A constant that goes into a number is bytes. Any other text that does is still text.
    if (this.overlays.has(b) && a.value) this.familyOf(a).hasBytes = true;
    if (this.overlays.has(a) || this.overlays.has(b)) return;
    const [small, large] = [this.familyOf(a), this.familyOf(b)].sort((x, y) => x.members.length - y.members.length);
    if (!small || !large || small === large) return;
    large.hasBytes ||= small.hasBytes;
    for (const member of small.members) {
      large.members.push(member);
      this.families.set(member, large);
    }
  }

  private link(program: Program): void {
    for (const statement of statementsOf(program.procedure)) {
      for (const test of comparisonsOf(statement)) {
        if (test.kind !== 'relation') continue;
        this.join(itemOf(test.left), itemOf(test.right));
        this.join(itemOf(test.right), itemOf(test.left));
      }
      if (!isAction(statement, 'MOVE')) continue;
      for (const from of operandsAfter(statement, ''))
        for (const to of operandsAfter(statement, 'TO')) this.join(itemOf(from), itemOf(to));
    }
    // Constants that a table redefines are its entries.
    for (const [original, ...others] of redefinitionsIn(program)) {
      const entry = others.flatMap((other) => descendants(other)).find((item) => item.occurs && isPlainText(item));
      for (const item of original && entry ? descendants(original) : []) if (item.value) this.join(item, entry);
    }
  }

  /** A piece of a longer text says nothing of the rest. */
  private familiesOf({ role, partners }: LiteralUse): Family[] {
    return role === 'piece' ? [] : partners.flatMap((one) => itemOf(one) ?? []).map((item) => this.familyOf(item));
  }

  private weigh(use: LiteralUse, token: Token | undefined): void {
    if (token?.kind !== 'string') return;
    const kind = token.prefix === 'X' ? kindOfHex(token.text) : undefined;
    const isCharacter = use.role === 'sought' || (use.role === 'bound' && token.text.length === 1);
    for (const family of this.familiesOf(use)) {
      family.hasText ||= kind ? kind === 'table' || isCharacter : token.text.trim() !== '';
      family.hasBytes ||= kind === 'bytes';
    }
  }

  /** Of a group that holds numbers, only the parts that lie in other items can be text. */
  private byLayout(bytes: string, group: DataItem): string {
    let text = '';
    while (text.length < bytes.length) {
      const item = itemAt(group, group.offset + text.length);
      const part = bytes.slice(text.length, text.length + Math.max(item.size, 1));
      text += !isMachineNumber(item) && kindOfHex(part) === 'text' ? fromEbcdic(part) : part;
    }
    return text;
  }

  private doubleBytes(bytes: string): string {
    const text = decodeDbcs(Buffer.from(bytes, 'latin1'), codePage('cp930'));
    return codePage(this.source.encoding).encode(text)?.toString('latin1') ?? bytes;
  }

  /** What the hexadecimal literal at a token stands for. */
  meaning(bytes: string, at: number): string {
    const use = this.uses.get(at);
    const kind = kindOfHex(bytes);
    if (isConditionToken(bytes)) return bytes;
    const isBlank = BLANKS.test(bytes) || (bytes === '@' && use?.literal.kind === 'string' && use.literal.all);
    if (kind === 'neutral' || isBlank) return fromEbcdic(bytes);
    if (!use || use.role === 'piece') return kind === 'text' ? fromEbcdic(bytes) : bytes;
    const items = use.partners.flatMap((partner) => itemOf(partner) ?? []);
    if (items.some((item) => isMachineNumber(item) || this.overlays.has(item))) return bytes;
    if (items.some(({ type }) => type?.kind === 'dbcs')) return this.doubleBytes(bytes);
    if (use.role === 'sought') return fromEbcdic(bytes);
    const group = use.partners.map(wholeItem).find((item) => item && descendants(item).some(isMachineNumber));
    if (group) return this.byLayout(bytes, group);
    const families = this.familiesOf(use);
    const hasText = families.some((family) => family.hasText);
    if (!hasText && families.some((family) => family.hasBytes)) return bytes;
    return kind !== 'bytes' || (hasText && bytes.length === 1) ? fromEbcdic(bytes) : bytes;
  }
}

/** The tokens of SPECIAL-NAMES, where a literal can only be characters, and the ordinals of its symbolic characters. */
function specialNamesIn(tokens: readonly Token[]): { clauses: Set<number>; ordinals: Set<number> } {
  const clauses = new Set<number>();
  const ordinals = new Set<number>();
  let pending: number[] | undefined;
  let isInside = false;
  for (const [at, { kind, text }] of tokens.entries()) {
    const word = kind === 'word' ? text : '';
    if (word === 'SPECIAL-NAMES' || word === 'DIVISION' || word === 'SECTION') isInside = word === 'SPECIAL-NAMES';
    if (!isInside) continue;
    clauses.add(at);
    if (kind === 'number') pending?.push(at);
    // The ordinals before IN count in another alphabet.
    if (word === 'IN') pending = undefined;
    if (kind !== 'period' && !['SYMBOLIC', 'CLASS', 'ALPHABET'].includes(word)) continue;
    for (const ordinal of pending ?? []) ordinals.add(ordinal);
    pending = word === 'SYMBOLIC' ? [] : undefined;
  }
  return { clauses, ordinals };
}

/** The source's tokens with what they mean, or undefined if they are right as they are. */
export function respellHexLiterals(source: SourceText, programs: readonly Program[]): Token[] | undefined {
  const mayChange = ({ prefix, text }: Token): boolean =>
    prefix === 'X' ? kindOfHex(text) !== 'neutral' : text === 'SYMBOLIC';
  if (!source.tokens.some(mayChange)) return undefined;
  const reader = new HexReader(source, programs);
  const { clauses, ordinals } = specialNamesIn(source.tokens);
  const tokens = source.tokens.map((token, at): Token => {
    const code = ordinals.has(at) ? String.fromCharCode(Number(token.text) - 1) : '\0';
    if (code <= '\xff' && kindOfHex(code) === 'text')
      return { ...token, text: String(fromEbcdic(code).charCodeAt(0) + 1), wasEbcdic: true };
    if (token.prefix !== 'X') return token;
    const text = clauses.has(at) ? fromEbcdic(token.text) : reader.meaning(token.text, at);
    return text === token.text ? token : { ...token, text, wasEbcdic: true };
  });
  return tokens.some(({ wasEbcdic }) => wasEbcdic) ? tokens : undefined;
}
