#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { ISOLATION_VARIABLE } from '../contracts/isolation.js';
import { UserError } from '../contracts/user-error.js';
import { VERSION } from '../system/version.js';
import { registerCompare } from './commands/compare.js';
import { registerDecode } from './commands/decode.js';
import { registerMask } from './commands/mask.js';
import { guardOutput } from './output/guard-output.js';
import { addExamples } from './output/help-examples.js';
import { escapeControls } from './output/terminal.js';

const program = new Command('lockstep')
  .description('Shows that a port does what its COBOL batch program did, or finds the input on which it does not.')
  .version(VERSION)
  .showHelpAfterError('Run `lockstep --help` for the commands and their options.')
  .exitOverride();

const runFolder = ['--out <dir>', 'the run folder', '.lockstep'] as const;

/** This overwrites the command line, which every process on the machine may read. */
function hideArguments(): void {
  process.title = 'lockstep';
}

/** For a command that runs programs. The choice goes by the environment, where every process finds it. */
function withIsolation(command: Command): Command {
  return command
    .option(
      '--isolation <name>',
      `bubblewrap, docker, or process for no sandbox (default: $${ISOLATION_VARIABLE}, or bubblewrap)`,
    )
    .on('option:isolation', (name: string) => {
      process.env[ISOLATION_VARIABLE] = name;
    });
}

async function isolate(): Promise<void> {
  await (await import('./isolate.js')).isolate();
}

function withQueue(command: Command): Command {
  return command
    .option('--queue <url>', 'distribute tasks through this Redis server (default: $LOCKSTEP_QUEUE)')
    .on('option:queue', (url: string) => url.includes('@') && hideArguments());
}

/** The options of the commands that can ask a language model. `purpose` says what it does for the command. */
function withModel(command: Command, purpose: string): Command {
  return command
    .option('--api-key <key>', `with a key, a language model ${purpose} (default: $LOCKSTEP_API_KEY)`)
    .option('--base-url <url>', 'an OpenAI-compatible service (default: https://api.deepseek.com)')
    .option('--model <name>', 'the model (default: deepseek-flash)')
    .option('--max-tokens <n>', 'the most tokens in one reply (default: 32768)')
    .option('--token-cap <n>', 'ask no more once the run has used this many tokens')
    .on('option:api-key', hideArguments);
}

/** The options of the two commands that make cases. */
function withCaseOptions(command: Command): Command {
  const withCases = withIsolation(command)
    .option('--seed <n>', 'the same seed and settings give the same cases (default: 1)')
    .option('--budget <time>', 'the most processor time for one program (default: by its size)')
    .option('--rules <dir>', 'pattern rules that add to the built-in ones, or replace them');
  return withModel(withCases, 'writes cases too');
}

withQueue(withCaseOptions(program.command('verify')))
  .description('make cases for each program, run the COBOL and its port on them, and compare every field')
  .argument('[dir]', 'the portfolio', '.')
  .option('--config <file>', 'the configuration (default: DIR/lockstep.yaml)')
  .option('--out <dir>', 'the run folder; with the same one, a run resumes (default: DIR/.lockstep)')
  .option('--only <names>', 'these programs and jobs only, as A,B')
  .option('--jobs <n>', 'how many programs run at once (default: the number of processors)')
  .option('--proof-budget <time>', 'the most processor time for one proof; 0 turns proofs off (default: 30s)')
  .option('--require-target', 'a main program with no target is inconclusive')
  .option('--lang <en|ja>', 'the language of report.html (default: en)')
  .option('--registry <file>', 'the record of which strategies found something (default: OUT/strategies.json)')
  .option('--deadline <time>', 'suspend the run after a time such as 8h, or at one such as 2030-01-07T06:00')
  .option('--remote <roles>', 'leave these roles to `lockstep agent`, as executor,judge')
  .option('--lease <time>', 'how long an agent may go without a heartbeat (default: 30s)')
  .option('--cache-mb <n>', 'the size to which the cache of builds is trimmed (default: 2048)')
  .action(async (folder, options) => (await import('./commands/verify.js')).verifyCommand(folder, options));

withCaseOptions(program.command('generate'))
  .description('make test data for one program: white-box from its source, then black-box from its design documents')
  .requiredOption('--design <file>', 'the detailed design (詳細設計書)')
  .requiredOption('--source <file>', 'the main program; those that it calls are looked for beside it')
  .option('--file-db-md <file>', 'the definitions of the copybooks (COPY句定義書)')
  .option('--cpy <dir>', 'the copybooks (default: beside the source)')
  .option('--db-md <file>', 'the definitions of the tables (DB定義書)')
  .option('--output <dir>', 'where the test data goes (default: output)')
  .option('--config <file>', 'a configuration, for its fields, inputs, parm, clock and llm (default: ./lockstep.yaml)')
  .option('--dry-run', 'print the steps, and write nothing')
  .action(async (options) => (await import('./commands/generate.js')).generateCommand(options));

program
  .command('scan')
  .description('list programs, copybooks, jobs, files, calls and fields, with what is missing and static warnings')
  .argument('[dir]', 'the portfolio', '.')
  .option('--config <file>', 'the configuration (default: DIR/lockstep.yaml)')
  .option('--json', 'print one line of JSON')
  .action(async (folder, options) => (await import('./commands/scan.js')).scan(folder, options));

program
  .command('init')
  .description('write a starter lockstep.yaml, with Java main classes paired to programs')
  .argument('[dir]', 'the portfolio', '.')
  .action(async (folder) => (await import('./commands/init.js')).init(folder));

withIsolation(program.command('doctor'))
  .description('check the toolchain, and say how to install what is missing')
  .action(async () => (await import('./commands/doctor.js')).doctor());

program
  .command('status')
  .description('show the state of a run, and what needs attention')
  .option(...runFolder)
  .option('--watch', 'keep showing it until the run ends')
  .option('--json', 'print one line of JSON')
  .action(async (options) => (await import('./commands/status.js')).status(options));

program
  .command('retry <name>')
  .description('try a blocked or skipped program again, in a live or a stopped run')
  .option(...runFolder)
  .action(async (name, options) => (await import('./commands/retry-or-skip.js')).retryOrSkip('retry', name, options));

program
  .command('skip <name>')
  .description('leave a program out, as inconclusive, in a live or a stopped run')
  .option(...runFolder)
  .action(async (name, options) => (await import('./commands/retry-or-skip.js')).retryOrSkip('skip', name, options));

withIsolation(program.command('clean'))
  .description('delete from a stopped run what can be made again, and keep every result')
  .option(...runFolder)
  .action(async (options) => (await import('./commands/clean.js')).clean(options));

withQueue(withIsolation(program.command('agent <role>')))
  .description('start one agent by hand: parser, rule-matcher, generator, executor, comparator, judge or reporter')
  .option(...runFolder)
  .action(async (role, options) => (await import('./commands/agent.js')).agent(role, options));

withIsolation(program.command('replay <finding>'))
  .description('run one finding again on the port as it is now: exit 4 while it reproduces, 0 once it is fixed')
  .option(...runFolder)
  .hook('preAction', isolate)
  .action(async (finding, options) => (await import('./commands/replay.js')).replay(finding, options));

withModel(withIsolation(program.command('fix')), 'is asked where no small edit serves')
  .description('write a checked patch for each diverged program: exit 0 if all are mended, 4 if not')
  .argument('[dir]', 'the portfolio', '.')
  .option('--out <dir>', 'the run folder; it is verified first if it is not up to date (default: DIR/.lockstep)')
  .option('--apply', "change the port's sources too")
  .option('--only <names>', 'these programs and jobs only, as A,B')
  .option('--config <file>', "the configuration (default: the run's)")
  .option('--budget <time>', "the most processor time for one program in a verification (default: the run's)")
  .option('--proof-budget <time>', "the same for its proof; 0 turns proofs off (default: the run's)")
  .option('--jobs <n>', 'how many programs are verified at once (default: the number of processors)')
  .hook('preAction', isolate)
  .action(async (folder, options) => (await import('./commands/fix.js')).fixCommand(folder, options));

withIsolation(program.command('export'))
  .description('write the kept cases and their expected outputs as a JUnit 5 suite that needs no COBOL')
  .option(...runFolder)
  .option('--output <dir>', 'where the suite goes (default: OUT/export)')
  .option('--only <names>', 'these programs and jobs only, as A,B')
  .option('--cases <n>', 'the most cases for one program, unless its defects and branches need more', '200')
  .hook('preAction', isolate)
  .action(async (options) => (await import('./commands/export.js')).exportSuite(options));

program
  .command('sign [name]')
  .description("record a name against the hashes of a run's report; any later change makes the signature stale")
  .option(...runFolder)
  .option('--role <text>', 'in what capacity the person signs')
  .option('--note <text>', 'a remark that the report shows with the signature')
  .option('--check', 'sign nothing: exit 0 if a signature holds for the files as they are now, and 4 if none does')
  .action(async (name, options) => (await import('./commands/sign.js')).sign(name, options));

withIsolation(program.command('mcp'))
  .description('serve scan, verify, status, findings, replay and fix to a coding agent, over standard input and output')
  .argument('[dir]', 'the portfolio, where a call names none', '.')
  .action(async (folder) => (await import('./commands/mcp.js')).mcp(folder));

registerCompare(program);
registerDecode(program);
registerMask(program);
addExamples(program);
guardOutput();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode;
  else if (error instanceof UserError) {
    console.error(`lockstep: ${escapeControls(error.message)}`);
    process.exitCode = 1;
  } else throw error;
}
