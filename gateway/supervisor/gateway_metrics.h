/* The gateway's figures for Prometheus, and whether it is healthy. */
#pragma once

#include "gateway/supervisor/pool.h"
#include "service/metrics_server.h"

struct metrics_source gateway_metrics_source(struct pool *pool);
