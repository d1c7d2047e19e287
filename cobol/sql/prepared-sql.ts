// Translates the text of a dynamic statement while a case runs.

import type { SqlStatement } from '../../contracts/database.js';
import { UserError } from '../../contracts/user-error.js';
import { codePage } from '../../records/code-page.js';
import type { ProgramDialect } from '../program/dialect.js';
import type { CatalogEntry, CatalogTable } from './catalog.js';
import { Catalog } from './catalog.js';
import type { Schema } from './describe-statement.js';
import { describeStatement } from './describe-statement.js';
import { parameter } from './host-variables.js';
import { replaceMarkers } from './parameter-markers.js';
import type { Term } from './term.js';
import type { SqlToken } from './tokens.js';
import { allTokens, findKeys, tokenise } from './tokens.js';
import type { Bind, OwnParts } from './translate-statement.js';
import { controlOf, isChange, isSelection, StatementTranslator, settingOf, sourceText } from './translate-statement.js';

/** All that the translation depends on. The model holds it as JSON. */
interface Stored {
  readonly entries: CatalogEntry[];
  readonly aliases: [string, readonly string[]][];
  /** By entry. */
  readonly dds: string[];
  readonly changed: string[];
  readonly encoding: string;
  readonly dialect: ProgramDialect;
}

export function storeSchema(
  schema: Schema,
  changed: readonly CatalogTable[],
  encoding: string,
  dialect: ProgramDialect,
): string {
  const stored: Stored = {
    // The tables exist by then, so a text may no longer settle their qualifiers.
    entries: schema.entries.map((entry) => ({ ...entry, schema: entry.schema ?? '' })),
    aliases: [...schema.setting.catalog.aliases],
    dds: schema.entries.map((entry) => (entry.kind === 'table' ? schema.ddOf(entry) : '')),
    changed: changed.map((table) => schema.ddOf(table)),
    encoding,
    dialect,
  };
  return JSON.stringify(stored);
}

/** What PREPARE learns of a text. */
export interface Outline {
  readonly isQuery: boolean;
  readonly markers: number;
}

const NOWHERE = { file: '', line: 0 };
const ANY_CURSOR = { hold: false, key_columns: 0 };

/** The tokeniser closes a bracket that is left open, and Db2 does not. */
function isWhole(text: string, tokens: readonly SqlToken[]): boolean {
  const bare = text.replace(/'[^']*'|"[^"]*"|--.*|\/\*[\s\S]*?\*\//g, '');
  const isBalanced = bare.split('(').length === bare.split(')').length;
  return isBalanced && allTokens(tokens).every(({ kind }) => kind !== 'host') && findKeys(tokens, 'CURRENT', 'OF') < 0;
}

export class PreparedSql {
  private readonly stored: Stored;
  private readonly schema: Schema;

  constructor(json: string) {
    this.stored = JSON.parse(json);
    const { entries, aliases, dds, encoding, dialect } = this.stored;
    const catalog = new Catalog();
    catalog.entries.push(...entries);
    for (const [alias, parts] of aliases) catalog.aliases.set(alias, parts);
    this.schema = {
      setting: settingOf(catalog, encoding, dialect),
      entries,
      isEbcdic: dialect.collation === 'ebcdic',
      ddOf: (table) => dds[entries.indexOf(table)] ?? '',
    };
  }

  /** Undefined if Db2 may refuse the text, or Lockstep cannot run it. With no `site`, the markers have no types. */
  private translate(bytes: string, site?: SqlStatement): (Outline & { parts: OwnParts }) | undefined {
    const { encoding, changed } = this.stored;
    const text = sourceText(bytes, encoding);
    const tokens = tokenise(text, NOWHERE);
    const isSpeltAlike = codePage(encoding).encode(text)?.toString('latin1') === bytes;
    if (!isSpeltAlike || !isWhole(text, tokens)) return undefined;
    const terms = new Map<SqlToken, Term>();
    const bind: Bind = (given) => ({
      terms,
      tokens: replaceMarkers(given, (marker, input) => {
        const token: SqlToken = { ...marker, kind: 'host' };
        const field = site?.inputs[input]?.value;
        terms.set(token, { input, isMarker: true, ...(field ? parameter(input + 1, field) : { sql: 'NULL' }) });
        return token;
      }),
    });
    const translator = new StatementTranslator(this.schema.setting, bind, NOWHERE);
    const isQuery = isSelection(tokens);
    const read = (): OwnParts => {
      if (isQuery) return translator.opening(tokens, site?.cursor ?? ANY_CURSOR);
      return isChange(tokens) ? translator.changing(tokens) : controlOf(tokens, NOWHERE);
    };
    try {
      const own = read();
      const translated = translator.parts(tokens);
      const described = describeStatement(translated, this.schema);
      // A table that the model takes to be only read would not be compared as it should.
      if (described.changes && !changed.includes(described.changes.table)) return undefined;
      const parts = { ...own, ...described, constants: translated.translator.constants };
      return { isQuery, markers: terms.size, parts };
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  /** `bytes` has one character for each byte of the text. */
  outline(bytes: string): Outline | undefined {
    return this.translate(bytes);
  }

  /** The statement that an EXECUTE or an OPEN runs with this text. */
  statementAt(site: SqlStatement, bytes: string): SqlStatement | undefined {
    const { parts, markers } = this.translate(bytes, site) ?? {};
    return (
      parts && { ...site, ...parts, inputs: site.inputs.slice(0, markers), prepared: site.cursor && site.prepared }
    );
  }
}
