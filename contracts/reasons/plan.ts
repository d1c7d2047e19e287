// The messages about the configuration and the plan.
import type { Wording } from './wording.js';

export const PLAN = {
  'step-program-blocked': [
    'step {step} runs {program}, which cannot be run: {why}',
    'ステップ {step} が実行する {program} は実行できません: {why}',
  ],
  'step-program-unknown': [
    "{file}:{line}: step {step} runs {program}, which is not supported: it is no COBOL program here, and no utility that Lockstep has. Add its source, or name the step under the job's skip to leave it out on both sides",
    '{file}:{line}: ステップ {step} が実行する {program} には対応していません。ポートフォリオの COBOL プログラムでも、Lockstep が備えるユーティリティーでもありません。ソースを追加するか、両側でこのステップを省くためにジョブの skip に指定してください',
  ],
  'job-name-ambiguous': [
    'both {first} and {second} are a job of this name. Name one under jobs.{name}.source',
    '{first} と {second} の両方にこの名前のジョブがあります。jobs.{name}.source でどちらかを指定してください',
  ],
  'job-runs-no-step': [
    '{file}:{line}: the job has no step to run. Add one, or leave the job out',
    '{file}:{line}: このジョブには実行するステップがありません。ステップを追加するか、ジョブを対象から外してください',
  ],
  'step-runs-cobol-on-both-sides': [
    '{program} has no target, so step {step} runs its COBOL on both sides',
    '{program} に移行先がないため、ステップ {step} は両側で COBOL を実行します',
  ],
  'jobs-not-listed': [
    'These jobs are not listed under jobs, and were not run: {names}.',
    '次のジョブは jobs に指定されていないため、実行していません: {names}。',
  ],
  'many-jobs-not-listed': [
    'These jobs are not listed under jobs, and were not run: {names} and more.',
    '次のジョブは jobs に指定されていないため、実行していません: {names} ほか。',
  ],

  // Text files
  'text-unreadable': ['{file}: {why}', '{file}: {why}'],
  'source-not-text': [
    '{file}: it is not text. Save it as a text file',
    '{file}: テキストではありません。テキストファイルとして保存してください',
  ],
  'text-not-utf8': [
    '{file} is not UTF-8. Save it as UTF-8 in your editor, or convert it with iconv, as in `iconv -f CP932 -t UTF-8` for Shift_JIS',
    '{file} は UTF-8 ではありません。エディターで UTF-8 として保存するか、iconv で変換してください。Shift_JIS であれば `iconv -f CP932 -t UTF-8` です',
  ],
  'document-not-utf8': [
    '{file} is not UTF-8. Save it as UTF-8, or name the encoding of the design documents in the configuration, as in `legacy.design_encoding: shift_jis`',
    '{file} は UTF-8 ではありません。UTF-8 で保存するか、`legacy.design_encoding: shift_jis` のように設計書の文字コードを設定に指定してください',
  ],
  'document-not-in-encoding': [
    '{file} is not {encoding}, which legacy.design_encoding names. Save all design documents in one encoding, and name that',
    '{file} は legacy.design_encoding に指定された {encoding} ではありません。すべての設計書を同じ文字コードで保存し、その文字コードを指定してください',
  ],
} as const satisfies Wording;
