// The messages about the port of a subprogram that is a Java method.
import type { Wording } from './wording.js';

export const METHODS = {
  'method-does-not-fit': ['the method {method} does not fit: {why}', 'メソッド {method} が適合しません: {why}'],
  'method-parameter-misfits': [
    'parameter {parameter} of {method} has the type {declared}, which does not fit: {why}',
    '{method} の引数 {parameter} の型 {declared} が適合しません: {why}',
  ],
  'method-result-misfits': [
    'the result of {method} has the type {declared}, which does not fit: {why}',
    '{method} の戻り値の型 {declared} が適合しません: {why}',
  ],
  'method-class-missing': ['its class is not there, or does not compile', 'クラスが存在しないか、コンパイルできません'],
  'method-not-there': [
    'its class has no method of that name with {count} parameters. Check name and arguments',
    '引数が {count} 個の同名のメソッドがクラスにありません。name と arguments を確認してください',
  ],
  'method-overloaded': [
    'several overloads fit the arguments. Give one of them a name of its own',
    '引数に適合するオーバーロードが複数あります。いずれかに別の名前を付けてください',
  ],
  'method-has-no-object': [
    'it is not static, and its class has no constructor without parameters',
    'static ではなく、クラスに引数なしのコンストラクターがありません',
  ],
  'method-no-property': [
    '{type} has no property {property}. Correct it under returns',
    '{type} にプロパティー {property} がありません。returns を修正してください',
  ],
  'method-type-unsuitable': [
    '{type} cannot stand for {item}. See the types in docs/subprograms.md',
    '{type} で {item} を表すことはできません。docs/subprograms.md の型の一覧を参照してください',
  ],
  'method-type-too-narrow': [
    '{type} cannot hold every value of {item}. Use a wider type, or if real data always fits, set {line}',
    '{type} は {item} のすべての値を保持できません。より広い型を使うか、実データが必ず収まる場合は {line} を設定してください',
  ],
  'method-needs-pattern': [
    'the pattern of {item} as a {type} is not known. Give it under method, with all four digits of a year, as in {line}',
    '{item} を {type} とするときの書式が不明です。method の下に {line} のように指定してください。年は 4 桁が必要です',
  ],
  'method-needs-values': [
    'what {item} holds for each value of {type} is not known. Give it under method, as in {line}',
    '{type} の各値に対応する {item} の内容が不明です。method の下に {line} のように指定してください',
  ],
  'method-needs-count': [
    '{type} has no place for {item}. If that counts the entries, set {line} under method. If not, pass it too',
    '{type} には {item} に当たるものがありません。要素数であれば method の下に {line} を設定し、そうでなければ引数に加えてください',
  ],
  'method-name-ambiguous': [
    'it is not clear which part of {type} stands for {item}. Say so under method, as in {line}',
    '{type} のどの部分が {item} に当たるか決められません。method の下に {line} のように指定してください',
  ],
  'method-property-unpaired': [
    '{property} of {type} stands for no item, and the COBOL reads {item}, which is not passed. Pass it, or pair the two under method, as in {line}',
    '{type} の {property} に対応する項目がなく、COBOL が参照する {item} も渡されていません。引数に加えるか、method の下に {line} のように対応を指定してください',
  ],
  'method-no-constructor': [
    'no constructor of {type} can be filled from {item}. Name its parameters as its fields, and compile with -g or -parameters',
    '{item} から呼び出せる {type} のコンストラクターがありません。引数をフィールドと同じ名前にし、-g または -parameters を付けてコンパイルしてください',
  ],
  'method-items-slide': [
    '{item} has items after a table of varying length, so it cannot be a {type}. Pass it as byte[]',
    '{item} は可変長の表の後ろに項目があるため、{type} にできません。byte[] で渡してください',
  ],
  'method-has-no-order': [
    '{type} has no order, and {item} has. Give a list, or a map or set that keeps its order',
    '{type} には順序がありませんが、{item} には順序があります。リスト、または順序を保つマップやセットを使ってください',
  ],
  'method-casts-number': [
    'it takes a value that was passed as an Object for another class ({said}). Give the value a type',
    'Object として渡した値を別のクラスとして扱っています ({said})。値の型を宣言してください',
  ],
  'method-gives-nothing': [
    'the COBOL sets {item}, and the method gives nothing for it. Add it to returns, pair it under names, or ignore it under compare with a reason',
    'COBOL は {item} を設定しますが、メソッドはそれに当たる値を返しません。returns に加えるか、names で対応を指定するか、compare で理由を付けて無視してください',
  ],
  'method-result-unseen': [
    'it gives {item} without seeing what that held before. To have it start blank, set {line}',
    '{item} の元の内容を受け取らずに値を返します。初期値を空にするには {line} を設定してください',
  ],

  // Values that a parameter cannot hold
  'argument-not-held': [
    'the COBOL takes values of {item} that {type} cannot hold, so the port was not called with them. If they can occur, give the port a type that holds them. If not, set {line}',
    'COBOL は {type} で保持できない {item} の値も受け付けるため、その値では移行先を呼び出していません。起こりうる場合は保持できる型に変更し、起こらない場合は {line} を設定してください',
  ],
  'argument-group-not-held': [
    'the COBOL takes values of {item} that {type} cannot hold, so the port was not called with them. If they can occur, give the port a type that holds them. If not, restrict its items under fields',
    'COBOL は {type} で保持できない {item} の値も受け付けるため、その値では移行先を呼び出していません。起こりうる場合は保持できる型に変更し、起こらない場合は従属する項目を fields で制限してください',
  ],
  'argument-repeats-key': [
    'the COBOL takes a table with one {item} twice, which {type} cannot hold, so the port was not called with it. If that can occur, pass a list. If not, accept the finding',
    'COBOL は {item} が重複する表も受け付けますが、{type} では保持できないため、その表では移行先を呼び出していません。起こりうる場合はリストに変更し、起こらない場合は指摘を承認してください',
  ],
  'call-made': ['the results of the call', '呼び出しの結果'],
  'call-not-made': ['no call', '呼び出しなし'],
} as const satisfies Wording;
