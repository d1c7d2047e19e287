import type { Action, Expression, Reference, Statement } from './tree.js';

export type ActionStatement = Statement & Action;

export function isAction(statement: Statement, ...verbs: string[]): statement is ActionStatement {
  return statement.kind === 'action' && verbs.includes(statement.verb);
}

/** The operands that follow any of these keywords; '' stands for those before the first keyword. */
export function operandsAfter(action: Action, ...roles: string[]): Expression[] {
  return action.operands.filter(({ role }) => roles.includes(role)).map(({ value }) => value);
}

export function referencesAfter(action: Action, ...roles: string[]): Reference[] {
  return operandsAfter(action, ...roles).filter((value) => value.kind === 'reference');
}

export const ARGUMENT_ROLES = ['USING', 'REFERENCE', 'CONTENT', 'VALUE'];

/** The roles of the operands that a statement may change, or undefined if it may change any. */
export function receiverRoles({ verb, keywords }: ActionStatement): string[] | undefined {
  const giving = keywords.has('GIVING');
  switch (verb) {
    case 'MOVE':
      return ['TO'];
    case 'ADD':
      return [giving ? 'GIVING' : 'TO'];
    case 'SUBTRACT':
      return [giving ? 'GIVING' : 'FROM'];
    case 'MULTIPLY':
      return [giving ? 'GIVING' : 'BY'];
    case 'DIVIDE':
      return giving ? ['GIVING', 'REMAINDER'] : ['INTO'];
    case 'COMPUTE':
    case 'ACCEPT':
    case 'INITIALIZE':
    case 'SET':
    case 'TRANSFORM':
      return [''];
    case 'EXEC':
    case 'READ':
    case 'RETURN':
      return ['INTO'];
    case 'STRING':
    case 'UNSTRING':
      return ['INTO', 'DELIMITER', 'COUNT', 'POINTER', 'TALLYING'];
    case 'JSON':
    case 'XML':
      return ['GENERATE', 'COUNT', 'INTO'];
    case 'INSPECT':
      // A second counter follows the FOR, BEFORE or AFTER phrase of the first, with no keyword of its own.
      return [
        ...(keywords.has('TALLYING') ? ['TALLYING', 'FOR', 'BEFORE', 'AFTER'] : []),
        ...(keywords.has('REPLACING') || keywords.has('CONVERTING') ? [''] : []),
      ];
    case 'CALL':
      return ['USING', 'REFERENCE', 'RETURNING', 'GIVING'];
    case 'WRITE':
    case 'REWRITE':
    case 'RELEASE':
      return keywords.has('FROM') ? [''] : [];
    case 'DISPLAY':
    case 'EXHIBIT':
    case 'OPEN':
    case 'CLOSE':
    case 'START':
    case 'DELETE':
    case 'STOP':
    case 'GOBACK':
    case 'EXIT':
    case 'CANCEL':
      return [];
    default:
      return undefined;
  }
}

/** Every operand that the statement may change. */
export function receiversOf(statement: ActionStatement): Reference[] {
  return referencesAfter(statement, ...(receiverRoles(statement) ?? statement.operands.map(({ role }) => role)));
}
