// Measures a CICS transaction against a batch program that does the same work, on the COBOL's side.
// Usage: node bench/online.mjs
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '../dist/plan/config/read-config.js';
import { openPortfolio } from '../dist/plan/open-portfolio.js';
import { Planner } from '../dist/plan/plan-run.js';
import { LegacySide } from '../dist/runners/legacy/legacy-side.js';
import { readProgram } from '../dist/trials/reading/read-program.js';
import { judgeFigures, scratchFolder } from './figures.mjs';

const ACCOUNT = '01 ACCOUNT.\n05 AC-KEY PIC 9(4).\n05 AC-BALANCE PIC 9(6).';
const PAYMENT = '05 PAY-KEY PIC 9(4).\n05 PAY-AMOUNT PIC 9(3).';
const SOURCES = {
  ONLINE: `DATA DIVISION.\nWORKING-STORAGE SECTION.\n${ACCOUNT}\nLINKAGE SECTION.\n01 DFHCOMMAREA.\n${PAYMENT}
PROCEDURE DIVISION.
MOVE PAY-KEY TO AC-KEY
EXEC CICS READ FILE('ACCOUNTS') INTO(ACCOUNT) RIDFLD(AC-KEY) UPDATE END-EXEC
IF PAY-AMOUNT > 0 ADD PAY-AMOUNT TO AC-BALANCE END-IF
EXEC CICS REWRITE FILE('ACCOUNTS') FROM(ACCOUNT) END-EXEC
EXEC CICS RETURN END-EXEC.`,
  BATCH: `ENVIRONMENT DIVISION.\nINPUT-OUTPUT SECTION.\nFILE-CONTROL.
SELECT REQUESTS ASSIGN TO REQUESTS.
SELECT REPLIES ASSIGN TO REPLIES.
SELECT ACCOUNTS ASSIGN TO ACCOUNTS INDEXED ACCESS RANDOM RECORD KEY AC-KEY.
DATA DIVISION.\nFILE SECTION.\nFD REQUESTS.\n01 PAYMENT.\n${PAYMENT}
FD REPLIES.\n01 REPLY PIC X(7).\nFD ACCOUNTS.\n${ACCOUNT}
PROCEDURE DIVISION.
OPEN INPUT REQUESTS OUTPUT REPLIES I-O ACCOUNTS.
EACH-PAYMENT.
READ REQUESTS AT END CLOSE REQUESTS REPLIES ACCOUNTS GOBACK END-READ
MOVE PAY-KEY TO AC-KEY
READ ACCOUNTS
IF PAY-AMOUNT > 0 ADD PAY-AMOUNT TO AC-BALANCE END-IF
REWRITE ACCOUNT
WRITE REPLY FROM PAYMENT
GO TO EACH-PAYMENT.`,
};
const SIZES = [1, 10, 100];
const ROUNDS = 8;
const RECORDS_A_ROUND = 20_000;

const folder = scratchFolder();
const [root, out] = [join(folder, 'portfolio'), join(folder, 'out')];
mkdirSync(root);
mkdirSync(out);
for (const [name, text] of Object.entries(SOURCES))
  writeFileSync(join(root, `${name}.cbl`), `IDENTIFICATION DIVISION.\nPROGRAM-ID. ${name}.\n${text}\n`);
const file = readConfig(root, undefined);
const planner = new Planner(openPortfolio(root, file, out), file, { root, out, seed: 1, requireTarget: false });
const sides = {};
for (const { name, spec } of planner.plan().programs) {
  const { model, sources } = await readProgram(spec);
  sides[name] = { model, legacy: new LegacySide(spec, model, sources, { cache: out, scratch: out }) };
}

async function microsecondsFor({ model, legacy }, size) {
  const rows = (tail) =>
    Array.from({ length: size }, (_, key) => ({ layout: 0, bytes: Buffer.from(String(key).padStart(4, '0') + tail) }));
  const records = { REQUESTS: rows('125'), ACCOUNTS: rows('000100') };
  const cases = Array(Math.ceil(RECORDS_A_ROUND / (size + 5))).fill({
    files: model.files.map(({ dd }) => records[dd] ?? []),
  });
  const started = performance.now();
  const runs = await legacy.probed(cases, { outputs: true });
  const spent = performance.now() - started;
  const [account] = runs[0].files[model.files.findIndex(({ dd }) => dd === 'ACCOUNTS')].records;
  if (String(account) !== '0000000225') throw new Error(`${model.name} left ${account}`);
  return (1000 * spent) / cases.length;
}

const figures = [];
for (const size of SIZES) {
  const best = { ONLINE: Infinity, BATCH: Infinity };
  for (let round = 0; round < ROUNDS; round += 1)
    for (const name of Object.keys(best)) best[name] = Math.min(best[name], await microsecondsFor(sides[name], size));
  console.log(
    `${size} requests: ${best.ONLINE.toFixed(0)} µs a conversation, ${best.BATCH.toFixed(0)} µs a batch case`,
  );
  figures.push([`online to batch, with ${size} in a case`, best.ONLINE / best.BATCH, { most: 3 }]);
}
await Promise.all(Object.values(sides).map(({ legacy }) => legacy.close()));
judgeFigures(figures);
