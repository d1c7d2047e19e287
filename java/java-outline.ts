import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { TargetConfig } from '../contracts/config.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { SCHEMA_VERSION, schemaVersion } from '../contracts/schema-version.js';
import { buildOnce } from '../sandbox/build-cache.js';
import { expandInSnapshot, filesUnder } from '../system/find-files.js';
import { groupBy } from '../system/group-by.js';
import { sha256 } from '../system/hash.js';
import { listFolder } from '../system/read-stored.js';
import { inSnapshot } from '../system/snapshot.js';
import { JavaTool } from './java-tool.js';

const texts = z.array(z.string());

const memberSchema = z.strictObject({
  /** A `heading` is what a type extends, or a method with no body. */
  kind: z.enum(['method', 'field', 'heading']),
  name: z.string(),
  line: z.int(),
  end_line: z.int(),
  comments: z.string(),
  names: texts,
  assigned: texts,
  calls: texts,
  /** `tested` if the port may well compare something with it. */
  literals: z.array(z.strictObject({ value: z.string(), line: z.int(), tested: z.boolean() })),
  /** The lines on which it uses floating point. */
  floats: z.array(z.int()),
});

const typeSchema = z.strictObject({
  schema_version: schemaVersion,
  name: z.string(),
  file: z.string(),
  imports: texts,
  members: z.array(memberSchema),
});
type JavaType = z.infer<typeof typeSchema>;

const parsedSchema = z.strictObject({
  schema_version: schemaVersion,
  main: z.string(),
  errors: z.record(z.string(), z.string()),
});

/** `type` is the top-level type that holds it, and `file` is relative to the portfolio. */
export type JavaMember = z.infer<typeof memberSchema> & { readonly type: string; readonly file: string };

export const simpleName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** The parsed sources of a port. Ports that share their sources share the work, and each sees only what it reaches. */
export class JavaOutline {
  private readonly known: ReadonlySet<string>;
  private readonly read = new Map<string, JavaType>();
  private readonly parsed: z.infer<typeof parsedSchema>;
  /** The top-level type in which the port starts, if its source was parsed, and the method. */
  readonly entry?: string;
  private readonly entryMethod: string;

  private constructor(
    readonly folder: string,
    { main, method }: TargetConfig,
  ) {
    this.known = new Set(listFolder(this.types).map((file) => file.replace(/\.json$/, '')));
    this.parsed = parsedSchema.parse(JSON.parse(readFileSync(join(folder, 'parsed.json'), 'utf8')));
    const start = method?.name.replace('#', '.') ?? `${main ?? this.parsed.main}.main`;
    this.entry = this.typeHolding(start.replaceAll('$', '.'));
    this.entryMethod = simpleName(start);
  }

  /** Throws a JavaToolFailure if the JDK cannot do it. Undefined if the target has no Java sources. */
  static async of(
    spec: ProgramSpec,
    target: TargetConfig,
    out: string,
    jar?: string,
  ): Promise<JavaOutline | undefined> {
    const own = (target.sources ?? []).flatMap((pattern) => expandInSnapshot(spec.base, pattern));
    const folders = own.length === 0 && target.build ? [inSnapshot(spec.base)] : own;
    if (folders.length === 0) return undefined;
    const tool = await JavaTool.build('outline', out, target.java_home && resolve(spec.base, target.java_home));
    const key = sha256(JSON.stringify([spec.build_key, spec.root, tool.classes])).slice(0, 24);
    const folder = await buildOnce(join(out, 'cache', 'outline', key), async (cwd) => {
      const root = inSnapshot(spec.root);
      const files = folders.flatMap((one) => filesUnder(one, [out])).filter((file) => /^[^\n\r]*\.java$/.test(file));
      writeFileSync(join(cwd, 'sources'), files.map((file) => `${relative(root, file)}\n`).join(''));
      const jars = jar ? [jar] : [];
      await tool.run('Outline', [String(SCHEMA_VERSION), root, ...jars], cwd, [...folders, ...jars]);
    });
    return new JavaOutline(folder, target);
  }

  /** The folder with a file for each top-level type. */
  get types(): string {
    return join(this.folder, 'types');
  }

  /** For each source that could not be parsed, its place and the compiler's words. */
  get errors(): string[] {
    return Object.entries(this.parsed.errors).map(([file, error]) => `${file}:${error}`);
  }

  private typeHolding(name: string): string | undefined {
    const parts = name.split('.');
    return parts.map((_, at) => parts.slice(0, at + 1).join('.')).find((prefix) => this.known.has(prefix));
  }

  private typeNamed(name: string): JavaType {
    const type =
      this.read.get(name) ?? typeSchema.parse(JSON.parse(readFileSync(join(this.types, `${name}.json`), 'utf8')));
    this.read.set(name, type);
    return type;
  }

  private usedBy({ name, imports, members }: JavaType): string[] {
    const wild = imports.filter((one) => one.endsWith('.*')).map((one) => one.slice(0, -1));
    const scopes = ['', name.slice(0, name.lastIndexOf('.') + 1), ...wild];
    const names = new Set(members.flatMap((member) => member.names));
    const candidates = [...imports, ...scopes.flatMap((scope) => [...names].map((one) => scope + one))];
    return candidates.flatMap((candidate) => this.typeHolding(candidate) ?? []);
  }

  /**
   * The members that the entry can reach by name. A framework reaches others by reflection, so the types that have been
   * seen to run count too, and the methods of which `hasRun` says so.
   */
  reachable(running: readonly string[] = [], hasRun: (member: JavaMember) => boolean = () => false): JavaMember[] {
    const types = new Set([this.entry ?? '', ...running].filter((name) => this.known.has(name)));
    for (const name of types) for (const used of this.usedBy(this.typeNamed(name))) types.add(used);
    const members = [...types].flatMap((type) => {
      const { file, members: own } = this.typeNamed(type);
      return own.map((member) => ({ ...member, type, file }));
    });
    const isRoot = (member: JavaMember): boolean =>
      member.kind !== 'method' ||
      simpleName(member.name) === 'new' ||
      member.names.includes('Override') ||
      (member.type === this.entry && simpleName(member.name) === this.entryMethod) ||
      hasRun(member);
    const uncalled = groupBy(members, ({ name }) => [simpleName(name)]);
    const reached = new Set(members.filter(isRoot));
    for (const { calls } of reached) {
      for (const name of calls) {
        for (const called of uncalled.get(name) ?? []) reached.add(called);
        uncalled.delete(name);
      }
    }
    return members.filter((member) => reached.has(member));
  }
}
