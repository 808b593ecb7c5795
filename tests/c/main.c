#include <stdio.h>

#include "check.h"

#ifdef HALMA_SANITIZED
#include <sanitizer/allocator_interface.h>
#endif

static int checks;
static int failures;

void check(int holds, const char* what, const char* file, int line) {
  ++checks;
  if (holds) return;
  ++failures;
  printf("%s:%d: %s (the latest message: %s)\n", file, line, what, halma_message());
}

halma_game* played(const char* variant, const char* fen, const char* moves) {
  halma_game* game = NULL;
  char move[HALMA_MOVE_TEXT_SIZE];
  OK(halma_game_new(variant, fen, &game));
  for (int used = 0; sscanf(moves, "%7s%n", move, &used) == 1; moves += used) OK(halma_game_push_text(game, move));
  return game;
}

#ifdef HALMA_SANITIZED
static size_t bytes_after(int games) {
  for (int count = 0; count < games; ++count) {
    halma_game* game = played("halma,size=5,pieces=3", NULL, "a1-c1");
    CHECK(halma_game_push_text(game, "a1-a5") == HALMA_BAD_MOVE);
    halma_game_free(game);
  }
  return __sanitizer_get_current_allocated_bytes();
}

static void test_dropped_games_leave_nothing(void) {
  const size_t before = bytes_after(1);
  const size_t after = bytes_after(100000);
  printf("%zu bytes were allocated before 100,000 games, and %zu after\n", before, after);
  CHECK(after == before);
}
#endif

int main(void) {
  test_games();
  test_squares();
  test_engines();
  test_books();
  test_records();
#ifdef HALMA_SANITIZED
  test_dropped_games_leave_nothing();
#endif
  printf("%d of %d checks failed\n", failures, checks);
  return failures > 0;
}
