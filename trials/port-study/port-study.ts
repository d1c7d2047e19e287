import { isUtf8 } from 'node:buffer';
import { join, resolve } from 'node:path';
import type { TargetConfig } from '../../contracts/config.js';
import type { Difference } from '../../contracts/evidence.js';
import type { StageContext } from '../../contracts/handler.js';
import type { Trial } from '../../contracts/observation.js';
import type { CobolOutline, JavaCoverage, PortSide } from '../../contracts/port-side.js';
import type { Link } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Reason } from '../../contracts/reason.js';
import { isReason, reason, verbatim } from '../../contracts/reason.js';
import { findJacoco, ProbedClasses, topLevelOf } from '../../java/java-coverage.js';
import { type JavaMember, JavaOutline, simpleName } from '../../java/java-outline.js';
import { JavaToolFailure } from '../../java/java-tool.js';
import { codePage } from '../../records/code-page.js';
import { wordsOf } from '../../records/name-words.js';
import { buildPort } from '../../runners/port/build-port.js';
import type { CoverageProbes } from '../../runners/port/driver.js';
import { findArtifact } from '../../state/artifacts.js';
import { readInput } from '../../system/input-files.js';
import { unlessMissing } from '../../system/system-error.js';
import { findFloats } from './find-floats.js';
import { constantKey, mapParagraphs } from './map-paragraphs.js';
import { PortMembers } from './port-members.js';
import { type ProbeName, Spectrum } from './spectrum.js';
import { textsMatching } from './texts-matching.js';

const MAX_TEXT = 160;
const MAX_SUSPECTS = 40;

/** A Java tool's result, or why it has none. */
async function orReason<T>(code: 'jdk-cannot-parse' | 'jacoco-failed', work: () => Promise<T>): Promise<T | Reason> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof JavaToolFailure) return reason(code, { said: error.reason });
    throw error;
  }
}

/** Learns what it can of a port's own code while cases are put to it. */
export class PortStudy {
  /** How many cases have been made to carry its constants. */
  planted = 0;
  private readonly sources = new Map<string, string[]>();
  private readonly spectrum: Spectrum;
  /** Found again once a case has reached new code. */
  private reachable?: PortMembers;

  /** Where there is no outline or there are no probes, a reason says why. */
  private constructor(
    private readonly spec: ProgramSpec,
    private readonly cobol: CobolOutline | undefined,
    private readonly earlier: PortSide | undefined,
    private readonly outline: JavaOutline | Reason,
    private probed: ProbedClasses | Reason,
    private readonly host?: CoverageProbes,
  ) {
    this.spectrum = new Spectrum(earlier?.probes);
  }

  /** Parses the port, and puts probes into the classes that `host` runs. */
  static async open(
    context: StageContext,
    spec: ProgramSpec,
    target: TargetConfig,
    host?: CoverageProbes,
  ): Promise<PortStudy> {
    const { out } = context;
    const [cobol, earlier] = [findArtifact(context, 'outline'), findArtifact(context, 'port')];
    const without = (why: Reason) => new PortStudy(spec, cobol, earlier, why, why);
    const launch = await buildPort(spec, target, out, join(out, 'cache'));
    if (launch.kind !== 'jvm') return without(reason('port-is-command'));
    const jar = target.jar && launch.classpath[0];
    const outline = await orReason('jdk-cannot-parse', () => JavaOutline.of(spec, target, out, jar));
    if (isReason(outline)) return without(outline);
    if (!outline?.entry) return without(reason('main-source-not-listed'));

    const instrument = (): Reason | Promise<ProbedClasses | Reason> => {
      const jacoco = findJacoco();
      if (target.coverage === false) return reason('coverage-is-off');
      if (jacoco.length === 0) return reason('jacoco-missing');
      if (!host) return reason('port-not-hosted');
      const places = {
        out,
        javaHome: target.java_home && resolve(spec.base, target.java_home),
      };
      return orReason('jacoco-failed', () => ProbedClasses.of(outline, launch.classpath, jacoco, places));
    };
    let probed = await instrument();
    if (!isReason(probed) && probed.namesWithin(new Set([outline.entry])).length === 0)
      probed = reason('jacoco-too-old');
    if (!isReason(probed)) await host?.useProbed(probed.classes);
    return new PortStudy(spec, cobol, earlier, outline, probed, host);
  }

  /** A port that could not be read may use them. */
  get usesFloats(): boolean {
    return this.members.all.length === 0 || this.members.all.some(({ floats }) => floats.length > 0);
  }

  get isMeasuring(): boolean {
    return !isReason(this.probed);
  }

  async stopMeasuring(why: Reason): Promise<void> {
    this.probed = why;
    await this.host?.useProbed(undefined);
  }

  /** Returns whether the trial reached code of the port that none had. */
  note(trial: Trial, differences: readonly Difference[]): boolean {
    // With `batches`, a trial is several runs.
    const runs = trial.target.steps?.flatMap(({ run }) => run ?? []) ?? [trial.target];
    const hits = new Map<string, Buffer>();
    for (const [name, own] of runs.flatMap((run) => [...(this.host?.hits.get(run) ?? [])])) {
      const before = hits.get(name);
      hits.set(name, before ? Buffer.from(own.map((byte, at) => byte | (before[at] ?? 0))) : own);
    }
    const known = this.spectrum.probesRun;
    const isLead = hits.size > 0 && this.spectrum.add(trial, hits, differences);
    if (this.spectrum.probesRun > known) this.reachable = undefined;
    return isLead;
  }

  private probesOf(className: string): (ProbeName & { line: number })[] {
    const lines = isReason(this.probed) ? [] : this.probed.linesOf(className);
    return lines.map((line, index) => ({ className, index, line }));
  }

  /** The places of the loaded classes' probes that have run, or that have not, as lines by top-level type. */
  private linesThat(haveRun: boolean): (member: JavaMember) => boolean {
    const lines = new Map<string, number[]>();
    for (const probe of this.spectrum.classNames.flatMap((name) => this.probesOf(name))) {
      const type = topLevelOf(probe.className);
      if (this.spectrum.hasRun(probe) === haveRun && !lines.get(type)?.push(probe.line)) lines.set(type, [probe.line]);
    }
    return ({ type, line, end_line }) => lines.get(type)?.some((at) => line <= at && at <= end_line) ?? false;
  }

  private get members(): PortMembers {
    const { outline, spectrum } = this;
    this.reachable ??= new PortMembers(
      isReason(outline) ? [] : outline.reachable(spectrum.classNames.map(topLevelOf), this.linesThat(true)),
    );
    return this.reachable;
  }

  /** Every constant in its code. */
  get literals(): string[] {
    return this.members.all.flatMap(({ literals }) => literals.map(({ value }) => value));
  }

  /** What the port compares with: the constants that the COBOL lacks, and those of methods with code not yet reached. */
  constants(cobol: Link): { own: string[]; guarding: string[] } {
    const { members } = this;
    const known = new Set(['', '0', '1', ...[...cobol.numbers, ...cobol.texts].map(constantKey)]);
    const tested = (some: readonly JavaMember[]): string[] => {
      const literals = some.flatMap((member) => members.literalsOf(member)).filter((literal) => literal.tested);
      const values = [...new Set(literals.map(({ value }) => value))];
      return [...new Set([...values, ...values.flatMap(textsMatching)])];
    };
    const hasUnreached = this.linesThat(false);
    return {
      own: tested(members.all).filter((value) => !known.has(constantKey(value))),
      guarding: tested(members.methods.filter(hasUnreached)),
    };
  }

  private textAt = (file: string, line: number): string => {
    if (!this.sources.has(file)) {
      const bytes = unlessMissing(() => readInput(resolve(this.spec.root, file))) ?? Buffer.alloc(0);
      this.sources.set(
        file,
        codePage(isUtf8(bytes) ? 'utf-8' : 'cp932')
          .decode(bytes)
          .split(/\r\n?|\n/),
      );
    }
    return this.sources.get(file)?.[line - 1]?.trim().slice(0, MAX_TEXT) ?? '';
  };

  private async coverage(members: PortMembers): Promise<JavaCoverage | Reason> {
    const { probed, spectrum } = this;
    if (isReason(probed)) return probed;
    if (spectrum.classNames.length === 0) return reason('no-case-hosted');
    const ran = (name: string) => Uint8Array.from(this.probesOf(name), (probe) => Number(spectrum.hasRun(probe)));
    const names = probed.namesWithin(new Set(members.all.map(({ type }) => type)));
    const all = await orReason('jacoco-failed', () => probed.branches(new Map(names.map((name) => [name, ran(name)]))));
    if (isReason(all)) return all;
    const lines = all.flatMap(({ className, line, missed, total }) => {
      const member = members.at(className, line);
      if (!member) return [];
      return [{ file: member.file, line, method: member.name, text: this.textAt(member.file, line), missed, total }];
    });
    const branches = lines.reduce((sum, { total }) => sum + total, 0);
    const unreached = lines.filter(({ missed }) => missed > 0);
    unreached.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
    return { branches, covered: unreached.reduce((sum, { missed }) => sum - missed, branches), unreached };
  }

  /** Ask once the cases have run. */
  async finish(constants: Link): Promise<PortSide> {
    const { members, outline, spectrum, cobol, earlier } = this;
    const { methods } = members;
    const places = new Map<JavaMember | undefined, number>(methods.map((method, at) => [method, at]));
    const methodOf = ({ className, index }: ProbeName): number => {
      const line = isReason(this.probed) ? 0 : (this.probed.linesOf(className)[index] ?? 0);
      return places.get(members.at(className, line, 'method')) ?? -1;
    };
    const wordsIn = (names: readonly string[]): string[] => [...new Set(names.flatMap(wordsOf))];
    const described = methods.map((method) => ({
      ...method,
      words: wordsIn([simpleName(method.name), ...method.names]),
      literals: members.literalsOf(method).map(({ value }) => constantKey(value)),
    }));
    const twins = [...spectrum.twins()].map(
      ([branch, probes]) => [branch, [...new Set(probes.map(methodOf))]] as const,
    );
    const isRead = !isReason(outline);
    const map =
      isRead && cobol && mapParagraphs(cobol.paragraphs, described, new Map(twins), this.spec.target?.paragraphs);
    const symptoms = spectrum.suspicions().map(({ output, field, probes }) => {
      const scored = methods.map((_, method) => ({ method, score: 0, strays: 0 }));
      for (const probe of probes) {
        const own = scored[methodOf(probe)];
        if (own)
          Object.assign(own, { score: Math.max(own.score, probe.score), strays: Math.max(own.strays, probe.strays) });
      }
      const ranked = scored.filter(({ score, strays }) => score + strays > 0);
      ranked.sort((a, b) => b.score + b.strays - a.score - a.strays);
      return { output, field, methods: ranked.slice(0, MAX_SUSPECTS) };
    });
    const coverage = await this.coverage(members);
    return {
      not_analysed: isRead ? undefined : outline,
      methods: described.map(({ name, file, line, end_line, words }) => ({ name, file, line, end_line, words })),
      paragraphs: map ? map.paragraphs : [],
      floats: cobol ? findFloats(members.all, cobol, this.textAt) : [],
      ...(isReason(coverage) ? { not_measured: coverage } : { coverage }),
      constants: { found: this.constants(constants).own.length, cases: (earlier?.constants.cases ?? 0) + this.planted },
      symptoms,
      warnings: [...(isRead ? outline.errors.slice(0, 5).map(verbatim) : []), ...(map ? map.warnings : [])],
      probes: spectrum.toHex(),
    };
  }
}
