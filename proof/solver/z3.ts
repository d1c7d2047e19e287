import { loadZ3, type Z3 } from '../../search/load-z3.js';

type Context = ReturnType<Z3['mk_context']>;

/** With `sat`, the value of each atom by its id. */
export type Reply =
  { readonly answer: 'unsat' | 'unknown' } | { readonly answer: 'sat'; readonly values: Map<number, bigint> };

/** A context keeps all that it has read, so it is replaced after this many queries. */
const QUERIES_A_CONTEXT = 200;
/** Z3 does not count all its work. A query is stopped after this long on the clock for each unit that it may use. */
const MS_A_UNIT = 0.01;
const LEAST_MS = 2000;

/** Z3, which is loaded at the first query. */
export class Z3Session {
  queries = 0;
  private open?: { readonly z3: Z3; readonly context: Context };

  private async context(): Promise<{ z3: Z3; context: Context }> {
    if (++this.queries % QUERIES_A_CONTEXT === 0) this.close();
    const z3 = await loadZ3();
    if (!this.open) {
      const settings = z3.mk_config();
      this.open = { z3, context: z3.mk_context(settings) };
      z3.del_config(settings);
    }
    return this.open;
  }

  /** `work` is in Z3's own units, so that a busy machine changes no answer. */
  async check(query: string, work: number): Promise<Reply> {
    const { z3, context } = await this.context();
    const solver = z3.mk_simple_solver(context);
    z3.solver_inc_ref(context, solver);
    const settings = z3.mk_params(context);
    z3.params_inc_ref(context, settings);
    z3.params_set_uint(context, settings, z3.mk_string_symbol(context, 'rlimit'), work);
    z3.solver_set_params(context, solver, settings);
    z3.params_dec_ref(context, settings);
    z3.solver_from_string(context, solver, query);
    // With an assertion left out, an answer would be about another question.
    if (z3.get_error_code(context) !== 0) throw new Error('Z3 could not read a query');
    let wasStopped = false;
    const timer = setTimeout(
      () => {
        wasStopped = true;
        z3.interrupt(context);
      },
      Math.max(LEAST_MS, work * MS_A_UNIT),
    );
    const answer = await z3.solver_check(context, solver);
    clearTimeout(timer);
    const model =
      answer === 1 && !wasStopped ? z3.model_to_string(context, z3.solver_get_model(context, solver)) : undefined;
    z3.solver_dec_ref(context, solver);
    if (wasStopped) this.close();
    if (model === undefined) return { answer: answer === -1 ? 'unsat' : 'unknown' };
    const values = [...model.matchAll(/^a(\d+) -> (\(- )?(\d+)/gm)].map(
      ([, id, minus, digits = '0']) => [Number(id), minus ? -BigInt(digits) : BigInt(digits)] as const,
    );
    return { answer: 'sat', values: new Map(values) };
  }

  close(): void {
    this.open?.z3.del_context(this.open.context);
    this.open = undefined;
  }
}
