import { isAbsolute, resolve } from 'node:path';
import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY, structuredPatch } from 'diff';
import type { Texts } from '../../java/java-workbench.js';
import type { CodePage } from '../../records/code-page.js';
import { readInput } from '../../system/input-files.js';
import { pageOfSource } from '../port-lines/port-lab.js';

const CONTEXT = 3;

interface ChangedFile {
  readonly file: string;
  readonly path: string;
  readonly page: CodePage;
  readonly original: Buffer;
  readonly before: string;
  readonly after: string;
}

function diffOf({ file, before, after }: ChangedFile): string {
  const options = { context: CONTEXT, headerOptions: FILE_HEADERS_ONLY };
  // The tab that comes before a header tells `patch` where a name with spaces ends.
  const header = file.includes(' ') ? '' : undefined;
  return createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, header, header, options);
}

/** New texts for some sources of a port. Each keeps its encoding. */
export class SourceChange {
  readonly files: readonly ChangedFile[];

  constructor(
    readonly root: string,
    readonly texts: Texts,
  ) {
    const files = [...texts].map(([file, after]) => {
      const path = resolve(root, file);
      const original = readInput(path);
      const page = pageOfSource(original);
      return { file, path, page, original, before: page.decode(original), after };
    });
    this.files = files.filter(({ before, after }) => before !== after);
  }

  /** A file that `patch -p1` could not reach, or whose other bytes would not stay as they are. */
  get unwritable(): string | undefined {
    const isKept = ({ page, before, after, original }: ChangedFile): boolean =>
      page.encode(before)?.equals(original) === true && page.encode(after) !== undefined;
    return this.files.find((one) => one.file.startsWith('../') || isAbsolute(one.file) || !isKept(one))?.file;
  }

  /** By whole path. */
  get bytes(): Map<string, Buffer> {
    return new Map(this.files.map(({ path, page, after, original }) => [path, page.encode(after) ?? original]));
  }

  /** A unified diff, for people. */
  get diff(): string {
    return this.files.map(diffOf).join('');
  }

  /** The same for `patch -p1`, in the encoding of each source. */
  get patch(): Buffer {
    return Buffer.concat(this.files.map((one) => one.page.encode(diffOf(one)) ?? Buffer.alloc(0)));
  }

  /** With another change made on top of it. Undefined if the two touch the same lines. */
  with(other: SourceChange): SourceChange | undefined {
    const texts = new Map(this.texts);
    for (const { file, before, after } of other.files) {
      const hunks = structuredPatch(file, file, before, after, undefined, undefined, { context: 1 });
      const text = texts.has(file) ? applyPatch(texts.get(file) ?? '', hunks) : after;
      if (text === false) return undefined;
      texts.set(file, text);
    }
    return new SourceChange(this.root, texts);
  }
}
