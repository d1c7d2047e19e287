// The messages about building and running each side.
import type { Wording } from './wording.js';

export const RUNNERS = {
  'file-is-missing': ['{dd} is missing (file status {status})', '{dd} が存在しない (ファイル状態 {status})'],
  'file-is-unwritable': [
    '{dd} cannot be written (file status {status})',
    '{dd} に書き込めない (ファイル状態 {status})',
  ],
  'table-is-unavailable': ['the table {dd} is unavailable', '表 {dd} を利用できない'],

  // Why a side runs in a process for each case
  'port-is-command': ['the port is a command', '移行先がコマンドです'],
  'port-is-slow': ['it takes long to start', '起動に時間がかかります'],
  'environment-changes-with-parm': ['its environment changes with the PARM', 'PARM によって環境変数が変わります'],
  'port-hit-limit-at-once': ['it hit a limit at once', '最初のケースで制限に達しました'],
  'host-changes-result': [
    'it gave another result in its host than when it was started alone',
    'ホスト内で実行した場合と単独で起動した場合で結果が異なりました',
  ],
  'cobol-host-died': ['it damaged the storage of the process that ran it', '実行中のプロセスの記憶域を破壊しました'],
  'probes-change-cobol': [
    'a case gave other results when it was run again with no probes ({ending})',
    'プローブなしで再実行すると結果が変わるケースがありました ({ending})',
  ],
  'with-files-in-memory': ['with files in memory, {what}', 'メモリー上のファイルで実行したところ、{what}'],
  'not-reproduced-alone': [
    'a difference did not come again when its case was run in a process of its own',
    '単独のプロセスで再実行すると再現しない差異がありました',
  ],

  // The port
  'target-names-no-file': [
    '{setting}.target.files names {dd}, which is no file of the program. Use one of {known}',
    '{setting}.target.files の {dd} は、このプログラムのファイルではありません。{known} のいずれかを指定してください',
  ],
  'target-path-missing': [
    'target.{key} names {pattern}, which is not there. Correct the path, which is relative to the configuration',
    'target.{key} の {pattern} が存在しません。設定ファイルからの相対パスを修正してください',
  ],
  'port-does-not-compile': [
    'the port does not compile: {said}. Correct the Java, or add what it needs to target.classpath',
    '移行先をコンパイルできません: {said}。Java を修正するか、必要なライブラリーを target.classpath に追加してください',
  ],
  'port-does-not-build': [
    'the port does not build with `{command}`: {said}. Correct the port or target.build',
    '`{command}` で移行先をビルドできません: {said}。移行先または target.build を修正してください',
  ],
  'port-build-needs-network': [
    'the port does not build with `{command}`: {said}. A build has no network, so fetch its libraries first by building it once yourself',
    '`{command}` で移行先をビルドできません: {said}。ビルド中はネットワークを使えません。先に一度手元でビルドして、ライブラリーを取得してください',
  ],
  'port-does-not-start': [
    'the port does not start: {said}. Check main, jar, classpath and jvm_args in its target',
    '移行先を起動できません: {said}。target の main、jar、classpath、jvm_args を確認してください',
  ],
  'port-command-not-found': [
    'target.{key} starts with {program}, which is not found or not executable. Install it, or correct the path',
    'target.{key} の {program} が見つからないか、実行できません。インストールするか、パスを修正してください',
  ],
  'target-path-leaves-case': [
    "the path of {name} in the target, {template}, leads out of the case's folder. Start it with {folders}",
    'target にある {name} のパス {template} は、ケースのフォルダーの外を指しています。{folders} のいずれかで始めてください',
  ],
  'target-placeholder-unknown': [
    'the target uses {placeholder}, which this program does not have. It has {known}',
    'target が使う {placeholder} は、このプログラムにありません。使えるのは {known} です',
  ],
  'clock-is-skipped': [
    'the clock {clock} does not exist in {zone}, where summer time skips it. Give another clock',
    '時刻 {clock} は、夏時間への切り替えのため {zone} には存在しません。別の時刻を指定してください',
  ],

  // The COBOL
  'cobc-refuses': [
    'GnuCOBOL {version} refuses the COBOL: {said}',
    'GnuCOBOL {version} がこの COBOL を受け付けません: {said}',
  ],
  'and-more-errors': ['{said}; and {count} more', '{said}; ほか {count} 件'],
  'cobc-has-no-indexed-files': [
    'this GnuCOBOL was built without a handler for indexed files. Install one that has it, such as gnucobol3 of Debian or Ubuntu, or build it with `./configure --with-db`',
    'この GnuCOBOL は索引ファイルに対応していません。Debian や Ubuntu の gnucobol3 をインストールするか、`./configure --with-db` でビルドしてください',
  ],
  'cobc-lacks': [
    'cobc cannot build a program without {lack} ({said}). On Debian or Ubuntu, run: apt-get install {packages}',
    '{lack}がないため、cobc でプログラムをビルドできません ({said})。Debian や Ubuntu では `apt-get install {packages}` を実行してください',
  ],
  'lack-libcob-headers': ["GnuCOBOL's headers and library", 'GnuCOBOL のヘッダーとライブラリー'],
  'lack-gmp-headers': ["GMP's headers and library", 'GMP のヘッダーとライブラリー'],
  'lack-c-headers': ["the C library's headers", 'C ライブラリーのヘッダー'],
  'lack-c-compiler': ['a C compiler that works', '動作する C コンパイラー'],
  'lack-shared-library': ['a library that GnuCOBOL needs', 'GnuCOBOL に必要なライブラリー'],
  'lack-cobc-configuration': ["GnuCOBOL's configuration files", 'GnuCOBOL の設定ファイル'],
  'cobc-fails-trial': [
    'cobc cannot build and run a small program ({said}). Install GnuCOBOL 3.1.2 or 3.2 again',
    'cobc で小さなプログラムをビルドして実行できません ({said})。GnuCOBOL 3.1.2 または 3.2 をインストールし直してください',
  ],
  'step-fails': ['{program} fails in step {step}', 'ステップ {step} で {program} が失敗します'],

  // The database
  'postgres-not-installed': [
    'it has embedded SQL, and PostgreSQL is not installed. On Debian or Ubuntu, install postgresql and libpostgresql-jdbc-java, or set database.url',
    '埋め込み SQL がありますが、PostgreSQL がインストールされていません。Debian や Ubuntu では postgresql と libpostgresql-jdbc-java をインストールするか、database.url を設定してください',
  ],
  'jdbc-driver-missing': [
    "the port needs PostgreSQL's JDBC driver. Install libpostgresql-jdbc-java, or add the driver's jar to target.classpath",
    '移行先には PostgreSQL の JDBC ドライバーが必要です。libpostgresql-jdbc-java をインストールするか、ドライバーの jar を target.classpath に追加してください',
  ],
  'postgres-cannot-make-files': [
    'PostgreSQL cannot make its files: {said}. Fix that, or set database.url',
    'PostgreSQL がファイルを作成できません: {said}。原因を取り除くか、database.url を設定してください',
  ],
  'postgres-does-not-start': [
    'PostgreSQL does not start: {said}. Fix that, or set database.url',
    'PostgreSQL を起動できません: {said}。原因を取り除くか、database.url を設定してください',
  ],
  'database-unreachable': [
    'cannot connect to {url}: {said}. Check database.url and {variable}',
    '{url} に接続できません: {said}。database.url と {variable} を確認してください',
  ],
  'database-not-made': [
    'cannot make a database on {url}: {said}. It needs PostgreSQL 13 or later, and a role with CREATEDB',
    '{url} にデータベースを作成できません: {said}。PostgreSQL 13 以降と、CREATEDB 権限のあるロールが必要です',
  ],
  'postgres-refuses-ddl': [
    'PostgreSQL refuses the DDL ({start}): {said}. Correct it, or rewrite it in what docs/sql.md lists',
    'PostgreSQL が DDL ({start}) を受け付けません: {said}。修正するか、docs/sql.md にある構文で書き直してください',
  ],
  'postgres-refuses-statement': [
    '{place}: PostgreSQL refuses this statement: {said}. Check it against the DDL, or rewrite it in what docs/sql.md lists',
    '{place}: PostgreSQL がこの文を受け付けません: {said}。DDL と照合するか、docs/sql.md にある構文で書き直してください',
  ],
  'postgres-cannot-run-statement': [
    '{place}: PostgreSQL cannot run this statement: {said}. Rewrite it in what docs/sql.md lists',
    '{place}: PostgreSQL はこの文を実行できません: {said}。docs/sql.md にある構文で書き直してください',
  ],
  'port-changed-tables': [
    "the port's tables cannot be filled again: {said}. A port must not change their definitions",
    '移行先の表にデータを入れ直せません: {said}。移行先は表の定義を変更してはいけません',
  ],
  'database-refuses-rows': ['the database does not take its rows: {said}', 'データベースが行を受け付けません: {said}'],
} as const satisfies Wording;
