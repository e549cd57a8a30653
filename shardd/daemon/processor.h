/* What the kernel says of the cores that the shard may run on. */
#pragma once

#include "shardd/common/host.h"

void processor_read_usage(struct host_usage *usage);
