// What the mappings of a port's files need to know of the port itself.

import { resolve } from 'node:path';
import type { DataItem } from '../cobol/data/data-item.js';
import { nestedFields } from '../cobol/data/nested-fields.js';
import { readCopybook } from '../cobol/data/read-copybook.js';
import { CommandError } from '../contracts/command-error.js';
import type { TargetConfig } from '../contracts/config.js';
import type { PortFacts } from '../contracts/mapping-config.js';
import { isMapped } from '../records/mappings/open-mapping.js';
import { nameParts } from '../records/mappings/pair-names.js';
import { stem } from '../records/name-words.js';
import { readInput } from '../system/input-files.js';
import { memoised } from './memoised.js';

const SOURCE = /\.(java|kt|scala|groovy|py|[cm]?[jt]s|rb|go|cs|rs|php|pl|sh|awk|jq)$/;
const NOT_ITS_OWN = /[\\/](node_modules|\.venv|venv|site-packages)[\\/]/;
const COMMENT = /^\s*(\/\/|\/?\*|#).*$/gm;
/** One name in quotes, or several with delimiters between them. */
const NAMES_IN_QUOTES = /(?<=["'])[\p{L}_][\p{L}\d_-]*(?:(?:[,;|]|\\t)[\p{L}_][\p{L}\d_-]*)*(?=(?:\\n)?\\?["'])/gu;
const IDENTIFIER = /[\p{L}_][\p{L}\d_]*/gu;

const textOf = (path: string): string => readInput(path).toString();

/** The words of a port's sources of which each part is also in a name of the COBOL's. */
export function wordsIn(sources: readonly string[], cobol: string): Pick<PortFacts, 'literals' | 'identifiers'> {
  const words = [...new Set(cobol.toUpperCase().match(/\p{L}+/gu))].map((word) => word.toLowerCase());
  const known = new Set([...words, ...words.map(stem)]);
  const isKnown = (part: string): boolean => /^\d/.test(part) || known.has(part) || known.has(stem(part));
  const isAlike = memoised((word) => nameParts(word).every(isKnown));
  const code = sources.map((source) => source.replace(COMMENT, ''));
  const literals = code.flatMap((text) => text.match(NAMES_IN_QUOTES) ?? []).flatMap((text) => text.split(/[,;|]|\\t/));
  const identifiers = new Set(code.flatMap((text) => text.match(IDENTIFIER) ?? []));
  return { literals: literals.filter(isAlike), identifiers: [...identifiers].filter(isAlike) };
}

/** The first of a port's sources that has JMS messages pushed to it. */
export function listenerIn(paths: readonly string[]): string | undefined {
  const listens = (path: string): boolean =>
    /\bsetMessageListener\b|@JmsListener\b/.test(textOf(path).replace(COMMENT, ''));
  return paths.filter((path) => SOURCE.test(path)).find(listens);
}

function descendants(item: DataItem): DataItem[] {
  return item.children.flatMap((child) => [child, ...descendants(child)]);
}

/** Each record, and the same with each item that redefines another in its place. */
function layoutsIn(path: string): PortFacts['copybooks'][string] {
  const records = readCopybook(path, [], { mainframe: true, decimalComma: false, currency: '$' });
  return records.flatMap((record) => {
    const all = descendants(record);
    const table = all.find(({ occurs }) => occurs?.dependingOn);
    if (table && all.some(({ offset }) => offset >= table.offset + table.size * (table.occurs?.max ?? 1)))
      throw new CommandError(
        `items follow ${table.name}, which depends on a counter. A port's own layout may have such a table only at its end`,
        table.place,
      );
    const views = all
      .filter(({ redefines }) => redefines)
      .map((view) => {
        const around = all.filter((other) => other.redefines && descendants(other).includes(view));
        return [...around, view];
      });
    return [[], ...views].map((own) =>
      nestedFields(record, own).map((field) => ({ ...field, within: [...(field.within ?? [])] })),
    );
  });
}

/** The target with its facts, if it has a mapping. `portFiles` gives the files that the port can reach. */
export function withPortFacts(
  target: TargetConfig,
  base: string,
  cobolFiles: readonly string[],
  portFiles: () => readonly string[],
): TargetConfig {
  const mapped = Object.values(target.files ?? {}).filter((settings) => isMapped(settings) && !settings.table);
  if (mapped.length === 0) return target;
  const needsNames = mapped.some(
    ({ format, header, port_fields }) => format && !port_fields && (format !== 'csv' || header),
  );
  const sources = needsNames ? portFiles().filter((path) => SOURCE.test(path) && !NOT_ITS_OWN.test(path)) : [];
  const words = wordsIn(sources.map(textOf), needsNames ? cobolFiles.map(textOf).join('\n') : '');
  const paths = mapped.flatMap(({ copybook }) => copybook ?? []);
  const copybooks = Object.fromEntries(paths.map((path) => [path, layoutsIn(resolve(base, path))]));
  return { ...target, facts: { ...words, copybooks } };
}
