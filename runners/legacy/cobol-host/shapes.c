/* The descriptions of items in a plan. Each number ends with a space, and a text starts with its length. */
#include "language.h"

#define SCALE_ZERO 100

size_t plan_number(unsigned char **at) {
  size_t number = 0;
  for (; **at != ' '; ++*at) number = 10 * number + **at - '0';
  ++*at;
  return number;
}

Text plan_text(unsigned char **at) {
  size_t size = plan_number(at);
  *at += size;
  return (Text){*at - size, size};
}

Shape plan_shape(unsigned char **at) {
  Shape shape = {.kind = plan_number(at)};
  shape.flags = plan_number(at);
  shape.size = plan_number(at);
  shape.digits = plan_number(at);
  shape.scale = (int)plan_number(at) - SCALE_ZERO;
  shape.measure.ccsid = plan_number(at);
  shape.measure.is_dynamic = plan_number(at);
  shape.measure.limit = plan_number(at);
  shape.picture = plan_text(at);
  return shape;
}

static void read_picture(Text symbols, cob_pic_symbol *runs) {
  int count = 0;
  for (size_t i = 0; i < symbols.size; i++) {
    if (count && runs[count - 1].symbol == symbols.data[i]) runs[count - 1].times_repeated++;
    else if (count < MAX_PICTURE_RUNS) runs[count++] = (cob_pic_symbol){symbols.data[i], 1};
  }
  runs[count] = (cob_pic_symbol){0};
}

cob_field *describe_field(Described *room, const Shape *shape, unsigned char *data) {
  static const unsigned short types[] = {COB_TYPE_ALPHANUMERIC,   COB_TYPE_NUMERIC_DISPLAY, COB_TYPE_NUMERIC_PACKED, COB_TYPE_NUMERIC_BINARY,
                                         COB_TYPE_NUMERIC_DOUBLE, COB_TYPE_NUMERIC_EDITED,  COB_TYPE_GROUP};
  /* cobc counts each P as a digit. */
  int digits = shape->scale < 0 ? shape->digits - shape->scale : shape->digits;
  room->attribute = (cob_field_attr){types[shape->kind], shape->scale > digits ? shape->scale : digits, shape->scale, shape->flags};
  if (shape->kind == SHAPE_FLOAT && shape->size == sizeof(float)) room->attribute.type = COB_TYPE_NUMERIC_FLOAT;
  if (shape->kind == SHAPE_EDITED) {
    read_picture(shape->picture, room->picture);
    room->attribute.pic = room->picture;
  }
  room->field = (cob_field){shape->size, data, &room->attribute};
  return &room->field;
}
