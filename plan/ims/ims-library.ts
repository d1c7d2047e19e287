import { readFileSync, statSync } from 'node:fs';
import { extname, relative } from 'node:path';
import { splitSource } from '../../cobol/source/source-encoding.js';
import type { Hierarchy, Psb } from '../../contracts/middleware.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { subparameters } from '../../jcl/operands.js';
import { filesUnder } from '../../system/find-files.js';
import { readInput } from '../../system/input-files.js';
import { readHierarchy, readPsb } from './read-definitions.js';
import { type Macro, readMacros } from './read-macros.js';

const EXTENSION = /^(\.(dbd|psb|dbdsrc|psbsrc|asm|mac|src|ims|jcl|cntl|txt))?$/i;
const NOT_LEGACY = /\/(node_modules|target|build)\//;
const MAX_SIZE = 4 << 20;
const DEFINING = /\s(DBDGEN|PSBGEN)\b/i;

/** A definition is read only when a program needs it, so a faulty one stops no other program. */
interface Found<Definition> {
  readonly name: string;
  readonly file: string;
  read(): Definition;
}

function theOne<Definition>(all: readonly Found<Definition>[], name: string): Definition | undefined {
  const [first, ...others] = all.filter((one) => one.name === name);
  const definition = first?.read();
  const rival = others.find((other) => JSON.stringify(other.read()) !== JSON.stringify(definition));
  if (first && rival) throw new UserError(reason('ims-defined-twice', { name, first: first.file, second: rival.file }));
  return definition;
}

/** The DBDs and PSBs among the files of a portfolio. */
export class ImsLibrary {
  private readonly databases: Found<Hierarchy>[] = [];
  private readonly psbs: (Found<Psb> & { readonly segments: readonly string[] })[] = [];

  /** Each source as its statements. */
  constructor(sources: readonly (readonly Macro[])[]) {
    for (const macros of sources) {
      let pending: Macro[] = [];
      for (const macro of macros) {
        if (macro.operation === 'DBD') pending = [];
        pending.push(macro);
        if (!['DBDGEN', 'PSBGEN'].includes(macro.operation)) continue;
        this.add(pending, macro);
        pending = [];
      }
    }
  }

  static under(root: string, out: string): ImsLibrary {
    const paths = filesUnder(root, [out]).filter(
      (path) =>
        EXTENSION.test(extname(path)) && !NOT_LEGACY.test(path.slice(root.length)) && statSync(path).size < MAX_SIZE,
    );
    const defines = (path: string): boolean =>
      splitSource(readFileSync(path))?.lines.some((line) => DEFINING.test(line)) ?? false;
    return new ImsLibrary(
      paths.filter(defines).map((path) => readMacros(splitSource(readInput(path))?.lines ?? [], relative(root, path))),
    );
  }

  private add(macros: readonly Macro[], last: Macro): void {
    const [first, ...rest] = macros;
    const nameIn = (macro: Macro, keyword: string): string => subparameters(macro.keywords.get(keyword))[0] ?? '';
    const { file } = last;
    if (last.operation === 'PSBGEN') {
      const segments = macros.filter(({ operation }) => operation === 'SENSEG').map((macro) => nameIn(macro, 'NAME'));
      this.psbs.push({ name: nameIn(last, 'PSBNAME'), file, segments, read: () => readPsb(macros, last) });
    } else if (first?.operation === 'DBD') {
      this.databases.push({ name: nameIn(first, 'NAME'), file, read: () => readHierarchy([first, ...rest]) });
    }
  }

  get psbNames(): string[] {
    return [...new Set(this.psbs.map(({ name }) => name))];
  }

  /** The PSBs that see every segment among these names. */
  psbsSeeing(names: readonly string[]): string[] {
    const wanted = names.filter((name) => this.psbs.some(({ segments }) => segments.includes(name)));
    const seeing = this.psbs.filter(({ segments }) => wanted.every((name) => segments.includes(name)));
    return [...new Set(seeing.map(({ name }) => name))];
  }

  psb(name: string): Psb | undefined {
    return theOne(this.psbs, name);
  }

  database(name: string): Hierarchy | undefined {
    return theOne(this.databases, name);
  }
}
