import type { DataFile, Layout } from '../../contracts/program-model.js';

/** A record starts with the name of its segment. */
export const NAME_SIZE = 8;

export function segmentNameOf(record: Buffer): string {
  return record.toString('latin1', 0, NAME_SIZE).trimEnd();
}

/** For each segment of the DBD, the layout by which its keys are ordered. */
export function firstLayouts({ hierarchy, layouts, written_layouts }: DataFile): (Layout | undefined)[] {
  const all = [...layouts, ...written_layouts];
  return (hierarchy?.segments ?? []).map(({ name }) => all.find(({ fields }) => fields[0]?.constant === name));
}
