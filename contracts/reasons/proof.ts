// The messages about proofs.
import type { Wording } from './wording.js';

export const PROOF = {
  'proof-turned-off': ['it is turned off by --proof-budget 0', '--proof-budget 0 により無効になっています'],
  'proof-out-of-scope': ['proofs do not cover {what}', '{what} は証明の対象外です'],
  'proof-port-differs': ['the port is already known to differ', '移植版に差異があることが既に分かっています'],
  'proof-not-reached': ['the run did not get as far as the proof', '実行が証明の段階まで進みませんでした'],
  'proof-found-difference': ['it found an input on which the port differs', '移植版の結果が異なる入力が見つかりました'],
  'proof-contradicted': [
    'it is withdrawn, because a finding lies within its bound',
    '証明の範囲内の入力で差異が確認されたため、証明を取り下げました',
  ],
  'proof-unmodelled': ['{what} is not modelled ({place})', '{what} はモデル化されていません ({place})'],
  'proof-undefined': [
    'a valid input may reach {construct}, whose result on the mainframe is not known ({place})',
    '有効な入力が「{construct}」に到達する可能性があり、メインフレームでの結果が分かりません ({place})',
  ],
  'proof-path-too-long': ['a path is too long to follow ({place})', '経路が長すぎて追跡できません ({place})'],
  'proof-too-many-values': [
    'a value would have to be tried for each of too many possibilities ({place})',
    '値の候補が多すぎて、すべてを試せません ({place})',
  ],
  'proof-undecided': [
    'on one path, the solver could not tell whether the outputs can differ',
    'ある経路で、出力が異なり得るかどうかをソルバーが判定できませんでした',
  ],
  'proof-differs-harmlessly': [
    'the outputs can differ, but the input that was tried showed no defect of the port',
    '出力は異なり得ますが、試した入力では移植版の欠陥は確認されませんでした',
  ],
  'proof-out-of-budget': [
    'the budget ended at {bound} {bound|record|records} a file, with {paths} {paths|path|paths} closed and at least {left} to go. Raise --proof-budget',
    'ファイルあたり {bound} レコードの途中で予算が尽きました (完了した経路 {paths} 件、残り {left} 件以上)。--proof-budget を増やしてください',
  ],
  'proof-no-valid-input': ['no valid input was found to replay', '再実行できる有効な入力が見つかりませんでした'],
  'proof-not-replayed': [
    'an input could not be replayed on the real programs',
    '入力を実際のプログラムで再実行できませんでした',
  ],
  'proof-model-wrong': [
    "it is withdrawn, because Lockstep's model of the {side} did not predict the real {output}. That is a fault of Lockstep's",
    'Lockstep の {side} モデルの予測が実際の {output} と一致しなかったため、証明を取り下げました。これは Lockstep の不具合です',
  ],
  'proof-inputs-wrong': [
    "it is withdrawn, because Lockstep's model of the inputs leaves out a valid case. That is a fault of Lockstep's",
    'Lockstep の入力モデルが有効なケースを含んでいなかったため、証明を取り下げました。これは Lockstep の不具合です',
  ],
  'proof-failed': [
    "Lockstep's models failed ({message}). That is a fault of Lockstep's",
    'Lockstep のモデルでエラーが発生しました ({message})。これは Lockstep の不具合です',
  ],
} as const satisfies Wording;
