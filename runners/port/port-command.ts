import { delimiter } from 'node:path';
import type { Case } from '../../contracts/case.js';
import type { Limits, TargetConfig } from '../../contracts/config.js';
import type { Endpoint } from '../../contracts/endpoint.js';
import type { DataFile } from '../../contracts/program-model.js';
import { machineOf, ROOT_LOCALE, type Surroundings, surroundingsOf } from '../../contracts/surroundings.js';
import type { RecordStyle } from '../../records/style.js';
import { type Command, MEGABYTE } from '../../sandbox/confine.js';
import { instantOf } from '../local-time.js';
import { CLOCK_LIBRARY } from '../native-parts.js';
import type { CaseFolder, Staged } from './case-folder.js';
import type { FilesOnDisk } from './drivers/process/files-on-disk.js';
import type { Access } from './port-inputs.js';
import { classPathInputs, jvmInputs } from './port-inputs.js';

/** What is the same for every run of one port. */
export interface PortSetting {
  readonly launch: Launch;
  readonly target: TargetConfig;
  readonly files: readonly DataFile[];
  /** How the COBOL spells its records. */
  readonly style: RecordStyle;
  readonly endpoint?: Endpoint;
  readonly folder: CaseFolder;
  readonly limits: Limits;
  readonly clock: string;
  /** The folder of the library that stops the clock. */
  readonly clockLibrary: string;
  /** The run's folder for builds. */
  readonly cache: string;
  /** A folder on disk that lasts as long as the task. */
  readonly scratch: string;
  readonly javaHome?: string;
  readonly database?: Command['database'];
}

/** A case as a port is given it, with the surroundings in which it differs from the usual. */
export type StagedCase = Staged &
  Pick<Case, 'surroundings'> & {
    /** It has a fault, or data that is not known to be valid. */
    readonly isUnusual?: boolean;
    /** Only a driver that `takesFilesOnDisk` is given these. */
    readonly onDisk?: FilesOnDisk;
    /** For a command, the variables that give it its locale. */
    readonly locale?: Readonly<Record<string, string>>;
  };

/** What a JVM needs beside its heap. */
const JVM_OVERHEAD_MB = 768;

/** The properties by which a JVM takes a locale and a time zone. */
export function surroundingOptions({ locale, zone }: Omit<Surroundings, 'clock'>): string[] {
  const { language, region = '' } = locale === ROOT_LOCALE ? { language: '' } : new Intl.Locale(locale);
  return [`-Duser.timezone=${zone}`, `-Duser.language=${language}`, `-Duser.country=${region}`];
}

/** The options that come before a JVM's class path. The user's own come last, and so win. */
export function jvmOptions(
  { target, limits, folder }: Pick<PortSetting, 'target' | 'limits' | 'folder'>,
  staged: StagedCase,
): string[] {
  const own = target.jvm_args ?? [];
  return [
    ...(own.some((option) => /^-XX:\+Use\w+GC$/.test(option)) ? [] : ['-XX:+UseSerialGC']),
    '-XX:TieredStopAtLevel=1',
    '-XX:-UsePerfData',
    `-Xmx${limits.memory_mb}m`,
    ...surroundingOptions(machineOf(target, staged)),
    `-Djava.io.tmpdir=${folder.work}`,
    ...own,
    ...staged.properties,
  ];
}

/** What a case adds to a clean environment. */
export function portEnvironment(setting: PortSetting, staged: StagedCase): Record<string, string> {
  const { launch, clockLibrary } = setting;
  const surroundings = surroundingsOf(setting, staged);
  const mayStartJvm = launch.kind === 'command' && surroundings.locale !== ROOT_LOCALE;
  return {
    TZ: surroundings.zone,
    ...(mayStartJvm && { JAVA_TOOL_OPTIONS: surroundingOptions(surroundings).join(' ') }),
    ...staged.locale,
    ...staged.env,
    // LD_PRELOAD cannot hold a path with spaces, so the folder goes by another way.
    LD_PRELOAD: CLOCK_LIBRARY,
    LD_LIBRARY_PATH: [clockLibrary, ...(staged.env.LD_LIBRARY_PATH ? [staged.env.LD_LIBRARY_PATH] : [])].join(
      delimiter,
    ),
    LOCKSTEP_CLOCK: String(instantOf(surroundings) / 1000),
  };
}

export function confinedCommand(setting: PortSetting, staged: StagedCase, argv: readonly string[]): Command {
  const { launch, folder, limits, clockLibrary } = setting;
  const env = portEnvironment(setting, staged);
  const classes = launch.kind === 'jvm' ? [...launch.classpath, ...jvmInputs(argv)] : [];
  const locales = staged.locale?.LOCPATH ? [staged.locale.LOCPATH] : [];
  // A file that has reached the size limit is one byte over the output limit, which tells it from a full one.
  return {
    argv,
    cwd: folder.work,
    env,
    reads: [clockLibrary, ...locales, ...(launch.access?.reads ?? []), ...classPathInputs(classes)],
    writes: [folder.root, ...(launch.access?.writes ?? [])],
    database: setting.database,
    hidden: launch.access?.hidden,
    memoryBytes: (limits.memory_mb + JVM_OVERHEAD_MB) * MEGABYTE,
    fileBytes: limits.output_mb * MEGABYTE + 1,
  };
}

/** The command that runs a port on one case, as its users would. */
export function portCommand(setting: PortSetting, staged: StagedCase): Command {
  const { launch, limits } = setting;
  const start = (): readonly string[] => {
    if (launch.kind === 'command') return launch.argv;
    const entry = launch.main
      ? ['-cp', launch.classpath.join(delimiter), launch.main]
      : ['-jar', launch.classpath[0] ?? ''];
    return [launch.java, ...jvmOptions(setting, staged), ...entry];
  };
  // A case's arguments come last, so that none is taken for an option that names what the port may read.
  const command = confinedCommand(setting, staged, start());
  return { ...command, argv: [...command.argv, ...staged.args], cpuSeconds: limits.seconds };
}

/** How a built port is started. A JVM with no `main` runs the first jar of its class path. */
export type Launch = { readonly access?: Access } & (
  | { readonly kind: 'command'; readonly argv: readonly string[] }
  | { readonly kind: 'jvm'; readonly java: string; readonly classpath: readonly string[]; readonly main?: string }
);
