/* Reads the databases and the PSBs, as runners/legacy/middleware-wire.ts writes them. */
#include "dli.h"

Dli dli;

static void read_type(unsigned char **at, Database *database, SegmentType *type) {
  type->set = take_dataset(at);
  type->header_size = take_word(at);
  type->name = take_string(at);
  int32_t parent = take_word(at);
  type->parent = parent < 0 ? &database->top_type : database->types + parent;
  type->level = type->parent->level + 1;
  type->slot = type->parent->child_count++;
  uint32_t *words[] = {&type->size,       &type->is_variable, &type->is_logical,     &type->rule,
                       &type->key.offset, &type->key.size,    &type->key.duplicates, &type->field_count};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) *words[i] = take_word(at);
  type->fields = calloc(type->field_count + 1, sizeof(SearchField));
  for (SearchField *field = type->fields; field < type->fields + type->field_count; field++) {
    field->name = take_string(at);
    field->offset = take_word(at);
    field->size = take_word(at);
  }
  char *parts = take_string(at);
  type->parts = (Text){(unsigned char *)parts, strlen(parts)};
}

static void read_database(unsigned char **at, Database *database) {
  database->name = take_string(at);
  database->is_randomised = take_word(at);
  database->has_tables = take_word(at);
  database->type_count = take_word(at);
  database->types = calloc(database->type_count + 1, sizeof(SegmentType));
  for (uint32_t i = 0; i < database->type_count; i++) read_type(at, database, database->types + i);
  database->set = database->types->set;
}

static void read_pcb(unsigned char **at, Pcb *pcb) {
  uint32_t *words[] = {&pcb->kind, &pcb->is_modelled, &pcb->is_listed, &pcb->is_variable};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) *words[i] = take_word(at);
  pcb->label = take_string(at);
  pcb->name = take_string(at);
  pcb->options = take_string(at);
  pcb->input = take_dataset(at);
  pcb->output = take_dataset(at);
  int32_t database = take_word(at);
  if (database < 0) return;
  pcb->database = dli.databases + database;
  pcb->segment_options = calloc(pcb->database->type_count + 1, sizeof(char *));
  for (uint32_t i = 0; i < pcb->database->type_count; i++) pcb->segment_options[i] = take_string(at);
}

void dli_read_setup(unsigned char **at) {
  dli.starts_program = take_word(at);
  dli.passes_io_pcb = take_word(at);
  dli.database_count = take_word(at);
  dli.databases = calloc(dli.database_count + 1, sizeof(Database));
  for (uint32_t i = 0; i < dli.database_count; i++) read_database(at, dli.databases + i);
  dli.psb_count = take_word(at);
  dli.psbs = calloc(dli.psb_count + 1, sizeof(Psb));
  for (Psb *psb = dli.psbs; psb < dli.psbs + dli.psb_count; psb++) {
    psb->name = take_string(at);
    psb->pcb_count = take_word(at);
    psb->pcbs = calloc(psb->pcb_count, sizeof(Pcb));
    for (uint32_t i = 0; i < psb->pcb_count; i++) read_pcb(at, psb->pcbs + i);
  }
}
