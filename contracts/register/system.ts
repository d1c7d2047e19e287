import type { RegisterEntry } from './entry.js';

const REFERENCE = 'Enterprise COBOL Language Reference';
const SERVICES = 'Language Environment Programming Reference';

export const SYSTEM: readonly RegisterEntry[] = [
  {
    id: 'absent-callee',
    construct: 'a CALL of a routine that is not there',
    mainframe: 'Runs the routine, or abends with S806 if no library has it. The case ends there, and is not compared.',
    japanese: {
      construct: '存在しないルーチンの CALL',
      mainframe:
        'ルーチンを実行します。どのライブラリーにもなければ S806 で異常終了します。ケースはそこで終了し、比較しません。',
    },
    recognised: 'The name is looked up as the program runs.',
    state: 'not-modelled',
    source: `${REFERENCE}, CALL statement`,
    basis: 'memory',
    mayAbend: true,
  },
  {
    id: 'call-exception',
    construct: 'a CALL with ON EXCEPTION of a routine that is not there',
    mainframe: 'Runs the phrase if no library has the routine.',
    japanese: {
      construct: '存在しないルーチンに対する ON EXCEPTION つきの CALL',
      mainframe: 'どのライブラリーにもルーチンがなければ、その句を実行します。',
    },
    recognised: 'The name is looked up as the program runs.',
    state: 'corrected',
    source: `${REFERENCE}, CALL statement`,
    basis: 'memory',
  },
  {
    id: 'made-up-value',
    construct: 'a control block, an address or the text of a system message',
    mainframe:
      'Has the values of that job and that system. Lockstep makes them up, and a difference that changes with them is no defect.',
    japanese: {
      construct: '制御ブロック、アドレス、またはシステム・メッセージの本文',
      mainframe:
        'そのジョブとシステムの値を持ちます。Lockstep は仮の値を使い、それによって変わる差異は不具合としません。',
    },
    recognised: 'The program is given one. A case that differs is run again with other values.',
    state: 'corrected',
    source: 'z/OS MVS Data Areas, and published programs that follow the control blocks',
    basis: 'memory',
  },
  {
    id: 'made-up-test',
    construct: 'a test of a name in a control block',
    mainframe: 'Decides by the real name. No difference in such a case is a defect.',
    japanese: {
      construct: '制御ブロック内の名前の判定',
      mainframe: '実際の名前で判定します。このようなケースの差異は不具合としません。',
    },
    recognised: 'A made-up name, or a part of one, is compared with text that is not blank.',
    state: 'not-modelled',
    source: 'z/OS MVS Data Areas',
    basis: 'memory',
    isLeeway: true,
  },
  {
    id: 'unknown-address',
    construct: 'an address that is not of its own storage or of a supplied control block',
    mainframe: 'Reads what lies there, or abends with S0C4.',
    japanese: {
      construct: '自身の記憶域でも提供される制御ブロックでもないアドレス',
      mainframe: 'そこにある内容を読むか、S0C4 で異常終了します。',
    },
    recognised: 'SET ADDRESS OF and FREE check the address.',
    state: 'not-modelled',
    source: `${REFERENCE}, SET statement`,
    basis: 'memory',
    mayAbend: true,
  },
  {
    id: 'heap-full',
    construct: 'a request for more than 64 MB of storage in all',
    mainframe: "Gives it if the job's region has room.",
    japanese: {
      construct: '合計 64 MB を超える記憶域の要求',
      mainframe: 'ジョブの領域に空きがあれば割り振ります。',
    },
    recognised: 'The requests are added up as the program runs.',
    state: 'not-modelled',
    source: `${SERVICES}, CEEGTST`,
    basis: 'memory',
    mayAbend: true,
  },
  {
    id: 'random-seed',
    construct: 'CEERAN0 with the seed 0',
    mainframe: 'Makes a seed from the time of day.',
    japanese: {
      construct: 'シード 0 の CEERAN0',
      mainframe: '時刻からシードを作ります。',
    },
    recognised: 'By the argument.',
    state: 'not-modelled',
    source: `${SERVICES}, CEERAN0`,
    basis: 'memory',
  },
];
