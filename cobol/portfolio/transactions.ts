import type { CsdEntry } from '../cics/read-csd.js';
import type { Unit } from './survey.js';

/** Which program each transaction starts: as the CSD says, or else the one that returns with it. */
export class Transactions {
  private readonly programs = new Map<string, string>();

  constructor(csd: readonly CsdEntry[], units: readonly Unit[]) {
    for (const id of new Set(units.flatMap(({ online }) => online?.returns ?? []))) {
      const naming = units.filter(({ online }) => online?.returns.includes(id));
      const [only, rival] = naming.length > 1 ? naming.filter(({ online }) => online?.returns.length === 1) : naming;
      if (only && !rival) this.programs.set(id, only.name);
    }
    for (const { type, name, attributes } of csd) {
      const program = attributes.get('PROGRAM');
      if (type === 'TRANSACTION' && program) this.programs.set(name, program);
    }
  }

  /** The one that it returns with itself comes first. */
  of({ name, online }: Unit): string | undefined {
    const own = [...this.programs].filter(([, program]) => program === name).map(([id]) => id);
    return own.find((id) => online?.returns.includes(id)) ?? own[0];
  }

  /** Those that a program's commands can start, each with its program. */
  namedBy({ online }: Unit): [string, string][] {
    const names = online ? [...online.returns, ...online.runs] : [];
    const matches = (id: string, name: string): boolean =>
      name.endsWith('*') ? id.startsWith(name.slice(0, -1)) : id === name;
    return names.length > 0 ? [...this.programs].filter(([id]) => names.some((name) => matches(id, name))) : [];
  }
}
