// The life of one program.
//
//   waiting --posted--> running --finished--> waiting for the next stage, or done when the judge gives an outcome
//                       running --interrupted--> waiting        the orchestrator died or was suspended: costs nothing
//                       running --faulted--> waiting, or blocked once the retries are used up
//                       running --refused--> blocked            a fault in what the user gave
//   waiting --adopted--> as finished                            a result was found that the state had lost
//   anything but done --skip--> skipped;  blocked or skipped --retry--> waiting
//   planned and damaged drop the checkpoints that no longer hold, and the program goes on from the last that does.
//
// Where a program stands follows from its checkpoints alone, so no event can leave it at a stage without its inputs.

import { isDeepStrictEqual } from 'node:util';
import { failure, reasonOfFailure } from '../contracts/failure.js';
import type { ResultData } from '../contracts/messages.js';
import type { Checkpoint, Fault, PlanBlock, ProgramEvent, ProgramState } from '../contracts/pipeline-state.js';
import type { Reason } from '../contracts/reason.js';
import { reason, verbatim } from '../contracts/reason.js';
import { stageSchema } from '../contracts/stage.js';
import { bareOutcome, retriesUsedUp } from './outcome.js';

export const MAX_RETRIES = 3;
export const MAX_ROUNDS = 25;

/** The checkpoints before the first execute, which no change to the port makes stale. */
const LEGACY_CHECKPOINTS = stageSchema.options.indexOf('execute');

export type Transition =
  { readonly ok: true; readonly program: ProgramState } | { readonly ok: false; readonly why: string };

type EventOf<T extends ProgramEvent['type']> = Extract<ProgramEvent, { type: T }>;
type Basis = Omit<ProgramState, 'state' | 'stage' | 'round' | 'attempts' | 'tried' | 'outcome'>;

const accept = (program: ProgramState): Transition => ({ ok: true, program });
const refuse = (why: string): Transition => ({ ok: false, why });

/** An event that changes nothing returns the very object that it was given. */
export function transition(name: string, program: ProgramState | undefined, event: ProgramEvent): Transition {
  if (event.type === 'planned') return accept(plan(name, program, event));
  if (!program) return refuse('it is not in this run');
  if ('serial' in event && (program.state !== 'running' || program.serial !== event.serial)) {
    return refuse(`its task ${event.serial} is not running`);
  }
  switch (event.type) {
    case 'posted':
      if (program.state !== 'waiting') return refuse(`it is ${program.state}`);
      return accept({ ...program, state: 'running', serial: program.serial + 1 });
    case 'finished':
      return pass(program, event.serial, event.data);
    case 'adopted':
      if (program.state !== 'waiting') return refuse(`it is ${program.state}`);
      return pass({ ...program, serial: Math.max(program.serial, event.of_serial) }, event.of_serial, event.data);
    case 'refused': {
      const why = reasonOfFailure(event);
      return accept(block({ ...program, last_error: { code: 'user-error', ...failure(why) } }, why));
    }
    case 'faulted':
      return accept(useUpAttempt(program, event.fault));
    case 'interrupted':
      return accept({ ...program, state: 'waiting' });
    case 'damaged': {
      if (event.checkpoint >= program.checkpoints.length) return refuse('it has no such checkpoint');
      const rewound = resume({ ...program, checkpoints: program.checkpoints.slice(0, event.checkpoint) });
      return accept(program.state === 'skipped' ? skip(rewound) : rewound);
    }
    case 'retry':
      if (program.state === 'blocked' && program.plan_block !== null) {
        return refuse(`that would change nothing until this is fixed: ${program.plan_block}`);
      }
      if (program.state === 'blocked' || program.state === 'skipped') return accept(resume(program));
      return refuse(`it is ${program.state}, not blocked or skipped`);
    case 'skip':
      if (program.state === 'done') return refuse('it is done, and has its verdict');
      return accept(program.state === 'skipped' ? program : skip(program));
  }
}

function pass(program: ProgramState, serial: number, data: ResultData): Transition {
  const { stage, round } = program;
  if (data.outcome && stage !== 'judge') return refuse('only the judge gives an outcome');
  return accept(resume({ ...program, checkpoints: [...program.checkpoints, { stage, round, serial, ...data }] }));
}

function plan(name: string, program: ProgramState | undefined, event: EventOf<'planned'>): ProgramState {
  const { legacy_key, target_key, plan_block, coded_plan_block } = event;
  let checkpoints: Checkpoint[] = [];
  if (program?.legacy_key === legacy_key) {
    const sameTarget = program.target_key === target_key;
    if (sameTarget && isDeepStrictEqual(planBlockOf(program), planBlockOf(event))) return program;
    checkpoints = sameTarget ? program.checkpoints : program.checkpoints.slice(0, LEGACY_CHECKPOINTS);
  }
  const serial = program?.serial ?? 0;
  return resume({ name, legacy_key, target_key, plan_block, coded_plan_block, checkpoints, serial, last_error: null });
}

/** Puts a program where its checkpoints leave it, with all its attempts before it. */
function resume(basis: Basis): ProgramState {
  const { name, last_error, checkpoints, serial, legacy_key, target_key, plan_block, coded_plan_block } = basis;
  const { state, stage, round, outcome } = positionAfter(checkpoints.at(-1));
  const program: ProgramState = {
    name,
    state,
    stage,
    round,
    attempts: 0,
    tried: [],
    last_error,
    outcome,
    checkpoints,
    serial,
    legacy_key,
    target_key,
    plan_block,
    ...(coded_plan_block && { coded_plan_block }),
  };
  const obstacle = planBlockOf(program);
  return obstacle ? block(program, obstacle) : program;
}

function planBlockOf({ plan_block, coded_plan_block }: PlanBlock): Reason | undefined {
  return plan_block === null ? undefined : (coded_plan_block ?? verbatim(plan_block));
}

function positionAfter(last: Checkpoint | undefined): Pick<ProgramState, 'state' | 'stage' | 'round' | 'outcome'> {
  if (!last) return { state: 'waiting', stage: 'parse', round: 1, outcome: null };
  const { stage, round } = last;
  const later = stageSchema.options.slice(stageSchema.options.indexOf(stage) + 1);
  const next = later.find((one) => one !== 'prove' || last.wants_proof);
  if (next) return { state: 'waiting', stage: next, round, outcome: null };
  if (!last.outcome && round < MAX_ROUNDS)
    return { state: 'waiting', stage: 'generate', round: round + 1, outcome: null };
  const outcome = last.outcome ?? bareOutcome('inconclusive', reason('rounds-used-up', { rounds: MAX_ROUNDS }));
  return { state: 'done', stage, round, outcome };
}

function useUpAttempt(program: ProgramState, fault: Fault): ProgramState {
  const { stack: _stack, ...brief } = fault;
  const tried = [...program.tried, brief];
  const failed: ProgramState = { ...program, state: 'waiting', attempts: tried.length, tried, last_error: fault };
  return tried.length > MAX_RETRIES ? block(failed, retriesUsedUp(failed)) : failed;
}

function block(program: ProgramState, why: Reason): ProgramState {
  return { ...program, state: 'blocked', outcome: bareOutcome('blocked', why) };
}

function skip(program: ProgramState): ProgramState {
  return { ...program, state: 'skipped', outcome: null };
}
