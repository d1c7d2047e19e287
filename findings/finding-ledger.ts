import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding, Judgement, Opinion, StoredFinding } from '../contracts/evidence.js';
import { isOfOrder } from '../contracts/evidence.js';
import type { ProgramModel } from '../contracts/program-model.js';
import { english, reason } from '../contracts/reason.js';
import type { ListedFinding, Status } from '../contracts/results.js';
import { SCHEMA_VERSION } from '../contracts/schema-version.js';
import { SESSION_METADATA, sessionMetadataSchema } from '../contracts/session-metadata.js';
import { readStored } from '../system/read-stored.js';
import { writeAtomically } from '../system/write-atomically.js';
import { isExposed, maskingOf, type Settings, withoutValues } from '../trials/masking/exposed-findings.js';
import { lastNumber, programFolder, storedFindingsOf, storeFinding } from './stored-findings.js';

export interface Identified {
  /** Its entry in `results.json`, with its id and status. */
  readonly listed: ListedFinding;
  /** With the opinions of all four judges. */
  readonly finding: Finding;
}

export interface Settled {
  readonly findings: Identified[];
  readonly fixed: Identified[];
}

interface Subject {
  readonly model: Pick<ProgramModel, 'files' | 'dialect'>;
  readonly spec: Settings;
}

function list(id: string, status: Status, finding: Finding): ListedFinding {
  const { differences, cause, severity, fingerprint, accepted, vanishes_under, trace_id } = finding;
  const [first] = differences as [Finding['differences'][number]];
  const place = cause.origin ?? cause.statement;
  return {
    id,
    class: first.class,
    kind: isOfOrder(finding) ? 'character-order' : first.kind,
    file: first.output === 'return-code' ? null : first.output,
    field: first.field ?? null,
    status,
    severity,
    fingerprint,
    accepted,
    vanishes_under,
    statement: place && `${place.file}:${place.line}`,
    paragraph: place?.paragraph,
    lines: finding.port_lines?.map(({ file, line }) => `${file}:${line}`),
    step: first.step,
    batch: first.batch,
    trace_id,
  };
}

/** The novelty judge. It labels, and never vetoes. */
function novelty(status: Status, before: StoredFinding | undefined, { accepted }: Finding): Opinion {
  const unreported = before?.listed.status === 'fixed' ? 'came-back' : 'reported-never';
  const history = reason(status === 'known' ? 'reported-before' : unreported);
  const reasons = accepted === undefined ? [history] : [history, reason('accepted-because', { why: accepted })];
  return { judge: 'novelty', ruling: accepted === undefined ? status : 'accepted', reasons };
}

type Sign = (now: Finding, before: StoredFinding) => boolean;

/** Pairs each finding with the stored one that it is, by the surest sign first. No stored one is used twice. */
function recognise(findings: readonly Finding[], stored: readonly StoredFinding[]): Map<Finding, StoredFinding> {
  const identityOf = ({ identity, fingerprint }: Finding): string => identity ?? fingerprint;
  // A second defect in the field of an accepted one has the same symptom, and is a new finding all the same.
  const mayBe = (now: Finding, { finding }: StoredFinding): boolean =>
    now.accepted !== undefined || finding.accepted === undefined || finding.identity === undefined;
  const likenesses: Sign[] = [
    (now, before) => identityOf(now) === identityOf(before.finding),
    (now, before) => now.earlier_id === before.listed.id,
    (now, { finding }) => now.merged.includes(identityOf(finding)) || finding.merged.includes(identityOf(now)),
  ];
  const signs: Sign[] = [
    (now, before) => now.fingerprint === before.finding.fingerprint,
    ...likenesses.map(
      (isLike): Sign =>
        (now, before) =>
          mayBe(now, before) && isLike(now, before),
    ),
  ];
  const [pairs, free] = [new Map<Finding, StoredFinding>(), new Set(stored)];
  for (const isSame of signs) {
    for (const finding of findings.filter((each) => !pairs.has(each))) {
      const twin = [...free].find((before) => isSame(finding, before));
      if (twin && free.delete(twin)) pairs.set(finding, twin);
    }
  }
  return pairs;
}

/**
 * Gives findings ids that last from run to run. It writes `findings/` and `debate_logs/`. Make one for each report,
 * before `session_metadata.json` is replaced: a finding is known once that file has listed it, so a report that is cut short
 * and made again says the same.
 */
export class FindingLedger {
  private last: number;
  private readonly shown: ReadonlySet<string>;
  private readonly logs: string;

  constructor(private readonly out: string) {
    this.last = lastNumber(out);
    this.shown = new Set(readStored(join(out, SESSION_METADATA), sessionMetadataSchema)?.findings);
    this.logs = join(out, 'debate_logs');
    rmSync(this.logs, { recursive: true, force: true });
    mkdirSync(this.logs);
  }

  private log(name: string, subject: object, opinions: readonly Opinion[]): void {
    mkdirSync(join(this.logs, name), { recursive: true });
    for (const opinion of opinions) {
      const reasons = opinion.reasons.map(english);
      const text = JSON.stringify({ schema_version: SCHEMA_VERSION, ...subject, ...opinion, reasons }, null, 2);
      writeAtomically(join(this.logs, name, `${opinion.judge}.json`), `${text}\n`);
    }
  }

  /** Call it once for each program or job that has a judgement. */
  settle(program: string, judgement: Judgement, { model, spec }: Subject, trace_id?: string): Settled {
    const masking = maskingOf(spec);
    const stored = storedFindingsOf(this.out, program).map((before) => {
      if (!isExposed(before, spec)) return before;
      const cleared = { ...before, masking, finding: withoutValues(before.finding) };
      storeFinding(this.out, cleared);
      return cleared;
    });
    const twins = recognise(judgement.findings, stored);
    const wasShown = ({ reported, listed }: StoredFinding): boolean => reported || this.shown.has(listed.id);
    const files = model.files.map(({ dd }) => dd);
    const platform = model.dialect?.platform;
    const findings = judgement.findings.map((judged): Identified => {
      const before = twins.get(judged);
      const reported = before !== undefined && before.listed.status !== 'fixed' && wasShown(before);
      const status = reported ? 'known' : 'new';
      const opinions = judged.opinions.toSpliced(-1, 0, novelty(status, before, judged));
      const finding = { ...judged, opinions, trace_id };
      const listed = list(before?.listed.id ?? `defect-${++this.last}`, status, finding);
      storeFinding(this.out, {
        program,
        listed,
        reported,
        files,
        platform,
        masking,
        finding,
      });
      this.log(listed.id, { program, finding: listed.id, trace_id }, opinions);
      return { listed, finding };
    });
    const present = new Set(twins.values());
    const fixed = stored.flatMap((before): Identified[] => {
      const isFixed = before.listed.status === 'fixed' || judgement.mended.includes(before.listed.id);
      if (present.has(before) || !isFixed) return [];
      const listed = { ...before.listed, status: 'fixed' as const };
      if (before.listed.status !== 'fixed') storeFinding(this.out, { ...before, listed });
      return [{ listed, finding: before.finding }];
    });
    for (const [at, { difference, reason: why, opinions }] of judgement.discarded.entries()) {
      const { output, field, kind } = difference;
      const subject = { program, discarded: english(why), output, field, kind };
      this.log(`discarded-${programFolder(program)}-${at + 1}`, subject, opinions);
    }
    return { findings, fixed };
  }
}
