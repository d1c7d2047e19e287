// The order in which the scripts of a folder are run.
import { basename } from 'node:path';

const VERSIONED = /^([VB])(\d[\d._]*?)__.*\.sql$/;
const REPEATABLE = /^R__.*\.sql$/;
/** As in `db/migration/h2/` and `schema-mysql.sql`. */
const OTHER_VENDOR = /(^|\/|(schema|data)-)(h2|hsqldb|derby|mysql|mariadb|oracle|sqlserver|sqlite)(\/|\.sql$)/i;

const byNumbers = new Intl.Collator('en', { numeric: true }).compare;

export function isMigration(path: string): boolean {
  return VERSIONED.test(basename(path)) || REPEATABLE.test(basename(path));
}

function versionOf(path: string): string {
  return (VERSIONED.exec(basename(path))?.[2] ?? '').replaceAll('_', '.');
}

/** On an empty database Flyway runs the latest baseline, the versions after it, and then the repeatable scripts. */
function asFlywayRuns(paths: readonly string[]): string[] {
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(basename(path)));
  const versioned = named(VERSIONED).sort((a, b) => byNumbers(versionOf(a), versionOf(b)));
  const baseline = versioned.findLast((path) => basename(path).startsWith('B'));
  const later = versioned.filter((path) => !baseline || byNumbers(versionOf(path), versionOf(baseline)) > 0);
  const repeatable = named(REPEATABLE).sort((a, b) => (basename(a) < basename(b) ? -1 : 1));
  return [
    ...named(/^beforeMigrate(__.*)?\.sql$/),
    ...(baseline ? [baseline] : []),
    ...later,
    ...repeatable,
    ...named(/^afterMigrate(__.*)?\.sql$/),
  ];
}

/** The files of one folder, by their paths from it, in the order in which they run. Those for another database are left out. */
export function inScriptOrder(all: readonly string[]): string[] {
  const paths = all.filter((path) => !OTHER_VENDOR.test(path));
  if (paths.some(isMigration)) return asFlywayRuns(paths);
  const rank = (path: string): number => Number(!/^schema\b/i.test(basename(path)));
  return paths.sort((a, b) => rank(a) - rank(b) || byNumbers(a, b));
}
