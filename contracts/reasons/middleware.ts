// The messages about MQ and IMS.
import type { Wording } from './wording.js';

export const MIDDLEWARE = {
  'queue-is-missing': [
    'the queue {dd} is not defined (reason 2085)',
    'キュー {dd} が定義されていない (理由コード 2085)',
  ],
  'queue-is-full': ['the queue {dd} is full (reason 2053)', 'キュー {dd} が満杯である (理由コード 2053)'],
  'database-cannot-be-opened': ['{dd} cannot be opened (status AI)', '{dd} をオープンできない (状況コード AI)'],
  'database-cannot-be-written': ['{dd} cannot be written (status AO)', '{dd} に書き込めない (状況コード AO)'],

  'psb-missing': [
    'it runs under the PSB {name}, whose source is not in the portfolio. Add that source, or name another PSB under programs.{program}.psb',
    'PSB {name} のもとで実行されますが、そのソースがポートフォリオにありません。ソースを追加するか、programs.{program}.psb に別の PSB を指定してください',
  ],
  'psb-not-found': [
    'it calls DL/I, and no PSB in the portfolio suits it. Add the sources of its PSB and its DBDs, and name the PSB under programs.{program}.psb',
    'DL/I を呼び出しますが、適合する PSB がポートフォリオにありません。PSB と DBD のソースを追加し、programs.{program}.psb に PSB を指定してください',
  ],
  'psb-ambiguous': [
    'it calls DL/I, and could run under any of the PSBs {names}. Name one under programs.{program}.psb',
    'DL/I を呼び出しますが、PSB {names} のどれでも実行できます。programs.{program}.psb に 1 つ指定してください',
  ],
  'dbd-missing': [
    'the PSB {psb} names the DBD {name}, whose source is not in the portfolio. Add that source',
    'PSB {psb} が指定する DBD {name} のソースがポートフォリオにありません。ソースを追加してください',
  ],
  'ims-defined-twice': [
    '{name} is defined in two ways, in {first} and in {second}. Keep one of them in the portfolio',
    '{name} の定義が {first} と {second} で異なります。どちらか一方だけをポートフォリオに残してください',
  ],
  'activemq-missing': [
    'a port with `jms` needs ActiveMQ. Install libactivemq-java',
    '`jms` を指定した移行先には ActiveMQ が必要です。libactivemq-java をインストールしてください',
  ],
  'segment-lacks-table': [
    'the port keeps this database segment by segment, but {dd} has no place. Add `target.files.{dd}.table`',
    '移行先はこのデータベースをセグメントごとに保持しますが、{dd} の保存先がありません。`target.files.{dd}.table` を追加してください',
  ],
  'segment-not-for-table': [
    'the segment {segment} cannot be a table, since it has children but no unique key, or varies in length. Give the port {database} as one file',
    'セグメント {segment} は、子があるのに一意のキーがないか、可変長であるため、テーブルにできません。{database} は 1 つのファイルとして移行先に渡してください',
  ],
  'jms-port-listens': [
    '{file} has a JMS listener, and Lockstep cannot tell when that has done with a case. Give the port a main class that calls receive',
    '{file} には JMS のリスナーがあり、ケースの処理の終了を判断できません。receive を呼び出すメイン・クラスを用意してください',
  ],
  'ims-operand-wrong': [
    'this {statement} statement has no usable {operand}. Correct it',
    'この {statement} ステートメントには有効な {operand} がありません。修正してください',
  ],
  'dli-command-unreadable': [
    'this EXEC DLI cannot be read at {text}. Correct the command',
    'この EXEC DLI は {text} の位置で読み取れません。コマンドを修正してください',
  ],
} as const satisfies Wording;
