import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Case } from '../../contracts/case.js';
import type { Limits } from '../../contracts/config.js';
import type { ProbedRun, RunRequest } from '../../contracts/feedback.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import { english, reason } from '../../contracts/reason.js';
import type { UsualSurroundings } from '../../contracts/surroundings.js';
import { MEGABYTE } from '../../sandbox/confine.js';
import type { LegacyDatabase, Replier } from '../database/legacy-database.js';
import { HostProcess } from '../host-process.js';
import type { RunMode } from '../run-mode.js';
import type { LegacyModule } from './build-legacy.js';
import { batchMessage, readAnswer, setupMessage } from './legacy-wire.js';

export interface LegacySetting {
  readonly host: string;
  readonly module: LegacyModule;
  readonly model: Pick<ProgramModel, 'entry' | 'files' | 'branches' | 'dialect' | 'charset' | 'table_rooms'>;
  readonly usual: UsualSurroundings;
  readonly limits: Limits;
  /** The folder in which each process gets a folder of its own. */
  readonly scratch: string;
  /** A process of its own has GnuCOBOL's file handling. The host has its files in memory. */
  readonly runMode: RunMode;
  readonly database?: LegacyDatabase;
  /** The folder of the files that are too large for memory. See cobol-host/disk-files.c. */
  readonly disk?: string;
}

/** A host is replaced after this many cases, which bounds what LOCAL-STORAGE can leak through abends. */
const CASES_A_HOST = 100_000;

/** GnuCOBOL 3.2 would refuse control characters in a line, and read a long line as several. */
export const HOST_ENVIRONMENT = { COB_SORT_CHUNK: '128K', COB_LS_VALIDATE: 'false', COB_LS_SPLIT: 'false' };

/** What is known of a case that the host died of. */
function deadRun(files: ProgramModel['files']): ProbedRun {
  const why = reason('cobol-host-died');
  return {
    ending: 'crash',
    code: 0,
    message: english(why),
    coded_message: why,
    place: '',
    operations: 0,
    work: 0,
    branches: [],
    features: [],
    decisions: [],
    mutants: [],
    views: [],
    events: [],
    misses: [],
    stdout: Buffer.alloc(0),
    spans: [],
    files: files.map(() => ({ records: [], advancing: [] })),
  };
}

/** Runs a compiled COBOL application on cases. */
export class LegacyRunner {
  private process?: { readonly host: HostProcess; readonly folder: string; served: number };
  private hasAnswered = false;
  /** How many cases are still to be sent one at a time. */
  private singles = 0;

  constructor(readonly setting: LegacySetting) {}

  get runMode(): RunMode {
    return this.setting.runMode;
  }

  private start(): NonNullable<LegacyRunner['process']> {
    const { host, module, model, limits, scratch, runMode, disk } = this.setting;
    const folder = mkdtempSync(join(scratch, 'legacy-'));
    const started = new HostProcess({
      argv: [host, module.path, model.entry],
      cwd: folder,
      reads: [module.path],
      env: HOST_ENVIRONMENT,
      memoryBytes: limits.memory_mb * MEGABYTE,
      ...(disk && {
        env: { ...HOST_ENVIRONMENT, LOCKSTEP_DISK: disk, TMPDIR: disk },
        writes: [disk],
        fileBytes: limits.output_mb * MEGABYTE,
      }),
    });
    started.send(setupMessage(model, limits, runMode));
    return { host: started, folder, served: 0 };
  }

  /**
   * A case may damage the host so that it dies later, and answers wait in its buffer. So the cases are then sent one at
   * a time, and one is to blame only if a new host dies of it alone.
   */
  private async afterDeath(host: HostProcess, batchSize: number): Promise<ProbedRun[]> {
    const isToBlame = batchSize === 1 && this.process?.served === 0;
    const { errors } = host;
    await this.close();
    if (errors !== '' && !this.hasAnswered && isToBlame) throw new Error(`The COBOL host stopped answering. ${errors}`);
    this.singles = isToBlame ? 0 : Math.max(batchSize, 1);
    return isToBlame ? [deadRun(this.setting.model.files)] : [];
  }

  /** Sends cases to a host, and returns the runs of those that it answers before it is spent. */
  private async runBatch(batch: readonly Case[], request: RunRequest, replyTo?: Replier): Promise<ProbedRun[]> {
    const { model, module, limits, runMode } = this.setting;
    this.process ??= this.start();
    const { host } = this.process;
    host.send(batchMessage(batch, request, this.setting));
    const runs: ProbedRun[] = [];
    let spent = false;
    try {
      while (runs.length < batch.length && !spent) {
        // The host keeps the limits itself, so silence is a fault of the host and not of the program.
        const answer = await host.answer(60_000 + 10_000 * limits.seconds);
        if (!answer) return [...runs, ...(await this.afterDeath(host, batch.length))];
        const reply = replyTo && (await replyTo(answer));
        if (reply) host.send(reply);
        else {
          const read = readAnswer(answer, model.files, module);
          runs.push(read.run);
          this.hasAnswered = true;
          spent = read.spent;
        }
      }
    } catch (error) {
      await this.close();
      throw error;
    }
    this.process.served += batch.length;
    if (spent || runMode === 'process' || this.process.served > CASES_A_HOST) await this.close();
    return runs;
  }

  async run(cases: readonly Case[], request: RunRequest): Promise<ProbedRun[]> {
    const { database, limits, runMode } = this.setting;
    const serving = { seconds: limits.seconds, triesLeeway: request.outputs === true && request.mutant === undefined };
    const runs: ProbedRun[] = [];
    for (let next = cases[0]; next; next = cases[runs.length]) {
      const isSingle = runMode === 'process' || database || this.singles > 0;
      this.singles = Math.max(0, this.singles - 1);
      const batch = cases.slice(runs.length, isSingle ? runs.length + 1 : undefined);
      const host = (replyTo?: Replier): Promise<ProbedRun[]> => this.runBatch(batch, request, replyTo);
      for (const run of await (database ? database.serve(next, serving, host) : host())) runs.push(run);
    }
    return runs;
  }

  async close(): Promise<void> {
    const { process } = this;
    this.process = undefined;
    await process?.host.stop();
    if (process) rmSync(process.folder, { recursive: true, force: true });
  }
}
