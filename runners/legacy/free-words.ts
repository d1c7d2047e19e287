import { spawnSync } from 'node:child_process';
import type { EmittedSource } from '../../contracts/program-model.js';

const lists = new Map<string, ReadonlyMap<string, boolean>>();

/** The words that GnuCOBOL reserves for a dialect, each with whether it is implemented. */
function reservedWords(cobc: string, dialect: string): ReadonlyMap<string, boolean> {
  if (!lists.has(dialect)) {
    const { stdout } = spawnSync(cobc, [dialect, '--list-reserved'], { encoding: 'utf8', env: { LANG: 'C' } });
    const rows = [...(stdout ?? '').matchAll(/^([A-Z][A-Z\d-]*)(?= {2}| Yes| No) +(No\b)?/gm)];
    lists.set(dialect, new Map(rows.map(([, word = '', lacks]) => [word, lacks === undefined])));
  }
  return lists.get(dialect) ?? new Map();
}

/**
 * A dialect such as `ibm` also reserves GnuCOBOL's own words, which the real compiler leaves free, and some that it
 * has not implemented. These are the flags that free those of them which the sources define as names.
 */
export function freeWordFlags(cobc: string, flags: readonly string[], sources: readonly EmittedSource[]): string[] {
  const dialect = flags.find((flag) => flag.startsWith('-std=')) ?? '';
  const [lax, strict] = [reservedWords(cobc, dialect), reservedWords(cobc, `${dialect}-strict`)];
  const definitions = /(?:^|\.) +(?:(?:\d\d?|FD|SD) ([A-Z][\w-]*)|([A-Z][\w-]*)(?: SECTION)? \.$)/gm;
  const names = sources.flatMap(({ text }) =>
    [...text.matchAll(definitions)].map(([, item, label]) => item ?? label ?? ''),
  );
  const freed =
    strict.size === 0 ? [] : names.filter((name) => lax.has(name) && !strict.get(name) && !name.startsWith('END-'));
  return [...new Set(freed)].map((name) => `-fnot-reserved=${name}`);
}
