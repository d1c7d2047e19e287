import type { RegisterEntry } from './entry.js';

const MQI = 'IBM MQ, Developing Applications Reference';
const DLI = 'IMS Application Programming APIs';
const AS_IT_RUNS = 'By the call, as the program runs.';

type Texts = readonly [construct: string, mainframe: string];

function notModelled(id: string, source: string, english: Texts, japanese: Texts): RegisterEntry {
  return {
    id,
    construct: english[0],
    mainframe: english[1],
    japanese: { construct: japanese[0], mainframe: japanese[1] },
    recognised: AS_IT_RUNS,
    state: 'not-modelled',
    source,
    basis: 'memory',
  };
}

export const MIDDLEWARE: readonly RegisterEntry[] = [
  notModelled(
    'mq-call',
    `${MQI}, Function calls`,
    ['a call of MQ for topics, properties, callbacks or setting attributes', 'Carries it out.'],
    ['トピック、プロパティー、コールバック、属性設定のための MQ 呼び出し', '呼び出しを実行します。'],
  ),
  notModelled(
    'mq-option',
    `${MQI}, MQGMO, MQPMO and MQOD`,
    ['an option of MQ for groups, segments, signals, lists or deleting a queue', 'Carries it out.'],
    ['グループ、セグメント、シグナル、リスト、キュー削除のための MQ オプション', 'オプションに従って処理します。'],
  ),
  notModelled(
    'mq-attribute',
    `${MQI}, MQINQ`,
    ["MQINQ of an attribute that the queue's definition sets", 'Gives what the administrator has defined.'],
    ['キューの定義で決まる属性の MQINQ', '管理者が定義した値を返します。'],
  ),
  notModelled(
    'mq-queue-name',
    `${MQI}, MQOPEN`,
    ['a second queue whose name is known only as the program runs', 'Opens the queue of each name.'],
    ['実行時にしか名前が分からない 2 つ目のキュー', 'それぞれの名前のキューをオープンします。'],
  ),
  notModelled(
    'mq-awaited-reply',
    `${MQI}, MQGET`,
    ['MQGET of the reply to a message whose id the queue manager made', 'Gives what another program has replied.'],
    ['キュー・マネージャーが ID を付けたメッセージへの応答の MQGET', '別のプログラムの応答を返します。'],
  ),
  notModelled(
    'mq-message-size',
    `${MQI}, MQPUT`,
    ['a message of more than 32,708 bytes', 'Takes it if the queue allows that length.'],
    ['32,708 バイトを超えるメッセージ', 'キューがその長さを許せば受け付けます。'],
  ),
  {
    ...notModelled(
      'mq-endless-wait',
      `${MQI}, MQGMO`,
      ['MQGET that waits with no limit on an empty queue', 'Waits for the next message. Lockstep ends the case there.'],
      ['空のキューを無期限に待つ MQGET', '次のメッセージを待ちます。Lockstep はそこでケースを終了します。'],
    ),
    state: 'corrected',
  },
  {
    ...notModelled(
      'area-too-short',
      `${DLI}, I/O areas`,
      ['an area that is shorter than its segment, message or argument', 'Uses the storage that follows the area.'],
      ['セグメント、メッセージ、引数より短い領域', '領域の後ろの記憶域を使います。'],
    ),
    mayAbend: true,
  },
  notModelled(
    'ims-call',
    `${DLI}, DL/I calls`,
    ['a call of DL/I, a command code or an option that Lockstep lacks', 'Carries it out.'],
    ['Lockstep にない DL/I 呼び出し、コマンド・コード、オプション', '呼び出しを実行します。'],
  ),
  notModelled(
    'ims-definition',
    'IMS System Utilities, DBDGEN and PSBGEN',
    [
      'a secondary index, a logical relationship, SENFLD or multiple positioning',
      'Presents the database as the DBD and the PSB say.',
    ],
    ['副次索引、論理関係、SENFLD、複数位置付け', 'DBD と PSB の指定どおりにデータベースを見せます。'],
  ),
  notModelled(
    'ims-randomised-order',
    `${DLI}, GN`,
    ['a search of HDAM or DEDB roots by a range of keys', 'Meets the roots in the order of the randomising routine.'],
    ['キーの範囲による HDAM または DEDB のルートの検索', 'ランダム化ルーチンが決めた順序でルートを調べます。'],
  ),
  notModelled(
    'ims-missing-level',
    `${DLI}, GU`,
    [
      'GU that leaves out a level, and finds a segment away from the position',
      'May take the missing level from the position.',
    ],
    ['レベルを省略し、現在位置の外でセグメントを見つける GU', '省略されたレベルに現在位置を使う場合があります。'],
  ),
  {
    ...notModelled(
      'ims-change-without-get',
      `${DLI}, EXEC DLI DLET and REPL`,
      ['EXEC DLI that changes a parent which the last command did not get', 'May refuse it with the status DJ.'],
      ['直前のコマンドで取得していない親を変更する EXEC DLI', '状況コード DJ で拒否する場合があります。'],
    ),
    mayAbend: true,
  },
  {
    ...notModelled(
      'ims-command-refused',
      `${DLI}, EXEC DLI status codes`,
      ['EXEC DLI with a status that is not returned to the program', 'Ends the program with an abend.'],
      ['プログラムに返されない状況コードになる EXEC DLI', 'プログラムを異常終了させます。'],
    ),
    mayAbend: true,
  },
  {
    ...notModelled(
      'ims-pcb-unknown',
      `${DLI}, PCB masks`,
      ['a call of DL/I with something that is no PCB of its PSB', 'Ends the program with the abend U0476.'],
      ['PSB の PCB でないものを渡す DL/I 呼び出し', 'プログラムを U0476 で異常終了させます。'],
    ),
    mayAbend: true,
  },
  notModelled(
    'ims-unforeseen-call',
    `${DLI}, DL/I calls`,
    ['a use of a database that Lockstep could not tell from the source', 'Carries it out.'],
    ['ソースからは分からなかったデータベースの使用', '呼び出しを実行します。'],
  ),
  notModelled(
    'ims-not-hierarchic',
    'IMS Database Administration, Hierarchic sequence',
    ['a database whose records are not in hierarchic order', 'Has no such database.'],
    ['レコードが階層順になっていないデータベース', 'そのようなデータベースは存在しません。'],
  ),
];
