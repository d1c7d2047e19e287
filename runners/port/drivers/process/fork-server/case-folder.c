/* The folder in which a port finds its inputs. Nothing of one case is left in it for the next. */
#include "server.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_folder(char *path) {
  if (mkdir(path, 0777) == 0 || errno == EEXIST) return;
  char *slash = strrchr(path, '/');
  if (errno != ENOENT || !slash) give_up();
  *slash = '\0';
  make_folder(path);
  *slash = '/';
  if (mkdir(path, 0777)) give_up();
}

void fill_folder(const Request *request) {
  for (size_t at = 0; at < request->folders.count; at++) make_folder(request->folders.items[at].data);
  for (size_t at = 0; at < request->inputs.count; at++) {
    int file = open(request->input_paths.items[at].data, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    write_all(file, request->inputs.items[at].data, request->inputs.items[at].size);
    if (close(file)) give_up();
  }
  /* Every write to this device fails as on a full disk. */
  for (size_t at = 0; at < request->unwritable.count; at++) {
    if (symlink("/dev/full", request->unwritable.items[at].data)) give_up();
  }
}

/* A link that leads out of the folder is no result. */
static bool is_inside(const char *path, const char *root) {
  char real[PATH_MAX], real_root[PATH_MAX];
  if (!realpath(path, real) || !realpath(root, real_root)) return false;
  size_t length = strlen(real_root);
  return strncmp(real, real_root, length) == 0 && real[length] == '/';
}

static void put_file(Bytes *answer, const char *path, size_t size) {
  int file = open(path, O_RDONLY);
  put_word(answer, size);
  reserve(answer, size);
  for (size_t end = answer->size + size; answer->size < end;) {
    ssize_t count = read(file, answer->data + answer->size, end - answer->size);
    if (count <= 0) give_up();
    answer->size += count;
  }
  close(file);
}

void put_results(Bytes *answer, const Request *request) {
  for (size_t at = 0; at < request->result_paths.count; at++) {
    const char *path = request->result_paths.items[at].data;
    struct stat facts;
    bool is_found = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && is_inside(path, request->root.data);
    put_word(answer, is_found);
    if (is_found) put_file(answer, path, facts.st_size);
    else put_word(answer, 0);
  }
}

static uint64_t removed_bytes;

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
  if (kind == FTW_F) removed_bytes += facts->st_size;
  return place->level == 0 ? 0 : remove(path);
}

uint64_t empty_folder(const char *root) {
  removed_bytes = 0;
  if (nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS)) give_up();
  return removed_bytes;
}

static size_t count_entries(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) return 0;
  size_t count = 0;
  while (readdir(folder)) count++;
  closedir(folder);
  return count;
}

size_t count_shared_entries(void) { return count_entries("/tmp") + count_entries("/dev/shm"); }
