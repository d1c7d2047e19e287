// The messages about findings and their judges.
import type { Wording } from './wording.js';

export const FINDINGS = {
  // The judges
  'evidence-unsteady': [
    'The port gave different results when one case was run again',
    '同じケースを再実行すると、移行先の結果が変わりました',
  ],
  'evidence-host-only': [
    'It shows in the {host} host, and not in a process of its own',
    '{host} ホストでは発生しますが、単独のプロセスでは発生しません',
  ],
  'evidence-reproduced': [
    'It came in {runs} of {runs} runs of the port, each in a new process and a new folder',
    '移行先を新しいプロセスとフォルダーで {runs} 回実行し、{runs} 回とも再現しました',
  ],
  'evidence-cobol-alone': [
    'The COBOL shows it alone, so the port was not run',
    'COBOL だけで発生するため、移行先は実行していません',
  ],
  'evidence-traced': ['It is traced to {file}:{line}', '原因を {file}:{line} まで追跡しました'],
  'evidence-not-traced': ['It could not be traced to one statement', '原因を 1 つの文に特定できませんでした'],
  'case-is-not-valid': [
    'The case is not valid, so no document speaks of it',
    '有効なケースではないため、設計書に記載はありません',
  ],
  'case-obeys-settings': [
    'The case fits every picture, and obeys `inputs` and `fields` in the configuration',
    'このケースはすべての PICTURE に収まり、設定の `inputs` と `fields` に従っています',
  ],
  'design-is-absent': ['The program has no design document', 'このプログラムに設計書はありません'],
  'design-names-field': ['The design says how {field} is made', '設計書に {field} の作り方が記載されています'],
  'design-omits-field': ['The design does not name {field}', '設計書に {field} の記載はありません'],
  'design-omits-difference': [
    'The design does not name what differs',
    '差異のある箇所について、設計書に記載はありません',
  ],
  'value-near-limit': [
    '{field} is near the greatest that its picture holds, and nothing says that real data is',
    '{field} は PICTURE の上限に近い値ですが、実データがそうなるという根拠はありません',
  ],
  'severity-ending': [
    'The sides end differently, which decides what runs next',
    '終了状態が異なるため、後続の処理が変わります',
  ],
  'severity-records': ['Whole records are lost, added or out of place', 'レコード全体が欠落、過剰、または順序違いです'],
  'severity-display': ['Only what is displayed differs', '表示内容だけが異なります'],
  'severity-layout': ['The layout differs, and no value', '形式だけが異なり、値は同じです'],
  'severity-last-places': ['A number is off in its last places', '数値の下位の桁が異なります'],
  'severity-amount': ['An amount is wrong', '金額が誤っています'],
  'severity-field': ['A field is wrong', '項目の値が誤っています'],
  'severity-sign-only': [
    'The values are the same, and only a sign is spelt otherwise',
    '値は同じで、符号の表記だけが異なります',
  ],
  'severity-cobol-fails': ['The COBOL itself fails on valid input', '有効な入力で COBOL 自体が失敗します'],
  'severity-no-defect': [
    'A finding of class {class} does not show the port to be wrong on valid input',
    '分類が {class} の指摘は、有効な入力で移行先が誤ることを示すものではありません',
  ],
  'severity-seen-in': ['It showed in {cases} of {of} cases', '{of} 件のケースのうち {cases} 件で発生しました'],
  'severity-frequent': [
    'It showed in {cases} of {of} cases, which raises it',
    '{of} 件のケースのうち {cases} 件で発生したため、重大度を上げます',
  ],
  'severity-raised-by-design': ['The document judge raises it', '設計書の審査により、重大度を上げます'],
  'severity-lowered-by-design': ['The document judge lowers it', '設計書の審査により、重大度を下げます'],
  'reported-before': ['An earlier report in this run folder has it', 'この実行フォルダーの以前の報告にあります'],
  'reported-never': ['No earlier report in this run folder has it', 'この実行フォルダーの以前の報告にはありません'],
  'came-back': ['It was fixed, and has come back', '一度修正されましたが、再発しました'],
  'accepted-because': ['The configuration accepts it: {why}', '設定で承認されています: {why}'],
  'too-many-to-confirm': [
    'Too many differences. Fix the findings first, and run again',
    '差異が多すぎます。先に指摘を修正してから再実行してください',
  ],

  // Why a line of the port is named
  'line-mends': ['A small change here removes the difference', 'ここを少し変えると差異がなくなります'],
  'line-throws': ['The port throws here', '移行先はここで例外を送出します'],
  'line-made': [
    'The value that differs is made here, or from this',
    '差異のある値はここで、またはここの値から作られます',
  ],
  'line-decides': [
    'The difference goes if this test gives the other answer',
    'この条件の結果が逆になると差異がなくなります',
  ],
  'line-runs': [
    'It runs in the cases that differ, and seldom in others',
    '差異のあるケースで実行され、他のケースではほとんど実行されません',
  ],
  'line-sways': [
    'A change here alters the value that differs, and no other',
    'ここを変えると、差異のある値だけが変わります',
  ],
  'line-resembles': ["It has the names of the COBOL's statement", 'COBOL の文と同じ名前を使っています'],

  // Compare rules
  'rule-in-file': ['{subject} in {file}', '{file} の {subject}'],
  'rule-generated': ['{subject} as a generated id', '{subject} (自動採番)'],
  'rule-within': ['{subject} within {tolerance}', '{subject} (許容差 {tolerance})'],

  // Recordings
  'recording-unchecked': ['the recording {name} is not checked: {why}', '実データ {name} は検証できていません: {why}'],
  'recording-overrules': [
    'in the recording {name}, the port does as the mainframe did in {place}, and GnuCOBOL does not',
    '実データ {name} の {place} で、移行先はメインフレームと一致しますが、GnuCOBOL は一致しません',
  ],
  'search-cannot-judge': [
    '{excuse}, so the search cannot judge it. Set legacy.dialect to suit, or add a compare rule',
    '{excuse}。このため探索では判定できません。legacy.dialect を合わせるか、比較ルールを追加してください',
  ],
  'recording-differs-under-acceptance': [
    'the port differs in {place} on the recording {name}, and Lockstep cannot tell if only by the accepted change. Record it again with that change, or take it out of recordings',
    '実データ {name} の {place} で差異がありますが、承認済みの変更だけによるものか判別できません。その変更を加えて記録し直すか、recordings から外してください',
  ],
  'invalid-recording-differs': [
    "the port differs in {place} on the recording {name}, whose data is not all valid. See the recording's notes",
    '実データ {name} の {place} で差異がありますが、このデータには不正な値があります。実データの注記を確認してください',
  ],
  'only-invalid-recording-differs': [
    "the port differs in {place} on the recording {name}, whose data is not all valid, and on no valid case made from it. See the recording's notes",
    '実データ {name} の {place} で差異がありますが、このデータには不正な値があり、そこから作った有効なケースでは再現しません。実データの注記を確認してください',
  ],
  'gnucobol-disagrees': [
    'In the recording {name}, GnuCOBOL does not do what the mainframe did: {places}',
    '実データ {name} で、GnuCOBOL の結果がメインフレームと異なります: {places}',
  ],
} as const satisfies Wording;
