import type { RegisterEntry } from './entry.js';

const REFERENCE = 'Enterprise COBOL Language Reference';
const GUIDE = 'Enterprise COBOL Programming Guide';

export const DATA: readonly RegisterEntry[] = [
  {
    id: 'comp-5',
    construct: 'a COMP-5 item',
    mainframe:
      'Keeps it big-endian in 2, 4 or 8 bytes, and uses every bit. An unsigned one takes the absolute value. SIZE ERROR and a MOVE to text go by the picture.',
    japanese: {
      construct: 'COMP-5 項目',
      mainframe:
        '2、4、8 バイトのビッグ・エンディアンで保持し、すべてのビットを使います。符号なしの項目には絶対値が入ります。SIZE ERROR と文字項目への MOVE は PICTURE に従います。',
    },
    recognised: 'A statement names such an item.',
    state: 'corrected',
    source: `${REFERENCE}, USAGE clause and SIZE ERROR phrases`,
    basis: 'reported',
  },
  {
    id: 'trunc-bin',
    construct: 'a binary item under TRUNC(BIN)',
    mainframe: 'Handles every binary item of that program as if it were COMP-5.',
    japanese: {
      construct: 'TRUNC(BIN) での 2 進項目',
      mainframe: 'そのプログラムのすべての 2 進項目を COMP-5 と同様に扱います。',
    },
    recognised: 'A statement names such an item.',
    state: 'corrected',
    source: `${GUIDE}, TRUNC`,
    basis: 'manual',
  },
  {
    id: 'synchronized',
    construct: 'a SYNCHRONIZED item',
    mainframe:
      'Aligns a binary item on 2 or 4 bytes, takes the clause from its record, and puts the slack bytes of a table entry at its end.',
    japanese: {
      construct: 'SYNCHRONIZED 項目',
      mainframe:
        '2 進項目を 2 バイトまたは 4 バイトの境界に合わせ、レコードに書かれた句を引き継ぎ、テーブル要素の遊びバイトを要素の末尾に置きます。',
    },
    recognised: 'The program has the clause.',
    state: 'corrected',
    source: `${REFERENCE}, SYNCHRONIZED clause`,
    basis: 'memory',
  },
  {
    id: 'even-digit-packed',
    construct: 'an addition to a packed item with an even number of digits',
    mainframe: 'Clears the spare half-byte, so 9999 + 1 is zero.',
    japanese: {
      construct: '桁数が偶数のパック 10 進項目への加算',
      mainframe: '余りの半バイトをゼロにするため、9999 + 1 はゼロになります。',
    },
    recognised: 'ADD, SUBTRACT or PERFORM VARYING changes such an item.',
    state: 'corrected',
    source: `${REFERENCE}, SIZE ERROR phrases`,
    basis: 'memory',
  },
  {
    id: 'sign-f-sender',
    construct: 'a signed zoned item that is read while it has sign F',
    mainframe: 'Leaves its bytes as they are.',
    japanese: {
      construct: '符号が F のまま参照される符号つきゾーン 10 進項目',
      mainframe: 'バイトを変更しません。',
    },
    recognised: 'The sign is checked as the program runs.',
    state: 'corrected',
    source: `${GUIDE}, sign representation of zoned and packed-decimal data`,
    basis: 'memory',
  },
  {
    id: 'display-number',
    construct: 'a DISPLAY of a binary, signed or floating-point item',
    mainframe:
      "Shows the picture's digits, or all that COMP-5 can hold. The sign is overpunched, or leads under DISPSIGN(SEP). A positive binary or packed item has none.",
    japanese: {
      construct: '2 進項目、符号つき項目、浮動小数点項目の DISPLAY',
      mainframe:
        'PICTURE の桁数 (COMP-5 では保持できるすべての桁) を表示します。符号は最後の桁に重ねられ、DISPSIGN(SEP) では先頭に付きます。正の 2 進項目とパック 10 進項目には符号が付きません。',
    },
    recognised: 'Each operand is checked as the program runs.',
    state: 'corrected',
    source: `${GUIDE}, DISPSIGN`,
    basis: 'manual',
  },
  {
    id: 'display-float',
    construct: 'a DISPLAY of a floating-point value that has no exact decimal form',
    mainframe: 'Shows 8 or 17 digits, of which the last depend on hexadecimal floating point.',
    japanese: {
      construct: '10 進数で正確に表せない浮動小数点値の DISPLAY',
      mainframe: '8 桁または 17 桁を表示します。末尾の桁は 16 進浮動小数点に依存します。',
    },
    recognised: 'The value has more than 6 digits in COMP-1, or 15 in COMP-2.',
    state: 'not-modelled',
    source: `${REFERENCE}, DISPLAY statement`,
    basis: 'memory',
  },
  {
    id: 'display-address',
    construct: 'a DISPLAY of a pointer',
    mainframe: 'Shows an address of that run in ten digits.',
    japanese: {
      construct: 'ポインターの DISPLAY',
      mainframe: 'その実行でのアドレスを 10 桁で表示します。',
    },
    recognised: 'Each operand is checked as the program runs.',
    state: 'not-modelled',
    source: `${REFERENCE}, DISPLAY statement`,
    basis: 'memory',
  },
  {
    id: 'item-size',
    construct: 'the bytes of a group that holds a pointer to a program, or a national number',
    mainframe: 'Gives a FUNCTION-POINTER four bytes, and each digit of a number with USAGE NATIONAL two.',
    japanese: {
      construct: 'プログラムへのポインターまたは国別数字項目を含む集団項目のバイト',
      mainframe: 'FUNCTION-POINTER は 4 バイト、USAGE NATIONAL の数値は 1 桁につき 2 バイトです。',
    },
    recognised:
      'A statement takes the length or a part of such a group, moves it to another description, or writes it.',
    state: 'not-modelled',
    source: `${REFERENCE}, USAGE clause`,
    basis: 'memory',
  },
  {
    id: 'wide-text',
    construct: 'a national or double-byte item',
    mainframe:
      'Pads it with its own space, and counts positions, lengths and tallies in characters. Lockstep also shows it as readable text, where the mainframe converts it only for the console.',
    japanese: {
      construct: '国別項目または 2 バイト文字項目',
      mainframe:
        'その文字種の空白で埋め、位置、長さ、個数を文字単位で数えます。メインフレームが変換するのはコンソールへの出力だけですが、Lockstep はそれ以外でも読める文字で表示します。',
    },
    recognised: 'A statement names such an item, or calls NATIONAL-OF or DISPLAY-OF.',
    state: 'corrected',
    source: `${REFERENCE}, national and DBCS data items`,
    basis: 'memory',
  },
  {
    id: 'wide-text-use',
    construct: 'a rare use of national or double-byte text',
    mainframe:
      'Edits it, converts it with the tables of any code page, and takes it in ACCEPT, in SQL and in functions such as MAX.',
    japanese: {
      construct: '国別文字または 2 バイト文字のまれな使い方',
      mainframe: '編集、あらゆるコード・ページとの変換、ACCEPT、SQL、MAX などの関数での使用ができます。',
    },
    recognised:
      'The statement has such an operand. ACCEPT and SQL count only for UTF-16. A CCSID is checked as the program runs.',
    state: 'not-modelled',
    source: `${GUIDE}, processing data in an international environment`,
    basis: 'memory',
  },
  {
    id: 'wide-conversion',
    construct: 'a national character that has no counterpart',
    mainframe:
      'Puts a substitute for a character that the other code lacks, and changes the case of the letters of every alphabet.',
    japanese: {
      construct: '対応する文字のない国別文字',
      mainframe: '変換先のコードにない文字は置換文字にします。大文字・小文字の変換は、すべての言語の文字が対象です。',
    },
    recognised: 'Each character is checked as the program runs.',
    state: 'not-modelled',
    source: `${GUIDE}, converting to or from national representation`,
    basis: 'memory',
  },
  {
    id: 'hex-text',
    construct: 'a hexadecimal literal or symbolic character that spells text',
    mainframe: "Reads it in EBCDIC, where X'40' is a space and X'F0' a zero.",
    japanese: {
      construct: '文字を表す 16 進リテラルまたは記号文字',
      mainframe: "EBCDIC として解釈します。X'40' は空白、X'F0' はゼロです。",
    },
    recognised: 'Its bytes are characters of code page 037, and the items that it meets hold text.',
    state: 'corrected',
    source: `${REFERENCE}, hexadecimal notation for alphanumeric literals`,
    basis: 'memory',
  },
  {
    id: 'number-over-text',
    construct: 'a binary or packed item that redefines text',
    mainframe: 'Makes the number of EBCDIC codes, and a character of its byte.',
    japanese: {
      construct: '文字項目を再定義する 2 進項目またはパック 10 進項目',
      mainframe: 'EBCDIC のコードを数値として読み、数値のバイトを文字として読みます。',
    },
    recognised: 'Text is moved into one description and the other is read.',
    state: 'not-modelled',
    source: `${REFERENCE}, REDEFINES clause`,
    basis: 'memory',
  },
  {
    id: 'code-table',
    construct: 'a conversion of text to codes that are no EBCDIC text',
    mainframe: 'Leaves bytes of another code, such as ASCII, in the item.',
    japanese: {
      construct: 'EBCDIC の文字ではないコードへの変換',
      mainframe: 'ASCII など、別のコードのバイトが項目に残ります。',
    },
    recognised: 'INSPECT CONVERTING has such a hexadecimal literal after TO.',
    state: 'not-modelled',
    source: `${REFERENCE}, INSPECT statement`,
    basis: 'memory',
  },
  {
    id: 'initialize',
    construct: 'an INITIALIZE of tables or signed zoned items',
    mainframe:
      'Leaves FILLER and the categories that are not named as they are in every entry, and gives zero a plus sign.',
    japanese: {
      construct: 'テーブルまたは符号つきゾーン 10 進項目の INITIALIZE',
      mainframe: 'どの要素でも FILLER と指定のないカテゴリーは変更せず、ゼロには正の符号を付けます。',
    },
    recognised: 'The item holds such a table, or a signed zoned, national or double-byte item.',
    state: 'corrected',
    source: `${REFERENCE}, INITIALIZE statement`,
    basis: 'memory',
  },
  {
    id: 'initialize-by-item',
    construct: 'an INITIALIZE that puts an item into national, double-byte or currency-edited items',
    mainframe: 'Moves the item to each of them.',
    japanese: {
      construct: '国別項目、2 バイト文字項目、通貨編集項目に項目の値を入れる INITIALIZE',
      mainframe: 'その項目をそれぞれに転記します。',
    },
    recognised: 'The operand of REPLACING is no literal.',
    state: 'not-modelled',
    source: `${REFERENCE}, INITIALIZE statement`,
    basis: 'memory',
  },
  {
    id: 'currency-sign',
    construct: 'a currency string, or several currency signs',
    mainframe: 'Gives the first currency symbol of a picture as many positions as its string has.',
    japanese: {
      construct: '通貨文字列、または複数の通貨記号',
      mainframe: 'PICTURE の最初の通貨記号は、その文字列と同じ桁数を占めます。',
    },
    recognised: 'SPECIAL-NAMES has PICTURE SYMBOL or several CURRENCY clauses, or the CURRENCY option is set.',
    state: 'corrected',
    source: `${REFERENCE}, CURRENCY SIGN clause`,
    basis: 'memory',
  },
  {
    id: 'compiler-variable',
    construct: "a directive that tests one of the compiler's own variables",
    mainframe: 'Sets variables such as IGY-ARCH from its version and its options.',
    japanese: {
      construct: 'コンパイラーの定義済み変数を調べる指示文',
      mainframe: 'IGY-ARCH などの変数を、バージョンとオプションから設定します。',
    },
    recognised: 'The name starts with IGY-.',
    state: 'not-modelled',
    source: `${REFERENCE}, predefined compilation variables`,
    basis: 'memory',
  },
  {
    id: 'receiver-as-subscript',
    construct: 'a statement that stores into a subscript of its own COMP-5, national or floating-point operand',
    mainframe: 'Finds the sender once, and each receiver just before it is stored.',
    japanese: {
      construct: '自身の COMP-5、国別、または浮動小数点オペランドの添字に値を格納する文',
      mainframe: '送り出し側の位置は 1 回だけ求め、受け取り側の位置はそれぞれ格納の直前に求めます。',
    },
    recognised: 'From the source, where a correction splits the statement.',
    state: 'not-modelled',
    source: `${REFERENCE}, MOVE statement and Multiple results`,
    basis: 'memory',
  },
  {
    id: 'corresponding-size-error',
    construct: 'ADD or SUBTRACT CORRESPONDING with ON SIZE ERROR, into a group that has a COMP-5 or TRUNC(BIN) item',
    mainframe: "Finds a size error by the item's picture, and not by its bytes.",
    japanese: {
      construct: 'COMP-5 または TRUNC(BIN) の項目を含む集団項目への、ON SIZE ERROR 付きの ADD / SUBTRACT CORRESPONDING',
      mainframe: '桁あふれは、バイト数ではなく PICTURE で判定します。',
    },
    recognised: 'From the source.',
    state: 'not-modelled',
    source: `${REFERENCE}, SIZE ERROR phrases`,
    basis: 'memory',
  },
  {
    id: 'national-source',
    construct: 'a literal of an EBCDIC source in a national code page such as cp273 (convert the source with iconv)',
    mainframe: 'Has letters such as Ä and ü where code page 037 has signs.',
    japanese: {
      construct: 'cp273 など各国のコード・ページによる EBCDIC ソースの定数 (ソースを iconv で変換してください)',
      mainframe: 'コード・ページ 037 では記号にあたる位置に、Ä や ü などの文字があります。',
    },
    recognised:
      'A literal has such a sign, and either CODEPAGE names another page or a word has one among its letters.',
    state: 'not-modelled',
    source: 'Enterprise COBOL Programming Guide, CODEPAGE',
    basis: 'memory',
  },
];
