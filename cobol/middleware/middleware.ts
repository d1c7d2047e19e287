import type { ImsDefinitions, MiddlewareModel } from '../../contracts/middleware.js';
import { ImsUse } from '../ims/ims-use.js';
import type { ShapedFile } from '../model/describe-files.js';
import type { FileUse } from '../model/file-uses.js';
import type { Moves } from '../model/moves.js';
import type { ValueLinks } from '../model/value-links.js';
import { MqUse } from '../mq/mq-use.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import { descendants } from '../program/item-tree.js';
import { itemIn } from './byte-range.js';
import type { CallOutcomes } from './call-outcomes.js';
import type { PassedAreas } from './described.js';
import { OperandTracer } from './operand-tracer.js';
import { Marks } from './texts.js';

function isOnline({ members }: Application): boolean {
  return members.some(({ program }) =>
    program.source.tokens.some(({ kind, text }) => kind === 'exec' && /^EXEC\w*\s+CICS\b/i.test(text)),
  );
}

/** All that an application does with MQ and IMS. */
export class Middleware {
  readonly uses: FileUse[];
  readonly outcomes: ReadonlyMap<Statement, CallOutcomes>;
  /** The resource that each call changes, where it can change only one. */
  readonly changes: ReadonlyMap<Statement, string>;
  readonly passed: ReadonlyMap<Statement, PassedAreas>;
  /** The reasons and statuses that the fault lane injects. */
  readonly faultCodes: number[];

  private constructor(
    private readonly application: Application,
    private readonly mq: MqUse,
    private readonly ims: ImsUse,
    marks: Marks,
    values: ValueLinks,
  ) {
    const tracer = new OperandTracer(application, marks, [...mq.calls, ...ims.calls], ims.givenPcbs);
    const parts = [mq.describe(tracer, values), ims.describe(tracer, values)];
    this.uses = parts.flatMap(({ uses }) => uses);
    this.outcomes = new Map(parts.flatMap(({ outcomes }) => [...outcomes]));
    this.changes = new Map(parts.flatMap(({ changes }) => [...changes]));
    this.passed = new Map(parts.flatMap(({ passed }) => [...passed]));
    this.faultCodes = parts.flatMap(({ faultCodes }) => faultCodes);
  }

  /** Undefined for an application that uses neither. It adds what the calls show to `values`. */
  static of(
    application: Application,
    { ims: definitions, has_broker }: { readonly ims?: ImsDefinitions; readonly has_broker?: boolean },
    values: ValueLinks,
  ): Middleware | undefined {
    const marks = new Marks();
    const mq = new MqUse(application, marks, isOnline(application), has_broker);
    const ims = new ImsUse(application, marks, definitions, isOnline(application));
    return mq.calls.length > 0 || definitions ? new Middleware(application, mq, ims, marks, values) : undefined;
  }

  model(files: readonly ShapedFile[], moves: Moves): MiddlewareModel {
    const operands = [...this.mq.calls, ...this.ims.calls].flatMap(({ statement }) => statement.operands);
    const areas = operands.flatMap(({ value }) => itemIn(value) ?? []);
    return {
      is_online: isOnline(this.application),
      areas_vary: areas.some((area) => descendants(area).some(({ occurs }) => occurs?.dependingOn)),
      shows_descriptor: this.mq.showsDescriptor(files, moves),
      ...this.ims.schedule,
    };
  }
}
