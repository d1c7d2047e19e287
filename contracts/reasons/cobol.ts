// The messages about reading and analysing COBOL.
import type { Wording } from './wording.js';

export const COBOL = {
  // Source text
  'if-refused': [
    'Check that the source and its copybooks are those that the mainframe compiles. If they are, the program is not at fault: verify a copy that says this in another way',
    'ソースとコピーブックが、メインフレームでコンパイルしているものと同じか確認してください。同じであればプログラムの誤りではありません。この箇所を別の書き方にしたコピーで検証してください',
  ],
  'source-is-binary': [
    'it is a binary file, not source text. Transfer it again as text, or move it out of the sources',
    'ソース・テキストではなくバイナリー・ファイルです。テキストとして転送し直すか、ソースのフォルダーから移動してください',
  ],
  'source-too-large': [
    '{file}: a source may have {limit} MB at most. Is this a data file?',
    '{file}: ソースの上限は {limit} MB です。データ・ファイルでないか確認してください',
  ],
  'indicator-invalid': [
    "column 7 holds '{indicator}', which is no indicator, in a source that is otherwise in fixed format. Start the code in column 8 or later",
    "固定形式のソースの 7 桁目に、標識ではない '{indicator}' があります。コードは 8 桁目以降から書いてください",
  ],
  'literal-unclosed': [
    'this literal has no closing quote. Close it by column 72, or continue it with - in column 7',
    'このリテラルには閉じる引用符がありません。72 桁目までに閉じるか、7 桁目の - で継続してください',
  ],
  'end-exec-missing': ['this EXEC has no END-EXEC. Add one', 'この EXEC には END-EXEC がありません。追加してください'],
  'literal-not-hexadecimal': [
    '{literal} is not hexadecimal. Write pairs of 0-9 and A-F',
    '{literal} は 16 進数ではありません。0-9 と A-F を 2 文字ずつ書いてください',
  ],
  'character-outside-literal': [
    "syntax error: '{character}' cannot stand outside a literal. Remove it",
    "構文エラー: '{character}' はリテラルの外には書けません。削除してください",
  ],
  'directive-unclosed': [
    'this directive is never closed. Add >>END-IF or >>END-EVALUATE',
    'この指示文は閉じられていません。>>END-IF か >>END-EVALUATE を追加してください',
  ],
  'directive-unopened': [
    '>>{verb} has no >>IF or >>EVALUATE before it',
    '>>{verb} の前に >>IF も >>EVALUATE もありません',
  ],

  // COPY and REPLACE
  'replacing-syntax': [
    'syntax error in {verb}: expected {expected}. Write ==old== BY ==new== and end with a period',
    '{verb} の構文エラー (必要なもの: {expected})。==old== BY ==new== の形で書き、ピリオドで終えてください',
  ],
  'program-too-long': [
    'the program has more than {limit} words after COPY and REPLACE, which is the limit. Look for a copybook that is copied over and over',
    'COPY と REPLACE の後の語数が上限の {limit} を超えています。何度も取り込まれているコピーブックがないか確認してください',
  ],
  'copybook-ambiguous': [
    'COPY {name} could be {first} or {second}, and they differ. Remove one, or list only the right folder under legacy.copybooks',
    'COPY {name} には {first} と {second} の両方が該当し、内容が異なります。一方を削除するか、正しいフォルダーだけを legacy.copybooks に指定してください',
  ],
  'copybook-copies': ['{before} copies {after}', '{before} → {after}'],
  'copybook-cycle': [
    'copybook cycle: {cycle}. Remove one of these COPYs',
    'コピーブックが循環しています: {cycle}。いずれかの COPY を削除してください',
  ],
  'copy-nested-too-deep': [
    'COPY is nested more than {limit} deep, which is the limit',
    'COPY の入れ子が上限の {limit} 段を超えています',
  ],
  'too-many-copies': [
    'more than {limit} COPYs in one program, which is the limit',
    '1 つのプログラムの COPY が上限の {limit} 個を超えています',
  ],
  'copy-without-name': [
    'syntax error in COPY: expected the name of a copybook',
    'COPY の構文エラー: コピーブックの名前が必要です',
  ],

  // Data descriptions
  'entry-without-item': [
    '{name} has level {level}, but no item comes before it. Put it after its item',
    '{name} はレベル {level} ですが、その前に項目がありません。対象の項目の後に置いてください',
  ],
  'entry-under-elementary': [
    '{name} is under {parent}, which is elementary. Correct a level number, or remove the PIC',
    '{name} が基本項目 {parent} の下にあります。レベル番号を修正するか、PIC を削除してください',
  ],
  'too-many-fields': [
    '{name} has more than {limit} fields with its tables written out, which is the limit. Check its OCCURS',
    '{name} のテーブルを展開すると、項目数が上限の {limit} を超えます。OCCURS を確認してください',
  ],
  'exponent-too-large': [
    'the exponent of {number} is over {limit}. Correct the number',
    '{number} の指数が {limit} を超えています。数値を修正してください',
  ],
  'occurs-range-invalid': [
    'OCCURS must allow at least one entry, and go from low to high',
    'OCCURS の最大値は 1 以上、かつ最小値以上にしてください',
  ],
  'usage-needs-numeric-picture': [
    '{name} is binary or packed, so its PIC may have only 9, S, V and P',
    '{name} は 2 進項目またはパック 10 進項目なので、PIC に使えるのは 9、S、V、P だけです',
  ],
  'item-too-large': [
    '{name} is larger than 2 GB, which is the limit. Check its PIC and OCCURS',
    '{name} が上限の 2 GB を超えています。PIC と OCCURS を確認してください',
  ],
  'redefined-item-missing': [
    '{name} REDEFINES {redefines}, but no such item comes before it at its level. Correct the name or the level',
    '{name} は {redefines} を REDEFINES していますが、同じレベルでその前にある項目に該当するものがありません。名前かレベルを修正してください',
  ],
  'renames-invalid': [
    'level 66 {name} {fault}. Correct the entry',
    'レベル 66 の {name}: {fault}。記述を修正してください',
  ],
  'renames-unknown-item': [
    'renames {name}, which is not in {record}',
    'RENAMES の対象 {name} が {record} の中にありません',
  ],
  'renames-clause-missing': ['has no RENAMES clause', 'RENAMES 句がありません'],
  'renames-reversed': ['ends before it starts', '範囲の終わりが始まりより前にあります'],
  'picture-invalid': ['PIC {picture} {fault}. {cure}', 'PIC {picture}: {fault}。{cure}'],
  'picture-count-invalid': ['needs a whole number in its parentheses', '括弧の中には整数が必要です'],
  'picture-symbol-unknown': [
    "has '{symbol}', which is no picture symbol",
    "'{symbol}' は PICTURE の記号ではありません",
  ],
  'picture-count-zero': ['repeats a symbol 0 times', '記号の繰り返しが 0 回です'],
  'picture-empty': ['has no character positions', '文字位置がありません'],
  'picture-mixed': ['mixes text and number symbols', '文字用の記号と数値用の記号が混在しています'],
  'picture-too-long': ['is too long for a number', '数値としては長すぎます'],
  'picture-sign-misplaced': [
    'may have S only first, and only before 9, V and P',
    'S は先頭にだけ書くことができ、続けられるのは 9、V、P だけです',
  ],
  'picture-point-misplaced': [
    'has a second decimal point, or a P between digits',
    '小数点が 2 つあるか、数字の間に P があります',
  ],
  'picture-too-many-digits': ['has more than {limit} digits', '桁数が {limit} を超えています'],

  // Programs and their calls
  'code-nested-too-deep': [
    'statements, conditions or expressions nest more than {limit} deep. Split this one up',
    '文、条件、式の入れ子が {limit} 段を超えています。分割してください',
  ],
  'select-missing': [
    '{name} has no SELECT. Add one to FILE-CONTROL',
    '{name} の SELECT がありません。FILE-CONTROL に追加してください',
  ],
  'function-without-result': [
    'the function {name} has no result. Name an item of its LINKAGE SECTION after RETURNING in its PROCEDURE DIVISION header',
    '関数 {name} に結果がありません。PROCEDURE DIVISION の見出しの RETURNING に LINKAGE SECTION の項目を指定してください',
  ],
  'file-item-undefined': [
    '{name}, named for the file {file}, is not defined. Define it',
    'ファイル {file} に指定された {name} が定義されていません。定義してください',
  ],
  'file-has-pages': [
    '{name} has pages that GnuCOBOL counts (LINAGE or REPORT)',
    '{name} のページを GnuCOBOL が数えます (LINAGE または REPORT)',
  ],
  'subprogram-not-verifiable': [
    '{name} {why}, so it cannot be verified alone. Verify a program that calls it',
    '{name} は{why}ため、単独では検証できません。呼び出し元のプログラムを検証してください',
  ],
  'takes-by-value': ['takes an argument BY VALUE', '引数を BY VALUE で受け取る'],
  'takes-address': ['takes the address {name}', 'アドレス {name} を受け取る'],
  'parser-failed': [
    '{file}: Lockstep failed to read it ({error}). Please report this',
    '{file}: Lockstep が読み取りに失敗しました ({error})。不具合として報告してください',
  ],
  'ims-program': [
    'it is an IMS program of a kind that Lockstep does not run',
    'Lockstep が実行できない種類の IMS プログラムです',
  ],
  'needs-precompiler': ['it needs a precompiler', 'プリコンパイラーが必要です'],
  'exec-not-supported': [
    '{why} (EXEC {language} at {file}:{line}). Leave it out with --only or legacy.sources',
    '{why} ({file}:{line} の EXEC {language})。--only か legacy.sources で対象から外してください',
  ],
  'copybook-missing': [
    'the copybook {name} is missing. Add it to the portfolio, or its folder to legacy.copybooks',
    'コピーブック {name} がありません。ポートフォリオに追加するか、そのフォルダーを legacy.copybooks に追加してください',
  ],
  'program-id-twice': [
    'both {one} and {other} have this PROGRAM-ID. Give their files different names, or name one under programs.{name}.source',
    '{one} と {other} の PROGRAM-ID が同じです。ファイル名を別にするか、programs.{name}.source でどちらかを指定してください',
  ],
  'callee-missing': [
    'it calls {name}, which is not there. Add its source, or a stand-in under legacy.stubs',
    '呼び出し先の {name} がありません。そのソースを追加するか、legacy.stubs にスタブを指定してください',
  ],
  'callee-cannot-run': [
    'it calls {name}, which cannot be run: {obstacle}',
    '呼び出し先の {name} を実行できません: {obstacle}',
  ],

  // Compiler options
  'compile-symbol-unset': [
    "{option} has no value in the compile step at {place}. Give it one in a SET statement, or under the job's symbols",
    '{place} のコンパイル・ステップで {option} に値がありません。SET ステートメントか、ジョブの symbols で値を指定してください',
  ],
  'compile-steps-differ': [
    'the compile steps at {first} and {second} differ in {option}. Put the right setting on a CBL card, or leave the JCL that is not in use out of legacy.jcl',
    '{first} と {second} のコンパイル・ステップで {option} が異なります。正しい設定を CBL カードに書くか、使っていない JCL を legacy.jcl から外してください',
  ],
  'numproc-with-any-signs': [
    'the compiler option NUMPROC(PFD) with legacy.signs: any ({place}) bears on results, and Lockstep does not model it. If the results do not depend on it, set legacy.dialect.ignore_options: [NUMPROC]',
    'legacy.signs: any の場合、コンパイラー・オプション NUMPROC(PFD) ({place}) は結果に影響しますが、Lockstep は対応していません。結果がこれに依存しない場合は、legacy.dialect.ignore_options: [NUMPROC] を設定してください',
  ],

  // Settings that name what the program lacks
  'sort-field-unknown': [
    'inputs.{dd}.sorted_by names {name}, which is no field of that file. Use one of {known}',
    'inputs.{dd}.sorted_by の {name} は、そのファイルの項目ではありません。次のいずれかを指定してください: {known}',
  ],
  'setting-use-one-of': ['Use one of {choices}', '次のいずれかを指定してください: {choices}'],
  'setting-remove': ['Remove it', '削除してください'],
  'setting-names-nothing': [
    '{where} in the configuration names {name}, which is no {what}. {cure}',
    '設定の {where} にある {name} は、{what}ではありません。{cure}',
  ],
  'setting-input-file': ['input file of the program', 'このプログラムの入力ファイル'],
  'setting-input-field': ['field of an input', '入力の項目'],
  'setting-output-field': ['field of an output', '出力の項目'],
  'setting-output-file': ['output file of the program', 'このプログラムの出力ファイル'],

  // Branches
  'when-at-line': ['WHEN at line {line}', '{line} 行目の WHEN'],
} as const satisfies Wording;
