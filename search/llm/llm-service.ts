import OpenAI, { APIError } from 'openai';
import { z } from 'zod';
import type { LlmSettings } from '../../contracts/black-box.js';
import { CodedError } from '../../contracts/coded-error.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { LONGEST_REPLY_MS, ReplyWatch } from './reply-watch.js';

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export const replySchema = z.object({
  text: z.string(),
  cut_off: z.boolean(),
  prompt_tokens: z.int(),
  completion_tokens: z.int(),
});
export type Reply = z.infer<typeof replySchema>;

/** The service cannot be used. The message gives the cause and the cure, and never the key. */
export class ServiceFailure extends CodedError {}

export type Wait = (ms: number, signal: AbortSignal) => Promise<unknown>;

/** Counts what a run spends. */
export interface Meter {
  /** Throws if nothing more may be sent. */
  check(): void;
  charge(tokens: number): void;
}

const RETRY_MS = [1000, 2000, 4000];
const MAX_RETRY_AFTER_MS = 300_000;
/** A request that has waited out the queue twice is not sent a third time. */
const LAST_RETRY_MS = 900_000;
/** With these, no connection was made. */
const NEVER_SENT = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH', 'EHOSTUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];
/** For a service that does not count tokens. Japanese has about this many bytes to one. */
const BYTES_A_TOKEN = 3;
const SHORTEST_SECRET = 6;
const MAX_QUOTED = 230;
const CURES: Record<number, Reason> = {
  401: reason('service-cure-key'),
  402: reason('service-cure-balance'),
  403: reason('service-cure-permissions'),
  404: reason('service-cure-address'),
};

const completionSchema = z.object({
  choices: z.array(
    z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }),
  ),
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).nullish().catch(undefined),
});

/** `cure` marks a fault that another attempt would not fix. */
interface Fault {
  readonly what: Reason;
  readonly cure?: Reason;
  readonly afterMs?: number;
  /** The service may have done the work, and billed it. */
  readonly mayBeBilled?: boolean;
}

function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);
}

function promptTokens(messages: readonly Message[]): number {
  return estimateTokens(messages.map(({ content }) => content).join(''));
}

function parsed(body: string): z.infer<typeof completionSchema> | undefined {
  try {
    return completionSchema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** DeepSeek thinks unless it is told not to, and its thoughts count against `max_tokens`. Other services are left alone. */
function thinkingOf({ thinking, model }: LlmSettings): boolean | undefined {
  return thinking ?? (/^deepseek-(?!reasoner)/i.test(model) ? false : undefined);
}

function retryAfterMs(header: string | null | undefined): number {
  const ms = /^\d+(\.\d+)?$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(ms) ? 0 : ms;
}

/** `quote` makes the service's words fit for a message. */
function faultOf(error: unknown, quote: (said: string) => string): Fault {
  const status: number | undefined = error instanceof APIError ? error.status : undefined;
  if (!(error instanceof APIError) || status === undefined) {
    let cause = error;
    while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
    return {
      what: reason('service-answer-incomplete', {
        said: quote(cause instanceof Error ? cause.message : String(cause)),
      }),
      mayBeBilled: !(cause instanceof Error && 'code' in cause && NEVER_SENT.includes(String(cause.code))),
    };
  }
  const what = reason('service-answered-error', { said: quote(error.message) });
  if (error.code === 'insufficient_quota') return { what, cure: CURES[402] };
  if (status < 500 && status !== 429 && status !== 408)
    return { what, cure: CURES[status] ?? reason('service-cure-request') };
  const afterMs = retryAfterMs(error.headers?.get('retry-after'));
  return afterMs > MAX_RETRY_AFTER_MS
    ? { what, cure: reason('service-cure-wait', { seconds: Math.round(afterMs / 1000) }) }
    : { what, afterMs };
}

/** An OpenAI-compatible service. This is the only code that sees the key. */
export class LlmService {
  private readonly client: OpenAI;
  /** Compatible services differ in these three, and say so when they refuse a request. */
  private jsonMode = true;
  private thinking: boolean | undefined;
  private limitName: 'max_tokens' | 'max_completion_tokens' = 'max_tokens';

  constructor(
    private readonly settings: LlmSettings,
    private readonly key: string,
    private readonly wait: Wait,
  ) {
    this.thinking = thinkingOf(settings);
    const timeout = 2 * LONGEST_REPLY_MS;
    this.client = new OpenAI({ apiKey: key, baseURL: settings.base_url, maxRetries: 0, timeout, logLevel: 'off' });
  }

  /** A service may quote the key in an error, or in a reply. A placeholder such as `x` is no secret, and is in any text. */
  private withoutKey(text: string): string {
    return this.key.length < SHORTEST_SECRET ? text : text.replaceAll(this.key, '[key]');
  }

  private quote(said: string): string {
    return this.withoutKey(said).replace(/\s+/g, ' ').slice(0, MAX_QUOTED).replace(/\.$/, '');
  }

  private replyIn(body: string, messages: readonly Message[]): Reply | Fault {
    if (body !== '' && body.trim() === '') return { what: reason('service-left-queued') };
    const { choices = [], usage } = parsed(body) ?? {};
    const [choice] = choices;
    if (!choice) return { what: reason('service-answer-unknown'), mayBeBilled: body.trimStart().startsWith('{') };
    if (choice.finish_reason === 'insufficient_system_resource')
      return { what: reason('service-out-of-resources'), mayBeBilled: true };
    const text = choice.message.content ?? '';
    return {
      text: this.withoutKey(text),
      cut_off: choice.finish_reason === 'length',
      prompt_tokens: usage?.prompt_tokens ?? promptTokens(messages),
      completion_tokens: usage?.completion_tokens ?? estimateTokens(text),
    };
  }

  private async attempt(messages: readonly Message[], stop: AbortSignal): Promise<Reply | Fault> {
    const { model, max_tokens, timeout_seconds } = this.settings;
    const { jsonMode, limitName, thinking } = this;
    // The client's own timeout ends with the headers, and a body can stall after them.
    const watch = new ReplyWatch(timeout_seconds * 1000);
    try {
      const request = {
        model,
        messages: [...messages],
        [limitName]: max_tokens,
        ...(jsonMode && { response_format: { type: 'json_object' as const } }),
        ...(thinking !== undefined && { thinking: { type: thinking ? 'enabled' : 'disabled' } }),
      };
      const signal = AbortSignal.any([stop, watch.signal]);
      const response = await this.client.chat.completions.create(request, { signal }).asResponse();
      return this.replyIn(await watch.read(response), messages);
    } catch (error) {
      stop.throwIfAborted();
      if (watch.expiredMs)
        return { what: reason('service-timed-out', { seconds: watch.expiredMs / 1000 }), mayBeBilled: true };
      const refusal = error instanceof APIError && (error.status === 400 || error.status === 422) ? error.message : '';
      if (jsonMode && refusal.includes('response_format')) this.jsonMode = false;
      else if (limitName === 'max_tokens' && refusal.includes('max_completion_tokens'))
        this.limitName = 'max_completion_tokens';
      else if (thinking !== undefined && refusal.includes('thinking')) this.thinking = undefined;
      else return faultOf(error, (said) => this.quote(said));
      return this.attempt(messages, stop);
    } finally {
      watch.close();
    }
  }

  /** `meter` is asked before every attempt. One whose reply was lost is charged the most that it can have cost. */
  async complete(messages: readonly Message[], stop: AbortSignal, meter?: Meter): Promise<Reply> {
    const startedAt = performance.now();
    for (let attempts = 1; ; attempts += 1) {
      meter?.check();
      const outcome = await this.attempt(messages, stop);
      if ('text' in outcome) {
        meter?.charge(outcome.prompt_tokens + outcome.completion_tokens);
        return outcome;
      }
      if (outcome.mayBeBilled) meter?.charge(promptTokens(messages) + this.settings.max_tokens);
      const isLast = outcome.cure !== undefined || performance.now() - startedAt > LAST_RETRY_MS;
      const pause = isLast ? undefined : RETRY_MS[attempts - 1];
      if (pause === undefined) {
        const cure = outcome.cure ?? reason('service-cure-attempts', { attempts });
        throw new ServiceFailure(reason('service-failed', { url: this.settings.base_url, what: outcome.what, cure }));
      }
      await this.wait(Math.max(pause, outcome.afterMs ?? 0), stop);
    }
  }
}
