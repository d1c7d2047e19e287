import { constantAround, enclosing, isCall, isLiteral, isValue, isWhole, type JavaNode } from './java-tree.js';
import { around, PROBE, type Wrap } from './weave.js';

/** A call around these would hide from javac which variables they assign or bind, or what type they must have. */
const NEVER_PROBED = /^(PARENTHESIZED|CONDITIONAL_(AND|OR)|LOGICAL_COMPLEMENT|INSTANCE_OF|SWITCH_EXPRESSION)$/;
const PRIMITIVE = /^(boolean|byte|short|char|int|long|float|double)$/;
const NOT_FOLDED = /ASSIGNMENT|CREMENT|^(METHOD_INVOCATION|NEW_|ARRAY_ACCESS|INSTANCE_OF|SWITCH_|LAMBDA_|MEMBER_REF)/;

/** Whether javac works its value out. */
export function isFolded(node: JavaNode): boolean {
  if (isLiteral(node) || node.symbol) return isLiteral(node) || node.is_folded === true;
  return node.type !== '' && !NOT_FOLDED.test(node.kind) && node.children.length > 0 && node.children.every(isFolded);
}

/** Only a constant can be narrowed to a byte or a char without a cast, or keep a loop from ending. */
function mustStayConstant(node: JavaNode): boolean {
  const { parent, type } = node;
  if (!parent || type === 'boolean' || isFolded(parent)) return true;
  if (isCall(parent) || !/^(int|char|short)$/.test(type)) return false;
  const receiver = parent.kind === 'RETURN' ? enclosing(parent, 'METHOD', 'LAMBDA_EXPRESSION') : parent;
  return !receiver || !(receiver.type === type || isWhole(receiver) || receiver.type === 'boolean');
}

/** Whether a statement could be a block, as one in the head of a loop or a call of another constructor could not. */
export function standsAlone(statement: JavaNode): boolean {
  const { parent, children } = statement;
  const isInHead = parent?.kind === 'FOR_LOOP' && parent.children.at(-1) !== statement;
  return !isInHead && !(children[0]?.kind === 'METHOD_INVOCATION' && children[0].name === '<init>');
}

function probeOf(node: JavaNode, site: number): Wrap | undefined {
  const { kind, type, parent } = node;
  // Classes may be kept from case to case, so their constants are made in no case's run.
  if (constantAround(node)) return undefined;
  if (kind === 'METHOD_INVOCATION' && type === 'void') {
    const isStatement = parent?.kind === 'EXPRESSION_STATEMENT' && standsAlone(parent);
    return isStatement ? around(parent, site, '{ ', ` ${PROBE}.done(${site}); }`) : undefined;
  }
  // A final field can be assigned only through `this` itself.
  const mustStayName = parent?.kind === 'TRY' || node.name === 'this';
  if (!isValue(node) || NEVER_PROBED.test(kind) || node.is_generic || mustStayName) return undefined;
  if (isFolded(node) && mustStayConstant(node)) return undefined;
  return around(node, site, `${PROBE}.${PRIMITIVE.test(type) ? 'value' : 'object'}(${site}, `, ')');
}

/** A probe for the value of each expression. The id of each is the index of its node. */
export function traceProbes(nodes: readonly JavaNode[]): Wrap[] {
  return nodes.flatMap((node, site) => probeOf(node, site) ?? []);
}
