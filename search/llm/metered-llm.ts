import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { LlmSettings, Usage } from '../../contracts/black-box.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import { sha256 } from '../../system/hash.js';
import { readStored, readText } from '../../system/read-stored.js';
import { writeAtomically } from '../../system/write-atomically.js';
import { type LlmService, type Message, type Meter, type Reply, replySchema } from './llm-service.js';

export class TokenCapReached extends Error {}

/** A model whose replies are kept by their prompts, and whose tokens are counted. */
export class MeteredLlm {
  readonly usage: Usage = { requests: 0, cached: 0, prompt_tokens: 0, completion_tokens: 0 };
  private readonly ledger: string;

  /** Every generator of one `run` adds to the same ledger, so the cap holds across programs. */
  constructor(
    private readonly service: LlmService,
    private readonly settings: LlmSettings,
    private readonly folder: string,
    run: string,
    private readonly stop: AbortSignal,
  ) {
    mkdirSync(folder, { recursive: true });
    this.ledger = join(folder, `spent-${sha256(run).slice(0, 16)}.txt`);
  }

  private pathOf(messages: readonly Message[]): string {
    const { base_url, model, max_tokens, thinking } = this.settings;
    const asked = [base_url, model, max_tokens, messages, ...(thinking ? ['thinking'] : [])];
    return join(this.folder, `${sha256(JSON.stringify(asked))}.json`);
  }

  private readonly meter: Meter = {
    check: () => {
      const spent = (readText(this.ledger) ?? '').split('\n').reduce((sum, line) => sum + Number(line), 0);
      if (spent >= (this.settings.token_cap ?? Number.POSITIVE_INFINITY)) throw new TokenCapReached();
    },
    charge: (tokens) => appendFileSync(this.ledger, `${tokens}\n`),
  };

  private async pay(messages: readonly Message[]): Promise<Reply> {
    const reply = await this.service.complete(messages, this.stop, this.meter);
    writeAtomically(
      this.pathOf(messages),
      JSON.stringify({ schema_version: SCHEMA_VERSION, messages, ...reply }, null, 2),
    );
    return reply;
  }

  async ask(messages: readonly Message[]): Promise<Reply> {
    const kept = readStored(this.pathOf(messages), replySchema);
    const reply = kept ?? (await this.pay(messages));
    this.usage.requests += 1;
    this.usage.cached += Number(kept !== undefined);
    this.usage.prompt_tokens += reply.prompt_tokens;
    this.usage.completion_tokens += reply.completion_tokens;
    return reply;
  }

  /** A reply that made the step fail must not make the next run fail too. */
  forget(messages: readonly Message[]): void {
    rmSync(this.pathOf(messages), { force: true });
  }
}
