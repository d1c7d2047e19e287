import { z } from 'zod';
import { count, flag, text } from './config-scalars.js';
import { conversionsSchema } from './mapping-config.js';

/** In `statuses`, the word for an abend. */
export const ABEND = 'abend';
/** In `reply`, the names for what is no item of the COBOL. */
export const REPLY_CODE = 'RETURN-CODE';
export const REPLY_STDOUT = 'stdout';

/** In a header, it stands for the value of the variable. */
export const TOKEN = '{token}';
export const TOKEN_VARIABLE = 'LOCKSTEP_SERVICE_TOKEN';
const CREDENTIAL_HEADER =
  /authorization|cookie|secret|password|credential|token$|(api|access|auth)[-_]?key|^(x-)?auth$/i;

/** The configuration is stored with the run and its reproductions. */
function holdsNoCredential(headers: Readonly<Record<string, string>>): boolean {
  return Object.entries(headers).every(([name, value]) => !CREDENTIAL_HEADER.test(name) || value.includes(TOKEN));
}

const path = z.string().regex(/^\/\P{Cc}*$/u, 'expected a path such as /jobs/post');
const replyPath = z
  .string()
  .regex(/^(\$|(\$\.?)?([^.[\]]+|\[\d+\])(\.[^.[\]]+|\[\d+\])*)$/, 'expected a path such as result.items[0].price');
const ending = text.pipe(z.string().regex(/^(abend|-?\d{1,9})$/, 'expected a return code, or abend'));

export type BodyTemplate = string | BodyTemplate[] | { [name: string]: BodyTemplate };
const bodySchema: z.ZodType<BodyTemplate> = z.lazy(() =>
  z.union([text, z.array(bodySchema), z.record(z.string(), bodySchema)]),
);

/** `target.http`: the port is a service. */
export const httpSchema = z.strictObject({
  path: path.optional().describe('The path of the request. It may have placeholders, as may method, query and body'),
  method: z
    .string()
    .regex(/^([A-Za-z]+|\{[^{}]+\})$/, 'expected a method such as POST')
    .optional()
    .describe('Default: POST'),
  query: z.record(z.string(), text).optional(),
  headers: z
    .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), text.pipe(z.string().regex(/^[ -~]*$/, 'expected ASCII text')))
    .refine(
      holdsNoCredential,
      `expected ${TOKEN} in place of a credential, whose value is then taken from ${TOKEN_VARIABLE}`,
    )
    .optional(),
  body: bodySchema.optional().describe('Text, or a map that is sent as JSON'),
  reply: z
    .record(z.string(), replyPath)
    .optional()
    .describe('For an item, RETURN-CODE or stdout, the path to its value in the reply'),
  statuses: z
    .record(
      z.string().regex(/^[2-5](\d\d|xx)$/, 'expected a status such as 404 or 4xx'),
      z.union([ending, z.record(z.string(), text)], 'expected a return code, abend, or a map from items to values'),
    )
    .optional()
    .describe("What each status stands for: a return code, abend, or values of a subprogram's items"),
  arguments: z
    .array(z.string())
    .optional()
    .describe('The items in the default body. Default: all but those that the subprogram only sets'),
  naming: z
    .enum(['cobol', 'camel', 'snake'])
    .optional()
    .describe('How the default body spells the names of items. Default: cobol'),
  ...conversionsSchema.shape,
  skip_unfit: flag
    .optional()
    .describe('Whether values that the request cannot hold, or that servers refuse in a path, never come'),
  ready: path.optional().describe('A path that answers a GET with success once the service is ready'),
  start_seconds: count.pipe(z.number().min(1)).optional().describe('How long it may take to get ready. Default: 120'),
  reset: path.optional().describe('A path that is sent a POST before each case, and makes the service forget the last'),
  reuse: flag.optional().describe('Whether one service answers many cases. Default: true'),
});
export type HttpConfig = z.infer<typeof httpSchema>;

export function startSeconds({ start_seconds = 120 }: HttpConfig): number {
  return start_seconds;
}
