// The messages about verdicts.
import type { Wording } from './wording.js';

export const VERDICT = {
  'confirmed-defects': ['{count} confirmed {count|defect|defects}', '確認された不具合 {count} 件'],
  'baseline-made': [
    'no target: {count} {count|case|cases} with expected outputs',
    '移行先なし: 期待値つきのケース {count} 件',
  ],
  'target-required': [
    'no target is configured. Add programs.{program}.target to the configuration',
    '移行先が未設定です。設定に programs.{program}.target を追加してください',
  ],
  'no-defect': [
    'no defect in {cases} compared {cases|case|cases}{accepted}{waived}',
    '比較した {cases} 件のケースに不具合なし{accepted}{waived}',
  ],
  'but-for-accepted': [', but for {count} accepted {count|finding|findings}', ' (承認済みの指摘 {count} 件を除く)'],
  'with-waivers': [', with {count} {count|branch|branches} waived', ' (免除した分岐 {count} 件)'],

  // Branches
  'below-gate': [
    'below the coverage gate: {compared} of {open} branches were compared, and {gate}% must be. Not compared: {places}. {cure}, or waive each that no real data takes, as in waived: [{waiver}]',
    '網羅率が基準 ({gate}%) に未達です。比較した分岐は {open} 件中 {compared} 件。未比較: {places}。{cure}か、実データでは通らない分岐を waived: [{waiver}] のように免除してください',
  ],
  'places-and-more': ['{places} and more', '{places} ほか'],
  'cure-raise-budget': ['Raise --budget', '--budget を増やす'],
  'cure-give-values': ['Give the values that reach them under fields', 'そこに到達する値を fields に指定する'],
  'unmodelled-and-below-gate': ['{unmodelled}. It is {gate}', '{unmodelled}。{gate}'],
  'every-case-unmodelled': [
    'every case reaches {construct}{place}, which Lockstep does not model. Such a case is no evidence: see {id} in docs/differences.md, and check that part in another way',
    'すべてのケースが、未対応の構文「{construct}」{place}に到達します。このようなケースは証拠になりません。docs/differences.md の {id} を参照し、その部分は別の方法で確認してください',
  ],
  'branches-only-unmodelled': [
    'some branches are taken only by cases that reach {construct}{place}, which Lockstep does not model. Such a case is no evidence: see {id} in docs/differences.md, and check that part in another way',
    '一部の分岐は、未対応の構文「{construct}」{place}に到達するケースでしか通過しません。このようなケースは証拠になりません。docs/differences.md の {id} を参照し、その部分は別の方法で確認してください',
  ],
  'calls-not-checked': [
    'some cases stop at a CALL of a routine that is not there, and are not checked: {calls}. Add its source, or a stand-in under legacy.stubs, or rule that input out under fields',
    '一部のケースは、存在しないルーチンの CALL で停止するため未確認です: {calls}。そのソースを追加するか、legacy.stubs にスタブを指定するか、その入力を fields で除外してください',
  ],
  'every-case-stops': ['every case stops at {place}: {what}', 'すべてのケースが {place} で停止します: {what}'],
  'option-not-modelled': [
    'the compiler option {option} ({place}) bears on results, and Lockstep does not model it. If the results do not depend on it, set legacy.dialect.ignore_options: [{name}]',
    '未対応のコンパイラー・オプション {option} ({place}) が結果に影響します。結果がこれに依存しない場合は legacy.dialect.ignore_options: [{name}] を設定してください',
  ],

  // The search
  'cut-short-search': [
    'the budget ran out while the search was still finding new cases. Raise --budget',
    '探索が新しいケースを見つけている途中で制限時間に達しました。--budget を増やしてください',
  ],
  'cut-short-mutants': [
    'the budget ran out before each mutant was tried. Raise --budget',
    'すべてのミュータントを試す前に制限時間に達しました。--budget を増やしてください',
  ],
  'cut-short-port': [
    'the budget ran out before the port had all the cases that it must. Raise --budget',
    '必要なケースをすべて移行先で実行する前に制限時間に達しました。--budget を増やしてください',
  ],
  'too-few-cases': [
    'the budget ran out with only {count} {count|case|cases} compared. Raise --budget',
    '{count} 件のケースしか比較しないうちに制限時間に達しました。--budget を増やしてください',
  ],
  'nothing-compared': [
    'nothing was compared: no valid case could be put to the port. Check its framing',
    '何も比較していません。有効なケースを移行先に渡せませんでした。framing を確認してください',
  ],
  'no-mutant-tried': [
    'no mutant was tried: cobc refuses the build that holds them. To sign without them, set coverage_gate: 99',
    'ミュータントを試していません。ミュータント入りのビルドを cobc が受け付けません。ミュータントなしで承認するには coverage_gate: 99 を設定してください',
  ],
  'cobol-fails': [
    'the COBOL fails on valid input: {ending}. Correct it, or rule that input out under inputs or fields',
    '有効な入力で COBOL が失敗します: {ending}。COBOL を修正するか、その入力を inputs または fields で除外してください',
  ],
  'cobol-meets-limit': [
    'the COBOL fails on valid input: {ending}. Correct it, or rule that input out under inputs or fields, or raise {limit}',
    '有効な入力で COBOL が失敗します: {ending}。COBOL を修正するか、その入力を inputs または fields で除外するか、{limit} を増やしてください',
  ],

  // Steps and outputs
  'steps-unported': [
    'not every step was compared: {steps} ran as COBOL on both sides. Give each program a target, or say that it stays COBOL: jobs.{job}.stays_cobol: [{steps}]',
    '比較していないステップがあります。{steps} は両側とも COBOL で実行しました。各プログラムに target を設定するか、COBOL のまま残すことを jobs.{job}.stays_cobol: [{steps}] で指定してください',
  ],
  'only-empty-output': [
    'only empty output: no compared case made the COBOL write to {outputs}. Describe its real inputs under inputs and fields',
    '出力が空のケースしかありません。比較したどのケースでも、COBOL は次の出力に書き込みませんでした: {outputs}。実際の入力を inputs と fields に記述してください',
  ],
  'output-never-written': [
    'not every output was compared: no compared case made the COBOL write to {outputs}. Describe its real inputs under inputs and fields. To sign without it, set coverage_gate: 99',
    '比較していない出力があります。比較したどのケースでも、COBOL は次の出力に書き込みませんでした: {outputs}。実際の入力を inputs と fields に記述してください。この出力なしで承認するには coverage_gate: 99 を設定してください',
  ],
  'standard-output': ['standard output', '標準出力'],
  'locale-undefined': [
    'the port was not run in the locale {locale}, which this machine does not define. Install the package locales, or set target.locale: {plain} if that is where it runs',
    'ロケール {locale} がこのマシンに定義されていないため、そのロケールで移行先を実行していません。locales パッケージをインストールするか、実際の環境が {plain} であれば target.locale に設定してください',
  ],

  // Differences that are no confirmed defect
  'cobol-unrepeatable': ['the COBOL differs from itself: {why}', 'COBOL の結果が実行ごとに異なります: {why}'],
  'port-unrepeatable': [
    'the port differs from itself: {place} is not the same in each run of one case. Make it repeatable, or add a compare rule',
    '移行先の結果が実行ごとに異なります。同じケースでも {place} が一定しません。再現するように修正するか、比較ルールを追加してください',
  ],
  'too-many-differences': [
    'the port differs in too many ways to confirm them all. See the discarded differences',
    '差異の種類が多すぎて、すべてを確認できません。棄却した差異を参照してください',
  ],
  'output-always-uncertain': [
    '{output} only ever differed as legacy-uncertain. See the finding; if the bytes do not matter, add a compare rule',
    '{output} の差異は、どれも現行動作が不確定なものです。指摘を確認し、そのバイトが重要でなければ比較ルールを追加してください',
  ],
  'difference-unexplained': [
    'a difference is not explained: the sides differ where {excuse}. Rule that input out under fields, or read the finding and accept it',
    '説明のつかない差異があります: {excuse}。その入力を fields で除外するか、指摘を確認して承認してください',
  ],
  'open-question': ['an open question: {questions}', '未確認の事項があります: {questions}'],
  'question-and-answers': [
    'the port differs {about}. If that can occur, set {ifYes}. If not, set {ifNo}',
    '{about}、移行先の結果が異なります。起こりうる場合は {ifYes} を、起こらない場合は {ifNo} を設定してください',
  ],
  'and-also': ['{first}. Also, {second}', '{first}。また、{second}'],
  'about-text': ['on text beyond ASCII', 'ASCII 以外の文字で'],
  'about-low-values': ['on LOW-VALUES in text', '文字項目の LOW-VALUES で'],
  'about-signs': ['on sign F, or no sign, in a signed item', '符号付き項目の符号 F または符号なしで'],
  'about-overwriting': [
    'where an earlier run has left an output, which it does not overwrite',
    '前回の実行の出力が残っていると、それを上書きしないため',
  ],
  'about-locale': ['in the locale {locale}', 'ロケール {locale} で'],
  'about-zone': ['in the time zone {zone}', 'タイムゾーン {zone} で'],
} as const satisfies Wording;
