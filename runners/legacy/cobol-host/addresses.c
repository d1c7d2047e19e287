/*
 * A pointer holds a 31-bit address, as on z/OS: see cobol/mainframe/correct-pointers.ts. The control blocks start at 0.
 * A record gets an address when that is first asked for, so a case has the same addresses in every build. They are
 * low, since programs add to them in binary items of eight digits.
 */
#include "system.h"

#define FIRST_ADDRESS (1 << 20)
/* A program may step past a record that describes only the start of what it was passed. */
#define ROOM_AFTER_RECORD (1 << 18)
#define MAX_RECORDS 4096
#define HIGHEST_ADDRESS 0x7fffffff

typedef struct {
  unsigned char *start;
  /* How many of its bytes are known to be in use, and how many addresses it has. */
  size_t size, room;
  uint32_t address;
} Region;

static Region regions[MAX_RECORDS];
static size_t region_count, next_address;

void addresses_begin(void) {
  region_count = 0;
  /* An output that holds an address then changes with the fill. */
  next_address = FIRST_ADDRESS + (run.fill >= 0 ? 0x01010108 : 0);
}

static _Noreturn void end_at_unknown_address(void) {
  note_undefined_behaviour("unknown-address");
  end_case(END_ABEND, SYSTEM_ABEND(0x0c4), "an address that is not the program's");
}

static bool holds(const unsigned char *start, size_t size, const unsigned char *byte) {
  return start && byte >= start && byte < start + size;
}

static const Region *add_region(const cob_field *record) {
  size_t room = (record->size + ROOM_AFTER_RECORD) & ~(size_t)7;
  bool meets_heap = next_address < HEAP_ADDRESS + HEAP_SIZE && next_address + room > HEAP_ADDRESS;
  if (meets_heap) next_address = HEAP_ADDRESS + HEAP_SIZE;
  if (region_count == MAX_RECORDS || next_address + room > HIGHEST_ADDRESS) end_at_unknown_address();
  regions[region_count] = (Region){record->data, record->size, room, next_address};
  next_address += room;
  note_made_up();
  return regions + region_count++;
}

uint32_t address_of(unsigned char *byte, const cob_field *record) {
  if ((uintptr_t)byte < BLOCKS_SIZE) return (uintptr_t)byte;
  if (holds(blocks, BLOCKS_SIZE, byte)) return byte - blocks;
  if (holds(heap, HEAP_SIZE, byte)) return HEAP_ADDRESS + (byte - heap);
  const Region *region = regions;
  while (region < regions + region_count && !holds(region->start, region->size, byte)) region++;
  if (region == regions + region_count) region = add_region(record);
  return region->address + (byte - region->start);
}

unsigned char *storage_at(uint32_t given) {
  /* The highest bit only marks the last address of a list. */
  uint32_t address = given & HIGHEST_ADDRESS;
  if (address < BLOCKS_SIZE) {
    if (address) note_made_up();
    return control_blocks() + address;
  }
  if (heap && address - HEAP_ADDRESS < HEAP_SIZE) return heap + (address - HEAP_ADDRESS);
  for (Region *region = regions; region < regions + region_count; region++) {
    uint32_t offset = address - region->address;
    if (offset >= region->room) continue;
    if (offset >= region->size) region->size = offset + 1;
    return region->start + offset;
  }
  end_at_unknown_address();
}

/* Sets a pointer of cobc's to the storage at an address. */
int LOCKSTEP_STORAGE(const unsigned char *address, unsigned char *pointer) {
  unsigned char *storage = storage_at(fullword_at(address));
  memcpy(pointer, &storage, sizeof storage);
  return 0;
}

/* The other way, for storage that is `size` bytes long from there. */
int LOCKSTEP_ADDRESS(const unsigned char *pointer, const unsigned char *size, unsigned char *address) {
  cob_field record = {fullword_at(size)};
  memcpy(&record.data, pointer, sizeof record.data);
  put_fullword(address, address_of(record.data, &record));
  return 0;
}

cob_field *address_function(const cob_field *item, const cob_field *record) {
  cob_field *result = new_result(4);
  *attribute_of(result) = (cob_field_attr){COB_TYPE_NUMERIC_BINARY, 10, 0, COB_FLAG_BINARY_SWAP};
  put_fullword(result->data, address_of(item->data, record));
  return result;
}

int LOCKSTEP_NOTHING(void) { return 0; }
