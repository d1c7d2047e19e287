import { expect, onTestFinished, test } from 'vitest';
import { inParts } from '../../../cobol/mutants/mutant-parts.js';
import { LegacySide } from '../../../runners/legacy/legacy-side.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { runCobol } from '../../support/run-cobol.js';

const TABLES = {
  storage: `01 N PIC S99 SIGN LEADING SEPARATE. 01 WHICH PIC X. 01 FILLED PIC 9 VALUE 1.
    01 WHOLE. 05 HEAD PIC XX VALUE 'hh'. 05 CELL PIC XX OCCURS 2 VALUE 'cc'. 05 TAIL PIC XXX VALUE 'ttt'.
    01 LIST. 05 SLOT PIC X OCCURS 0 TO 3 DEPENDING ON FILLED.`,
  procedure: `ACCEPT WHICH ACCEPT N
    IF WHICH = 'F' MOVE '**' TO CELL (N) DISPLAY WHOLE ELSE MOVE '*' TO SLOT (N) DISPLAY SLOT (N) END-IF GOBACK.`,
};
const cases = ['F+03', 'F+00', 'F+04', 'F-01', 'V+03', 'V+04'].map((card) => ({
  SYSIN: [card[0] ?? '', card.slice(1)],
}));

test('a subscript past its table runs as laid out while it stays inside its record', async () => {
  const runs = await runCobol(TABLES, { cases });

  expect(runs.map(({ ending, lines }) => lines[0] ?? ending)).toEqual([
    'hhcccc**t',
    '**ccccttt',
    'crash',
    'crash',
    '*',
    'crash',
  ]);
  expect(runs[0]?.reached).toContain('subscript-in-record');
  expect(runs[0]?.doubt).toBeUndefined();
});

test('a reference modification past its item runs as laid out while it stays inside its record', async () => {
  const program = {
    storage: "01 N PIC 9. 01 L PIC 9. 01 WHOLE. 05 HEAD PIC XX VALUE 'ab'. 05 TAIL PIC XX VALUE 'cd'.",
    procedure: "ACCEPT N ACCEPT L DISPLAY HEAD (N:L) MOVE ALL '*' TO HEAD (N:L) DISPLAY WHOLE GOBACK.",
  };
  const slices = ['12', '22', '32', '24', '01', '10'].map((card) => ({ SYSIN: [...card] }));

  const runs = await runCobol(program, { cases: slices });
  const checked = await runCobol({ ...program, options: 'SSRANGE' }, { cases: slices.slice(0, 2) });

  const shown = runs.map(({ ending, lines }) => lines.join(' ') || ending);
  expect(shown).toEqual(['ab **cd', 'bc a**d', 'cd ab**', 'crash', 'crash', ' abcd']);
  expect(runs.map(({ doubt }) => doubt?.kind)).toEqual([...Array(5), 'empty-slice']);
  expect(runs.slice(0, 2).map(({ reached }) => reached?.includes('slice-in-record') ?? false)).toEqual([false, true]);
  expect(checked.map(({ ending }) => ending)).toEqual(['normal', 'abend']);
});

test('SSRANGE holds a subscript to the greatest length of its table', async () => {
  const runs = await runCobol({ ...TABLES, options: 'SSRANGE' }, { cases });

  expect(runs.map(({ ending, lines }) => lines[0] ?? ending)).toEqual([
    'abend',
    'abend',
    'abend',
    'abend',
    '*',
    'abend',
  ]);
});

test('a case that kills the host ends alone, and the cases around it are answered', async () => {
  // The callee takes its argument for longer than it is, and so writes over what the run time keeps.
  const program = {
    storage: '01 CARD PIC 9(5).',
    procedure: "ACCEPT CARD IF CARD > 0 CALL 'WIPER' USING CARD END-IF DISPLAY 'WELL' GOBACK.",
  };
  const WIPER = {
    storage: '01 N PIC 9(5).',
    linkage: '01 LONGER PIC X(40000).',
    using: 'LONGER',
    procedure: "MOVE LONGER (1:5) TO N MOVE ALL 'W' TO LONGER (1:N) STOP RUN.",
  };
  const cards = Array.from({ length: 16 }, (_, step) => [String(8200 + 100 * step).padStart(5, '0'), '00000']).flat();
  const runs = await runCobol(program, { subprograms: { WIPER }, cases: cards.map((card) => ({ SYSIN: [card] })) });

  expect(runs.filter((_, at) => at % 2 === 1).map(({ lines }) => lines[0])).toEqual(Array(16).fill('WELL'));
  expect(runs.map(({ coded_message }) => coded_message?.code)).toContain('cobol-host-died');
});

test('each mutant does in its part what it does in the whole build', async () => {
  const { model, sources, folder } = modelOf({
    storage: '01 A PIC 99. 01 B PIC 99 VALUE 0.',
    procedure: `ACCEPT A IF A > 10 AND A < 20 ADD 3 TO B ON SIZE ERROR DISPLAY 'FULL' END-ADD END-IF
      COMPUTE B ROUNDED = B + A / 4 IF B = 7 DISPLAY 'SEVEN' ELSE DISPLAY B END-IF GOBACK.`,
  });
  const inputs = ['10', '15', '20'].map((card) => ({ files: [[{ bytes: Buffer.from(card), layout: 0 }]] }));
  const open = (mutated: typeof sources.mutated) => {
    const side = new LegacySide(DEFAULTS, model, { ...sources, mutated }, { cache: folder, scratch: folder });
    onTestFinished(() => side.close());
    return async (mutant: number) =>
      (await side.mutated(inputs, { outputs: true, mutant })).map(({ stdout }) => String(stdout));
  };
  const whole = open(sources.mutated);
  const parts = inParts(sources.mutated, 10).map(({ sources: own, has }) => ({ has, run: open([...own]) }));

  expect(parts.length).toBeGreaterThan(1);
  for (const mutant of model.mutants.keys()) {
    const owners = parts.filter(({ has }) => has(mutant));
    expect(owners).toHaveLength(1);
    expect(await owners[0]?.run(mutant)).toEqual(await whole(mutant));
  }
});

test('a power with a fraction for its exponent is right to the last digit that an item keeps', async () => {
  const powers = [
    ['2', '0.5', '00001.414213562'],
    ['1.3456', '0.405', '00001.127745158'],
    ['81', '0.25', '00003.000000000'],
    ['0.001', '-1.5', '31622.776601684'],
    ['0.5', '900.5', '00000.000000000'],
  ];
  const steps = powers.map(
    ([base, exponent]) => `MOVE ${base} TO X MOVE ${exponent} TO Y COMPUTE R = X ** Y DISPLAY R`,
  );
  const storage = '01 X PIC 99V9(4). 01 Y PIC S999V999. 01 R PIC 9(5).9(9).';
  const [run] = await runCobol({ storage, procedure: `${steps.join('\n')} GOBACK.` });

  expect(run?.lines).toEqual(powers.map(([, , result]) => result));
});
