// z/OS loads a program by the name of its member. A program is known by its PROGRAM-ID wherever that comes to the same.
import { groupBy } from '../../system/group-by.js';
import { memberOf } from '../program/program-name.js';
import type { Unit } from './survey.js';

type Source = Pick<Unit, 'name' | 'path' | 'calls' | 'isCalledInSource'>;

const MEMBER_NAME = /^[A-Z0-9$#@][\w$#@-]{0,29}$/;

/**
 * The programs that are known by their member's name. `settled` has the names for which the configuration gives the
 * source. Sources with the same text are copies of one.
 */
export function knownByMember<One extends Source>(
  units: readonly One[],
  settled: ReadonlyMap<string, string>,
  sameText: (a: string, b: string) => boolean,
): Set<One> {
  const called = new Set(units.flatMap(({ calls }) => calls.map(({ name }) => name)));
  const firsts = units.filter(({ path }, at) => path !== units[at - 1]?.path);
  const byMember = groupBy(firsts, ({ path }) => [memberOf(path)]);
  const byId = groupBy(units, ({ name }) => [name]);
  const hasRival = (unit: One, namesakes: readonly One[] = []): boolean =>
    namesakes.some(({ path }) => path !== unit.path && !sameText(path, unit.path));

  const candidates = firsts.filter((unit) => {
    const member = memberOf(unit.path);
    if (member === unit.name || !MEMBER_NAME.test(member) || unit.isCalledInSource) return false;
    if (settled.get(unit.name) === unit.path) return false;
    return settled.has(member) ? settled.get(member) === unit.path : !hasRival(unit, byMember.get(member));
  });
  const isTwin = (unit: One): boolean => !settled.has(unit.name) && hasRival(unit, byId.get(unit.name));
  const isLoaded = (unit: One): boolean => called.has(memberOf(unit.path)) || settled.has(memberOf(unit.path));
  const keepsId = ({ name }: One): boolean => called.has(name) && !byMember.has(name) && !settled.has(name);
  const renamed = new Set(candidates.filter((unit) => isTwin(unit) || (isLoaded(unit) && !keepsId(unit))));
  // A program whose PROGRAM-ID is the new name of another gives way.
  for (const { path } of renamed) {
    for (const unit of byId.get(memberOf(path)) ?? []) if (candidates.includes(unit)) renamed.add(unit);
  }
  return renamed;
}

export function underMemberName(unit: Unit): Unit {
  const name = memberOf(unit.path);
  return { ...unit, name, programId: unit.name, entries: [name, ...unit.entries.slice(1)] };
}

/** For a spec's `by_member`. */
export function memberNames(units: readonly Unit[]): string[] | undefined {
  const names = units.filter(({ programId }) => programId).map(({ name }) => name);
  return names.length > 0 ? names : undefined;
}
