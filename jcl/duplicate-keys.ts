import type { DuplicateKey, JclJob } from '../contracts/job.js';
import type { Definition } from './utilities/idcams-definitions.js';

/** A symbol of JCL or of a scheduler, or a placeholder of an installation script. */
const SYMBOL = /(?:&|%%)[\w$#@]+\.?|<[^>]*>|@[\w]+@/g;

/** Whether two names may be those of one dataset, once their symbols have values. */
export function mayBeSame(a: string, b: string): boolean {
  const matches = (pattern: string, name: string): boolean => {
    const parts = pattern.split(SYMBOL).map((part) => part.replace(/[^\w]/g, '\\$&'));
    return new RegExp(`^${parts.join('.*')}$`).test(name);
  };
  return matches(a, b) || matches(b, a);
}

/**
 * The alternate keys that need not be unique in the files of a program. Those of a DD are the ones that are defined for
 * its dataset. If no job runs the program, any may be meant, and its files are known only by where their keys lie.
 */
export function duplicateKeys(
  definitions: readonly Definition[],
  jobs: readonly JclJob[],
  program: string,
): DuplicateKey[] {
  const steps = jobs.flatMap((job) => job.steps).filter((step) => step.program === program);
  const dds = steps.flatMap((step) => step.dds);
  const found = definitions
    .filter(({ kind }) => kind === 'nonunique-index')
    .flatMap(({ cluster, key, file, line }): DuplicateKey[] => {
      const named = dds.filter(({ parts }) => parts.some(({ dsn }) => dsn !== undefined && mayBeSame(dsn, cluster)));
      if (steps.length > 0) return named.map(({ name }) => ({ dd: name, key, file, line }));
      const primary = definitions.find((one) => one.kind === 'cluster' && one.cluster === cluster)?.key;
      return [{ primary, key, file, line }];
    });
  const distinct = new Map(found.toReversed().map((one) => [JSON.stringify([one.dd, one.primary, one.key]), one]));
  return [...distinct.values()].reverse();
}
