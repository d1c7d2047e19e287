/* Channels and their containers. Any program of a task can name any of its channels. */
#include "cics.h"

Channel *channel_named(const char *name, bool creates) {
  Channel *channel = task.channels;
  while (channel && strcmp(channel->name, name)) channel = channel->older;
  if (channel || !creates) return channel;
  channel = case_alloc(sizeof *channel);
  channel->older = task.channels;
  snprintf(channel->name, sizeof channel->name, "%s", name);
  return task.channels = channel;
}

Channel *channel_passed(const Command *command) {
  char name[NAME_ROOM];
  return HAS(command, "CHANNEL") ? channel_named(name_of(command, "CHANNEL", 16, name), true) : NULL;
}

Container *container_named(const Channel *channel, const char *name) {
  Container *container = channel->containers;
  while (container && strcmp(container->name, name)) container = container->older;
  return container;
}

static void append(Container *container, Text data) {
  Text old = container->data;
  count_output(old.size + data.size);
  container->data = (Text){case_alloc(old.size + data.size + 1), old.size + data.size};
  if (old.size) memcpy(container->data.data, old.data, old.size);
  if (data.size) memcpy(container->data.data + old.size, data.data, data.size);
}

void put_container(Channel *channel, const char *name, Text data) {
  Container *container = container_named(channel, name);
  if (!container) {
    container = case_alloc(sizeof *container);
    container->older = channel->containers;
    snprintf(container->name, sizeof container->name, "%s", name);
    channel->containers = container;
  }
  container->data.size = 0;
  append(container, data);
}

static Response put(Command *command) {
  char name[NAME_ROOM];
  Channel *channel = channel_passed(command) ?: level->channel;
  if (!channel) return FAILS(INVREQ, 4);
  if (number_of(command, "LENGTH", 0) < 0) return FAILS(LENGERR, 1);
  Container *container = container_named(channel, name_of(command, "CONTAINER", 16, name));
  if (!name[0]) return FAILS(CONTAINERERR, 18);
  if (container && HAS(command, "APPEND")) append(container, data_of(command, "FROM"));
  else put_container(channel, name, data_of(command, "FROM"));
  return DONE;
}

static Response get_or_delete(Command *command) {
  char name[NAME_ROOM];
  Channel *channel = HAS(command, "CHANNEL") ? channel_named(name_of(command, "CHANNEL", 16, name), false) : level->channel;
  if (!channel) return HAS(command, "CHANNEL") ? FAILS(CHANNELERR, 2) : FAILS(INVREQ, 4);
  Container *container = container_named(channel, name_of(command, "CONTAINER", 16, name));
  if (!container) return FAILS(CONTAINERERR, 10);
  if (command->name[0] == 'G') return give_data(command, container->data) ? DONE : FAILS(LENGERR, 11);
  Container **link = &channel->containers;
  while (*link != container) link = &(*link)->older;
  *link = container->older;
  return DONE;
}

const Handler CONTAINER_COMMANDS[] = {
    {"PUT CONTAINER", put}, {"GET CONTAINER", get_or_delete}, {"DELETE CONTAINER", get_or_delete}, {0}};
