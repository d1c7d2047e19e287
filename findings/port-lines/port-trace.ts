import { Declarations } from '../../java/edits/scope.js';
import {
  argumentsOf,
  descendants,
  enclosing,
  isCall,
  isStore,
  isVariableUse,
  type JavaNode,
  type JavaSource,
  JUMP_KINDS,
  parametersOf,
  receiverOf,
  TYPE_KINDS,
} from '../../java/java-tree.js';
import type { ProbeEvent } from '../../runners/port/probe-page.js';
import { groupBy } from '../../system/group-by.js';

/** How far back a store of the same value is looked for, and how many changes to an object count for its value. */
const MAX_STORES = 300;
const MAX_CHANGES = 6;
const IMMUTABLE = /^java\.(lang\.(String|Integer|Long|Character|Boolean)$|math\.|time\.)/;

/** One evaluation of one expression of the port. */
export interface Evaluation extends ProbeEvent {
  /** Its place in the run. */
  readonly at: number;
  readonly node: JavaNode;
  /** The evaluations within it. */
  readonly operands: readonly Evaluation[];
  /** Where it took its value from, if it only passes one on: a store to its variable, or a method's result. */
  source?: Evaluation;
  /** Earlier calls and stores that may have changed or chosen an object that it uses. */
  changes: readonly Evaluation[];
  /** The evaluation that it is an operand of. */
  user?: Evaluation;
}

const signatureOf = (method: JavaNode, count: number): string =>
  `${method.name === '<init>' ? method.owner : method.name}/${count}`;

function conditionOf({ kind, children }: JavaNode): JavaNode | undefined {
  if (/^(IF|WHILE_LOOP|SWITCH|SWITCH_EXPRESSION|CONDITIONAL_EXPRESSION)$/.test(kind)) return children[0];
  return kind === 'FOR_LOOP' ? children.find(({ type, symbol }) => type === 'boolean' && !symbol) : undefined;
}

/** The conditions around a node, and those of earlier statements that could have jumped past it. The nearest come first. */
function conditionsAbove(node: JavaNode): JavaNode[] {
  const { parent } = node;
  if (!parent || parent.kind === 'METHOD') return [];
  const jumps = (one: JavaNode): boolean => descendants(one).some(({ kind }) => JUMP_KINDS.includes(kind));
  const earlier = parent.kind === 'BLOCK' ? parent.children.filter((one) => one.end <= node.start && jumps(one)) : [];
  const own = [parent, ...earlier.reverse()].flatMap((one) => conditionOf(one) ?? []);
  return [...own.filter((condition) => condition !== node), ...conditionsAbove(parent)];
}

/** The run of a port on one case, expression by expression, with what each value was made from. */
export class PortTrace {
  readonly evaluations: Evaluation[] = [];
  readonly byNode = new Map<JavaNode, Evaluation[]>();
  /** Each evaluation that gave an object, by its identity. */
  readonly byObject = new Map<number, Evaluation[]>();
  private readonly stores = new Map<string, Evaluation[]>();
  private readonly changes = new Map<number, Evaluation[]>();
  private readonly methods: ReadonlyMap<string, JavaNode[]>;
  private readonly declarations: Declarations;

  constructor(
    sources: readonly JavaSource[],
    private readonly probed: ReadonlySet<JavaNode>,
    events: readonly (ProbeEvent & { readonly node: JavaNode })[],
  ) {
    const methods = sources.flatMap(({ nodes }) => nodes.filter(({ kind }) => kind === 'METHOD'));
    this.methods = groupBy(methods, (method) => [signatureOf(method, parametersOf(method).length)]);
    this.declarations = new Declarations(sources);
    const waiting = new Map<JavaNode | undefined, Evaluation[]>();
    for (const event of events) {
      const operands = waiting.get(event.node) ?? [];
      waiting.delete(event.node);
      const evaluation = { ...event, at: this.evaluations.length, operands, changes: [] };
      this.add(evaluation);
      const holder = this.probedAround(event.node);
      if (holder) append(waiting, holder, evaluation);
    }
  }

  private probedAround({ parent }: JavaNode): JavaNode | undefined {
    if (!parent || ['METHOD', ...TYPE_KINDS].includes(parent.kind)) return undefined;
    return this.probed.has(parent) ? parent : this.probedAround(parent);
  }

  private calleesOf(call: JavaNode): JavaNode[] {
    return call.owner?.startsWith('java.') ? [] : (this.methods.get(signatureOf(call, argumentsOf(call).length)) ?? []);
  }

  /** The variables, parameters and results into which the value of a node goes. */
  private destinationsOf(node: JavaNode): (string | undefined)[] {
    const { parent } = node;
    if (!parent) return [];
    if (parent.kind === 'VARIABLE') return [parent.symbol];
    const method = parent.kind === 'RETURN' ? enclosing(parent, 'METHOD', 'LAMBDA_EXPRESSION') : undefined;
    if (method) return [signatureOf(method, parametersOf(method).length)];
    const at = isCall(parent) ? argumentsOf(parent).indexOf(node) : -1;
    const components = parent.kind === 'NEW_CLASS' ? this.declarations.componentsOf(parent.type) : [];
    if (at >= 0) return [components, ...this.calleesOf(parent).map(parametersOf)].map((all) => all[at]?.symbol);
    const passesOn = !this.probed.has(parent) && parent.type !== '' && parent.kind !== 'LAMBDA_EXPRESSION';
    return passesOn ? this.destinationsOf(parent) : [];
  }

  /** Objects are not told apart, so of the stores to a field, that of the same value is taken. */
  private storeOf(key: string | undefined, { identity, text, node }: Evaluation): Evaluation | undefined {
    const stores = this.stores.get(key ?? '')?.slice(-MAX_STORES) ?? [];
    const last = stores.at(-1);
    if (identity !== 0) return stores.findLast((store) => store.identity === identity);
    const isSure = node.holder === 'local' || last?.node.kind.endsWith('CREMENT');
    return isSure ? last : (stores.findLast((store) => store.text === text) ?? last);
  }

  private sourceOf(evaluation: Evaluation): Evaluation | undefined {
    const { node, operands, identity } = evaluation;
    const sameObject = (): Evaluation | undefined => (identity === 0 ? undefined : this.byObject.get(identity)?.at(-1));
    if (node.holder === 'constant') return undefined;
    if (isVariableUse(node)) return this.storeOf(node.symbol, evaluation) ?? sameObject();
    if (node.kind === 'ASSIGNMENT' || node.kind === 'CONDITIONAL_EXPRESSION') return operands.at(-1);
    if (node.kind !== 'METHOD_INVOCATION' && node.kind !== 'ARRAY_ACCESS') return undefined;
    const keys = [`${node.owner}.${node.name}`, this.calleesOf(node)[0] && signatureOf(node, argumentsOf(node).length)];
    const stored = keys.map((key) => this.storeOf(key, evaluation)).find(Boolean);
    // A call that gives its own receiver back, as `append` does, has changed it.
    return stored ?? (operands.some((operand) => operand.identity === identity) ? undefined : sameObject());
  }

  /** The parameter of a lambda has what the stream or the optional before it has chosen. */
  private chooserOf(node: JavaNode): Evaluation[] {
    const lambda = node.holder === 'local' ? enclosing(node, 'LAMBDA_EXPRESSION') : undefined;
    const isParameter = lambda && parametersOf(lambda).some(({ symbol }) => symbol === node.symbol);
    const receiver = isParameter && lambda.parent && receiverOf(lambda.parent);
    return receiver ? this.probedIn(receiver).flatMap((one) => this.byNode.get(one)?.at(-1) ?? []) : [];
  }

  /** The outermost nodes with probes. */
  private probedIn(node: JavaNode): JavaNode[] {
    return this.probed.has(node) ? [node] : node.children.flatMap((child) => this.probedIn(child));
  }

  private add(evaluation: Evaluation): void {
    const { node, operands, identity } = evaluation;
    for (const operand of operands) operand.user = evaluation;
    evaluation.source = this.sourceOf(evaluation);
    const target = isStore(node) ? node.children[0] : undefined;
    const isOutside = isCall(node) && this.calleesOf(node).length === 0;
    const usesContents = isOutside || node.kind === 'ARRAY_ACCESS' || target?.kind === 'ARRAY_ACCESS';
    const objects = usesContents ? operands.filter((one) => one.identity !== 0 && !IMMUTABLE.test(one.node.type)) : [];
    const earlier = target && node.kind !== 'ASSIGNMENT' ? this.stores.get(target.symbol ?? '')?.slice(-1) : [];
    const changed = objects.flatMap((one) => this.changes.get(one.identity)?.slice(-MAX_CHANGES) ?? []);
    evaluation.changes = [...(earlier ?? []), ...changed, ...this.chooserOf(node)];
    if (operands.length > 1 && node.kind !== 'ARRAY_ACCESS')
      for (const object of objects) append(this.changes, object.identity, evaluation);
    for (const key of [target?.symbol, ...this.destinationsOf(node)]) if (key) append(this.stores, key, evaluation);
    if (identity !== 0) append(this.byObject, identity, evaluation);
    append(this.byNode, node, evaluation);
    this.evaluations.push(evaluation);
  }

  /** For each condition that let an evaluation happen, its tests. The nearest come first. */
  guardsOf({ node, at }: Evaluation): Evaluation[][] {
    const latest = (test: JavaNode) => this.byNode.get(test)?.findLast((one) => one.at < at) ?? [];
    return conditionsAbove(node).map((condition) => this.probedIn(condition).flatMap(latest));
  }
}

function append<Key, T>(lists: Map<Key, T[]>, key: Key, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
