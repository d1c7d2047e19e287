import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { groupsSchema, proposalsSchema, reflectionsSchema } from '../contracts/black-box.js';
import { caseListSchema } from '../contracts/case.js';
import { designSchema } from '../contracts/design.js';
import { acceptanceUsesSchema, comparisonSchema, judgementSchema } from '../contracts/evidence.js';
import { executionSchema } from '../contracts/execution.js';
import type { StageContext } from '../contracts/handler.js';
import { cobolOutlineSchema, portSideSchema } from '../contracts/port-side.js';
import { legacySourcesSchema, programModelSchema } from '../contracts/program-model.js';
import { proofSchema } from '../contracts/proof.js';
import { matchedRulesSchema } from '../contracts/recipe.js';
import { recordedRunsSchema } from '../contracts/recorded-runs.js';
import { writeAtomically } from '../system/write-atomically.js';
import type { StoredKind } from './migrations.js';
import { upgrade, versionOf } from './migrations.js';

/** What the stages hand on to one another. The large ones, which people seldom read, are compressed. */
const ARTIFACTS = {
  model: { file: 'model.json', schema: programModelSchema },
  sources: { file: 'sources.json.gz', schema: legacySourcesSchema },
  outline: { file: 'outline.json.gz', schema: cobolOutlineSchema },
  rules: { file: 'rules.json', schema: matchedRulesSchema },
  design: { file: 'design.json', schema: designSchema },
  groups: { file: 'groups.json.gz', schema: groupsSchema },
  proposals: { file: 'proposals.json.gz', schema: proposalsSchema },
  reflections: { file: 'reflections.json', schema: reflectionsSchema },
  seeds: { file: 'seeds.json.gz', schema: caseListSchema },
  corpus: { file: 'corpus.json.gz', schema: caseListSchema },
  execution: { file: 'execution.json.gz', schema: executionSchema },
  port: { file: 'port.json.gz', schema: portSideSchema },
  recordings: { file: 'recordings.json', schema: recordedRunsSchema },
  acceptances: { file: 'acceptances.json.gz', schema: acceptanceUsesSchema },
  proof: { file: 'proof.json', schema: proofSchema },
  comparison: { file: 'comparison.json.gz', schema: comparisonSchema },
  judgement: { file: 'judgement.json', schema: judgementSchema },
} as const;

type Name = keyof typeof ARTIFACTS;
type Content<N extends Name> = z.output<(typeof ARTIFACTS)[N]['schema']>;
type Inputs = Pick<StageContext, 'inputs'>;

export function writeStored<T>(kind: StoredKind, path: string, schema: z.ZodType<T>, content: T): void {
  const text = JSON.stringify(Object.assign({ schema_version: versionOf(kind) }, z.encode(schema, content)));
  writeAtomically(path, path.endsWith('.gz') ? gzipSync(text, { level: 1 }) : text);
}

export function parseStored<T>(kind: StoredKind, path: string, schema: z.ZodType<T>): T {
  const bytes = readFileSync(path);
  const read: unknown = JSON.parse(String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes));
  return schema.parse(upgrade(kind, read, path));
}

/** Returns the entry for the stage's result. */
export function writeArtifact<N extends Name>(
  { dir }: StageContext,
  name: N,
  content: Content<N>,
): Record<string, string> {
  const { file, schema } = ARTIFACTS[name];
  writeStored<unknown>(name, join(dir, file), schema, content);
  return { [name]: file };
}

export function findArtifact<N extends Name>({ inputs }: Inputs, name: N): Content<N> | undefined {
  const path = inputs[name];
  return path ? (parseStored<unknown>(name, path, ARTIFACTS[name].schema) as Content<N>) : undefined;
}

export function readArtifact<N extends Name>(context: Inputs, name: N): Content<N> {
  const content = findArtifact(context, name);
  if (!content) throw new Error(`The task came without the ${name} artifact`);
  return content;
}
