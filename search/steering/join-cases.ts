import type { Case, Row } from '../../contracts/case.js';
import type { TraceEvent } from '../../contracts/feedback.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import type { CaseSpace } from '../case-space.js';
import { Draft } from '../draft.js';
import type { Path } from './path.js';

/** A case in which the record of an event has moved. */
export interface Joined {
  readonly input: Case;
  readonly record: number;
}

/**
 * Cases in which the record of an event follows records of a donor that took a branch: the one record that took it, and
 * all up to that one. This brings a program into a state that only an earlier record can set.
 */
export function joinedCases(space: CaseSpace, path: Path, event: TraceEvent, donor: Path, branch: number): Joined[] {
  const own = placeOfRecord(event.record);
  const taking = placeOfRecord(donor.run.events.find((one) => one.branch === branch)?.record ?? -1);
  if (!own || taking?.file !== own.file) return [];
  const { file, row } = own;
  const rows = path.input.files[file] ?? [];
  const donated = (donor.input.files[file] ?? []).slice(0, taking.row + 1);
  const join = (base: Case, before: readonly Row[]): Joined => {
    const draft = new Draft(space, base);
    draft.editRows(file).splice(0, Number.POSITIVE_INFINITY, ...before, ...rows.slice(row));
    return { input: draft.finish(), record: event.record - row + before.length };
  };
  const inserted = join(path.input, [...rows.slice(0, row), ...donated.slice(-1)]);
  return row === 0 && donated.length === 1 ? [inserted] : [inserted, join(donor.input, donated)];
}
