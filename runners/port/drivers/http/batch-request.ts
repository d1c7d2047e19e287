import type { HttpConfig } from '../../../../contracts/http-config.js';
import { REPLY_CODE, REPLY_STDOUT } from '../../../../contracts/http-config.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason } from '../../../../contracts/reason.js';
import { UserError } from '../../../../contracts/user-error.js';
import { codePage } from '../../../../records/code-page.js';
import { printJson } from '../../../../records/mappings/json-value.js';
import { settingFor } from '../../../../records/mappings/pair-names.js';
import type { Value } from '../../../../records/mappings/value.js';
import { isScalar, NULL, textOf, valueAt } from '../../../../records/mappings/value.js';
import type { CaseFolder, Staged } from '../../case-folder.js';
import type { StagedCase } from '../../port-command.js';
import type { CaseShape, Conversation } from './conversation.js';
import { refused, unanswered } from './conversation.js';
import type { HttpReply, HttpRequest } from './http-client.js';
import { bodyOf, meaningOf, parsePath } from './reply.js';
import type { RequestTemplate } from './request-template.js';
import { contentTypeOf, placeholdersOf, renderRequest, takesDefaultBody, whyNoRequest } from './request-template.js';

const SYSIN = 'sysin';

/** A batch program, which one request starts. The service reads and writes the files of the case. */
export class BatchRequest implements CaseShape {
  constructor(
    private readonly http: HttpConfig,
    private readonly folder: CaseFolder,
    /** That of SYSIN. */
    private readonly encoding: string,
  ) {
    for (const name of placeholdersOf(http)) this.textFor(name, { stdin: Buffer.alloc(0) });
    const known = [REPLY_CODE, REPLY_STDOUT];
    const check = (key: string, names: object, allowed: readonly string[]): void => {
      const name = Object.keys(names).find(
        (one) => !allowed.some((other) => other.toUpperCase() === one.toUpperCase()),
      );
      if (name !== undefined) throw new UserError(reason('reply-name-unknown', { key, name, known: allowed }));
    };
    check('reply', http.reply ?? {}, known);
    for (const entry of Object.values(http.statuses ?? {}))
      if (typeof entry === 'object') check('statuses', entry, [REPLY_CODE]);
  }

  private textFor(name: string, { parm = '', stdin }: Pick<Staged, 'parm' | 'stdin'>): string {
    if (name === 'parm') return parm;
    if (name === SYSIN) return codePage(this.encoding === 'ascii' ? 'latin1' : this.encoding).decode(stdin);
    const placeholder = `{${name}}`;
    const text = this.folder.fill(placeholder, '');
    if (text !== placeholder) return text;
    const known = ['{parm}', '{sysin}', '{in}', '{out}', '{file:DD}'];
    throw new UserError(reason('request-placeholder-unknown', { placeholder, known }));
  }

  /** A service has no standard input, so cards that no placeholder takes are the body. */
  private templateFor({ stdin }: Staged): RequestTemplate {
    const { http } = this;
    if (stdin.length === 0 || placeholdersOf(http).includes(SYSIN)) return http;
    if (!takesDefaultBody(http)) throw new UserError(reason('request-lacks-sysin', { placeholder: `{${SYSIN}}` }));
    const type: Record<string, string> = contentTypeOf(http) ? {} : { 'Content-Type': 'text/plain; charset=UTF-8' };
    return { ...http, headers: { ...http.headers, ...type }, body: `{${SYSIN}}` };
  }

  requestOf(staged: Staged): HttpRequest | undefined {
    return renderRequest(this.templateFor(staged), (name) => ({ kind: 'text', text: this.textFor(name, staged) }));
  }

  whyUnfit(staged: Staged): Reason | undefined {
    return this.requestOf(staged) ? undefined : whyNoRequest(this.http);
  }

  /** The displayed lines, where the reply has them: as one text, or as a list. */
  private displayed(reply: HttpReply, body: Value): Buffer | undefined {
    const given = settingFor(this.http.reply, { name: REPLY_STDOUT });
    if (given === undefined) return undefined;
    const path = parsePath(given);
    const value = valueAt(body, path) ?? NULL;
    if (path.length === 0 && value.kind !== 'list') return reply.body;
    const spell = (one: Value): string => (isScalar(one) ? textOf(one) : printJson(one));
    return Buffer.from(value.kind === 'list' ? value.items.map((line) => `${spell(line)}\n`).join('') : spell(value));
  }

  conversationOf(staged: StagedCase): Conversation | undefined {
    const request = this.requestOf(staged);
    if (!request) return undefined;
    return async (send) => {
      const answer = await send(request);
      if (answer.kind !== 'reply') return unanswered(answer);
      const { status } = answer;
      const body = bodyOf(answer);
      const meaning = meaningOf(status, body, this.http);
      const stdout = this.displayed(answer, body);
      if (meaning.kind !== 'normal') return { ...refused(meaning, status, staged), stdout };
      const { code } = meaning;
      const ended_as = reason('service-answered-code', { code, status });
      return { ending: 'exit', status: code, uncaught: false, ended_as, stdout };
    };
  }
}
