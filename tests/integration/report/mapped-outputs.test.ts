import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { caseFiles } from '../../../report/reproduction/case-files.js';
import { type FileSet, under, writeFileSet } from '../../../report/reproduction/file-set.js';
import { runnerFiles } from '../../../report/reproduction/port-files.js';
import { MAPPED_FILES, mappedSides } from '../../support/mapped-outputs.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { bytes, legacyRun } from '../../support/runs.js';
import { temporaryFolder } from '../../support/test-run.js';

const MAIN = `package lockstep;
import java.nio.file.*;
import java.util.*;
public class Check {
  public static void main(String[] outputs) throws Exception {
    for (String output : outputs) {
      Sheet sheet = new Sheet(Path.of(output).resolveSibling("case.txt"), Map.of("{case}", output));
      if (output.startsWith("kept/")) {
        System.out.println(new Results(sheet, Path.of("kept/stdout")).differences());
        continue;
      }
      List<String> words = sheet.all("output").stream().filter(one -> one.get(0).equals("OUTFILE")).findFirst().get();
      System.out.println(new MappedOutput(sheet, words).differences(Output.read(Path.of(output))));
    }
  }
}`;

/** A file that the COBOL may update and does not, with a `result` that is absent, the same, or wrong. */
function unchangedFile(): FileSet {
  const { model } = modelOf({
    select: 'SELECT MASTER ASSIGN TO MASTER.',
    files: 'FD MASTER.\n01 REC PIC XX.',
    procedure: "OPEN I-O MASTER READ MASTER\nIF REC = 'ZZ' REWRITE REC END-IF CLOSE MASTER GOBACK.",
  });
  const given = {
    model,
    spec: DEFAULTS as ProgramSpec,
    input: { files: [[{ bytes: bytes('AB'), layout: 0 }]] },
    legacy: legacyRun([], { files: [{ records: [bytes('AB')], advancing: [] }] }),
    runsWithOtherInitialBytes: [],
  };
  const sheets = caseFiles(given, { files: { MASTER: { result: '{out}/NEW' } } });
  return under('kept', { ...sheets, stdout: '', 'same/out/NEW': 'AB', 'wrong/out/NEW': 'AX' });
}

test('the stand-alone runner passes and fails the same mapped outputs as Lockstep, and names both fields', () => {
  const folder = temporaryFolder();
  const files: FileSet = { ...runnerFiles(), ...unchangedFile(), 'Check.java': MAIN };
  const outputs = MAPPED_FILES.flatMap((file, number) => {
    const { model, target, trial, mappingLog, differencesOf } = mappedSides(file);
    differencesOf(file.outputs[0]?.[0] ?? '');
    const spec = { ...DEFAULTS, compare: file.compare } as ProgramSpec;
    const given = { ...trial, model, spec, runsWithOtherInitialBytes: [], portShapes: mappingLog.shapesAfter() };
    Object.assign(files, under(`${number}`, caseFiles(given, target) ?? {}));
    return file.outputs.map(([written, difference], at) => {
      files[`${number}/${at}`] = bytes(written);
      return { path: `${number}/${at}`, written, differs: difference !== undefined };
    });
  });
  writeFileSet(folder, files);
  const quick = '-XX:TieredStopAtLevel=1';
  const sources = Object.keys(files).filter((name) => name.endsWith('.java'));
  execFileSync('javac', [`-J${quick}`, '-d', 'classes', ...sources], { cwd: folder });
  const args = [
    quick,
    '-cp',
    'classes',
    'lockstep.Check',
    ...outputs.map(({ path }) => path),
    'kept/absent',
    'kept/same',
    'kept/wrong',
  ];
  const lines = execFileSync('java', args, { cwd: folder, encoding: 'utf8' }).trimEnd().split('\n');
  const found = outputs.map(({ written }, at) => [written, lines[at] !== '[]']);
  expect(found).toEqual(outputs.map(({ written, differs }) => [written, differs]));
  expect(lines.slice(-3)).toEqual(['[]', '[]', expect.stringContaining('AX')]);
  expect(lines).toContain('[OUTFILE, record 1, O-STATE (state in the port): expected "OPEN", actual "O"]');
});
