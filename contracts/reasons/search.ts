// The messages about the search and the language model.
import type { Wording } from './wording.js';

export const SEARCH = {
  'field-value-does-not-fit': [
    'fields.{name}.values has {value}, which does not fit the field. Correct it',
    'fields.{name}.values の {value} は、この項目に入りません。修正してください',
  ],
  'field-range-empty': [
    'fields.{name} has a min and max that leave the field no value. Correct them',
    'fields.{name} の min と max では、この項目が取れる値がありません。修正してください',
  ],
  'field-entry-unsatisfiable': [
    'no value fits both the picture of {name} and its entry under fields. Correct the entry',
    '{name} の PICTURE と fields の指定の両方を満たす値がありません。fields の指定を修正してください',
  ],
  'model-gave-no-case': [
    '{model} gave no case that could be read in {replies} replies. Raise --max-tokens if they are cut off, or use another model',
    '{model} の {replies} 件の応答に、読み取れるケースがありませんでした。応答が途中で切れている場合は --max-tokens を増やすか、別のモデルを使ってください',
  ],
  'generator-without-key': [
    'a generator that was started by hand has no key. Set {variable} for it',
    '手動で起動した generator に API キーがありません。{variable} を設定してください',
  ],
  'service-failed': [
    '{url} {what}. {cure}, then run the command again',
    '{url} {what}。{cure}。その後、コマンドをもう一度実行してください',
  ],
  'service-answer-incomplete': ['gave no whole answer ({said})', 'から完全な応答がありませんでした ({said})'],
  'service-answered-error': ['answered {said}', 'がエラーを返しました: {said}'],
  'service-answer-unknown': [
    'answered with something that is no chat completion',
    'の応答は chat completion の形式ではありませんでした',
  ],
  'service-out-of-resources': ['ran short of resources in mid-reply', 'の応答の途中でリソースが不足しました'],
  'service-timed-out': ['did not finish its answer in {seconds} s', 'の応答が {seconds} 秒以内に終わりませんでした'],
  'service-left-queued': [
    'closed the connection while the request was still in its queue',
    'はリクエストが順番待ちのまま接続を閉じました',
  ],
  'service-cure-key': ['Check the key', 'API キーを確認してください'],
  'service-cure-balance': ['Top up the balance', '残高を追加してください'],
  'service-cure-permissions': ['Check what the key may do', 'API キーの権限を確認してください'],
  'service-cure-address': ['Check llm.base_url and llm.model', 'llm.base_url と llm.model を確認してください'],
  'service-cure-request': ['Check llm.model and llm.max_tokens', 'llm.model と llm.max_tokens を確認してください'],
  'service-cure-wait': ['It asks for a wait of {seconds} s', '{seconds} 秒待つよう求められています'],
  'service-cure-attempts': [
    'That was the last of {attempts} attempts. Check the service',
    '{attempts} 回試行しました。サービスの状態を確認してください',
  ],
  'registry-invalid': [
    '{path} is no strategy registry. Correct it, or remove it to start afresh',
    '{path} は戦略レジストリーの形式ではありません。修正するか、削除して作り直してください',
  ],
  'registry-entry-invalid': [
    '{path} is no strategy registry (see {where}). Correct it, or remove it to start afresh',
    '{path} は戦略レジストリーの形式ではありません ({where} を確認してください)。修正するか、削除して作り直してください',
  ],

  // The model's part in a program
  'rules-alone': [
    'No API key was given, so the rules alone made the groups.',
    'API キーがないため、ルールだけでグループを作成しました。',
  ],
  'model-use': [
    'Asking {model} ended because {why} (rounds: {rounds}; cases: {cases}; records dropped: {dropped}; tokens: {tokens}; replies from the cache: {cached} of {requests}).',
    '{model} への問い合わせの終了理由: {why} (ラウンド数: {rounds}、ケース数: {cases}、除外したレコード数: {dropped}、トークン数: {tokens}、キャッシュからの応答: {requests} 件中 {cached} 件)。',
  ],
  'asking-no-inputs': ['the program has no input to vary', 'プログラムに変化させられる入力がありません'],
  'asking-groups-made': ['the groups were made', 'グループを作成し終えました'],
  'asking-coverage-goal': ['the coverage goal was met', '網羅率の目標に達しました'],
  'asking-nothing-new': ['five rounds had shown nothing new', '5 ラウンド続けて新しい発見がありませんでした'],
  'asking-max-rounds': ['llm.max_rounds was reached', 'llm.max_rounds に達しました'],
  'asking-enough-defects': ['enough defects had been found', '十分な数の不具合が見つかりました'],
  'asking-token-cap': ['the token cap was reached', 'トークンの上限に達しました'],
  'asking-white-box-failed': [
    'the white-box step had no sound result to build on',
    'ホワイトボックス工程から、使える結果が得られませんでした',
  ],
  'asking-failed': ['the black-box step failed', 'ブラックボックス工程が失敗しました'],
  'asking-unfinished': ['the run was stopped', '実行が中断されました'],
} as const satisfies Wording;
