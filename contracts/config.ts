import { z } from 'zod';
import { acceptedSchema } from './accepted.js';
import { collationSchema, platformSchema } from './compiler-options.js';
import { count, decimal, flag, text, texts } from './config-scalars.js';
import { databaseConfigSchema } from './database.js';
import { signStyleSchema } from './field.js';
import { httpSchema } from './http-config.js';
import { fileFormSchema, portFactsSchema } from './mapping-config.js';
import { methodSchema } from './method-config.js';
import { findingClassSchema } from './results.js';
import { tableSettingsSchema } from './table-config.js';
import { waiverSchema } from './waiver.js';

function isTimestamp(value: string): boolean {
  const time = Date.parse(`${value}Z`);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(value) && value.length === 19;
}

function isKnownTo(format: (value: string) => unknown): (value: string) => boolean {
  return (value) => {
    try {
      return Boolean(format(value));
    } catch {
      return false;
    }
  };
}

const isPattern = isKnownTo((value) => new RegExp(value));
const isLocale = isKnownTo((value) => value === 'und' || Intl.DateTimeFormat.supportedLocalesOf(value)[0]);
const isZone = isKnownTo((timeZone) => /^[A-Z]/.test(timeZone) && new Intl.DateTimeFormat('en', { timeZone }));

const timestamp = z
  .string()
  .transform((value) => value.replace(' ', 'T').replace(/Z$/, ''))
  .refine(isTimestamp, 'expected a time such as 2024-02-29T23:59:58');

export const framingSchema = z.enum(['fixed', 'lines', 'print', 'asa', 'rdw', 'bdw', 'gnucobol']);
export type FileFraming = z.infer<typeof framingSchema>;

const conventions = {
  framing: framingSchema.optional(),
  result_framing: framingSchema.optional().describe('The framing of what the port writes, where it differs'),
  sign: signStyleSchema.optional(),
  encoding: z.string().optional(),
};

export const targetSchema = z.strictObject({
  sources: texts.optional().describe('Folders of Java sources, compiled with javac'),
  build: z.array(text).min(1).optional().describe('A build command, run in a copy of the portfolio'),
  classpath: texts.optional(),
  jvm_args: z.array(text).optional(),
  java_home: z.string().optional(),
  reads: texts.optional().describe('More files and folders that the port and its build may read in their sandbox'),
  main: z.string().optional().describe('The main class'),
  method: methodSchema.optional().describe('The port of a subprogram'),
  http: httpSchema.optional().describe('Makes the port a service, which is sent a request for each case'),
  jms: z
    .enum(['text', 'bytes'])
    .optional()
    .describe('Gives the port its queues in a JMS broker, as messages of this kind'),
  jar: z.string().optional(),
  command: z.array(text).min(1).optional().describe('The command that starts a port in any language'),
  args: z.array(text).optional(),
  env: z.record(z.string(), text).optional(),
  properties: z.record(z.string(), text).optional(),
  stdout: z
    .union(
      [
        z.enum(['compare', 'ignore']),
        z.strictObject({
          ignore_lines: z.array(z.string().refine(isPattern, 'expected a regular expression')).optional(),
          path: z.string().optional().describe('A file in which the port writes what the COBOL displays'),
        }),
      ],
      'expected compare, ignore, or a map with ignore_lines or path',
    )
    .optional(),
  paragraphs: z
    .record(z.string(), texts)
    .optional()
    .describe('Corrections to the map from paragraphs to Java methods. An empty list says that there is none'),
  coverage: flag.optional().describe("Whether the port's coverage is measured, where JaCoCo is found. Default: true"),
  trace: flag.optional().describe("Whether a defect is followed back to the port's own lines. Default: true"),
  stream: flag
    .optional()
    .describe('Whether the port also gets cases that add no coverage of the COBOL, which is slower. Default: true'),
  locale: z
    .string()
    .transform((value) => value.replaceAll('_', '-'))
    .refine(isLocale, 'expected a locale such as en-US or ja-JP')
    .optional()
    .describe('The locale in which it runs. Without it, others are tried as an open question'),
  zone: z
    .string()
    .refine(isZone, 'expected a time zone such as UTC or Europe/Berlin')
    .optional()
    .describe('The time zone in which it runs. Without it, others are tried as an open question'),
  overwrites: flag
    .optional()
    .describe(
      'Whether it must overwrite an output that an earlier run left. Without it, the JCL says, or it is an open question',
    ),
  abend_codes: z.array(count).optional(),
  abend_outputs: z.enum(['compare', 'ignore']).optional(),
  ...conventions,
  files: z
    .record(
      z.string(),
      z.strictObject({
        path: z.string().optional(),
        result: z.string().optional(),
        ...conventions,
        ...tableSettingsSchema.shape,
        ...fileFormSchema.shape,
      }),
    )
    .optional(),
});

/** A target as the stages are given it. */
export const plannedTargetSchema = targetSchema.extend({ facts: portFactsSchema.optional() });
export type TargetConfig = z.infer<typeof plannedTargetSchema>;
export type FileSettings = NonNullable<TargetConfig['files']>[string];

export const fieldRuleSchema = z.strictObject({
  min: decimal.optional(),
  max: decimal.optional(),
  format: z
    .string()
    .regex(/^(yyyy|ccyy|yy|mm|ddd|dd|hh|ss|[-/.: T])+$/i, 'expected a date or time pattern such as yyyymmdd')
    .optional(),
  values: z.array(text).min(1).optional(),
  charset: texts.optional(),
});
export type FieldRule = z.infer<typeof fieldRuleSchema>;

export const compareRuleSchema = z
  .strictObject({
    field: z.string(),
    file: z.string().optional().describe('The DD name, where the rule is for one file only'),
    ignore: flag.optional(),
    tolerance: decimal.optional(),
    generated: flag.optional().describe('For a column of a table: the ids of new rows may differ'),
    reason: z.string('a compare rule needs a reason').trim().min(1, 'a compare rule needs a reason'),
  })
  .refine(
    (rule) => rule.ignore === true || rule.generated === true || rule.tolerance !== undefined,
    'expected ignore: true or a tolerance, or generated: true for the id of a row',
  );
export type CompareRule = z.infer<typeof compareRuleSchema>;

const spelling = {
  framing: framingSchema.optional(),
  sign: signStyleSchema.optional(),
  encoding: z.string().optional(),
};
const recordedFile = z.strictObject({
  path: z.string(),
  ...spelling,
  unload: z
    .enum(['utility', 'dsntiaul', 'delimited'])
    .optional()
    .describe("For a table: what unloaded it. Default: utility, which is Db2's UNLOAD"),
});
const recordedFiles = z.record(
  z.string(),
  z
    .union([z.string(), recordedFile], 'expected a path, or a map with path, encoding, framing and sign')
    .transform((file): z.infer<typeof recordedFile> => (typeof file === 'string' ? { path: file } : file)),
);

const recordingSchema = z.strictObject({
  ...spelling,
  inputs: recordedFiles.default({}).describe('Real input files, by DD name, dataset or table'),
  outputs: recordedFiles.default({}).describe('What the mainframe left, by the same names or as stdout'),
  return_code: count.optional(),
  parm: text.optional(),
  clock: timestamp.optional().describe('When the mainframe ran it'),
});
export type RecordingConfig = z.infer<typeof recordingSchema>;

export const programConfigSchema = z.strictObject({
  source: z.string().optional(),
  parm: text.optional(),
  psb: text.optional().describe('The PSB that an IMS program runs under, where the JCL and the source do not tell'),
  target: targetSchema.optional(),
  inputs: z.record(z.string(), z.strictObject({ sorted_by: texts.optional(), unique: flag.optional() })).optional(),
  fields: z.record(z.string(), fieldRuleSchema).optional(),
  text_without: text.optional().describe('Characters that no text in its input files holds, such as a delimiter'),
  compare: z.array(compareRuleSchema).optional(),
  recordings: z.record(z.string(), recordingSchema).optional().describe('Real runs, by a name of your own'),
  accepted: z.array(acceptedSchema).optional().describe('Findings that you have read and let stand'),
  waived: z.array(waiverSchema).optional().describe('Branches that need not be compared'),
  batches: count
    .pipe(z.number().min(1).max(50))
    .optional()
    .describe('Consecutive runs, with files and tables carried over'),
  critical: flag.optional().describe('Whether it is verified before the others'),
  carry: z
    .record(z.string(), z.string())
    .optional()
    .describe("With batches: each output that is the next run's input, as in {NEWMAST: OLDMAST}"),
  one_jvm: flag.optional().describe('Whether the batches are also run with the port staying in one JVM. Default: true'),
});
export type ProgramConfig = z.infer<typeof programConfigSchema>;

const jobConfigSchema = z.strictObject({
  source: z.string().optional().describe('Its JCL file, where two jobs have one name'),
  symbols: z.record(z.string(), text).optional().describe('Values of symbols that the JCL does not set'),
  skip: texts.optional().describe('Steps that are left out on both sides, and count as ending with code 0'),
  stays_cobol: texts.optional().describe('Steps, or their programs, that will not be ported'),
  target: targetSchema
    .optional()
    .describe("One port of the whole job. Without it, each step runs its program's target"),
  ...programConfigSchema.pick({
    critical: true,
    inputs: true,
    fields: true,
    text_without: true,
    compare: true,
    accepted: true,
    waived: true,
  }).shape,
  recordings: z
    .record(z.string(), recordingSchema.omit({ parm: true }))
    .optional()
    .describe('Real runs, by a name of your own'),
  coverage_gate: count.pipe(z.number().max(100)).optional().describe('In percent'),
});
export type JobConfig = z.infer<typeof jobConfigSchema>;

export const dialectSchema = z
  .strictObject({
    platform: platformSchema.default('zos').describe('Where the COBOL runs today'),
    collation: collationSchema
      .optional()
      .describe('The order in which text is compared and sorted. Default: ebcdic under zos, and else ascii'),
    options: texts.default([]).describe("The installation's defaults for IBM's compiler, such as TRUNC(BIN)"),
    ignore_options: texts
      .default([])
      .describe('Names of options that are not modelled, and do not bear on your results'),
    std: z
      .string()
      .regex(/^[a-z0-9-]+$/, 'expected a cobc dialect such as ibm')
      .default('ibm'),
    sign: signStyleSchema.default('ebcdic'),
    arithmetic_osvs: flag.default(false).describe('Only under platform gnucobol'),
    binary_truncate: flag.default(true).describe('false is the same as the option TRUNC(BIN)'),
    odo_slide: flag.default(true),
  })
  .transform((dialect) => ({
    ...dialect,
    collation: dialect.collation ?? (dialect.platform === 'zos' ? ('ebcdic' as const) : ('ascii' as const)),
  }));
export type Dialect = z.infer<typeof dialectSchema>;

/** For one run of one side on one case. */
export const limitsSchema = z.strictObject({
  seconds: count.pipe(z.number().min(1)).default(10),
  memory_mb: count.pipe(z.number().min(64)).default(1024),
  output_mb: count.pipe(z.number().min(1)).default(64),
});
export type Limits = z.infer<typeof limitsSchema>;

export const designEncodingSchema = z.enum(['utf-8', 'shift_jis', 'euc-jp', 'utf-16', 'windows-1252']);
export type DesignEncoding = z.infer<typeof designEncodingSchema>;

export const signsSchema = z.enum(['any', 'preferred']);

/** `lockstep.yaml`. */
export const configSchema = z.strictObject({
  legacy: z
    .strictObject({
      sources: texts.optional(),
      copybooks: texts.optional(),
      jcl: texts.optional(),
      designs: texts.optional(),
      design_encoding: designEncodingSchema.optional().describe('The encoding of the design documents'),
      stubs: z.record(z.string(), z.string()).optional(),
      charset: texts.optional().describe('What text in data may hold: code pages, and low-values'),
      signs: signsSchema.optional().describe('Whether a signed item in data may have sign F, or no sign'),
      dialect: dialectSchema.prefault({}),
    })
    .prefault({}),
  clock: z
    .union(
      [z.array(timestamp).min(1), timestamp.transform((one) => [one])],
      'expected a time such as 2024-02-29T23:59:58, or a list',
    )
    .optional()
    .describe('The local time that both sides see: one, or a list. Without it, several are tried'),
  shown: texts.optional().describe('Fields and groups whose recorded values may be shown. * matches anything'),
  sensitive: texts.optional().describe('Fields and groups whose recorded values are never shown. * matches anything'),
  coverage_gate: count
    .pipe(z.number().max(100))
    .optional()
    .describe('In percent. Default: 100 with a port, and else 85'),
  diverge_on: z.array(findingClassSchema).default([]).describe('Classes of finding that count as a port-defect does'),
  limits: limitsSchema.prefault({}),
  database: databaseConfigSchema.optional(),
  llm: z
    .strictObject({
      base_url: z.string().default('https://api.deepseek.com'),
      model: z.string().default('deepseek-flash'),
      max_tokens: count.pipe(z.number().min(1)).default(32_768).describe('For one reply'),
      timeout_seconds: count
        .pipe(z.number().min(1).max(600))
        .default(300)
        .describe('How long the service may stay silent'),
      thinking: flag.optional().describe('Whether the model thinks before it answers. Default: false for DeepSeek'),
      token_cap: count.pipe(z.number().min(1)).optional().describe('For one run, prompts and replies together'),
      max_rounds: count.pipe(z.number().min(1).max(20)).default(8).describe('Rounds with the model, for one program'),
      max_defects: count.pipe(z.number().min(1)).default(5).describe('With this many, a program gets no more rounds'),
      coverage_goal: count.pipe(z.number().max(100)).default(100).describe('In percent of the open branches'),
    })
    .prefault({}),
  target: targetSchema.optional(),
  programs: z.record(z.string(), programConfigSchema).default({}),
  jobs: z.record(z.string(), jobConfigSchema).default({}),
});
export type Config = z.infer<typeof configSchema>;
