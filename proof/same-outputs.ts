// What must hold for the two sides of a path to agree. It asks no less than compare/trial-comparer.ts does.
import { NORMAL_STATUSES, type Outputs } from '../compare/compare-ending.js';
import { Excuses } from '../compare/excuses.js';
import { asThePortHasThem } from '../compare/last-lines.js';
import type { TargetConfig } from '../contracts/config.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type Conventions, fileSettings } from '../records/conventions.js';
import type { Dataset } from './cobol/open-file.js';
import type { CobolResult, SymbolicCase } from './cobol/run-cobol.js';
import { occursIn, regexOf } from './java/jdk/regex.js';
import { allCells, areEqual, type Text } from './java/text.js';
import type { PortResult } from './run-port.js';
import { type FileRules, sameCells, sameFile, splitAt } from './same-file.js';
import { mod } from './terms/arithmetic.js';
import { and, equal } from './terms/logic.js';
import { decide, small } from './terms/path.js';
import type { Bool } from './terms/term.js';
import { areSame, type Cells, LINE_FEED, textOf } from './values/cells.js';

export interface Sides {
  readonly input: SymbolicCase;
  readonly cobol: CobolResult;
  readonly port: PortResult;
}

function isUntouched(given: Text | undefined, left: Text | undefined): Bool {
  const isCopy = given?.length === left?.length && given?.every((piece, at) => piece === left?.[at]);
  return isCopy || given === undefined || areEqual(given, left ?? []);
}

export class OutputJudge {
  private readonly rules: Omit<FileRules, 'file' | 'conventions'>;

  constructor(
    spec: Pick<ProgramSpec, 'compare' | 'signs' | 'diverge_on'>,
    private readonly target: TargetConfig,
    private readonly conventions: readonly Conventions[],
  ) {
    const lenient = spec.signs === 'any' ? 'any' : 'of-zero';
    this.rules = {
      excuses: new Excuses(spec.compare ?? []),
      freeSigns: spec.diverge_on.includes('representation') ? 'none' : lenient,
    };
  }

  private linesOf(text: Text): Cells[] {
    const { stdout } = this.target;
    const ignored = (typeof stdout === 'object' ? (stdout.ignore_lines ?? []) : []).map(regexOf);
    return splitAt(allCells(text), [LINE_FEED]).flatMap(({ text: line, mark }) => {
      const cells = allCells(line);
      const isLeftOut = (!mark && cells.length === 0) || ignored.some((pattern) => decide(occursIn(pattern, cells)));
      return isLeftOut ? [] : [mark ? [...cells, mark] : cells];
    });
  }

  /** A port that fails may lose lines or add its own. See compare/last-lines.ts. */
  private sameLastLines(displayed: readonly Cells[], printed: readonly Cells[]): boolean {
    const isAmong = (line: Cells, others: readonly Cells[]): boolean =>
      others.filter((other) => areSame(line, other) === true).length === 1;
    const [ours = [], theirs = []] = [displayed, printed].map((lines) => lines.map(textOf));
    if (ours.every((line) => line !== undefined) && theirs.every((line) => line !== undefined))
      return String(asThePortHasThem(ours, theirs)) === String(ours);
    const isWithin = (some: readonly Cells[], all: readonly Cells[]): boolean =>
      some.every((line) => isAmong(line, all) && isAmong(line, some));
    return isWithin(printed, displayed) || isWithin(displayed, printed);
  }

  private sameStdout({ cobol, port }: Sides, outputs: Outputs): Bool[] {
    const { stdout } = this.target;
    if (stdout === 'ignore') return [];
    if (outputs === 'all' && (typeof stdout !== 'object' || !stdout.ignore_lines))
      return sameCells(cobol.stdout, allCells(port.stdout));
    const displayed = this.linesOf(cobol.stdout);
    const printed = this.linesOf(port.stdout);
    return outputs === 'closed' && this.sameLastLines(displayed, printed)
      ? []
      : sameCells(displayed.flat(), printed.flat());
  }

  private sameDataset(
    { input, port }: Sides,
    { file, records, wasWritable, writers }: Dataset,
    index: number,
    outputs: Outputs,
  ): Bool[] {
    const { given, left } = port.files[index] ?? {};
    const conventions = this.conventions[index];
    if (!file.output || !conventions) return [isUntouched(given, left)];
    if (outputs === 'closed' && (!wasWritable || writers > 0)) return [];
    const rows = input.files[index] ?? [];
    const isUnchanged =
      file.input &&
      records.length === rows.length &&
      and(...records.map(({ cells }, at) => areSame(cells, rows[at]?.cells ?? [])));
    const { path, result } = fileSettings(this.target, file.dd);
    const isLeftAlone = left
      ? given?.length === left.length && isUntouched(given, left) === true
      : result !== undefined && result !== path;
    if (isLeftAlone && decide(isUnchanged)) return [];
    return sameFile(records, left, { ...this.rules, file, conventions });
  }

  /** Undefined if the two end in different ways. */
  private outputsOf({ cobol, port }: Sides): Outputs | undefined {
    const { abend_codes: codes, abend_outputs: wanted } = this.target;
    if (cobol.ending === 'normal')
      return !port.uncaught && decide(equal(mod(cobol.code, 256n), port.status)) ? 'all' : undefined;
    const status = small(port.status);
    if (!port.uncaught && !(codes?.includes(status) ?? !NORMAL_STATUSES.includes(status))) return undefined;
    if (wanted === 'compare') return 'all';
    return wanted === 'ignore' || cobol.ending === 'failure' ? 'none' : 'closed';
  }

  conditionsFor(sides: Sides): Bool[] {
    const outputs = this.outputsOf(sides);
    if (outputs === undefined || outputs === 'none') return [outputs === 'none'];
    const files = sides.cobol.datasets.flatMap((dataset, index) => this.sameDataset(sides, dataset, index, outputs));
    return [...files, ...this.sameStdout(sides, outputs)];
  }
}
