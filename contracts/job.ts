import { z } from 'zod';
import { fieldSchema } from './field.js';
import { hexBytes } from './hex.js';
import { imsRegionSchema } from './middleware.js';
import { reasonSchema } from './reason.js';

export const RELATIONS = ['EQ', 'NE', 'GT', 'GE', 'LT', 'LE'] as const;
export type Relation = (typeof RELATIONS)[number];

/** A test on the steps that have run. `steps` are indexes into the job's, and without them it is on all. */
export type StepTest =
  | { kind: 'code'; steps?: number[]; relation: Relation; value: number }
  | { kind: 'abend'; steps?: number[]; code?: string }
  | { kind: 'run'; steps?: number[] }
  | { kind: 'not'; test: StepTest }
  | { kind: 'and' | 'or'; left: StepTest; right: StepTest };

const steps = z.array(z.int()).optional();
const relation = z.enum(RELATIONS);
const stepTestSchema: z.ZodType<StepTest, StepTest> = z.lazy(() =>
  z.union([
    z.strictObject({ kind: z.literal('code'), steps, relation, value: z.int() }),
    z.strictObject({ kind: z.literal('abend'), steps, code: z.string().optional() }),
    z.strictObject({ kind: z.literal('run'), steps }),
    z.strictObject({ kind: z.literal('not'), test: stepTestSchema }),
    z.strictObject({ kind: z.enum(['and', 'or']), left: stepTestSchema, right: stepTestSchema }),
  ]),
);

/** What decides whether a step runs. */
const whenSchema = z.strictObject({
  /** COND: the step is bypassed if `value relation code` holds for the code of any of the steps. */
  bypass: z.array(z.strictObject({ value: z.int(), relation, steps })),
  after_abend: z.enum(['even', 'only']).optional(),
  /** The IF statements around it. Each sees the steps `before` it, and `holds` is false under its ELSE. */
  within: z.array(z.strictObject({ test: stepTestSchema, before: z.int(), holds: z.boolean() })),
  /** All of that as the JCL spells it, for a person. A step that always runs has none. */
  conditions: z.array(reasonSchema),
});
export type When = z.infer<typeof whenSchema>;

const dispositionSchema = z.strictObject({
  status: z.enum(['NEW', 'OLD', 'SHR', 'MOD']),
  /** Whether the dataset is deleted when the step ends normally, and when it abends. */
  deletes: z.boolean(),
  deletes_on_abend: z.boolean(),
});
export type Disposition = z.infer<typeof dispositionSchema>;

const placeShape = { file: z.string(), line: z.int() };

/** One DD statement, with its symbols, overrides and backward references resolved. */
const ddSchema = z.strictObject({
  ...placeShape,
  kind: z.enum(['dataset', 'dummy', 'sysout', 'cards']),
  /** With its generation or member. A temporary name starts with `&&`. */
  dsn: z.string().optional(),
  /** In-stream data, or a member that was found among the sources. One character stands for one byte. */
  cards: z.array(z.string()).optional(),
  disposition: dispositionSchema,
  recfm: z.string().optional(),
  lrecl: z.int().optional(),
});
export type Dd = z.infer<typeof ddSchema>;

const stepShape = {
  /** `STEP` or `STEP.PROCSTEP`. A name that comes again has `#2` after it. */
  name: z.string(),
  ...placeShape,
  program: z.string(),
  parm: z.string().optional(),
  when: whenSchema,
};

const jclStepSchema = z.strictObject({
  ...stepShape,
  /** The procedure that it comes from. `program` is '' if that is missing. */
  procedure: z.string().optional(),
  /** For a step of DFSRRC00. `program` is then the one that IMS starts. */
  ims: imsRegionSchema.optional(),
  /** The job's own EXEC statement, for a step of a procedure. */
  called_at: z.strictObject(placeShape).optional(),
  /** Each DD name with its concatenation. */
  dds: z.array(z.strictObject({ name: z.string(), parts: z.array(ddSchema) })),
});
export type JclStep = z.infer<typeof jclStepSchema>;

/** A job as the JCL gives it, with its procedures expanded. */
const jclJobSchema = z.strictObject({
  name: z.string(),
  ...placeShape,
  steps: z.array(jclStepSchema),
  /** What z/OS would refuse, and what it lets pass though it is likely a mistake. */
  faults: z.array(z.strictObject({ ...placeShape, what: reasonSchema, fatal: z.boolean() })),
});
export type JclJob = z.infer<typeof jclJobSchema>;

/** In the spec of a job. */
export const plannedJobSchema = z.strictObject({
  jcl: jclJobSchema,
  /** The spec of each program that it runs, by name. */
  programs: z.record(z.string(), z.unknown()),
  skip: z.array(z.string()),
  /** The steps whose program has no target, though others have, and that the user has not said stay COBOL. */
  unported: z.array(z.string()).optional(),
  /** How many of the spec's compare rules are the job's own. Those of its programs follow them. */
  own_rules: z.int(),
  /** Whether one target stands for the whole job. */
  whole: z.boolean(),
});
export type PlannedJob = z.infer<typeof plannedJobSchema>;

export const sortKeySchema = z.strictObject({
  ...fieldSchema.shape,
  descending: z.boolean().optional(),
  /** It is in ASCII's order whatever the collation, as under DFSORT's format AC. */
  ascii: z.boolean().optional(),
});
export type SortKey = z.infer<typeof sortKeySchema>;

const keyPlaceSchema = z.strictObject({ offset: z.int(), size: z.int() });

/** An alternate key that IDCAMS defines as NONUNIQUEKEY, and where. With no `dd`, it is of any file with such keys. */
const duplicateKeySchema = z.strictObject({
  ...placeShape,
  dd: z.string().optional(),
  primary: keyPlaceSchema.optional(),
  key: keyPlaceSchema,
});
export type DuplicateKey = z.infer<typeof duplicateKeySchema>;

/** In the spec of a program: what all the jobs that run it agree on. */
export const jobFactsSchema = z.strictObject({
  duplicate_keys: z.array(duplicateKeySchema).optional(),
  ims: imsRegionSchema.optional(),
  /** For DSNTEP2: the SQL statements that the job gives it. */
  sql: z.array(z.string()).optional(),
  /** Whether the spec's `parm` is theirs. */
  gives_parm: z.boolean().optional(),
  /** Where the jobs give several, and so `parm` is not set. */
  parms: z.array(z.string()).optional(),
  files: z.record(
    z.string(),
    z.strictObject({
      sorted_by: z.array(sortKeySchema),
      unique: z.boolean(),
      recfm: z.string().optional(),
      lrecl: z.int().optional(),
      /** Some step has DISP=MOD for it. */
      appended: z.boolean().optional(),
      /** Whether some step has DISP=OLD or SHR for it. */
      reused: z.boolean().optional(),
      deleted_on_abend: z.boolean().optional(),
    }),
  ),
});
export type JobFacts = z.infer<typeof jobFactsSchema>;

const datasetSchema = z.strictObject({
  name: z.string(),
  /** `input` and `updated` come from the case, and `fixed` from the JCL. `result` and `updated` outlast the job. */
  role: z.enum(['input', 'updated', 'result', 'temporary', 'fixed']),
  /** Its index in the model's files, for an input or a result. */
  file: z.int().optional(),
  /** For an input, the part and the file of that part whose layouts it has, in the same order. */
  reader: z.strictObject({ part: z.int(), file: z.int() }).optional(),
  /** Whether it is there before the first step. */
  exists: z.boolean(),
  /** A step deletes it. */
  deleted: z.boolean().optional(),
  records: z.array(hexBytes).optional(),
  /** The length of its records, or the greatest if they are `variable`. It is 0 where nothing tells. */
  length: z.int(),
  variable: z.boolean(),
  key: z.strictObject({ offset: z.int(), size: z.int() }).optional(),
  /** The job defines it as NONINDEXED. */
  entry_sequenced: z.boolean().optional(),
});
export type Dataset = z.infer<typeof datasetSchema>;

const stepSchema = z.strictObject({
  ...stepShape,
  /** With `batches`, which run it is, counting from 1. */
  batch: z.int().optional(),
  /** For a COBOL program, an index into `parts`. */
  part: z.int().optional(),
  /** For any other. `cards` are its control statements, and `symbols` those of SYMNAMES. */
  utility: z
    .strictObject({
      kind: z.enum(['sort', 'icetool', 'iebgener', 'iefbr14', 'idcams', 'skipped']),
      cards: z.array(z.string()),
      symbols: z.array(z.string()),
      /** The statements of each DD whose name ends in CNTL. */
      controls: z.record(z.string(), z.array(z.string())).optional(),
    })
    .optional(),
  dds: z.array(
    z.strictObject({
      /** A dataset that control statements name outright has its own name here, in parentheses. */
      name: z.string(),
      /** Its index in the files of the step's part. */
      file: z.int().optional(),
      /** The file of the case whose records it holds, though they may have been sorted or updated. */
      source: z.int().optional(),
      reads: z.boolean(),
      writes: z.boolean(),
      /** The concatenation. DUMMY has none. */
      uses: z.array(z.strictObject({ dataset: z.int(), ...dispositionSchema.shape })),
    }),
  ),
});
export type JobStep = z.infer<typeof stepSchema>;

/** In the model of a job, or of a program with `batches`. The model's files are then the datasets that have a `file`. */
export function jobSchemaOf<Model extends z.ZodType>(model: Model) {
  return z.strictObject({
    kind: z.enum(['job', 'batches']),
    /** Whether one target stands for all of it, so that only its results can be compared. */
    whole: z.boolean(),
    datasets: z.array(datasetSchema),
    steps: z.array(stepSchema),
    /** A program as it runs in one or more steps, and where its numbers start among those of the whole. */
    parts: z.array(
      z.strictObject({
        model,
        first: z.strictObject({ branch: z.int(), site: z.int(), mutant: z.int(), decision: z.int() }),
      }),
    ),
    /** What the user should know of how it was run. */
    notes: z.array(reasonSchema),
  });
}

/** How a step ended. With `jcl-error` a dataset was not as its DISP said, and the job stops. */
export const stepEndingSchema = z.strictObject({
  outcome: z.enum(['normal', 'abend', 'bypassed', 'jcl-error']),
  code: z.int(),
});
export type StepEnding = z.infer<typeof stepEndingSchema>;

/** Whether a job deletes one of its input files, so that one port for the whole job may do so too. */
export function isDeletedByJob({ job }: { readonly job?: { datasets: readonly Dataset[] } }, index: number): boolean {
  return job?.datasets.some(({ file, deleted }) => file === index && deleted) ?? false;
}
