import type { Finding } from '../../contracts/evidence.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { type Blocks, joined, listing, present, section } from '../formats/document.js';
import type { Language } from '../text/language.js';
import type { Judged, ShownFinding } from './reported.js';

/** The line of configuration that keeps each field within its bounds. */
export function fieldsLine(
  bounds: NonNullable<Finding['only_beyond']>,
  { name, job }: Pick<ProgramSpec, 'name' | 'job'>,
): string {
  const rules = bounds.map(
    ({ field, min, max }) => `${field}: {${min === undefined ? '' : `min: ${min}, `}max: ${max}}`,
  );
  return `${job ? `jobs.${job.jcl.name}` : `programs.${name}`}.fields: {${rules.join(', ')}}`;
}

/** The two ways to be rid of a finding: to rule its data out, and to patch the port. */
export function remedyBlocks(
  { listed, finding }: ShownFinding,
  { spec, patch }: Judged,
  { say, term }: Language,
): Blocks {
  const bounds = finding.only_beyond ?? [];
  const fields = joined(bounds.map(({ field }) => field));
  const ruledOut = bounds.length > 0 && { paragraph: say('onlyAtLimit', fields, { code: fieldsLine(bounds, spec) }) };
  if (!patch?.findings.includes(listed.id)) return [ruledOut];
  const command = { code: `patch -p1 < RUN_FOLDER/fixes/${patch.file}` };
  const checked = say('patchChecked', patch.seed, patch.cases, { strong: term(patch.verdict) }, command);
  const author = patch.model !== undefined && say('patchByModel', patch.model);
  const diff = listing(patch.diff.replaceAll('\r\n', '\n'));
  return [ruledOut, section(say('patch'), [{ paragraph: joined(present([checked, author]), ' ') }, diff])];
}
