/** The words about a proof, in English and in Japanese. */
export const PROOF_PHRASES = {
  proof: ['Proof', '証明'],
  proofCellProved: ['proved up to {0}', '{0} 件まで証明済み'],
  proofCellOpen: ['open', '未解決'],
  proofCellNotAttempted: ['not attempted', '未実施'],
  provedForRecords: [
    "Proved: Lockstep's models of the COBOL and of the port give the same outputs for every valid input in which no file has more records than {0}.",
    '証明済み: 各ファイルのレコードが {0} 件以下であるすべての有効な入力について、Lockstep の COBOL のモデルと移植版のモデルは同じ出力を返します。',
  ],
  provedForCalls: [
    "Proved: Lockstep's models of the COBOL and of the port give the same results for every row of valid calls that is no longer than {0}.",
    '証明済み: {0} 回以下の有効な呼び出しの並びすべてについて、Lockstep の COBOL のモデルと移植版のモデルは同じ結果を返します。',
  ],
  proofPaths: [
    'Pairs of paths: {0}. Replayed on both real programs, which did as the models said: {1}. With no input found to replay: {2}.',
    '経路の組: {0} 件。両方の実プログラムで再実行し、モデルどおりだったもの: {1} 件。再実行する入力が見つからなかったもの: {2} 件。',
  ],
  proofNotHigher: ['It is not proved for more: {0}.', 'これを超える件数は証明されていません: {0}。'],
  proofInputs: [
    'Valid is what the pictures, `fields` and `inputs` allow, with text in {0} and signs {1}.',
    '有効な入力とは、PICTURE、`fields`、`inputs` が許すものです。文字は {0}、符号は {1} です。',
  ],
  proofSurroundings: [
    'It holds at the clock {0}, in the locale {1} and the time zone {2}.',
    '時刻 {0}、ロケール {1}、タイムゾーン {2} について成り立ちます。',
  ],
  proofParm: ['It holds for the PARM {0}.', 'PARM {0} について成り立ちます。'],
  proofCards: ['SYSIN has at least one card.', 'SYSIN には 1 枚以上のカードがあるものとします。'],
  proofIgnored: ['Your compare rules leave out {0}.', '比較ルールにより {0} は対象外です。'],
  proofLimits: [
    "It says nothing of longer inputs, invalid data, failing files, the sign of a zero, or IBM's compiler.",
    'これより長い入力、無効なデータ、ファイルの障害、ゼロの符号、IBM のコンパイラについては何も示しません。',
  ],
  proofUntaken: [
    'Branches that no replayed input within the bound took. That does not make them dead',
    '範囲内で再実行したどの入力も通らなかった分岐 (到達不能という意味ではありません)',
  ],
  proofBranch: ['Branch', '分岐'],
  proofOpen: [
    'Not proved: {0}. Pairs of paths that were closed: {1}. That is no evidence against the port, unless it has a finding.',
    '証明されていません: {0}。完了した経路の組: {1} 件。指摘がない限り、これは移植版の欠陥を意味しません。',
  ],
  proofNotAttempted: ['No proof was attempted: {0}.', '証明は行っていません: {0}。'],
} as const;
