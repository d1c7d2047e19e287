// Runs an application on records whose bytes are terms.
import { rewritesOf } from '../../cobol/mainframe/corrections.js';
import type { RecordUse } from '../../cobol/model/record-views.js';
import { ARITHMETIC_VERBS } from '../../cobol/procedure/arithmetic.js';
import { words } from '../../cobol/procedure/keywords.js';
import { type ActionStatement, ARGUMENT_ROLES } from '../../cobol/procedure/operands.js';
import type { Statement } from '../../cobol/procedure/tree.js';
import type { Application } from '../../cobol/program/application.js';
import { isAbendRoutine, parmOf } from '../../cobol/program/calls.js';
import type { Program } from '../../cobol/program/program.js';
import { nameInLiteral } from '../../cobol/program/program-name.js';
import type { DataFile } from '../../contracts/program-model.js';
import { entryOf } from '../../contracts/register/register.js';
import { mod } from '../terms/arithmetic.js';
import { currentPath } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { type Cells, digitsOf, fitted, textOf } from '../values/cells.js';
import { Console } from './console.js';
import { Control } from './control.js';
import { calculate, initialize, moveVerb, set, soleOperand, type Verb } from './data-verbs.js';
import { bytesOf } from './datum.js';
import { FileAbend, FileVerbs } from './file-verbs.js';
import { ZeroDivisor } from './functions.js';
import { type Address, Instance } from './instance.js';
import { Dataset } from './open-file.js';
import { Operands } from './operands.js';
import { FormWatch } from './record-forms.js';
import { inspect, stringVerb, unstring } from './text-verbs.js';

export interface SymbolicRow {
  readonly cells: Cells;
  readonly layout: number;
}

export interface SymbolicCase {
  /** The records of each of the model's files. */
  readonly files: readonly (readonly SymbolicRow[])[];
  /** The DD names of the OPTIONAL files that are not there. */
  readonly absent: readonly string[];
}

export interface CobolSubject {
  readonly application: Application;
  readonly files: readonly DataFile[];
  readonly recordUses: ReadonlyMap<Statement, readonly RecordUse[]>;
  readonly clock: string;
  readonly isUtc: boolean;
}

export interface CobolResult {
  /** A `failure` is an abend that the program did not call for. */
  readonly ending: 'normal' | 'abend' | 'failure';
  readonly code: Int;
  readonly stdout: Cells;
  readonly datasets: readonly Dataset[];
}

const MOST_STEPS = 200_000;
const FILE_VERBS = words('OPEN CLOSE READ WRITE REWRITE DELETE START SORT MERGE RELEASE RETURN');
const VERBS: Readonly<Record<string, Verb>> = {
  ...Object.fromEntries(ARITHMETIC_VERBS.map((verb) => [verb, calculate])),
  CONTINUE: () => false,
  INITIALIZE: initialize,
  INSPECT: inspect,
  MOVE: moveVerb,
  SET: set,
  STRING: stringVerb,
  UNSTRING: unstring,
};

class RunEnd {
  constructor(
    readonly ending: CobolResult['ending'],
    readonly code: Int = 0n,
  ) {}
}

interface Loaded {
  readonly operands: Operands;
  readonly control: Control;
}

const doubts = new WeakMap<Statement, string>();

/** The entry of the register that a statement reaches by its very form, and that is not modelled, or ''. */
function doubtAbout(program: Program, statement: Statement): string {
  const isOpen = (id: string): boolean => entryOf(id)?.state === 'not-modelled';
  const doubt = doubts.get(statement) ?? rewritesOf(program).notesOf(statement).find(isOpen) ?? '';
  doubts.set(statement, doubt);
  return doubt;
}

class CobolRun {
  readonly datasets: readonly Dataset[];
  readonly console: Console;
  private readonly forms: FormWatch;
  private readonly loaded = new Map<Program, Loaded>();
  private readonly active = new Set<Program>();
  private steps = 0;

  constructor(
    private readonly subject: CobolSubject,
    private readonly input: SymbolicCase,
  ) {
    const { files } = subject;
    this.datasets = files.map(
      (file, at) =>
        new Dataset(
          file,
          (input.files[at] ?? []).map(({ cells }, origin) => ({ cells, origin })),
          input.absent.includes(file.dd),
        ),
    );
    this.console = new Console(this.rowsOf('sysin'));
    this.forms = new FormWatch(files, (file, row) => input.files[file]?.[row]?.layout ?? 0);
  }

  private indexOf(organization: string): number {
    return this.subject.files.findIndex((file) => file.organization === organization);
  }

  private rowsOf(organization: string): Cells[] {
    return (this.input.files[this.indexOf(organization)] ?? []).map(({ cells }) => cells);
  }

  private call(statement: ActionStatement, caller: Operands): void {
    const { program } = caller.instance;
    const written = textOf(bytesOf(caller.datum(soleOperand(statement, '')))) ?? unmodelled('CALL');
    const name = nameInLiteral(written, program.source.encoding);
    const callee = this.subject.application.find(name);
    if (!callee && isAbendRoutine(name)) throw new RunEnd('abend');
    const odd = ['VALUE', 'RETURNING', 'GIVING', 'OMITTED'].find((word) => statement.keywords.has(word));
    if (!callee || callee.name !== name || this.active.has(callee) || odd) unmodelled(`CALL ${odd ?? name}`);
    const passed = statement.operands.flatMap(({ role, value }): Address[] => {
      if (!ARGUMENT_ROLES.includes(role)) return [];
      if (role !== 'CONTENT' && value.kind === 'reference') return [caller.place(value, true)];
      const datum = caller.datum(value);
      return datum.kind === 'bytes' ? [{ area: [...datum.cells], offset: 0 }] : unmodelled(`CALL ${name}`);
    });
    caller.setRegister('RETURN-CODE', this.enter(callee, passed));
  }

  private act(statement: ActionStatement, operands: Operands, files: FileVerbs): boolean | undefined {
    const { verb, keywords } = statement;
    const own = VERBS[verb];
    if (own) return own(statement, operands);
    if (FILE_VERBS.has(verb)) return files.run(statement);
    if (verb === 'STOP' && keywords.has('RUN') && statement.operands.length === 0)
      throw new RunEnd('normal', operands.register('RETURN-CODE'));
    if (verb === 'CALL') this.call(statement, operands);
    else if (verb === 'DISPLAY') this.console.display(statement, operands);
    else if (verb === 'ACCEPT') {
      const card = this.console.accept(statement, operands);
      if (card !== undefined) this.forms.noteRead(this.indexOf('sysin'), card, true);
    } else unmodelled(verb);
    return false;
  }

  private countStep(): void {
    if (++this.steps > MOST_STEPS) throw new Stop('too-long');
  }

  private begin(program: Program, statement: Statement): void {
    this.countStep();
    currentPath().site = statement;
    for (const use of this.subject.recordUses.get(statement) ?? []) this.forms.note(use);
    const doubt = doubtAbout(program, statement);
    if (doubt) throw new Stop('undefined', doubt);
  }

  private load(program: Program): Loaded {
    const { application, clock, isUtc } = this.subject;
    // It shares RETURN-CODE, and may share items and files, with the program around it.
    if (program.parent) unmodelled(`PROGRAM-ID ${program.name}`);
    const operands = new Operands(new Instance(program, clock, isUtc));
    const files: FileVerbs = new FileVerbs(
      operands,
      {
        datasetOf: ({ assign }) =>
          this.datasets.find(({ file }) => file.dd === assign) ?? unmodelled(`ASSIGN ${assign}`),
        noteRead: (dataset, ...read) => this.forms.noteRead(this.datasets.indexOf(dataset), ...read),
      },
      (range) => control.performRange(range) === undefined || unmodelled('SORT'),
    );
    const actions = {
      begin: (statement: Statement) => this.begin(program, statement),
      countStep: () => this.countStep(),
      act: (statement: ActionStatement) => this.act(statement, operands, files),
    };
    const control: Control = new Control(operands, actions, program !== application.main);
    return { operands, control };
  }

  /** Returns the program's RETURN-CODE. */
  private enter(program: Program, passed: readonly Address[]): Int {
    if (program.initial && program.files.length > 0) unmodelled('INITIAL');
    const loaded = (!program.initial && this.loaded.get(program)) || this.load(program);
    this.loaded.set(program, loaded);
    loaded.operands.instance.enter(passed);
    this.active.add(program);
    loaded.control.run();
    this.active.delete(program);
    return loaded.operands.register('RETURN-CODE');
  }

  run(): RunEnd {
    const { main } = this.subject.application;
    const [parm = []] = this.rowsOf('parm');
    const size = Math.max(parm.length, (parmOf(main)?.area.size ?? 2) - 2);
    this.forms.noteRead(this.indexOf('parm'), 0, false);
    const area = [...digitsOf(BigInt(parm.length), 2, 256n), ...fitted(parm, size)];
    try {
      return new RunEnd('normal', this.enter(main, parmOf(main) ? [{ area, offset: 0 }] : []));
    } catch (error) {
      if (error instanceof RunEnd) return error;
      if (error instanceof ZeroDivisor && main.dialect.platform !== 'zos') unmodelled('DIVIDE BY ZERO');
      if (error instanceof ZeroDivisor || error instanceof FileAbend) return new RunEnd('failure');
      throw error;
    }
  }
}

export function runCobol(subject: CobolSubject, input: SymbolicCase): CobolResult {
  const run = new CobolRun(subject, input);
  const { ending, code } = run.run();
  const isZos = subject.application.main.dialect.platform === 'zos';
  return { ending, code: isZos ? mod(code, 4096n) : code, stdout: run.console.stdout, datasets: run.datasets };
}
