// What the package exports. No function prints anything or sets the exit code of the process.
export type { BlackBoxResult } from '../contracts/black-box.js';
export type { ProgramResult, Results, Verdict } from '../contracts/results.js';
export { UserError } from '../contracts/user-error.js';
export type { RunEvent } from '../orchestrator/run-event.js';
export type { GenerateOptions } from '../plan/generate-plan.js';
export { type FixOptions, type FixResult, fix } from './commands/fix.js';
export { type GenerateResult, generate } from './commands/generate.js';
export { type VerifyOptions, type VerifyResult, verify } from './commands/verify.js';
