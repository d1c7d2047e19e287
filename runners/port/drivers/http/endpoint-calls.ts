import { CALLS, RESULTS } from '../../../../cobol/subprogram/call-record.js';
import type { TargetConfig } from '../../../../contracts/config.js';
import type { Endpoint } from '../../../../contracts/endpoint.js';
import type { HttpConfig } from '../../../../contracts/http-config.js';
import type { Replies } from '../../../../contracts/observation.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason } from '../../../../contracts/reason.js';
import { codePage } from '../../../../records/code-page.js';
import { showPath } from '../../../../records/mappings/value.js';
import { writeNumber } from '../../../../records/number.js';
import type { RecordStyle } from '../../../../records/style.js';
import type { Staged } from '../../case-folder.js';
import type { PortSetting, StagedCase } from '../../port-command.js';
import { CallReply } from './call-reply.js';
import { CallRequest } from './call-request.js';
import type { CaseShape, Conversation, Ended } from './conversation.js';
import { refused, unanswered } from './conversation.js';
import type { HttpRequest } from './http-client.js';
import { bodyOf, meaningOf } from './reply.js';

/** Each call is a request, so a case with more is not put to a service. */
const MOST_CALLS = 2500;

/** A subprogram as an endpoint: one request for each record of CALLS, and one record of RESULTS from each reply. */
export class EndpointCalls implements CaseShape {
  private readonly calls: number;
  private readonly results: number;
  private readonly style: RecordStyle;
  private readonly request: CallRequest;
  private readonly reply: CallReply;

  constructor(
    private readonly http: HttpConfig,
    private readonly endpoint: Endpoint,
    private readonly setting: Pick<PortSetting, 'files' | 'folder' | 'style'>,
  ) {
    this.calls = setting.files.findIndex(({ dd }) => dd === CALLS);
    this.results = setting.files.findIndex(({ dd }) => dd === RESULTS);
    this.style = endpointStyle(setting.style.encoding);
    this.request = new CallRequest(http, endpoint.fields, this.style);
    this.reply = new CallReply(http, endpoint.fields, this.style);
  }

  /** Undefined if the case has a fault in one of the two files, which only Lockstep has. */
  private recordsOf({ inputs, unwritable }: Staged): Buffer[] | undefined {
    const { watched } = this.setting.folder;
    const { offset, size } = this.endpoint.return_code;
    const length = offset + size;
    const bytes = inputs.find(({ path }) => path === watched[this.calls])?.bytes;
    if (!bytes || unwritable === watched[this.results] || bytes.length > MOST_CALLS * length) return undefined;
    return Array.from({ length: bytes.length / length }, (_, at) => bytes.subarray(at * length, (at + 1) * length));
  }

  /** Each call with its request. Undefined if one of them can have none. */
  callsOf(staged: Staged): { record: Buffer; request: HttpRequest }[] | undefined {
    const records = this.recordsOf(staged);
    const calls = (records ?? []).flatMap((record) => {
      const request = this.request.requestOf(record);
      return request ? [{ record, request }] : [];
    });
    return calls.length === records?.length ? calls : undefined;
  }

  whyUnfit(staged: Staged): Reason | undefined {
    const unfit = this.recordsOf(staged)?.find((record) => !this.request.requestOf(record));
    return unfit && this.request.whyUnfit(unfit);
  }

  conversationOf(staged: StagedCase): Conversation | undefined {
    const calls = this.callsOf(staged);
    if (!calls) return undefined;
    return async (send) => {
      const records: Buffer[] = [];
      const replies: Replies = { paths: {}, unfit: [] };
      const endedAs = (ended: Ended): Ended => ({
        ...ended,
        replies,
        files: new Map([[this.results, Buffer.concat(records)]]),
      });
      for (const call of calls) {
        const answer = await send(call.request);
        if (answer.kind !== 'reply') return endedAs(unanswered(answer));
        const { status } = answer;
        const body = bodyOf(answer);
        const meaning = meaningOf(status, body, this.http, this.endpoint.code_is_item);
        if (meaning.kind !== 'normal') return endedAs(refused(meaning, status, staged));
        const record = Buffer.from(call.record);
        // The text of an error is no result.
        const hasResults = answer.body.length > 0 && (status < 300 || body.kind === 'object');
        const { misfits, paths } = this.reply.read(hasResults ? body : undefined, meaning.values, record);
        writeNumber(record, this.endpoint.return_code, BigInt(meaning.code), this.style);
        records.push(record);
        Object.assign(replies.paths, paths);
        for (const { field, path, why } of misfits) {
          const what = reason('reply-value-unfit', { path: showPath(path) || '$', why });
          replies.unfit.push({ record: records.length, field: field.name, what });
        }
      }
      return endedAs({ ending: 'exit', status: 0, uncaught: false });
    };
  }
}

/** How CALLS and RESULTS are spelt. */
export function endpointStyle(encoding: string): RecordStyle {
  return { encoding: codePage(encoding).name, sign: 'ebcdic' };
}

/** The target of a subprogram, with the conventions of the two files that stand for its requests and replies. */
export function endpointTarget(target: TargetConfig, encoding: string): TargetConfig {
  const conventions = { framing: 'fixed', result_framing: 'fixed', ...endpointStyle(encoding) } as const;
  return { ...target, files: { ...target.files, [CALLS]: conventions, [RESULTS]: conventions } };
}
