import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { groupBy } from '../system/group-by.js';
import { JavaTool } from './java-tool.js';
import { JavaSource, writtenNodeSchema } from './java-tree.js';
import { Woven, type Wrap } from './weave.js';

/** javac finds some errors only once others are gone. */
const MAX_COMPILES = 6;
const PROBE_SOURCE = new URL('probe/Probe.java', import.meta.url);

const errorSchema = z.object({ file: z.string(), position: z.int(), line: z.int(), message: z.string() });
export type CompileError = z.infer<typeof errorSchema>;

const answerSchema = z.object({
  trees: z.record(z.string(), z.array(writtenNodeSchema)),
  classes: z.record(z.string(), z.base64()),
  errors: z.array(errorSchema),
});

/** By its path in the portfolio, the text of each source. */
export type Texts = ReadonlyMap<string, string>;

export interface Compiled {
  /** By name, in Base64. */
  readonly classes: Readonly<Record<string, string>>;
  /** The ids of the wraps that javac refused. */
  readonly refused: ReadonlySet<number>;
}

/** Parses and compiles changed copies of a port's sources, in memory, in one JVM that stays up. */
export class JavaWorkbench {
  private constructor(
    private readonly tool: JavaTool,
    private readonly cwd: string,
    private readonly classpath: readonly string[],
    private readonly reads: readonly string[],
  ) {}

  /** Here and below, a JavaToolFailure is thrown if the JDK cannot do it. */
  static async open(
    { out, javaHome }: { readonly out: string; readonly javaHome?: string },
    classpath: readonly string[],
    reads: readonly string[],
  ): Promise<JavaWorkbench> {
    const cwd = join(out, 'cache', 'tools');
    return new JavaWorkbench(await JavaTool.build('outline', out, javaHome), cwd, classpath, reads);
  }

  private async ask(verb: 'parse' | 'compile', texts: Texts): Promise<z.infer<typeof answerSchema>> {
    const lines = [...texts].map((parts) => parts.map((part) => Buffer.from(part).toString('base64')).join(' '));
    mkdirSync(this.cwd, { recursive: true });
    const [answer = ''] = await this.tool.ask('Workbench', this.cwd, [verb, ...lines], this.classpath, this.reads);
    return answerSchema.parse(JSON.parse(answer));
  }

  /** A source with an error is left out. */
  async parse(texts: Texts): Promise<{ sources: JavaSource[]; errors: CompileError[] }> {
    const { trees, errors } = await this.ask('parse', texts);
    const sound = [...texts].filter(([file]) => !errors.some((error) => error.file === file));
    return { sources: sound.map(([file, text]) => new JavaSource(file, text, trees[file] ?? [])), errors };
  }

  /** Compiles the sources that have wraps, and those in `always`. Undefined if javac keeps refusing them. */
  async compile(wraps: readonly Wrap[], always: readonly JavaSource[]): Promise<Compiled | undefined> {
    const refused = new Set<number>();
    for (let compiles = 0; compiles < MAX_COMPILES; compiles += 1) {
      const kept = wraps.filter(({ id }) => !refused.has(id));
      const bySource = groupBy(kept, ({ node }) => [node.source]);
      const woven = [...new Set([...always, ...bySource.keys()])].map((one) => new Woven(one, bySource.get(one) ?? []));
      const texts = new Map(woven.map(({ source, text }) => [source.file, text]));
      const { classes, errors } = await this.ask(
        'compile',
        texts.set('Probe.java', readFileSync(PROBE_SOURCE, 'utf8')),
      );
      if (errors.length === 0) return { classes, refused };
      const blamed = errors.flatMap((error) => woven.find((one) => one.source.file === error.file)?.blame(error) ?? []);
      if (blamed.length === 0) break;
      for (const { id } of blamed) refused.add(id);
    }
    return undefined;
  }
}
