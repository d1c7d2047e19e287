import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { TargetConfig } from '../../../contracts/config.js';
import { legacyStyle } from '../../../records/conventions.js';
import { frozenClock } from '../../../runners/native-parts.js';
import { CaseFolder } from '../../../runners/port/case-folder.js';
import { ForkServerDriver } from '../../../runners/port/drivers/process/fork-server-driver.js';
import { ProcessDriver } from '../../../runners/port/drivers/process/process-driver.js';
import type { PortSetting, StagedCase } from '../../../runners/port/port-command.js';
import { resolveCommand } from '../../../runners/port/resolve-command.js';
import { toolsOnPath } from '../../../sandbox/isolation/toolchain-folders.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';
import { LACKS_SANDBOX } from '../../support/test-run.js';

/** Both drivers of a port, which see the same paths. A case is the port's one argument. */
async function open(command: string[], files: Record<string, string>) {
  const { model, folder: base } = modelOf(filter('05 IN-A PIC X(4).', '05 OUT-A PIC X(4).', 'WRITE OUT-REC'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(base, 'port', name)), { recursive: true });
    writeFileSync(join(base, 'port', name), text);
  }
  const target: TargetConfig = { command };
  const folder = new CaseFolder(join(base, 'case'), model.files, target, legacyStyle([], 'ebcdic'));
  const argv = resolveCommand(command, join(base, 'port'), 'command');
  const setting: PortSetting = {
    launch: { kind: 'command', argv, access: { reads: [...toolsOnPath(), join(base, 'port')], hidden: [] } },
    target,
    folder,
    limits: { ...DEFAULTS.limits, seconds: 1, output_mb: 1 },
    clock: DEFAULTS.clock,
    clockLibrary: await frozenClock(base),
    cache: base,
    scratch: base,
  };
  const server = new ForkServerDriver(setting);
  onTestFinished(() => server.reset());
  await server.start();
  const staged = folder.stage({ files: [[{ bytes: Buffer.from('DATA'), layout: 0 }], []] }) as StagedCase;
  const caseOf = (word: string, more: Partial<StagedCase> = {}): StagedCase => ({ ...staged, args: [word], ...more });
  return { server, fresh: new ProcessDriver(setting), caseOf, output: folder.results[1] };
}

const SHELL_PORT = `ls . ../out; case $1 in
  copy) cat "$DD_INFILE" > "$DD_OUTFILE" ;;
  litter) mkdir -p deep/er; echo x > deep/er/file; echo x > ../out/other; echo no >&2; exit 12 ;;
  echo) cat ;;
  date) date '+%F %T %Z' ;;
  link) ln -s /etc/passwd "$DD_OUTFILE" ;;
  linger) (sleep 0.05; echo late > "$DD_OUTFILE") & ;;
  wait) sleep 0.1 ;;
  shared) ls /dev/shm; echo x > /dev/shm/left ;;
  signal) kill -SEGV $$ ;;
  flood) yes ;;
  files) for n in 1 2 3; do head -c 500000 /dev/zero > $n; done ;;
esac`;
const ELSEWHERE = { surroundings: { clock: '2024-02-29T23:59:58', zone: 'Asia/Tokyo' } };

describe.each(['bubblewrap', 'process'])('under %s', (isolation) => {
  beforeEach(({ skip }) => {
    skip(LACKS_SANDBOX && isolation !== 'process', 'there is no sandbox here');
    vi.stubEnv('LOCKSTEP_ISOLATION', isolation);
  });

  test('the fork server answers as a sandbox for each case does, and leaves limits to that', async () => {
    const { server, fresh, caseOf, output } = await open(['sh', 'port.sh'], { 'port.sh': SHELL_PORT });
    const large = Buffer.alloc(900_000, 'x');
    const cases = [
      ...['litter', 'copy', 'link', 'linger', 'wait'].map((word) => caseOf(word)),
      ...(isolation === 'process' ? [] : [caseOf('shared'), caseOf('shared')]),
      caseOf('copy', { unwritable: output }),
      caseOf('copy', { stdin: large }),
      caseOf('date', ELSEWHERE),
      caseOf('date'),
    ];

    const runs = await server.run(cases);
    // The other driver removes the folder.
    await server.reset();

    expect(runs).toEqual(await fresh.run(cases));
    expect(String(runs[1]?.files[1])).toBe('DATA');
    expect(String(runs.at(-2)?.stdout)).toContain('2024-02-29 23:59:58 JST');
    const [echoed] = await server.run([caseOf('echo', { stdin: large })]);
    expect(echoed?.stdout.includes(large)).toBe(true);
    for (const word of ['signal', 'flood', 'files'])
      expect(await server.run([caseOf('copy'), caseOf(word), caseOf('copy')]), word).toEqual([runs[1]]);
  });
});

const PYTHON_PORT = `import atexit, datetime, locale, os, sys, time
from rules.fees import calls
calls.append(sys.argv[1])
atexit.register(print, 'ended')
unclosed = open(os.environ['DD_OUTFILE'], 'w')
unclosed.write(open(os.environ['DD_INFILE']).read())
locale.setlocale(locale.LC_ALL, '')
print(__name__, __file__, sys.argv[0], sys.path[0], os.getcwd(), calls, sys.stdin.read(), sys.stdout.errors)
print(datetime.datetime.now(), time.tzname, locale.str(1.5))
if sys.argv[1] == 'exit': sys.exit(8)
if sys.argv[1] == 'raise': raise ValueError()
`;

test.each<[string, Record<string, string>]>([
  ['a Python port', {}],
  ['one with a module that is named as one of the standard library', { 'ctypes.py': 'print("own")' }],
])('%s runs in the fork server as it does alone', async (_, more) => {
  const files = {
    'port.py': `${more['ctypes.py'] ? 'import ctypes\n' : ''}${PYTHON_PORT}`,
    'rules/__init__.py': '',
    'rules/fees.py': 'calls = []',
    ...more,
  };
  const { server, fresh, caseOf } = await open(['python3', '-B', 'port.py'], files);
  const abroad = { surroundings: { ...ELSEWHERE.surroundings, locale: 'de-DE' } };
  const cases = [caseOf('exit', { stdin: Buffer.from('typed') }), caseOf('other', abroad), caseOf('raise')];

  const runs = await server.run(cases);

  // A traceback has the server's own lines too.
  const shown = (all: typeof runs) => all.map((run) => ({ ...run, stdout: String(run.stdout), stderr: '' }));
  expect(shown(runs)).toEqual(shown(await fresh.run(cases)));
  expect(runs.map(({ status, uncaught }) => `${status} ${uncaught}`)).toEqual(['8 false', '0 false', '1 true']);
  expect(String(runs[1]?.files[1])).toBe('DATA');
});
