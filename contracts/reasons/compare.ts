// The messages about differences.
import type { Wording } from './wording.js';

export const COMPARE = {
  // How a side ended
  'ended-with-return-code': ['return code {code}', '戻りコード {code}'],
  'ended-with-abend': ['abend {code}{place}', '異常終了 {code}{place}'],
  'ended-with-abend-because': ['abend {code}{place} ({why})', '異常終了 {code}{place} ({why})'],
  'ended-with-crash': ['{why}{place}', '{why}{place}'],
  'at-place': [' at {place}', ' ({place})'],
  'division-by-zero': ['a division by zero', 'ゼロによる除算'],
  'cobol-loops': ['it does not end, and was stopped{place}', '終了しないため停止しました{place}'],
  'cobol-writes-too-much': [
    'it writes more than the output limit, and was stopped{place}',
    '出力量の上限を超えたため停止しました{place}',
  ],
  'port-loops': [
    'it does not end, and was stopped (if it is only slow, raise limits.seconds)',
    '終了しないため停止しました (遅いだけであれば limits.seconds を増やしてください)',
  ],
  'port-writes-too-much': [
    'it writes more than the output limit, and was stopped (if that is right, raise limits.output_mb)',
    '出力量の上限を超えたため停止しました (正しい動作であれば limits.output_mb を増やしてください)',
  ],
  'uncaught-exception': ['an uncaught {exception}', '捕捉されない例外 {exception}'],
  'uncaught-unknown-exception': ['an uncaught exception', '捕捉されない例外'],
  'ended-with-exit-status': ['exit status {status}', '終了ステータス {status}'],
  'step-abends': ['an abend', '異常終了'],
  'step-is-bypassed': ['it is bypassed', '実行されません'],
  'step-has-jcl-error': ['a JCL error', 'JCL エラー'],
  'normal-end-or-abend': ['a normal end or an abend', '正常終了または異常終了'],

  // What a side left
  'count-of-records': ['{count} {count|record|records}', '{count} レコード'],
  'count-of-bytes': ['{count} bytes', '{count} バイト'],
  'no-file': ['no file', 'ファイルなし'],
  'no-record': ['no record', 'レコードなし'],
  'no-line': ['no line', '行なし'],
  'no-line-end': ['{line} (no line end)', '{line} (改行なし)'],
  'records-with-framing': ['{records}, framing {framing}', '{records}、形式 {framing}'],
  'bytes-not-framed': ['{count} bytes: {why}', '{count} バイト: {why}'],
  'stale-not-written': [
    'what an earlier run left: the port did not write the file',
    '前回の実行の内容: 移行先はファイルに書き込んでいません',
  ],
  'stale-appended-to': [
    'what an earlier run left, and more after it: the port appends to the file',
    '前回の実行の内容とその続き: 移行先はファイルに追記しています',
  ],
  'stale-partly-left': [
    'some of what an earlier run left: the port does not empty the file first',
    '前回の実行の内容の一部: 移行先は最初にファイルを空にしていません',
  ],
  'stale-extended': [
    'what an earlier run left, and then {records}: the COBOL extends the file',
    '前回の実行の内容と、それに続く {records}: COBOL はファイルに追記します',
  ],
  'stale-not-opened': [
    'what an earlier run left: the COBOL does not open the file',
    '前回の実行の内容: COBOL はファイルをオープンしません',
  ],
  'file-without-stale': ['a file without it', 'その内容のないファイル'],
  'table-without-stale': ['a table without it', 'その内容のない表'],
  'stale-row-left': [
    'a row that an earlier run left: the port does not empty the table first',
    '前回の実行の行: 移行先は最初に表を空にしていません',
  ],
  'new-file-of': ['a new file of {records}', '{records}の新しいファイル'],
  'spacing-one-page': ['a new page', '改ページ'],
  'spacing-pages': ['{count} new pages', '{count} 回の改ページ'],
  'spacing-empty-lines': ['{count} empty {count|line|lines}', '空行 {count} 行'],
  'spacing-then': ['{first}, then {second}', '{first}の後に{second}'],
  'spacing-overprint': ['over the line before', '前の行への重ね打ち'],
  'spacing-next-line': ['the next line', '次の行'],
  'value-withheld': ['(withheld)', '(非表示)'],

  // Why a difference is no port defect
  'storage-is-unset': [
    'the legacy program never sets the storage that this comes from',
    'この値の元になる記憶域を、現行プログラムは一度も設定していません',
  ],
  'made-up-value-shown': [
    "the legacy program shows a value that Lockstep made up, such as the job's name. A compare rule or target.stdout can leave it out",
    '現行プログラムが、ジョブ名など Lockstep の仮の値を出力しています。比較ルールか target.stdout で除外できます',
  ],
  'made-up-value-tested': [
    "the legacy program decides by a value that Lockstep made up, such as the job's name",
    '現行プログラムが、ジョブ名など Lockstep の仮の値で処理を分けています',
  ],
  'reaches-unmodelled': [
    'the legacy program reaches {construct}, which Lockstep does not model ({place})',
    '現行プログラムが、未対応の構文「{construct}」に到達します ({place})',
  ],
  'handed-ruled-out-data': [
    'the legacy program is handed data by an earlier step that its inputs or fields rule out ({place})',
    '現行プログラムが、inputs または fields で除外されたデータを前のステップから受け取ります ({place})',
  ],
  'number-holds-spaces': ['a numeric field holds spaces', '数字項目に空白が入っています'],
  'file-is-out-of-order': ['a sorted file is out of order', 'ソート済みのはずのファイルの順序が乱れています'],
} as const satisfies Wording;
