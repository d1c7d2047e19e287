import type { StageContext } from '../contracts/handler.js';
import type { LegacySources, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Port } from '../runners/sides.js';
import type { CaseSpace } from '../search/case-space.js';
import { findArtifact, readArtifact } from '../state/artifacts.js';
import { Acceptances } from '../trials/acceptance/acceptances.js';
import { UseLog } from '../trials/acceptance/use-log.js';
import type { Sides } from '../trials/both-sides.js';
import { Tracer } from './cause/tracer.js';
import { DialectCauses } from './dialect-causes.js';
import { FindingConfirmer, symptomIds } from './finding-confirmer.js';
import { HoldingBench } from './holding-bench.js';
import { ScopeFinder } from './scope/scope-finder.js';
import { TrialBench } from './trial-bench.js';
import { OrdinaryValues } from './witness/ordinary-values.js';
import { WitnessFinder } from './witness/realistic-witness.js';
import type { FindingContext } from './write-up.js';

/** The confirmer of one program, and its bench. The cases on that show only what the user has not accepted. */
export async function openConfirmer(
  context: StageContext,
  findingContext: FindingContext & { readonly spec: ProgramSpec; readonly model: ProgramModel },
  { sides, port, sources, space }: { sides: Sides; port: Port; sources: LegacySources; space: CaseSpace },
): Promise<{ confirmer: FindingConfirmer; bench: TrialBench }> {
  const { spec, model } = findingContext;
  const { legacy, rebuilt } = sides;
  const acceptances = await Acceptances.open(spec, model, sources, rebuilt);
  const uses = new UseLog(findArtifact(context, 'acceptances')?.uses);
  const bench = new HoldingBench(legacy, port, space, acceptances, uses);
  const statements = (sources.parts ?? [sources]).flatMap((part) => part.statements);
  const displays = statements.flatMap(({ source }) => (source.verb === 'DISPLAY' ? source.text : [])).join('\n');
  const { cases: corpus } = readArtifact(context, 'corpus');
  const tracer = new Tracer(model, sides);
  const ordinary = new OrdinaryValues(Number.parseInt(spec.clock, 10), findingContext.recordedDigits);
  const confirmer = new FindingConfirmer(findingContext, {
    bench,
    tracer,
    corpus,
    idOf: symptomIds(model, displays),
    hasTables: model.database !== undefined,
    mutated: (acceptances.amended?.legacy ?? legacy).mutated,
    scopes: new ScopeFinder({ bench, space, tracer, acceptances, rebuilt, statements, corpus }),
    acceptances,
    uses,
    dialects: new DialectCauses({ spec, model, sides, port, comparer: acceptances.strict }),
    witnesses: new WitnessFinder(bench, space, ordinary),
    strictBench: new TrialBench(legacy, port, acceptances.strict, space),
  });
  return { confirmer, bench };
}
