import { groupBy } from '../../system/group-by.js';
import {
  BIG_DECIMAL,
  descendants,
  enclosing,
  isStore,
  isTarget,
  isWhole,
  type JavaNode,
  JUMP_KINDS,
  parametersOf,
  STRING,
  TYPE_KINDS,
  textOf,
} from '../java-tree.js';
import { standsAlone } from '../trace-probes.js';
import { className, type Edit, type Hints, replacing } from './edit.js';
import { type Declarations, isAtHand, likeness, variablesAt } from './scope.js';

/** Of the statements that could go at one place. */
const MAX_INSERTED = 10;
const MAX_ARGUMENTS = 3;

/** Without the first assignment to a variable, javac may find it unassigned. */
function givesFirstValue({ children: [store] }: JavaNode): boolean {
  const target = store?.kind === 'ASSIGNMENT' ? store.children[0] : undefined;
  if (!target) return false;
  if (target.holder !== 'local') return enclosing(target, 'METHOD')?.name === '<init>' || target.holder === 'constant';
  const declared = variablesAt(target).find(({ symbol }) => symbol === target.symbol);
  return declared?.children.length === 0 && declared.parent?.kind !== 'METHOD';
}

/** A statement that the COBOL does not have, or a condition on one that it always runs. */
export function extraStatementEdits(node: JavaNode): Edit[] {
  const [, then, otherwise] = node.kind === 'IF' ? node.children : [];
  const isInBlock =
    node.parent?.kind === 'BLOCK' || (node.parent?.kind === 'CASE' && !textOf(node.parent).includes('->'));
  const isSimple = node.kind === 'EXPRESSION_STATEMENT' && standsAlone(node) && !givesFirstValue(node);
  const isGuard = then !== undefined && !otherwise;
  if (!isSimple && !isGuard) return [];
  const [only, second] = then?.kind === 'BLOCK' ? then.children : [then];
  const unguarded = only?.kind === 'EXPRESSION_STATEMENT' && !second ? [textOf(only)] : [];
  return [
    ...replacing(node, 'extra-statement', [isInBlock ? '' : '{}'], isGuard ? 0.3 : 0),
    ...replacing(node, 'extra-statement', unguarded, 0.4),
  ];
}

function resetsOf(variable: JavaNode, { texts }: Hints): string[] {
  const { name, type, children } = variable;
  const first = children.filter((one) => !descendants(one).some(({ holder }) => holder === 'local')).map(textOf);
  const assigning = (values: readonly string[]): string[] => [...first, ...values].map((one) => `${name} = ${one};`);
  if (isWhole(variable)) return [...assigning(['0', '1']), `${name}++;`];
  if (type === 'boolean') return assigning(['false', 'true']);
  if (type === BIG_DECIMAL) return assigning([`${className(variable, BIG_DECIMAL)}.ZERO`]);
  return assigning(type === STRING ? ['', ...texts.slice(0, 2)].map((text) => JSON.stringify(text)) : []);
}

/** Makes the statements that a port may have left out, from what its code has at hand. */
export class DroppedStatements {
  private readonly assigned: ReadonlySet<string | undefined>;
  private readonly called: ReadonlySet<string>;
  /** By the name of a method, its calls. */
  private readonly calls: ReadonlyMap<string, JavaNode[]>;

  constructor(
    private readonly declarations: Declarations,
    private readonly hints: Hints,
  ) {
    const nodes = declarations.sources.flatMap((source) => source.nodes);
    const isLater = (node: JavaNode): boolean => enclosing(node, 'METHOD')?.name !== '<init>';
    this.assigned = new Set(nodes.filter((node) => isTarget(node) && isLater(node)).map(({ symbol }) => symbol));
    this.calls = groupBy(nodes, ({ kind, name, owner }) =>
      kind === 'METHOD_INVOCATION' && !owner?.startsWith('java.') ? [name] : [],
    );
    this.called = new Set(nodes.filter(({ kind }) => kind !== 'METHOD').map(({ owner, name }) => `${owner}.${name}`));
  }

  /** The names of the methods that lead to a node. To call one of them there would never end. */
  private callersOf(node: JavaNode): Set<string> {
    const nameAround = (one: JavaNode): string => enclosing(one, 'METHOD')?.name ?? '';
    const names = new Set([nameAround(node)]);
    for (const name of names) for (const call of this.calls.get(name) ?? []) names.add(nameAround(call));
    return names;
  }

  /** Statements that its class has elsewhere, and whose variables have their names here too. */
  private copies(node: JavaNode, variables: readonly JavaNode[]): string[] {
    const type = enclosing(node, ...TYPE_KINDS);
    return node.source.nodes
      .filter((one) => one.kind === 'EXPRESSION_STATEMENT' && standsAlone(one) && !givesFirstValue(one))
      .filter((one) => enclosing(one, ...TYPE_KINDS) === type && isAtHand(one, variables))
      .filter((one) => enclosing(one, 'METHOD')?.name !== 'main' || enclosing(node, 'METHOD')?.name === 'main')
      .map(textOf);
  }

  /** Calls of the port's own methods that give nothing, and assignments, each with the values of the likest names. */
  private stores(
    node: JavaNode,
    inside: boolean,
    variables: readonly JavaNode[],
  ): { text: string; isUnused: boolean }[] {
    const { declarations, hints } = this;
    const values = declarations.valuesAt(node, inside);
    const fitting = (type: string, name: string): string[] => {
      const words = [...hints.words, ...name.toLowerCase().split(/\W+/)];
      const texts = values.filter((value) => value.type === type).map(({ text }) => text);
      return texts.sort((a, b) => likeness(b, words) - likeness(a, words)).slice(0, MAX_ARGUMENTS);
    };
    const own = { name: '', type: enclosing(node, ...TYPE_KINDS)?.name ?? '' };
    const calls = [own, ...variables].flatMap(({ name, type }) =>
      declarations.methodsOf(type).flatMap((method) => {
        const [parameter, second] = parametersOf(method);
        if (method.type !== 'void' || second || method === enclosing(node, 'METHOD')) return [];
        const isUnused = !this.called.has(`${method.owner}.${method.name}`) && method.name !== 'main';
        const args = parameter ? fitting(parameter.type, parameter.name) : [''];
        return args.map((one) => ({ text: `${name && `${name}.`}${method.name}(${one});`, isUnused }));
      }),
    );
    const assignments = variables
      .filter(({ holder, symbol }) => holder === 'field' && this.assigned.has(symbol))
      .flatMap(({ name, type }) => fitting(type, name).flatMap((one) => (one === name ? [] : `${name} = ${one};`)));
    return [...calls, ...assignments.map((text) => ({ text, isUnused: false }))];
  }

  private at(node: JavaNode, how: 'before' | 'append'): Edit[] {
    const inside = how === 'append';
    const variables = variablesAt(node, inside);
    const changing = variables.filter(({ symbol }) => this.assigned.has(symbol));
    const resets = changing.flatMap((variable) => resetsOf(variable, this.hints));
    const isWanted = (text: string): number => 1 - 1.5 * likeness(text, this.hints.words);
    const made = [
      ...[...resets, ...this.copies(node, variables)].map((text) => ({ text, oddity: isWanted(text) })),
      // A method that nothing calls was most likely written for the statement that is missing.
      ...this.stores(node, inside, variables).map(({ text, isUnused }) => ({
        text,
        oddity: isWanted(text) + (isUnused ? -0.5 : 0.1),
      })),
    ];
    const callers = this.callersOf(node);
    const recurses = (text: string): boolean =>
      [...text.matchAll(/([\w$]+)\(/g)].some(([, name = '']) => callers.has(name));
    const seen = new Set<string>();
    const distinct = made.filter(({ text }) => seen.size < seen.add(text).size && !recurses(text));
    const likely = distinct.sort((a, b) => a.oddity - b.oddity).slice(0, MAX_INSERTED);
    return likely.map(({ text, oddity }) => ({
      family: 'dropped-statement',
      node,
      how,
      text,
      oddity: Math.max(0, oddity),
    }));
  }

  /** Those that go before a statement of a block, or at the end of a block. */
  editsAt(node: JavaNode): Edit[] {
    const isAppendable = node.kind === 'BLOCK' && !JUMP_KINDS.includes(node.children.at(-1)?.kind ?? '');
    const isInBlock = node.parent?.kind === 'BLOCK' && standsAlone(node);
    // A declaration that stores nothing else does not care what comes before it.
    const isPlain =
      node.kind === 'VARIABLE' && !descendants(node).some((one) => isStore(one) || one.holder === 'field' || one.owner);
    return [
      ...(isInBlock && !isPlain ? this.at(node, 'before') : []),
      ...(isAppendable ? this.at(node, 'append') : []),
    ];
  }
}
