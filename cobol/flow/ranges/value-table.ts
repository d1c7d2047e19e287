import type { Ranges } from './ranges.js';

const CHUNK = 32;

type Chunk = readonly (Ranges | undefined)[];

/** The ranges of each cell, by its number. A change copies one chunk, and tables are merged by the chunks that differ. */
export class ValueTable {
  constructor(private readonly chunks: readonly (Chunk | undefined)[] = []) {}

  get(cell: number): Ranges | undefined {
    return this.chunks[Math.floor(cell / CHUNK)]?.[cell % CHUNK];
  }

  with(cell: number, ranges: Ranges | undefined): ValueTable {
    if (this.get(cell) === ranges) return this;
    const at = Math.floor(cell / CHUNK);
    const chunk = [...(this.chunks[at] ?? [])];
    chunk[cell % CHUNK] = ranges;
    const chunks = [...this.chunks];
    chunks[at] = chunk;
    return new ValueTable(chunks);
  }

  /** This table itself if nothing changes. A cell of which either knows nothing is then not known. */
  merged(other: ValueTable, merge: (own: Ranges, other: Ranges, cell: number) => Ranges): ValueTable {
    let hasChanged = false;
    const chunks = this.chunks.map((own, at) => {
      const theirs = other.chunks[at];
      if (!own || own === theirs) return own;
      const chunk = own.map((ranges, offset) => {
        const rival = theirs?.[offset];
        return ranges === rival ? ranges : ranges && rival && merge(ranges, rival, at * CHUNK + offset);
      });
      if (chunk.every((ranges, offset) => ranges === own[offset])) return own;
      hasChanged = true;
      return theirs?.every((ranges, offset) => ranges === chunk[offset]) ? theirs : chunk;
    });
    return hasChanged ? new ValueTable(chunks) : this;
  }
}
