import { english, isReason, type Reason, reason } from '../../contracts/reason.js';
import { descendants, type JavaNode, type Place } from '../../java/java-tree.js';
import { traceProbes } from '../../java/trace-probes.js';
import { type Message, ServiceFailure } from '../../search/llm/llm-service.js';
import { type MeteredLlm, TokenCapReached } from '../../search/llm/metered-llm.js';
import { methodAt, statementsOf } from '../port-lines/name-lines.js';
import { type Inquiry, traceEvidence } from '../port-lines/trace-evidence.js';
import { describeFinding, describeJava, fieldsOfCase, INSTRUCTIONS } from './fix-prompt.js';
import type { Mending, Verify } from './mend-by-edits.js';
import { readPatch } from './read-patch.js';
import type { RepairBench } from './repair-bench.js';
import { whySpecialCase } from './special-cases.js';

const MAX_PATCHES = 5;
const LINES_SHOWN = 3;

export interface ModelUse {
  readonly llm: MeteredLlm;
  readonly name: string;
  /** False where a case may have come from a recording, masked or not. */
  readonly showsValues: boolean;
}

/** The methods that hold the likeliest lines, and the fields that they name. */
async function membersToShow(inquiry: Inquiry, named: readonly Place[] | undefined): Promise<JavaNode[]> {
  const { lab } = inquiry;
  const sites = named ? undefined : await lab.load(traceProbes(lab.nodes));
  const lines = named ?? (sites && (await traceEvidence(inquiry, sites)))?.evidence.ranked() ?? [];
  const fields = lab.nodes.filter(({ kind, holder }) => kind === 'VARIABLE' && holder !== 'local');
  const members = lines.slice(0, LINES_SHOWN).flatMap(({ file, line }) => {
    const source = lab.sources.find((one) => one.file === file);
    const isOnLine = (field: JavaNode): boolean => field.source === source && source.lineAt(field.start) === line;
    return (source && methodAt(source, line)) ?? fields.filter(isOnLine);
  });
  const symbols = new Set(members.flatMap(descendants).map(({ symbol }) => symbol));
  return [...fields.filter(({ symbol }) => symbols.has(symbol)), ...members];
}

/** Asks a language model for patches until one passes. What it is told of a failure holds no value of any field. */
export class ModelMender<Passed> {
  private members: JavaNode[] = [];
  private readonly values: string[] = [];

  constructor(
    private readonly bench: RepairBench,
    private readonly model: ModelUse,
    private readonly verify: Verify<Passed>,
  ) {}

  private async request(): Promise<string | Reason> {
    const { bench } = this;
    const { model, spec, sources } = bench.setting;
    const described: string[] = [];
    for (const open of bench.findings) {
      const inquiry = await bench.inquire(open, new Map());
      if (isReason(inquiry)) return inquiry;
      const { finding } = open;
      // One that only an earlier patch had.
      if (!inquiry.target.showsIn(inquiry.own)) continue;
      const fields = fieldsOfCase(finding, model, spec);
      const outputs = finding.differences.flatMap(({ expected, actual }) => [expected, actual]);
      this.values.push(...fields.map(({ value }) => value), ...outputs);
      this.members = [...new Set([...this.members, ...(await membersToShow(inquiry, finding.port_lines))])];
      described.push(describeFinding(finding, statementsOf(sources), this.model.showsValues ? fields : undefined));
    }
    if (this.members.length === 0) return reason('fix-needs-sources');
    return [...described, describeJava(this.members)].join('\n');
  }

  private async judge(reply: string): Promise<Mending<Passed>> {
    const { bench, members, values } = this;
    const texts = readPatch(reply, members);
    if (!texts) return { why: reason('fix-is-no-patch') };
    const originalOf = (file: string): string => members.find(({ source }) => source.file === file)?.source.text ?? '';
    const { constants } = bench.setting.model;
    const special = [...texts].map(([file, text]) => whySpecialCase(originalOf(file), text, constants, values));
    const why = special.find(Boolean) ?? (await bench.whyWrong(texts));
    if (why) return { why };
    const verified = await this.verify(texts);
    if ('findings' in verified) await bench.learn(verified.findings);
    return verified;
  }

  async mend(): Promise<Mending<Passed>> {
    const request = await this.request();
    if (isReason(request)) return { why: request };
    const { llm, name } = this.model;
    const messages: Message[] = [
      { role: 'system', content: INSTRUCTIONS },
      { role: 'user', content: request },
    ];
    try {
      for (let count = 1; ; count += 1) {
        const { text } = await llm.ask(messages);
        const judged = await this.judge(text);
        if ('passed' in judged || judged.why.code === 'fix-not-checked') return judged;
        // Kept replies would make every later run fail in the same way.
        llm.forget(messages);
        if (count === MAX_PATCHES) return { why: reason('fix-model-failed', { count, model: name, why: judged.why }) };
        const content = `${english(judged.why)}. Give another patch of the Java as it was first shown, in the same JSON.`;
        messages.push({ role: 'assistant', content: text }, { role: 'user', content });
      }
    } catch (error) {
      if (error instanceof TokenCapReached) return { why: reason('fix-token-cap') };
      if (error instanceof ServiceFailure) return { why: error.reason };
      throw error;
    }
  }
}
