import type { JclJob } from '../contracts/job.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { duplicateKeys } from './duplicate-keys.js';
import { jobFacts } from './job-facts.js';
import type { Definition } from './utilities/idcams-definitions.js';

/** What the JCL says of a program that is verified alone. `jobs` are those that run it. A `parm` of its own wins. */
export function factsAlone(
  jobs: readonly JclJob[],
  definitions: readonly Definition[],
  program: string,
  hasParm: boolean,
): Pick<ProgramSpec, 'parm' | 'from_jobs'> {
  const facts = jobFacts(jobs, program);
  const keys = duplicateKeys(definitions, jobs, program);
  const ims = jobs.flatMap(({ steps }) => steps).find((step) => step.program === program && step.ims)?.ims;
  if (!facts && keys.length === 0 && !ims) return {};
  const { parm, parms } = hasParm ? {} : (facts ?? {});
  return {
    ...(parm !== undefined && { parm }),
    from_jobs: {
      files: facts?.files ?? {},
      parms,
      ims,
      gives_parm: parm === undefined ? undefined : true,
      duplicate_keys: keys.length > 0 ? keys : undefined,
    },
  };
}
