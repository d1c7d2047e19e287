// Why `lockstep fix` offers no patch, or refuses one.
import type { Wording } from './wording.js';

export const REPAIRS = {
  'fix-needs-sources': [
    'Lockstep cannot change and run this port. It needs Java whose sources are listed, and a finding with a case of its own',
    'この移行先は変更して実行できません。ソースが指定された Java と、単独のケースを持つ指摘が必要です',
  ],
  'fix-no-edit': ['No small edit mends {finding}', '{finding} を解消する小さな変更は見つかりません'],
  'fix-still-differs': [
    'With the patch, the port differs in {places}',
    'パッチを適用しても、{places} に差異があります',
  ],
  'fix-brings-finding': [
    'The patch gives {program} a new finding in {places}',
    'このパッチにより、{program} の {places} に新しい指摘が生じます',
  ],
  'fix-not-checked': [
    'The verification of {program} with the patch was not whole: {why}',
    'パッチを適用した {program} の検証が完了しませんでした: {why}',
  ],
  'fix-does-not-compile': ['The patch does not compile: {said}', 'パッチがコンパイルできません: {said}'],
  'fix-is-no-patch': [
    'The reply is no patch. Each "find" must stand exactly once in the Java that was shown, and the edits must change it',
    '応答がパッチになっていません。各 "find" は提示した Java にちょうど 1 回現れ、変更を伴う必要があります',
  ],
  'fix-special-cases': [
    'The patch special-cases an input: it has a constant that neither the COBOL nor the port has',
    'このパッチは特定の入力を特別扱いしています。COBOL にも移行先にもない定数があります',
  ],
  'fix-reaches-out': [
    'The patch uses {name}, which the port did not, and which no repair needs',
    'このパッチは、移行先が使っておらず修正にも不要な {name} を使っています',
  ],
  'fix-model-failed': [
    'None of the {count} patches of {model} passed. The last: {why}',
    '{model} の {count} 件のパッチはどれも合格しませんでした。最後の理由: {why}',
  ],
  'fix-token-cap': ['The token cap was reached', 'トークンの上限に達しました'],
  'fix-cannot-write': [
    '{file} lies outside the portfolio, or is in an encoding that a patch would not keep',
    '{file} はポートフォリオの外にあるか、パッチで保持できない文字コードです',
  ],
} as const satisfies Wording;
