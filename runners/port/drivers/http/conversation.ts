import type { PortRun } from '../../../../contracts/observation.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason } from '../../../../contracts/reason.js';
import { UserError } from '../../../../contracts/user-error.js';
import type { StagedCase } from '../../port-command.js';
import type { HttpReply } from './http-client.js';
import type { Meaning } from './reply.js';
import type { Answer, Send } from './service.js';

/** How a case ended, and what came in the replies and not through the service's files or its standard output. */
export interface Ended extends Pick<PortRun, 'ending' | 'status' | 'uncaught' | 'ended_as' | 'replies'> {
  readonly stdout?: Buffer;
  /** By the index of the model's file. */
  readonly files?: ReadonlyMap<number, Buffer>;
}

/** Sends the requests of one case, and reads the replies. */
export type Conversation = (send: Send) => Promise<Ended>;

/** One way in which a case becomes requests: one that starts a batch, or one for each call of a subprogram. */
export interface CaseShape {
  /** Undefined if no requests can carry the case. */
  conversationOf(staged: StagedCase): Conversation | undefined;
  /** Why they cannot, if that is because of a value in it. */
  whyUnfit(staged: StagedCase): Reason | undefined;
}

export function abended(how: Reason): Ended {
  return { ending: 'exit', status: 1, uncaught: true, ended_as: how };
}

/** A handler that fails may only close its connection, which is an abend. A service that ends has not answered at all. */
export function unanswered(answer: Exclude<Answer, HttpReply>): Ended {
  if (answer.kind === 'died') {
    const { status } = answer;
    return { ending: 'no-reply', status, uncaught: false, ended_as: reason('service-died', { status }) };
  }
  if (answer.kind === 'closed') return abended(reason('service-closed-connection'));
  return { ending: answer.kind, status: 0, uncaught: false };
}

/** A service may refuse, in any way, a case that is not valid. For any other, Lockstep must be told what a reply means. */
export function refused(meaning: Exclude<Meaning, { kind: 'normal' }>, status: number, staged: StagedCase): Ended {
  if (meaning.kind === 'unknown' && !staged.isUnusual) throw new UserError(meaning.why);
  return abended(reason('service-answered', { status }));
}
