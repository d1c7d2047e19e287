import { basename, dirname, extname, relative, sep } from 'node:path';
import { reason } from '../../contracts/reason.js';
import { type Place, UserError } from '../../contracts/user-error.js';
import type { MapSet } from '../cics/map-set.js';
import { hasCobolExtension } from './classify-file.js';
import { type FileWords, readWords } from './read-words.js';
import { isSupplied, standInFor, suppliedName } from './stand-ins.js';

const fold = (name: string) => name.normalize().toUpperCase();
const stem = (path: string) => basename(path, extname(path));

/** The files that COPY may name. Each is read once, however many programs copy it. */
export class CopyLibrary {
  private readonly byName = new Map<string, string[]>();
  private readonly cache = new Map<string, FileWords>();

  constructor(
    files: readonly string[],
    readonly root: string,
    /** The files that may be BMS sources. It is called only if one is looked for. */
    private readonly findMaps = (): readonly string[] => files.filter((path) => !hasCobolExtension(path)),
  ) {
    for (const path of new Set(files)) {
      // A member downloaded from a partitioned data set may be called HLQ.COPYLIB(NAME).
      const member = /\(([^()]+)\)/.exec(basename(path))?.[1];
      for (const name of new Set([basename(path), stem(path), member ?? stem(path)].map(fold))) {
        this.byName.set(name, [...(this.byName.get(name) ?? []), path]);
      }
    }
  }

  /** How places and messages call a file. */
  nameOf(path: string): string {
    return isSupplied(path) ? suppliedName(path) : relative(this.root, path);
  }

  read(path: string): FileWords {
    let words = this.cache.get(path);
    if (!words) {
      words = readWords(path, this.nameOf(path));
      this.cache.set(path, words);
    }
    return words;
  }

  /** Undefined if it is no BMS source, or cannot be read. */
  private mapSetIn(path: string): MapSet | undefined {
    return this.isReadable(path) ? this.read(path).mapSet : undefined;
  }

  /** The BMS source of a map set, or else of a map, that has this name. One that cannot be read goes by its file's. */
  findMapSet(name: string): string | undefined {
    const paths = this.findMaps();
    return (
      paths.find((path) => this.mapSetIn(path)?.name === fold(name)) ??
      paths.find((path) => fold(stem(path)) === fold(name) && (this.mapSetIn(path) || !this.isReadable(path))) ??
      paths.find((path) => this.mapSetIn(path)?.maps.some((map) => map.name === fold(name)))
    );
  }

  /** The file for `COPY name OF folder`, where `chain` runs from the program to the file that has the statement. */
  find(name: string, folder: string | undefined, chain: readonly string[], place: Place): string | undefined {
    const written = name.replaceAll('\\', '/');
    const named = this.byName.get(fold(basename(written))) ?? this.byName.get(fold(stem(written))) ?? [];
    // A program is often named after its record's copybook, and is never its own copybook.
    let found = named.filter((path) => path !== chain[0] || !this.isProgram(path));
    if (found.length <= 1) return found[0] ?? standInFor(name, 'cpy') ?? this.findMapSet(name);

    const library = fold(basename(folder?.replaceAll('\\', '/') ?? dirname(written)));
    const keepBest = (score: (path: string) => number | boolean) => {
      const best = Math.max(...found.map((path) => Number(score(path))));
      found = found.filter((path) => Number(score(path)) === best);
    };
    keepBest((path) => this.isReadable(path));
    keepBest((path) => !this.isProgram(path));
    keepBest((path) => !this.mapSetIn(path));
    keepBest((path) =>
      fold(dirname(this.nameOf(path)))
        .split(/[\\/.]/)
        .includes(library),
    );
    keepBest((path) => !chain.includes(path));
    for (const includer of chain.toReversed()) keepBest((path) => sharedFolders(path, includer));

    const [first = '', ...others] = found;
    const rival = others.find((path) => !this.sameText(first, path));
    if (rival === undefined) return first;
    throw new UserError(
      reason('copybook-ambiguous', { name, first: this.nameOf(first), second: this.nameOf(rival) }),
      place,
    );
  }

  private isReadable(path: string): boolean {
    try {
      this.read(path);
      return true;
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  }

  private isProgram(path: string): boolean {
    return (
      this.isReadable(path) &&
      this.read(path)
        .words.slice(0, 20)
        .some(({ key }) => key === 'PROGRAM-ID')
    );
  }

  private sameText(a: string, b: string): boolean {
    const directives = (path: string): string =>
      JSON.stringify(this.read(path).directives.map(({ verb, operand }) => [verb, operand]));
    if (directives(a) !== directives(b)) return false;
    const [first, second] = [this.read(a).words, this.read(b).words];
    return first.length === second.length && first.every((word, index) => word.key === second[index]?.key);
  }
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [dirname(a).split(sep), dirname(b).split(sep)];
  const differs = first.findIndex((folder, index) => folder !== second[index]);
  return differs < 0 ? first.length : differs;
}
