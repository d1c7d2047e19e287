// Does what IBM's translator does: each EXEC DLI becomes a CALL, and the program gets the DL/I interface block.
import { reason } from '../../contracts/reason.js';
import { type Place, UserError } from '../../contracts/user-error.js';
import { encodeText } from '../../records/charset.js';
import type { SourceText } from '../source/read-source.js';
import type { Token } from '../source/token.js';
import { keyOf } from '../source/word-key.js';
import { COMMAND_ROUTINE } from './routines.js';

const BLOCK = 'DLZDIB';
const BLOCK_FIELDS = [
  ['DIBVER', 'X(2)'],
  ['DIBSTAT', 'X(2)'],
  ['DIBSEGM', 'X(8)'],
  ['DIBFIL01', 'X'],
  ['DIBFIL02', 'X'],
  ['DIBSEGLV', 'X(2)'],
  ['DIBKFBL', 'S9(4)'],
  ['DIBDBDNM', 'X(8)'],
  ['DIBDBORG', 'X(8)'],
  ['DIBFIL03', 'X(6)'],
] as const;

const LEXEME = /X?'(?:[^']|'')*'|X?"(?:[^"]|"")*"|[<>^¬!]=|=[<>]|[\p{L}\p{N}$#@_][\p{L}\p{N}$#@_-]*|[^\s,;]/giu;
const RELATIONS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(['EQ', 'NE', 'GT', 'GE', 'LT', 'LE'].map((name) => [name, name])),
  ...{ '=': 'EQ', '>': 'GT', '<': 'LT', '>=': 'GE', '=>': 'GE', '<=': 'LE', '=<': 'LE' },
  ...{ '¬=': 'NE', '^=': 'NE', '!=': 'NE' },
};
/** The commands that have another name as calls, or more words than one. */
const FUNCTIONS: readonly (readonly [RegExp, string])[] = [
  [/^GET NEXT IN PARENT\b|^GHNP\b/, 'GNP'],
  [/^GET NEXT\b|^GHN\b/, 'GN'],
  [/^GET UNIQUE\b|^GHU\b/, 'GU'],
  [/^(INSERT|LOAD)\b/, 'ISRT'],
  [/^REPLACE\b/, 'REPL'],
  [/^DELETE\b/, 'DLET'],
  [/^SCHEDULE\b/, 'SCHD'],
  [/^TERMINATE\b/, 'TERM'],
  [/^(CHECKPOINT|SYMCHKP)\b/, 'CHKP'],
  [/^ACCEPT\b/, 'INIT'],
];
/** They give lengths that the definitions have already, or ask for what makes no difference to one program alone. */
const WITHOUT_EFFECT =
  /^(USING|SEGLENGTH|FIELDLENGTH|KEYLENGTH|FEEDBACKLEN|VARIABLE|LOCKED|LOCKCLASS|ID|STATUSGROUP|MAXLENGTH|AREA\d|LENGTH\d?)$/;

type Lexeme = Pick<Token, 'kind' | 'text' | 'prefix'>;

const word = (text: string): Lexeme => ({ kind: 'word', text });
const literal = (text: string): Lexeme => ({ kind: 'string', text });
const PERIOD: Lexeme = { kind: 'period', text: '.' };

function lexemeOf(text: string, encoding: string): Lexeme {
  if (/^X['"]/i.test(text))
    return { ...literal(Buffer.from(text.slice(2, -1), 'hex').toString('latin1')), prefix: 'X' };
  const quote = /^['"]./.exec(text)?.[0].charAt(0);
  if (quote)
    return literal(encodeText(text.slice(1, -1).replaceAll(quote + quote, quote), [encoding]).toString('latin1'));
  if (/^\d+$/.test(text)) return { kind: 'number', text };
  return /^[\p{L}\p{N}$#@_]/u.test(text) ? word(keyOf(text)) : { kind: 'symbol', text };
}

/** One command, read into the words and the operands that runners/legacy/cobol-host/dli-commands.c takes. */
class Command {
  private readonly words: string[] = [];
  private readonly operands: Lexeme[] = [];

  constructor(
    private readonly rest: Lexeme[],
    private readonly place: Place,
  ) {
    const start = rest
      .slice(0, 4)
      .map(({ text }) => text)
      .join(' ');
    const [pattern = /^\S*/, name = rest[0]?.text] = FUNCTIONS.find(([one]) => one.test(start)) ?? [];
    this.words.push(name ?? this.fail());
    rest.splice(0, pattern.exec(start)?.[0].split(' ').length);
    for (let option = rest.shift(); option; option = rest.shift()) {
      if (option.kind !== 'word') this.fail(option);
      this.option(option.text, this.argument());
    }
  }

  private fail(at: Lexeme | undefined = this.rest[0]): never {
    throw new UserError(reason('dli-command-unreadable', { text: at?.text ?? 'END-EXEC' }), this.place);
  }

  /** What stands between the parentheses that come next. */
  private argument(): Lexeme[] {
    if (this.rest[0]?.kind !== 'symbol' || this.rest[0].text !== '(') return [];
    let depth = 0;
    const end = this.rest.findIndex(({ kind, text }) => {
      if (kind === 'symbol') depth += Number(text === '(') - Number(text === ')');
      return depth === 0;
    });
    return end < 0 ? this.fail() : this.rest.splice(0, end + 1).slice(1, -1);
  }

  private pass(operand: readonly Lexeme[], isChanged = false): void {
    const [first = this.fail()] = operand;
    const given = first.kind === 'number' && operand.length === 1 ? [literal(first.text)] : operand;
    this.operands.push(word('BY'), word(isChanged ? 'REFERENCE' : 'CONTENT'), ...given);
  }

  /** A name stands for itself, and one in further parentheses for the item that holds it. */
  private passName(argument: readonly Lexeme[]): void {
    const isItem = argument[0]?.text === '(';
    this.pass(isItem ? argument.slice(1, -1) : argument.slice(0, 1).map(({ text }) => literal(text)));
  }

  private qualification(argument: Lexeme[]): void {
    while (argument.length > 0) {
      const joint = argument.findIndex(({ kind, text }) => kind !== 'string' && ['AND', 'OR', '&', '|'].includes(text));
      const [field = this.fail(), operator, ...value] = argument.splice(0, joint < 0 ? argument.length : joint);
      this.words.push('WHERE');
      this.passName([field]);
      this.pass([literal(RELATIONS[operator?.text ?? ''] ?? this.fail(operator ?? field))]);
      this.pass(value);
      if (['OR', '|'].includes(argument.shift()?.text ?? '')) this.words.push('OR');
    }
  }

  private option(name: string, argument: Lexeme[]): void {
    const isForData = !['CHKP', 'XRST', 'LOG'].includes(this.words[0] ?? '');
    const isArea = name === 'INTO' || name === 'FROM';
    if (WITHOUT_EFFECT.test(name) || (isArea && !isForData)) return;
    if (name === 'WHERE') {
      this.qualification(argument);
      return;
    }
    // FIRST, LAST and CURRENT are written before the segment that they are for.
    const isChosen = name === 'SEGMENT' && ['FIRST', 'LAST', 'CURRENT'].includes(this.words.at(-1) ?? '');
    this.words.splice(this.words.length - Number(isChosen), 0, isArea ? 'AREA' : name);
    if (name === 'SEGMENT' || name === 'PSB') this.passName(argument);
    else if (isArea || name === 'KEYFEEDBACK') this.pass(argument, true);
    else if (name === 'PCB' || name === 'KEYS') this.pass(argument);
  }

  get call(): Lexeme[] {
    const start = [word('CALL'), literal(COMMAND_ROUTINE), word('USING'), word(BLOCK)];
    return [...start, word('BY'), word('CONTENT'), literal(this.words.join(' ')), ...this.operands, word('END-CALL')];
  }
}

function commandText({ kind, text }: Token): string | undefined {
  return kind === 'exec' ? /^EXEC\w*\s+DLI\b(.*)END-EXEC$/is.exec(text)?.[1] : undefined;
}

function blockEntries(): Lexeme[] {
  const fields = BLOCK_FIELDS.flatMap(([name, picture]): Lexeme[] => [
    ...[{ kind: 'number', text: '05' } as const, word(name), word('PIC'), { kind: 'picture', text: picture } as const],
    ...(picture.startsWith('X') ? ['VALUE', 'SPACES'] : ['BINARY', 'VALUE', 'ZERO']).map(word),
    PERIOD,
  ]);
  return [{ kind: 'number', text: '01' }, word(BLOCK), PERIOD, ...fields];
}

/** The tokens of one program, with the block at the start of its WORKING-STORAGE. */
function withBlock(tokens: readonly Token[]): Token[] {
  const find = (name: string, unit: string): number =>
    tokens.findIndex(({ kind, text }, at) => kind === 'word' && text === name && tokens[at + 1]?.text === unit);
  if (find(BLOCK, '.') >= 0) return [...tokens];
  const storage = find('WORKING-STORAGE', 'SECTION');
  const later = [find('LOCAL-STORAGE', 'SECTION'), find('LINKAGE', 'SECTION'), find('PROCEDURE', 'DIVISION')];
  const at = storage >= 0 ? storage + 3 : (later.find((index) => index >= 0) ?? 0);
  const headers = [
    ...(find('DATA', 'DIVISION') < 0 ? [word('DATA'), word('DIVISION'), PERIOD] : []),
    ...(storage < 0 ? [word('WORKING-STORAGE'), word('SECTION'), PERIOD] : []),
  ];
  const entries = [...headers, ...blockEntries()].map((one) => ({
    ...one,
    file: `(lockstep)/${BLOCK}`,
    line: 1,
    column: 1,
  }));
  return tokens.toSpliced(at, 0, ...entries);
}

function translated(token: Token, encoding: string): Token[] {
  const text = commandText(token);
  if (text === undefined) return [token];
  const lexemes = (text.match(LEXEME) ?? []).map((one) => lexemeOf(one, encoding));
  const { file, line, column } = token;
  return new Command(lexemes, token).call.map((one) => ({ ...one, file, line, column }));
}

export function withDliCalls(source: SourceText): SourceText {
  const isCommand = (token: Token): boolean => commandText(token) !== undefined;
  if (!source.tokens.some(isCommand)) return source;
  const programs: Token[][] = [[]];
  for (const token of source.tokens) {
    if (token.kind === 'word' && token.text === 'PROGRAM-ID') programs.push([]);
    programs.at(-1)?.push(token);
  }
  const tokens = programs.flatMap((own) => (own.some(isCommand) ? withBlock(own) : own));
  return { ...source, tokens: tokens.flatMap((token) => translated(token, source.encoding)) };
}
