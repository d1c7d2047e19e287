// The messages about reading embedded SQL and DDL.
import type { Wording } from './wording.js';

export const SQL = {
  'sql-syntax': [
    'SQL syntax error: expected {expected}, found {found}. Correct it',
    'SQL の構文エラー (必要なもの: {expected}、実際: {found})。修正してください',
  ],
  'end-of-sql-statement': ['the end of the statement', '文の終わり'],
  'host-variable-undefined': [
    'the host variable {name} is not defined. Define it, or add its copybook',
    'ホスト変数 {name} が定義されていません。定義するか、そのコピーブックを追加してください',
  ],
  'cursor-undeclared': [
    'the cursor {name} is not declared. Declare it',
    'カーソル {name} が宣言されていません。宣言してください',
  ],
  'sql-into-missing': [
    'this {verb} has no INTO. Add one, or declare a cursor',
    'この {verb} には INTO がありません。追加するか、カーソルを宣言してください',
  ],
  'sql-text-variable': [
    'this {verb} needs its text in one host variable: PIC X, or a VARCHAR with two items of level 49. Correct it',
    'この {verb} の文は、1 つのホスト変数 (PIC X、またはレベル 49 の 2 項目からなる VARCHAR) に入れる必要があります。修正してください',
  ],
  'sqlca-missing': [
    'the program has SQL and no SQLCA. Add EXEC SQL INCLUDE SQLCA END-EXEC',
    'プログラムに SQL がありますが、SQLCA がありません。EXEC SQL INCLUDE SQLCA END-EXEC を追加してください',
  ],
  'key-column-unknown': [
    'a key of {table} names {column}, which is none of its columns. Correct it',
    '{table} のキーにある {column} は、この表の列ではありません。修正してください',
  ],
  'sql-column-unknown': [
    '{table} has no column {column}. Correct the statement or the DDL',
    '{table} に列 {column} がありません。文か DDL を修正してください',
  ],
  'sql-value-count': [
    'there are {values} values for {columns} columns. Correct the statement',
    '{columns} 個の列に対して値が {values} 個あります。文を修正してください',
  ],
  'sql-table-undefined': [
    'nothing defines {name}. Name its DDL under database.schema, or add a DB定義書 or a DECLARE TABLE',
    '{name} の定義がありません。database.schema に DDL を指定するか、DB定義書か DECLARE TABLE を追加してください',
  ],
  'view-selects-itself': [
    'the view {name} selects from itself. Correct it',
    'ビュー {name} が自分自身を参照しています。修正してください',
  ],

  // What the precompiler does not cover
  'sql-not-covered': [
    "{what} is not covered by Lockstep's SQL precompiler. Rewrite it, or leave the program out",
    'Lockstep の SQL プリコンパイラーが対応していないものがあります: {what}。書き換えるか、このプログラムを対象から外してください',
  ],
  'uncovered-clause': ['{word} in {verb}', '{verb} の {word}'],
  'uncovered-open-using': ['USING in the OPEN of a static cursor', '静的カーソルの OPEN の USING'],
  'uncovered-diagnostic': ['{item} in GET DIAGNOSTICS', 'GET DIAGNOSTICS の {item}'],
  'uncovered-change-source': ['{what} in {word} TABLE', '{word} TABLE の中の {what}'],
  'uncovered-rowset-query': [
    'a query of an INSERT with FOR n ROWS that sorts, groups or limits its rows, or is NOT ATOMIC,',
    'FOR n ROWS 付きの INSERT に対する照会のうち、ソート、グループ化、行数の制限、NOT ATOMIC のいずれかを伴うもの',
  ],
  'uncovered-cast': ['the type of this CAST', 'この CAST の型'],
  'uncovered-array-insert': ['a dynamic INSERT of arrays of rows', '配列による複数行の動的 INSERT'],
  'uncovered-host-array': ['this use of the array {name}', '配列 {name} のこの使い方'],
  'uncovered-column-type': ['the type {type} of {table}.{column}', '{table}.{column} の型 {type}'],
  'uncovered-generated-column': ['the generated column {table}.{column}', '生成列 {table}.{column}'],
  'uncovered-alter': ['ALTER TABLE with {word}', '{word} を指定した ALTER TABLE'],
  'uncovered-trigger': ['a trigger, which {table} has,', '{table} のトリガー'],
  'uncovered-view-change': ['{verb} through a view', 'ビューに対する {verb}'],
  'uncovered-source': ['{word} in a FROM clause', 'FROM 節の {word}'],
  'uncovered-statement': ['this {verb} statement', 'この {verb} 文'],
  'uncovered-empty-statement': ['this empty statement', 'この空の文'],
  'uncovered-function': ['the function {name}', '関数 {name}'],
  'uncovered-arguments': ['the function {name}, with these arguments,', 'この引数での関数 {name}'],

  // What was expected
  'expected-sql-count': ['a whole number, or a host variable that holds one', '整数、または整数のホスト変数'],
  'expected-sql-name': ['a name', '名前'],
  'expected-sql-term': ['a name, a value or an operator', '名前、値、演算子のいずれか'],
  'expected-sql-type': ['a type', '型'],
  'expected-table': ['a table', '表'],
  'expected-table-name': ['the name of a table', '表名'],
  'expected-column-name': ['the name of a column', '列名'],
  'expected-constraint-name': ['the name of the constraint', '制約名'],
  'expected-database': ['a database', 'データベース'],
  'expected-table-space': ['a table space', '表スペース'],
  'expected-bracketed-condition': ['a condition in brackets', '括弧で囲んだ条件'],
  'expected-bracketed-query': ['a query in brackets', '括弧で囲んだ照会'],
  'expected-bracketed-window': ['a window in brackets', '括弧で囲んだウィンドウ指定'],
  'expected-columns': ['columns', '列の定義'],
} as const satisfies Wording;
