// The messages about trials, recordings and acceptances.
import type { Wording } from './wording.js';

export const TRIALS = {
  // Reading a program
  'in-step': ['step {step} runs {program}: {what}', 'ステップ {step} で実行する {program}: {what}'],
  'source-lost-program': [
    '{file} no longer holds {program}. Run the command again',
    '{file} に {program} がなくなりました。コマンドを再実行してください',
  ],

  // The port's code
  'jdk-cannot-parse': ['the JDK could not parse it: {said}', 'JDK で構文解析できませんでした: {said}'],
  'main-source-not-listed': [
    'the source of its main class is not under target.sources',
    'メインクラスのソースが target.sources にありません',
  ],
  'coverage-is-off': ['target.coverage is false', 'target.coverage が false です'],
  'jacoco-missing': [
    'JaCoCo is not found. Install libjacoco-java, or set LOCKSTEP_JACOCO',
    'JaCoCo が見つかりません。libjacoco-java をインストールするか、LOCKSTEP_JACOCO を設定してください',
  ],
  'jacoco-failed': ['JaCoCo failed: {said}', 'JaCoCo が失敗しました: {said}'],
  'jacoco-too-old': [
    'this JaCoCo cannot read its classes. Set LOCKSTEP_JACOCO to the lib folder of a newer one',
    'この JaCoCo ではクラスを読めません。新しい JaCoCo の lib フォルダーを LOCKSTEP_JACOCO に設定してください',
  ],
  'port-not-hosted': ['the port does not run in the JVM host', '移行先は JVM ホストで実行されていません'],
  'no-case-hosted': ['no case was put to the port in the JVM host', 'JVM ホストで実行したケースがありません'],
  'probes-change-result': [
    'the port gave another result in the JVM host, with probes in it',
    'プローブを入れると、JVM ホストでの移行先の結果が変わりました',
  ],
  'paragraph-names-no-method': [
    'target.paragraphs.{key} names {name}, which is no method that the port reaches',
    'target.paragraphs.{key} の {name} は、移行先が到達するメソッドではありません',
  ],
  'paragraph-unknown': [
    'target.paragraphs names {key}, which is no paragraph or section of this program',
    'target.paragraphs の {key} は、このプログラムの段落でも節でもありません',
  ],

  // Recordings
  'recorded-record-too-long': [
    "{path}: record {record} has {size} bytes, and the program's has {most}. Check the recording's encoding and framing",
    '{path}: レコード {record} は {size} バイトですが、プログラムのレコードは {most} バイトです。実データの encoding と framing を確認してください',
  ],
  'recorded-conversation-too-large': [
    '{path} has more than {most} bytes. Split it into several recordings, or raise limits.memory_mb',
    '{path} は {most} バイトを超えています。複数の実データに分けるか、limits.memory_mb を増やしてください',
  ],
  'recorded-line-not-json': [
    '{path}:{line}: this is not a JSON object. Write each request or reply on one line',
    '{path}:{line}: JSON オブジェクトではありません。要求または応答は 1 件を 1 行に書いてください',
  ],
  'recorded-key-unknown': [
    '{path}:{line}: "aid" must be ENTER, CLEAR, PA1 to PA3, or PF1 to PF24',
    '{path}:{line}: "aid" には ENTER、CLEAR、PA1〜PA3、PF1〜PF24 のいずれかを指定してください',
  ],
  'recorded-field-unknown': [
    '{path}:{line}: the program has no field {field}. Use the names of its map, or of its COMMAREA',
    '{path}:{line}: プログラムに {field} というフィールドはありません。マップまたは COMMAREA の名前を使ってください',
  ],
  'recorded-value-unfit': [
    '{path}:{line}: the value of {field} does not fit that field. Write it as `lockstep decode` prints it',
    '{path}:{line}: {field} の値がフィールドに収まりません。`lockstep decode` の出力と同じ形で書いてください',
  ],
  'recorded-replies-uneven': [
    '{path} has {replies} replies for {requests} requests. Give one line for each request',
    '{path} の応答は {replies} 件ですが、要求は {requests} 件です。要求 1 件につき 1 行を指定してください',
  ],
  'recording-names-no-file': [
    "{setting} names {name}, which is not among the program's. Use one of {known}",
    '{setting} の {name} は、このプログラムにありません。{known} のいずれかを指定してください',
  ],
  'recording-has-no-files': [
    "{setting} names {name}, which is not among the program's. Remove it",
    '{setting} の {name} は、このプログラムにありません。削除してください',
  ],
  'recorded-key-repeats': [
    '{setting}: record {record} has the {key} of an earlier one, which an indexed file cannot hold. Check the file and its framing',
    '{setting}: レコード {record} の {key} が前のレコードと重複しており、索引ファイルに格納できません。ファイルと framing を確認してください',
  ],
  'recording-lacks-parm': [
    '{setting} has no parm, and the program takes one. Add it',
    '{setting} に parm がありませんが、プログラムは PARM を受け取ります。追加してください',
  ],
  'recorded-field-invalid': [
    '{field} of {dd} is not valid: {count} {count|time|times}',
    '{dd} の {field} が不正です: {count} 件',
  ],
  'recorded-file-unsorted': [
    '{dd} is not sorted or unique as it must be: {count} {count|time|times}',
    '{dd} の順序または一意性が設定と合いません: {count} 件',
  ],
  'cobol-fails-on-recording': [
    'the COBOL does not get through it: {ending}',
    'COBOL が最後まで処理できません: {ending}',
  ],
  'framing-cannot-carry-recording': [
    "the port's framing cannot carry its records",
    '移行先のレコード形式では、このレコードを渡せません',
  ],
  'port-unsteady-on-recording': [
    'the port gives different results in different runs of it',
    '移行先の結果が実行ごとに異なります',
  ],
  'cobol-abends-on-recording': [
    'The COBOL abends on it at {place}, so only what outlasts an abend is compared',
    'COBOL が {place} で異常終了するため、異常終了後も残るものだけを比較します',
  ],
  'recorded-rows-refused': [
    'the database does not take its rows. Give every table that a foreign key refers to, unloaded at the same time',
    'データベースが行を受け付けません。外部キーが参照するすべてのテーブルを、同じ時点でアンロードして指定してください',
  ],
  'unload-of-no-table': [
    '{path} has the setting unload, and {dd} is no table. Remove that setting',
    '{path} に unload が設定されていますが、{dd} はテーブルではありません。この設定を削除してください',
  ],
  'unload-does-not-fit': [
    '{path} is no unload of {table} in the form {form}: row {row} does not fit at {column}. Check unload, encoding and the DDL, and transfer the file in binary',
    '{path} は {table} の {form} 形式のアンロードではありません。{row} 行目の {column} が合いません。unload、encoding、DDL を確認し、ファイルはバイナリーで転送してください',
  ],
  'port-lacks-memory-for-recording': [
    'the port ran out of memory on it. Raise limits.memory_mb to what the port has in production',
    '移行先がメモリー不足で終了しました。limits.memory_mb を本番と同じ大きさに増やしてください',
  ],
  'recording-rests-on-unset-storage': [
    'the number of records in {output} rests on storage that the program never sets. Give that storage a VALUE',
    '{output} のレコード数が未設定の領域に依存しています。その領域に VALUE を指定してください',
  ],
  'input-was-changed': ['other bytes than it was given', '与えた内容と異なるバイト列'],
  'input-as-given': ['the file as it was given', '与えたままのファイル'],
  'recording-was-split': [
    "it was run in {parts} parts, so the mainframe's outputs were not compared. Raise limits.memory_mb to run it whole",
    '{parts} 回に分けて実行したため、メインフレームの出力とは比較していません。一度に実行するには limits.memory_mb を増やしてください',
  ],
  'recording-lacks-inputs': [
    'It does not give {files}, taken to be empty',
    '{files} が指定されていないため、空として扱いました',
  ],

  // What an acceptance covers
  'covers-in': ['In {place}: {how}', '{place}: {how}'],
  'place-ending': ['how the program ends', 'プログラムの終了状態'],
  'place-any-output': ['any output', 'すべての出力'],
  'place-any-result': ['any result', 'すべての結果'],
  'place-cobol': ['the COBOL', 'COBOL'],
  'statement-in-paragraph': ['{statement}, in {paragraph}', '{paragraph} の {statement}'],
  'same-value-without': ["the same value without '{symbol}'", "同じ値で '{symbol}' がないもの"],
  'same-value-with': ["the same value with '{symbol}'", "同じ値で '{symbol}' があるもの"],
  'same-value-with-zeros': ['the same value with leading zeros', '同じ値で先頭にゼロがあるもの'],
  'same-value-without-zeros': ['the same value without leading zeros', '同じ値で先頭にゼロがないもの'],
  'same-value-moved': ['the same value, ending in another column', '同じ値で終わりの桁位置が異なるもの'],
  'same-bytes-reversed': ['the same bytes in reverse order', '同じバイト列で順序が逆のもの'],
  'same-number-other-plus': ['the same number with another code for plus', '同じ数値で正符号のコードが異なるもの'],
  'same-number-other-sign': ['the same number with its sign spelt otherwise', '同じ数値で符号の表記が異なるもの'],
  'same-text-in-capitals': ['the same text in capitals', '同じ文字列で大文字のもの'],
  'same-text-in-small-letters': ['the same text in small letters', '同じ文字列で小文字のもの'],
  'same-text-no-trailing-spaces': ['the same text without trailing spaces', '同じ文字列で末尾の空白がないもの'],
  'same-text-no-leading-spaces': ['the same text without leading spaces', '同じ文字列で先頭の空白がないもの'],
  'same-records-other-order': ['the same records in any other order', '同じレコードで順序が異なるもの'],
  'the-extra-line': ["the extra line '{line}', where # is any number", "余分な行 '{line}' (# は任意の数値)"],
  'one-form-for-another': [
    '{actual} where the COBOL has {expected}',
    'COBOL が「{expected}」のところで「{actual}」になるもの',
  ],
  'one-text-for-another': [
    "'{actual}' wherever the COBOL has '{expected}'",
    "COBOL が '{expected}' のところで常に '{actual}' になるもの",
  ],
  'differences-only-with': [
    'every difference that shows only with {question}',
    '{question}の場合にだけ生じるすべての差異',
  ],
  'with-text': ['text beyond ASCII', 'ASCII 以外の文字'],
  'with-low-values': ['LOW-VALUES that the program does not test for', 'プログラムが検査しない LOW-VALUES'],
  'with-signs': ['sign F, or no sign, in a signed item', '符号付き項目の符号 F または符号なし'],
  'with-locale': ['another locale', '別のロケール'],
  'with-zone': ['another time zone', '別のタイムゾーン'],
  'with-overwriting': ['an output that an earlier run left', '前回の実行の出力が残っている状態'],
  'port-abend-where': ['an abend of the port, in a case on which {excuse}', '次のケースでの移行先の異常終了: {excuse}'],
  'all-but-abend-where': [
    'every difference but an abend of the port, in a case on which {excuse}',
    '次のケースでの、移行先の異常終了を除くすべての差異: {excuse}',
  ],
  'differences-in-case': ['every difference in a case in which {excuse}', '次のケースでのすべての差異: {excuse}'],
  'differences-where': ['every difference where {excuse}', '次の理由によるすべての差異: {excuse}'],
  'ending-after-fault': [
    'after a fault, {actual} where the COBOL has {expected}',
    '障害の後、COBOL が「{expected}」のところで「{actual}」になるもの',
  ],
  'way-of-failing': ['this way of failing: {ending}', '次の失敗: {ending}'],
  'covers-amendment': [
    'Exactly what the COBOL would do, in every output, with this change at {places}: {change}',
    '{places} を次のように変更した COBOL と、すべての出力で一致する動作: {change}',
  ],
  'change-where': ['where {guards}, {change}', '{guards} のとき、{change}'],
  'rounded-half-up': ['{item} is rounded, with a half going away from zero', '{item} を四捨五入する'],
  'rounded-never': ['{item} is cut off, and not rounded', '{item} を丸めずに切り捨てる'],
  'rounded-half-even': ['{item} is rounded, with a half going to the even digit', '{item} を最近接の偶数に丸める'],
  'rounded-half-down': [
    '{item} is rounded, with a half going toward zero',
    '{item} を丸め、ちょうど半分はゼロの方向にする',
  ],
  'rounded-away': ['{item} is always rounded away from zero', '{item} を常にゼロから遠い方へ丸める'],
  'rounded-up': ['{item} is always rounded up', '{item} を常に大きい方へ丸める'],
  'rounded-down': ['{item} is always rounded down', '{item} を常に小さい方へ丸める'],
  'operand-taken-as': ['{item} is taken as {becomes}', '{item} を {becomes} として扱う'],
  'result-becomes': ['the result in {item} is {becomes}', '{item} の結果を {becomes} にする'],
  'value-at-most': ['at most {value}', '{value} 以下'],
  'value-at-least': ['at least {value}', '{value} 以上'],
  'value-more': ['{value} more', '{value} 大きい値'],
  'value-less': ['{value} less', '{value} 小さい値'],
  'value-times': ['{value} times as much', '{value} 倍の値'],
  'acceptance-covers-nothing': [
    'The accepted finding {finding} covers nothing: {why}',
    '承認済みの指摘 {finding} は何も承認していません: {why}',
  ],
  'fingerprint-outdated': [
    'it was made by an earlier release, and does not say which difference was read. Read the finding again, and copy its fingerprint from its page',
    '以前のリリースの識別子で、どの差異を確認したかが分かりません。指摘をもう一度確認し、そのページから識別子をコピーしてください',
  ],
  'fingerprint-names-nothing': [
    "Lockstep cannot tell that finding's difference from another defect. Its page says what to do",
    'この指摘の差異を他の不具合と区別できません。対処方法は指摘のページにあります',
  ],
  'amended-statement-gone': [
    'the COBOL no longer has the statement that it changes. If the port still differs: Read the finding again, and copy its fingerprint from its page',
    '変更対象の文が COBOL にありません。まだ差異がある場合は、指摘をもう一度確認し、そのページから識別子をコピーしてください',
  ],
  'amended-cobol-refused': [
    'the COBOL does not compile with the accepted changes ({why}). Read the finding again, and copy its fingerprint from its page',
    '承認済みの変更を加えると COBOL をコンパイルできません ({why})。指摘をもう一度確認し、そのページから識別子をコピーしてください',
  ],
} as const satisfies Wording;
