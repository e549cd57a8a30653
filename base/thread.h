/* Starts worker threads, which leave all signals to the main one. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

bool thread_start(pthread_t *thread, size_t stack_size, void *(*run)(void *), void *argument);
