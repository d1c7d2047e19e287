// What the driver of a Java method says, in method-driver/Note.java, when it cannot make a call.
import type { PortRun } from './observation.js';
import { type Reason, reason } from './reason.js';
import type { Code } from './reasons/catalogue.js';

const CODES: readonly string[] = [
  'method-class-missing',
  'method-not-there',
  'method-overloaded',
  'method-has-no-object',
  'method-no-property',
  'method-type-unsuitable',
  'method-type-too-narrow',
  'method-needs-pattern',
  'method-needs-values',
  'method-needs-count',
  'method-name-ambiguous',
  'method-property-unpaired',
  'method-no-constructor',
  'method-items-slide',
  'method-has-no-order',
  'method-casts-number',
  'method-gives-nothing',
  'method-result-unseen',
  'argument-not-held',
  'argument-group-not-held',
  'argument-repeats-key',
] satisfies Code[];

const NOT_PASSED = Buffer.from(' was not passed\n');

function readNote(query: string | undefined): { why: Reason; parameter?: string; declared?: string } | undefined {
  const { code = '', parameter, declared, ...values } = Object.fromEntries(new URLSearchParams(query));
  return CODES.includes(code) ? { why: { code, values }, parameter, declared } : undefined;
}

/** Why the method does not fit its subprogram, if the driver has said so. */
export function methodMisfit(method: string, stderr: string): Reason | undefined {
  const note = readNote(/^The method does not fit: (\S+)$/m.exec(stderr)?.[1]);
  if (!note) return undefined;
  const { why, parameter, declared } = note;
  if (declared === undefined) return reason('method-does-not-fit', { method, why });
  if (parameter === undefined) return reason('method-result-misfits', { method, declared, why });
  return reason('method-parameter-misfits', { method, parameter, declared, why });
}

export interface UnmadeCall {
  readonly why: Reason;
  /** The file of results, and how many of its bytes are those of the calls before. */
  readonly file: number;
  readonly bytesBefore: number;
}

/** The call at which a run stopped, because a parameter's type cannot hold its argument. */
export function unmadeCall({ files }: Pick<PortRun, 'files'>): UnmadeCall | undefined {
  const file = files.findIndex((data) => data?.subarray(-NOT_PASSED.length).equals(NOT_PASSED));
  const data = files[file]?.subarray(0, -NOT_PASSED.length);
  if (!data) return undefined;
  const bytesBefore = data.lastIndexOf('\n');
  const note = readNote(data.toString('latin1', bytesBefore + 1));
  return note && { why: note.why, file, bytesBefore };
}

export function isUnheldArgument(excuse: Reason | undefined): excuse is Reason {
  return excuse !== undefined && CODES.includes(excuse.code);
}
