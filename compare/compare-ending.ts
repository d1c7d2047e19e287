import type { TargetConfig } from '../contracts/config.js';
import type { Difference } from '../contracts/evidence.js';
import { abendName, type LegacyRun, type PortRun, type Written } from '../contracts/observation.js';
import type { DataFile } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { reason, verbatim } from '../contracts/reason.js';
import { constructOf } from '../contracts/register/register.js';
import { isShared } from '../resources/kinds.js';
import { bothValues } from './both-values.js';
import { crashSiteOf } from './crash-site.js';
import { factsOfFile } from './overwriting.js';

/** Without `abend_codes`, these are the only statuses that are no abend. */
export const NORMAL_STATUSES = [0, 4, 8];

const DIVISION_ABENDS = ['S0CB', 'S0C9'];

function causeOf({ code, message, coded_message, doubt }: LegacyRun): Reason {
  if (coded_message) return coded_message;
  if (DIVISION_ABENDS.includes(abendName(code))) return reason('division-by-zero');
  return doubt?.kind === 'bad-function-argument' ? constructOf(doubt.kind) : verbatim(message);
}

export function describeLegacyEnding(run: LegacyRun): Reason {
  const place = run.place && reason('at-place', { place: run.place });
  switch (run.ending) {
    case 'normal':
      return reason('ended-with-return-code', { code: run.code });
    case 'abend': {
      const code = abendName(run.code);
      if (run.message === '') return reason('ended-with-abend', { code, place });
      return reason('ended-with-abend-because', { code, place, why: causeOf(run) });
    }
    case 'crash':
      return reason('ended-with-crash', { why: causeOf(run), place });
    case 'loop':
      return reason('cobol-loops', { place });
    case 'output-limit':
      return reason('cobol-writes-too-much', { place });
  }
}

function describePortEnding({ ending, status, uncaught, stderr, ended_as }: PortRun): Reason {
  if (ended_as) return ended_as;
  if (ending !== 'exit') return reason(ending === 'timeout' ? 'port-loops' : 'port-writes-too-much');
  if (!uncaught) return reason('ended-with-exit-status', { status });
  const exception = /^Exception in thread "main" ([\w.$]+)/m.exec(stderr)?.[1];
  return exception ? reason('uncaught-exception', { exception }) : reason('uncaught-unknown-exception');
}

/** Which outputs mean something. With `closed`: tables, files that were closed, and the values in displayed lines. */
export type Outputs = 'all' | 'closed' | 'none';

/** Only an abend that the program did not call for has a message. */
export function outputsAfter({ ending, message }: LegacyRun, { abend_outputs }: TargetConfig): Outputs {
  if (ending === 'normal' || abend_outputs === 'compare') return 'all';
  return abend_outputs === 'ignore' || message !== '' ? 'none' : 'closed';
}

/**
 * After an abend, an input must be as it was, a table as the program committed it, and an output as the program closed
 * it, unless the JCL deletes that.
 */
export function isCompared(
  outputs: Outputs,
  file: DataFile,
  written: Written | undefined,
  spec: Pick<ProgramSpec, 'from_jobs'>,
): boolean {
  if (outputs !== 'closed') return outputs === 'all';
  if (isShared(file)) return true;
  if (factsOfFile(spec, file.dd)?.deleted_on_abend) return false;
  return !file.output || written?.closed === true;
}

const KINDS_OF_STOP = { timeout: 'hang', 'output-limit': 'output-limit', 'no-reply': 'abend' } as const;

/** An exit status has only eight bits. A service can give the whole return code. */
export function hasReturnCode({ status, ended_as }: PortRun, code: number): boolean {
  return status === (ended_as ? code : code & 0xff);
}

export interface EndingComparison {
  readonly difference?: Difference;
  readonly outputs: Outputs;
}

export function compareEnding(legacy: LegacyRun, run: PortRun, target: TargetConfig): EndingComparison {
  const differ = (kind: string): Difference => ({
    class: 'port-defect',
    kind,
    output: 'return-code',
    ...bothValues(describeLegacyEnding(legacy), describePortEnding(run)),
  });
  if (run.ending !== 'exit') return { difference: differ(KINDS_OF_STOP[run.ending]), outputs: 'none' };
  const abends = run.uncaught || (target.abend_codes?.includes(run.status) ?? !NORMAL_STATUSES.includes(run.status));
  if (legacy.ending === 'abend')
    return abends
      ? { outputs: outputsAfter(legacy, target) }
      : { difference: differ('missing-abend'), outputs: 'none' };
  if (!run.uncaught && hasReturnCode(run, legacy.code)) return { outputs: 'all' };
  const difference = differ(run.uncaught ? 'abend' : 'return-code');
  const crash = abends ? crashSiteOf(run.stderr, target.main) : undefined;
  return { difference: crash ? { ...difference, crash } : difference, outputs: abends ? 'none' : 'all' };
}
