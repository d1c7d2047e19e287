// A literal that meets a national or double-byte item is put into that item's code, so that all stages see its bytes.
import type { Literal } from '../data/data-item.js';
import { wholeItem } from '../model/moves.js';
import type { Program } from '../program/program.js';
import type { SourceText } from '../source/read-source.js';
import type { Token } from '../source/token.js';
import { type LiteralUse, literalUses } from './literal-uses.js';
import {
  codeOf,
  codeOfLiteral,
  dbcsCode,
  EXTREMES,
  hasWideText,
  NATIONAL,
  recode,
  spaceOf,
  TEXT,
  type WideCode,
} from './wide-code.js';

/** cobc takes no longer literal. */
export const LONGEST_LITERAL = 8190;

function isGroup(operand: LiteralUse['partners'][number]): boolean {
  const item = wholeItem(operand);
  return item !== undefined && !item.type;
}

function ownCode(program: Program, token: Token): WideCode {
  if (token.prefix === 'G' || (token.prefix === 'N' && program.dialect.nsymbol === 'dbcs')) return dbcsCode(program);
  return token.prefix === 'N' || token.prefix === 'NX' ? NATIONAL : TEXT;
}

/** Undefined where its partners differ, so that each needs a conversion of its own. */
function wantedCode(program: Program, { partners, role }: LiteralUse, token: Token): WideCode | undefined {
  const [code = TEXT, other] = new Set(partners.map((partner) => codeOf(program, partner)));
  if (other !== undefined) return undefined;
  // Nothing is converted for a group or a subprogram.
  const takesBytes = role !== 'piece' && role !== 'sought' && partners.every(isGroup);
  return code === TEXT && takesBytes ? ownCode(program, token) : code;
}

function inUtf16(literal: Literal): Literal {
  if (literal.kind !== 'string') return literal;
  const text = Buffer.from(literal.bytes, 'latin1').toString();
  return { ...literal, bytes: Buffer.from(text, 'utf16le').swap16().toString('latin1') };
}

function respell(program: Program, use: LiteralUse): Token[] | undefined {
  const { literal, role, partners, owner } = use;
  const written = program.source.tokens.slice(use.from, use.to);
  const token = written.find(({ kind }) => kind === 'string') ?? written.at(-1);
  const from = codeOfLiteral(program, use);
  const to = token && wantedCode(program, use, token);
  const isPiece = role === 'piece' || role === 'sought';
  if (!token || to === undefined || (from === TEXT && to === TEXT)) return undefined;
  const stringOf = (text: string): Token => ({ ...token, kind: 'string', text, prefix: 'N', wideSpace: to });
  const recoded =
    token.prefix === 'U' ? recode(program, inUtf16(literal), NATIONAL, to) : recode(program, literal, from, to);
  if (isPiece && literal.kind === 'figurative') {
    // The host knows a figurative constant, but cobc wants what INSPECT replaces to have the size of its replacement.
    const character = role === 'sought' && (recoded?.bytes ?? EXTREMES[literal.name]);
    return character ? [stringOf(character)] : undefined;
  }
  if (!recoded) return undefined;
  const isPadded =
    !recoded.all &&
    !isPiece &&
    role !== 'moved' &&
    partners.every((one) => codeOf(program, one) !== TEXT && !wholeItem(one)?.lengthLimit);
  const size = Math.max(0, ...partners.map((partner) => wholeItem(partner)?.size ?? 0));
  const text = isPadded ? recoded.bytes.padEnd(Math.min(size, LONGEST_LITERAL), spaceOf(to)) : recoded.bytes;
  const tokens = [
    ...(recoded.all ? [{ ...token, kind: 'word', text: 'ALL', prefix: undefined } as const] : []),
    stringOf(text),
  ];
  // In EBCDIC a double-byte space is two spaces, so a condition name holds for an item that is padded with either.
  const isFalseValue = program.source.tokens.slice(use.from - 2, use.from).some((one) => one.text === 'FALSE');
  if (!owner || role !== 'condition' || to === NATIONAL || isFalseValue) return tokens;
  if (recoded.bytes === spaceOf(to)) return [...tokens, stringOf('  ')];
  return recoded.all || text === recoded.bytes ? tokens : [...tokens, stringOf(recoded.bytes)];
}

/** The source's tokens with those literals, or undefined if it has none. */
export function respellWideLiterals(source: SourceText, programs: readonly Program[]): Token[] | undefined {
  if (!hasWideText(source)) return undefined;
  const changes = programs
    .flatMap((program) => literalUses(program).map((use) => ({ use, respelt: respell(program, use) })))
    .filter(({ respelt }) => respelt)
    .sort((a, b) => b.use.from - a.use.from);
  const tokens = [...source.tokens];
  for (const { use, respelt = [] } of changes) tokens.splice(use.from, use.to - use.from, ...respelt);
  return changes.length > 0 ? tokens : undefined;
}
