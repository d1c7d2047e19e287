// What IBM's translator adds to a program before it is compiled, but for the commands themselves.
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { Token } from '../source/token.js';
import { conditionNumber, valueNumber } from './conditions.js';

/** The text of the token that starts a command. Its options and END-EXEC follow as tokens of their own. */
export const EXEC_CICS = 'EXEC CICS';
export const EIB = 'DFHEIBLK';
export const COMMAREA = 'DFHCOMMAREA';

const keyOf = (token: Token | undefined): string => (token && token.kind !== 'string' ? token.text : '');

/** Tokens of Lockstep's own, at the place of one of the user's. */
function wordsAt({ file, line, column }: Token, text: string): Token[] {
  return text.split(' ').map((word) => {
    const plain = /^\d+$/.test(word) ? 'number' : 'word';
    const kind = ({ '.': 'period', '(': 'symbol', ')': 'symbol', 'X(1)': 'picture' } as const)[word] ?? plain;
    return { kind, text: word, file, line, column };
  });
}

function indexOf(tokens: readonly Token[], ...keys: string[]): number {
  return tokens.findIndex((_, at) => keys.every((key, ahead) => keyOf(tokens[at + ahead]) === key));
}

function declares(tokens: readonly Token[], name: string): boolean {
  return tokens.some((token, at) => keyOf(token) === name && tokens[at - 1]?.kind === 'number');
}

/** A program with no command is still translated if it takes the EIB or its COMMAREA for granted. */
function needsTranslating(tokens: readonly Token[]): boolean {
  if (tokens.some(({ kind, text }) => kind === 'exec' && text === EXEC_CICS)) return true;
  if (indexOf(tokens, 'EIBCALEN') >= 0 && !declares(tokens, 'EIBCALEN')) return true;
  const linkage = indexOf(tokens, COMMAREA) < 0 ? -1 : indexOf(tokens, 'LINKAGE', 'SECTION');
  return linkage >= 0 && declares(tokens.slice(linkage), COMMAREA) && indexOf(tokens, 'DIVISION', 'USING') < 0;
}

function withConstants(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    const name = keyOf(tokens[at + 2]);
    const isConstant = /^DFH(RESP|VALUE)$/.test(keyOf(token)) && keyOf(tokens[at + 1]) === '(';
    if (!isConstant) {
      result.push(token);
      continue;
    }
    const number = token.text === 'DFHRESP' ? conditionNumber(name) : valueNumber(name);
    if (number === undefined) throw new UserError(reason('cics-condition-unknown', { name }), token);
    result.push(...wordsAt(token, String(number)));
    at += 3;
  }
  return result;
}

/** A map that is named by a literal needs no FROM or INTO. */
function defaultArea(command: readonly Token[]): string | undefined {
  const keys = command.map(keyOf);
  const map = keys.includes('MAP') ? command[keys.indexOf('MAP') + 2] : undefined;
  if (map?.kind !== 'string' || keys.some((key) => /^(FROM|INTO|SET|MAPONLY)$/.test(key))) return undefined;
  const name = map.text.trim().toUpperCase();
  return keys[1] === 'SEND' ? `FROM ( ${name}O )` : `INTO ( ${name}I )`;
}

function withDefaultAreas(tokens: readonly Token[]): Token[] {
  let start = 0;
  return tokens.flatMap((token, at) => {
    if (token.kind === 'exec') start = at;
    const area = keyOf(token) === 'END-EXEC' ? defaultArea(tokens.slice(start, at)) : undefined;
    return area ? [...wordsAt(token, area), token] : [token];
  });
}

/** Programs count on a symbolic map that starts as nulls, as CICS most often gives it. GnuCOBOL would start it as spaces. */
function withNullMaps(storage: readonly Token[]): Token[] {
  const redefined = storage.flatMap((token, at) => {
    const [output, input] = [keyOf(storage[at - 1]), keyOf(storage[at + 1])];
    return keyOf(token) === 'REDEFINES' && input.endsWith('I') && output === `${input.slice(0, -1)}O` ? [input] : [];
  });
  return storage.flatMap((token, at) => {
    const isMap = redefined.includes(keyOf(token)) && Number(keyOf(storage[at - 1])) === 1;
    if (!isMap || keyOf(storage[at + 1]) !== '.') return [token];
    const end = storage.findIndex(
      (other, later) => later > at && keyOf(other) === 'REDEFINES' && keyOf(storage[later + 1]) === token.text,
    );
    const hasValue = storage.slice(at, end).some((other) => keyOf(other) === 'VALUE');
    return hasValue ? [token] : [token, ...wordsAt(token, 'VALUE LOW-VALUES')];
  });
}

/** A COMMAREA that is declared as 1 TO n bytes long is passed on even by a task that was given none. */
function withEmptyAllowed(linkage: readonly Token[]): Token[] {
  return linkage.map((token, at) => {
    const clause =
      keyOf(linkage[at - 1]) === 'OCCURS'
        ? linkage
            .slice(at, at + 7)
            .map(keyOf)
            .join(' ')
        : '';
    return /^1 TO \d+ (TIMES )?DEPENDING (ON )?EIBCALEN\b/.test(clause) ? { ...token, text: '0' } : token;
  });
}

/** One program, with the EIB and a COMMAREA as its first two parameters. */
function translated(tokens: readonly Token[], eib: readonly Token[]): Token[] {
  const procedure = indexOf(tokens, 'PROCEDURE', 'DIVISION');
  const place = tokens[procedure];
  if (!place) return [...tokens];
  const data = tokens.slice(0, procedure);
  const linkage = indexOf(data, 'LINKAGE', 'SECTION');
  const headers = `${indexOf(data, 'DATA', 'DIVISION') < 0 ? 'DATA DIVISION . ' : ''}LINKAGE SECTION .`;
  const own = linkage < 0 ? [] : data.slice(linkage + 3);
  const rest = tokens.slice(procedure + 2);
  const header = rest.slice(0, indexOf(rest, '.'));
  const others = header.filter((token) => !['USING', EIB, COMMAREA].includes(keyOf(token)));
  return [
    ...withNullMaps(linkage < 0 ? data : data.slice(0, linkage)),
    ...(linkage < 0 ? wordsAt(place, headers) : data.slice(linkage, linkage + 3)),
    ...(declares(data, EIB) ? [] : eib),
    ...(declares(data, COMMAREA) ? [] : wordsAt(place, `01 ${COMMAREA} PIC X(1) .`)),
    ...withEmptyAllowed(own),
    ...tokens.slice(procedure, procedure + 2),
    ...wordsAt(place, `USING ${EIB} ${COMMAREA}`),
    ...others,
    ...withDefaultAreas(rest.slice(header.length)),
  ];
}

/** The tokens as they are if no program among them is for CICS. `readEib` gives those of the EIB's declaration. */
export function translateTokens(given: Token[], readEib: () => Token[]): Token[] {
  if (!needsTranslating(given)) return given;
  const tokens = withConstants(given);
  const starts = tokens.flatMap((token, at) => (keyOf(token) === 'PROGRAM-ID' ? [at] : []));
  const eib = readEib();
  return [0, ...starts].flatMap((start, at) => translated(tokens.slice(start, starts[at]), eib));
}
