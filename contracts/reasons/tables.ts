// The messages about files that a port keeps as tables.
import type { Wording } from './wording.js';

export const TABLES = {
  // The schema
  'schema-is-refused': [
    'PostgreSQL refuses this statement: {said}. Correct it, or name the scripts for PostgreSQL in database.schema',
    'PostgreSQL がこの文を受け付けません: {said}。文を修正するか、PostgreSQL 用のスクリプトを database.schema に指定してください',
  ],
  'schema-copies-rows': [
    'a script of the schema cannot load rows with COPY. Use INSERT, or leave the rows out',
    'スキーマのスクリプトでは COPY で行を読み込めません。INSERT を使うか、行を省いてください',
  ],
  'changelog-names-no-file': [
    '{changelog} includes {path}, which is not there. Correct the path, or name the SQL files in database.schema',
    '{changelog} が参照する {path} が存在しません。パスを修正するか、SQL ファイルを database.schema に指定してください',
  ],
  'changelog-unreadable': [
    '{changelog} is not valid YAML or JSON. Correct it, or name the SQL files in database.schema',
    '{changelog} は正しい YAML または JSON ではありません。修正するか、SQL ファイルを database.schema に指定してください',
  ],
  'table-made-twice': [
    "the table {table} is made in more than one folder: {places}. Name the port's own in database.schema",
    '表 {table} を作成するフォルダーが複数あります: {places}。移行先が使うものを database.schema に指定してください',
  ],
  'table-not-made': [
    'no script makes the table {table} for {dd}, and the port did not make it when it was started. Name its DDL in database.schema',
    '{dd} の表 {table} を作成するスクリプトがなく、移行先も起動時に作成しませんでした。DDL を database.schema に指定してください',
  ],
  'port-made-no-table': [
    'no script makes the table {table}, and the port failed when it was started to make it: {said}. Name its DDL in database.schema',
    '表 {table} を作成するスクリプトがなく、作成のために起動した移行先は失敗しました: {said}。DDL を database.schema に指定してください',
  ],
  'port-starts-only-once': [
    'the port made its tables, and failed when it was started again: {said}. Let it leave a table that is there, as CREATE TABLE IF NOT EXISTS does',
    '移行先は表を作成しましたが、2 回目の起動で失敗しました: {said}。CREATE TABLE IF NOT EXISTS のように、既存の表をそのまま使うようにしてください',
  ],

  // Pairing a file with its table
  'table-not-for-file': [
    '{dd} cannot be kept as a table. Only a file that is not printed can. Remove the setting',
    '{dd} は表に対応付けられません。対応付けられるのは印刷用ではないファイルだけです。設定を削除してください',
  ],
  'table-unknown': [
    "target.files.{dd}.table names {table}, which is not one table of the port's schema. Use one of {known}",
    'target.files.{dd}.table の {table} は、移行先のスキーマの表を 1 つに特定できません。{known} のいずれかを指定してください',
  ],
  'table-column-unknown': [
    'target.files.{dd} names the column {column}, which is none of those that it may name: {known}',
    'target.files.{dd} の列 {column} は指定できません。指定できる列は {known} です',
  ],
  'table-fields-unpaired': [
    'the table {table} has no column for {fields} of {dd}, and no field for {columns}. Pair them under target.files.{dd}.names',
    '{dd} の {fields} に対応する列が表 {table} になく、列 {columns} に対応する項目もありません。target.files.{dd}.names で対応付けてください',
  ],
  'table-lacks-fields': [
    'the table {table} has no column for {fields} of {dd}. Add it, or ignore the field with a compare rule',
    '{dd} の {fields} に対応する列が表 {table} にありません。列を追加するか、compare ルールでその項目を無視してください',
  ],
  'table-column-needs-value': [
    'the column {column} of the table {table} needs a value, and {dd} has no field for it. Give it one under target.files.{dd}.columns',
    '表 {table} の列 {column} には値が必要ですが、{dd} に対応する項目がありません。target.files.{dd}.columns で値を指定してください',
  ],
  'table-lacks-slot': [
    '{dd} is a relative file, and no column of the table {table} is known to hold the record number. Name it in target.files.{dd}.order',
    '{dd} は相対ファイルですが、表 {table} のどの列がレコード番号かわかりません。target.files.{dd}.order で指定してください',
  ],
  'table-holds-two-files': [
    '{dd} and {other} are both kept in the table {table}, which can hold one input and one output. Give each its own table',
    '{dd} と {other} がどちらも表 {table} に対応していますが、1 つの表に対応できるのは入力 1 つと出力 1 つまでです。別々の表を指定してください',
  ],

  // What a table cannot hold
  'misfit-column': ['{value} does not fit {type}', '{value} は {type} に収まりません'],
  'misfit-null': [
    'it is blank or zero, and the column cannot be NULL',
    '値が空白またはゼロですが、この列は NULL にできません',
  ],
  'misfit-low-values': [
    "PostgreSQL's text cannot hold LOW-VALUES",
    'PostgreSQL の文字列には LOW-VALUES を格納できません',
  ],
  'table-refuses-row': ['its schema refuses a row: {said}', 'スキーマが行を受け付けません: {said}'],
  'table-loses-order': [
    'they are not in the order of {key}, and no column keeps another',
    'レコードが {key} の順に並んでおらず、それ以外の順序を保持する列がありません',
  ],
  'table-cannot-hold': [
    "the port's table {table} cannot hold some records of {dd}: {why}. If that can occur, the port needs a way to hold them. If not, set {line}",
    '移行先の表 {table} は {dd} のレコードを保持できません: {why}。起こりうる場合は移行先で保持できるようにし、起こらない場合は {line} を設定してください',
  ],
  'table-refuses-earlier-row': [
    'it is not known whether the port empties its table {table} before it writes {dd}, because the table refuses a made-up row of an earlier run: {said}. If the table is always empty when the port starts, set target.overwrites: false',
    '表 {table} が前回の実行を表す仮の行を受け付けないため、移行先が {dd} を書く前にこの表を空にするかどうかを確認できません: {said}。移行先の開始時に表が常に空であれば、target.overwrites: false を設定してください',
  ],
  'table-unreadable': ['the table cannot be read: {said}', '表を読み取れません: {said}'],
} as const satisfies Wording;
