export type Z3 = Awaited<ReturnType<typeof import('z3-solver').init>>['Z3'];

let loading: Promise<Z3> | undefined;

/** It is large, so a process loads it only when it has a question. */
export function loadZ3(): Promise<Z3> {
  loading ??= import('z3-solver').then(async ({ init }) => (await init()).Z3);
  return loading;
}
