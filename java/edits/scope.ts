import { wordsOf } from '../../records/name-words.js';
import { descendants, isVariableUse, type JavaNode, type JavaSource, parametersOf, TYPE_KINDS } from '../java-tree.js';

/** The declarations of the variables that can be named at a node, the nearest first. With `inside`, at the end of that block. */
export function variablesAt(node: JavaNode, inside = false): JavaNode[] {
  const found = inside ? parametersOf(node).reverse() : [];
  let isStatic = false;
  for (let child = node, holder = node.parent; holder; child = holder, holder = holder.parent) {
    const isType = TYPE_KINDS.includes(holder.kind);
    isStatic ||= isType && child.is_static === true;
    const isSeen = (one: JavaNode): boolean => (isType ? one.is_static || !isStatic : one.end <= child.start);
    found.push(...parametersOf(holder).filter(isSeen).reverse());
  }
  return found.filter((one, at) => found.findIndex(({ name }) => name === one.name) === at);
}

/** Whether each variable that a statement names is one of these too, so that it could be copied to where they are. */
export function isAtHand(statement: JavaNode, variables: readonly JavaNode[]): boolean {
  const isKnown = (use: JavaNode): boolean =>
    use.kind !== 'IDENTIFIER' ||
    use.holder === 'constant' ||
    variables.some(({ name, type }) => name === use.name && type === use.type);
  return descendants(statement).filter(isVariableUse).every(isKnown);
}

/** The port's own declarations, for edits that put one name in the place of another. */
export class Declarations {
  private readonly types: ReadonlyMap<string, JavaNode>;

  constructor(readonly sources: readonly JavaSource[]) {
    const types = sources.flatMap(({ nodes }) => nodes.filter(({ kind }) => TYPE_KINDS.includes(kind)));
    this.types = new Map(types.map((type) => [type.name, type]));
  }

  methodsOf(type: string): JavaNode[] {
    return this.types.get(type)?.children.filter(({ kind, name }) => kind === 'METHOD' && name !== '<init>') ?? [];
  }

  /** The components of a record, in order. */
  componentsOf(type: string): JavaNode[] {
    const declared = this.types.get(type);
    return declared?.kind === 'RECORD' ? parametersOf(declared).filter(({ is_static }) => !is_static) : [];
  }

  /** The methods that take nothing and give a value. */
  gettersOf(type: string): JavaNode[] {
    const methods = this.methodsOf(type).filter((one) => one.type !== 'void' && parametersOf(one).length === 0);
    return [...this.componentsOf(type), ...methods.filter(({ is_static }) => !is_static)];
  }

  /** What can be read at a node with a name, or with a name and one call. */
  valuesAt(node: JavaNode, inside = false): { text: string; type: string }[] {
    return variablesAt(node, inside).flatMap(({ name, type }) => [
      { text: name, type },
      ...this.gettersOf(type).map((getter) => ({ text: `${name}.${getter.name}()`, type: getter.type })),
    ]);
  }
}

/** From 0 to 1, how many of the words in some Java are among the given ones. */
export function likeness(java: string, words: readonly string[]): number {
  const own = new Set((java.match(/[\p{L}_]+/gu) ?? []).flatMap(wordsOf));
  const isAmong = (word: string): boolean =>
    words.some((other) => other === word || (other.length > 2 && word.startsWith(other)));
  return [...own].filter(isAmong).length / (own.size + 1);
}
