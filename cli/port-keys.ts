import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { hashPath, sha256 } from '../bus/hash.js';
import { systemErrorCode } from '../bus/system-error.js';
import type { TargetConfig } from '../contracts/config.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { isWithin } from '../sandbox/isolation/mounts.js';
import { JavaReach } from '../sandbox/java-reach.js';
import { grantedPaths, hiddenPaths } from '../sandbox/port-inputs.js';
import { targetInputs } from '../sandbox/target-files.js';
import { memoised } from './memoised.js';

/** Options of the JVM that bring no code with them. */
const PLAIN_OPTION = /^-(?:Xm[snx]|Xss|XX:[+-]|D|[ed]a\b)/;

const isLinkToFolder = (path: string): boolean => lstatSync(path).isSymbolicLink() && existsSync(`${path}/`);

/** Hashes what ports rest on, and reads each file once however many ports share it. */
export class PortKeys {
  private readonly hidden: readonly string[];
  private readonly hashOf = memoised((file) => [relative(this.base, file), hashPath(file)]);
  private readonly inputsOf = memoised((built) => targetInputs(JSON.parse(built), this.base, this.out));
  private readonly wholeOf = memoised((built) => sha256(JSON.stringify(this.inputsOf(built).map(this.hashOf))));
  private readonly reachOf = memoised((built) => new JavaReach(this.inputsOf(built)));
  private readonly grantedOf = memoised((path) => sha256(JSON.stringify([this.stampOf(path)])));

  constructor(
    private readonly base: string,
    private readonly out: string,
  ) {
    this.hidden = hiddenPaths(base, out);
  }

  /** What lies outside the portfolio may be a whole SDK, so there a file's size and time stand for its bytes. */
  private stampOf(path: string): unknown {
    try {
      const stats = statSync(path);
      if (!stats.isDirectory())
        return stats.isFile() && (isWithin(path, this.base) ? hashPath(path) : [stats.size, stats.mtimeMs]);
      return readdirSync(path)
        .sort()
        .filter((name) => !this.hidden.includes(join(path, name)))
        .map((name) => [name, isLinkToFolder(join(path, name)) || this.stampOf(join(path, name))]);
    } catch (error) {
      // The port cannot read it either.
      if (!systemErrorCode(error)) throw error;
      return systemErrorCode(error);
    }
  }

  of(target: TargetConfig, versions: readonly string[]): Pick<ProgramSpec, 'build_key' | 'port_key'> {
    const { sources, classpath, jar, build, command, java_home, jvm_args = [] } = target;
    const built = JSON.stringify({ sources, classpath, jar, build, command, java_home });
    const granted = grantedPaths(target, this.base).map(this.grantedOf);
    const key = (...parts: unknown[]): string => sha256(JSON.stringify([versions, ...parts]));
    const build_key = key(sources, classpath, build, java_home, this.wholeOf(built), build && granted);
    // A library or a framework may find any class by itself, and a granted file may tell the JVM to.
    const isSourcesAlone =
      !classpath?.length && !jar && !build && !command && jvm_args.every((option) => PLAIN_OPTION.test(option));
    const sourceTree = isSourcesAlone && granted.length === 0 ? this.reachOf(built) : undefined;
    const reach = sourceTree?.from(JSON.stringify(target));
    const parts = reach ? [sourceTree?.encoding, reach.packages, reach.files.map(this.hashOf)] : [build_key, granted];
    return { build_key, port_key: key(parts) };
  }
}
