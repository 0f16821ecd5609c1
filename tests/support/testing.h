// cmocka, with the headers that it wants first.
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Defines a test that needs no fixture.
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
