import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import type { Reason } from '../../contracts/reason.js';
import { fileFault } from '../../system/file-fault.js';
import { isCsd } from '../cics/read-csd.js';
import { classifyFile, type FileKind, hasCobolExtension } from './classify-file.js';
import { NOT_TEXT } from './read-words.js';
import { splitSource } from './source-encoding.js';

export type FoundFiles = Record<FileKind, string[]> & { unreadable: { path: string; reason: Reason }[] };

/** A short start is enough for most files; the long one is for a source that opens with years of change history. */
const HEAD_SIZES = [16_000, 1_600_000];
const OTHER_LANGUAGE =
  /^\.(?:java|class|jar|[cm]?[jt]s|json|ya?ml|xml|html?|css|py|sh|bat|csv|png|jpe?g|gif|svg|pdf|zip|gz|so|o)$/i;

/** Sorts the files under `folders` by what they hold. Paths come back absolute and in order. */
export function findFiles(folders: readonly string[], exclude: readonly string[]): FoundFiles {
  const found: FoundFiles = { programs: [], copybooks: [], jcl: [], designs: [], maps: [], csd: [], unreadable: [] };
  const excluded = new Set(exclude.map((path) => resolve(path)));
  const seen = new Set<string>();
  const links: string[] = [];

  const visit = (path: string, named: boolean): void => {
    try {
      const stats = statSync(path);
      const real = realpathSync.native(path);
      if (seen.has(real) || (!named && (excluded.has(path) || excluded.has(real)))) return;
      seen.add(real);
      if (stats.isFile() && !OTHER_LANGUAGE.test(extname(path))) sort(path, stats.size, found);
      if (!stats.isDirectory()) return;
      const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
      for (const entry of entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')) {
        if (entry.isSymbolicLink()) links.push(join(path, entry.name));
        else visit(join(path, entry.name), false);
      }
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      const isFolder = error.syscall === 'scandir';
      if (named || isFolder || hasCobolExtension(path)) found.unreadable.push({ path, reason: fileFault(error) });
    }
  };
  for (const folder of folders) visit(resolve(folder), true);
  // Links come last, so that a file that can be reached both ways is known by its own path.
  for (const link of links) visit(link, false);

  for (const paths of [found.programs, found.copybooks, found.jcl, found.designs, found.maps, found.csd]) paths.sort();
  found.unreadable.sort((a, b) => (a.path < b.path ? -1 : 1));
  return found;
}

function sort(path: string, size: number, found: FoundFiles): void {
  let kind: FileKind | undefined;
  for (const length of HEAD_SIZES) {
    const source = splitSource(readHead(path, Math.min(size, length)));
    if (!source) {
      if (hasCobolExtension(path)) found.unreadable.push({ path, reason: NOT_TEXT });
      return;
    }
    kind = classifyFile(path, source);
    if (kind === 'jcl' && isCsd(source.lines)) found.csd.push(path);
    const comments = source.lines.filter((line) => /^(?:.{6}[*/]|\s*\*|\/\/\*|#)/.test(line)).length;
    if (size <= length || (kind && kind !== 'copybooks') || comments * 2 < source.lines.length) break;
  }
  if (kind) found[kind].push(path);
}

function readHead(path: string, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const head = Buffer.allocUnsafe(length);
    return head.subarray(0, readSync(descriptor, head, 0, length, 0));
  } finally {
    closeSync(descriptor);
  }
}
