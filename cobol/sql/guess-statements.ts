// The dynamic statements of one program, precompiled as if their likely texts stood in its source.

import { UserError } from '../../contracts/user-error.js';
import type { Member } from '../program/application.js';
import type { Catalog, CatalogEntry, CatalogTable } from './catalog.js';
import { hostName } from './embedded.js';
import type { LikelyText } from './likely-texts.js';
import { LikelyTexts } from './likely-texts.js';
import { isMarker, replaceMarkers } from './parameter-markers.js';
import type { Precompiled } from './precompile-statement.js';
import type { SqlAction } from './sql-call.js';
import type { SqlToken } from './tokens.js';
import { allTokens, findKeys, tokenise } from './tokens.js';
import { isSelection, sourceText } from './translate-statement.js';

export interface Guesses {
  /** By the EXECUTE or the OPEN. */
  readonly statements: Map<Precompiled, Precompiled[]>;
  /** The tables, views and sequences that the program has the names of. */
  readonly named: CatalogEntry[];
  /** The tables that a likely text changes, though it cannot be precompiled. */
  readonly changed: { readonly table: CatalogTable; readonly deletes: boolean }[];
}

export interface GuessSetting {
  readonly catalog: Catalog;
  readonly encoding: string;
  /** Statements that a job gives the program to run. */
  readonly given: readonly string[];
  precompile(action: SqlAction): Precompiled;
}

const CHANGE = /^\s*(INSERT|UPDATE|DELETE|MERGE)\s+(?:INTO\s+|FROM\s+)?(?:\S+\s*\.)?(\S*?)(?:[\s(]|$)/i;
const NAMED_FAULTS = ['sql-not-covered', 'sql-table-undefined'];

export function isDynamic({ statement }: Precompiled): boolean {
  return statement.verb === 'execute' || (statement.verb === 'open' && statement.prepared !== undefined);
}

function hasText({ statement }: Precompiled): boolean {
  return statement.verb === 'prepare' || (statement.verb === 'execute' && statement.prepared === undefined);
}

/** The static statement that does what `site` does with this text. Undefined if the text is not for it. */
function asStatic({ action, statement, inputs }: Precompiled, text: readonly SqlToken[]): SqlAction | undefined {
  const hosts = statement.prepared === undefined ? [] : inputs;
  const markers = allTokens(text).filter(isMarker).length;
  if ((markers > 0 && markers !== hosts.length) || isSelection(text) !== (statement.verb === 'open')) return undefined;
  const tokens = replaceMarkers(text, (marker, at) => ({
    ...marker,
    kind: 'host',
    text: hostName(hosts[at]?.item),
    indicator: hosts[at]?.variable.indicator?.name,
  }));
  const { sql } = action;
  if (!sql.cursor?.declared) return { ...action, sql: { ...sql, tokens } };
  const head = sql.cursor.declared.slice(0, findKeys(sql.cursor.declared, 'FOR') + 1);
  const cursor = { ...sql.cursor, declared: [...head, ...tokens] };
  return { ...action, sql: { ...sql, tokens: sql.tokens.slice(0, 2), cursor } };
}

/** `own` are the program's statements. A constant text that Lockstep cannot run is refused here, by name. */
export function guessStatements(member: Member, own: readonly Precompiled[], setting: GuessSetting): Guesses {
  const { catalog, encoding, given } = setting;
  const guesses: Guesses = { statements: new Map(), named: [], changed: [] };
  if (!own.some(isDynamic)) return guesses;
  const likely = new LikelyTexts(member);
  const { words } = likely;
  const aliased = [...catalog.aliases].flatMap(([alias, parts]) => (words.has(alias) ? parts.slice(-1) : []));
  guesses.named.push(
    ...catalog.entries.filter(({ name, fault }) => !fault && (words.has(name) || aliased.includes(name))),
  );

  const textsAt = (source: Precompiled): LikelyText[] => {
    const item = source.inputs[0]?.item;
    const before = own.filter(
      (one) => hasText(one) && one.inputs[0]?.item === item && one.action.from < source.action.from,
    );
    const found = item ? likely.of(item, source.action.from, before.at(-1)?.action.from ?? -1) : [];
    return [...found, ...given.map((text) => ({ text, isExact: true }))];
  };
  const noteUnread = (text: string): void => {
    const [, verb, name = ''] = CHANGE.exec(text) ?? [];
    const table = catalog.table([name.toUpperCase()]);
    const tables = table ? [table] : guesses.named.filter((entry) => entry.kind === 'table');
    if (verb) guesses.changed.push(...tables.map((one) => ({ table: one, deletes: /^DELETE$/i.test(verb) })));
  };
  const guess = (site: Precompiled, { text, isExact }: LikelyText): Precompiled[] => {
    const action = asStatic(site, tokenise(sourceText(text, encoding), site.action.place));
    try {
      return action ? [setting.precompile(action)] : [];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (given.includes(text) || (isExact && NAMED_FAULTS.includes(error.code))) throw error;
      noteUnread(text);
      return [];
    }
  };
  for (const site of own.filter(isDynamic)) {
    const { prepared } = site.statement;
    const sources = own.filter(
      (one) => hasText(one) && (prepared ? one.statement.prepared === prepared : one === site),
    );
    guesses.statements.set(
      site,
      sources.flatMap(textsAt).flatMap((text) => guess(site, text)),
    );
  }
  return guesses;
}
