import { CALLS, RESULTS } from '../cobol/subprogram/call-record.js';
import type { CallField, Endpoint } from '../contracts/endpoint.js';
import { withoutSubscripts } from '../contracts/field.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { bytesOf } from '../records/mappings/plain-value.js';
import type { Port } from '../runners/sides.js';
import type { ValidRun } from '../search/explorer.js';

/** The fields that a run of the subprogram changed. */
function changedFields(
  { fields }: Endpoint,
  { files }: Pick<ProgramModel, 'files'>,
  { input, run }: ValidRun,
): CallField[] {
  const calls = input.files[files.findIndex(({ dd }) => dd === CALLS)] ?? [];
  const results = run.files[files.findIndex(({ dd }) => dd === RESULTS)]?.records ?? [];
  const isChanged = (field: CallField): boolean =>
    results.some((record, at) => !bytesOf(record, field).equals(bytesOf(calls[at]?.bytes ?? record, field)));
  return fields.filter((field) => !field.overlays && !field.ignored && isChanged(field));
}

/** Of the fields that the COBOL changes, the first for which no reply has a place. */
export function withoutPartner(
  endpoint: Endpoint,
  changed: readonly CallField[],
  paths: readonly string[],
): string | undefined {
  const names = new Set(paths.map(withoutSubscripts));
  const paired = endpoint.fields.filter(({ name }) => names.has(withoutSubscripts(name)));
  const isPaired = ({ offset }: CallField): boolean =>
    paired.some((one) => one.offset <= offset && offset < one.offset + one.size);
  const field = changed.find((one) => !isPaired(one));
  return field && withoutSubscripts(field.name);
}

/**
 * An item that a reply leaves out is unchanged, so one that it has under another name would seem a defect. This puts the
 * covering cases to a subprogram's service, and throws if an item that they change is in none of the replies.
 */
export async function checkReplies(
  { endpoint }: ProgramSpec,
  model: ProgramModel,
  port: Port,
  covering: readonly ValidRun[],
): Promise<void> {
  if (!endpoint) return;
  const sure = covering.filter(({ run }) => run.ending === 'normal' && !run.doubt);
  const runs = await port.run(sure.map(({ input }) => input));
  const answered = sure.filter((_, at) => runs[at]?.ending === 'exit' && !runs[at]?.uncaught);
  const changed = answered.flatMap((one) => changedFields(endpoint, model, one));
  const name = withoutPartner(
    endpoint,
    changed,
    runs.flatMap((run) => Object.keys(run?.replies?.paths ?? {})),
  );
  if (name !== undefined) throw new UserError(reason('reply-lacks-item', { name }));
}
