import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { unmodelled } from '../terms/stop.js';
import { type ClassFile, readClassFile } from './class-file.js';

/** The classes of a port and of its libraries, each read once. */
export class ClassPath {
  private readonly classes = new Map<string, ClassFile | undefined>();
  private readonly jars = new Map<string, Buffer>();

  constructor(private readonly entries: readonly string[]) {}

  private inJar(jar: string, path: string): Buffer | undefined {
    const bytes = this.jars.get(jar) ?? readFileSync(jar);
    this.jars.set(jar, bytes);
    const { [path]: found, ...versions } = unzipSync(bytes, {
      filter: ({ name }) => name.replace(/^META-INF\/versions\/\d+\//, '') === path,
    });
    if (Object.keys(versions).length > 0) unmodelled('Multi-Release');
    return found && Buffer.from(found);
  }

  read(path: string): Buffer | undefined {
    const isFile = (one: string): boolean => statSync(one, { throwIfNoEntry: false })?.isFile() === true;
    for (const entry of this.entries) {
      if (!isFile(entry) && isFile(join(entry, path))) return readFileSync(join(entry, path));
      const found = isFile(entry) && /\.(jar|zip)$/i.test(entry) ? this.inJar(entry, path) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  /** Undefined for a class of the JDK. */
  find(type: string): ClassFile | undefined {
    if (!type.startsWith('/') || type.endsWith(']') || /^\/(javax?|jdk|sun)\//.test(type)) return undefined;
    if (!this.classes.has(type)) {
      const bytes = this.read(`${type.slice(1)}.class`);
      this.classes.set(type, bytes && readClassFile(bytes));
    }
    return this.classes.get(type);
  }
}
