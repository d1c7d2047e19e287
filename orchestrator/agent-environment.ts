import type { Role } from '../contracts/stage.js';

const FOR_ALL = /^(PATH|HOME|JAVA_HOME|TMPDIR|LANG|XDG_CACHE_HOME|LOCKSTEP_(?!.*(KEY|PASSWORD|TOKEN)$).*)$/;
const FOR_RUNNING_PROGRAMS = /^(DOCKER_(HOST|CERT_PATH|TLS_VERIFY)|LOCKSTEP_(DATABASE_PASSWORD|SERVICE_TOKEN))$/;
const RUNS_PROGRAMS: readonly Role[] = ['executor', 'judge', 'reporter'];

/** Agents handle other people's code, so each inherits what its role needs and no key. */
export function inheritedEnvironment(role: Role): NodeJS.ProcessEnv {
  const isPassed = (name: string) =>
    FOR_ALL.test(name) || (RUNS_PROGRAMS.includes(role) && FOR_RUNNING_PROGRAMS.test(name));
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isPassed(name)));
}
