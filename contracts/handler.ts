import type { ProgramOutcome } from './results.js';

export interface StageContext {
  /** The run folder. This and every other path here is absolute. */
  readonly out: string;
  readonly program: string;
  readonly spec: unknown;
  readonly round: number;
  /** An empty folder for this attempt. */
  readonly dir: string;
  /** By name, the latest artifact from all earlier stages and rounds of this program. */
  readonly inputs: Record<string, string>;
  /** Set if the executor is to prove, and not to execute. */
  readonly proves?: boolean;
  progress(text: string): void;
}

export interface StageResult {
  /** By name, a file or folder inside `dir`. It must never change again: its hash is checked on every resume. */
  readonly artifacts: Record<string, string>;
  /** The judge gives one to end the program. Without it, another round begins. */
  readonly outcome?: ProgramOutcome;
  /** Why the next run should do this stage again, as after an outage of a service. This run goes on with what it gave. */
  readonly provisional?: string;
  /** From an execute: a proof is to be attempted next. */
  readonly wants_proof?: boolean;
}

export interface ReportContext {
  readonly out: string;
  readonly settings: unknown;
  readonly programs: {
    name: string;
    spec: unknown;
    outcome: ProgramOutcome;
    inputs: Record<string, string>;
    trace_id?: string;
  }[];
}

/** A `UserError` that it throws blocks the program. Anything else that it throws is retried. */
export type StageHandler = (context: StageContext) => Promise<StageResult>;
export type ReportHandler = (context: ReportContext) => Promise<void>;

/** The reporter's is a `ReportHandler`; every other role's is a `StageHandler`. */
export type Handler = StageHandler | ReportHandler;
