import { spellParts } from '../../cobol/mainframe/order-marker.js';
import { type Case, isAbsent, recordCount } from '../../contracts/case.js';
import type { Limits } from '../../contracts/config.js';
import type { ProbedRun, RunRequest, SeenValue, TraceEvent } from '../../contracts/feedback.js';
import { legacyRunSchema, type Stretch, type Written } from '../../contracts/observation.js';
import type { DataFile, ProgramModel, TableRoom } from '../../contracts/program-model.js';
import { surroundingsOf, type UsualSurroundings } from '../../contracts/surroundings.js';
import { legacyEncoding } from '../../records/charset.js';
import { codesUnder, keyPartsOf, orderOf } from '../../records/collation.js';
import { isReadBack, kindOf } from '../../resources/kinds.js';
import { MEGABYTE } from '../../sandbox/confine.js';
import { cobolDate } from '../local-time.js';
import type { RunMode } from '../run-mode.js';
import { WireReader, WireWriter } from '../wire.js';
import { withAbsentCallee } from './absent-callee.js';
import type { LegacyModule } from './build-legacy.js';
import { readLabels, writeLabelling } from './label-wire.js';
import { writeMiddleware } from './middleware-wire.js';
import { writeOnline } from './online-wire.js';

// The numbers and the order of the words are those of cobol-host/host.h and main.c.
const ENDINGS = legacyRunSchema.shape.ending.options;
const WANT_OUTPUTS = 1;
const WANT_TRACE = 2;
const NO_FEATURES = 4;
const WANT_OFFERS = 8;
const SAMPLE_SHIFT = 8;
/** A loop is found by counting probes, which a busy machine cannot upset. This many stand for a second. */
const STEPS_A_SECOND = 300_000;
/** Enough to search a table of thousands of entries for each. */
const STEPS_A_RECORD = 20_000;
/** A case of this many records has the usual limit. */
const USUAL_RECORDS = 300;
const MOST_STEPS = 2 ** 30;
/** Room after the PARM, for a program that declares a longer one than it is given. */
const PARM_ROOM = 32_768;

function message(body: WireWriter): Buffer {
  return new WireWriter().bytes(body.finish()).finish();
}

function writeDialect(wire: WireWriter, dialect: ProgramModel['dialect']): void {
  const programs = dialect?.programs ?? [];
  wire
    .word(dialect?.platform === 'zos')
    .word(dialect?.collation === 'ebcdic')
    .word(programs.length);
  for (const { name, options } of programs) {
    const { trunc, arith, intdate, ssrange, dispsign } = options;
    const bits = [
      trunc === 'bin',
      trunc === 'opt',
      arith === 'extend',
      intdate === 'lilian',
      ssrange,
      dispsign === 'sep',
    ];
    wire.bytes(Buffer.from(name, 'latin1')).word(bits.reduce((all, bit, at) => all | (Number(bit) << at), 0));
  }
}

function writeRooms(wire: WireWriter, rooms: readonly TableRoom[]): void {
  wire.word(rooms.length);
  for (const { program, item, occurs, is_variable, is_slice = false, least, most } of rooms) {
    wire.bytes(Buffer.from(program, 'latin1')).bytes(Buffer.from(item, 'latin1'));
    wire.word(occurs).word(is_variable).word(is_slice).word(least).word(most);
  }
}

export function setupMessage(
  model: Pick<ProgramModel, 'files' | 'branches' | 'dialect' | 'charset' | 'table_rooms' | 'middleware' | 'online'>,
  limits: Limits,
  runMode: RunMode,
): Buffer {
  const wire = new WireWriter()
    .word(runMode === 'process')
    .word(PARM_ROOM)
    .word(model.branches.length);
  wire.word(Math.min(limits.output_mb, 1024) * MEGABYTE);
  wire.word(limits.seconds).word(model.files.length);
  writeDialect(wire, model.dialect);
  const order = orderOf(model);
  const { text, sign } = codesUnder(order.collation);
  wire.bytes(Buffer.from(text)).bytes(Buffer.from(sign));
  wire.word(legacyEncoding(model.charset) !== 'ascii');
  writeRooms(wire, model.table_rooms ?? []);
  for (const file of model.files) {
    wire
      .bytes(Buffer.from(file.dd, 'latin1'))
      .word(kindOf(file).organizations[file.organization] ?? 0)
      .word(file.min_length)
      .word(file.max_length);
    wire.word(file.print).word(isReadBack(file)).word(file.keys.length);
    for (const key of file.keys) wire.word(key.offset).word(key.size).word(key.duplicates);
    wire.bytes(Buffer.from(spellParts(keyPartsOf(file, order))));
    writeLabelling(wire, file.labelling);
  }
  writeMiddleware(wire, model, order);
  writeOnline(wire, model.online, model.files);
  return message(wire);
}

/** A large case needs more steps, and may have them without being taken for a loop. */
function stepLimit({ seconds }: Limits, input: Case): number {
  return Math.min(
    MOST_STEPS,
    seconds * STEPS_A_SECOND + STEPS_A_RECORD * Math.max(0, recordCount(input) - USUAL_RECORDS),
  );
}

export function batchMessage(
  cases: readonly Case[],
  request: RunRequest,
  { model, limits, usual }: { model: Pick<ProgramModel, 'files'>; limits: Limits; usual: UsualSurroundings },
): Buffer {
  const wanted =
    (request.outputs ? WANT_OUTPUTS : 0) | (request.trace ? WANT_TRACE : 0) | (request.offers ? WANT_OFFERS : 0);
  const flags = wanted | (request.features === false ? NO_FEATURES : 0) | ((request.sample ?? 0) << SAMPLE_SHIFT);
  const wire = new WireWriter().word(cases.length);
  const usualDate = Buffer.from(cobolDate(surroundingsOf(usual)));
  for (const input of cases) {
    const { files, fault } = input;
    wire
      .word(flags)
      .word(fault?.operation ?? 0)
      .word(fault?.status ?? 0)
      .word(fault?.file ?? -1)
      .word(fault?.second?.operation ?? 0)
      .word(fault?.second?.status ?? 0)
      .word(request.mutant ?? -1)
      .word(request.fill ?? -1)
      .word(stepLimit(limits, input))
      .bytes(input.surroundings ? Buffer.from(cobolDate(surroundingsOf(usual, input))) : usualDate);
    for (const [index, rows] of files.entries()) {
      wire.word(isAbsent(input, model.files[index]?.dd ?? '', index)).word(rows.length);
      for (const { bytes } of rows) wire.bytes(bytes);
    }
  }
  return message(wire);
}

function readValue(wire: WireReader): SeenValue {
  const [kind, scale, size, bytes] = [wire.word(), wire.word(), wire.word(), wire.bytes()];
  if (kind === 1) return { kind: 'number', value: BigInt(bytes.toString('latin1')), scale, size };
  return { kind: 'text', bytes, repeated: kind === 2 };
}

/** A trace has thousands of events, of which the search looks at a few, so each is read only when it is asked for. */
class WireEvent implements TraceEvent {
  constructor(
    readonly site: number,
    private readonly flags: number,
    readonly record: number,
    readonly branch: number,
    private readonly answer: Buffer,
    private readonly start: number,
  ) {}

  get wrapped(): boolean {
    return (this.flags & 1) === 1;
  }

  get sign(): number {
    return ((this.flags >> 1) & 3) - 1;
  }

  get nth(): number {
    return this.flags >>> 3;
  }

  get values(): SeenValue[] {
    const wire = new WireReader(this.answer, this.start);
    return wire.each(() => readValue(wire));
  }
}

function readWritten(wire: WireReader, file: DataFile): Written {
  const kept = wire.word() === 1;
  const closed = wire.word() === 1;
  const records: Buffer[] = [];
  const advancing: number[] = [];
  const stretches: Stretch[][] = [];
  for (let count = wire.word(); count > 0; count -= 1) {
    if (file.print) advancing.push(wire.word());
    if (file.labelling) stretches.push(readLabels(wire.bytes(), file));
    records.push(wire.bytes());
  }
  return file.output
    ? { records, advancing, stretches: file.labelling && stretches, kept, closed }
    : { records, advancing };
}

/** `spent` is set when the host has given its last answer. */
export function readAnswer(
  answer: Buffer,
  files: readonly DataFile[],
  module: LegacyModule,
): { run: ProbedRun; spent: boolean } {
  const wire = new WireReader(answer);
  const word = (): number => wire.word();
  const place = (): string => {
    const line = word();
    return module.placeOf(wire.text(), line);
  };
  const spent = word() === 1;
  const ending = ENDINGS[word()] ?? 'crash';
  const code = word();
  const operations = word();
  const work = word();
  const message = wire.text();
  const doubt = wire.text();
  const endPlace = place();
  const doubtPlace = place();
  const run: ProbedRun = {
    ending,
    code,
    message,
    place: endPlace,
    doubt: doubt ? { kind: doubt, place: doubtPlace } : undefined,
    operations,
    work,
    reached: wire.each(() => wire.text()),
    branches: wire.words(),
    features: wire.words(),
    decisions: wire.words(),
    mutants: wire.words(),
    views: wire.each(() => ({ file: word(), row: word(), view: word() })),
    events: wire.each(() => new WireEvent(word(), word(), word(), word(), answer, wire.skip())),
    stdout: wire.bytes(),
    spans: wire.each(() => ({ signed: word() === 1, offset: word(), size: word() })),
    misses: wire.each(() => ({ file: word(), offset: word(), key: wire.bytes() })),
    files: files.map((file) => readWritten(wire, file)),
  };
  const turns = wire.each(() => wire.bytes());
  const offers = wire.each(() => ({ operation: word(), site: word(), status: word() }));
  const whole = turns.length + offers.length > 0 ? { ...run, turns, offers } : run;
  return { run: withAbsentCallee(module.withWarning(whole)), spent };
}
