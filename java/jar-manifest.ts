import { readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';

const NAME = 'META-INF/MANIFEST.MF';
/** Against ZIP bombs: nothing else is unpacked, and never into more bytes than the entry declares. */
const MAX_MANIFEST_BYTES = 16 << 20;
const MAX_PACKED_BYTES = 4 << 20;
const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');

/** An executable jar has a shell script before its archive, whose offsets count from the archive's own start. */
export function withoutLaunchScript(jar: Buffer): Buffer {
  if (jar.toString('latin1', 0, 2) === 'PK') return jar;
  const end = jar.lastIndexOf(END_OF_DIRECTORY);
  const directorySize = jar.readUInt32LE(end + 12);
  const directoryOffset = jar.readUInt32LE(end + 16);
  return jar.subarray(end - directorySize - directoryOffset);
}

function readManifest(jar: string): string {
  const files = unzipSync(withoutLaunchScript(readFileSync(jar)), {
    filter: ({ name, size, originalSize }) =>
      name === NAME && size <= MAX_PACKED_BYTES && originalSize <= MAX_MANIFEST_BYTES,
  });
  return new TextDecoder().decode(files[NAME]);
}

/** What cannot be read is left for the JVM to complain of. */
function manifestValue(jar: string, name: string): string | undefined {
  try {
    return new RegExp(`^${name}: (.*)`, 'im').exec(readManifest(jar).replace(/\r?\n /g, ''))?.[1];
  } catch {
    return undefined;
  }
}

export function manifestMainClass(jar: string): string | undefined {
  return manifestValue(jar, 'Main-Class')?.trim();
}

/** The class that Spring Boot's launcher starts. */
export function manifestStartClass(jar: string): string | undefined {
  return manifestValue(jar, 'Start-Class')?.trim();
}

/** The paths that a jar's manifest adds to the class path. */
export function manifestClassPath(jar: string): string[] {
  const entries = manifestValue(jar, 'Class-Path')?.match(/\S+/g) ?? [];
  try {
    return entries.map((entry) => fileURLToPath(new URL(entry, pathToFileURL(jar))));
  } catch {
    return [];
  }
}
