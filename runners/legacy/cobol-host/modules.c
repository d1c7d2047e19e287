/* Loads the program, calls it, catches each way in which it can end, and puts its storage back as it was. */
#include "system.h"
#include "unit-of-work.h"

#include <link.h>

#define MAX_TRACKED 1024
#define EXCEPTIONS_OF_BOUNDS 0x0200

/* The caller of the main program. libcob needs a current module even when the host works on files. */
static cob_module *base;
static const char *main_name;
static int (*entry)(void *);
static unsigned char *storage, *pristine;
static size_t storage_size;
static cob_module *modules[MAX_TRACKED];
static cob_file *sorts[MAX_TRACKED];
static size_t module_count, sort_count;
static char failure[256];

typedef struct External {
  struct External *older;
  const char *name;
  void *data;
} External;
static External *externals;

/* Finds the module's data and bss, less the part that the loader makes read-only. */
static int find_storage(struct dl_phdr_info *object, size_t size, void *path) {
  if (strcmp(object->dlpi_name, path)) return 0;
  ElfW(Addr) start = 0, end = 0, protected_end = 0;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
    if (part->p_type == PT_GNU_RELRO) protected_end = part->p_vaddr + part->p_memsz;
    if (part->p_type == PT_LOAD && part->p_flags & PF_W) start = part->p_vaddr, end = start + part->p_memsz;
  }
  if (protected_end > start) start = protected_end;
  storage = (unsigned char *)(object->dlpi_addr + start);
  storage_size = end - start;
  return 1;
}

/* libcob calls this on its way out, which after a failed check does not always lead through cob_stop_run. */
static int on_library_exit(void) {
  if (!failure[0]) strcpy(failure, "a run-time check failed");
  cob_stop_run(1);
}

void load_module(const char *path, const char *name) {
  cob_global *global;
  cob_module_global_enter(&base, &global, 0, 0, NULL);
  base->module_name = "lockstep";
  cob_sys_exit_proc(&(unsigned char){0}, &(int (*)(void)){on_library_exit});
  main_name = name;
  entry = loader_open(path) ? find_routine(name) : NULL;
  if (!entry) {
    fprintf(stderr, "cannot load %s: %s\n", name, dlerror() ?: "no such entry");
    exit(65);
  }
  if (setup.real_files) return;
  dl_iterate_phdr(find_storage, (void *)path);
  pristine = memcpy(malloc(storage_size), storage, storage_size);
}

int call_module(void) {
  unsigned char *parm = NULL;
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    if (set->organization != ORG_PARM) continue;
    uint32_t size = set->count ? set->records[0].size : 0;
    parm = case_alloc(2 + size + setup.parm_size);
    memset(parm + 2, run.fill >= 0 ? run.fill : ' ', size + setup.parm_size);
    parm[0] = size >> 8;
    parm[1] = size;
    if (size) memcpy(parm + 2, set->records[0].data, size);
    set->current = 0;
  }
  static cob_field *parameters[1];
  base->cob_procedure_params = parameters;
  cob_get_global_ptr()->cob_call_params = parm != NULL;
  cob_get_global_ptr()->cob_exception_code = 0;
  failure[0] = 0;
  externals = NULL;
  made_up_begin();
  addresses_begin();
  heap_begin();
  control_blocks_begin(main_name);
  time_services_begin();
  if (is_online()) return cics_run();
  return dli_starts_program() ? dli_start_program(entry) : entry(parm);
}

size_t modules_mark(void) { return module_count; }

void modules_unwind(cob_module *caller, size_t mark) {
  cob_global *global = cob_get_global_ptr();
  for (cob_module *module = global->cob_current_module; module && module != caller; module = module->next) {
    module->module_active = 0;
  }
  global->cob_current_module = caller;
  while (caller == base && sort_count) cob_file_sort_close(sorts[sort_count - 1]);
  while (module_count > mark) cob_cancel(modules[--module_count]->module_name);
}

void reset_modules(void) {
  modules_unwind(base, 0);
  /* A cancel frees what libcob holds for a program, but leaves its record areas as the case did. */
  memcpy(storage, pristine, storage_size);
}

static void forget(void **list, size_t *count, const void *item) {
  for (size_t i = 0; i < *count; i++) {
    if (list[i] == item) list[i] = list[--*count];
  }
}

void cob_set_cancel(cob_module *module) {
  forget((void **)modules, &module_count, module);
  if (module_count < MAX_TRACKED) modules[module_count++] = module;
  REAL(cob_set_cancel)(module);
}

void cob_module_free(cob_module **module) {
  forget((void **)modules, &module_count, *module);
  REAL(cob_module_free)(module);
}

void cob_file_sort_init(cob_file *f, const unsigned int keys, const unsigned char *order, void *result,
                        cob_field *status) {
  REAL(cob_file_sort_init)(f, keys, order, result, status);
  sort_files_begin(f, result);
  sort_begin(f, keys, order);
  if (sort_count < MAX_TRACKED) sorts[sort_count++] = f;
}

void cob_file_sort_close(cob_file *f) {
  forget((void **)sorts, &sort_count, f);
  sort_files_end(f);
  sort_end(f);
  REAL(cob_file_sort_close)(f);
}

void *cob_external_addr(const char *name, const int size) {
  External *item = externals;
  while (item && strcmp(item->name, name)) item = item->older;
  cob_get_global_ptr()->cob_initial_external = !item;
  if (!item) {
    item = case_alloc(sizeof *item);
    *item = (External){externals, name, case_alloc(size)};
    externals = item;
  }
  return item->data;
}

/* libcob reports a failed run-time check with this, and then stops the run. */
void cob_runtime_error(const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (!failure[0]) vsnprintf(failure, sizeof failure, format, values);
  va_end(values);
}

void cob_runtime_hint(const char *format, ...) {}

void cob_stop_run(const int code) {
  bool is_out_of_range = (cob_get_global_ptr()->cob_exception_code & 0xff00) == EXCEPTIONS_OF_BOUNDS;
  if (failure[0] && is_out_of_range && has_option(OPTION_SSRANGE)) {
    note_entry("ssrange");
    end_case(END_ABEND, 4038, failure);
  }
  end_case(failure[0] ? END_CRASH : END_NORMAL, code, failure);
}

/* On the mainframe too, a file error that the program does not handle is an abend. */
void cob_fatal_error(const enum cob_fatal_error error) {
  if (error == COB_FERROR_FILE) {
    const cob_file *f = cob_get_global_ptr()->cob_error_file;
    snprintf(failure, sizeof failure, "FILE STATUS %.2s, %s", f->file_status, f->select_name);
    end_case(END_ABEND, 4038, failure);
  }
  REAL(cob_fatal_error)(error);
  abort();
}

/* A generated case must never reach a shell. */
int cob_sys_system(const void *command) { end_case(END_CRASH, 0, "CALL 'SYSTEM' is not run"); }
