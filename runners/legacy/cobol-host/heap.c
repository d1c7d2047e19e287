/* The storage that ALLOCATE and Language Environment's services give. It lasts for one case. */
#include "system.h"

#include <sys/mman.h>

enum { BAD_HEAP = 803, BAD_SIZE = 808, BAD_ADDRESS = 810 };

/* It stands before the bytes that the program gets. */
typedef struct Block {
  uint32_t size, address;
  /* The address is 0 while it is free. */
  struct Block *next_free;
} Block;

unsigned char *heap;
static size_t used;
static Block *free_blocks;
static int32_t heap_count;

void heap_begin(void) {
  used = run.fill >= 0 ? 0x01010110 : 0;
  free_blocks = NULL;
  heap_count = 1;
}

static Block *reused(uint32_t size) {
  for (Block **link = &free_blocks; *link; link = &(*link)->next_free) {
    Block *block = *link;
    if (block->size != size) continue;
    *link = block->next_free;
    return block;
  }
  return NULL;
}

static Block *fresh(uint32_t size) {
  if (!heap) heap = mmap(NULL, HEAP_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (heap == MAP_FAILED) heap = NULL;
  size_t room = sizeof(Block) + ((size + (size_t)7) & ~(size_t)7);
  if (!heap || used + room > HEAP_SIZE) {
    note_undefined_behaviour("heap-full");
    end_case(END_ABEND, 4038, "no more storage");
  }
  used += room;
  return (Block *)(heap + used - room);
}

static unsigned char *allocate(uint32_t size) {
  Block *block = reused(size) ?: fresh(size);
  unsigned char *storage = (unsigned char *)(block + 1);
  *block = (Block){size, address_of(storage, NULL)};
  note_made_up();
  return memset(storage, run.fill >= 0 ? run.fill : 0, size);
}

/* A pointer has eight bytes under the platform gnucobol. */
static void put_pointer(unsigned char *pointer, unsigned char *storage) {
  if (dialect.is_zos) put_fullword(pointer, address_of(storage, NULL));
  else memcpy(pointer, &storage, sizeof storage);
}

/* NULL unless the pointer is one that was given out, and has not been freed. */
static Block *block_at(const unsigned char *pointer) {
  size_t offset = (uint32_t)fullword_at(pointer) - (size_t)HEAP_ADDRESS;
  if (!dialect.is_zos) offset = cob_get_pointer(pointer) - heap;
  if (!heap || offset < sizeof(Block) || offset >= used || offset % 8) return NULL;
  Block *block = (Block *)(heap + offset) - 1;
  return block->address == HEAP_ADDRESS + offset ? block : NULL;
}

static void release(Block *block) {
  *block = (Block){block->size, 0, free_blocks};
  free_blocks = block;
}

int CEEGTST(const unsigned char *heap_id, const unsigned char *size, unsigned char *pointer, unsigned char *feedback) {
  if (fullword_at(heap_id) < 0 || fullword_at(heap_id) >= heap_count) return give_feedback(3, feedback, SEVERE, BAD_HEAP);
  if (fullword_at(size) <= 0) return give_feedback(3, feedback, SEVERE, BAD_SIZE);
  put_pointer(pointer, allocate(fullword_at(size)));
  return give_feedback(3, feedback, 0, 0);
}

int CEEFRST(const unsigned char *pointer, unsigned char *feedback) {
  Block *block = block_at(pointer);
  if (!block) return give_feedback(1, feedback, SEVERE, BAD_ADDRESS);
  release(block);
  return give_feedback(1, feedback, 0, 0);
}

int CEECZST(unsigned char *pointer, const unsigned char *size, unsigned char *feedback) {
  Block *block = block_at(pointer);
  int32_t wanted = fullword_at(size);
  if (!block) return give_feedback(2, feedback, SEVERE, BAD_ADDRESS);
  if (wanted <= 0) return give_feedback(2, feedback, SEVERE, BAD_SIZE);
  put_pointer(pointer, memcpy(allocate(wanted), block + 1, block->size < wanted ? block->size : wanted));
  release(block);
  return give_feedback(2, feedback, 0, 0);
}

/* Every heap is the one heap. */
int CEECRHP(unsigned char *heap_id, const void *size, const void *increment, const void *options, unsigned char *feedback) {
  put_fullword(heap_id, heap_count++);
  return give_feedback(4, feedback, 0, 0);
}

int CEEDSHP(const unsigned char *heap_id, unsigned char *feedback) {
  bool is_made = fullword_at(heap_id) > 0 && fullword_at(heap_id) < heap_count;
  return give_feedback(1, feedback, SEVERE, is_made ? 0 : BAD_HEAP);
}

/* The ALLOCATE statement. A third operand asks for binary zeros. */
int LOCKSTEP_ALLOCATE(const unsigned char *size, unsigned char *pointer) {
  unsigned char *storage = fullword_at(size) > 0 ? allocate(fullword_at(size)) : NULL;
  if (storage && cob_get_global_ptr()->cob_call_params > 2) memset(storage, 0, fullword_at(size));
  put_pointer(pointer, storage);
  return 0;
}

int LOCKSTEP_FREE(unsigned char *pointer) {
  Block *block = block_at(pointer);
  if (!block && fullword_at(pointer)) note_undefined_behaviour("unknown-address");
  if (block) release(block);
  put_fullword(pointer, 0);
  return 0;
}
