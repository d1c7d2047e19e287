#!/bin/sh
# Runs one case on the COBOL and on the port as it is now. It needs cobc and a JDK, and writes only to a temporary folder.
#
#   sh reproduce.sh [--port-only] [PORTFOLIO]
#
# PORTFOLIO is the folder that holds lockstep.yaml. --port-only trusts the recorded outputs, and needs no cobc.
# Exit status: 4 while the finding shows, 0 once it does not, 2 if the case cannot be run.
set -u
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$here/settings.sh"

cannot() {
  printf 'CANNOT RUN: %s\n' "$1" >&2
  exit 2
}

port_only=
if [ "${1-}" = --port-only ]; then
  port_only=yes
  shift
fi
portfolio=${1-$portfolio}
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM
(cd "$work" && sh "$here/tools.sh") || cannot 'tools.sh is missing or damaged'

try_cobol() {
  command -v cobc >/dev/null || cannot 'cobc is not found. Install GnuCOBOL, or give --port-only'
  case $(cobc --version | head -n 1) in
  *' 3.1'*) version_flags= ;;
  *' 3.'[2-9]*) version_flags=$flags_since_3_2 ;;
  *) cannot 'this cobc is not GnuCOBOL 3.1.2 or 3.2. Install one of those, or give --port-only' ;;
  esac
  # A packaged cobc may name a C compiler that only the machine which built it had.
  command -v "$(cobc --info | awk '$1 == "COB_CC" { print $3 }')" >/dev/null || export COB_CC="${COB_CC:-${CC:-cc}}"
  (
    cd "$work" && cp "$here"/cobol/*.cob . && compile_cobol &&
      ${CC:-cc} -std=gnu17 -w -rdynamic -o host cobol-host/*.c $(cob-config --cflags --libs 2>/dev/null || echo -lcob) -lgmp -lm -ldl \
        -Wl,-rpath,"$(dirname "$(command -v cobc)")/../lib"
  ) >"$work/log" 2>&1 || cannot "the COBOL does not build: $(cat "$work/log")"
  (cd "$work" && run_cobol <"$here/cobol/case.bin" >/dev/null)
  [ -f "$work/transcript.txt" ] || cannot 'the COBOL does not start'
  ending=$(head -n 1 "$work/transcript.txt")
}

if [ ! -f "$here/port.txt" ]; then
  try_cobol
  case $ending in
  'ending normal '* | 'ending abend '*) cannot "the COBOL does not fail here ($ending). Check the version of cobc" ;;
  esac
  echo "FAIL: the COBOL itself fails on this case ($ending)"
  exit 4
elif [ -n "$port_only" ] || [ ! -d "$here/cobol" ]; then
  echo 'The COBOL is not run again. Its recorded outputs stand for it.'
else
  try_cobol
  if cmp -s "$here/cobol/expected.txt" "$work/transcript.txt"; then
    echo "The COBOL does as recorded in cobol/expected.txt ($ending)"
  elif [ -n "$cobol_is_undefined" ]; then
    echo 'What the COBOL does on this case is not defined, and is otherwise here. Its recorded outputs stand for it.'
  else
    diff "$here/cobol/expected.txt" "$work/transcript.txt" | head -n 20 >&2
    cannot 'the COBOL does not do here what it did when the finding was made. Check the version of cobc'
  fi
fi

bin=${JAVA_HOME:+$JAVA_HOME/bin/}
# A JVM reads the names of files in the encoding of its locale.
export LC_ALL=C.UTF-8
"${bin}javac" -J-XX:TieredStopAtLevel=1 -nowarn -d "$work/classes" "$work"/runner/*.java || cannot 'a JDK, 11 or later, is needed'
"${bin}java" -XX:TieredStopAtLevel=1 -cp "$work/classes" lockstep.Reproduce "$portfolio" "$here"
status=$?
[ "$status" = 0 ] || [ "$status" = 4 ] || status=2
exit "$status"
