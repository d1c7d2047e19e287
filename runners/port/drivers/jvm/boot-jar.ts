import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { manifestMainClass, manifestStartClass, withoutLaunchScript } from '../../../../java/jar-manifest.js';
import { buildOnce } from '../../../../sandbox/build-cache.js';
import { sha256 } from '../../../../system/hash.js';
import type { Launch } from '../../port-command.js';

const CLASSES = 'BOOT-INF/classes/';
const LIBRARY = /^BOOT-INF\/lib\/[^/]+\.jar$/;
const LAUNCHER = /^org\.springframework\.boot\.loader\.(launch\.)?JarLauncher$/;
/** Against ZIP bombs. A jar that holds more is started as it is. */
const MOST_BYTES = 1 << 30;

function isWanted(name: string): boolean {
  const isFile = !name.endsWith('/') && !name.split('/').includes('..');
  return isFile && (name.startsWith(CLASSES) || LIBRARY.test(name));
}

/** The names of the classes and libraries in a Spring Boot jar, in its own order. None if it cannot be unpacked. */
function entriesOf(archive: Buffer): string[] {
  const names: string[] = [];
  let size = 0;
  unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      if (isWanted(name)) names.push(name);
      size += originalSize;
      return false;
    },
  });
  return size > MOST_BYTES ? [] : names;
}

/**
 * A Spring Boot jar as a plain class path. Its launcher has a class loader of its own, in which the host could neither
 * keep a class nor stop an exit. Any other launch is returned as it is.
 */
export async function withBootJarUnpacked(launch: Launch, cache: string): Promise<Launch> {
  if (launch.kind !== 'jvm') return launch;
  const [jar = '', ...others] = launch.classpath;
  const main = jar.endsWith('.jar') ? manifestStartClass(jar) : undefined;
  if (!main || !LAUNCHER.test(launch.main ?? manifestMainClass(jar) ?? '')) return launch;
  const archive = withoutLaunchScript(readFileSync(jar));
  const names = entriesOf(archive);
  if (names.length === 0) return launch;
  const folder = await buildOnce(join(cache, `boot-${sha256(archive).slice(0, 24)}`), async (made) => {
    for (const [name, bytes] of Object.entries(unzipSync(archive, { filter: (entry) => isWanted(entry.name) }))) {
      mkdirSync(dirname(join(made, name)), { recursive: true });
      writeFileSync(join(made, name), bytes);
    }
  });
  const libraries = names.filter((name) => LIBRARY.test(name)).map((name) => join(folder, name));
  return { ...launch, main, classpath: [jar, join(folder, CLASSES), ...libraries, ...others] };
}
