// Regular expressions, as far as characters, classes, groups, alternatives, greedy repeats and anchors go.
import { and, or } from '../../terms/logic.js';
import { decide, isAmong } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Bool } from '../../terms/term.js';
import { type Cells, characterSet } from '../../values/cells.js';

type Node =
  | { readonly kind: 'character'; readonly test: (value: bigint) => bigint }
  | { readonly kind: 'start' | 'end' }
  | { readonly kind: 'row' | 'either'; readonly parts: readonly Node[] }
  | { readonly kind: 'group'; readonly number: number; readonly part: Node }
  | { readonly kind: 'repeat'; readonly part: Node; readonly least: number; readonly most: number };

export interface Regex {
  readonly root: Node;
  readonly groups: number;
}

/** The start and the end of the match, and of each group that took part. */
export type Match = readonly (readonly [number, number] | undefined)[];

const CHARACTER =
  /^(?:\[\^?(?:[^\\[\]&]|\\[^A-Za-z0-9]|\\[dswtnr]|\\x[0-9A-Fa-f]{2})+\]|\\[^A-Za-z0-9]|\\[dDsSwWtnr]|\\x[0-9A-Fa-f]{2}|[^\\[\](){}*+?|^$])/;
const REPEAT = /^(?:[*+?]|\{(\d+)(,(\d*))?\})/;
const WHITE_SPACE = ' \\t\\n\\x0b\\f\\r';

/** JavaScript reads these as Java does, but for white space and the ends of lines. */
function testOf(source: string): (value: bigint) => bigint {
  const own = { '.': '[^\\n\\r\\x85\\u2028\\u2029]', '\\s': `[${WHITE_SPACE}]`, '\\S': `[^${WHITE_SPACE}]` }[source];
  return characterSet(new RegExp(own ?? source.replace(/\\./g, (pair) => (pair === '\\s' ? WHITE_SPACE : pair))));
}

function parse(pattern: string): Regex {
  let rest = pattern;
  let groups = 0;
  const take = (start: RegExp): RegExpExecArray | null => {
    const found = start.exec(rest);
    rest = rest.slice(found?.[0].length ?? 0);
    return found;
  };
  const refuse = (): never => unmodelled(`Pattern ${pattern}`);
  const single = (): Node => {
    if (take(/^\^/)) return { kind: 'start' };
    if (take(/^\$/)) return { kind: 'end' };
    const opening = take(/^\((\?:)?/);
    if (!opening) return { kind: 'character', test: testOf(take(CHARACTER)?.[0] ?? refuse()) };
    const number = opening[1] ? 0 : ++groups;
    const part = alternatives();
    if (!take(/^\)/)) refuse();
    return number ? { kind: 'group', number, part } : part;
  };
  const repeated = (): Node => {
    const part = single();
    const [sign, least, comma, most] = take(REPEAT) ?? [];
    if (!sign) return part;
    if (least === undefined)
      return { kind: 'repeat', part, least: Number(sign === '+'), most: sign === '?' ? 1 : Number.POSITIVE_INFINITY };
    return {
      kind: 'repeat',
      part,
      least: Number(least),
      most: comma ? Number(most || Number.POSITIVE_INFINITY) : Number(least),
    };
  };
  const alternatives = (): Node => {
    const rows: Node[][] = [[]];
    while (rest !== '' && !rest.startsWith(')')) {
      if (take(/^\|/)) rows.push([]);
      else rows.at(-1)?.push(repeated());
    }
    return { kind: 'either', parts: rows.map((parts) => ({ kind: 'row', parts })) };
  };
  const root = alternatives();
  return rest === '' ? { root, groups } : refuse();
}

const parsed = new Map<string, Regex>();

export function regexOf(pattern: string): Regex {
  const regex = parsed.get(pattern) ?? parse(pattern);
  parsed.set(pattern, regex);
  return regex;
}

const endsLine = characterSet(/[\n\r\x85\u2028\u2029]/);

/** `$` also matches before a last line end. */
function isAtAnchor(kind: 'start' | 'end', cells: Cells, at: number): boolean {
  const last = cells.at(-1);
  if (kind === 'end' && last !== undefined && decide(isAmong(last, endsLine))) unmodelled('Pattern $');
  return at === (kind === 'start' ? 0 : cells.length);
}

/** For each place, the condition under which a match so far ends there. */
type Ends = ReadonlyMap<number, Bool>;

function union(all: readonly Ends[]): Ends {
  const ends = new Map<number, Bool>();
  for (const [at, condition] of all.flatMap((one) => [...one]))
    if (condition !== false) ends.set(at, or(ends.get(at) ?? false, condition));
  return ends;
}

function endsAfter(node: Node, starts: Ends, cells: Cells): Ends {
  switch (node.kind) {
    case 'character':
      return union(
        [...starts].map(
          ([at, before]) => new Map([[at + 1, at < cells.length && and(before, isAmong(cells[at] ?? 0n, node.test))]]),
        ),
      );
    case 'row':
      return node.parts.reduce((ends, part) => endsAfter(part, ends, cells), starts);
    case 'either':
      return union(node.parts.map((part) => endsAfter(part, starts, cells)));
    case 'group':
      return endsAfter(node.part, starts, cells);
    case 'repeat': {
      const rounds = [starts];
      const most = Math.min(node.most, node.least + cells.length);
      for (let ends = starts; rounds.length <= most && ends.size > 0; rounds.push(ends))
        ends = endsAfter(node.part, ends, cells);
      return union(rounds.slice(node.least));
    }
    default:
      return new Map([...starts].filter(([at]) => isAtAnchor(node.kind, cells, at)));
  }
}

/** One condition, with no path for each way of matching. */
export function matches({ root }: Regex, cells: Cells): Bool {
  return endsAfter(root, new Map([[0, true]]), cells).get(cells.length) ?? false;
}

export function occursIn({ root }: Regex, cells: Cells): Bool {
  const starts = new Map(Array.from({ length: cells.length + 1 }, (_, at) => [at, true]));
  return or(...endsAfter(root, starts, cells).values());
}

type Then = (at: number, groups: Match) => Match | undefined;

function tryAt(node: Node, cells: Cells, at: number, groups: Match, then: Then): Match | undefined {
  switch (node.kind) {
    case 'character':
      return at < cells.length && decide(isAmong(cells[at] ?? 0n, node.test)) ? then(at + 1, groups) : undefined;
    case 'row':
      return node.parts.reduceRight<Then>((next, part) => (from, own) => tryAt(part, cells, from, own, next), then)(
        at,
        groups,
      );
    case 'either':
      return node.parts.reduce<Match | undefined>(
        (found, part) => found ?? tryAt(part, cells, at, groups, then),
        undefined,
      );
    case 'group':
      return tryAt(node.part, cells, at, groups, (end, own) => then(end, own.with(node.number, [at, end])));
    case 'repeat': {
      const fewer = { ...node, least: node.least - 1, most: node.most - 1 };
      const again: Then = (end, own) => (end === at ? unmodelled('Pattern') : tryAt(fewer, cells, end, own, then));
      const longer = node.most > 0 ? tryAt(node.part, cells, at, groups, again) : undefined;
      return longer ?? (node.least > 0 ? undefined : then(at, groups));
    }
    default:
      return isAtAnchor(node.kind, cells, at) ? then(at, groups) : undefined;
  }
}

/** The first match from a place on, or with `isWhole` that of the whole text, with a path for each. */
export function find({ root, groups }: Regex, cells: Cells, from: number, isWhole = false): Match | undefined {
  const none: Match = new Array(groups + 1).fill(undefined);
  for (let start = from; start <= (isWhole ? 0 : cells.length); start++) {
    const found = tryAt(root, cells, start, none, (end, own) =>
      isWhole && end < cells.length ? undefined : own.with(0, [start, end]),
    );
    if (found) return found;
  }
  return undefined;
}

export function* findAll(regex: Regex, cells: Cells): Generator<Match> {
  for (let found = find(regex, cells, 0); found?.[0]; ) {
    const [start, end] = found[0];
    yield found;
    found = find(regex, cells, end + Number(end === start));
  }
}
