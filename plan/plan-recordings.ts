import { resolve } from 'node:path';
import type { RecordingConfig } from '../contracts/config.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { sha256 } from '../system/hash.js';
import type { ConfigFile } from './config/read-config.js';
import { checkEncoding } from './config/resolve-target.js';
import { namedPath } from './open-portfolio.js';
import type { RunInputs } from './run-inputs.js';

export function pathsOfRecordings(recordings: Readonly<Record<string, RecordingConfig>> = {}): string[] {
  return Object.values(recordings)
    .flatMap(({ inputs, outputs }) => [...Object.values(inputs), ...Object.values(outputs)])
    .map(({ path }) => path);
}

/** The files of the recordings of every program and job. */
export function recordedFiles({ config, base }: ConfigFile): string[] {
  return [...Object.values(config.programs), ...Object.values(config.jobs)]
    .flatMap(({ recordings }) => pathsOfRecordings(recordings))
    .map((path) => resolve(base, path.replaceAll('\\', '/')));
}

/** Checks the recordings of a program or a job as far as can be done before it is parsed, and notes what their files hold now. */
export function planRecordings(
  file: ConfigFile,
  owner: readonly ['programs' | 'jobs', string],
  recordings: Readonly<Record<string, RecordingConfig>>,
  files: RunInputs,
): Pick<ProgramSpec, 'recordings' | 'recordings_key' | 'sensitive' | 'watched'> {
  const paths: string[] = [];
  const planned = Object.entries(recordings).map(([name, recording]) => {
    const at = [...owner, 'recordings', name];
    checkEncoding(file, [...at, 'encoding'], recording.encoding);
    const [inputs, outputs] = (['inputs', 'outputs'] as const).map((side) =>
      Object.fromEntries(
        Object.entries(recording[side]).map(([dd, recorded]) => {
          checkEncoding(file, [...at, side, dd, 'encoding'], recorded.encoding);
          const path = namedPath(file, [...at, side, dd], recorded.path);
          paths.push(path);
          return [dd, { ...recorded, path }];
        }),
      ),
    );
    return [name, { ...recording, inputs, outputs }];
  });
  return {
    recordings: Object.fromEntries(planned),
    recordings_key: sha256(JSON.stringify(paths.map(files.watch))),
    sensitive: file.config.sensitive,
    watched: Object.fromEntries(paths.map((path) => [path, files.watch(path)])),
  };
}
