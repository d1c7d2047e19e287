import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TargetConfig } from '../../contracts/config.js';
import { manifestMainClass } from '../../java/jar-manifest.js';
import { PROBE } from '../../java/weave.js';
import { withBootJarUnpacked } from './drivers/jvm/boot-jar.js';
import type { Launch } from './port-command.js';
import { ProbePage } from './probe-page.js';

/** Classes that stand in for some of a port's own, and the page that their probes share with Lockstep. */
export class PortOverlay {
  readonly page: ProbePage;
  private readonly classes: string;
  /** The JVM host defines a port's classes anew for each case unless they hold only constants, so the probe is not among them. */
  private readonly boot: string;

  constructor(folder: string) {
    this.classes = join(folder, 'classes');
    this.boot = join(folder, 'boot');
    this.replace({});
    mkdirSync(join(folder, 'shared'));
    this.page = new ProbePage(join(folder, 'shared', 'page'));
  }

  /** `classes` are in Base64, by name. The port must not be running. */
  replace(classes: Readonly<Record<string, string>>): void {
    for (const folder of [this.classes, this.boot]) {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
    }
    for (const [name, base64] of Object.entries(classes)) {
      const path = join(name === PROBE ? this.boot : this.classes, `${name.replaceAll('.', '/')}.class`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, base64, 'base64');
    }
  }

  targetOf(target: TargetConfig): TargetConfig {
    const options = [`-Xbootclasspath/a:${this.boot}`, `-Dlockstep.page=${this.page.path}`];
    return { ...target, jvm_args: [...(target.jvm_args ?? []), ...options] };
  }

  async launchOf(built: Launch, cache: string): Promise<Launch> {
    const launch = await withBootJarUnpacked(built, cache);
    if (launch.kind !== 'jvm') return launch;
    const main = launch.main ?? manifestMainClass(launch.classpath[0] ?? '');
    const access = { reads: [], hidden: [], ...launch.access, writes: [dirname(this.page.path)] };
    return { ...launch, main, classpath: [this.classes, ...launch.classpath], access };
  }
}
