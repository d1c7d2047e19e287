import { CALLS, RESULTS } from '../../cobol/subprogram/call-record.js';
import type { Case } from '../../contracts/case.js';
import { keepsState } from '../../contracts/online.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Legacy } from '../../runners/sides.js';

/**
 * Whether a subprogram's own results may depend on the calls of earlier cases. A service that keeps the same state is
 * right. Any other program starts anew with each case, so it keeps nothing.
 */
export async function subprogramKeepsState(
  { spec, model, legacy }: { spec: Pick<ProgramSpec, 'alone'>; model: ProgramModel; legacy: Legacy },
  input: Case,
  earlier: readonly Case[],
): Promise<boolean> {
  if (!spec.alone) return keepsState(model.online);
  const indexOf = (name: string): number => model.files.findIndex(({ dd }) => dd === name);
  const calls = indexOf(CALLS);
  const results = indexOf(RESULTS);
  const allCalls = [...earlier, input].flatMap(({ files }) => files[calls] ?? []);
  const joined = { ...input, files: input.files.map((rows, file) => (file === calls ? allCalls : rows)) };
  const [alone, after] = await legacy.probed([input, joined], { outputs: true });
  if (!alone || !after || alone.ending !== after.ending) return true;
  const skipped = allCalls.length - (input.files[calls]?.length ?? 0);
  const own = alone.files[results]?.records ?? [];
  const later = after.files[results]?.records.slice(skipped) ?? [];
  const printsAlike = after.stdout
    .subarray(Math.max(0, after.stdout.length - alone.stdout.length))
    .equals(alone.stdout);
  return !printsAlike || !Buffer.concat(own).equals(Buffer.concat(later));
}
