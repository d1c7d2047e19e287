import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { PortRunner } from '../../../runners/port/port-runner.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

const LIBRARIES = ['jackson-core', 'jackson-databind', 'jackson-annotations'];
/** It prints how often it has run, and which copy of the framework it has. `L` makes the framework load a class of its own. */
const PORT = `import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.*;
public class Port {
  static int runs;
  public int run = ++runs;
  public int copy = System.identityHashCode(ObjectMapper.class);
  public static void main(String[] arguments) throws Exception {
    ObjectMapper mapper = new ObjectMapper();
    System.out.print(mapper.readTree(mapper.writeValueAsString(new Port())));
    if (Files.readString(Path.of(System.getenv("DD_INFILE"))).equals("L")) Class.forName("Port", true, ObjectMapper.class.getClassLoader());
    System.exit(4);
  }
}`;
const MANIFEST = 'Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: Port\n';

test("the host keeps the frameworks of a Spring Boot jar loaded, and never the port's own state", async () => {
  const { model, folder: base } = modelOf(filter('05 IN-A PIC X.', '05 OUT-A PIC X.', 'WRITE OUT-REC'));
  const pathOf = (name: string): string => `/usr/share/java/${name}.jar`;
  writeFileSync(join(base, 'Port.java'), PORT);
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-cp', LIBRARIES.map(pathOf).join(':'), 'Port.java'], {
    cwd: base,
  });
  const entries = {
    'META-INF/MANIFEST.MF': Buffer.from(MANIFEST),
    'BOOT-INF/classes/Port.class': readFileSync(join(base, 'Port.class')),
    ...Object.fromEntries(LIBRARIES.map((name) => [`BOOT-INF/lib/${name}.jar`, readFileSync(pathOf(name))])),
  };
  writeFileSync(join(base, 'port.jar'), zipSync(entries, { level: 0 }));
  const out = join(base, 'out');
  const folders = { cache: join(out, 'cache'), scratch: join(out, 'scratch') };
  mkdirSync(folders.scratch, { recursive: true });
  const port = await PortRunner.open({ ...DEFAULTS, base } as ProgramSpec, { jar: 'port.jar' }, model, out, folders);
  onTestFinished(() => port.close());

  const runs = await port.run(
    [...'AAALA'].map((letter) => ({ files: [[{ bytes: Buffer.from(letter), layout: 0 }], []] })),
  );

  expect(runs.map((run) => run?.status)).toEqual([4, 4, 4, 4, 4]);
  const printed: { run: number; copy: number }[] = runs.map((run) => JSON.parse(String(run?.stdout)));
  expect(printed.map(({ run }) => run)).toEqual([1, 1, 1, 1, 1]);
  const copies = printed.map(({ copy }) => copy);
  expect(copies.map((copy) => copies.indexOf(copy))).toEqual([0, 1, 1, 1, 4]);
  expect(port.sharesState).toBe(true);
});
