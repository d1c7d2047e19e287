import { basename, dirname, join, resolve, sep } from 'node:path';
import { type Case, isAbsent } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { DataFile } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { type Conventions, fileSettings } from '../../records/conventions.js';
import type { RecordStyle } from '../../records/style.js';
import { conventionsOf, kindOf } from '../../resources/kinds.js';
import { staleContent } from '../../resources/stale-content.js';
import type { DatabaseAddress } from '../database/database-variables.js';
import { databaseProperties, databaseVariables } from '../database/database-variables.js';
import { brokerProperties } from './drivers/jms/broker-properties.js';

/** A case as a port is given it. */
export interface Staged {
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly properties: readonly string[];
  readonly inputs: readonly { readonly path: string; readonly bytes: Buffer }[];
  readonly stdin: Buffer;
  readonly parm?: string;
  /** A result that cannot be written. */
  readonly unwritable?: string;
}

/** Where a port finds the files of a case, and leaves its results. Every case has the same paths. */
export class CaseFolder {
  readonly work: string;
  /** Every folder that must exist before the port starts. */
  readonly folders: string[];
  /** For each of the model's files that is an output, the path of its result. */
  readonly results: (string | undefined)[];
  /** The same, and the path of each input that the port must leave as it is. */
  readonly watched: (string | undefined)[];
  readonly stdoutPath?: string;
  private readonly paths = new Map<DataFile, string>();
  private readonly conventions: Conventions[];

  constructor(
    readonly root: string,
    private readonly files: readonly DataFile[],
    private readonly target: TargetConfig,
    private readonly legacy: RecordStyle,
    private readonly database?: DatabaseAddress,
  ) {
    this.work = join(root, 'work');
    this.conventions = files.map((file) => conventionsOf(file, target, legacy));
    for (const file of files.filter((one) => kindOf(one).hasPath)) {
      const { path, result } = fileSettings(target, file.dd);
      const given = path ?? (file.input ? undefined : result);
      this.paths.set(file, given === undefined ? this.defaultPath(file) : this.inside(given, file.dd));
    }
    this.results = files.map((file) => {
      const { result } = fileSettings(target, file.dd);
      if (!file.output || !this.paths.has(file)) return undefined;
      return result === undefined ? this.paths.get(file) : this.inside(result, file.dd);
    });
    const stdout = typeof target.stdout === 'object' ? target.stdout.path : undefined;
    this.stdoutPath = stdout === undefined ? undefined : this.inside(stdout, 'stdout');
    this.watched = files.map((file, index) => {
      const path = this.paths.get(file);
      // A target may be told to put a result where one of its inputs was.
      return this.results[index] ?? ([...this.results, this.stdoutPath].includes(path) ? undefined : path);
    });
    const parents = [...this.paths.values(), ...this.results, this.stdoutPath].flatMap((path) =>
      path ? [dirname(path)] : [],
    );
    this.folders = [...new Set([this.work, join(root, 'in'), join(root, 'out'), ...parents])];
  }

  /** The same folder, with its files in the forms that another target gives them. */
  under(target: TargetConfig): CaseFolder {
    return new CaseFolder(this.root, this.files, target, this.legacy, this.database);
  }

  /** Where the port finds one of the model's files. */
  pathOf(index: number): string | undefined {
    const file = this.files[index];
    return file && this.paths.get(file);
  }

  private defaultPath(file: DataFile): string {
    if (!file.assigned_to_literal) return join(this.root, file.input ? 'in' : 'out', encodeURIComponent(file.dd));
    const path = resolve(this.work, Buffer.from(file.dd, 'latin1').toString());
    return path.startsWith(this.root + sep) ? path : join(this.work, basename(path));
  }

  private inside(template: string, name: string): string {
    const path = resolve(this.work, this.fill(template, ''));
    if (path.startsWith(this.root + sep)) return path;
    throw new UserError(reason('target-path-leaves-case', { name, template, folders: ['{in}', '{out}'] }));
  }

  /** Puts the paths of the case in place of their placeholders. */
  fill(template: string, parm: string): string {
    return template.replace(/\{(in|out|parm|jdbc_url|file:([^{}]+))\}/g, (whole, name: string, dd?: string) => {
      if (name === 'in' || name === 'out') return join(this.root, name);
      if (name === 'parm') return parm;
      if (name === 'jdbc_url' && this.database) return this.database.url;
      const path = [...this.paths].find(([file]) => file.dd.toUpperCase() === dd?.toUpperCase())?.[1];
      if (path) return path;
      const known = [...this.paths.keys()].map((file) => `{file:${file.dd}}`);
      throw new UserError(
        reason('target-placeholder-unknown', { placeholder: whole, known: ['{in}', '{out}', '{parm}', ...known] }),
      );
    });
  }

  /** From what was found at the watched paths, the results, and each input that is no longer as it was given. */
  leftBehind({ inputs }: Staged, found: readonly (Buffer | null)[]): (Buffer | null)[] {
    return found.map((bytes, index) => {
      if (this.results[index]) return bytes;
      const [given, left] = [inputs.find(({ path }) => path === this.watched[index]), bytes ?? Buffer.alloc(0)];
      return given && !given.bytes.equals(left) ? left : null;
    });
  }

  /** What an output that is not read holds at the start. A report that is extended must be there, unless it is OPTIONAL. */
  private earlierContent(input: Case, file: DataFile, index: number): Staged['inputs'][number] | undefined {
    if (file.input || input.fault?.file === index || fileSettings(this.target, file.dd).table) return undefined;
    const stale = staleContent(input, file, this.target, this.legacy);
    const result = this.results[index];
    if (stale && result) return { path: result, bytes: stale.bytes };
    const path = this.paths.get(file);
    return path && file.extends && !isAbsent(input, file.dd, index) ? { path, bytes: Buffer.alloc(0) } : undefined;
  }

  /** Undefined if the port's framing cannot carry the case. */
  stage(input: Case): Staged | undefined {
    const inputs: Staged['inputs'][number][] = [];
    let stdin: Buffer = Buffer.alloc(0);
    let parm: string | undefined;
    for (const [index, file] of this.files.entries()) {
      const earlier = this.earlierContent(input, file, index);
      if (earlier) inputs.push(earlier);
      const conventions = this.conventions[index];
      if (!file.input || !conventions) continue;
      const delivery = kindOf(file).fill(file, input.files[index] ?? [], conventions);
      if (!delivery) return undefined;
      const path = this.paths.get(file);
      const isMissing = (input.fault?.file === index && input.fault.status === 35) || isAbsent(input, file.dd, index);
      if (path && delivery.file && !isMissing) inputs.push({ path, bytes: delivery.file });
      stdin = delivery.stdin ?? stdin;
      parm = delivery.argument ?? parm;
    }
    const fill = (template: string): string => this.fill(template, parm ?? '');
    const { args, env = {}, properties = {} } = this.target;
    const named = [...this.paths]
      .filter(([file]) => !file.dd.includes('='))
      .map(([file, path]) => [`DD_${file.dd}`, path]);
    if (this.database) named.push(...Object.entries(databaseVariables(this.database, this.target)));
    const given = Object.entries(properties).map(([name, value]) => [name, fill(value)]);
    const usual = Object.entries(this.database ? databaseProperties(this.database, this.target) : {});
    return {
      args: args?.map(fill) ?? (parm === undefined ? [] : [parm]),
      env: Object.fromEntries([...named, ...Object.entries(env).map(([name, value]) => [name, fill(value)])]),
      properties: [...usual, ...brokerProperties(this.target, this.files, this.legacy), ...given].map(
        ([name, value]) => `-D${name}=${value}`,
      ),
      inputs,
      stdin,
      parm,
      unwritable: input.fault && input.fault.status !== 35 ? this.results[input.fault.file ?? -1] : undefined,
    };
  }
}
