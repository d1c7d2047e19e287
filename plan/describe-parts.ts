import { relative, resolve } from 'node:path';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type Commit, type Part, partSchema } from '../contracts/sign-off.js';
import { isWithin } from '../sandbox/isolation/mounts.js';
import { groupBy } from '../system/group-by.js';
import { sha256 } from '../system/hash.js';
import { commitsOf } from '../system/repository.js';
import { pathsOfRecordings } from './plan-recordings.js';
import type { Plan } from './plan-run.js';

type Spec = Partial<ProgramSpec>;

function legacyFiles({ root = '', sources = [], copybooks = [], documents, database, job }: Spec): string[] {
  const described = [documents?.design ?? [], documents?.definitions ?? [], database?.schema ?? []].flat();
  const ofJob = job
    ? [resolve(root, job.jcl.file), ...(Object.values(job.programs) as Spec[]).flatMap(legacyFiles)]
    : [];
  return [...sources, ...copybooks, ...described, ...ofJob];
}

/** Sorts the files of a plan by what they are. A build may use any file, so all that is nothing else is the port's. */
export function describeParts({ programs, settings, files }: Plan): Part[] {
  const { root, config, inputs = {}, options } = settings;
  const specs = programs.map(({ spec }) => spec as Spec);
  const legacy = new Set([...specs.flatMap(legacyFiles), ...files.rest]);
  const recorded = new Set(specs.flatMap(({ recordings }) => pathsOfRecordings(recordings)));
  const partOf = (path: string): Part['name'] => {
    if (path === config || (options?.rules && isWithin(path, options.rules))) return 'configuration';
    if (recorded.has(path)) return 'recordings';
    return legacy.has(path) ? 'legacy' : 'port';
  };
  const sorted = groupBy(Object.entries(inputs), ([file]) => [partOf(resolve(root, file))]);
  const folders = [...files.digests].map(([folder, digest]) => [relative(root, folder), digest]).sort();
  return partSchema.shape.name.options.flatMap((name) => {
    const own = sorted.get(name) ?? [];
    const hash = sha256(JSON.stringify(name === 'port' ? [...own, ...folders] : own));
    const paths = own.map(([file]) => resolve(root, file));
    const commits = commitsOf(paths).map(
      (one): Commit => ({ ...one, repository: relative(root, one.repository) || '.' }),
    );
    return own.length > 0 ? [{ name, files: own.length, hash, commits }] : [];
  });
}
