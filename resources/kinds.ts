import type { TargetConfig } from '../contracts/config.js';
import type { DataFile } from '../contracts/program-model.js';
import type { Conventions } from '../records/conventions.js';
import type { RecordStyle } from '../records/style.js';
import { CONVERSATION } from './conversation/kind.js';
import { FILE } from './file/kind.js';
import { PARM } from './parm/kind.js';
import { MESSAGES, QUEUE } from './queue/kind.js';
import type { ResourceKind } from './resource-kind.js';
import { GSAM, SEGMENT_TABLE, SEGMENTS } from './segment/kind.js';
import { SYSIN } from './sysin/kind.js';
import { TABLE } from './table/kind.js';

const KINDS: readonly ResourceKind[] = [
  FILE,
  PARM,
  SYSIN,
  TABLE,
  QUEUE,
  MESSAGES,
  SEGMENTS,
  SEGMENT_TABLE,
  GSAM,
  CONVERSATION,
];

const BY_ORGANIZATION = new Map(KINDS.flatMap((kind) => Object.keys(kind.organizations).map((name) => [name, kind])));

type Resource = Pick<DataFile, 'organization'>;

export function kindOf({ organization }: Resource): ResourceKind {
  const kind = BY_ORGANIZATION.get(organization);
  if (!kind) throw new TypeError(`No kind of resource has the organization ${organization}`);
  return kind;
}

export function isSetting(file: Resource | undefined): boolean {
  return file !== undefined && kindOf(file).holds === 'setting';
}

export function isCards(file: Resource | undefined): boolean {
  return file !== undefined && kindOf(file).holds === 'cards';
}

export function isShared(file: Resource | undefined): boolean {
  return file !== undefined && kindOf(file).isShared;
}

export function isTyped(file: Resource | undefined): boolean {
  return file !== undefined && kindOf(file).isTyped;
}

/** Whether both sides report its contents after a run. */
export function isReadBack(file: Pick<DataFile, 'organization' | 'output'> | undefined): boolean {
  return file?.output === true || isShared(file);
}

export function conventionsOf(file: DataFile, target: TargetConfig, legacy: RecordStyle): Conventions {
  return kindOf(file).conventions(file, target, legacy);
}
