// The resources of a database that the port keeps as a table for each segment.
import type { SegmentType } from '../../contracts/middleware.js';
import { ddOfSegment, parentKeysSize, parentsOf } from '../../resources/segment/segment-tables.js';
import { behind, PLAIN_FILE, textPiece, withoutStart } from '../middleware/area-shapes.js';
import type { FileUse, ShapesOf } from '../model/file-uses.js';
import { fit, type Shape } from '../model/shape.js';
import type { Application } from '../program/application.js';
import { type DatabaseTraffic, SegmentForms } from './database-use.js';

/** The fields of a parent's key, as columns of its child. They are no part of what the program is given. */
function keyColumns(parent: SegmentType, [form = []]: readonly Shape[], child: Shape): Shape {
  return fit(withoutStart(form, parent.key?.offset ?? 0), parent.key?.size ?? 0).map(({ name, offset, size, type }) => {
    const isTaken = child.some((piece) => piece.name === name);
    return textPiece(isTaken ? `${parent.name}-${name}` : name, offset, size, { type });
  });
}

function tableUse(segment: SegmentType, traffic: DatabaseTraffic, application: Application): FileUse {
  const { hierarchy, read, receipts, isLoaded, isChanged } = traffic;
  const forms = new SegmentForms(traffic, application);
  const withKeys = (shape: Shape, shapesOf: ShapesOf): Shape =>
    parentsOf(hierarchy, segment).reduceRight(
      (rest, parent) => behind(keyColumns(parent, forms.given(parent, shapesOf), rest), rest),
      shape,
    );
  const { key } = segment;
  const start = parentKeysSize(hierarchy, segment);
  return {
    file: {
      ...PLAIN_FILE,
      dd: ddOfSegment(hierarchy, segment),
      organization: 'segment',
      min_length: start + segment.size,
      max_length: start + segment.size,
      variable: false,
      // A key is one stretch, so it takes in any bytes that lie before the segment's own.
      keys:
        key && !key.duplicates
          ? [{ name: segment.name, offset: 0, size: start + key.offset + key.size, duplicates: false }]
          : [],
      input: !isLoaded,
      output: isChanged,
      hierarchy,
    },
    records: [],
    keyItems: [],
    receipts: new Map(
      [...receipts].filter(([, item]) => read.some((one) => one.segment === segment && one.item === item)),
    ),
    shapes(readShapes, writtenShapes) {
      const given = forms.given(segment, readShapes).map((shape) => withKeys(shape, readShapes));
      const written = forms.written(segment, writtenShapes).map((shape) => withKeys(shape, readShapes));
      const unwritten = isLoaded && written.length === 0 ? given : [];
      return { forms: isLoaded ? [] : given, written: [...written, ...unwritten], needsNoViews: given.length === 1 };
    },
  };
}

export function segmentTableUses(traffic: DatabaseTraffic, application: Application): FileUse[] {
  const { segments, tables } = traffic.hierarchy;
  return segments
    .filter(({ name }) => tables?.includes(name))
    .map((segment) => tableUse(segment, traffic, application));
}
