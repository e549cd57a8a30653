/* The system call filter of a worker, which reads what strangers send. */
#pragma once

#include "base/error.h"

/* From here on the process can use the descriptors that it has or is sent, memory and clocks. Any
 * other call fails with EPERM, so it can't open a file or a socket, run a program, or signal or
 * trace another process. A build with sanitizers, which need all that, has no filter. */
bool sandbox_enter(struct error *error);
