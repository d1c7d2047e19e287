import type { TargetConfig } from '../../contracts/config.js';
import { UserError } from '../../contracts/user-error.js';
import { codePage } from '../../records/code-page.js';
import { serviceTarget } from '../../runners/port/drivers/http/service-target.js';
import { namedPath } from '../open-portfolio.js';
import { checkFileForm } from './check-file-forms.js';
import type { ConfigFile } from './read-config.js';

function starts(target: TargetConfig | undefined): boolean {
  return (target?.main ?? target?.jar ?? target?.command ?? target?.method) !== undefined;
}

export function checkEncoding(file: ConfigFile, setting: readonly PropertyKey[], name: string | undefined): void {
  try {
    if (name !== undefined) codePage(name);
  } catch (error) {
    if (error instanceof UserError) file.fail(setting, error.message);
    throw error;
  }
}

function check(file: ConfigFile, at: readonly PropertyKey[], target: TargetConfig | undefined): void {
  for (const [index, path] of (target?.sources ?? []).entries()) namedPath(file, [...at, 'sources', index], path);
  if (target?.java_home) namedPath(file, [...at, 'java_home'], target.java_home);
  if (target?.command && (target.main ?? target.jar))
    file.fail([...at, 'command'], 'a target has a command, or a main class or jar, but not both. Remove one');
  if (target?.method && (at.length === 1 || (target.main ?? target.command)))
    file.fail(
      [...at, 'method'],
      "a method belongs in one subprogram's own target, with no main class or command. Move or remove it",
    );
  checkEncoding(file, [...at, 'encoding'], target?.encoding);
  for (const [dd, { encoding }] of Object.entries(target?.files ?? {}))
    checkEncoding(file, [...at, 'files', dd, 'encoding'], encoding);
}

/**
 * A program's target with the defaults filled in. A program that has none of its own has no target, unless no program
 * has one and the defaults say how to start a port: they can then only be meant for every program.
 */
export function resolveTarget(file: ConfigFile, key: string | undefined): TargetConfig | undefined {
  const { target: defaults, programs } = file.config;
  const own = key === undefined ? undefined : programs[key]?.target;
  if (!own && (!starts(defaults) || Object.values(programs).some(({ target }) => target))) return undefined;
  return withDefaults(file, 'programs', key ?? '', own);
}

/** The one port of a whole job, if it has one. */
export function resolveJobTarget(file: ConfigFile, key: string): TargetConfig | undefined {
  const own = file.config.jobs[key]?.target;
  if (own?.method)
    file.fail(['jobs', key, 'target', 'method'], 'a method is for a subprogram. Give the job main, jar or command');
  return own && withDefaults(file, 'jobs', key, own);
}

/** Defaults that have no path make no port a service. They only add to the `http` of those that are. */
function withService(
  file: ConfigFile,
  at: readonly PropertyKey[],
  target: TargetConfig,
  own?: TargetConfig,
): TargetConfig {
  const defaults = file.config.target?.http;
  if (!own?.http && (defaults?.path === undefined || target.method)) return { ...target, http: undefined };
  const http = { ...defaults, ...own?.http };
  if (target.method) file.fail(at, 'a target has a method or is a service, but not both. Remove one');
  if (http.path === undefined)
    file.fail(at, 'a service needs the path of its request. Add one, as in http: {path: /run}');
  return serviceTarget(target, http);
}

function withDefaults(
  file: ConfigFile,
  list: 'programs' | 'jobs',
  key: string,
  own: TargetConfig | undefined,
): TargetConfig {
  const defaults = file.config.target;
  check(file, ['target'], defaults);
  check(file, [list, key, 'target'], own);
  const replaced = own?.command
    ? { main: undefined, jar: undefined }
    : starts(own)
      ? { command: undefined, main: undefined }
      : {};
  const files = Object.fromEntries(
    Object.keys({ ...defaults?.files, ...own?.files }).map((dd) => [
      dd,
      { ...defaults?.files?.[dd], ...own?.files?.[dd] },
    ]),
  );
  for (const [dd, settings] of Object.entries(files))
    checkFileForm(file, [...(own?.files?.[dd] ? [list, key] : []), 'target', 'files', dd], settings);
  const target = {
    ...defaults,
    ...replaced,
    ...own,
    env: { ...defaults?.env, ...own?.env },
    properties: { ...defaults?.properties, ...own?.properties },
    files,
  };
  if (target.jms && (target.main === undefined || target.http))
    file.fail([list, key, 'target'], 'jms is for a port that is a main class, and no service. Add main, or remove jms');
  return starts(target)
    ? withService(file, [list, key, 'target', 'http'], target, own)
    : file.fail(
        [list, key, 'target'],
        `the target of ${key} does not say how to start the port. Add main, jar or command, or method for a subprogram`,
      );
}
