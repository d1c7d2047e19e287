import { reason } from '../../contracts/reason.js';
import { FILE } from '../file/kind.js';
import { QUEUE } from '../queue/kind.js';
import type { ResourceKind } from '../resource-kind.js';
import { inHierarchicOrder } from './hierarchic-order.js';
import { firstLayouts, NAME_SIZE } from './segment-layouts.js';
import { concatenatedKey, segmentOf } from './segment-tables.js';

const MISSING = 35;
/** How much likelier a new record is to be of a segment that the program decides on. */
const DECIDING_WEIGHT = 3;

const describeFault: ResourceKind['describeFault'] = ({ dd }, status) =>
  reason(status === MISSING ? 'database-cannot-be-opened' : 'database-cannot-be-written', { dd });

/** A database of IMS. Each record is a segment after its name, and they come in hierarchic order. */
export const SEGMENTS: ResourceKind = {
  ...FILE,
  organizations: { hierarchy: 34 },
  isFoundByName: true,
  startsEmpty: true,
  conventions: QUEUE.conventions,

  uniqueKeys: () => [],
  areaStart: () => NAME_SIZE,
  arrange: inHierarchicOrder,
  startingForms: (file) =>
    firstLayouts(file).flatMap((layout) => {
      const decides = layout?.fields.some((field) => field.decides);
      return layout ? Array<number>(decides ? DECIDING_WEIGHT : 1).fill(layout.form) : [];
    }),

  describeFault,
  describe: () => 'an IMS database, a record a segment, each after its parent',
};

/** The segments of one type, where the port keeps a table for each. */
export const SEGMENT_TABLE: ResourceKind = {
  ...FILE,
  organizations: { segment: 36 },
  isFoundByName: true,
  startsEmpty: true,

  uniqueKeys: (file) => [concatenatedKey(file)].filter((parts) => parts !== undefined),
  areaStart: (file) => file.max_length - (segmentOf(file)?.size ?? 0),
  fault: () => undefined,
  describe: () => 'the segments of one type in an IMS database, each after the keys of its parents',
};

/** A sequential dataset that the program reads or writes through DL/I. */
export const GSAM: ResourceKind = {
  ...FILE,
  organizations: { gsam: 35 },
  areaStart: () => 0,
  describeFault,
  describe: () => 'sequential file',
};
