// The files that the ports of a program or a job keep as tables.
import type { MadeSchema } from '../contracts/port-tables.js';
import type { Reason } from '../contracts/reason.js';
import type { KeptFiles } from '../runners/database/port-schema/make-schema.js';
import type { ProgramSides } from '../runners/sides.js';

export type Ported = Pick<ProgramSides, 'model' | 'port'>;
type ByProgram = ReadonlyMap<string, KeptFiles>;

export function keptFilesOf(ports: readonly Ported[]): ByProgram {
  return new Map(ports.flatMap(({ model, port }) => (port?.keptFiles ? [[model.name, port.keptFiles]] : [])));
}

/** The question of a case that some port's tables could not hold, since this was last asked. */
export function takeTableQuestion(kept: ByProgram): Reason | undefined {
  return [...kept.values()].map(({ tables }) => tables.takeQuestion()).find(Boolean);
}

/** Undefined if there are none. */
export function schemasOf(kept: ByProgram): Record<string, MadeSchema> | undefined {
  return kept.size > 0 ? Object.fromEntries([...kept].map(([name, { schema }]) => [name, schema])) : undefined;
}
