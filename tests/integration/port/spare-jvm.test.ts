import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { legacyStyle } from '../../../records/conventions.js';
import { frozenClock } from '../../../runners/native-parts.js';
import { CaseFolder } from '../../../runners/port/case-folder.js';
import { JvmHostDriver } from '../../../runners/port/drivers/jvm/jvm-host-driver.js';
import { keepSpareJvms, takeSpareJvm } from '../../../runners/port/drivers/jvm/spare-jvm.js';
import type { StagedCase } from '../../../runners/port/port-command.js';
import { requireTools } from '../../../system/toolchain.js';
import { DEFAULTS } from '../../support/model-of.js';
import { LACKS_SANDBOX, temporaryFolder } from '../../support/test-run.js';

/** Each port prints when its JVM started, and then what it finds. */
const PORTS = `import java.nio.file.*;
class Shown {
  static int calls;
  static void print() throws Exception {
    System.out.print(Files.readString(Path.of("/proc/self/stat")).split(" ")[21] + " " + ++calls);
    System.out.print(" " + System.getenv("DD_FIRST") + " " + System.getenv().get("DD_SECOND") + " " + java.time.Year.now());
  }
}
class Plain { public static void main(String[] args) throws Exception { Shown.print(); } }
class Logs { public static void main(String[] args) throws Exception { java.util.logging.Logger.getGlobal(); Shown.print(); } }
class Litters { public static void main(String[] args) throws Exception { Files.createFile(Path.of("/tmp/left")); Shown.print(); } }`;

test('a JVM goes on to the next program only if neither can leave state in it', async ({ skip }) => {
  skip(LACKS_SANDBOX, 'there is no sandbox here');
  const base = temporaryFolder();
  const classes = join(base, 'classes');
  mkdirSync(classes);
  writeFileSync(join(classes, 'Ports.java'), PORTS);
  const { java, javac } = requireTools(['java', 'javac']);
  execFileSync(javac.path, ['Ports.java'], { cwd: classes, env: { LANG: 'C.UTF-8' } });
  keepSpareJvms();
  onTestFinished(async () => void (await takeSpareJvm()));
  const jvms: string[] = [];

  /** What the program's case shows, with the number of its JVM. The host may refuse the case once. */
  async function verify(main: string, env: Record<string, string>): Promise<string> {
    const folder = new CaseFolder(join(base, 'host'), [], {}, legacyStyle([], 'ebcdic'));
    const scratch = mkdtempSync(join(base, 'task-'));
    const launch = { kind: 'jvm', java: java.path, classpath: [classes], main } as const;
    const places = { folder, cache: base, scratch, clockLibrary: await frozenClock(base) };
    const driver = new JvmHostDriver({ ...DEFAULTS, ...places, launch, target: {} });
    await driver.start();
    const staged: StagedCase = { args: [], env, properties: [], inputs: [], stdin: Buffer.alloc(0) };
    const run = (await driver.run([staged], false))[0] ?? (await driver.run([staged], false))[0];
    await driver.close();
    rmSync(scratch, { recursive: true });
    const [started = '', ...found] = String(run?.stdout).split(' ');
    if (!jvms.includes(started)) jvms.push(started);
    return [`JVM ${jvms.indexOf(started)}:`, ...found].join(' ');
  }

  expect(await verify('Plain', { DD_FIRST: 'a' })).toBe('JVM 0: 1 a null 2025');
  expect(await verify('Plain', { DD_SECOND: 'b' })).toBe('JVM 0: 1 null b 2025');
  expect(await verify('Logs', { DD_FIRST: 'c' })).toBe('JVM 1: 1 c null 2025');
  expect(await verify('Litters', {})).toBe('JVM 2: 1 null null 2025');
  expect(await verify('Plain', {})).toBe('JVM 3: 1 null null 2025');
  expect(await verify('Plain', { MODE: 'other' })).toBe('JVM 4: 1 null null 2025');
});
