/** DeepSeek may hold a request in its queue for ten minutes, and a long reply takes as long again. */
export const LONGEST_REPLY_MS = 1_200_000;

/** Gives up on a request when the service falls silent. The empty lines that it sends to a queued request are not silence. */
export class ReplyWatch {
  private readonly controller = new AbortController();
  private readonly silence: NodeJS.Timeout;
  private readonly whole: NodeJS.Timeout;
  readonly signal: AbortSignal = this.controller.signal;
  /** The limit that ran out, if one did. */
  expiredMs?: number;

  constructor(silenceMs: number) {
    this.silence = setTimeout(() => this.expire(silenceMs), silenceMs);
    this.whole = setTimeout(() => this.expire(LONGEST_REPLY_MS), LONGEST_REPLY_MS);
  }

  private expire(limitMs: number): void {
    this.expiredMs ??= limitMs;
    this.controller.abort();
  }

  async read({ body }: Response): Promise<string> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      this.silence.refresh();
    }
    return Buffer.concat(chunks).toString();
  }

  close(): void {
    clearTimeout(this.silence);
    clearTimeout(this.whole);
  }
}
