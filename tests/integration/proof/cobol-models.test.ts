import { expect, test } from 'vitest';
import type { Case } from '../../../contracts/case.js';
import { dialectSchema } from '../../../contracts/config.js';
import { runCobol } from '../../../proof/cobol/run-cobol.js';
import { cobolOutcome, firstMismatch, type Outcome, realCobolOutcome } from '../../../proof/prediction.js';
import { randomWithin, scramble } from '../../../proof/solver/local-search.js';
import { CaseMaker, caseOf } from '../../../proof/symbolic-case.js';
import { onPath, Path } from '../../../proof/terms/path.js';
import { NoSuchInput, Stop } from '../../../proof/terms/stop.js';
import { forgetTerms, variablesIn } from '../../../proof/terms/term.js';
import { LegacySide } from '../../../runners/legacy/legacy-side.js';
import { CaseSpace } from '../../../search/case-space.js';
import type { Domain } from '../../../search/domain.js';
import { Random } from '../../../search/random.js';
import { CALLEE, cobolProbes, probeProgram } from '../../support/cobol-probes.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import type { Cobol } from '../../support/portfolio.js';

const ROUNDS = Number(process.env.PROOF_ROUNDS ?? 10);
const SEED = Number(process.env.PROOF_SEED ?? 1);

interface Draw {
  readonly name: string;
  /** The bytes of a field, where they are not to be random. */
  readonly fixed: Readonly<Record<string, string>>;
  readonly rows: () => number;
}

function someBytes(domain: Domain, random: Random): Buffer {
  const { range, slot } = domain;
  if (slot.name === 'I-K') return Buffer.from(String(random.below(5)));
  if (slot.name === 'I-DATE')
    return Buffer.from(
      `${random.pick([1600, 1900, 2000, 2023, 2024])}${random.pick(['02', '02', '12', '13', '04'])}${random.between(28, 31)}`,
    );
  if (!range) return Buffer.from(random.text(random.pick(['AB ', '0 ', '019', 'AaZ,1 ', '1}J{']), slot.size));
  const size = random.pick([
    0n,
    1n,
    5n,
    range.max,
    ...Array.from({ length: 6 }, () => randomWithin({ lo: 0n, hi: range.max }, random)),
  ]);
  return domain.fromNumber(range.min < 0n && random.chance(0.4) ? -size : size) ?? Buffer.alloc(0);
}

/** Runs the model on random cases, and the compiled program on each and on another case that takes the same path. */
async function holdToCompiled(main: Cobol, platform: 'zos' | 'gnucobol', draws: readonly Draw[], random: Random) {
  forgetTerms();
  const spec = { ...DEFAULTS, dialect: dialectSchema.parse({ platform }) };
  const { model, sources, folder, application, recordUses } = modelOf(main, spec, { CALLEE });
  const space = new CaseSpace(model, spec, random);
  const maker = new CaseMaker(space, spec);
  const subject = { application, files: model.files, recordUses, clock: spec.clock, isUtc: true };
  const predicted: { name: string; input: Case; outcome: Outcome }[] = [];
  const stops = new Map<string, string[]>();
  for (const { name, fixed, rows } of draws.flatMap((draw) => new Array<Draw>(ROUNDS).fill(draw))) {
    const bytesOf = (domain: Domain): Buffer => Buffer.from(fixed[domain.slot.name] ?? someBytes(domain, random));
    const given = space.settle(
      model.files.map((_, file) => Array.from({ length: rows() }, () => space.makeRow(file, 0, bytesOf))),
    );
    const witness = maker.inputOf(given) ?? expect.fail(`a valid case of ${name} is no value of the terms`);
    const path = new Path([], witness);
    try {
      const made = onPath(path, () => maker.make(given.files.map(({ length }) => length)));
      const result = onPath(path, () => runCobol(subject, made));
      const other = scramble(
        witness,
        variablesIn((1n << 400n) - 1n),
        path.decisions.map(({ condition }) => condition),
        random,
      );
      for (const input of [witness, other])
        predicted.push({ name, input: caseOf(made, input), outcome: cobolOutcome(result, input) });
    } catch (error) {
      if (!(error instanceof Stop))
        throw new Error(`${name}${error instanceof NoSuchInput ? ': impossible' : ''}`, { cause: error });
      stops.set(name, [...(stops.get(name) ?? []), `${error.kind} ${error.what}`]);
    }
  }
  const side = new LegacySide(spec, model, sources, { cache: folder, scratch: folder });
  const runs = await side
    .probed(
      predicted.map(({ input }) => input),
      { outputs: true },
    )
    .finally(() => side.close());
  const wrong = predicted.flatMap(({ name, input, outcome }, at) => {
    const run = runs[at] ?? expect.fail('no run');
    const real = realCobolOutcome(run, model.files);
    const output = firstMismatch(outcome, real);
    const records = input.files.flat().map(({ bytes }) => bytes.toString('latin1'));
    if (!output && !run.doubt) return [];
    const [own = '', other = ''] = [outcome, real].map((side) => side[output ?? '']);
    const from = Math.max(0, [...own].findIndex((letter, place) => letter !== other[place]) - 20);
    const shown = { from, model: own.slice(from, from + 60), real: other.slice(from, from + 60) };
    return [{ name, doubt: run.doubt?.kind, records, ...shown }];
  });
  const stopped = [...stops]
    .filter(([, own]) => own.length > 0.7 * ROUNDS)
    .map(([name, [first]]) => `${name}: ${first}`);
  return { wrong: [...new Map(wrong.map((one) => [one.name, one])).values()], stopped };
}

test.each([
  ['zos', undefined, 70, 0.05],
  ['zos', 'TRUNC(BIN),ARITH(EXTEND),DISPSIGN(SEP)', 20, 0.1],
  ['gnucobol', undefined, 20, 0.25],
] as const)(
  'each operation gives what the compiled program does, under %s %s',
  async (platform, options, count, stoppedShare) => {
    const random = new Random(SEED, `cobol ${platform} ${options}`);
    const probes = cobolProbes(random, count);
    const draws = probes.map((name, at) => ({
      name,
      fixed: { 'I-PROBE': String(at).padStart(3, '0') },
      rows: () => 1,
    }));
    const { wrong, stopped } = await holdToCompiled(probeProgram(probes, options), platform, draws, random);

    expect(wrong).toEqual([]);
    expect(stopped.slice(stoppedShare * probes.length)).toEqual([]);
  },
);

const FILE_STEPS = [
  "READ MASTER INVALID KEY DISPLAY 'NONE' NOT INVALID KEY DISPLAY M-REC END-READ",
  'READ MASTER NEXT INTO W-COPY DISPLAY W-COPY',
  "WRITE M-REC INVALID KEY DISPLAY 'THERE' END-WRITE",
  'REWRITE M-REC',
  'DELETE MASTER',
  'START MASTER KEY > M-KEY READ MASTER NEXT DISPLAY M-REC',
  'START MASTER KEY NOT < M-HEAD READ MASTER NEXT DISPLAY M-REC',
  'START MASTER KEY = M-HEAD',
  'CLOSE MASTER OPEN I-O MASTER',
  'COMPUTE W-SIZE = 1 + FUNCTION MOD(T-STEP, 3) WRITE V-REC FROM T-KEY WRITE L-REC FROM T-KEY AFTER PAGE WRITE L-REC AFTER T-STEP LINES',
];

const FILES: Cobol = {
  select: `SELECT STEPS ASSIGN TO STEPS. SELECT SORTED ASSIGN TO SORTED. SELECT WORK ASSIGN TO WORK. SELECT VARY ASSIGN TO VARY.
    SELECT LISTING ASSIGN TO LISTING.
    SELECT MASTER ASSIGN TO MASTER ORGANIZATION INDEXED ACCESS DYNAMIC RECORD KEY M-KEY FILE STATUS W-STATUS.`,
  files: `FD STEPS. 01 T-REC. 05 T-STEP PIC 9. 05 T-KEY PIC XX. 05 T-AMOUNT PIC S99.
    FD MASTER. 01 M-REC. 05 M-KEY. 10 M-HEAD PIC X. 10 M-TAIL PIC X. 05 M-AMOUNT PIC S99.
    FD SORTED. 01 S-REC PIC X(5). FD LISTING. 01 L-REC PIC X(4).
    FD VARY RECORD VARYING FROM 1 TO 3 DEPENDING ON W-SIZE. 01 V-REC PIC X(3).
    SD WORK. 01 K-REC. 05 K-STEP PIC 9. 05 K-KEY PIC XX. 05 K-AMOUNT PIC S99.`,
  storage: "01 W-STATUS PIC XX. 01 W-COPY PIC X(6). 01 W-SIZE PIC 9. 01 W-END PIC X VALUE 'N'.",
  procedure: `SORT WORK ON DESCENDING K-KEY ASCENDING K-AMOUNT WITH DUPLICATES USING STEPS GIVING SORTED
    SORT WORK ON ASCENDING K-STEP WITH DUPLICATES INPUT PROCEDURE EACH-STEP OUTPUT PROCEDURE SHOW-ALL GOBACK.
    EACH-STEP. OPEN INPUT STEPS I-O MASTER OUTPUT VARY LISTING
    PERFORM FOREVER READ STEPS AT END EXIT PERFORM END-READ
    MOVE T-KEY TO M-KEY MOVE T-AMOUNT TO M-AMOUNT RELEASE K-REC FROM T-REC
    EVALUATE T-STEP\n${FILE_STEPS.map((step, at) => `WHEN ${at} ${step}`).join('\n')}\nEND-EVALUATE DISPLAY W-STATUS END-PERFORM CLOSE STEPS MASTER VARY LISTING.
    SHOW-ALL. PERFORM UNTIL W-END = 'Y' RETURN WORK INTO W-COPY AT END MOVE 'Y' TO W-END END-RETURN DISPLAY W-COPY END-PERFORM.`,
};

test('random rows of file operations and sorts give what the compiled program does', async () => {
  const random = new Random(SEED, 'files');
  const draws = Array.from({ length: 12 }, (_, at) => ({ name: `draw ${at}`, fixed: {}, rows: () => random.below(6) }));

  expect(await holdToCompiled(FILES, 'zos', draws, random)).toEqual({ wrong: [], stopped: [] });
});
