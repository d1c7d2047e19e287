import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { pipelineStateSchema } from '../../contracts/pipeline-state.js';
import { type ProgramResult, resultsSchema } from '../../contracts/results.js';
import { readConfig } from '../../plan/config/read-config.js';
import { openPortfolio } from '../../plan/open-portfolio.js';
import { Planner } from '../../plan/plan-run.js';
import { startLockstep, temporaryFolder } from './test-run.js';

export interface Cobol {
  /** The code page of the source, if it is not UTF-8. */
  encoding?: string;
  /** The options of its CBL card. */
  options?: string;
  /** The paragraphs of the configuration section. */
  configuration?: string;
  select?: string;
  files?: string;
  storage?: string;
  linkage?: string;
  using?: string;
  /** With a result, it is a user-defined function. */
  returning?: string;
  procedure: string;
}

/** A free-format program. */
export function cobol(name: string, source: Cobol): string {
  const { options, configuration, select, files, storage, linkage, using, returning, procedure } = source;
  const parts = [
    options && `CBL ${options}`,
    `IDENTIFICATION DIVISION.\n${returning ? 'FUNCTION' : 'PROGRAM'}-ID. ${name}.`,
    (configuration || select) && 'ENVIRONMENT DIVISION.',
    configuration && `CONFIGURATION SECTION.\n${configuration}`,
    select && `INPUT-OUTPUT SECTION.\nFILE-CONTROL.\n${select}`,
    'DATA DIVISION.',
    files && `FILE SECTION.\n${files}`,
    storage && `WORKING-STORAGE SECTION.\n${storage}`,
    linkage && `LINKAGE SECTION.\n${linkage}`,
    `PROCEDURE DIVISION${using ? ` USING ${using}` : ''}${returning ? ` RETURNING ${returning}` : ''}.\n${procedure}\n`,
    returning && `END FUNCTION ${name}.\n`,
  ];
  return parts.filter(Boolean).join('\n').replace(/^ +/gm, '');
}

/** A program that runs `each` on every record of INFILE, and may write OUT-REC to OUTFILE. */
export function filter(input: string, output: string, each: string, more: Partial<Cobol> = {}): Cobol {
  return {
    ...more,
    select: more.select ?? 'SELECT IN-FILE ASSIGN TO INFILE.\nSELECT OUT-FILE ASSIGN TO OUTFILE.',
    files: `FD IN-FILE.\n01 IN-REC.\n${input}\nFD OUT-FILE.\n01 OUT-REC.\n${output}${more.files ? `\n${more.files}` : ''}`,
    storage: `01 AT-EOF PIC X VALUE 'N'.\n${more.storage ?? ''}`,
    procedure: `OPEN INPUT IN-FILE OUTPUT OUT-FILE
      PERFORM UNTIL AT-EOF = 'Y'
      READ IN-FILE AT END MOVE 'Y' TO AT-EOF NOT AT END PERFORM EACH-RECORD END-READ
      END-PERFORM
      CLOSE IN-FILE OUT-FILE
      ${more.procedure ?? ''}
      GOBACK.
      EACH-RECORD.
      ${each}.`,
  };
}

/** What the ports of the tests share. Text has one character for each byte. */
const IO = `import java.nio.file.*;
import java.util.*;
public class Io {
  static Path dd(String name) { return Path.of(System.getenv("DD_" + name)); }
  static String text(Path path) throws Exception { return new String(Files.readAllBytes(path), "ISO-8859-1"); }
  static void write(Path path, CharSequence text) throws Exception { Files.write(path, text.toString().getBytes("ISO-8859-1")); }
  static void write(String name, CharSequence text) throws Exception { write(dd(name), text); }
  static List<String> split(String all, int size) {
    List<String> records = new ArrayList<>();
    for (int at = 0; at < all.length(); at += size) records.add(all.substring(at, at + size));
    return records;
  }
  static List<String> fixed(String name, int size) throws Exception { return split(text(dd(name)), size); }
  static String pad(String text, int size) { return (text + " ".repeat(size)).substring(0, size); }
  static long num(String text, int from, int to) { return Long.parseLong(text.substring(from, to)); }
  static String digits(long value, int size) { String all = "0".repeat(size) + Math.abs(value); return all.substring(all.length() - size); }
  static long signed(String text) {
    int place = "{ABCDEFGHI}JKLMNOPQR".indexOf(text.charAt(text.length() - 1));
    if (place < 0) return Long.parseLong(text);
    return Long.parseLong(text.substring(0, text.length() - 1) + place % 10) * (place < 10 ? 1 : -1);
  }
  static String zoned(long value, int size) {
    return digits(value, size).substring(0, size - 1) + "{ABCDEFGHI}JKLMNOPQR".charAt((int) (Math.abs(value) % 10) + (value < 0 ? 10 : 0));
  }
}
`;

export function java(name: string, main: string, members = ''): string {
  const imports = ['java.io', 'java.math', 'java.nio.file', 'java.time', 'java.util'].map(
    (from) => `import ${from}.*;`,
  );
  return `${imports.join(' ')}\npublic class ${name} extends Io {\n${members}\npublic static void main(String[] args) throws Exception {\n${main}\n}\n}\n`;
}

/** The port of a `filter`: `each` sees the record as `r`, and appends to `out`. */
export function javaFilter(size: number, each: string, end = ''): string {
  return `StringBuilder out = new StringBuilder();\nfor (String r : fixed("INFILE", ${size})) {\n${each}\n}\nwrite("OUTFILE", out);\n${end}`;
}

export interface Program {
  cobol: Cobol;
  /** The body of the port's main method. */
  java?: string;
  members?: string;
  /** Its entry in the configuration. */
  settings?: { target?: object } & Record<string, unknown>;
}

/** A portfolio in a temporary folder, whose path has spaces and Japanese letters. */
export class TestPortfolio {
  readonly root: string;
  readonly out: string;

  /** A portfolio that several tests share is given a `folder` that outlasts each. */
  constructor(programs: Record<string, Program> = {}, settings: object = {}, folder = temporaryFolder()) {
    this.root = join(folder, 'portfolio');
    this.out = join(folder, 'out');
    const entries = Object.entries(programs).map(([name, program]) => {
      this.write(`cobol/${name}.cbl`, cobol(name, program.cobol));
      if (program.java === undefined) return [name, program.settings ?? {}];
      this.write(`java/${name}.java`, java(name, program.java, program.members));
      return [name, { ...program.settings, target: { main: name, ...program.settings?.target } }];
    });
    this.write('java/Io.java', IO);
    this.write(
      'lockstep.yaml',
      stringify({
        // Tracing a port costs seconds for each defect, so only its own tests ask for it.
        target: { sources: ['java'], trace: false },
        programs: Object.fromEntries(entries),
        ...settings,
      }),
    );
  }

  write(path: string, content: string | Buffer): string {
    const whole = join(this.root, path);
    mkdirSync(dirname(whole), { recursive: true });
    writeFileSync(whole, content);
    return whole;
  }

  read(path: string): string {
    return readFileSync(join(this.out, path), 'utf8');
  }

  /** What a run would be asked to do. */
  plan() {
    const { root, out } = this;
    const file = readConfig(root, undefined);
    return new Planner(openPortfolio(root, file, out), file, { root, out, seed: 1, requireTarget: false }).plan()
      .programs;
  }

  /** The path of each of a program's newest artifacts. */
  artifactsOf(name: string): Record<string, string> {
    const { programs } = pipelineStateSchema.parse(JSON.parse(this.read('pipeline_state.json')));
    const { checkpoints = [] } = programs.find((program) => program.name === name) ?? {};
    const entries = checkpoints.flatMap(({ artifacts }) => Object.entries(artifacts));
    return Object.fromEntries(entries.map(([artifact, { path }]) => [artifact, join(this.out, path)]));
  }

  /**
   * The budget is far more than these programs need, so that a busy machine changes no result. Other tests keep the cores
   * busy, so a second job would only start each agent twice.
   */
  start(...args: string[]) {
    return startLockstep(['verify', this.root, '--out', this.out, '--budget', '200s', '--jobs', '1', ...args]);
  }

  async verify(...args: string[]) {
    const ended = await this.start(...args).ended;
    const found = existsSync(join(this.out, 'results.json'));
    const programs = found ? resultsSchema.parse(JSON.parse(this.read('results.json'))).programs : [];
    const results: Record<string, ProgramResult> = Object.fromEntries(programs.map((result) => [result.name, result]));
    const verdicts = Object.fromEntries(programs.map(({ name, verdict }) => [name, verdict]));
    return { ...ended, results, verdicts };
  }
}

export function defectsOf(result: ProgramResult | undefined) {
  return (result?.findings ?? []).filter((finding) => finding.class === 'port-defect');
}

/** The same program under another name, with one change to its port. */
export function spoilt(program: Program, find: string, replace: string): Program {
  if (program.java?.split(find).length !== 2) throw new Error(`The port does not have '${find}' exactly once`);
  return { ...program, java: program.java.replace(find, () => replace) };
}
