// Records that might be added to a case that gets through a gate.
import type { Case, Row } from '../../contracts/case.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import type { CaseSpace } from '../case-space.js';
import { Draft } from '../draft.js';
import type { Frontier } from './frontier.js';
import type { Follow, Path } from './path.js';

const MAX_GROUP = 5;
const MAX_GROUPS = 60;
const MAX_DONORS = 120;

/** Records that are put into a file, before this many of its last ones. */
export interface Addition {
  readonly file: number;
  readonly rows: readonly Row[];
  readonly fromEnd: number;
  /** They are copies of the records before them. */
  readonly isOwn?: boolean;
}

export function withAddition(space: CaseSpace, input: Case, { file, rows, fromEnd }: Addition): Case {
  const draft = new Draft(space, input);
  const all = draft.editRows(file);
  all.splice(Math.max(0, all.length - fromEnd), 0, ...rows);
  return draft.finish();
}

/** Copies of a record. Where keys must be unique, each after the first gets the next lower one, or else the next higher. */
export function copiesOf(space: CaseSpace, file: number, record: Row, count: number): Row[] {
  const ends = space.uniqueKeysOf(file).flatMap((parts) => parts.slice(-1).map(({ offset, size }) => offset + size));
  const keys = space
    .fieldsOf(file, record.layout)
    .filter(({ slot }) => ends.some((end) => slot.offset < end && end <= slot.offset + slot.size));
  return Array.from({ length: count }, (_, at) => {
    const bytes = Buffer.from(record.bytes);
    for (const domain of at > 0 ? keys : []) {
      const own =
        domain.numberIn(bytes) ?? (/^\d+$/.test(String(domain.of(bytes))) ? BigInt(String(domain.of(bytes))) : 0n);
      const next = own >= count ? own - BigInt(at) : own + BigInt(at);
      const key = domain.range ? domain.fromNumber(next) : Buffer.from(String(next).padStart(domain.slot.size, '0'));
      if (key && domain.accepts(key)) key.copy(bytes, domain.slot.offset, 0, domain.slot.size);
    }
    return { ...record, bytes };
  });
}

/** The record that is current when a run first takes a branch. */
export function recordTaking({ run }: Path, branch: number): number {
  return run.events.find((event) => event.branch === branch)?.record ?? -1;
}

/** Each few records in a row, to follow themselves. */
export function ownGroups({ inputs, random }: CaseSpace, { files }: Case): Addition[] {
  const groups = inputs.flatMap((file) => {
    const all = files[file] ?? [];
    return all.flatMap((_, from) =>
      Array.from({ length: Math.min(MAX_GROUP, all.length - from) }, (_, more) => ({
        file,
        rows: all.slice(from, from + more + 1),
        fromEnd: all.length - from - more - 1,
        isOwn: true,
      })),
    );
  });
  return random.sample(groups, MAX_GROUPS);
}

/** For branches that a path does not take, a record that takes them in another case. It goes before that of the gate. */
export async function donatedRecords(
  { space, frontier, follow }: { space: CaseSpace; frontier: Frontier; follow: Follow },
  path: Path,
  gate: number,
): Promise<Addition[]> {
  const own = placeOfRecord(recordTaking(path, gate));
  const others = [...space.model.branches.keys()].filter((branch) => !path.takes(branch) && frontier.takerOf(branch));
  const wanted = space.random.sample(others, MAX_DONORS);
  const donors = await follow(wanted.flatMap((branch) => frontier.anyTakerOf(branch) ?? []));
  const additions = new Map<string, Addition>();
  for (const [at, donor] of donors.entries()) {
    const place = donor && placeOfRecord(recordTaking(donor, wanted[at] ?? -1));
    const record = place && donor.input.files[place.file]?.[place.row];
    if (!record || !space.inputs.includes(place.file)) continue;
    const { file } = place;
    const fromEnd = file === own?.file ? (path.input.files[file]?.length ?? 0) - own.row : 0;
    additions.set(`${file} ${record.bytes.toString('latin1')}`, { file, rows: [record], fromEnd });
  }
  return [...additions.values()];
}

/** A record that takes one of these branches in another case, and so adds to a total. */
export async function addendOf(
  { space, frontier, follow }: { space: CaseSpace; frontier: Frontier; follow: Follow },
  summing: readonly number[],
): Promise<{ file: number; record: Row } | undefined> {
  const branch = space.random.pick(summing.filter((one) => frontier.takerOf(one))) ?? -1;
  const taker = frontier.anyTakerOf(branch);
  const [donor] = taker ? await follow([taker]) : [];
  // No test leads to the NOT AT END of a READ, and there any record that gives a result will do.
  const result = space.random.pick(
    donor?.run.events.filter(({ site }) => space.model.sites[site]?.kind === 'result') ?? [],
  );
  const from = donor && (placeOfRecord(recordTaking(donor, branch)) ?? placeOfRecord(result?.record ?? -1));
  const record = from && donor.input.files[from.file]?.[from.row];
  return record && { file: from.file, record };
}
