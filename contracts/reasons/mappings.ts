// The messages about ports that keep their data in another form.
import type { Wording } from './wording.js';

export const MAPPINGS = {
  // Values of the COBOL's that the port's form cannot hold
  'misfit-not-a-number': ['{value} is not a number', '{value} は数値ではありません'],
  'misfit-not-text': ['{value} is not text in {encoding}', '{value} は {encoding} の文字列ではありません'],
  'misfit-not-a-date': ['{value} is not a date of the form {pattern}', '{value} は {pattern} 形式の日付ではありません'],
  'misfit-no-constant': [
    '{value} is none of the codes that have a constant: {known}',
    '{value} に対応する定数がありません。対応があるコードは {known} です',
  ],
  'misfit-bad-count': [
    '{value} is not a count of entries from 0 to {most}',
    '{value} は 0 から {most} までの要素数ではありません',
  ],
  // Values of the port's that the COBOL's field cannot hold
  'misfit-too-large': ["{value} is beyond the field's range", '{value} は項目の範囲を超えています'],
  'misfit-too-precise': [
    '{value} has more decimals than the field',
    '{value} は項目より小数部の桁数が多くなっています',
  ],
  'misfit-too-long': [
    "{value} is longer than the field's {size} {size|byte|bytes}",
    '{value} は項目の長さ {size} バイトを超えています',
  ],
  'misfit-outside-charset': ['{value} cannot be written in {encoding}', '{value} は {encoding} で表せません'],
  'misfit-date-parts': ['{value} cannot be written as {pattern}', '{value} は {pattern} 形式で表せません'],
  'misfit-unknown-constant': [
    '{value} is none of the constants {known}',
    '{value} は定数 {known} のいずれでもありません',
  ],
  'misfit-not-one-value': [
    'a list or an object stands where one value is due',
    '単一の値があるべき所にリストまたはオブジェクトがあります',
  ],
  'misfit-too-many-entries': [
    'the list has {count} entries, and the table has room for {most}',
    'リストの要素は {count} 個ですが、表に入るのは {most} 個です',
  ],
  'misfit-absent': ['the port gives no value', '移行先の値がありません'],
  'misfit-delimiter': [
    '{value} holds a delimiter or a line end, and nothing quotes it',
    '{value} に区切り文字または改行が含まれていますが、引用符で囲めません',
  ],
  'input-unfit': [
    "the port's {dd} cannot hold a value of {field}, its {portField}: {why}. If that can occur, the port needs a way to hold it. If not, set {line}",
    '移行先の {dd} は {field} (移行先では {portField}) の値を保持できません: {why}。起こりうる場合は移行先で保持できるようにし、起こらない場合は {line} を設定してください',
  ],
  // Files that cannot be read
  'csv-quote-open': ['a value starts with {quote} and has none at its end', '{quote} で始まる値が閉じられていません'],
  'csv-column-twice': ['the header has {column} twice', 'ヘッダーに {column} が 2 回あります'],
  'json-not-an-array': ['it is not one JSON array', '1 つの JSON 配列ではありません'],
  'row-malformed': ['{row} is not a record', '{row} はレコードではありません'],
  // Configuration
  'mapping-not-for-file': [
    '{dd} cannot have a format or a copybook. Only a sequential or indexed file that is not printed can. Remove the setting',
    '{dd} には format も copybook も指定できません。指定できるのは、印刷用ではない順ファイルと索引ファイルだけです。設定を削除してください',
  ],
  'mapping-only-for-output': [
    'the program reads {dd}, and skip_columns and other_delimiters are only for a file that is just written. Remove them',
    '{dd} はプログラムが読むファイルです。skip_columns と other_delimiters は出力専用のファイルにだけ指定できます。削除してください',
  ],
  'mapping-needs-fields': [
    'no program names a field of {dd}, so it cannot have a format or a copybook. Remove the setting',
    '{dd} には名前のある項目がないため、format も copybook も指定できません。設定を削除してください',
  ],
  'mapping-names-no-field': [
    'target.files.{dd} names {name}, which is no field of that file. Use one of {known}',
    'target.files.{dd} の {name} は、このファイルの項目ではありません。{known} のいずれかを指定してください',
  ],
  'mapping-names-outside-charset': [
    "the names or the delimiter of a port's file cannot be written in {encoding}. Give the file another encoding",
    '移行先のファイルの項目名または区切り文字は {encoding} で表せません。別の文字コードを指定してください',
  ],
  'mapping-has-header': [
    'the port starts {dd} with the names of its columns. Add header: true to target.files.{dd}',
    '移行先は {dd} の先頭に列名を書き出しています。target.files.{dd} に header: true を追加してください',
  ],
  'mapping-never-read': [
    'nothing that the port wrote to {dd} has the form that target.files.{dd} gives it: {why}. Correct that setting',
    '移行先が {dd} に書き出した内容は、どれも target.files.{dd} の形式に合いません: {why}。設定を修正してください',
  ],
  'mapping-column-count': [
    'the port writes {columns} {columns|column|columns} to {dd}, for a record of {count} {count|field|fields}: {fields}. Check the delimiter, list the columns under target.files.{dd}.port_fields, or add a compare rule that ignores each field which the port leaves out',
    '移行先は {dd} に {columns} 列を書き出していますが、レコードの項目は {count} 個です: {fields}。区切り文字を確認するか、target.files.{dd}.port_fields に列を並べるか、移行先が書き出さない項目を compare ルールで無視してください',
  ],
  'mapping-fields-unpaired': [
    'the port has no name like {fields} in {dd}. It has {spare}. Pair them under target.files.{dd}.names, or add a compare rule that ignores each field which the port leaves out',
    '移行先の {dd} には {fields} に似た名前がありません。残っている名前は {spare} です。target.files.{dd}.names で対応づけるか、移行先が書き出さない項目を compare ルールで無視してください',
  ],
  'mapping-fields-lacking': [
    'the port never writes {fields} to {dd}. If that is meant, add a compare rule that ignores each',
    '移行先は {dd} に {fields} を書き出していません。意図どおりなら、それぞれを compare ルールで無視してください',
  ],
  'mapping-names-guessed': [
    'the port differs, and does not react to {fields} in {dd}, for which its names are not certain. Give them under target.files.{dd}.names',
    '結果が異なり、移行先は {dd} の {fields} を変えても反応しません。これらに対する移行先の名前は確かではありません。target.files.{dd}.names で指定してください',
  ],
  // Names
  'names-ambiguous': [
    '{field} could be any of {candidates}. Say which under names',
    '{field} に対応しうる名前が複数あります: {candidates}。names で指定してください',
  ],
} as const satisfies Wording;
