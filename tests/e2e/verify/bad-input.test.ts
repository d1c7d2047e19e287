import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cobol, defectsOf, filter, javaFilter, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep } from '../../support/test-run.js';

const COPY = filter('05 IN-KEY PIC 9(4).', '05 OUT-KEY PIC 9(4).', 'MOVE IN-KEY TO OUT-KEY WRITE OUT-REC');
const GOOD = { cobol: COPY, java: javaFilter(4, 'out.append(r);') };

test.each([
  [
    'a misspelt key',
    'programs:\n  GOOD:\n    target:\n      mian: GOOD\n',
    [],
    /lockstep\.yaml:4: unknown key 'mian' under programs\.GOOD\.target\. Did you mean 'main'/,
  ],
  [
    'a compare rule with no reason',
    'programs:\n  GOOD:\n    compare:\n      - {field: OUT-KEY, ignore: true}\n',
    [],
    /lockstep\.yaml:4: .*needs a reason/,
  ],
  [
    'a folder of sources that is not there',
    '\nlegacy:\n  sources: [cbl]\n',
    [],
    /lockstep\.yaml:3: legacy\.sources names cbl, which does not exist/,
  ],
  [
    'a program that is not there',
    'programs:\n  GOD: {}\n',
    [],
    /lockstep\.yaml:2: no source has the PROGRAM-ID GOD\. Did you mean GOOD/,
  ],
  [
    'a target that nothing starts',
    'programs:\n  GOOD:\n    target: {sources: [java]}\n',
    [],
    /lockstep\.yaml:3: .*Add main, jar or command/,
  ],
  ['a clock that does not exist', 'clock: 2023-02-29T00:00:00\n', [], /lockstep\.yaml:1: clock: expected a time/],
  ['an unknown encoding', 'legacy:\n  charset: [cp99]\n', [], /lockstep\.yaml:2: unknown encoding 'cp99'/],
  ['broken YAML', 'programs:\n  GOOD: [\n', [], /lockstep\.yaml:\d: this is not valid YAML/],
  ['an --only that names nothing', '', ['--only', 'GOOD,NOPE'], /--only names NOPE, which is no program or job/],
  ['an empty --only', '', ['--only', ','], /--only names nothing/],
  ['a budget with no meaning', '', ['--budget', 'soon'], /--budget is 'soon'\. Give a time such as 30s/],
  ['a configuration that is not there', '', ['--config', 'absent.yaml'], /cannot read the configuration absent\.yaml/],
])('%s stops the command with its place and cure, and writes nothing', async (_, yaml, args, message) => {
  const portfolio = new TestPortfolio({ GOOD });
  portfolio.write('lockstep.yaml', yaml);
  const { status, stderr } = await portfolio.verify(...args);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect(status).toBe(1);
  expect(existsSync(portfolio.out)).toBe(false);
});

test('a folder that is missing, or has no COBOL, is refused', async () => {
  const { root } = new TestPortfolio();
  expect(await startLockstep(['verify', join(root, 'absent')]).ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/absent does not exist/),
  });
  expect(await startLockstep(['verify', root]).ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/there is no COBOL program/),
  });
});

test('a configuration saved with a BOM and CRLF keeps the leading zeros of a PARM', () => {
  const parm = {
    linkage: '01 ARG.\n05 ARG-SIZE PIC S9(4) COMP.\n05 ARG-TEXT PIC X(5).',
    using: 'ARG',
    procedure: 'DISPLAY ARG-TEXT GOBACK.',
  };
  const portfolio = new TestPortfolio({ ECHO: { cobol: parm, java: 'System.out.println("00123");' } });
  portfolio.write(
    'lockstep.yaml',
    '\ufeffjobs:\r\nprograms:\r\n  echo:\r\n    parm: 00123\r\n    target: {sources: java, main: ECHO}\r\n',
  );
  expect(portfolio.plan()).toMatchObject([{ name: 'ECHO', spec: { parm: '00123', target: { main: 'ECHO' } } }]);
});

test('programs that cannot be built are blocked with the place and the cure, and stop no other', async () => {
  const plain = (procedure: string, storage?: string) => ({ cobol: { procedure, storage } });
  const portfolio = new TestPortfolio({
    GOOD,
    SYNTAX: plain('DISPLAY 1\nIF > 2 DISPLAY 2.'),
    UNDEFINED: plain('DISPLAY 1\nMOVE 1 TO NOWHERE.'),
    NOCOPY: plain('GOBACK.', 'COPY ABSENT.'),
    NOCALLEE: plain("CALL 'ABSENT'."),
    NETWORK: plain('EXEC IDMS FINISH END-EXEC.'),
    BADJAVA: { cobol: COPY, java: 'int broken = "text";' },
    NOMAIN: { ...GOOD, settings: { target: { main: 'Elsewhere' } } },
    NOFIELD: { ...GOOD, settings: { fields: { 'IN-KAY': { max: 3 } } } },
    ESCAPES: { ...GOOD, settings: { target: { files: { OUTFILE: { path: '../../elsewhere' } } } } },
    TWIN: plain('GOBACK.'),
  });
  portfolio.write('cobol/old/TWIN.cbl', cobol('TWIN', { procedure: 'DISPLAY 1.' }));
  const { status, results, stderr } = await portfolio.verify();

  const { GOOD: good, ...rest } = results;
  expect({ status, stderr, good: good?.verdict }).toEqual({ status: 2, stderr: '', good: 'matched' });
  expect(new Set(Object.values(rest).map(({ verdict }) => verdict))).toEqual(new Set(['blocked']));
  expect(Object.fromEntries(Object.values(rest).map(({ name, reason }) => [name, reason]))).toEqual({
    SYNTAX: expect.stringMatching(/^cobol\/SYNTAX\.cbl:6: syntax error/),
    UNDEFINED: expect.stringMatching(
      /GnuCOBOL [\d.]+ refuses the COBOL: cobol\/UNDEFINED\.cbl:6: 'NOWHERE' is not defined/,
    ),
    NOCOPY: expect.stringMatching(/^cobol\/NOCOPY\.cbl:5: the copybook ABSENT is missing\. Add it/),
    NOCALLEE: expect.stringMatching(/NOCALLEE\.cbl:5: it calls ABSENT.*legacy\.stubs/),
    NETWORK: expect.stringMatching(/precompiler/),
    BADJAVA: expect.stringMatching(/the port does not compile: java\/BADJAVA\.java:5: incompatible types/),
    NOMAIN: expect.stringMatching(/the port does not start: .*Elsewhere/),
    NOFIELD: expect.stringMatching(/names IN-KAY, which is no field of an input\. Use one of IN-KEY/),
    ESCAPES: expect.stringMatching(/leads out of the case's folder/),
    TWIN: expect.stringMatching(/both cobol\/.*TWIN\.cbl and cobol\/.*TWIN\.cbl have this PROGRAM-ID/),
  });

  rmSync(join(portfolio.root, 'cobol/old'), { recursive: true });
  expect(await portfolio.verify('--only', 'twin', '--require-target')).toMatchObject({
    status: 5,
    verdicts: { TWIN: 'inconclusive' },
  });
});

test('a side that loops, floods or eats memory is stopped, and is never matched', async () => {
  const portfolio = new TestPortfolio(
    {
      GOOD,
      LOOPS: {
        ...GOOD,
        cobol: filter(
          '05 IN-KEY PIC 9(4).',
          '05 OUT-KEY PIC 9(4).',
          "WRITE OUT-REC FROM IN-REC\nIF IN-KEY = 7777 PERFORM UNTIL AT-EOF = 'Z' ADD 1 TO IN-KEY END-PERFORM END-IF",
        ),
      },
      SPINS: { cobol: { procedure: 'AGAIN.\nGO TO AGAIN.' }, java: '' },
      FLOODS: { cobol: { procedure: "AGAIN.\nDISPLAY 'AND MORE, AND MORE, AND MORE'\nGO TO AGAIN." }, java: '' },
      PORTLOOP: { cobol: COPY, java: 'while (true) {}' },
      PORTFLOOD: {
        cobol: COPY,
        java: 'try (OutputStream out = new FileOutputStream(dd("OUTFILE").toFile())) { while (true) out.write(new byte[4096]); }',
      },
      PORTEATS: {
        cobol: { procedure: "DISPLAY 'DONE' GOBACK." },
        java: 'List<long[]> kept = new ArrayList<>(); while (true) kept.add(new long[1 << 20]);',
      },
    },
    { limits: { seconds: 2, output_mb: 1, memory_mb: 128 } },
  );
  // Every case of these costs a whole limit, and they would use up any budget.
  const endless = await portfolio.verify('--only', 'SPINS,FLOODS', '--budget', '1s');
  const others = 'GOOD,LOOPS,PORTLOOP,PORTFLOOD,PORTEATS';
  const { status, results, verdicts } = await portfolio.verify('--only', others, '--budget', '12s');

  expect({ ...verdicts, ...endless.verdicts }).toEqual({
    GOOD: 'matched',
    LOOPS: 'inconclusive',
    SPINS: 'inconclusive',
    FLOODS: 'inconclusive',
    PORTLOOP: 'diverged',
    PORTFLOOD: 'diverged',
    PORTEATS: 'diverged',
  });
  expect(status).toBe(4);
  expect(results.LOOPS?.reason).toMatch(/does not end, and was stopped at cobol\/LOOPS\.cbl:\d+.*limits\.seconds/);
  expect(results.LOOPS?.findings).toContainEqual(expect.objectContaining({ class: 'legacy-defect', kind: 'loop' }));
  expect(endless.results.SPINS?.reason).toMatch(/does not end/);
  expect(endless.results.FLOODS?.reason).toMatch(/more than the output limit.*limits\.output_mb/);
  expect([results.PORTLOOP, results.PORTFLOOD, results.PORTEATS].map((result) => defectsOf(result)[0]?.kind)).toEqual([
    'hang',
    'output-limit',
    'abend',
  ]);
});
