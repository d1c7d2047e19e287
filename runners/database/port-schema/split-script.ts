/** One statement of a script, and the line on which it starts. */
export interface ScriptStatement {
  readonly text: string;
  readonly line: number;
}

const QUOTED = [
  String.raw`\b[Ee]'(?:[^'\\]|\\[^]|'')*'`,
  "'[^']*'",
  '"[^"]*"',
  String.raw`(?<![\w$])(?<tag>\$(?:[A-Za-z_]\w*)?\$)[^]*?\k<tag>`,
].join('|');
const COMMENT = String.raw`--.*|/\*[^]*?\*/|^[ \t]*\\.*`;
/** Liquibase and other tools also take a slash or GO on a line of its own, and start a statement at each change set. */
const END = String.raw`;|^[ \t]*(?:/|GO)[ \t]*$|^--[ \t]*changeset\b.*`;
const TOKEN = new RegExp(`${QUOTED}|(?<end>${END})|(?<comment>${COMMENT})`, 'gm');

const lineFeedsIn = (text: string): number => text.split('\n').length - 1;

/** A change set of Liquibase may name the databases that it is for, or with `!` those that it is not for. */
export function isForPostgres(dbms: string | undefined): boolean {
  const listed = (dbms ?? 'all').toLowerCase().split(/\s*,\s*/);
  if (listed.includes('!postgresql')) return false;
  return listed.some((name) => name === 'postgresql' || name === 'all' || name.startsWith('!'));
}

/** The statements of a script for PostgreSQL, without comments and psql's own commands. */
export function splitScript(script: string): ScriptStatement[] {
  const statements: ScriptStatement[] = [];
  let text = '';
  let line = 1;
  let from = 0;
  let applies = true;
  const finish = (): void => {
    const start = line + lineFeedsIn(text.slice(0, text.length - text.trimStart().length));
    if (applies && text.trim() !== '') statements.push({ text: text.trim(), line: start });
    line += lineFeedsIn(text);
    text = '';
  };
  for (const { 0: token, index, groups = {} } of script.matchAll(TOKEN)) {
    text += script.slice(from, index);
    from = index + token.length;
    if (groups.comment !== undefined) text += ` ${'\n'.repeat(lineFeedsIn(token))}`;
    else if (groups.end === undefined) text += token;
    else finish();
    if (groups.end?.startsWith('--')) applies = isForPostgres(/\bdbms:(\S+)/.exec(token)?.[1]);
  }
  text += script.slice(from);
  finish();
  return statements;
}
