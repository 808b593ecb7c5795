/* What the C tests share. A failed check is printed, and the program goes on. */
#ifndef HALMA_TESTS_CHECK_H
#define HALMA_TESTS_CHECK_H

#include <halma/halma.h>
#include <string.h>

void check(int holds, const char* what, const char* file, int line);

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == HALMA_OK)
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(halma_message(), (words)) != NULL)
#define NO_NULL(call) REFUSED(call, HALMA_BAD_ARGUMENT, "NULL")
#define SAME(one, other) CHECK(strcmp((one), (other)) == 0)

/* The moves have spaces between them. */
halma_game* played(const char* variant, const char* fen, const char* moves);

void test_games(void);
void test_squares(void);
void test_engines(void);
void test_books(void);
void test_records(void);

#endif
