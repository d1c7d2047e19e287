import { lineage } from '../../../../cobol/program/item-tree.js';
import { CALLS, RESULTS } from '../../../../cobol/subprogram/call-record.js';
import type { TargetConfig } from '../../../../contracts/config.js';
import type { Field } from '../../../../contracts/field.js';
import { overlaps } from '../../../../records/collation.js';
import { LONG_WORDS } from '../../../../records/name-words.js';
import { type CallSetting, ItemDescriber, query, ruleOf } from './describe-item.js';
import { validRange } from './valid-range.js';

/** The system limits both the length of one argument and the number of them. */
const ITEMS_IN_AN_ARGUMENT = 25;

/** The elementary items that must not be lost between the two sides, as method-driver/CallPlan.java lists them. */
function describeRoles(setting: CallSetting): string[] {
  const { record, map } = setting;
  const leaves = record.items.filter(
    (item) => item.type && item.name !== 'FILLER' && !lineage(item).some(({ redefines }) => redefines),
  );
  const isAmong = (field: Field, others: readonly Field[]): boolean => others.some((other) => overlaps(field, other));
  return leaves
    .flatMap((item) => record.fieldOf(item) ?? [])
    .flatMap((field) => {
      const { name, offset, size, type } = field;
      const isPassed = isAmong(field, map.passed);
      const isReturned = isAmong(field, map.returned);
      const varies = ruleOf(setting, name, field)?.values?.length !== 1;
      const roles = {
        input: varies && map.uses.isRead(field) && (isPassed || !isReturned),
        output: (isPassed || isReturned) && map.uses.isSet(field) && !map.isIgnored(field),
        filledResult: varies && isPassed && isReturned && map.uses.isSet(field) && !map.isIgnored(field),
      };
      const role = Object.entries(roles).flatMap(([one, has]) => (has ? [one] : []));
      const kind = 'digits' in type ? 'number' : 'text';
      return role.length > 0
        ? [query({ name, offset, size, kind, role, ...validRange(field), scale: 'scale' in type && type.scale })]
        : [];
    });
}

/** As method-driver/CallPlan.java reads them. */
function driverArguments(setting: CallSetting): string[] {
  const { record, map, method } = setting;
  const describer = new ItemDescriber(setting);
  const items = [
    ...map.parameters.flatMap((mapped) => describer.describe(mapped, { role: 'passed' })),
    ...map.results.flatMap(({ mapped, property }) => describer.describe(mapped, { role: 'returned', path: property })),
    ...describeRoles(setting),
  ];
  const count = Math.ceil(items.length / ITEMS_IN_AN_ARGUMENT);
  return [
    query({ method: method.name.replace('#', '.'), size: record.size, words: [...LONG_WORDS].flat().join(' ') }),
    ...Array.from({ length: count }, (_, at) =>
      items.slice(at * ITEMS_IN_AN_ARGUMENT, (at + 1) * ITEMS_IN_AN_ARGUMENT).join(' '),
    ),
  ];
}

/** The same target of a method, with its texts passed in this way. */
export function withText(target: TargetConfig, text: 'padded' | 'trimmed'): TargetConfig {
  const { method, args = [] } = target;
  return { ...target, method: method && { ...method, text }, args: [text, ...args.slice(1)] };
}

/** A target that is a method, as one that is a main class: it reads CALLS, and writes RESULTS. */
export function methodTarget(target: TargetConfig, setting: CallSetting): TargetConfig {
  const conventions = {
    framing: 'fixed',
    result_framing: 'fixed',
    sign: 'ebcdic',
    encoding: setting.encoding,
  } as const;
  return {
    ...target,
    main: 'lockstep.calls.CallMethod',
    args: [setting.method.text ?? 'usual', ...driverArguments(setting)],
    files: { ...target.files, [CALLS]: conventions, [RESULTS]: conventions },
  };
}
