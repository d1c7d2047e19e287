// What the steps of a job say of the records in each dataset, passed on through every utility that copies them.

import type { JobStep } from '../../contracts/job.js';
import type { DataFile, Job } from '../../contracts/program-model.js';
import { isCards } from '../../resources/kinds.js';
import type { Copy } from '../sort/reformat.js';
import { reversed } from '../utilities/sort-flow.js';
import type { Utility } from '../utilities/utility.js';
import { type Claim, claimOf } from './describe-bytes.js';

type StepDd = JobStep['dds'][number];

/** A dataset from one step that replaces its records to the next. */
interface Version {
  readonly claims: Claim[];
  /** Those that share bytes with it. The copies lead from them to it. */
  readonly neighbours: { readonly version: Version; readonly copies: readonly Copy[] }[];
}

function claimsOfFile(file: DataFile, { reads, writes }: StepDd, length: number): Claim[] {
  const isText = file.print || isCards(file);
  if (isText) return [{ offset: 0, size: Math.max(length, file.max_length), holds: 'text' }];
  const layouts = [...(reads ? file.layouts : []), ...(writes ? file.written_layouts : [])];
  return layouts
    .flatMap(({ fields }) => fields)
    .filter(({ name, type, constant }) => name !== 'FILLER' || type.kind !== 'text' || constant !== undefined)
    .map(claimOf);
}

/** A piece of a packed number is no number, and a piece of a zoned one is text. */
const WHEN_CUT: Partial<Record<Claim['holds'], Claim['holds']>> = {
  packed: 'binary',
  'leading-sign': 'text',
  'trailing-sign': 'text',
};

function copied(claim: Claim, { from, to, size }: Copy): Claim[] {
  const start = Math.max(claim.offset, from);
  const length = Math.min(claim.offset + claim.size, from + size) - start;
  const holds = length === claim.size ? claim.holds : (WHEN_CUT[claim.holds] ?? claim.holds);
  return length > 0 ? [{ offset: start - from + to, size: length, holds }] : [];
}

function gathered(version: Version, seen: Set<Version>): Claim[] {
  if (seen.has(version)) return [];
  seen.add(version);
  const others = version.neighbours.flatMap(({ version: other, copies }) =>
    gathered(other, seen).flatMap((claim) => copies.flatMap((copy) => copied(claim, copy))),
  );
  const all = [...version.claims, ...others];
  return [...new Map(all.map((claim) => [`${claim.offset} ${claim.size} ${claim.holds}`, claim])).values()];
}

export class DatasetClaims {
  private readonly versions = new Map<StepDd, Version[]>();

  /** `utilities` are by step. */
  constructor(
    private readonly job: Job,
    utilities: readonly (Utility | undefined)[],
  ) {
    const latest = job.datasets.map(({ records, length }): Version => {
      return { claims: records ? [{ offset: 0, size: length, holds: 'text' }] : [], neighbours: [] };
    });
    for (const [index, step] of job.steps.entries()) {
      for (const dd of step.dds) {
        const [use] = dd.uses;
        const isReplaced = use && dd.writes && !dd.reads && use.status !== 'MOD' && !job.datasets[use.dataset]?.key;
        if (isReplaced) latest[use.dataset] = { claims: [], neighbours: [] };
        this.add(
          step,
          dd,
          dd.uses.flatMap(({ dataset }) => latest[dataset] ?? []),
        );
      }
      for (const link of utilities[index]?.links ?? []) this.join(step, link);
    }
  }

  private add({ part = -1 }: JobStep, dd: StepDd, versions: Version[]): void {
    this.versions.set(dd, versions);
    const file = this.job.parts[part]?.model.files[dd.file ?? -1];
    const length = this.job.datasets[dd.uses[0]?.dataset ?? -1]?.length ?? 0;
    for (const claim of file ? claimsOfFile(file, dd, length) : [])
      for (const { claims } of versions) claims.push(claim);
  }

  private under({ dds }: JobStep, name: string): Version[] {
    return dds.filter((dd) => dd.name === name).flatMap((dd) => this.versions.get(dd) ?? []);
  }

  private join(step: JobStep, { from, to, flow }: Utility['links'][number]): void {
    const format = this.job.datasets[step.dds.find(({ name }) => name === from)?.uses[0]?.dataset ?? -1];
    if (!format) return;
    const { copies, fields } = flow(format);
    for (const input of this.under(step, from)) {
      input.claims.push(...fields.flatMap(({ offset, size, holds }) => (holds ? [{ offset, size, holds }] : [])));
      for (const output of this.under(step, to ?? '')) {
        input.neighbours.push({ version: output, copies: reversed(copies) });
        output.neighbours.push({ version: input, copies });
      }
    }
  }

  of(step: JobStep, dd: string): Claim[] {
    return this.under(step, dd).flatMap((version) => gathered(version, new Set()));
  }
}
