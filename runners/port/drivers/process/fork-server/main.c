/* Usage: fork-server COMMAND...   It starts the command anew for each case, with the case's arguments after its own. */
#include "server.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **command) {
  serve();
  size_t more = 0;
  while (case_arguments[more]) more++;
  char **words = calloc(count + more, sizeof *words);
  memcpy(mempcpy(words, command + 1, (count - 1) * sizeof *words), case_arguments, more * sizeof *words);
  execvp(words[0], words);
  /* The server answers for no process that a signal ends. */
  raise(SIGKILL);
}
