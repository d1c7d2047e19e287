import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { PortRunner } from '../../../runners/port/port-runner.js';
import { readProgram } from '../../../trials/reading/read-program.js';
import { TestPortfolio } from '../../support/portfolio.js';

const cobol = {
  linkage: '01 DFHCOMMAREA.\n05 WANTED PIC 9.\n05 ANSWER PIC X.',
  procedure: "IF WANTED > 0 MOVE 'Y' TO ANSWER END-IF EXEC CICS RETURN END-EXEC.",
};
const java = `var address = new java.net.InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("PORT")));
  var server = com.sun.net.httpserver.HttpServer.create(address, 0);
  server.createContext("/", exchange -> {
    String wanted = new String(exchange.getRequestBody().readAllBytes()).replaceAll(".*WANTED.:.(.).*", "$1");
    String cookie = exchange.getRequestHeaders().getFirst("Cookie");
    String answer = wanted.equals("8") ? "too long" : cookie == null ? "N" : cookie.substring(5);
    byte[] reply = ("{\\"ANSWER\\":\\"" + answer + "\\"}").getBytes();
    exchange.getResponseHeaders().add("Set-Cookie", "last=" + wanted + "; Path=/");
    exchange.sendResponseHeaders(wanted.equals("7") ? 500 : 200, reply.length);
    exchange.getResponseBody().write(reply);
    exchange.close();
  });
  server.start();`;

test('a service gets each request with the cookies of its case, and goes on after an abend', async () => {
  const portfolio = new TestPortfolio({ BOOK: { cobol, java, settings: { target: { http: { path: '/' } } } } });
  const spec = portfolio.plan()[0]?.spec as ProgramSpec;
  const { model } = await readProgram(spec);
  const folders = { cache: join(portfolio.out, 'cache'), scratch: join(portfolio.out, 'scratch') };
  mkdirSync(folders.scratch, { recursive: true });
  const port = await PortRunner.open(spec, spec.target ?? {}, model, portfolio.out, folders, {
    runLegacy: async () => [],
  });
  onTestFinished(() => port.close());
  const asking = (wanted: string) => ({
    files: [[...wanted].map((digit) => ({ layout: 0, bytes: Buffer.from(`${digit}-`) })), []],
  });

  const [first, second] = await port.run([asking('172'), asking('38')]);
  expect(String(first?.files[1])).toBe('1N     7-ABEND27     ');
  expect(String(second?.files[1])).toMatch(/^3N {5}8/);
  expect(second?.replies?.unfit).toMatchObject([{ record: 2, field: 'ANSWER' }]);
});
