import type { HttpConfig } from '../../../../contracts/http-config.js';
import type { DataFile } from '../../../../contracts/program-model.js';
import type { Reason } from '../../../../contracts/reason.js';
import { parseJson } from '../../../../records/mappings/json-value.js';
import type { RecordStyle } from '../../../../records/style.js';
import { isTerminal, linesOf, requestJson, unpackRequest } from '../../../../resources/conversation/request-lines.js';
import { callFieldsOf } from '../../../online/area-reply.js';
import { answerLine } from '../../../online/port-replies.js';
import type { Staged } from '../../case-folder.js';
import type { StagedCase } from '../../port-command.js';
import { CallRequest } from './call-request.js';
import { type CaseShape, type Conversation, refused, unanswered } from './conversation.js';
import type { HttpRequest } from './http-client.js';
import { bodyOf, meaningOf } from './reply.js';
import { placeholdersOf, renderRequest, takesDefaultBody } from './request-template.js';

/** A case with more is not put to a service. */
const MOST_REQUESTS = 2500;

/** Whether the settings give the items other names, forms or places than `decode` does. */
function hasOwnForm(http: HttpConfig): boolean {
  const { naming, names, dates, values, nulls } = http;
  return (
    !takesDefaultBody(http) ||
    placeholdersOf(http).length > 0 ||
    (naming ?? names ?? dates ?? values ?? nulls) !== undefined
  );
}

/** An online program as a service: a request for each of the conversation's, with the cookies that the case has been given. */
export class OnlineRequests implements CaseShape {
  /** For each layout, where the settings have a form of their own. */
  private readonly forms: readonly CallRequest[];

  constructor(
    private readonly http: HttpConfig,
    private readonly file: DataFile,
    private readonly style: RecordStyle,
  ) {
    const isMapped = hasOwnForm(http) && !isTerminal(file);
    this.forms = isMapped ? file.layouts.map((layout) => new CallRequest(http, callFieldsOf(layout), style)) : [];
  }

  private requestOf(line: string): HttpRequest | undefined {
    const row = isTerminal(this.file) ? undefined : unpackRequest(line);
    const form = row && this.forms[row.layout];
    if (row && form) return form.requestOf(row.bytes);
    const body = parseJson(row ? requestJson(this.file, row, this.style) : line);
    return renderRequest({ ...this.http, body: '{*}' }, (name) => (name === '*' ? body : undefined));
  }

  /** Undefined if one of them cannot be made. */
  requestsOf({ stdin }: Pick<Staged, 'stdin'>): HttpRequest[] | undefined {
    const lines = linesOf(stdin);
    const requests = lines.length > MOST_REQUESTS ? [] : lines.flatMap((line) => this.requestOf(line) ?? []);
    return requests.length === lines.length ? requests : undefined;
  }

  whyUnfit({ stdin }: Staged): Reason | undefined {
    const rows = this.forms.length > 0 ? linesOf(stdin).map(unpackRequest) : [];
    return rows.map(({ bytes, layout }) => this.forms[layout]?.whyUnfit(bytes)).find((why) => why !== undefined);
  }

  conversationOf(staged: StagedCase): Conversation | undefined {
    const requests = this.requestsOf(staged);
    if (!requests) return undefined;
    return async (send) => {
      const cookies = new Map<string, string>();
      let lines = '';
      for (const request of requests) {
        const cookie: Record<string, string> = cookies.size > 0 ? { Cookie: [...cookies.values()].join('; ') } : {};
        const answer = await send({ ...request, headers: { ...request.headers, ...cookie } });
        if (answer.kind !== 'reply' && answer.kind !== 'closed') return unanswered(answer);
        lines += answer.kind === 'reply' ? answerLine(answer.status, answer.body) : answerLine(0, Buffer.alloc(0));
        if (answer.kind !== 'reply') continue;
        const meaning = meaningOf(answer.status, bodyOf(answer), this.http, true);
        if (meaning.kind === 'unknown') return refused(meaning, answer.status, staged);
        for (const [pair = ''] of answer.cookies?.map((one) => one.split(';')) ?? [])
          cookies.set(pair.replace(/=.*/, ''), pair);
      }
      return { ending: 'exit', status: 0, uncaught: false, stdout: Buffer.from(lines) };
    };
  }
}
