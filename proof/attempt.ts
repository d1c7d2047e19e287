// Whether a proof is attempted. Only what is listed here is, so that no new kind of thing is proved by accident.
import type { TargetConfig } from '../contracts/config.js';
import type { DataFile, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type Reason, reason } from '../contracts/reason.js';
import { legacyStyle } from '../records/conventions.js';
import { conventionsOf } from '../resources/kinds.js';

const ORGANIZATIONS = ['sequential', 'line-sequential', 'indexed', 'parm', 'sysin'];
const SPELLING = ['framing', 'result_framing', 'sign', 'encoding'] as const;
const FILE_KEYS: readonly string[] = ['path', 'result', ...SPELLING];
const words = (text: string): string[] => text.split(/\s+/);
const TARGET_KEYS = words(`sources build classpath jvm_args java_home reads main method jar args env properties stdout
  paragraphs coverage stream locale zone overwrites abend_codes abend_outputs files facts trace ${SPELLING.join(' ')}`);
/** What a model and a spec may have. SQL, jobs and whatever else they may come to hold bring keys of their own. */
const MODEL_KEYS = words(`name entry calls charset dialect files branches writes sites branch_places table_rooms mutants
  decisions guards links constants traits needs_real_files`);
const SPEC_KEYS =
  words(`source parm target inputs fields text_without compare recordings accepted waived batches critical
  carry one_jvm name root base sources alone implied_fields presets by_member stubs copybooks charset signs dialect
  compile_steps clock other_clocks shown sensitive recordings_key limits coverage_gate diverge_on seed budget_ms
  proof_budget_ms require_target own_files build_key port_key watched documents design_encoding rules llm registry
  test_data from_jobs`);
/** These change how fast the JVM runs, and nothing else. */
const HARMLESS_OPTION = /^-(Xm[sx]\d+[kmg]?|Xss\d+[kmg]?|XX:[+-]Use\w+GC|XX:TieredStopAtLevel=\d|Xshare:\w+|server)$/i;

function otherKey(settings: object, known: readonly string[]): string | undefined {
  return Object.entries(settings).find(([key, value]) => value !== undefined && !known.includes(key))?.[0];
}

function outOfScope(spec: ProgramSpec, target: TargetConfig, model: ProgramModel): string | undefined {
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const isRecoded = (file: DataFile): boolean => {
    const { encoding } = conventionsOf(file, target, style).target;
    return encoding !== style.encoding;
  };
  const [ofFile] = Object.values(target.files ?? {}).flatMap((settings) => otherKey(settings, FILE_KEYS) ?? []);
  const ofTarget = otherKey(target, TARGET_KEYS) ?? (ofFile && `files.${ofFile}`);
  return [
    spec.job && 'JCL',
    (spec.batches ?? 1) > 1 && 'batches',
    (spec.accepted?.length ?? 0) > 0 && 'accepted',
    model.database && 'SQL',
    spec.online && 'CICS',
    otherKey(model, MODEL_KEYS),
    model.files.find(({ organization }) => !ORGANIZATIONS.includes(organization))?.organization,
    model.dialect?.unmodelled[0]?.option,
    ofTarget && `target.${ofTarget}`,
    otherKey(spec, SPEC_KEYS),
    target.jvm_args?.find((option) => !HARMLESS_OPTION.test(option)),
    !ofTarget &&
      model.files.every(({ organization }) => ORGANIZATIONS.includes(organization)) &&
      model.files.some(isRecoded) &&
      'target.encoding',
  ].find((what) => typeof what === 'string');
}

/** `differs` is whether the search has found the port to differ. Undefined if a proof is to be attempted. */
export function whyNotAttempted(spec: ProgramSpec, model: ProgramModel, differs: boolean): Reason | undefined {
  const what = outOfScope(spec, spec.target ?? {}, model);
  if (what) return reason('proof-out-of-scope', { what });
  if (!spec.proof_budget_ms) return reason('proof-turned-off');
  return differs ? reason('proof-port-differs') : undefined;
}
