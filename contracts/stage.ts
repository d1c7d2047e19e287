import { z } from 'zod';

/** `prove` is left out unless the execute before it asks for it. */
export const stageSchema = z.enum(['parse', 'match', 'generate', 'execute', 'prove', 'compare', 'judge']);
export type Stage = z.infer<typeof stageSchema>;

export const roleSchema = z.enum([
  'parser',
  'rule-matcher',
  'generator',
  'executor',
  'comparator',
  'judge',
  'reporter',
]);
export type Role = z.infer<typeof roleSchema>;

export const ROLE_OF_STAGE = {
  parse: 'parser',
  match: 'rule-matcher',
  generate: 'generator',
  execute: 'executor',
  // It needs the same tools and builds, and so no process of its own.
  prove: 'executor',
  compare: 'comparator',
  judge: 'judge',
} as const satisfies Record<Stage, Role>;
