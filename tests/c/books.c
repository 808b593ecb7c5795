#include "check.h"

static halma_move first_move(const halma_book* book, int32_t variety, uint64_t seed, const halma_game* game) {
  halma_engine* engine = NULL;
  halma_result result = {0};
  OK(halma_engine_new_with_book(&(halma_engine_options){.seed = seed, .hash_mb = 1}, book, variety, &engine));
  OK(halma_engine_search(engine, game, NULL, &result));
  CHECK(result.depth == 0);
  halma_engine_free(engine);
  return result.move;
}

static void test_a_shipped_book(const halma_book* book, const halma_game* game) {
  static halma_book_move moves[HALMA_MAX_MOVES];
  halma_move line[1000];
  size_t count = 0;
  int named = 0;
  int varied = 0;
  OK(halma_book_moves(book, game, moves, HALMA_MAX_MOVES, &count));
  for (size_t index = 0; index < count; ++index) {
    CHECK(moves[index].has_score && moves[index].score.lead <= moves[0].score.lead);
    named += strcmp(moves[index].name, "cross caterpillar") == 0;
  }
  CHECK(named == 2 && moves[1].is_mirror_image);
  OK(halma_book_main_line(book, game, line, 1000, &count));
  CHECK(count > 0 && line[0] == moves[0].move);
  for (uint64_t seed = 0; seed < 8; ++seed) {
    CHECK(first_move(book, 0, seed, game) == line[0]);
    varied += first_move(book, 100, seed, game) != line[0];
  }
  CHECK(varied > 0);
}

void test_books(void) {
  halma_game* game = played("chinese-checkers,win=filled", NULL, "");
  halma_game* other = played("halma-8x8", NULL, "");
  halma_book* book = NULL;
  halma_engine* engine = NULL;
  char name[32];
  int32_t fits = 1;
  REFUSED(halma_book_open("absent", &book), HALMA_BAD_FILE, "absent");
  REFUSED(halma_book_new("no book", 7, &book), HALMA_BAD_FILE, "book");
  OK(halma_game_shipped_book(other, name, sizeof name, NULL));
  SAME(name, "");
  OK(halma_game_shipped_book(game, name, sizeof name, NULL));
  OK(halma_book_open(name, &book));
  test_a_shipped_book(book, game);

  OK(halma_book_fits(book, other, &fits));
  CHECK(!fits);
  REFUSED(halma_book_moves(book, other, NULL, 0, NULL), HALMA_BAD_ARGUMENT, "halma-8x8");
  REFUSED(halma_engine_new_with_book(NULL, book, -1, &engine), HALMA_BAD_ARGUMENT, "variety");
  NO_NULL(halma_engine_new_with_book(NULL, NULL, 0, &engine));
  NO_NULL(halma_book_main_line(book, NULL, NULL, 0, NULL));
  NO_NULL(halma_book_describe(NULL, NULL, 0, NULL));

  halma_result result;
  OK(halma_engine_new_with_book(&(halma_engine_options){.hash_mb = 1}, book, 0, &engine));
  halma_book_free(book);
  OK(halma_engine_search(engine, game, NULL, &result));
  halma_engine_free(engine);
  halma_game_free(other);
  halma_game_free(game);
}
