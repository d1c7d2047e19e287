// MQ's queues, and IMS's databases and PSBs. The host has each enum in this order.
import { z } from 'zod';

export const queueSchema = z.strictObject({
  name: z.string(),
  /** Unless the `source` has its name, it stands for whichever queue the program is told to use as it runs. */
  naming: z.enum(['source', 'any-input', 'any-output', 'reply-to']),
});
export type Queue = z.infer<typeof queueSchema>;

const byteRange = { offset: z.int(), size: z.int() };

/** A SEGM statement with its fields. Offsets count from the start of the segment's data. */
export const segmentTypeSchema = z.strictObject({
  name: z.string(),
  /** The index of its parent among the segments before it, or -1 for the root. */
  parent: z.int(),
  /** Of a segment of variable length, the greatest. */
  size: z.int(),
  is_variable: z.boolean(),
  /** It is a logical child, or is made of the segments of other databases. */
  is_logical: z.boolean(),
  /** Where a new one goes among twins that have the same key, or none. */
  rule: z.enum(['last', 'first', 'here']),
  key: z.strictObject({ ...byteRange, duplicates: z.boolean() }).optional(),
  /** The field of a secondary index has no size. */
  fields: z.array(z.strictObject({ name: z.string(), ...byteRange, type: z.string() })),
});
export type SegmentType = z.infer<typeof segmentTypeSchema>;

/** A DBD. */
export const hierarchySchema = z.strictObject({
  name: z.string(),
  access: z.string(),
  segments: z.array(segmentTypeSchema),
  /** The segments that each have a file of their own, if the port keeps it so. */
  tables: z.array(z.string()).optional(),
  /** For GSAM: the DD names for reading and for writing, and the length of a record's data if the DBD has it. */
  dataset: z
    .strictObject({ input: z.string(), output: z.string(), length: z.int().optional(), is_variable: z.boolean() })
    .optional(),
});
export type Hierarchy = z.infer<typeof hierarchySchema>;

export const pcbSchema = z.strictObject({
  kind: z.enum(['io', 'alternate', 'database', 'gsam']),
  /** What an AIB calls it. */
  label: z.string(),
  /** Its DBD, or the destination of its messages. */
  name: z.string(),
  options: z.string(),
  is_listed: z.boolean(),
  /** False if it goes by a secondary index, sees only some fields, or keeps several positions. */
  is_modelled: z.boolean(),
  /** The processing options for each segment that it can see. */
  segments: z.record(z.string(), z.string()),
  /** In a model, the resources that it reads and writes, if the program uses it. */
  input: z.string().optional(),
  output: z.string().optional(),
  is_variable: z.boolean().optional(),
});
export type Pcb = z.infer<typeof pcbSchema>;

/** Its I/O PCB comes first. `is_compatible` is CMPAT=YES, under which a batch program is given that too. */
export const psbSchema = z.strictObject({ name: z.string(), is_compatible: z.boolean(), pcbs: z.array(pcbSchema) });
export type Psb = z.infer<typeof psbSchema>;

/** What the PARM of DFSRRC00 says. */
export const imsRegionSchema = z.strictObject({ region: z.string(), psb: z.string() });
export type ImsRegion = z.infer<typeof imsRegionSchema>;

/** In the spec of a program that calls DL/I: the PSBs that it may run under, and their databases. */
export const imsDefinitionsSchema = z.strictObject({
  region: z.string().optional(),
  psbs: z.array(psbSchema),
  databases: z.array(hierarchySchema),
});
export type ImsDefinitions = z.infer<typeof imsDefinitionsSchema>;

/** In the model of a program that calls MQ or DL/I. runners/legacy/cobol-host/middleware.h explains the flags. */
export const middlewareSchema = z.strictObject({
  is_online: z.boolean(),
  areas_vary: z.boolean(),
  shows_descriptor: z.boolean(),
  passes_io_pcb: z.boolean(),
  psbs: z.array(psbSchema),
});
export type MiddlewareModel = z.infer<typeof middlewareSchema>;

/** A status of DL/I as the status of a fault: its two letters in two bytes. */
export function faultOfStatus(letters: string): number {
  return Buffer.from(letters, 'latin1').readUInt16BE();
}
