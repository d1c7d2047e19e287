// The resources of the PCBs that have plain records: a GSAM dataset, and the messages that a program takes or sends.
import type { Hierarchy, Pcb } from '../../contracts/middleware.js';
import type { DataItem } from '../data/data-item.js';
import { behind, descriptionsOf, PLAIN_FILE, shapesOfAreas, textPiece } from '../middleware/area-shapes.js';
import type { FileUse } from '../model/file-uses.js';
import type { Application } from '../program/application.js';

/** The halfword of a GSAM record's length, and a message's LL and ZZ. */
const [LENGTH_SIZE, MESSAGE_PREFIX] = [2, 4];
const DESTINATION = textPiece('DESTINATION', 0, 8);

/** The areas that an application reads or writes through one such PCB. */
export interface RecordTraffic {
  readonly pcb: Pcb;
  readonly dataset: Hierarchy['dataset'];
  readonly isInput: boolean;
  readonly areas: DataItem[];
}

export function ddOfRecords({ pcb, dataset, isInput }: Omit<RecordTraffic, 'areas'>): string {
  if (dataset) return isInput ? dataset.input : dataset.output;
  if (pcb.kind === 'io') return isInput ? 'IMSIN' : 'IMSOUT';
  return pcb.label || pcb.name || 'ALTPCB';
}

export function recordUse(traffic: RecordTraffic, application: Application): FileUse {
  const { pcb, dataset, isInput, areas: items } = traffic;
  const isFixed = dataset !== undefined && !dataset.is_variable;
  const prefix = dataset ? LENGTH_SIZE : MESSAGE_PREFIX;
  const offset = isFixed ? 0 : prefix;
  const header = pcb.kind === 'alternate' ? [DESTINATION] : [];
  const headerSize = header.length * DESTINATION.size;
  const longest = dataset?.length ?? Math.max(1, ...items.map(({ size }) => size - offset));
  const areas = items.map((item) => ({
    item,
    offset,
    size: isFixed ? longest : Math.min(longest, Math.max(1, item.size - offset)),
  }));
  return {
    file: {
      ...PLAIN_FILE,
      dd: ddOfRecords(traffic),
      organization: dataset ? 'gsam' : 'messages',
      min_length: isFixed ? longest : 1,
      max_length: headerSize + longest,
      variable: !isFixed,
      input: isInput,
      output: !isInput,
    },
    records: isInput ? items.flatMap((item) => descriptionsOf(item, application)) : [],
    keyItems: [],
    shapes(readShapes, writtenShapes) {
      const shapes = shapesOfAreas(areas, isInput ? readShapes : writtenShapes, application);
      const records = shapes.map((shape) => behind(header, shape));
      return isInput ? { forms: records, written: [] } : { forms: [], written: records };
    },
  };
}
