import { SPELLING_KINDS } from '../../compare/symptoms.js';
import type { Difference } from '../../contracts/evidence.js';
import type { ProbedRun } from '../../contracts/feedback.js';
import type { Mutant } from '../../contracts/mutant.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import { english, reason } from '../../contracts/reason.js';
import type { DecisionTaken, RootCause, SourceStatement } from '../../contracts/root-cause.js';
import type { TracedStatement } from '../../contracts/traced-statement.js';
import { findOutput } from './find-output.js';
import { copied, isInput, type Store, ValueFollower } from './follow-value.js';
import { type Decision, readSteps, type Step } from './steps.js';

const MAX_DECISIONS = 6;
const MAX_CHOICES = 200;

/** Where one difference comes from in the run of a case. */
export interface Lineage {
  readonly output: Step;
  readonly chain: readonly Store[];
  /** The step that last stored the field by itself. */
  readonly writer: Step;
  /** The step that worked its value out, or else the writer. */
  readonly origin: Step;
  /** The decisions after that which could have stored another value, and did not. */
  readonly passed: readonly Decision[];
  /** The one of them that would have stored just what the port has. */
  readonly culprit?: Decision;
  /** The steps that its value rests on, and those with the decisions that let them run. */
  readonly data: ReadonlySet<Step>;
  readonly all: ReadonlySet<Step>;
}

const isCarrier = (step: Step): boolean =>
  copied(step) !== undefined || isInput(step) || step.statement.source.verb === 'RETURN';

/** A decision on the data, as against one that only keeps a loop going or asks how a READ went. */
function isChoice({ step }: Decision): boolean {
  return ['IF', 'EVALUATE', 'SEARCH', 'GO'].includes(step.statement.source.verb) || step.statement.has_size_error;
}

/** Whether what went wrong at one difference would also have changed the other. */
export function restsOn(later: Lineage, earlier: Lineage): boolean {
  return later.all.has(earlier.origin) && !isCarrier(earlier.origin);
}

/** Whether two values were worked out from one, or by one choice. */
export function areSiblings(a: Lineage, b: Lineage): boolean {
  const choice = ({ origin }: Lineage): Step | undefined => origin.under.findLast(isChoice)?.step;
  const isSet = (lineage: Lineage): boolean => !lineage.origin.values.some(({ operand }) => operand.use === 'reads');
  const isWorkedOut = (step: Step): boolean => !isCarrier(step) && step.statement.source.verb !== 'INITIALIZE';
  const chosenAlike = choice(a) !== undefined && choice(a) === choice(b) && (isSet(a) || isSet(b));
  return chosenAlike || [...a.data].some((step) => b.data.has(step) && isWorkedOut(step));
}

/** The run of one program on one case, statement by statement. */
export class TracedCase {
  readonly steps: readonly Step[];
  private readonly follower: ValueFollower;

  constructor(
    private readonly model: Pick<ProgramModel, 'files' | 'branches' | 'online'>,
    private readonly statements: readonly TracedStatement[],
    private readonly run: ProbedRun,
  ) {
    this.steps = readSteps(statements, run.events);
    this.follower = new ValueFollower(this.steps);
  }

  lineageOf(difference: Difference): Lineage | undefined {
    const found = findOutput(this.steps, this.model, this.run, difference);
    if (!found) return undefined;
    const { step, stretch = { address: 0, bytes: Buffer.alloc(0) } } = found;
    const chain = this.follower.chain({ step, stretch });
    const own = chain.filter((store) => !isInput(store.step));
    const size = difference.span?.size ?? Number.POSITIVE_INFINITY;
    const isOwn = (store: Store): boolean => store.receiver.bytes.length <= size || !isCarrier(store.step);
    const writer = (own.find(isOwn) ?? own.at(-1))?.step ?? step;
    const worked = SPELLING_KINDS.includes(difference.kind) ? undefined : own.find((store) => !isCarrier(store.step));
    const origin = worked?.step ?? writer;
    const [data, all] = [false, true].map((decisions) => this.follower.slice([{ step, stretch }], decisions));
    const passed = this.passedOver(worked ?? own.find(isOwn), step, difference);
    return { output: step, chain, writer, origin, ...passed, data: data ?? new Set(), all: all ?? new Set() };
  }

  private passedOver(
    store: Store | undefined,
    until: Step,
    difference: Difference,
  ): Pick<Lineage, 'passed' | 'culprit'> {
    const later = store ? this.steps.slice(store.step.at + 1, until.at) : [];
    const around = (isRival: (statement: TracedStatement) => boolean): Decision[] => {
      const parents = new Set(this.statements.filter(isRival).map(({ parent = -1 }) => this.statements[parent]));
      return later.flatMap(({ statement, taken }) => (taken && parents.has(statement) ? [taken] : []));
    };
    const { actual, bytes, span } = difference;
    const spellings = [actual, span && bytes?.actual?.toString('latin1', span.first, span.first + 1)];
    const [culprit] = spellings.flatMap((text) => around(({ source }) => source.text.startsWith(`MOVE '${text}' `)));
    const name = store?.receiver.operand.name;
    const stores = ({ operands }: TracedStatement): boolean =>
      operands.some((operand) => operand.name === name && (operand.use === 'writes' || operand.use === 'changes'));
    return { culprit, passed: culprit ? [culprit] : around(stores) };
  }

  /** For what only the port did: the innermost choice that the input had a say in, and the decisions around it. */
  private lastChoice(): readonly Decision[] {
    const restsOnInput = (step: Step): boolean =>
      step.values.some((stretch) => [...this.follower.slice([{ step, stretch }], false)].some(isInput));
    const choices = this.steps.flatMap(({ taken }) => (taken && isChoice(taken) ? [taken] : [])).slice(-MAX_CHOICES);
    const choice = choices
      .sort((a, b) => a.step.under.length - b.step.under.length)
      .findLast(({ step }) => restsOnInput(step));
    return choice ? [...choice.step.under, choice] : [];
  }

  causeOf(lineage: Lineage | undefined, matchingMutant?: Mutant): Omit<RootCause, 'rule'> {
    const shown = (steps: readonly Step[]): SourceStatement[] => [
      ...new Set(steps.flatMap(({ statement }) => (statement.supplied ? [] : [statement.source]))),
    ];
    const stores = lineage?.chain.map(({ step }) => step) ?? [];
    const taken = lineage ? [...lineage.origin.under, ...lineage.writer.under, ...lineage.passed] : this.lastChoice();
    const decisions = [...new Set(taken)]
      .filter(({ step }) => !step.statement.supplied)
      .sort((a, b) => a.step.at - b.step.at)
      .slice(-MAX_DECISIONS);
    const [statement] = shown(
      lineage ? [lineage.writer, ...stores, lineage.output] : decisions.slice(-1).map(({ step }) => step),
    );
    const mutated = this.steps.filter(
      ({ statement: { source } }) => source.file === matchingMutant?.file && source.line === matchingMutant.line,
    );
    const [origin] = shown([...mutated, ...(lineage ? [lineage.culprit?.step ?? lineage.origin] : [])]);
    return {
      statement,
      origin: origin === statement ? undefined : origin,
      chain: shown(lineage ? [lineage.output, ...stores] : []),
      decisions: decisions.map((decision) => ({ ...decision.step.statement.source, ...this.outcomeOf(decision) })),
    };
  }

  private outcomeOf({ step, branch }: Decision): Pick<DecisionTaken, 'outcome' | 'coded_outcome'> {
    const { source, branches } = step.statement;
    if (source.verb === 'IF') return { outcome: String(branch === branches[0]) };
    const { label = '', line = 0 } = this.model.branches[branch] ?? {};
    // The last branch of these is WHEN OTHER or AT END.
    const isArm = ['EVALUATE', 'SEARCH'].includes(source.verb) && branch !== branches.at(-1);
    if (!isArm) return { outcome: label };
    const arm = reason('when-at-line', { line });
    return { outcome: english(arm), coded_outcome: arm };
  }
}
