import { buildModel } from '../cobol/model/build-model.js';
import type { TargetConfig } from '../contracts/config.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { legacySpecOf } from '../contracts/stage-input.js';
import { surroundingsOf } from '../contracts/surroundings.js';
import { manifestClassPath, manifestMainClass } from '../java/jar-manifest.js';
import { legacyStyle } from '../records/conventions.js';
import type { Launch } from '../runners/port/port-command.js';
import type { CaseSpace } from '../search/case-space.js';
import { readApplication } from '../trials/reading/read-program.js';
import type { CobolSubject } from './cobol/run-cobol.js';
import type { Models } from './path-runner.js';
import { SymbolicPort } from './run-port.js';
import { OutputJudge } from './same-outputs.js';
import type { Solver } from './solver/solver.js';
import { CaseMaker } from './symbolic-case.js';
import { unmodelled } from './terms/stop.js';

function cobolOf(spec: ProgramSpec, { files }: ProgramModel): CobolSubject {
  const legacy = legacySpecOf(spec);
  const { application, programs } = readApplication(legacy);
  const built = files.some(({ views }) => views.length > 0) ? buildModel(application, programs, legacy) : undefined;
  const viewsOf = (all: typeof files): string => JSON.stringify(all.map(({ views }) => views));
  if (built && viewsOf(built.model.files) !== viewsOf(files)) unmodelled('REDEFINES');
  const { clock, zone } = surroundingsOf(spec);
  return { application, files, recordUses: built?.recordUses ?? new Map(), clock, isUtc: zone === 'UTC' };
}

/** Both sides as the proof runs them. It throws a `Stop` if one cannot be. */
export function openModels(
  spec: ProgramSpec,
  target: TargetConfig,
  space: CaseSpace,
  launch: Launch,
  solver: Solver,
): Models {
  const { model } = space;
  if (launch.kind !== 'jvm') return unmodelled('target.command');
  const [jar = ''] = launch.classpath;
  const port = new SymbolicPort({
    target,
    files: model.files,
    style: legacyStyle(model.charset, spec.dialect.sign),
    classpath: launch.main ? launch.classpath : [jar, ...manifestClassPath(jar)],
    main: launch.main ?? manifestMainClass(jar) ?? unmodelled('Main-Class'),
    surroundings: surroundingsOf(spec),
  });
  return {
    maker: new CaseMaker(space, spec),
    cobol: cobolOf(spec, model),
    port,
    judge: new OutputJudge(spec, target, port.conventions),
    solver,
  };
}
