// The methods that take a regular expression.

import { equal } from '../../terms/logic.js';
import { decide, isAmong, simplifyCondition, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import { type Cells, cellsOf, characterSet, SPACE } from '../../values/cells.js';
import { fail, JArray, JavaObject, JString, type Models, Plain, type Value } from '../objects.js';
import { allCells, fixedText, type Text, withoutTrailing } from '../text.js';
import { find, findAll, type Match, matches, type Regex, regexOf } from './regex.js';
import { show } from './show.js';

const compile = ({ text }: JString): Regex => regexOf(fixedText(text, 'Pattern'));
const cellsIn = (value: Value): Cells => allCells(show(value ?? fail('NullPointerException')));
const isWhiteSpace = characterSet(/[ \t\n\v\f\r]/);

function split(regex: Regex, cells: Cells, limit: number): JArray {
  const parts: Cells[] = [];
  let start = 0;
  for (const [[from, to] = [0, 0]] of limit === 1 ? [] : findAll(regex, cells)) {
    if (to > 0) parts.push(cells.slice(start, from));
    start = to;
    if (parts.length === limit - 1 && limit > 0) break;
  }
  const isSplit = start > 0;
  parts.push(cells.slice(start));
  while (isSplit && limit === 0 && parts.at(-1)?.length === 0) parts.pop();
  return new JArray(
    'String[]',
    parts.map((part) => new JString(part)),
  );
}

function replace(regex: Regex, cells: Cells, by: JString, isOnce: boolean): Text {
  const pieces = fixedText(by.text, 'replaceAll').match(/\\.|\$\d+|./gs) ?? [];
  const result: Int[] = [];
  let start = 0;
  for (const match of findAll(regex, cells)) {
    const [from, to] = match[0] ?? [0, 0];
    result.push(...cells.slice(start, from));
    for (const piece of pieces) {
      const group = /^\$\d$/.test(piece) ? Number(piece[1]) : undefined;
      if (piece === '\\' || (piece[0] === '$' && (group ?? 10) > regex.groups)) unmodelled('replaceAll');
      result.push(...(group === undefined ? cellsOf(piece.slice(-1)) : cells.slice(...(match[group] ?? [0, 0]))));
    }
    start = to;
    if (isOnce) break;
  }
  return [...result, ...cells.slice(start)];
}

/** Ports often trim with a pattern. */
function replacing(isOnce: boolean) {
  return (own: JString, pattern: JString, by: JString): Text => {
    const [, trimmed] = /^( |\\s)\+\$$/.exec(fixedText(pattern.text, 'Pattern')) ?? [];
    const isCut = (cell: Int) => (trimmed === ' ' ? equal(cell, SPACE) : isAmong(cell, isWhiteSpace));
    const cells = allCells(own.text);
    const isOneLine = simplifyCondition(matches(regexOf('.*'), cells.slice(-2))) === true;
    return trimmed && by.text.length === 0 && isOneLine
      ? withoutTrailing(cells, isCut)
      : replace(compile(pattern), cells, by, isOnce);
  };
}

class Matcher extends JavaObject {
  readonly type = 'Matcher';
  /** It is worked out only if a group is asked for. */
  last?: () => Match | undefined;
  hasFailed = false;

  constructor(
    readonly regex: Regex,
    readonly cells: Cells,
  ) {
    super();
  }

  span(group: Int = 0n): readonly [number, number] | undefined {
    const match = this.last?.() ?? fail('IllegalStateException');
    return small(group) in match ? match[small(group)] : fail('IndexOutOfBoundsException');
  }
}

export const PATTERNS: Models = {
  String: {
    'matches(String)': (own: JString, pattern: JString) => matches(compile(pattern), allCells(own.text)),
    'split(String) | split(String,int)': (own: JString, pattern: JString, limit: Int = 0n) =>
      split(compile(pattern), allCells(own.text), small(limit)),
    'replaceAll(String,String)': replacing(false),
    'replaceFirst(String,String)': replacing(true),
  },
  Pattern: {
    'compile(String)': (pattern: JString) => new Plain('Pattern', compile(pattern)),
    'matches(String,CharSequence)': (pattern: JString, text: Value) => matches(compile(pattern), cellsIn(text)),
    'matcher(CharSequence)': (own: Plain<Regex>, text: Value) => new Matcher(own.content, cellsIn(text)),
    'split(CharSequence) | split(CharSequence,int)': (own: Plain<Regex>, text: Value, limit: Int = 0n) =>
      split(own.content, cellsIn(text), small(limit)),
  },
  Matcher: {
    'matches()'(own: Matcher) {
      const isMatch = decide(matches(own.regex, own.cells));
      own.last = () => (isMatch ? find(own.regex, own.cells, 0, true) : undefined);
      own.hasFailed = !isMatch;
      return isMatch;
    },
    'find()'(own: Matcher) {
      if (own.hasFailed) unmodelled('Matcher.find()');
      const [start = -1, end = 0] = own.last?.()?.[0] ?? [];
      const found = find(own.regex, own.cells, end + Number(end === start));
      own.last = () => found;
      own.hasFailed = !found;
      return found !== undefined;
    },
    'group() | group(int)'(own: Matcher, group?: Int) {
      const span = own.span(group);
      return span ? own.cells.slice(...span) : null;
    },
    'start()': (own: Matcher) => own.span()?.[0],
    'end()': (own: Matcher) => own.span()?.[1],
  },
};
