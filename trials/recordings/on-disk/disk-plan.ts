import type { DataFile } from '../../../contracts/program-model.js';
import { fileSettings, recordFraming } from '../../../records/conventions.js';
import { conventionsOf } from '../../../resources/kinds.js';
import type { ProgramSides } from '../../../runners/sides.js';
import type { RecordedInputs, Recording } from '../recorded-inputs.js';

/** Whether both sides can read and write a file a record at a time, and the results be compared so. */
function canStream(file: DataFile, { spec, style }: Recording): boolean {
  const target = spec.target ?? {};
  const isSequential = file.organization === 'sequential' || file.organization === 'line-sequential';
  if (!isSequential || file.dd === 'SYSIN') return false;
  const { mapping, resultFraming } = conventionsOf(file, target, style);
  const isMoved = file.input && file.output && fileSettings(target, file.dd).result !== undefined;
  const isPrintedAsRecords = file.print && recordFraming(resultFraming) !== 'lines';
  return !mapping && !isMoved && !isPrintedAsRecords;
}

/** The places of the files that a whole run keeps on disk. Undefined if the recording cannot be run so. */
export function filesForDisk(
  recording: Recording,
  inputs: Pick<RecordedInputs, 'isSliced'>,
  { legacy, port }: ProgramSides,
): number[] | undefined {
  const { model, spec } = recording;
  const hasWay = legacy.runMode === 'hosted' && (!port || port.takesFilesOnDisk) && !model.database && !spec.alone;
  // A keyed output is bounded by the memory of the host, and is most often a master file that is small enough.
  const needsDisk = (file: DataFile, index: number): boolean =>
    inputs.isSliced(index) || (file.output && !file.keyed && file.keys.length === 0);
  const isServed = model.files.every((file, index) => canStream(file, recording) || !needsDisk(file, index));
  return hasWay && isServed
    ? model.files.flatMap((file, index) => (canStream(file, recording) ? [index] : []))
    : undefined;
}
