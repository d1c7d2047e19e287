import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClassPath } from '../../../proof/java/class-path.js';
import { Hierarchy } from '../../../proof/java/hierarchy.js';
import { MODELS } from '../../../proof/java/jdk/models.js';
import { Machine } from '../../../proof/java/machine.js';
import { inJvm, JString, type Model } from '../../../proof/java/objects.js';
import { World } from '../../../proof/java/world.js';
import { bytesIn } from '../../../proof/prediction.js';
import { randomWithin, scramble } from '../../../proof/solver/local-search.js';
import { Input } from '../../../proof/terms/input.js';
import { onPath, Path } from '../../../proof/terms/path.js';
import { Stop, unmodelled } from '../../../proof/terms/stop.js';
import { soleAtom, type Variable, variable } from '../../../proof/terms/term.js';
import { cellsOf, code, numerals } from '../../../proof/values/cells.js';
import { CLOCK_LIBRARY, frozenClock } from '../../../runners/native-parts.js';
import { Random } from '../../../search/random.js';
import { JDK_PROBES, PROBES_SOURCE } from '../../support/jdk-probes.js';
import { temporaryFolder } from '../../support/test-run.js';

const ROUNDS = Number(process.env.PROOF_ROUNDS ?? 12);
const CLOCK = '2024-02-29T23:59:58';
/** These end the JVM or use its standard streams. The tests of whole proofs have them. */
const OF_WHOLE_RUNS =
  /^(System\.(exit|in|out|err)|Runtime\.|FileDescriptor\.|FileOutputStream\.<init>\(FileDescriptor)/;

/** The numbers of a probe's record, by their digits and greatest values. A sign is a number of its own. */
const NUMBERS = [[1, 1], [12], [1, 1], [8], [1, 1], [9], [1, 1], [5], [1, 4], [4, 2400, 1], [2, 13], [2, 32]].map(
  ([digits = 1, most, least = 0], at) => ({
    digits,
    term: variable(`n${at}`, { lo: BigInt(least), hi: most ? BigInt(most) : 10n ** BigInt(digits) - 1n }, 1n),
  }),
);
const LETTERS = Array.from({ length: 12 }, (_, at) => variable(`c${at}`, { lo: 0x20n, hi: 0x7en }, 0x20n, true));
const RECORD = [...NUMBERS.flatMap(({ term, digits }) => numerals(term, digits)), ...LETTERS];
const VARIABLES = [...NUMBERS.map(({ term }) => term), ...LETTERS].map((term) => soleAtom(term) as Variable);

function someInput(random: Random): Input {
  const alphabet = random.pick(['AB ', ' ', '0123456789', '019-. ', 'AaZz,1 ~']);
  const number = (one: Variable): bigint => {
    const value = randomWithin(one, random);
    return one.hi > 9999n && random.chance(0.3) ? value - (value % random.pick([5n, 50n, 1000n])) : value;
  };
  return new Input(new Map(VARIABLES.map((one) => [one, one.isText ? code(random.text(alphabet, 1)) : number(one)])));
}

/** Returns the source of each model that has been called, which is one for all that one function makes. */
function watchModels(): Set<string> {
  const called = new Set<string>();
  for (const models of MODELS.values()) {
    for (const [key, model] of models) {
      const watched: Model = (...given) => {
        called.add(String(model));
        return model(...given);
      };
      models.set(key, Object.assign(watched, { toString: () => String(model) }));
    }
  }
  return called;
}

test('every model of the JDK gives what the JVM does, on the witness of a path and on other inputs that take it', async () => {
  const folder = temporaryFolder();
  const files = { DD_F: join(folder, 'f'), DD_G: join(folder, 'g') };
  writeFileSync(join(folder, 'Probes.java'), PROBES_SOURCE);
  execFileSync('javac', ['-nowarn', '-J-XX:TieredStopAtLevel=1', 'Probes.java'], { cwd: folder, stdio: 'pipe' });
  const hierarchy = new Hierarchy(new ClassPath([folder]));
  const env = new Map(Object.entries(files).map(([name, path]) => [name, cellsOf(path)]));
  const surroundings = {
    work: folder,
    folders: [folder],
    env,
    properties: new Map(),
    stdin: [],
    clock: CLOCK,
    locale: 'und',
    zone: 'UTC',
  };
  const called = watchModels();
  const random = new Random(1, 'jdk');
  const predicted: { probe: number; record: string; result?: string }[] = [];
  const stops = new Map<number, string[]>();
  for (const probe of JDK_PROBES.keys()) {
    for (let round = 0; round < ROUNDS; round++) {
      const witness = someInput(random);
      const path = new Path([], witness);
      const machine = new Machine(hierarchy, new World(surroundings, new Map()));
      const run = () => machine.callStatic('/Probes', 'run(int,String)', BigInt(probe), new JString(RECORD));
      try {
        const { text } = onPath(path, () => inJvm(machine, run)) as JString;
        const other = scramble(
          witness,
          VARIABLES,
          path.decisions.map(({ condition }) => condition),
          random,
        );
        if (bytesIn(text, witness) === undefined) unmodelled('text');
        for (const input of [witness, other])
          predicted.push({ probe, record: String(input.bytes(RECORD)), result: bytesIn(text, input) });
      } catch (error) {
        if (!(error instanceof Stop)) throw new Error(`${JDK_PROBES[probe]}`, { cause: error });
        stops.set(probe, [...(stops.get(probe) ?? []), `${error.kind} ${error.what}`]);
      }
    }
  }
  const clock = {
    LD_PRELOAD: join(await frozenClock(folder), CLOCK_LIBRARY),
    LOCKSTEP_CLOCK: String(Date.parse(`${CLOCK}Z`) / 1000),
  };
  const real = execFileSync(
    'java',
    ['-XX:TieredStopAtLevel=1', '-Duser.timezone=UTC', '-Duser.language=', '-Duser.country=', 'Probes'],
    {
      cwd: folder,
      env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', ...files, ...clock },
      input: predicted.map(({ probe, record }) => `${String(probe).padStart(3, '0')}${record}\n`).join(''),
      encoding: 'latin1',
      maxBuffer: 1 << 28,
    },
  ).split('\f');

  const wrong = predicted.flatMap((one, at) =>
    (one.result ?? real[at]) === real[at]
      ? []
      : [{ ...one, real: real[at], probe: JDK_PROBES[one.probe]?.slice(0, 70) }],
  );
  expect.soft([...new Map(wrong.map((one) => [one.probe, one])).values()]).toEqual([]);
  const mostlyStopped = [...stops].filter(([, own]) => own.length > ROUNDS / 2);
  expect.soft(mostlyStopped.map(([probe, [first]]) => `${JDK_PROBES[probe]?.slice(0, 70)}: ${first}`)).toEqual([]);
  const uncalled = [...MODELS].flatMap(([owner, models]) =>
    [...models].flatMap(([key, model]) => (called.has(String(model)) ? [] : [`${owner}.${key}`])),
  );
  expect(uncalled.filter((name) => !OF_WHOLE_RUNS.test(name))).toEqual([]);
});
