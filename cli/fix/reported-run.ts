import { join } from 'node:path';
import { busLayout } from '../../bus/layout.js';
import { readMessage } from '../../bus/sealed-message.js';
import type { StoredFinding } from '../../contracts/evidence.js';
import type { ReportContext } from '../../contracts/handler.js';
import { taskSchema } from '../../contracts/messages.js';
import { SESSION_METADATA, sessionMetadataSchema } from '../../contracts/session-metadata.js';
import { storedFindingsOf } from '../../findings/stored-findings.js';
import { readStored } from '../../system/read-stored.js';

export type ReportedProgram = ReportContext['programs'][number];

/** What the reporter was last given in a run folder, so that the same report can be written again. */
export function reportedRun(out: string): ReportContext | undefined {
  const reading = readMessage(`${busLayout(out).report}.task.json`, taskSchema);
  if (!reading.ok || reading.message.role !== 'reporter') return undefined;
  const { settings, programs } = reading.message.data;
  const whole = (inputs: Record<string, string>) =>
    Object.entries(inputs).map(([name, path]) => [name, join(out, path)]);
  return {
    out,
    settings,
    programs: programs.map((one) => ({ ...one, spec: one.spec, inputs: Object.fromEntries(whole(one.inputs)) })),
  };
}

/** The findings of a program that the last report has. */
export function reportedFindings(out: string, program: string): StoredFinding[] {
  const ids = readStored(join(out, SESSION_METADATA), sessionMetadataSchema)?.findings ?? [];
  return storedFindingsOf(out, program).filter(({ listed }) => ids.includes(listed.id));
}
