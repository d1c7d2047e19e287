import { floorDiv, floorMod } from './integers.js';
import type { Atom, Bool, Formula, Int, Variable } from './term.js';
import { entryOf } from './term.js';

/** A value for every variable, and so for every term. */
export class Input {
  private readonly atoms = new Map<Atom, bigint>();
  private readonly formulas = new Map<Formula, boolean>();

  /** A variable that is not among them has its usual value. */
  constructor(readonly values: ReadonlyMap<Variable, bigint> = new Map()) {}

  with(changes: Iterable<readonly [Variable, bigint]>): Input {
    return new Input(new Map([...this.values, ...changes]));
  }

  private workOut(atom: Atom): bigint {
    switch (atom.kind) {
      case 'variable':
        return this.values.get(atom) ?? atom.usual;
      case 'div':
        return floorDiv(this.value(atom.of), atom.by);
      case 'mod':
        return floorMod(this.value(atom.of), atom.by);
      case 'product':
        return atom.factors.reduce((product, factor) => product * this.value(factor), 1n);
      case 'quotient': {
        const by = this.value(atom.by);
        return by > 0n ? floorDiv(this.value(atom.of), by) : 0n;
      }
      case 'choice':
        return this.value(this.holds(atom.when) ? atom.yes : atom.no);
      case 'table':
        return entryOf(atom, this.value(atom.index));
    }
  }

  value(term: Int): bigint {
    if (typeof term === 'bigint') return term;
    let total = term.constant;
    for (const { factor, atom } of term.parts) {
      let own = this.atoms.get(atom);
      if (own === undefined) {
        own = this.workOut(atom);
        this.atoms.set(atom, own);
      }
      total += factor * own;
    }
    return total;
  }

  holds(condition: Bool): boolean {
    if (typeof condition === 'boolean') return condition;
    switch (condition.kind) {
      case 'at-least':
        return this.value(condition.base) >= condition.bound;
      case 'equal':
        return this.value(condition.base) === condition.bound;
      case 'not':
        return !this.holds(condition.of);
      case 'and': {
        const holds = this.formulas.get(condition) ?? condition.parts.every((part) => this.holds(part));
        this.formulas.set(condition, holds);
        return holds;
      }
    }
  }

  bytes(cells: readonly Int[]): Buffer {
    return Buffer.from(cells.map((cell) => Number(this.value(cell))));
  }
}
