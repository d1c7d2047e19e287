// The messages about a port that is a service.
import type { Wording } from './wording.js';

export const SERVICES = {
  // Why it is started for each case
  'service-not-reused': ['http.reuse is false', 'http.reuse が false です'],
  'service-keeps-state': [
    'the service gave another result after other cases than when it was new',
    'サービスの結果が、起動直後と他のケースの後とで異なりました',
  ],
  'subprogram-keeps-state': [
    'the COBOL keeps values from call to call, and so does the service. Give http.reset to spare the starts',
    'COBOL は呼び出しの間で値を保持し、サービスも同様です。起動を省くには http.reset を指定してください',
  ],
  'parm-not-in-request': [
    'it takes the PARM when it starts. Put the placeholder {placeholder} in its request instead',
    'サービスは起動時に PARM を受け取ります。代わりにリクエストにプレースホルダー {placeholder} を入れてください',
  ],

  // Starting
  'service-ends-at-start': [
    'the service ended with exit status {status} before it was ready: {said}. It must keep running, and listen on the port in the variable PORT',
    'サービスが準備完了の前に終了ステータス {status} で終了しました: {said}。サービスは実行を続け、環境変数 PORT のポートで待ち受ける必要があります',
  ],
  'service-does-not-listen': [
    'the service did not listen within {seconds} s: {said}. It must listen on the loopback port in the variable PORT. If it only starts slowly, raise http.start_seconds',
    'サービスが {seconds} 秒以内に待ち受けを開始しませんでした: {said}。環境変数 PORT のループバック・ポートで待ち受ける必要があります。起動が遅いだけであれば、http.start_seconds を増やしてください',
  ],
  'service-not-ready': [
    'the service did not answer GET {path} with success within {seconds} s: {said}. Check http.ready, or raise http.start_seconds',
    'サービスが {seconds} 秒以内に GET {path} へ正常に応答しませんでした: {said}。http.ready を確認するか、http.start_seconds を増やしてください',
  ],
  'request-lacks-sysin': [
    'the program reads SYSIN, and the request has no place for it. Put {placeholder} in its body or query',
    'プログラムは SYSIN を読み込みますが、リクエストにその場所がありません。本文またはクエリに {placeholder} を入れてください',
  ],
  'service-token-missing': [
    'a header of the service takes its credential from {variable}. Set that to at least {count} characters of ASCII',
    'サービスのヘッダーは認証情報を {variable} から取得します。{count} 文字以上の ASCII 文字列を設定してください',
  ],
  'service-port-taken': [
    'another program took the port of the service {count} times',
    'サービスのポートが {count} 回続けて別のプログラムに使われました',
  ],
  'service-said-nothing': ['it printed nothing', '出力はありません'],

  // Requests and replies
  'service-refuses-reset': [
    'the service answers POST {path} with status {status}. Check http.reset',
    'サービスが POST {path} にステータス {status} で応答します。http.reset を確認してください',
  ],
  'service-status-unknown': [
    'the service answers {method} {path} with status {status}, which stands for no return code. Check the request, keep out with `fields` or http.skip_unfit the values that it refuses, or add the status to http.statuses with a return code or abend',
    'サービスが {method} {path} にステータス {status} で応答しますが、対応する戻りコードがありません。リクエストを確認するか、拒否される値を `fields` か http.skip_unfit で除外するか、このステータスを戻りコードまたは abend とともに http.statuses に追加してください',
  ],
  'service-answers-early': [
    'the service answers {method} {path} with status 202, so its work may not be done yet. Have it answer once it is done. If it does already, add 202 to http.statuses',
    'サービスが {method} {path} にステータス 202 で応答するため、処理が終わっていない可能性があります。処理の完了後に応答するようにしてください。すでにそうであれば、http.statuses に 202 を追加してください',
  ],
  'reply-lacks-path': [
    'the reply has no single value at {path}, which http.reply names for {name}. Correct the path',
    'http.reply が {name} に指定した {path} に、応答の値がありません。パスを修正してください',
  ],
  'reply-code-unknown': [
    'the reply has {value} for the return code. Give it a number or abend under http.values.RETURN-CODE',
    '応答の戻りコードが {value} です。http.values.RETURN-CODE で数値または abend を割り当ててください',
  ],
  'request-placeholder-unknown': [
    'the request uses {placeholder}, which this program does not have. It has {known}',
    'リクエストが使う {placeholder} は、このプログラムにありません。使えるのは {known} です',
  ],
  'reply-name-unknown': [
    'http.{key} names {name}, which this program does not have. It has {known}',
    'http.{key} の {name} は、このプログラムにありません。使えるのは {known} です',
  ],
  'reply-name-ambiguous': [
    '{name} could stand for any of {candidates} in the reply. Give its path under http.reply',
    '{name} は応答の {candidates} のどれにも該当し得ます。http.reply でパスを指定してください',
  ],
  'reply-lacks-item': [
    'the COBOL sets {name}, and no reply has a value for it. Give its path under http.reply or its value under http.statuses, or ignore it under compare with a reason',
    'COBOL は {name} を設定しますが、どの応答にもその値がありません。http.reply でパスを、または http.statuses で値を指定するか、理由を付けて compare で除外してください',
  ],
  'status-value-unfit': [
    'http.statuses gives {name} a value that it cannot hold: {why}',
    'http.statuses が {name} に格納できない値を指定しています: {why}',
  ],
  'request-unfit': [
    'can {name} have a value that the request cannot hold ({why})? If not, narrow it under `fields`, or set http.skip_unfit: true',
    '{name} に、リクエストで表せない値 ({why}) が入ることはありますか。なければ `fields` で範囲を絞るか、http.skip_unfit: true を設定してください',
  ],
  'request-path-unfit': [
    'can a value in {method} {path} be one that names another request, such as a blank one? If not, set http.skip_unfit: true',
    '{method} {path} の値が、空白など別のリクエストを指す値になることはありますか。なければ http.skip_unfit: true を設定してください',
  ],
  'reply-value-unfit': ['{path} in the reply: {why}', '応答の {path}: {why}'],

  // How a case ended
  'service-answered': ['HTTP status {status}', 'HTTP ステータス {status}'],
  'service-answered-code': [
    'return code {code} (HTTP status {status})',
    '戻りコード {code} (HTTP ステータス {status})',
  ],
  'service-closed-connection': [
    'the service closed the connection with no reply',
    'サービスが応答せずに接続を閉じました',
  ],
  'service-died': [
    'the service ended with exit status {status}, and gave no reply',
    'サービスが応答せずに終了ステータス {status} で終了しました',
  ],
  'service-did-not-start': [
    'the service did not get ready with this case',
    'このケースではサービスが準備完了になりませんでした',
  ],
  'service-is-silent': ['no reply within {seconds} s', '{seconds} 秒以内に応答がありません'],
  'service-earlier-cases': [
    'It shows only after the same service has answered the {count} {count|case|cases} below. A newly started service is right. Have the service keep nothing from one request to the next. If it may, as in a cache, give http.reset or set http.reuse to false',
    '同じサービスが下記の {count} 件のケースに応答した後にだけ発生します。起動直後のサービスでは正しい結果になります。リクエストの間で状態を残さないようにしてください。キャッシュなどで残してよい場合は、http.reset を指定するか、http.reuse を false にしてください',
  ],
  'service-earlier-case': ['Earlier case {number}', '先行ケース {number}'],
} as const satisfies Wording;
