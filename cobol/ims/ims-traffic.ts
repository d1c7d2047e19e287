import type { Hierarchy, Pcb, SegmentType } from '../../contracts/middleware.js';
import { ddOfSegment } from '../../resources/segment/segment-tables.js';
import { itemsAt } from '../middleware/byte-range.js';
import type { Statement } from '../procedure/tree.js';
import type { DatabaseTraffic, SegmentArea } from './database-use.js';
import { type Level, mayBe, type Request } from './dli-call.js';
import { ddOfRecords, type RecordTraffic } from './record-uses.js';

const GETS = /^GH?(U|N|NP)$/;
const CHANGES = /^(ISRT|REPL|DLET)$/;

/** Gathers what the calls of an application do with each database, dataset and queue of messages. */
export class ImsTraffic {
  readonly databases = new Map<string, DatabaseTraffic>();
  readonly records = new Map<string, RecordTraffic>();
  /** The resources that each call may change. */
  readonly changed = new Map<Statement, Set<string>>();
  /** The segments that a DLET may be meant for. */
  readonly deleted = new Set<SegmentType>();

  constructor(private readonly hierarchies: readonly Hierarchy[]) {}

  add(statement: Statement, request: Request, pcb: Pcb): void {
    const hierarchy = this.hierarchies.find(({ name }) => name === pcb.name);
    if (pcb.kind !== 'database')
      this.addRecords(statement, request, pcb, pcb.kind === 'gsam' ? hierarchy?.dataset : undefined);
    else if (hierarchy && pcb.is_modelled) this.addSegments(statement, request, pcb, hierarchy);
  }

  private noteChange(statement: Statement, dd: string): void {
    this.changed.set(statement, (this.changed.get(statement) ?? new Set<string>()).add(dd));
  }

  private addRecords(statement: Statement, request: Request, pcb: Pcb, dataset: Hierarchy['dataset']): void {
    const isWritten = pcb.kind === 'gsam' && pcb.options.includes('L');
    const reads = mayBe(request, /^G[UN]$/) && pcb.kind !== 'alternate' && !isWritten;
    const writes = mayBe(request, /^(ISRT|PURG)$/) && (pcb.kind !== 'gsam' || isWritten);
    // GN brings a further segment of a message, which no case has.
    const isFurther = pcb.kind === 'io' && !mayBe(request, /^GU$/);
    for (const isInput of [true, false].filter((input) => (input ? reads && !isFurther : writes))) {
      const dd = ddOfRecords({ pcb, dataset, isInput });
      const own = this.records.get(dd) ?? { pcb, dataset, isInput, areas: [] };
      if (!request.area) continue;
      this.records.set(dd, own);
      own.areas.push(request.area);
      if (!isInput) this.noteChange(statement, dd);
    }
  }

  /** Where each segment lies in the areas of a request. Those of a path follow one another in a call's one area. */
  private areasOf({ levels, area }: Request, seen: readonly SegmentType[]): SegmentArea[] {
    const areas: SegmentArea[] = [];
    const unnamed: Level = { segments: [], mayBeQualified: false, qualifications: [], isInPath: true };
    let offset = 0;
    for (const level of levels.length > 0 ? levels : [unnamed]) {
      const item = level.area ?? (level.isInPath || level === levels.at(-1) ? area : undefined);
      const named = level.segments.filter((segment) => seen.includes(segment));
      const start = level.area ? 0 : offset;
      for (const segment of named.length > 0 ? named : seen) {
        const room = (item?.size ?? 0) - start;
        const isGuess = named.length !== 1;
        const fits = room >= segment.size || segment.is_variable || !isGuess;
        if (item && room > 0 && fits)
          areas.push({ item, offset: start, size: Math.min(room, segment.size), segment, isGuess });
      }
      if (item && !level.area) offset += named[0]?.size ?? 0;
    }
    return areas;
  }

  private addSegments(statement: Statement, request: Request, pcb: Pcb, hierarchy: Hierarchy): void {
    const empty = {
      hierarchy,
      read: [],
      written: [],
      receipts: new Map(),
      sought: [],
      isLoaded: true,
      isChanged: false,
    };
    const own: DatabaseTraffic = this.databases.get(hierarchy.name) ?? empty;
    this.databases.set(hierarchy.name, own);
    own.isLoaded &&= pcb.options.includes('L');
    const seen = hierarchy.segments.filter(({ name }) => pcb.segments[name]);
    const areas = this.areasOf(request, seen);
    if (mayBe(request, GETS)) {
      own.read.push(...areas);
      if (areas[0]) own.receipts.set(statement, areas[0].item);
    }
    // REPL and DLET name no segment, but most often pass the area that a get has filled with one.
    const likely = areas.filter((area) => !area.isGuess || this.isFilledWith(own, area));
    if (mayBe(request, CHANGES)) {
      own.isChanged = true;
      const tables = (likely.length > 0 ? likely : areas).map(({ segment }) => ddOfSegment(hierarchy, segment));
      for (const dd of hierarchy.tables ? tables : [hierarchy.name]) this.noteChange(statement, dd);
    }
    if (mayBe(request, /^(ISRT|REPL)$/)) own.written.push(...(likely.length > 0 ? likely : areas));
    if (mayBe(request, /^DLET$/))
      for (const segment of likely.length > 0 ? likely.map((area) => area.segment) : seen) this.deleted.add(segment);
    for (const { segments, qualifications } of request.levels)
      for (const segment of segments)
        own.sought.push(...qualifications.map(({ field, value }) => ({ segment, field, items: itemsAt(value) })));
  }

  private isFilledWith({ read }: DatabaseTraffic, { item, segment }: SegmentArea): boolean {
    return read.some((area) => area.item === item && area.segment === segment);
  }

  /** A PCB with the names of the resources that the program uses through it. */
  wired(pcb: Pcb): Pcb {
    const dataset = pcb.kind === 'gsam' ? this.hierarchies.find(({ name }) => name === pcb.name)?.dataset : undefined;
    const [input, output] = [true, false].map((isInput) => {
      const dd = ddOfRecords({ pcb, dataset, isInput });
      return pcb.kind !== 'database' && this.records.get(dd)?.isInput === isInput ? dd : undefined;
    });
    return { ...pcb, input, output, is_variable: dataset?.is_variable };
  }
}
