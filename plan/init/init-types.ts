import { annotationOf, type TypeDeclaration, type Variable } from '../../java/java-declarations.js';
import { groupBy } from '../../system/group-by.js';
import type { JavaClass } from './init-java.js';

const MAX_DEPTH = 4;

const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** Finds the port's types by their simple names. */
export class PortTypes {
  private readonly byName: Map<string, JavaClass[]>;

  constructor(readonly classes: readonly JavaClass[]) {
    this.byName = groupBy(classes, ({ types }) => types.map(({ name }) => lastPart(name)));
  }

  /** The type that a source means by a name: its own, or else the only one. `List<Line>` means Line. */
  named(type: string, from: JavaClass): TypeDeclaration | undefined {
    const wanted = type.match(/[\p{L}\p{N}_$]+/gu)?.at(-1) ?? '';
    const holders = this.byName.get(wanted) ?? [];
    const [only, rival] = holders.includes(from) ? [from] : holders;
    return rival ? undefined : only?.types.find(({ name }) => lastPart(name) === wanted);
  }

  /** With those of its superclasses. */
  fieldsOf(type: TypeDeclaration, from: JavaClass, depth = 0): Variable[] {
    const parent = type.parent && depth < MAX_DEPTH ? this.named(type.parent, from) : undefined;
    const own = type.fields.filter((field) => !annotationOf(field, 'Transient'));
    return [...(parent ? this.fieldsOf(parent, from, depth + 1) : []), ...own];
  }

  /** A class, and all that it names, at any remove. */
  reachedFrom(start: JavaClass): JavaClass[] {
    const reached = new Set([start]);
    for (const { words } of reached)
      for (const word of words) for (const other of this.byName.get(word) ?? []) reached.add(other);
    return [...reached];
  }
}
