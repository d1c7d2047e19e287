// The set-up of MQ and IMS, as cobol-host/unit-of-work.c, mq-queues.c and dli-setup.c read it.

import { spellParts } from '../../cobol/mainframe/order-marker.js';
import {
  type Hierarchy,
  type Pcb,
  pcbSchema,
  queueSchema,
  type SegmentType,
  segmentTypeSchema,
} from '../../contracts/middleware.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import { type OrderDialect, partsOf } from '../../records/collation.js';
import { firstLayouts, NAME_SIZE } from '../../resources/segment/segment-layouts.js';
import { ddOfSegment, parentKeysSize } from '../../resources/segment/segment-tables.js';
import type { WireWriter } from '../wire.js';

const RANDOMISED = ['HDAM', 'PHDAM', 'DEDB'];

function text(value: string): Buffer {
  return Buffer.from(value, 'latin1');
}

function writeQueues(wire: WireWriter, files: readonly DataFile[]): void {
  wire.word(files.filter(({ queue }) => queue).length);
  for (const [index, { queue, input }] of files.entries()) {
    if (!queue) continue;
    wire.word(index).bytes(text(queue.name));
    wire.word(queueSchema.shape.naming.options.indexOf(queue.naming)).word(input);
  }
}

/** The file that holds a segment, the layout by which its keys are ordered, and where its data start in a record. */
function placeOf(hierarchy: Hierarchy, segment: SegmentType, files: readonly DataFile[]) {
  const dd = hierarchy.tables ? ddOfSegment(hierarchy, segment) : hierarchy.name;
  const index = files.findIndex((one) => one.dd === dd && one.hierarchy);
  const file = files[index];
  if (!hierarchy.tables)
    return { index, layout: file && firstLayouts(file)[hierarchy.segments.indexOf(segment)], start: NAME_SIZE };
  return { index, layout: file?.layouts[0] ?? file?.written_layouts[0], start: parentKeysSize(hierarchy, segment) };
}

function writeSegments(wire: WireWriter, hierarchy: Hierarchy, files: readonly DataFile[], order: OrderDialect): void {
  wire.word(hierarchy.segments.length);
  for (const segment of hierarchy.segments) {
    const { name, parent, size, is_variable, is_logical, rule, key, fields } = segment;
    const { index, layout, start } = placeOf(hierarchy, segment, files);
    wire.word(index).word(start);
    wire.bytes(text(name)).word(parent).word(size).word(is_variable).word(is_logical);
    wire.word(segmentTypeSchema.shape.rule.options.indexOf(rule));
    for (const value of [key?.offset, key?.size, key?.duplicates]) wire.word(value ?? 0);
    wire.word(fields.length);
    for (const field of fields) wire.bytes(text(field.name)).word(field.offset).word(field.size);
    const parts = partsOf(layout?.fields.filter(({ offset }) => offset >= start) ?? [], order);
    wire.bytes(text(spellParts(parts.map((part) => ({ ...part, offset: part.offset - start })))));
  }
}

function writePcb(wire: WireWriter, pcb: Pcb, files: readonly DataFile[], databases: readonly Hierarchy[]): void {
  wire.word(pcbSchema.shape.kind.options.indexOf(pcb.kind)).word(pcb.is_modelled).word(pcb.is_listed);
  wire.word(pcb.is_variable ?? false);
  for (const value of [pcb.label, pcb.name, pcb.options]) wire.bytes(text(value));
  for (const name of [pcb.input, pcb.output]) wire.word(files.findIndex(({ dd }) => dd === name));
  const database = pcb.kind === 'database' ? databases.findIndex(({ name }) => name === pcb.name) : -1;
  wire.word(database);
  for (const { name } of databases[database]?.segments ?? []) wire.bytes(text(pcb.segments[name] ?? ''));
}

export function writeMiddleware(
  wire: WireWriter,
  { files, middleware }: Pick<ProgramModel, 'files' | 'middleware'>,
  order: OrderDialect,
): void {
  const { is_online = false, areas_vary = false, shows_descriptor = false } = middleware ?? {};
  const { passes_io_pcb = false, psbs = [] } = middleware ?? {};
  wire.word(is_online).word(areas_vary).word(shows_descriptor);
  writeQueues(wire, files);
  // Under CICS, the program schedules its PSB itself.
  wire.word(psbs.length > 0 && !is_online).word(passes_io_pcb);
  const databases = [
    ...new Map(files.flatMap(({ hierarchy }) => (hierarchy ? [[hierarchy.name, hierarchy]] : []))).values(),
  ];
  wire.word(databases.length);
  for (const hierarchy of databases) {
    wire.bytes(text(hierarchy.name)).word(RANDOMISED.includes(hierarchy.access));
    wire.word(hierarchy.tables !== undefined);
    writeSegments(wire, hierarchy, files, order);
  }
  wire.word(psbs.length);
  for (const { name, pcbs } of psbs) {
    wire.bytes(text(name)).word(pcbs.length);
    for (const pcb of pcbs) writePcb(wire, pcb, files, databases);
  }
}
