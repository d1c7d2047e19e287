import { OWN_FIELDS, type ScreenMap } from '../../contracts/online.js';
import { codePage } from '../../records/code-page.js';
import type { ListingLine } from '../formats/document.js';

const USUAL_WIDTH = 80;
const SPACE = 0x20;

export interface Screen {
  readonly maps: readonly ScreenMap[];
  /** The bytes of each named field. */
  readonly values: ReadonlyMap<string, Buffer>;
  readonly dark: ReadonlySet<string>;
  readonly marked: ReadonlySet<string>;
  readonly encoding: string;
}

interface Written {
  readonly at: number;
  readonly bytes: Buffer;
  readonly isMarked: boolean;
}

function fieldsOf({ maps, values, dark, marked }: Screen): Written[] {
  const text = values.get(OWN_FIELDS.text);
  if (maps.length === 0) return text ? [{ at: 0, bytes: text, isMarked: marked.has(OWN_FIELDS.text) }] : [];
  return maps
    .flatMap(({ fields }) => fields)
    .map(({ name = '', position, length, initial }) => {
      const isMarked = marked.has(name);
      const bytes = values.get(name) ?? Buffer.from(initial, 'latin1');
      return { at: position + 1, bytes: bytes.subarray(0, dark.has(name) && !isMarked ? 0 : length), isMarked };
    });
}

/** The rows of a screen in a frame. Under a row with marked fields stands a row of carets, for pages that have no colour. */
export function drawScreen(screen: Screen): ListingLine[] {
  const width = screen.maps[0]?.width ?? USUAL_WIDTH;
  const fields = fieldsOf(screen).filter(({ bytes, isMarked }) => isMarked || bytes.some((byte) => byte > SPACE));
  if (fields.length === 0) return [];
  const rows = Math.ceil(Math.max(...fields.map(({ at, bytes }) => at + bytes.length)) / width);
  const cells = Buffer.alloc(rows * width, ' ');
  const carets = Buffer.alloc(rows * width, ' ');
  for (const { at, bytes, isMarked } of fields) {
    cells.set(
      bytes.map((byte) => Math.max(byte, SPACE)),
      at,
    );
    if (isMarked) carets.fill('^', at, at + bytes.length);
  }
  const page = codePage(screen.encoding === 'ascii' ? 'latin1' : screen.encoding);
  const lines = Array.from({ length: rows }, (_, row): ListingLine[] => {
    const start = row * width;
    const under = carets.toString('latin1', start, start + width);
    const pieces = [...under.matchAll(/\^+| +/g)].map(({ 0: run, index }) => {
      const text = page.decode(cells.subarray(start + index, start + index + run.length));
      return run.startsWith('^') ? { mark: text } : text;
    });
    return [['|', ...pieces, '|'], ...(under.includes('^') ? [[` ${under.trimEnd()}`]] : [])];
  });
  const edge = [`+${'-'.repeat(width)}+`];
  return [edge, ...lines.flat(), edge];
}
