import type { Comparison } from '../contracts/evidence.js';
import type { Fallbacks } from '../contracts/execution.js';
import type { StageContext } from '../contracts/handler.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { CaseSpace } from '../search/case-space.js';
import { Random } from '../search/random.js';
import { readArtifact } from '../state/artifacts.js';
import { withSides } from '../trials/both-sides.js';
import type { ConfigurationCheck } from './configuration/check-configuration.js';
import { checkConfiguration } from './configuration/check-configuration.js';
import { type Revisit, revisit } from './earlier-findings.js';
import type { ConfirmedFindings } from './finding-confirmer.js';
import { openConfirmer } from './open-confirmer.js';
import { withPortLines } from './port-lines/name-lines.js';
import { withSqlReplies } from './sql-replies.js';
import { storedFindingsOf } from './stored-findings.js';
import type { FindingContext } from './write-up.js';

export interface Examined
  extends ConfirmedFindings,
    Pick<Revisit, 'mended' | 'withheld'>,
    Pick<ConfigurationCheck, 'misconfigured'> {}

/** All of the judge's work that runs the two sides. They are not started if there is none. */
export async function examine(
  context: StageContext,
  findingContext: FindingContext & { readonly spec: ProgramSpec; readonly model: ProgramModel },
  suspects: Comparison['suspects'],
  fallbacks: Fallbacks,
): Promise<Examined> {
  const { spec, model, tally } = findingContext;
  const nothing = { findings: [], discarded: [], failed: [], isPartial: false, mended: [], withheld: [], warnings: [] };
  const accepts = spec.target !== undefined && (spec.accepted?.length ?? 0) > 0;
  if (tally.cases === 0 && suspects.length === 0 && !accepts) return nothing;
  const stored = storedFindingsOf(context.out, context.program).filter(({ listed }) => listed.status !== 'fixed');
  if (suspects.length + stored.length === 0 && !accepts) return nothing;
  const sources = readArtifact(context, 'sources');

  return withSides(context, spec, model, fallbacks, async (sides) => {
    if (!sides.port) return nothing;
    const space = new CaseSpace(model, spec, new Random(spec.seed, 'judge'));
    const { confirmer, bench } = await openConfirmer(context, findingContext, {
      sides,
      port: sides.port,
      sources,
      space,
    });
    const program = model.job ? undefined : sides.programAt(0);
    const { cases } = readArtifact(context, 'corpus');
    const { misconfigured, warning } = program ? await checkConfiguration(program, bench, suspects, cases) : {};
    if (misconfigured) return { ...nothing, misconfigured };
    const earlier = await revisit({ bench, space, spec, sources }, stored);
    const results = await confirmer.confirm([...earlier.suspects, ...suspects]);
    const setting = { context, spec, model, sides, bench, comparer: bench.comparer, sources, corpus: cases };
    const findings = await withPortLines(setting, await withSqlReplies(results.findings, model, sides));
    return {
      ...results,
      warnings: [...results.warnings, ...(warning ? [warning] : [])],
      findings: findings.map((finding) => ({
        ...finding,
        earlier_id: earlier.idOf(finding),
      })),
      mended: earlier.mended,
      withheld: earlier.withheld,
    };
  });
}
