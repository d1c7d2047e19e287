import { type OnlineFacts, type OnlineModel, REPLIES, REQUESTS, type ScreenMap } from '../../contracts/online.js';
import { type ShapedFile, shapeFiles } from '../model/describe-files.js';
import { type FileUse, PLAIN } from '../model/file-uses.js';
import { eachOnce, type ShapeContext } from '../model/record-shapes.js';
import { fit, type Shape, sizeOf } from '../model/shape.js';
import { Stores } from '../model/stores.js';
import type { ValueLinks } from '../model/value-links.js';
import { printWord } from '../probes/print-tokens.js';
import type { Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application, Member } from '../program/application.js';
import { type CallArea, callAreas, channelOf, commareaRecords } from './call-areas.js';
import { commandsIn, isTranslated } from './commands.js';
import { CHANGING, namedUses, OnlineFiles } from './online-files.js';
import { counterUse, type QueueUse, queueUses } from './online-queues.js';
import { inRow, OUTCOME, ScreenRecords } from './screen-records.js';

export interface OnlineSetting {
  readonly facts: OnlineFacts;
  /** Those of its map sets, used or not. */
  readonly maps: readonly ScreenMap[];
}

const MAX_FORMS = 48;
const MADE_UP_FIELDS = /^EIB(TASKN|TRMID)$/;

function usesTerminal({ statements }: Application, main: Member): boolean {
  const returns = commandsIn(statements, 'RETURN').some(({ cics }) => cics.options.has('TRANSID'));
  if (returns || commandsIn(statements, 'SEND MAP', 'RECEIVE MAP').length > 0) return true;
  // A program that is linked to may still have a line for a terminal.
  const writesLines = commandsIn(statements, 'SEND', 'SEND TEXT', 'SEND CONTROL', 'RECEIVE').length > 0;
  return writesLines && commareaRecords(main).length === 0;
}

/** The commands of an application: its requests and replies, and the files and queues that its cases have. */
export class OnlineApplication {
  readonly files: OnlineFiles;
  readonly hasTerminal: boolean;
  readonly areas: readonly CallArea[];
  readonly facts: OnlineFacts;
  private readonly queues: readonly QueueUse[];
  private readonly maps: readonly ScreenMap[];
  private readonly stores: Stores;

  constructor(
    private readonly application: Application,
    private readonly main: Member,
    { facts, maps }: OnlineSetting,
    private readonly context: ShapeContext,
  ) {
    const used = new Set(namedUses(application, 'MAP', 'SEND MAP', 'RECEIVE MAP').map(({ name }) => name));
    this.facts = facts;
    this.maps = maps.filter(({ name }) => used.has(name));
    this.files = new OnlineFiles(application, facts.files, context.moves);
    this.queues = queueUses(application, facts);
    this.hasTerminal = usesTerminal(application, main);
    this.areas = this.hasTerminal ? [] : callAreas(application, main);
    this.stores = new Stores(context.moves);
  }

  /** A RIDFLD takes the values that its key does, and decides which record is found. */
  link(values: ValueLinks): void {
    for (const [ridfld, key] of this.files.keyPairs) values.join(key, ridfld);
  }

  private conversation(requests: readonly Shape[], replies: readonly Shape[]): ShapedFile[] {
    const shaped = (dd: string, shapes: readonly Shape[]): FileUse => {
      const size = sizeOf(shapes[0] ?? []);
      const input = dd === REQUESTS;
      const file = {
        ...PLAIN,
        dd,
        organization: dd.toLowerCase(),
        min_length: size,
        max_length: size,
        variable: false,
        input,
        output: !input,
      };
      const records = input ? this.areas.flatMap((area) => area.records) : [];
      return { file, records, keyItems: [], hasFixedPlaces: !input || this.areas.length > 1 };
    };
    const { stores } = this;
    return [
      { ...shaped(REQUESTS, requests), forms: requests, written: [], stores },
      { ...shaped(REPLIES, replies), forms: [], written: replies, stores },
    ];
  }

  private calls(): ShapedFile[] {
    const uses = this.areas.map(({ size, records }): FileUse => {
      const file = {
        ...PLAIN,
        dd: REQUESTS,
        organization: 'requests',
        min_length: size,
        max_length: size,
        variable: false,
      };
      return { file, records, keyItems: [] };
    });
    const forms = shapeFiles(uses, this.context).map((area) => area.forms);
    const given = forms.filter((_, at) => this.areas[at]?.is_given);
    // A request with nothing in it is still a record.
    const requests = given.length > 0 ? eachOnce(given, MAX_FORMS).map(inRow) : [fit([], 1)];
    return this.conversation(requests, eachOnce([...forms, [[OUTCOME]]], MAX_FORMS).map(inRow));
  }

  /** The requests come first. */
  shapedFiles(): ShapedFile[] {
    const { application, stores } = this;
    const screens = this.hasTerminal ? new ScreenRecords(application, this.maps, stores) : undefined;
    const counters = counterUse(application);
    return [
      ...(screens ? this.conversation([screens.request], [screens.reply]) : this.calls()),
      ...shapeFiles([...this.files.uses, ...this.queues.map(({ use }) => use)], this.context),
      ...(counters ? [{ ...counters.use, forms: [counters.shape], written: [], stores }] : []),
    ];
  }

  /** The resource that each command changes, where its name is certain. */
  get changes(): Map<Statement, string> {
    const ddOf = (name: string): string => this.facts.files[name]?.dd ?? name;
    const files = namedUses(this.application, 'FILE', ...CHANGING).map(
      ({ name, command }) => [command, ddOf(name)] as const,
    );
    const queues = this.queues.flatMap(({ queue, uses }) =>
      uses
        .filter(({ command }) => /^(WRITEQ|START)/.test(command.cics.name))
        .map(({ command }) => [command, queue.dd] as const),
    );
    const all = [...files, ...queues];
    return new Map(all.filter(([command]) => all.filter(([other]) => other === command).length === 1));
  }

  get model(): OnlineModel {
    const { members, statements } = this.application;
    const { transaction, transactions, left_out, capitals } = this.facts;
    const references = statements.flatMap(expressionsOf).flatMap(referencesIn);
    return {
      transaction,
      transactions,
      left_out,
      capitals,
      has_terminal: this.hasTerminal,
      reads_made_up: references.some(({ item }) => MADE_UP_FIELDS.test(item?.name ?? '')),
      reads_storage_queues: commandsIn(statements, 'READQ TS').length > 0,
      programs: members
        .filter(({ program }) => !program.parent)
        .map(({ program }) => ({ name: printWord(program.name), takes_eib: isTranslated(program) })),
      files: this.files.names,
      queues: this.queues.map(({ queue }) => queue),
      areas: this.areas.map(({ records: _, ...area }) => area),
      channel: channelOf(this.main),
      maps: this.maps.map(({ name, mapset, width, resets_tags, fields }) => ({
        name,
        mapset,
        width,
        resets_tags,
        fields,
      })),
    };
  }
}
