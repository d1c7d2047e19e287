import { realpathSync } from 'node:fs';
import { basename, relative } from 'node:path';
import type { TargetConfig } from '../contracts/config.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type Reason, reason } from '../contracts/reason.js';
import { JavaReach } from '../java/java-reach.js';
import { portKindOf } from '../runners/port/kinds.js';
import { grantedPaths } from '../runners/port/port-inputs.js';
import type { Places } from '../runners/port/watched-files.js';
import { contentOf } from '../runners/port/watched-files.js';
import { isWithin } from '../sandbox/isolation/mounts.js';
import { sha256 } from '../system/hash.js';
import { memoised } from './memoised.js';
import { listenerIn, withPortFacts } from './port-facts.js';
import { PortFileFinder } from './port-files.js';
import type { RunInputs } from './run-inputs.js';

/** Options of the JVM that bring no code with them. */
const PLAIN_OPTION = /^-(?:Xm[snx]|Xss|XX:[+-]|D|[ed]a\b)/;

function builtFrom({ sources, classpath, jar, build, command, java_home }: TargetConfig): string {
  return JSON.stringify({ sources, classpath, jar, build, command, java_home });
}

/** Hashes what ports rest on, and reads each file once however many ports share it. */
export class PortKeys {
  private readonly finder: PortFileFinder;
  private readonly filesOf = memoised((built) => this.finder.of(JSON.parse(built)));
  /** Editors and tools write in such folders all the time, so they count for the key but are not watched during a run. */
  private readonly digestOf = memoised((folder) => {
    const { digest } = contentOf(realpathSync.native(folder), this.places);
    this.inputs.digests.set(folder, digest);
    return digest;
  });
  private readonly wholeOf = memoised((built) => {
    const { hashes, inPlace, linkedFolders } = this.filesOf(built);
    const parts = [this.hashesOf([...hashes.keys()]), inPlace.map(this.inputs.watch), linkedFolders.map(this.digestOf)];
    return sha256(JSON.stringify(parts));
  });
  private readonly reachOf = memoised((built) => new JavaReach([...this.filesOf(built).hashes.keys()]));

  constructor(
    private readonly places: Places,
    private readonly inputs: RunInputs,
    recordedFiles: readonly string[],
  ) {
    this.finder = new PortFileFinder(places, inputs, recordedFiles);
  }

  private hashesOf(files: readonly string[]): unknown[] {
    return files.map((file) => [relative(this.places.base, file), this.inputs.note(file)]);
  }

  private reachedBy(target: TargetConfig): readonly string[] {
    const built = builtFrom(target);
    const reached = target.main ? this.reachOf(built).from(JSON.stringify(target))?.files : undefined;
    return reached?.length && !target.build ? reached : [...this.filesOf(built).hashes.keys()];
  }

  /** The target, with what its mappings need to know of its sources and copybooks. */
  withFacts(target: TargetConfig, cobolFiles: readonly string[]): TargetConfig {
    return withPortFacts(target, this.places.base, cobolFiles, () => this.reachedBy(target));
  }

  /** Why Lockstep cannot tell when this port has done with a case, if it cannot. */
  obstacleOf(target: TargetConfig | undefined): Reason | undefined {
    const file = target?.jms ? listenerIn(this.reachedBy(target)) : undefined;
    return file === undefined ? undefined : reason('jms-port-listens', { file: relative(this.places.base, file) });
  }

  of(target: TargetConfig, versions: readonly string[]): Pick<ProgramSpec, 'build_key' | 'port_key' | 'watched'> {
    const { inputs, places } = this;
    const { sources, classpath, jar, build, command, java_home, jvm_args = [] } = target;
    const built = builtFrom(target);
    const paths = grantedPaths(target, places.base);
    const granted = paths.map(inputs.watch);
    const key = (...parts: unknown[]): string => sha256(JSON.stringify([versions, ...parts]));
    const build_key = key(
      sources,
      portKindOf(target).sources.map((folder) => basename(folder)),
      classpath,
      build,
      java_home,
      this.wholeOf(built),
      build && granted,
    );
    // A library or a framework may find any class by itself, and a granted file may tell the JVM to.
    const isSourcesAlone =
      !classpath?.length && !jar && !build && !command && jvm_args.every((option) => PLAIN_OPTION.test(option));
    const sourceTree = isSourcesAlone && granted.length === 0 ? this.reachOf(built) : undefined;
    const reach = sourceTree?.from(JSON.stringify(target));
    const parts = reach ? [sourceTree?.encoding, reach.packages, this.hashesOf(reach.files)] : [build_key, granted];
    // A script may reach what it is granted by a path from its own folder.
    for (const path of command ? paths : []) if (!isWithin(path, places.base)) inputs.links.set(path, path);
    const watched = [...paths, ...this.filesOf(built).inPlace].map((path) => [path, inputs.watch(path)]);
    return { build_key, port_key: key(parts), watched: Object.fromEntries(watched) };
  }
}
