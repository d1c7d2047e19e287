// Cases a second on a port that stays up, against starting it for each: a service, and a batch with a Spring context.
// Usage: node bench/service.mjs
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildModel } from '../dist/cobol/model/build-model.js';
import { Application } from '../dist/cobol/program/application.js';
import { parsePrograms } from '../dist/cobol/program/parse-programs.js';
import { CopyLibrary } from '../dist/cobol/source/copy-library.js';
import { readSource } from '../dist/cobol/source/read-source.js';
import { configSchema } from '../dist/contracts/config.js';
import { serviceTarget } from '../dist/runners/port/drivers/http/service-target.js';
import { PortRunner } from '../dist/runners/port/port-runner.js';

const ROUNDS = 5;
const LEAST = 50;

const COBOL = `       >>SOURCE FORMAT FREE
IDENTIFICATION DIVISION. PROGRAM-ID. COPYIT.
ENVIRONMENT DIVISION. INPUT-OUTPUT SECTION. FILE-CONTROL.
SELECT IN-FILE ASSIGN TO INFILE. SELECT OUT-FILE ASSIGN TO OUTFILE.
DATA DIVISION. FILE SECTION.
FD IN-FILE. 01 IN-REC PIC X(80).
FD OUT-FILE. 01 OUT-REC PIC X(80).
PROCEDURE DIVISION.
OPEN INPUT IN-FILE OUTPUT OUT-FILE.
NEXT-RECORD.
READ IN-FILE AT END CLOSE IN-FILE OUT-FILE GOBACK.
WRITE OUT-REC FROM IN-REC.
GO TO NEXT-RECORD.
`;
// The JDK's own server starts sooner than any framework does, so it gives the least ratio.
const SERVICE = `import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.nio.file.*;

public class Service {
  public static void main(String[] arguments) throws Exception {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("PORT"))), 0);
    server.createContext("/run", exchange -> {
      Files.write(Path.of(System.getenv("DD_OUTFILE")), Files.readAllBytes(Path.of(System.getenv("DD_INFILE"))));
      exchange.sendResponseHeaders(204, -1);
      exchange.close();
    });
    server.start();
  }
}
`;

const BATCH = `import java.nio.file.*;
import org.springframework.beans.factory.xml.XmlBeanDefinitionReader;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.ByteArrayResource;

public class Batch {
  private static final String BEANS = "<beans xmlns='http://www.springframework.org/schema/beans'><bean class='Batch'/></beans>";

  public static void main(String[] arguments) throws Exception {
    try (GenericApplicationContext context = new GenericApplicationContext()) {
      XmlBeanDefinitionReader reader = new XmlBeanDefinitionReader(context);
      reader.setValidating(false);
      reader.loadBeanDefinitions(new ByteArrayResource(BEANS.getBytes()));
      context.refresh();
      context.getBean(Batch.class).copy();
    }
  }

  void copy() throws Exception {
    Files.write(Path.of(System.getenv("DD_OUTFILE")), Files.readAllBytes(Path.of(System.getenv("DD_INFILE"))));
  }
}
`;
const SPRING = ['/usr/share/java/spring3-*-3.x.jar', '/usr/share/java/commons-logging.jar'];

const base = mkdtempSync(join(tmpdir(), 'lockstep-bench-'));
const out = join(base, 'out');
const folders = { cache: join(out, 'cache'), scratch: join(out, 'scratch') };
for (const folder of [join(base, 'java'), folders.scratch]) mkdirSync(folder, { recursive: true });
writeFileSync(join(base, 'COPYIT.cbl'), COBOL);
writeFileSync(join(base, 'java/Service.java'), SERVICE);
writeFileSync(join(base, 'java/Batch.java'), BATCH);

const programs = parsePrograms(readSource(join(base, 'COPYIT.cbl'), new CopyLibrary([], base)), {});
const { model } = buildModel(new Application(programs[0], programs), programs, {});
const { legacy, limits } = configSchema.parse({});
const spec = { name: 'COPYIT', base, dialect: legacy.dialect, limits, clock: '2024-02-29T23:59:58' };

function caseNumber(number) {
  const rows = Array.from({ length: 10 }, (_, at) => ({ bytes: Buffer.from(`${number} ${at}`.padEnd(80)), layout: 0 }));
  return { files: [rows, []] };
}

async function milliseconds(count, run) {
  const cases = Array.from({ length: count }, (_, number) => caseNumber(number));
  const start = performance.now();
  const runs = await run(cases);
  const spent = performance.now() - start;
  const isCopied = ({ files: [rows] }, at) => runs[at]?.files[1]?.equals(Buffer.concat(rows.map(({ bytes }) => bytes)));
  if (!cases.every(isCopied)) throw new Error('The service gave a wrong result');
  return spent;
}

async function startForEach(port, cases) {
  const runs = [];
  for (const input of cases) runs.push(await port.runInFreshProcess(input));
  return runs;
}

/** Turn about, so that a busy machine slows both alike. The one start of the port that stays up is counted. */
async function ratioOf(title, target, casesInRound) {
  const port = await PortRunner.open({ ...spec, build_key: target.main }, target, model, out, folders);
  let reusing = 0;
  let starting = 0;
  try {
    for (let round = 0; round < ROUNDS; round += 1) {
      reusing += await milliseconds(casesInRound, (cases) => port.run(cases));
      starting += await milliseconds(1, (cases) => startForEach(port, cases));
    }
  } finally {
    await port.close();
  }
  const reused = (1000 * ROUNDS * casesInRound) / reusing;
  const started = (1000 * ROUNDS) / starting;
  const ratio = reused / started;
  console.log(
    `${title}: ${reused.toFixed(0)} cases a second, ${started.toFixed(2)} when started for each. Ratio ${ratio.toFixed(0)}`,
  );
  return ratio;
}

try {
  const service = serviceTarget({ sources: ['java'], main: 'Service' }, { path: '/run' });
  const ratio = await ratioOf('A service', service, 400);
  await ratioOf('A batch with a Spring context', { sources: ['java'], classpath: SPRING, main: 'Batch' }, 100);
  console.log(`The goal for the service is ${LEAST}`);
  process.exitCode = ratio >= LEAST ? 0 : 1;
} finally {
  rmSync(base, { recursive: true, force: true });
}
