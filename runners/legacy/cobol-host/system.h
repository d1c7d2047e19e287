/* What comes with z/OS: the loader, 31-bit addresses, the control blocks, and Language Environment's services. */
#ifndef LOCKSTEP_SYSTEM_H
#define LOCKSTEP_SYSTEM_H

#include "items.h"

/* A fullword and a halfword, as z/OS stores them. */
static inline int32_t fullword_at(const unsigned char *at) { return (uint32_t)unit_at(at) << 16 | unit_at(at + 2); }
static inline void put_fullword(unsigned char *at, uint32_t word) { put_unit(at, word >> 16), put_unit(at + 2, word); }
static inline int16_t halfword_at(const unsigned char *at) { return unit_at(at); }

/* loader.c */
bool loader_open(const char *path);
/* NULL if neither the module nor the host has a routine of this name. */
void *find_routine(const char *name);

/* addresses.c */
enum { BLOCKS_SIZE = 0x8000, HEAP_ADDRESS = 32 << 20, HEAP_SIZE = 64 << 20 };
void addresses_begin(void);
/* The address of a byte in a record. */
uint32_t address_of(unsigned char *byte, const cob_field *record);
unsigned char *storage_at(uint32_t address);

/* heap.c */
void heap_begin(void);
/* NULL until something has been allocated. */
extern unsigned char *heap;

/* control-blocks.c */
void control_blocks_begin(const char *program);
/* NULL until the program has asked for them. */
extern unsigned char *blocks;
unsigned char *control_blocks(void);

/* made-up.c */
void made_up_begin(void);
/* The program is given something that only its own system could tell. */
void note_made_up(void);
void make_up_name(unsigned char *to, size_t size);
unsigned char made_up_byte(void);

/* time-services.c */
void time_services_begin(void);

/* conditions.c */
/* Ends a service, whose feedback code is at `position` among its arguments, from 0, or left out. The message 0 is success. */
int give_feedback(int position, unsigned char *feedback, int severity, int message);
enum { SEVERE = 3, CRITICAL = 4 };

#endif
