/* The fork server runs a command on case after case in one sandbox. ../fork-server-driver.ts is the other end. */
#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Those of a request end with a zero byte, which `size` does not count. */
typedef struct {
  char *data;
  size_t size, capacity;
} Bytes;

typedef struct {
  Bytes *items;
  size_t count;
} List;

typedef struct {
  List arguments, folders, input_paths, inputs, unwritable, result_paths;
  Bytes standard_input, root;
  /* NAME=VALUE for each variable that is not as the server's own. */
  List variables;
  uint32_t cpu_seconds, output_megabytes;
} Request;

/* Ends the server with no answer. Lockstep then gives the case a sandbox of its own, which tells what went wrong. */
_Noreturn void give_up(void);

/* wire.c */
void read_request(Request *request);
void free_request(Request *request);
void reserve(Bytes *bytes, size_t more);
void put_word(Bytes *answer, uint32_t word);
void put_bytes(Bytes *answer, const Bytes *bytes);
void write_all(int file, const void *data, size_t size);
void send_answer(const Bytes *answer);

/* case-folder.c */
void fill_folder(const Request *request);
void put_results(Bytes *answer, const Request *request);
/* Returns the size of the files that it removed. */
uint64_t empty_folder(const char *root);
/* It changes if something is added to or taken from the folders that all cases share. */
size_t count_shared_entries(void);

/* serve.c. It returns only in the process of a case, with these set. Each list ends with a null pointer. */
void serve(void);
extern char **case_arguments, **case_variables;
