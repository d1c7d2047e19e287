/*
 * Tells in which form each record is written. Every byte on its way to a file has a label: the set of that file's forms
 * which describe it, where the empty set stands for any. cobol/model/record-labels.ts plans the steps.
 */
#include "host.h"

typedef unsigned __int128 Forms;
enum StepKind { STORE, SHARE, WRITE };

typedef struct {
  int32_t area;
  uint32_t offset, size;
} Place;
typedef struct {
  uint32_t kind;
  /* The area of `from` is -1 if there is none. */
  Place to, from;
  Forms forms;
} Step;
typedef struct {
  uint32_t count;
  Step *steps;
} Statement;
typedef struct {
  /* A parameter shares the labels of its argument, and then has only as many as that. */
  uint32_t declared, size;
  Forms *labels;
} Area;

struct Labelling {
  uint32_t area_count;
  Area *areas;
  Statement *statements;
  /* The WRITE that is about to happen. */
  const Step *write;
};

static Place take_place(unsigned char **at) {
  Place place;
  place.area = take_word(at);
  place.offset = take_word(at);
  place.size = take_word(at);
  return place;
}

/* NULL for a file that has no labels. */
Labelling *labels_read(unsigned char **at) {
  uint32_t area_count = take_word(at);
  if (!area_count) return NULL;
  Labelling *all = calloc(1, sizeof *all);
  *all = (Labelling){area_count, calloc(area_count, sizeof(Area))};
  for (uint32_t i = 0; i < area_count; i++) all->areas[i].declared = take_word(at);
  uint32_t count = take_word(at);
  all->statements = calloc(count, sizeof(Statement));
  for (Statement *statement = all->statements; statement < all->statements + count; statement++) {
    statement->count = take_word(at);
    statement->steps = calloc(statement->count, sizeof(Step));
    for (Step *step = statement->steps; step < statement->steps + statement->count; step++) {
      step->kind = take_word(at);
      step->to = take_place(at);
      step->from = take_place(at);
      for (uint32_t forms = take_word(at); forms > 0; forms--) step->forms |= (Forms)1 << take_word(at);
    }
  }
  return all;
}

void labels_begin(Labelling *all) {
  if (!all) return;
  all->write = NULL;
  for (uint32_t i = 0; i < all->area_count; i++) all->areas[i].labels = NULL;
}

/* The labels of a place. Its size is cut to what its area has. */
static Forms *labels_of(Labelling *all, Place *place) {
  if (place->area < 0) return NULL;
  Area *area = all->areas + place->area;
  if (!area->labels) *area = (Area){area->declared, area->declared, case_alloc(area->declared * sizeof(Forms))};
  if (place->offset > area->size) place->offset = area->size;
  if (place->size > area->size - place->offset) place->size = area->size - place->offset;
  return area->labels + place->offset;
}

static Forms narrowed(const Forms *labels, Place place, uint32_t at, Forms forms) {
  return (at < place.size ? labels[at] & forms : 0) ?: forms;
}

void labels_step(Labelling *all, uint32_t number) {
  if (!all || !(run.flags & WANT_OUTPUTS)) return;
  const Statement *statement = all->statements + number;
  for (const Step *step = statement->steps; step < statement->steps + statement->count; step++) {
    Place to = step->to, from = step->from;
    Forms *source = labels_of(all, &from);
    if (step->kind == WRITE) all->write = step;
    else if (step->kind == SHARE) all->areas[to.area] = (Area){all->areas[to.area].declared, from.size, source};
    else {
      Forms *labels = labels_of(all, &to);
      for (uint32_t at = 0; at < to.size; at++) labels[at] = narrowed(source, from, at, step->forms);
    }
  }
}

/* The labels of the record that is being written: for each stretch of bytes that have the same, its end and its forms. */
Text labels_peek(Labelling *all) {
  static Bytes stretches;
  if (!all || !all->write) return (Text){0};
  Step step = *all->write;
  all->write = NULL;
  Place place = step.to;
  const Forms *labels = labels_of(all, &place);
  stretches.size = 0;
  for (uint32_t at = 0; at < step.to.size; at++) {
    Forms forms = narrowed(labels, place, at, step.forms);
    if (at + 1 < step.to.size && forms == narrowed(labels, place, at + 1, step.forms)) continue;
    put_word(&stretches, at + 1);
    put_raw(&stretches, &forms, sizeof forms);
  }
  return (Text){stretches.data, stretches.size};
}

Text labels_take(Labelling *all) {
  Text labels = labels_peek(all);
  if (labels.size) labels.data = memcpy(case_alloc(labels.size), labels.data, labels.size);
  return labels;
}
