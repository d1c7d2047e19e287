import { defaultCharset } from '../cobol/model/default-charset.js';
import { memberNames } from '../cobol/portfolio/member-names.js';
import type { Unit } from '../cobol/portfolio/survey.js';
import { parsePrograms } from '../cobol/program/parse-programs.js';
import { CopyLibrary } from '../cobol/source/copy-library.js';
import { readSource } from '../cobol/source/read-source.js';
import { endpointPresets, methodPresets } from '../cobol/subprogram/call-presets.js';
import { CallRecord } from '../cobol/subprogram/call-record.js';
import type { Given } from '../cobol/subprogram/implied-rules.js';
import { impliedRules } from '../cobol/subprogram/implied-rules.js';
import { ItemUses } from '../cobol/subprogram/item-uses.js';
import { mapEndpoint } from '../cobol/subprogram/map-endpoint.js';
import { mapMethod } from '../cobol/subprogram/map-method.js';
import { CommandError } from '../contracts/command-error.js';
import type { TargetConfig } from '../contracts/config.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { legacyEncoding } from '../records/charset.js';
import { endpointTarget } from '../runners/port/drivers/http/endpoint-calls.js';
import { placeholdersOf, takesDefaultBody } from '../runners/port/drivers/http/request-template.js';
import { methodTarget } from '../runners/port/drivers/method/method-target.js';
import type { ConfigFile } from './config/read-config.js';
import { unseenItems } from './unseen-items.js';

export interface SubprogramPlan {
  readonly settings?: Pick<ProgramSpec, 'alone' | 'charset' | 'fields' | 'implied_fields' | 'presets' | 'endpoint'>;
  readonly target?: TargetConfig;
  readonly obstacle?: Reason;
}

/** What changes when a subprogram is verified alone. `key` is its name in the configuration. */
export function planSubprogram(
  unit: Unit,
  root: string,
  file: ConfigFile,
  key: string,
  target: TargetConfig | undefined,
): SubprogramPlan {
  const { compare, fields = {} } = file.config.programs[key] ?? {};
  const programs = parsePrograms(readSource(unit.path, new CopyLibrary(unit.copybooks, root)), {
    ...file.config.legacy,
    by_member: memberNames([unit]),
  });
  const program = programs.find(({ name }) => name === unit.name);
  if (!program) throw new CommandError(`${unit.path} no longer holds ${unit.name}. Run the command again`);
  let record: CallRecord;
  try {
    record = new CallRecord(program);
  } catch (error) {
    if (error instanceof UserError) return { target, obstacle: error.reason };
    throw error;
  }
  const method = target?.method;
  const refuse = (at: readonly PropertyKey[], message: string): never =>
    file.fail(['programs', key, 'target', 'method', ...at], message);
  const map = method && mapMethod(program, record, method, compare, refuse);
  const charset = file.config.legacy.charset ?? defaultCharset(program, { fields });
  const own = Object.entries(fields).map(([name, rule]) => [name.toUpperCase(), rule] as const);
  const ruled = own.map(([name]) => name);
  const rulesFor = (given: Given) => {
    const implied = impliedRules(record, given);
    const implied_fields = Object.keys(implied).filter((name) => !ruled.includes(name));
    return { fields: { ...implied, ...Object.fromEntries(own) }, implied_fields };
  };
  if (target?.http) {
    const { http } = target;
    const settings = { http, placeholders: placeholdersOf(http), hasDefaultBody: takesDefaultBody(http), compare };
    const endpoint = mapEndpoint(program, record, settings, (at, message) =>
      file.fail(['programs', key, 'target', 'http', ...at], message),
    );
    const presets = endpointPresets(record, endpoint, new ItemUses(program, record), ruled);
    const rules = rulesFor({ passed: endpoint.fields.filter(({ passed }) => passed), presets });
    return {
      settings: { alone: true, ...rules, presets, endpoint },
      target: endpointTarget(target, legacyEncoding(charset)),
    };
  }
  if (!target || !method || !map) return { settings: { alone: true, ...rulesFor({}) }, target };
  const presets = methodPresets(record, map, unseenItems(record, map, method, file.base), ruled);
  const rules = rulesFor({ ...map, presets });
  const encoding = legacyEncoding(charset);
  return {
    settings: { alone: true, ...rules, presets },
    target: methodTarget(target, {
      record,
      map,
      method,
      rules: rules.fields,
      presets,
      compare: compare ?? [],
      encoding,
    }),
  };
}
