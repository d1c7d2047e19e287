// Runs one path on both models, and settles whether its outputs can differ.
import { type Reason, reason } from '../contracts/reason.js';
import { constructOf } from '../contracts/register/register.js';
import { type CobolSubject, runCobol } from './cobol/run-cobol.js';
import { type Branching, prefixOf } from './frontier.js';
import { type Prediction, predict } from './prediction.js';
import type { SymbolicPort } from './run-port.js';
import type { OutputJudge, Sides } from './same-outputs.js';
import type { Answer, Solver } from './solver/solver.js';
import type { CaseMaker } from './symbolic-case.js';
import { Input } from './terms/input.js';
import { not } from './terms/logic.js';
import { onPath, Path, simplifyCondition } from './terms/path.js';
import { NoSuchInput, Stop } from './terms/stop.js';
import type { Bool, Formula } from './terms/term.js';

export interface Models {
  readonly maker: CaseMaker;
  readonly cobol: CobolSubject;
  readonly port: SymbolicPort;
  readonly judge: OutputJudge;
  readonly solver: Solver;
}

export interface PathResult {
  /** `impossible`: no valid input takes it. `equal`: every input that takes it gives the same outputs. */
  readonly status: 'impossible' | 'equal' | 'differs' | 'open';
  readonly why?: Reason;
  /** For its witness, or for an input on which its outputs differ. */
  readonly prediction?: Prediction;
  readonly next: readonly Branching[];
  /** How many of its decisions were made before the port started. */
  readonly portStart: number;
}

type Reached = { -readonly [Key in keyof Sides]?: Sides[Key] };

export function reasonOfStop({ kind, what, place = '-' }: Stop): Reason {
  if (kind === 'unmodelled') return reason('proof-unmodelled', { what, place });
  if (kind === 'undefined') return reason('proof-undefined', { construct: constructOf(what), place });
  return reason(kind === 'too-long' ? 'proof-path-too-long' : 'proof-too-many-values', { place });
}

interface Ran {
  readonly sides: Reached;
  /** What must hold for the outputs to agree, or why that is not known, or undefined if the input is not valid. */
  readonly end: readonly Bool[] | Reason | undefined;
  readonly portStart: number;
}

function runModels({ maker, cobol, port, judge }: Models, path: Path, { shape }: Branching): Ran {
  const sides: Reached = {};
  let portStart = Number.POSITIVE_INFINITY;
  try {
    const end = onPath(path, () => {
      const input = maker.make(shape);
      sides.input = input;
      sides.cobol = runCobol(cobol, input);
      portStart = path.decisions.length;
      sides.port = port.run(input);
      path.site = judge;
      return judge.conditionsFor({ input, cobol: sides.cobol, port: sides.port }).map(simplifyCondition);
    });
    return { sides, end, portStart };
  } catch (error) {
    if (error instanceof NoSuchInput) return { sides, end: undefined, portStart };
    if (error instanceof Stop) return { sides, end: reasonOfStop(error), portStart };
    // A fault in a model must not cost the user the verdict.
    return {
      sides,
      end: reason('proof-failed', { message: error instanceof Error ? error.message : String(error) }),
      portStart,
    };
  }
}

/** An input on the path that fails one of the conditions. */
async function counterexample(
  solver: Solver,
  taken: readonly Formula[],
  conditions: readonly Bool[],
  near: Input,
): Promise<Answer> {
  if (conditions.includes(false)) return solver.solve(taken, near, 'full');
  const open = [...new Set(conditions.filter((condition) => typeof condition !== 'boolean'))];
  let answer: Answer = 'impossible';
  for (const condition of open.sort((a, b) => Number(near.holds(a)) - Number(near.holds(b)))) {
    const own = await solver.solve([...taken, not(condition)], near, 'full');
    if (own instanceof Input) return own;
    if (own === 'unknown') answer = own;
  }
  return answer;
}

export async function runPath(models: Models, branching: Branching): Promise<PathResult> {
  const { solver, cobol } = models;
  const prefix = prefixOf(branching);
  const start = await solver.solve(prefix, branching.near, 'light');
  if (start === 'impossible') return { status: start, next: [], portStart: 0 };
  // If it is not known to be possible, it is taken all the same: equal terms settle it either way.
  const path = new Path(prefix, start instanceof Input ? start : undefined);
  const { sides, end, portStart } = runModels(models, path, branching);
  const { decisions } = path;
  const taken = decisions.map(({ condition }) => condition);
  const lost = start instanceof Input && !path.witness ? await solver.solve(taken, start, 'light') : undefined;
  const witness = lost instanceof Input ? lost : path.witness;
  const near = witness ?? (start instanceof Input ? start : branching.near);
  const next = decisions.flatMap(({ site }, turn) =>
    site && turn >= prefix.length ? [{ shape: branching.shape, decisions, turn, near }] : [],
  );
  const { input } = sides;
  const result = (status: PathResult['status'], on?: Answer, why?: Reason): PathResult => {
    // Where the model has chosen an order for a hash table, the JVM may have another.
    const known = { ...sides, port: path.freeChoices > 0 ? undefined : sides.port };
    return {
      status,
      why,
      next,
      portStart,
      prediction: input && on instanceof Input ? predict({ ...known, input }, cobol.files, on) : undefined,
    };
  };
  if (decisions.length < prefix.length && (end === undefined ? witness : true))
    return result('open', undefined, reason('proof-failed', { message: 'A path ended before its decisions' }));
  if (end === undefined || lost === 'impossible') return result('impossible');
  if ('code' in end) {
    const answer = witness ?? (await solver.solve(taken, near, 'full'));
    return answer === 'impossible' ? result(answer) : result('open', answer, end);
  }
  const answer = await counterexample(solver, taken, end, near);
  if (answer === 'impossible') return result('equal', witness);
  return answer === 'unknown'
    ? result('open', witness, reason('proof-undecided'))
    : result('differs', answer, reason('proof-differs-harmlessly'));
}
