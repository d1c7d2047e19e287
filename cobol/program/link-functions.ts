import type { Program } from './program.js';

/** The definitions of the functions that a program invokes. One that its source does not declare gets its signature. */
export function linkFunctions({ procedure }: Program, find: (name: string) => Program | undefined): Program[] {
  return [...procedure.invoked.keys()].flatMap((invoked) => {
    const definition = find(invoked.name);
    if (!definition?.functionId) return [];
    invoked.signature ??= definition.procedure.header?.signature;
    return [definition];
  });
}
