/* Finds the routine that a CALL names. A case that calls one which is not there ends, unless the CALL has ON EXCEPTION. */
#include "system.h"

#include <ctype.h>
#include <link.h>
#include <strings.h>

#define LONGEST_NAME 64

/* GnuCOBOL's routines that work on storage alone, as in cobol/program/calls.ts. */
static const char LIBRARY_ROUTINES[] = " CBL_AND CBL_OR CBL_XOR CBL_NOT CBL_NOR CBL_IMP CBL_NIMP CBL_EQ CBL_TOUPPER CBL_TOLOWER"
                                       " C$TOUPPER C$TOLOWER C$JUSTIFY C$PARAMSIZE C$NARG ";

static void *module, *host;

bool loader_open(const char *path) {
  host = dlopen(NULL, RTLD_NOW);
  module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  return module;
}

/* dlsym also looks in the libraries that an object needs, where curses has such names as LINES. */
static void *own_symbol(void *object, const char *symbol) {
  void *found = object ? dlsym(object, symbol) : NULL;
  struct link_map *own, *holder;
  Dl_info about;
  if (!found || dlinfo(object, RTLD_DI_LINKMAP, &own)) return NULL;
  return dladdr1(found, &about, (void **)&holder, RTLD_DL_LINKMAP) && holder == own ? found : NULL;
}

/* Storage is restored after each case, so a program looks its callees up again, and dladdr1 is slow. */
typedef struct Found {
  struct Found *older;
  void *routine;
  char name[];
} Found;

void *find_routine(const char *name) {
  static Found *newest;
  for (const Found *known = newest; known; known = known->older) {
    if (!strcmp(known->name, name)) return known->routine;
  }
  unsigned char symbol[COB_MINI_BUFF];
  cob_encode_program_id((const unsigned char *)name, symbol, COB_MINI_MAX, COB_FOLD_UPPER);
  void *routine = own_symbol(module, (char *)symbol);
  if (!routine && isupper(symbol[0])) routine = own_symbol(host, (char *)symbol);
  if (!routine) return NULL;
  Found *found = malloc(sizeof *found + strlen(name) + 1);
  *found = (Found){newest, routine};
  strcpy(found->name, name);
  newest = found;
  return routine;
}

static void *absent(const char *name, bool ends_case) {
  if (ends_case) {
    note_undefined_behaviour("absent-callee");
    end_case(END_ABEND, SYSTEM_ABEND(0x806), name);
  }
  /* With an exception code set, the CALL of this program would run its own phrase too. */
  note_entry("call-exception");
  return NULL;
}

void *cob_resolve_cobol(const char *name, const int fold_case, const int must_exist) {
  return find_routine(name) ?: absent(name, must_exist);
}

static bool is_library_routine(const char *name) {
  char word[LONGEST_NAME + 3];
  snprintf(word, sizeof word, " %s ", name);
  return !strchr(name, ' ') && strstr(LIBRARY_ROUTINES, word);
}

/* libcob's own would take the name for the path of a library, and a generated case can put anything in it. */
void *cob_call_field(const cob_field *item, const struct cob_call_struct *nested, const unsigned int must_exist,
                     const int fold_case) {
  char name[LONGEST_NAME + 1] = {0};
  size_t size = item->size;
  while (size && (item->data[size - 1] == ' ' || !item->data[size - 1])) size--;
  for (size_t i = 0; i < size && i < LONGEST_NAME; i++) name[i] = isprint(item->data[i]) ? toupper(item->data[i]) : '?';
  for (const struct cob_call_struct *one = nested; one && one->cob_cstr_name; one++) {
    if (!strcasecmp(one->cob_cstr_name, name)) return one->cob_cstr_call.funcvoid;
  }
  if (is_library_routine(name)) return REAL(cob_call_field)(item, nested, must_exist, fold_case);
  return cob_resolve_cobol(name, fold_case, must_exist);
}
