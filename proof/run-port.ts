// Runs a port's class files on a case whose bytes are terms.
import { CALLS, RESULTS } from '../cobol/subprogram/call-record.js';
import type { TargetConfig } from '../contracts/config.js';
import type { DataFile } from '../contracts/program-model.js';
import type { Surroundings } from '../contracts/surroundings.js';
import type { Conventions } from '../records/conventions.js';
import type { RecordStyle } from '../records/style.js';
import { conventionsOf, isSetting } from '../resources/kinds.js';
import { CaseFolder } from '../runners/port/case-folder.js';
import type { SymbolicCase } from './cobol/run-cobol.js';
import { typeName } from './java/class-file.js';
import { ClassPath } from './java/class-path.js';
import { Hierarchy } from './java/hierarchy.js';
import { Machine } from './java/machine.js';
import { Exit, inJvm, JArray, JString, Thrown } from './java/objects.js';
import { allCells, type Piece, type Text } from './java/text.js';
import { World } from './java/world.js';
import { type CallPlan, readCallPlan } from './method/call-items.js';
import { MethodCaller } from './method/call-method.js';
import { portInput } from './port-records.js';
import { mod } from './terms/arithmetic.js';
import { unmodelled } from './terms/stop.js';
import type { Int } from './terms/term.js';
import { cellsOf } from './values/cells.js';

export interface PortResult {
  readonly status: Int;
  readonly uncaught: boolean;
  readonly stdout: Text;
  /** For each of the model's files: what the port was given, and what it has left as its result or in that place. */
  readonly files: readonly { readonly given?: Text; readonly left?: Text }[];
}

export interface PortSetting {
  readonly target: TargetConfig;
  readonly files: readonly DataFile[];
  readonly style: RecordStyle;
  readonly classpath: readonly string[];
  readonly main: string;
  readonly surroundings: Surroundings;
}

/** It stands for the PARM while the port's arguments are put together. */
const PARM = '\u0001';

export class SymbolicPort {
  readonly conventions: readonly Conventions[];
  private readonly hierarchy: Hierarchy;
  private readonly folder: CaseFolder;
  private readonly staged: NonNullable<ReturnType<CaseFolder['stage']>>;
  private readonly plan?: CallPlan;

  constructor(private readonly setting: PortSetting) {
    const { files, target, style } = setting;
    this.conventions = files.map((file) => conventionsOf(file, target, style));
    this.hierarchy = new Hierarchy(new ClassPath(setting.classpath));
    this.folder = new CaseFolder('/case', files, target, style);
    const empty = files.map((file) => (isSetting(file) ? [{ bytes: Buffer.from(PARM), layout: 0 }] : []));
    this.staged = this.folder.stage({ files: empty }) ?? unmodelled('framing');
    this.plan = target.method && readCallPlan(this.staged.args);
  }

  private pathOf(dd: string): string {
    return this.staged.env[`DD_${dd}`] ?? '';
  }

  private start(machine: Machine, args: readonly Text[]): void {
    const { plan } = this;
    const { files } = machine.world;
    if (!plan) {
      const main = typeName(this.setting.main.replaceAll('.', '/'));
      machine.initialise(main);
      machine.callStatic(
        main,
        'main(String[])',
        new JArray(
          'String[]',
          args.map((text) => new JString(text)),
        ),
      );
      return;
    }
    const results: Piece[] = [];
    files.set(this.pathOf(RESULTS), results);
    const calls = allCells(files.get(this.pathOf(CALLS)) ?? []);
    const caller = new MethodCaller(machine, plan);
    for (let at = 0; at < calls.length; at += plan.size) results.push(...caller.call(calls.slice(at, at + plan.size)));
  }

  private ending(machine: Machine, args: readonly Text[]): Pick<PortResult, 'status' | 'uncaught'> {
    try {
      inJvm(machine, () => this.start(machine, args));
      return { status: 0n, uncaught: false };
    } catch (error) {
      if (error instanceof Exit) return { status: mod(error.status, 256n), uncaught: false };
      if (error instanceof Thrown) return { status: 1n, uncaught: true };
      throw error;
    }
  }

  run(input: SymbolicCase): PortResult {
    const { setting, folder, staged } = this;
    const contents = new Map<string, Piece[]>();
    let stdin: Text = [];
    let parm: Text = [];
    const given = setting.files.map((file, index): Text | undefined => {
      const rows = input.files[index] ?? [];
      const conventions = this.conventions[index];
      if (isSetting(file)) parm = rows[0]?.cells ?? [];
      if (!conventions || isSetting(file) || !(file.input || file.extends)) return undefined;
      if (file.dd === 'SYSIN') stdin = portInput(file, rows, { ...conventions, framing: 'lines' });
      if (file.organization === 'sysin' || input.absent.includes(file.dd)) return undefined;
      const content = portInput(file, rows, conventions);
      contents.set(this.pathOf(file.dd) || unmodelled(file.dd), [...content]);
      return content;
    });
    const filled = (text: string): Text =>
      text.split(PARM).flatMap((piece, at) => [...(at > 0 ? parm : []), ...cellsOf(piece)]);
    const settings = (entries: readonly (readonly string[])[]) =>
      new Map(entries.map(([name = '', value = '']) => [name, filled(value)]));
    const properties = settings(staged.properties.map((option) => /^-D([^=]*)=(.*)$/s.exec(option)?.slice(1) ?? []));
    const world = new World(
      {
        ...setting.surroundings,
        work: folder.work,
        folders: [folder.root, ...folder.folders],
        env: settings(Object.entries(staged.env)),
        properties,
        stdin,
      },
      contents,
    );
    const ending = this.ending(new Machine(this.hierarchy, world), this.plan ? [] : staged.args.map(filled));
    world.requireKnownBuffers();
    return {
      ...ending,
      stdout: folder.stdoutPath === undefined ? world.stdout : (contents.get(folder.stdoutPath) ?? []),
      files: folder.watched.map((path, index) => ({
        given: path === undefined ? path : given[index],
        left: contents.get(path ?? ''),
      })),
    };
  }
}
