#include "tests/bench/loopback.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/bench/measure.h"

enum {
    ACCEPT_WAIT_MS = 20000
};

static struct sockaddr_in address_of(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int prepare(int fd)
{
    require(fd >= 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 &&
                setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0,
            "cannot make a socket");
    return fd;
}

int loopback_listen(uint16_t *port)
{
    const int fd = prepare(socket(AF_INET, SOCK_STREAM, 0));
    struct sockaddr_in address = address_of(0);
    socklen_t size = sizeof address;
    require(bind(fd, (struct sockaddr *)&address, size) == 0 && listen(fd, 1) == 0 &&
                getsockname(fd, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    *port = ntohs(address.sin_port);
    return fd;
}

int loopback_accept(int listener)
{
    require(poll(&(struct pollfd){.fd = listener, .events = POLLIN}, 1, ACCEPT_WAIT_MS) > 0,
            "the client did not connect");
    const int fd = prepare(accept(listener, NULL, NULL));
    close(listener);
    return fd;
}

int loopback_connect(uint16_t port)
{
    const int fd = prepare(socket(AF_INET, SOCK_STREAM, 0));
    const struct sockaddr_in address = address_of(port);
    require(connect(fd, (const struct sockaddr *)&address, sizeof address) == 0, "cannot connect");
    return fd;
}
