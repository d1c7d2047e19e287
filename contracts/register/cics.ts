import type { RegisterEntry } from './entry.js';

const REFERENCE = 'CICS Application Programming Reference';

export const CICS: readonly RegisterEntry[] = [
  {
    id: 'cics-region',
    construct: 'a task under CICS',
    mainframe:
      'Runs beside other tasks. Lockstep runs one at a time, starts a symbolic map as nulls, and takes DISPLAY and WRITE OPERATOR for a log that is not compared.',
    japanese: {
      construct: 'CICS のタスク',
      mainframe:
        '他のタスクと並行して動きます。Lockstep は一度に 1 つずつ実行し、記号マップの初期値をヌルとし、DISPLAY と WRITE OPERATOR は比較しないログとして扱います。',
    },
    recognised: 'Every case of an online program.',
    state: 'corrected',
    source: 'CICS Application Programming Guide',
    basis: 'memory',
  },
  {
    id: 'cics-start',
    construct: 'a START of another transaction',
    mainframe: 'Runs it later. Lockstep compares the data that it is given, and neither its time nor its terminal.',
    japanese: {
      construct: '別のトランザクションの START',
      mainframe: '後で実行します。Lockstep は渡すデータを比較し、時刻と端末は比較しません。',
    },
    recognised: 'By the host, as the command runs.',
    state: 'corrected',
    source: `${REFERENCE}, START`,
    basis: 'memory',
  },
  {
    id: 'cics-command',
    construct: 'a CICS command or option that is not modelled',
    mainframe: 'Carries it out. The case ends there.',
    japanese: {
      construct: 'モデル化していない CICS のコマンドまたはオプション',
      mainframe: '実行します。ケースはそこで終了します。',
    },
    recognised: 'It is not in the list of commands, and the case reaches it.',
    state: 'not-modelled',
    source: REFERENCE,
    basis: 'memory',
  },
  {
    id: 'cics-resource',
    construct: 'a CICS map, file, queue or transaction that the portfolio does not define',
    mainframe:
      'Uses the one that is installed. The case ends there. A map needs its BMS source, and another transaction its CSD entry.',
    japanese: {
      construct: 'ポートフォリオに定義のない CICS のマップ、ファイル、キュー、トランザクション',
      mainframe:
        'インストール済みのものを使います。ケースはそこで終了します。マップには BMS ソースが、別のトランザクションには CSD の定義が必要です。',
    },
    recognised: 'The name is looked up as the command runs. That of a file or a queue must come from a literal.',
    state: 'not-modelled',
    source: 'CICS Resource Definition Guide',
    basis: 'memory',
  },
  {
    id: 'cics-control',
    construct: 'a way of passing control under CICS that is not modelled',
    mainframe:
      'Lets a program link to itself, and goes to a label of HANDLE from any statement or called program. The case ends there.',
    japanese: {
      construct: 'モデル化していない CICS の制御の移動',
      mainframe:
        'プログラムは自分自身に LINK でき、どの文や呼び出し先からでも HANDLE のラベルへ移れます。ケースはそこで終了します。',
    },
    recognised: 'By the host, as it happens.',
    state: 'not-modelled',
    source: `${REFERENCE}, LINK and HANDLE ABEND`,
    basis: 'memory',
  },
  {
    id: 'cics-child',
    construct: 'a child task whose timing or unit of work matters',
    mainframe:
      'Runs it beside its parent, with a unit of work of its own. Lockstep runs it to its end within RUN TRANSID.',
    japanese: {
      construct: 'タイミングまたは作業単位が結果に影響する子タスク',
      mainframe: '親と並行して、独自の作業単位で実行します。Lockstep は RUN TRANSID の中で最後まで実行します。',
    },
    recognised: 'FETCH has NOSUSPEND or takes any of several, or the child changes a recoverable file.',
    state: 'not-modelled',
    source: `${REFERENCE}, RUN TRANSID and FETCH ANY`,
    basis: 'memory',
  },
  {
    id: 'cics-no-fields',
    construct: "a terminal's data without the fields of its map",
    mainframe:
      'Writes DATAONLY data to a screen that has no fields, and gives a plain RECEIVE the orders of the data stream.',
    japanese: {
      construct: 'マップのフィールドを伴わない端末データ',
      mainframe:
        'フィールドのない画面に DATAONLY のデータを書き、マップなしの RECEIVE にはデータ・ストリームのオーダーを渡します。',
    },
    recognised: 'By the host, from what is on the screen.',
    state: 'not-modelled',
    source: `${REFERENCE}, SEND MAP and RECEIVE`,
    basis: 'memory',
  },
  {
    id: 'cics-eib-field',
    construct: 'EIBFN, EIBRCODE, EIBREQID or EIBCPOSN',
    mainframe: 'Has the codes of the last command there, and the position of the cursor. Lockstep leaves them zero.',
    japanese: {
      construct: 'EIBFN、EIBRCODE、EIBREQID、EIBCPOSN',
      mainframe: '直前のコマンドのコードとカーソル位置が入ります。Lockstep はゼロのままにします。',
    },
    recognised: 'A statement names one of them.',
    state: 'not-modelled',
    source: `${REFERENCE}, EIB fields`,
    basis: 'memory',
  },
];
