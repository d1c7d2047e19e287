/* Data items as IBM's compiler has them. cobol/mainframe/host-calls.ts is how a printed source asks for these. */
#ifndef LOCKSTEP_ITEMS_H
#define LOCKSTEP_ITEMS_H

#include "host.h"

/* host-functions.c */
/* An alphanumeric field that lasts until many more have been made. */
cob_field *new_result(size_t size);
cob_field_attr *attribute_of(cob_field *result);
/* The operands of the CALL that has reached the host. */
cob_field **call_operands(void);
/* The number that a literal of digits spells. */
size_t number_in_literal(const cob_field *digits);

/* language.c */
cob_field *language_function(int letter, const int *numbers, cob_field **operands, int count);
/* A number that the host has worked out is the argument of NUMVAL only so that cobc takes it for a number. */
bool is_host_number(const cob_field *field);

/* display.c. False if it leaves the field to libcob. */
bool display_number(Bytes *to, cob_field *field);

/* wide-text.c. A code of two bytes a character is known by its space, and 0 is the text of the code page. */
enum { CODE_TEXT = 0, CODE_NATIONAL = 0x0020 };
static inline bool is_utf16(int code) { return code != CODE_TEXT && code < 0x8000; }
static inline int unit_at(const unsigned char *at) { return at[0] << 8 | at[1]; }
static inline void put_unit(unsigned char *at, int unit) { at[0] = unit >> 8, at[1] = unit; }
bool is_wide_space(int unit, int code);
cob_field *wide_convert(cob_field *text, int from, int to, const cob_field *page);
cob_field *wide_fit(const cob_field *text, int code, size_t size, bool is_justified);
cob_field *wide_compared(const cob_field *text, int code, size_t size);
cob_field *wide_trim(const cob_field *text, int code, int ends);
cob_field *wide_reverse(const cob_field *text);
cob_field *wide_case(const cob_field *text, bool is_upper);
/* "Y" if every position holds a double-byte character of the code page. */
cob_field *double_byte_class(const cob_field *text, int code);
cob_field *single_spaces(const cob_field *group, int code);

/* wide-statements.c */
void wide_begin(void);
/* An operand as libcob is given it. `wide_start` is for the item that the statement changes, and `wide_finish` changes it. */
cob_field *wide_narrow(const cob_field *field);
cob_field *wide_start(cob_field *field);
void wide_finish(void);

/* currency.c */
void currency_begin(void);
/* Call it after each store into an edited item. */
void currency_settle(void);
cob_field *plain_currency(const cob_field *plain, const cob_field *item, const cob_field *sign);

/* addresses.c. ADDRESS OF an item, which lies in `record`. */
cob_field *address_function(const cob_field *item, const cob_field *record);

/* made-up.c */
extern bool has_made_up_values;
void check_made_up_test(Text a, Text b);

/* sign-f.c */
/* The field, or a copy of it if reading it would make libcob respell its sign. */
cob_field *as_sender(cob_field *field);

#endif
