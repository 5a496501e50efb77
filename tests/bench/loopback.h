/* TCP on 127.0.0.1, with small writes sent at once. A failure ends the benchmark. */
#ifndef KOMA_BENCH_LOOPBACK_H
#define KOMA_BENCH_LOOPBACK_H

#include <stdint.h>

/* Listens on a free port, and says which. */
int loopback_listen(uint16_t *port);

/* Waits for one connection, and closes the listener. */
int loopback_accept(int listener);

int loopback_connect(uint16_t port);

#endif
