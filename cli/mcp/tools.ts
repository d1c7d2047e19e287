import { join, resolve } from 'node:path';
import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { CommandError } from '../../contracts/command-error.js';
import { type Caller, type Ended, flags, runCommand } from './run-command.js';
import { findingIn, findingsIn, patchesIn, verdictsIn } from './run-results.js';

type Answer = Record<string, unknown>;

export interface Tool {
  readonly description: string;
  readonly input: z.ZodObject;
  readonly annotations: ToolAnnotations;
  /** `home` is the portfolio that the server was started for. */
  call(given: unknown, home: string, caller: Caller): Promise<Answer>;
}

interface Folders {
  readonly root: string;
  readonly out: string;
}

const place = {
  dir: z.string().optional().describe('The portfolio: the folder of lockstep.yaml. Default: that of the server'),
  out: z.string().optional().describe('The run folder, from the portfolio. Default: .lockstep'),
};
const config = z.string().optional().describe('Another configuration, from the portfolio');
const only = z.array(z.string()).min(1).optional().describe('These programs and jobs only');
const budget = z
  .string()
  .optional()
  .describe('The most processor time for one program, such as 60s. Default: by its size');
const findingId = z.string().regex(/^defect-\d+$/, 'expected an id such as defect-1');

const READS = { readOnlyHint: true, openWorldHint: false };
const RUNS = { readOnlyHint: false, destructiveHint: false };

function tool<Shape extends z.ZodRawShape>(
  description: string,
  annotations: ToolAnnotations,
  shape: Shape,
  call: (input: z.infer<z.ZodObject<Shape>>, folders: Folders, caller: Caller) => Promise<Answer>,
): Tool {
  return {
    description,
    annotations,
    input: z.strictObject({ ...place, ...shape }),
    call(given, home, caller) {
      const { dir = '.', out = '.lockstep' } = z.object(place).parse(given);
      const root = resolve(home, dir);
      return call(z.object(shape).parse(given), { root, out: resolve(root, out) }, caller);
    },
  };
}

/** Exit code 1 is a command that could not do its work. Every other is an answer. */
function answered(ended: Ended): Ended {
  if (ended.exitCode !== 1) return ended;
  const said = ended.stderr.split('\n').filter((line) => line.trim() !== '');
  throw new CommandError(said.join('\n').replace(/^lockstep: /gm, '') || 'the command was stopped');
}

export const TOOLS: Readonly<Record<string, Tool>> = {
  scan: tool(
    'Lists the COBOL programs, copybooks, jobs and calls of a portfolio, with what is missing. It runs nothing.',
    READS,
    {
      config,
      detail: z.boolean().optional().describe('Give the whole inventory, with every file and field. It is long'),
    },
    async ({ config, detail }, { root }, caller) => {
      const words = ['scan', root, ...flags({ config: config && resolve(root, config), json: detail })];
      const { stdout } = answered(await runCommand(words, caller, false));
      return detail ? JSON.parse(stdout) : { text: stdout };
    },
  ),

  verify: tool(
    'Runs each COBOL program and its port on thousands of cases, and gives a verdict for each. Only matched is a pass. It takes minutes, and repeats only what has changed. Then call findings.',
    RUNS,
    { config, only, budget, seed: z.int().min(0).optional().describe('Another seed gives other cases') },
    async ({ config, only, budget, seed }, { root, out }, caller) => {
      const given = { out, config: config && resolve(root, config), only: only?.join(','), budget, seed };
      const { exitCode } = answered(await runCommand(['verify', root, ...flags(given)], caller));
      return { exit_code: exitCode, programs: verdictsIn(out), report: join(out, 'report.html') };
    },
  ),

  status: tool(
    'Tells whether a run is live, finished or suspended, and the stage or verdict of each program.',
    READS,
    {},
    async (_, { out }, caller) =>
      JSON.parse(answered(await runCommand(['status', '--json', ...flags({ out })], caller, false)).stdout),
  ),

  findings: tool(
    "Lists the findings of the last run. With an id, gives that one's page: the smallest input, the expected and actual values, and the lines to look at on both sides.",
    READS,
    { id: findingId.optional(), program: z.string().optional().describe('Only those of this program or job') },
    async ({ id, program }, { out }) => ({ findings: id ? [findingIn(out, id)] : findingsIn(out, program) }),
  ),

  replay: tool(
    "Builds the port as it is now, and runs one finding's case again. It takes seconds. Call verify once all are fixed.",
    RUNS,
    { id: findingId },
    async ({ id }, { out }, caller) => {
      const { exitCode, stdout } = answered(await runCommand(['replay', id, ...flags({ out })], caller));
      return { id, fixed: exitCode === 0, text: stdout };
    },
  ),

  fix: tool(
    'Looks for a small patch for each diverged program, and offers it only if a whole new verification passes. It takes minutes.',
    { readOnlyHint: false, destructiveHint: true },
    { only, budget, apply: z.boolean().optional().describe("Change the port's sources too. Default: false") },
    async ({ only, budget, apply }, { root, out }, caller) => {
      const given = { out, only: only?.join(','), budget, apply };
      const { exitCode, stdout } = answered(await runCommand(['fix', root, ...flags(given)], caller));
      return { mended_all: exitCode === 0, text: stdout, patches: patchesIn(out) };
    },
  ),
};
