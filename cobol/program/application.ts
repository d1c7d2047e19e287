import type { Statement } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { type Call, callsOf, entriesOf } from './calls.js';
import { linkFunctions } from './link-functions.js';
import type { Program } from './program.js';

/** A program of an application, with its statements and calls listed once. */
export interface Member {
  readonly program: Program;
  readonly statements: readonly Statement[];
  readonly calls: readonly Call[];
}

/** A main program and every program that it can call, directly or not. */
export class Application {
  /** The main program first. */
  readonly members: Member[] = [];
  private readonly byEntry = new Map<string, Program>();

  constructor(
    readonly main: Program,
    available: readonly Program[],
    /** Under CICS, the programs that a later task of a conversation may start. */
    started: readonly Program[] = [],
  ) {
    for (const program of available) {
      for (const entry of entriesOf(program)) if (!this.byEntry.has(entry)) this.byEntry.set(entry, program);
    }
    const reached = new Set([main, ...started]);
    for (const program of reached) {
      const statements = statementsOf(program.procedure);
      const calls = callsOf(program, statements);
      this.members.push({ program, statements, calls });
      for (const name of calls.flatMap((call) => call.callees)) {
        const callee = this.find(name);
        if (callee) reached.add(callee);
      }
      for (const definition of linkFunctions(program, (name) => this.find(name))) reached.add(definition);
    }
  }

  find(entry: string): Program | undefined {
    return this.byEntry.get(entry);
  }

  get statements(): Statement[] {
    return this.members.flatMap((member) => member.statements);
  }
}
