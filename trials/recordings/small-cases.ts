import type { Case, Row } from '../../contracts/case.js';
import type { RunLegacy } from '../../contracts/feedback.js';
import { REQUESTS } from '../../contracts/online.js';
import type { DataFile } from '../../contracts/program-model.js';
import { isSetting } from '../../resources/kinds.js';

const SLICES = 48;
/** A request means little without those that led to its screen. */
const EARLIER_REQUESTS = 6;
/** A record that is found may lead to another look-up. */
const MAX_LOOK_UPS = 8;
const MAX_TRIES = 250;

/** A few neighbouring records from all over the recording, each with those that the program looks up for them. */
export async function sliceRecording(files: readonly DataFile[], whole: Case, run: RunLegacy): Promise<Case[]> {
  const hasDriver = files.some((file, index) => !file.keyed && !isSetting(file) && whole.files[index]?.length);
  const count = Math.min(SLICES, Math.max(0, ...whole.files.map(({ length }) => length)));
  const slices = Array.from({ length: count }, (_, slice) => ({
    files: whole.files.map((rows, index): Row[] => {
      if (hasDriver && files[index]?.keyed) return [];
      const lead = files[index]?.dd === REQUESTS ? EARLIER_REQUESTS : 0;
      const start = Math.max(0, Math.floor((rows.length * slice) / count) - lead);
      const size = 1 + lead + (slice % 3);
      // Every other slice has the first and the last record, which may be a header and a trailer.
      const ends = slice % 2 === 1 ? [0, rows.length - 1] : [];
      const wanted = new Set([...ends, ...Array.from({ length: size }, (_, at) => start + at)]);
      return [...wanted].sort((a, b) => a - b).flatMap((at) => rows[at] ?? []);
    }),
  }));
  for (let [open, round] = [slices, 0]; open.length > 0 && round < MAX_LOOK_UPS; round += 1) {
    const runs = await run(open, {});
    open = open.filter((slice, at) => {
      let added = false;
      for (const { file, offset, key } of runs[at]?.misses ?? []) {
        const [rows = [], own = []] = [whole.files[file], slice.files[file]];
        const found = rows.find(({ bytes }) => key.equals(bytes.subarray(offset, offset + key.length)));
        if (!found || own.includes(found)) continue;
        slice.files[file] = [...own, found].sort((a, b) => rows.indexOf(a) - rows.indexOf(b));
        added = true;
      }
      return added;
    });
  }
  return slices;
}

/** Drops ever smaller stretches of records while the case still `shows` what it did. */
export async function dropRecords(
  files: readonly DataFile[],
  whole: Case,
  shows: (input: Case) => Promise<boolean>,
): Promise<Case> {
  let [best, tries] = [whole, 0];
  // Once the records that drive the program are few, most of those that it looks up go at once.
  const order = [...files.keys()].filter((file) => !isSetting(files[file]));
  order.sort((a, b) => Number(files[a]?.keyed) - Number(files[b]?.keyed));
  for (const file of order) {
    const limit = tries + MAX_TRIES / order.length;
    for (let size = best.files[file]?.length ?? 0; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
      for (let end = best.files[file]?.length ?? 0; end > 0 && tries < limit; end -= size) {
        const start = Math.max(0, end - size);
        const smaller = { files: best.files.with(file, best.files[file]?.toSpliced(start, end - start) ?? []) };
        tries += 1;
        if (await shows(smaller)) best = smaller;
      }
    }
  }
  return best;
}
