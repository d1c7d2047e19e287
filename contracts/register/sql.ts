import type { RegisterEntry } from './entry.js';

const REFERENCE = 'Db2 for z/OS SQL Reference';

const CORRECTED: readonly Omit<RegisterEntry, 'state'>[] = [
  {
    id: 'sql-integer-arithmetic',
    construct: 'arithmetic on integers in SQL',
    mainframe: 'Gives an INTEGER, or a BIGINT if an operand is one. A result that does not fit is SQLCODE -802.',
    japanese: {
      construct: 'SQL での整数の演算',
      mainframe:
        '結果は INTEGER で、オペランドに BIGINT があれば BIGINT です。収まらない結果は SQLCODE -802 になります。',
    },
    recognised: 'The precompiler works out the type of each operand.',
    source: `${REFERENCE}, Arithmetic with two integer operands`,
    basis: 'manual',
  },
  {
    id: 'sql-decimal-arithmetic',
    construct: 'arithmetic on decimals in SQL',
    mainframe:
      'Takes the precision and scale of a result from those of its operands, under DEC15 or DEC31. Further decimals are cut off, and further whole digits are SQLCODE -802.',
    japanese: {
      construct: 'SQL での 10 進数の演算',
      mainframe:
        '結果の精度と位取りは、DEC15 または DEC31 に従ってオペランドから決まります。それを超える小数部は切り捨てられ、整数部があふれると SQLCODE -802 になります。',
    },
    recognised: 'The precompiler works out the type of each operand.',
    source: `${REFERENCE}, Decimal multiplication and Decimal division`,
    basis: 'manual',
  },
  {
    id: 'sql-sum-average',
    construct: 'SUM or AVG',
    mainframe:
      'The average of integers is an integer, and that of decimals is cut to a scale that DEC15 or DEC31 gives. A sum that does not fit its type is SQLCODE -802.',
    japanese: {
      construct: 'SUM または AVG',
      mainframe:
        '整数の平均は整数です。10 進数の平均は、DEC15 または DEC31 で決まる位取りに切り捨てられます。型に収まらない合計は SQLCODE -802 になります。',
    },
    recognised: 'The precompiler works out the type of the argument.',
    source: `${REFERENCE}, AVG and SUM`,
    basis: 'manual',
  },
  {
    id: 'sql-error-with-indicator',
    construct: 'a zero divisor or an overflow in a select list, with an indicator variable',
    mainframe: 'Gives SQLCODE +802 for that row, sets the indicator to -2, and assigns the other values.',
    japanese: {
      construct: '標識変数がある選択リストでのゼロ除算またはオーバーフロー',
      mainframe: 'その行は SQLCODE +802 になり、標識変数に -2 を設定して、ほかの値は代入します。',
    },
    recognised: 'The value is marked in the result of the query.',
    source: 'Db2 for z/OS Codes, +802',
    basis: 'manual',
  },
  {
    id: 'sql-text-order',
    construct: 'text that SQL sorts or compares by order',
    mainframe: "Uses EBCDIC's order, with the shorter text padded with blanks.",
    japanese: {
      construct: 'SQL がソートまたは大小比較する文字列',
      mainframe: '短い方を空白で埋め、EBCDIC の順序で比較します。',
    },
    recognised: 'ORDER BY, <, >, BETWEEN, MIN or MAX has text for its operand.',
    source: `${REFERENCE}, String comparisons`,
    basis: 'memory',
  },
  {
    id: 'sql-ccsid',
    construct: 'the order of text in a table whose CCSID is UNICODE or ASCII',
    mainframe: "Uses the order of the table's own bytes, in which digits come before letters.",
    japanese: {
      construct: 'CCSID が UNICODE または ASCII の表での文字列の順序',
      mainframe: 'その表のバイト順を使います。数字は英字より前になります。',
    },
    recognised: 'The DDL of the table, its table space or its database names the CCSID.',
    source: `${REFERENCE}, Conversion rules for comparisons`,
    basis: 'memory',
  },
  {
    id: 'sql-unasked-order',
    construct: 'GROUP BY, DISTINCT or UNION with no ORDER BY',
    mainframe: 'Promises no order, but sorts the rows to do the work, and programs rely on that.',
    japanese: {
      construct: 'ORDER BY のない GROUP BY、DISTINCT、UNION',
      mainframe: '順序は保証されませんが、処理のために行をソートするため、その順序に依存するプログラムがあります。',
    },
    recognised: 'The precompiler sees the query.',
    source: 'Db2 for z/OS Managing Performance, Sorts of data',
    basis: 'memory',
  },
  {
    id: 'sql-hex-constant',
    construct: 'a hexadecimal constant in SQL',
    mainframe: "Its bytes are EBCDIC's, so X'40' is a blank.",
    japanese: {
      construct: 'SQL の 16 進定数',
      mainframe: "バイトは EBCDIC です。X'40' は空白になります。",
    },
    recognised: 'The precompiler sees the constant.',
    source: `${REFERENCE}, Character string constants`,
    basis: 'memory',
  },
  {
    id: 'sql-unique-null',
    construct: 'a change of a unique index that has a nullable column',
    mainframe: 'Takes two NULLs to be equal, so the second is SQLCODE -803, unless the index says WHERE NOT NULL.',
    japanese: {
      construct: 'NULL 可能な列を含むユニーク索引の変更',
      mainframe:
        '2 つの NULL を等しいとみなします。索引に WHERE NOT NULL がなければ、2 件目は SQLCODE -803 になります。',
    },
    recognised: 'The DDL has such an index.',
    source: `${REFERENCE}, CREATE INDEX`,
    basis: 'memory',
  },
  {
    id: 'sql-key-at-end',
    construct: 'an UPDATE that works out new values for a unique key',
    mainframe: 'Checks the key when the statement ends, so SET K = K + 1 succeeds in any order of rows.',
    japanese: {
      construct: 'ユニーク・キーの新しい値を計算する UPDATE',
      mainframe: 'キーは文の終了時に検査されるため、SET K = K + 1 は行の順序にかかわらず成功します。',
    },
    recognised: 'A column of a key is set to an expression.',
    source: `${REFERENCE}, UPDATE`,
    basis: 'memory',
  },
  {
    id: 'sql-substr',
    construct: 'SUBSTR',
    mainframe: 'A part that goes past the declared length of the string is SQLCODE -138.',
    japanese: {
      construct: 'SUBSTR',
      mainframe: '文字列の宣言された長さを超える部分を指定すると、SQLCODE -138 になります。',
    },
    recognised: 'The precompiler works out the declared length.',
    source: 'Db2 for z/OS Installation and Migration, SUBSTR COMPATIBILITY field',
    basis: 'manual',
  },
  {
    id: 'sql-date-strings',
    construct: 'the function DATE with a string',
    mainframe: 'Takes yyyyddd and yyyymmddhhmmss too. A date that starts with a blank is SQLCODE -180.',
    japanese: {
      construct: '文字列を渡された DATE 関数',
      mainframe: 'yyyyddd と yyyymmddhhmmss の形式も受け付けます。空白で始まる日付は SQLCODE -180 になります。',
    },
    recognised: 'The precompiler sees the call.',
    source: `${REFERENCE}, DATE and String representations of datetime values`,
    basis: 'memory',
  },
  {
    id: 'sql-date-range',
    construct: 'a duration that is added to a date or taken from one',
    mainframe: 'A result outside the years 1 to 9999 is SQLCODE -183.',
    japanese: {
      construct: '日付に対する期間の加算または減算',
      mainframe: '結果が 1 年から 9999 年の範囲を外れると、SQLCODE -183 になります。',
    },
    recognised: 'The precompiler sees the duration.',
    source: 'Db2 for z/OS Codes, -183',
    basis: 'memory',
  },
  {
    id: 'sql-fraction-of-second',
    construct: 'a timestamp that is stored with fewer than six decimals',
    mainframe: 'Cuts the fraction of a second off, as it does for CURRENT TIME. It never rounds.',
    japanese: {
      construct: '小数部 6 桁未満で格納されるタイム・スタンプ',
      mainframe: 'CURRENT TIME と同様に、秒の端数を切り捨てます。丸めることはありません。',
    },
    recognised: 'The type of the column.',
    source: `${REFERENCE}, Datetime assignments`,
    basis: 'memory',
  },
  {
    id: 'sql-sequence-range',
    construct: 'the next value of a sequence',
    mainframe: 'Past the end of its range, it starts again under CYCLE, and is SQLCODE -359 otherwise.',
    japanese: {
      construct: 'シーケンスの次の値',
      mainframe: '範囲の終わりを超えると、CYCLE があれば先頭に戻り、なければ SQLCODE -359 になります。',
    },
    recognised: 'The precompiler sees the expression.',
    source: `${REFERENCE}, CREATE SEQUENCE`,
    basis: 'memory',
  },
  {
    id: 'sql-warning-flags',
    construct: 'a warning in SQLWARN',
    mainframe:
      'Sets SQLWARN2 where SUM, AVG or COUNT leaves out a NULL, SQLWARN3 where host variables are too few, and SQLWARN6 where a date is moved to the end of its month.',
    japanese: {
      construct: 'SQLWARN の警告',
      mainframe:
        'SUM、AVG、COUNT が NULL を除外すると SQLWARN2 を、ホスト変数が足りないと SQLWARN3 を、日付が月末に調整されると SQLWARN6 を設定します。',
    },
    recognised: 'The database tells of each as the statement runs.',
    source: `${REFERENCE}, Description of SQLCA fields`,
    basis: 'memory',
  },
  {
    id: 'sql-rowset',
    construct: 'a FETCH, INSERT or MERGE of many rows',
    mainframe:
      'Counts the rows in SQLERRD(3). A short rowset comes with +100. An error undoes the whole change, unless it is NOT ATOMIC.',
    japanese: {
      construct: '複数行の FETCH、INSERT、MERGE',
      mainframe:
        '行数を SQLERRD(3) に入れます。行セットが満たない場合は +100 になります。NOT ATOMIC でなければ、エラーで変更全体が取り消されます。',
    },
    recognised: 'The statement has ROWSET or FOR n ROWS.',
    source: `${REFERENCE}, FETCH and INSERT`,
    basis: 'memory',
  },
  {
    id: 'sql-dynamic',
    construct: 'a statement that the program prepares',
    mainframe:
      'Reads the text when it is prepared. A parameter marker has the type of the other operand, so a number may lose decimals.',
    japanese: {
      construct: 'プログラムが PREPARE する文',
      mainframe:
        'PREPARE の時点で文を解釈します。パラメーター・マーカーは相手のオペランドの型になるため、小数部が切り捨てられることがあります。',
    },
    recognised: 'PREPARE or EXECUTE IMMEDIATE is run.',
    source: `${REFERENCE}, PREPARE`,
    basis: 'memory',
  },
];

const RUN_AGAIN = 'and is in doubt only if its results change.';

const IF_IT_DIFFERS = 'and is in doubt only if its results change and the port differs.';

const NOT_MODELLED: readonly Omit<RegisterEntry, 'state'>[] = [
  {
    id: 'sql-after-811',
    construct: 'a use of host variables after SQLCODE -811',
    mainframe: 'Gives them the values of any of the rows, or leaves them as they were.',
    japanese: {
      construct: 'SQLCODE -811 の後のホスト変数の使用',
      mainframe: 'いずれかの行の値が入るか、元の値のままになります。',
    },
    recognised: `The case is run again with the last row and with none, ${RUN_AGAIN}`,
    source: `${REFERENCE}, SELECT INTO`,
    basis: 'memory',
  },
  {
    id: 'sql-mass-delete',
    construct: 'a use of the count of rows after a DELETE with no WHERE',
    mainframe: 'Gives -1 or the count, by the kind of table space.',
    japanese: {
      construct: 'WHERE のない DELETE の後の行数の使用',
      mainframe: '表スペースの種類によって、-1 か行数になります。',
    },
    recognised: `The case is run again with -1, ${RUN_AGAIN}`,
    source: `${REFERENCE}, Description of SQLCA fields, as quoted in BMC's Db2 guide`,
    basis: 'reported',
  },
  {
    id: 'sql-warning-of-row',
    construct: 'a use of SQLWARN2 or SQLWARN6 after a FETCH',
    mainframe: 'Warns at the OPEN or at the FETCH of the row, by the access path.',
    japanese: {
      construct: 'FETCH の後の SQLWARN2 または SQLWARN6 の使用',
      mainframe: 'アクセス・パスによって、OPEN かその行の FETCH で警告します。',
    },
    recognised: `The case is run again with the warning at each FETCH, ${RUN_AGAIN}`,
    source: `${REFERENCE}, Description of SQLCA fields`,
    basis: 'memory',
  },
  {
    id: 'sql-cursor-sees-change',
    construct: 'a change of rows that an open cursor has yet to fetch',
    mainframe: 'The cursor sees the change or does not, by the access path.',
    japanese: {
      construct: 'オープン中のカーソルがまだ取り出していない行の変更',
      mainframe: '変更がカーソルに反映されるかどうかは、アクセス・パスで決まります。',
    },
    recognised: 'After such a change the query is asked again, and gives other rows.',
    source: `${REFERENCE}, OPEN`,
    basis: 'memory',
  },
  {
    id: 'sql-error-in-row',
    construct: 'an error in one row of a query, outside the arithmetic of its select list',
    mainframe: 'Gives the error at the OPEN or at a FETCH, by the access path. An indicator may make it a warning.',
    japanese: {
      construct: '照会の 1 行で起きる、選択リストの演算以外のエラー',
      mainframe: 'アクセス・パスによって、OPEN か FETCH でエラーになります。標識変数があれば警告になることがあります。',
    },
    recognised: 'An OPEN fails on the data, or a SELECT INTO with an indicator fails with -802.',
    source: `${REFERENCE}, FETCH`,
    basis: 'memory',
  },
  {
    id: 'sql-negative-scale',
    construct: "a division in SQL that has no scale under the option DEC in force (such as SQL('DEC(31)') sets)",
    mainframe: 'Refuses to bind the statement, so the site must have DEC31 or a minimum scale for quotients.',
    japanese: {
      construct: "有効な DEC オプション (SQL('DEC(31)') などで設定) では位取りが定まらない SQL の除算",
      mainframe: 'その文はバインドできません。したがって導入先には、DEC31 か商の最小位取りの設定があるはずです。',
    },
    recognised: 'The scale that the precompiler works out is negative.',
    source: `${REFERENCE}, Decimal division`,
    basis: 'manual',
  },
  {
    id: 'sql-untyped-quotient',
    construct: 'a division or an average in SQL of text, or of a column of a recursive query',
    mainframe: 'Works text out as DECFLOAT, and gives such a column the type of its first SELECT.',
    japanese: {
      construct: '文字列または再帰的照会の列に対する SQL の除算または平均',
      mainframe: '文字列は DECFLOAT として計算し、再帰的照会の列は最初の SELECT の型になります。',
    },
    recognised: 'The precompiler has no numeric type for an operand.',
    source: `${REFERENCE}, AVG and Arithmetic with a character or graphic string operand`,
    basis: 'memory',
  },
  {
    id: 'sql-referred-key-shift',
    construct: 'a duplicate in an UPDATE that works out new values for a key to which a foreign key refers',
    mainframe: 'Checks the key when the statement ends, by when the duplicate may be gone.',
    japanese: {
      construct: '外部キーが参照するキーの新しい値を計算する UPDATE での重複',
      mainframe: 'キーは文の終了時に検査されます。その時点では重複が解消していることがあります。',
    },
    recognised: 'Such an UPDATE ends with SQLCODE -803.',
    source: `${REFERENCE}, UPDATE`,
    basis: 'memory',
  },
  {
    id: 'sql-order-beyond-ascii',
    construct: 'text beyond ASCII and Latin-1 that SQL sorts or compares by order',
    mainframe: "Orders it by its codes in the table's own code page.",
    japanese: {
      construct: 'SQL がソートまたは大小比較する、ASCII と Latin-1 以外の文字列',
      mainframe: 'その表のコード・ページでのコード順に並べます。',
    },
    recognised: "The database tells when it orders such text under EBCDIC's collation.",
    source: `${REFERENCE}, String comparisons`,
    basis: 'memory',
  },
  {
    id: 'sql-hour-24',
    construct: 'a timestamp that is stored with the hour 24',
    mainframe: 'Keeps it as it is, where PostgreSQL makes it midnight of the next day.',
    japanese: {
      construct: '24 時として格納されるタイム・スタンプ',
      mainframe: 'そのまま保持します。PostgreSQL は翌日の 0 時にします。',
    },
    recognised: 'The values of each change are checked as it runs.',
    source: `${REFERENCE}, Timestamp`,
    basis: 'memory',
  },
  {
    id: 'sql-byte-one',
    construct: "the byte X'01' in the text of a host variable",
    mainframe: "Keeps it apart from X'00', for which it stands in PostgreSQL.",
    japanese: {
      construct: "ホスト変数の文字列に含まれるバイト X'01'",
      mainframe: "X'00' とは区別します。PostgreSQL では X'00' の代わりにこのバイトを使っています。",
    },
    recognised: 'Host variables are checked as they are read.',
    source: `${REFERENCE}, Character strings`,
    basis: 'memory',
  },
  {
    id: 'sql-floating-point',
    construct: 'arithmetic in floating point in SQL, or a REAL column',
    mainframe: 'Uses hexadecimal floating point, and keeps about six digits in a REAL.',
    japanese: {
      construct: 'SQL での浮動小数点の演算、または REAL の列',
      mainframe: '16 進浮動小数点を使います。REAL が保持するのは約 6 桁です。',
    },
    recognised: 'The precompiler works out the type of each operation and column.',
    source: `${REFERENCE}, Single precision floating-point and Arithmetic with floating-point operands`,
    basis: 'memory',
  },
  {
    id: 'sql-bit-data-order',
    construct: 'a FOR BIT DATA column that SQL sorts or compares by order',
    mainframe: 'Orders it by its bytes, of which those that hold text are in EBCDIC.',
    japanese: {
      construct: 'SQL がソートまたは大小比較する FOR BIT DATA の列',
      mainframe: 'バイト順に並べます。そのうち文字を保持するバイトは EBCDIC です。',
    },
    recognised: "ORDER BY, <, >, BETWEEN, MIN or MAX has such a column for its operand, under EBCDIC's collation.",
    source: `${REFERENCE}, String comparisons`,
    basis: 'memory',
  },
  {
    id: 'sql-generated-always',
    construct: 'a value that is given to a GENERATED ALWAYS column',
    mainframe: 'Refuses the statement with SQLCODE -798, so the table in production may have another definition.',
    japanese: {
      construct: 'GENERATED ALWAYS の列に指定された値',
      mainframe: 'その文は SQLCODE -798 で拒否されます。本番の表は定義が異なる可能性があります。',
    },
    recognised: 'The precompiler sees the INSERT, UPDATE or MERGE.',
    source: 'Db2 for z/OS Codes, -798',
    basis: 'memory',
  },
  {
    id: 'sql-text-not-read',
    construct: 'the text of a dynamic statement that Lockstep cannot run',
    mainframe: 'Runs it, or refuses it with a code that depends on its fault.',
    japanese: {
      construct: 'Lockstep が実行できない動的 SQL の文',
      mainframe: '実行するか、誤りに応じたコードで拒否します。',
    },
    recognised: 'The text cannot be translated, or names a table that the literals of the program do not.',
    source: `${REFERENCE}, PREPARE`,
    basis: 'memory',
  },
  {
    id: 'sql-marker-overflow',
    construct: 'a value that is too large for the column that its parameter marker is compared with',
    mainframe: 'May end the statement with -302.',
    japanese: {
      construct: 'パラメーター・マーカーの比較相手の列に収まらない値',
      mainframe: '文が -302 で終わることがあります。',
    },
    recognised: 'The value is held against the type of the column.',
    source: `${REFERENCE}, EXECUTE and OPEN`,
    basis: 'memory',
  },
  {
    id: 'sql-keep-dynamic',
    construct: 'a prepared statement that is used after COMMIT or ROLLBACK',
    mainframe: 'Has dropped it, unless the package is bound with KEEPDYNAMIC(YES).',
    japanese: {
      construct: 'COMMIT または ROLLBACK の後で使われる PREPARE 済みの文',
      mainframe: 'パッケージが KEEPDYNAMIC(YES) でバインドされていなければ、文は破棄されています。',
    },
    recognised: 'The case is run again with -514 or -518, and its results change.',
    source: `${REFERENCE}, PREPARE`,
    basis: 'memory',
  },
  {
    id: 'sql-rowset-condition',
    construct: 'an error or a warning in one row of a fetched rowset',
    mainframe: "Gives that row's code, or goes on and gives -354 or +354.",
    japanese: {
      construct: 'FETCH した行セットの 1 行でのエラーまたは警告',
      mainframe: 'その行のコードを返すか、処理を続けて -354 または +354 を返します。',
    },
    recognised: 'The case is run again with -354 or +354, and its results change.',
    source: `${REFERENCE}, FETCH`,
    basis: 'memory',
  },
  {
    id: 'sql-rowset-at-start',
    construct: 'a rowset that would start before the first row',
    mainframe: 'May give a part of it, with a warning.',
    japanese: {
      construct: '先頭行より前から始まる行セット',
      mainframe: '警告とともに、その一部を返すことがあります。',
    },
    recognised: 'A FETCH moves a scrollable cursor there.',
    source: `${REFERENCE}, FETCH`,
    basis: 'memory',
  },
  {
    id: 'sql-conditions',
    construct: 'the conditions that GET DIAGNOSTICS gives of a statement on many rows',
    mainframe: "Lists the statement's own condition first. The order of the others is not known.",
    japanese: {
      construct: '複数行の文について GET DIAGNOSTICS が返す条件',
      mainframe: '文自体の条件が先頭になります。残りの順序は不明です。',
    },
    recognised: 'The case is run again with the opposite order, and its results change.',
    source: `${REFERENCE}, GET DIAGNOSTICS`,
    basis: 'memory',
  },
  {
    id: 'sql-count-of-change',
    construct: 'the count of rows after a query that filters or sums a FINAL TABLE or OLD TABLE',
    mainframe: 'Counts the rows that were changed.',
    japanese: {
      construct: 'FINAL TABLE または OLD TABLE を絞り込むか集計する照会の後の行数',
      mainframe: '変更された行を数えます。',
    },
    recognised: 'The case is run again with another count, and its results change.',
    source: `${REFERENCE}, Description of SQLCA fields`,
    basis: 'memory',
  },
  {
    id: 'sql-open-order',
    construct: 'rows whose order no ORDER BY settles',
    mainframe: 'Gives them in any order, by the access path.',
    japanese: {
      construct: 'ORDER BY で順序が定まらない行',
      mainframe: '順序はアクセス・パスで決まり、保証されません。',
    },
    recognised: `The case is run again with two other orders, ${IF_IT_DIFFERS}`,
    source: `${REFERENCE}, order-by-clause`,
    basis: 'memory',
    isLeeway: true,
  },
  {
    id: 'sql-message',
    construct: 'a use of the text that DSNTIAR gives, or of SQLERRMC or SQLERRP',
    mainframe: "Gives IBM's explanation, with the names of the objects and of the module that found the error.",
    japanese: {
      construct: 'DSNTIAR が返すテキスト、SQLERRMC、または SQLERRP の使用',
      mainframe: 'IBM の説明文と、エラーに関係するオブジェクトおよび検出したモジュールの名前が入ります。',
    },
    recognised: `The case is run again with other text, ${IF_IT_DIFFERS}`,
    source: `${REFERENCE}, Description of SQLCA fields`,
    basis: 'memory',
    isLeeway: true,
  },
  {
    id: 'sql-return-code',
    construct: 'a RETURN-CODE that is set before an SQL statement and used after it',
    mainframe: 'The call of Db2 may overwrite it.',
    japanese: {
      construct: 'SQL 文の前に設定され、その後で使われる RETURN-CODE',
      mainframe: 'Db2 の呼び出しによって上書きされることがあります。',
    },
    recognised: `The case is run again with zero after each statement, ${IF_IT_DIFFERS}`,
    source: 'Enterprise COBOL Programming Guide, Determining the success of SQL statements',
    basis: 'memory',
    isLeeway: true,
  },
];

export const SQL: readonly RegisterEntry[] = [
  ...CORRECTED.map((entry) => ({ ...entry, state: 'corrected' as const })),
  ...NOT_MODELLED.map((entry) => ({ ...entry, state: 'not-modelled' as const })),
];
