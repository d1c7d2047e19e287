import { z } from 'zod';

/** The two resources of an online program: a record for each request of a conversation, and one for each reply. */
export const REQUESTS = 'REQUESTS';
export const REPLIES = 'REPLIES';
/** The named counters, as a keyed file. */
export const COUNTERS = 'COUNTERS';

/** The fields of those records that are no item of the COBOL. No COBOL name has small letters. */
export const OWN_FIELDS = { aid: 'aid', outcome: 'outcome', map: 'map', text: 'text', cursor: 'cursor' } as const;
export const OUTCOMES = { end: 'END', abend: 'ABEND' } as const;

const FUNCTION_KEYS = [...'123456789:#@ABCDEFGHI[.<'];
/** For each key, the character that EIBAID then holds. */
export const AIDS: ReadonlyMap<string, string> = new Map([
  ['ENTER', "'"],
  ['CLEAR', '_'],
  ['PA1', '%'],
  ['PA2', '>'],
  ['PA3', ','],
  ...FUNCTION_KEYS.map((character, at): [string, string] => [`PF${at + 1}`, character]),
]);

export function keyNamed(character: string): string {
  return [...AIDS].find(([, own]) => own === character)?.[0] ?? character;
}

const mapFieldSchema = z.strictObject({
  name: z.string().optional(),
  /** Of its attribute, counted from the top left corner of the screen. Its text starts one further on. */
  position: z.int(),
  length: z.int(),
  /** The six bits of a 3270 attribute. */
  attribute: z.int(),
  has_cursor: z.boolean(),
  is_right: z.boolean(),
  is_zero_filled: z.boolean(),
  /** One character for each byte. */
  initial: z.string(),
  /** In the symbolic map. */
  length_at: z.int(),
  data_at: z.int(),
});
export type MapField = z.infer<typeof mapFieldSchema>;

export const ATTRIBUTE_BITS = { protected: 0x20, numeric: 0x10, dark: 0x0c, bright: 0x08, modified: 0x01 } as const;

const screenMapSchema = z.strictObject({
  name: z.string(),
  mapset: z.string(),
  /** That of the screen. */
  width: z.int(),
  resets_tags: z.boolean(),
  fields: z.array(mapFieldSchema),
});
export type ScreenMap = z.infer<typeof screenMapSchema>;

const keySchema = z.strictObject({ offset: z.int(), size: z.int() });

/** What the CSD and IDCAMS say of one file. A path has the `dd` of its base, and the key of its alternate index. */
const fileFactsSchema = z.strictObject({
  dd: z.string(),
  primary: keySchema.optional(),
  alternate: keySchema.extend({ duplicates: z.boolean() }).optional(),
  /** Present if every record has this size. */
  size: z.int().optional(),
  is_recoverable: z.boolean(),
});
export type OnlineFileFacts = z.infer<typeof fileFactsSchema>;

const routes = {
  transaction: z.string(),
  /** The program of each transaction that the application names. */
  transactions: z.record(z.string(), z.string()),
  /** Programs of the portfolio at which a conversation ends, since each is verified by itself. */
  left_out: z.array(z.string()),
  capitals: z.boolean(),
};

/** What the portfolio's definitions say of an online program. */
export const onlineFactsSchema = z.strictObject({
  ...routes,
  files: z.record(z.string(), fileFactsSchema),
  recoverable_queues: z.array(z.string()),
});
export type OnlineFacts = z.infer<typeof onlineFactsSchema>;

export const QUEUE_KINDS = ['transient', 'storage', 'start'] as const;
export const AREA_KINDS = ['commarea', 'container', 'start'] as const;

/** What CICS must know in order to run an application. */
export const onlineModelSchema = z.strictObject({
  ...routes,
  has_terminal: z.boolean(),
  reads_made_up: z.boolean(),
  reads_storage_queues: z.boolean(),
  /** The first is the one that a conversation starts. */
  programs: z.array(z.strictObject({ name: z.string(), takes_eib: z.boolean() })),
  /** `key` is an index into the keys of the resource. */
  files: z.array(z.strictObject({ name: z.string(), dd: z.string(), key: z.int(), is_recoverable: z.boolean() })),
  queues: z.array(
    z.strictObject({ kind: z.enum(QUEUE_KINDS), name: z.string(), dd: z.string(), is_recoverable: z.boolean() }),
  ),
  /** With no terminal: the parts of a reply. Those that are given come first, and make up the request. */
  areas: z.array(
    z.strictObject({ kind: z.enum(AREA_KINDS), name: z.string(), ...keySchema.shape, is_given: z.boolean() }),
  ),
  channel: z.string(),
  maps: z.array(screenMapSchema),
});
export type OnlineModel = z.infer<typeof onlineModelSchema>;

/** The names of the fields of all maps, each once. A reply has a field for each. */
export function fieldNamesOf(maps: readonly ScreenMap[]): string[] {
  return [...new Set(maps.flatMap(({ fields }) => fields.flatMap(({ name }) => name ?? [])))];
}

/** Whether a port that goes on from case to case is right to remember something of the last. */
export function keepsState(online: OnlineModel | undefined): boolean {
  return online !== undefined && (online.has_terminal || online.reads_storage_queues);
}
