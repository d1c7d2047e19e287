import type { Case } from '../contracts/case.js';
import type { Execution } from '../contracts/execution.js';
import { type Formula, variablesIn } from '../contracts/formula.js';
import type { CaseSpace } from './case-space.js';
import { Draft } from './draft.js';
import { loadZ3 } from './load-z3.js';
import { SmtText } from './smt-text.js';

/** Z3 is limited by its own count of work and not by time, so that a run repeats on a busy machine. */
const WORK_LIMIT = 400_000;
const MAX_ROWS = 6;

const ANSWERS: Record<number, 'unsat' | 'sat'> = { [-1]: 'unsat', 1: 'sat' };

/** Z3's answer, and if it is `sat`, the values of the variables. */
export async function check(
  text: SmtText,
): Promise<{ answer: 'sat' | 'unsat' | 'unknown'; values: Map<number, bigint> }> {
  const z3 = await loadZ3();
  const settings = z3.mk_config();
  z3.set_param_value(settings, 'rlimit', String(WORK_LIMIT));
  const context = z3.mk_context(settings);
  z3.del_config(settings);
  try {
    const solver = z3.mk_simple_solver(context);
    z3.solver_inc_ref(context, solver);
    z3.solver_from_string(context, solver, String(text));
    const answer =
      z3.get_error_code(context) === 0 ? (ANSWERS[await z3.solver_check(context, solver)] ?? 'unknown') : 'unknown';
    const model = answer === 'sat' ? z3.model_to_string(context, z3.solver_get_model(context, solver)) : '';
    z3.solver_dec_ref(context, solver);
    const values = [...model.matchAll(/^v(\d+) -> (\(- )?(\d+)/gm)].map(
      ([, variable, minus, digits = '0']) => [Number(variable), minus ? -BigInt(digits) : BigInt(digits)] as const,
    );
    return { answer, values: new Map(values) };
  } finally {
    z3.del_context(context);
  }
}

/** The text of a division rules a zero divisor out, even in a test that is not evaluated, so no proof rests on one. */
function isExact(formula: Formula): boolean {
  return !/"(\/|mod)"/.test(JSON.stringify(formula));
}

/** Asks Z3 about the branches that the search has not reached. */
export class GuardSolver {
  constructor(private readonly space: CaseSpace) {}

  private about(branch: number): { guard?: Formula; text: SmtText } {
    const { variables, branches } = this.space.model.guards;
    const guard = branches[branch];
    return { guard: guard && guard.length > 1 ? guard : undefined, text: new SmtText(variables) };
  }

  /** A branch is dead if its guard contradicts itself, and needs invalid data if it contradicts the pictures. */
  async refute(branch: number): Promise<Execution['refuted'][number] | undefined> {
    const { guard, text } = this.about(branch);
    if (guard?.[0] !== 'and') return undefined;
    const [, ...parts] = guard as readonly ['and', ...Formula[]];
    // Two tests may read bad digits as two different numbers.
    const { variables } = this.space.model.guards;
    const isSure = (part: Formula): boolean => [...variablesIn(part)].every((index) => !variables[index]?.unsure);
    text.assert(['and', ...parts.filter(isExact).filter(isSure)]);
    if ((await check(text)).answer === 'unsat') return { branch, reach: 'dead' };
    return (await check(text.assertPictures())).answer === 'unsat' ? { branch, reach: 'fault_only' } : undefined;
  }

  /** Cases that may take the branch: those given, with the solver's values in the fields that its guard comes from. */
  async crack(branch: number, near: readonly Case[]): Promise<Case[]> {
    const { space } = this;
    const { guard, text } = this.about(branch);
    if (!guard) return [];
    text.assert(guard).assertDefinitions().assertPictures();
    const fields = [...text.used].flatMap((variable) => {
      const field = space.model.guards.variables[variable]?.field;
      return field && space.inputs.includes(field.file) ? [{ variable, ...field }] : [];
    });
    const isField = (field: (typeof fields)[number], slot: { offset: number; size: number }): boolean =>
      slot.offset === field.offset && slot.size === field.size;
    for (const field of fields) {
      const layouts = space.model.files[field.file]?.layouts ?? [];
      const range = layouts
        .flatMap((_, layout) => space.fieldsOf(field.file, layout))
        .find(({ slot, range }) => range && isField(field, slot))?.range;
      if (range) text.bound(field.variable, range.min, range.max);
    }
    if (fields.length === 0) return [];
    const { values } = await check(text);
    if (values.size === 0) return [];
    // Which record reaches the guard is not known, so each is tried, and then all at once.
    return near.flatMap((input) =>
      Array.from({ length: MAX_ROWS + 1 }, (_, chosen) => {
        const draft = new Draft(space, input);
        for (const field of fields) {
          const cells = draft.cells(({ slot }) => isField(field, slot)).filter(({ file }) => file === field.file);
          const picked = chosen === MAX_ROWS ? cells : cells.slice(chosen % cells.length, (chosen % cells.length) + 1);
          for (const cell of picked) draft.set(cell, cell.domain.fromNumber(values.get(field.variable) ?? 0n));
        }
        return draft.finish();
      }),
    );
  }
}
