import { linkSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Finding } from '../../contracts/evidence.js';
import type { Execution } from '../../contracts/execution.js';
import type { LegacySources, ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { caseFiles } from './case-files.js';
import { cobolFiles } from './cobol-files.js';
import { type FileSet, under, writeFileSet } from './file-set.js';
import { type FindingScope, scopeOf } from './finding-scope.js';
import { hostFiles, portFiles, runnerFiles } from './port-files.js';
import { shellWord } from './shell-word.js';

const END = 'END_OF_A_LOCKSTEP_FILE';
const TOOLS = 'tools.sh';

/** The sources of the runner and of the COBOL's host, in one file that is the same for every finding. */
function toolsScript(): string {
  const files = { ...under('runner', runnerFiles()), ...under('cobol-host', hostFiles()) };
  const parts = Object.entries(files).map(([name, text]) => `cat >${name} <<'${END}'\n${text}\n${END}\n`);
  return `# reproduce.sh unpacks its tools with this.\nset -e\nmkdir runner cobol-host\n${parts.join('')}`;
}

function replayScript(id: string, out: string): string {
  const main = fileURLToPath(new URL('../../cli/main.js', import.meta.url));
  return `#!/bin/sh
# This finding cannot be shown without Lockstep. Exit status: 4 while it shows, and 0 once it does not.
out=$(dirname -- "$0")/../..
[ -d "$out/findings" ] || out=${shellWord(out)}
set -- replay ${id} --out "$out"
[ -f ${shellWord(main)} ] && exec node ${shellWord(main)} "$@"
exec lockstep "$@"
`;
}

function ownFiles(scope: FindingScope, sources: LegacySources, folder: string): FileSet {
  const { spec, target, part } = scope;
  // Running a job's steps and utilities takes Lockstep, so there the recorded results stand for the COBOL.
  const cobol = scope.model.job
    ? { files: {}, settings: [] }
    : cobolFiles(scope, (sources.parts?.[part ?? -1] ?? sources).plain, scope.sqlReplies);
  // A run folder that lies in its portfolio is copied and moved with it.
  const up = relative(folder, spec.base);
  const settings = [
    `portfolio=${/^[./]+$/.test(up) ? `"$here"/${up}` : shellWord(spec.base)}`,
    `[ -f "$here/../../pipeline_state.json" ] || portfolio=${shellWord(spec.base)}`,
    ...cobol.settings,
  ];
  return {
    'reproduce.sh': readFileSync(new URL('reproduce.sh', import.meta.url)),
    'settings.sh': `${settings.join('\n')}\n`,
    ...under('cobol', cobol.files),
    ...(target && { ...portFiles(scope, target), ...under('case', caseFiles(scope, target) ?? {}) }),
  };
}

/** Writes `defects/defect-N/`, with which a finding is run again. */
export class ReproductionWriter {
  private tools?: string;

  constructor(private readonly defects: string) {}

  write(
    id: string,
    finding: Finding,
    program: {
      model: ProgramModel;
      spec: ProgramSpec;
      sources: LegacySources;
      execution?: Pick<Execution, 'port_shapes' | 'port_schemas'>;
    },
  ): void {
    const folder = join(this.defects, id);
    const { port_shapes: portShapes, port_schemas: portSchemas } = program.execution ?? {};
    const scope = { ...scopeOf(finding, program.model, program.spec), portShapes, portSchemas };
    if (scope.needs === 'recording') return;
    if (scope.needs) {
      writeFileSet(folder, { 'reproduce.sh': replayScript(id, join(this.defects, '..')) });
      return;
    }
    writeFileSet(folder, ownFiles(scope, program.sources, folder));
    if (this.linkTools(folder)) return;
    writeFileSet(folder, { [TOOLS]: toolsScript() });
    this.tools = join(folder, TOOLS);
  }

  /** Thousands of findings share one copy of the tools, where the file system has hard links. */
  private linkTools(folder: string): boolean {
    try {
      if (this.tools) linkSync(this.tools, join(folder, TOOLS));
      return this.tools !== undefined;
    } catch {
      return false;
    }
  }
}
