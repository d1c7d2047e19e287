import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { buildOnce } from '../sandbox/build-cache.js';
import { sha256 } from '../system/hash.js';
import { listFolder, readText } from '../system/read-stored.js';
import type { JavaOutline } from './java-outline.js';
import { JavaTool } from './java-tool.js';

const DEBIAN_JARS = ['org.jacoco.core', 'asm', 'asm-commons', 'asm-tree', 'asm-analysis'];

/** The jars of JaCoCo's core and of ASM: those in the folder LOCKSTEP_JACOCO, or else Debian's. None if they are missing. */
export function findJacoco(): string[] {
  const own = process.env.LOCKSTEP_JACOCO;
  const jars = own
    ? listFolder(own).flatMap((name) => (name.endsWith('.jar') ? [join(own, name)] : []))
    : DEBIAN_JARS.map((name) => `/usr/share/java/${name}.jar`);
  return jars.every((jar) => existsSync(jar)) ? jars.map((jar) => realpathSync(jar)) : [];
}

export interface BranchLine {
  readonly className: string;
  readonly line: number;
  readonly missed: number;
  readonly total: number;
}

/** A copy of a port's own classes with JaCoCo's probes in them. */
export class ProbedClasses {
  private readonly lines = new Map<string, readonly number[]>();

  private constructor(
    private readonly tool: JavaTool,
    private readonly folder: string,
    private readonly out: string,
  ) {}

  /** Throws a JavaToolFailure if this JaCoCo cannot do it. */
  static async of(
    outline: JavaOutline,
    classpath: readonly string[],
    jacoco: readonly string[],
    places: { readonly out: string; readonly javaHome?: string },
  ): Promise<ProbedClasses> {
    const tool = await JavaTool.build('coverage', places.out, places.javaHome, jacoco);
    const key = sha256(JSON.stringify([outline.folder, classpath, tool.classes])).slice(0, 24);
    const folder = await buildOnce(join(places.out, 'cache', 'probed', key), async (cwd) => {
      await tool.run('Instrument', [outline.types, classpath.join(delimiter)], cwd, [outline.types, ...classpath]);
    });
    return new ProbedClasses(tool, realpathSync(folder), places.out);
  }

  get classes(): string {
    return join(this.folder, 'classes');
  }

  /** The classes of these top-level types that were found, and that JaCoCo could read. */
  namesWithin(types: ReadonlySet<string>): string[] {
    return listFolder(join(this.folder, 'lines')).filter(
      (name) => types.has(topLevelOf(name)) && this.linesOf(name).length > 0,
    );
  }

  /** The source line of each of a class's probes. */
  linesOf(name: string): readonly number[] {
    const lines =
      this.lines.get(name) ??
      readText(join(this.folder, 'lines', name))
        ?.match(/\d+/g)
        ?.map(Number) ??
      [];
    this.lines.set(name, lines);
    return lines;
  }

  /** Every source line that has branches, given which probes of each class have run. */
  async branches(probes: ReadonlyMap<string, Uint8Array>): Promise<BranchLine[]> {
    const original = (name: string): string => readFileSync(join(this.folder, 'originals', name), 'base64');
    const request = [...probes].map(([name, ran]) => `${name} ${ran.join('')} ${original(name)}`);
    // The tool may outlive this program's own folders.
    const cwd = join(this.out, 'cache', 'tools');
    mkdirSync(cwd, { recursive: true });
    const printed = (await this.tool.ask('Branches', cwd, request)).join('\n');
    return [...printed.matchAll(/^(\S+) (\d+) (\d+) (\d+)$/gm)].map(([, className = '', line, missed, total]) => ({
      className,
      line: Number(line),
      missed: Number(missed),
      total: Number(total),
    }));
  }
}

export const topLevelOf = (className: string): string => className.replace(/\$.*/, '');
