// The messages about CICS programs.
import type { Wording } from './wording.js';

export const ONLINE = {
  'cics-condition-unknown': [
    'CICS has no condition {name}. Correct the name in DFHRESP',
    'CICS に {name} という状態はありません。DFHRESP の名前を修正してください',
  ],
  'map-operand-unreadable': [
    'this field needs {key} with whole numbers up to {most}. Correct the macro, and check its continuation mark in column 72',
    'このフィールドには {most} 以下の整数の {key} が必要です。マクロを修正し、72 桁目の継続文字を確認してください',
  ],
  'cics-subprogram': [
    '{name} is called with arguments by other CICS programs, and CICS cannot start it. Verify one that calls it',
    '{name} は他の CICS プログラムから引数つきで呼び出され、CICS からは起動できません。呼び出し元を検証してください',
  ],
  'cics-in-job': [
    '{name} is a CICS program, which no job step can run. Verify it by itself',
    '{name} は CICS プログラムで、ジョブ・ステップでは実行できません。単独で検証してください',
  ],
  'reply-not-shown': ['{value}, which does not fit there', '{value}（そこには収まりません）'],

  // A finding's conversation
  conversation: ['The conversation', '対話'],
  'request-starts': [
    'Request {number} starts the transaction.',
    'リクエスト {number} でトランザクションを開始します。',
  ],
  'request-key': ['Request {number}: {key}.', 'リクエスト {number}: {key}。'],
  'request-typed': ['Request {number}: {key}, with {typed}.', 'リクエスト {number}: {typed} を入力して {key}。'],
  'screen-of-cobol': ['The COBOL shows:', 'COBOL の画面:'],
  'screen-of-port': ['The port shows:', '移植版の画面:'],
  'screen-of-both': ['Both show:', '両方の画面:'],
  'screen-has-ended': ['(the transaction has ended)', '（トランザクションは終了しました）'],
  'screen-has-abended': ['(abend) {code}', '（異常終了）{code}'],
  'screen-is-missing': ['(no reply)', '（応答なし）'],
  'requests-not-shown': ['The first {count} requests are not shown.', '最初の {count} 件のリクエストは省略します。'],
} as const satisfies Wording;
