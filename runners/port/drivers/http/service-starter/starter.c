/*
 * Starts a service, and lets Lockstep reach it. Usage: starter PORT SOCKET STDOUT STDERR COMMAND...
 *
 * A sandbox has no network but its own loopback. So a process beside the service connects to Lockstep's Unix socket, and
 * waits for one byte. It then connects to the service, answers with one byte that says whether it could, and relays.
 * Lockstep never connects to anything that the sandbox has made. ../tunnel.ts is the other end.
 *
 * The service's output goes to files. All that it printed before a reply is then there when the reply arrives.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static int connect_to(const void *address, socklen_t size) {
  int made = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);
  if (made >= 0 && connect(made, address, size) == 0) return made;
  if (made >= 0) close(made);
  return -1;
}

/* A service that listens on "localhost" may have either address. */
static int connect_to_service(int port) {
  struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = IN6ADDR_LOOPBACK_INIT};
  int service = connect_to(&four, sizeof four);
  return service >= 0 ? service : connect_to(&six, sizeof six);
}

/* Returns 0 once `from` has ended. What `to` no longer takes is dropped, as its own answer may still be on the way. */
static int pass_on(int from, int to) {
  static char buffer[1 << 16];
  ssize_t size = read(from, buffer, sizeof buffer);
  for (ssize_t done = 0, count; done < size; done += count) {
    if ((count = write(to, buffer + done, size - done)) <= 0) break;
  }
  return size > 0;
}

static void relay(int client, int service) {
  struct pollfd ends[] = {{service, POLLIN, 0}, {client, POLLIN, 0}};
  setsockopt(service, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  while (poll(ends, 2, -1) > 0) {
    /* A server that writes its headers and its body apart would wait 40 ms for the first to be acknowledged. */
    setsockopt(service, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
    if (ends[0].revents && !pass_on(service, client)) return;
    if (ends[1].revents && !pass_on(client, service)) return;
  }
}

/* It ends when Lockstep does. */
static _Noreturn void serve(int port, const char *path) {
  struct sockaddr_un lockstep = {.sun_family = AF_UNIX};
  snprintf(lockstep.sun_path, sizeof lockstep.sun_path, "%s", path);
  signal(SIGCHLD, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);
  char wish;
  for (int client; (client = connect_to(&lockstep, sizeof lockstep)) >= 0 && read(client, &wish, 1) == 1; close(client)) {
    if (fork() != 0) continue;
    int service = connect_to_service(port);
    if (write(client, service < 0 ? "N" : "Y", 1) == 1 && service >= 0) relay(client, service);
    _exit(0);
  }
  _exit(0);
}

static void redirect(int stream, const char *path, int flags) {
  int file = open(path, flags);
  if (file < 0 || dup2(file, stream) < 0) {
    perror(path);
    _exit(126);
  }
  close(file);
}

int main(int count, char **arguments) {
  if (count < 6) return 64;
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  redirect(STDOUT_FILENO, arguments[3], O_WRONLY | O_APPEND);
  redirect(STDERR_FILENO, arguments[4], O_WRONLY | O_APPEND);
  /* The relay is no child of the service, which may wait for all its children. */
  if (fork() == 0) {
    if (fork() == 0) serve(atoi(arguments[1]), arguments[2]);
    _exit(0);
  }
  wait(NULL);
  execv(arguments[5], arguments + 5);
  perror(arguments[5]);
  return 127;
}
