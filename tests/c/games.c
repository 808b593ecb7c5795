#include "check.h"

static char text[4096];

static void test_boards(void) {
  static halma_preset presets[100];
  static halma_square squares[HALMA_MAX_SQUARES];
  size_t count = 0;
  OK(halma_presets(presets, 100, &count));
  CHECK(count > 30);
  for (size_t index = 0; index < count; ++index) halma_game_free(played(presets[index].name, NULL, ""));

  halma_game* game = played("Grasshopper, vacate=20", NULL, "b1-d3");
  OK(halma_game_variant(game, text, sizeof text, NULL));
  SAME(text, "halma-8x8,vacate=20");
  OK(halma_game_match_variant(game, text, sizeof text, NULL));
  SAME(text, "halma-8x8,vacate=20");
  OK(halma_game_options(game, text, sizeof text, NULL));
  CHECK(strstr(text, "size=8") && strstr(text, "vacate=20"));
  OK(halma_game_squares(game, squares, HALMA_MAX_SQUARES, &count));
  CHECK(count == 64 && squares[0].home == 1 && squares[0].goal == 2 && squares[1].piece == HALMA_NONE);
  SAME(squares[19].name, "d3");
  CHECK(squares[19].x == 3 && squares[19].y == 2 && squares[19].piece == 0);
  halma_game_free(game);
}

static void test_other_boards(void) {
  static halma_square squares[HALMA_MAX_SQUARES];
  halma_state state;
  size_t count = 0;
  halma_game* game = played("halma,size=5x12,camp=5-5", NULL, "e1-e3 a12-a10");
  OK(halma_game_squares(game, squares, HALMA_MAX_SQUARES, &count));
  OK(halma_game_state(game, &state));
  SAME(squares[59].name, "e12");
  CHECK(count == 60 && state.size == 12 && squares[59].x == 4 && squares[59].y == 11 && squares[14].piece == 0);
  halma_game_free(game);

  game = played("chinese-checkers-73,homes=0-2", NULL, "");
  OK(halma_game_squares(game, squares, HALMA_MAX_SQUARES, &count));
  OK(halma_game_state(game, &state));
  CHECK(count == 73 && state.is_star && state.size == 13 && squares[72].home == 0 && squares[72].goal == 1);
  halma_game_free(game);
}

static void test_moves(void) {
  halma_game* game = played("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1", "");
  halma_game* copy = NULL;
  halma_move moves[HALMA_MAX_MOVES];
  halma_move move = 0;
  halma_state state;
  int32_t path[HALMA_MAX_SQUARES];
  size_t count = 0;
  uint64_t leaves = 0;
  OK(halma_game_legal_moves(game, moves, HALMA_MAX_MOVES, &count));
  OK(halma_game_perft(game, 1, NULL, &leaves));
  CHECK(count == leaves && moves[0] < moves[1]);
  OK(halma_game_parse_move(game, "A2E4", &move));
  CHECK(move == HALMA_MOVE(8, 28));
  OK(halma_game_path(game, move, path, HALMA_MAX_SQUARES, &count));
  CHECK(count == 3 && path[0] == 8 && path[1] == 26 && path[2] == 28);

  OK(halma_game_push(game, move));
  OK(halma_game_copy(game, &copy));
  OK(halma_game_pop(game, &move));
  REFUSED(halma_game_pop(game, NULL), HALMA_BAD_STATE, "move");
  OK(halma_game_move_text(game, move, text, HALMA_MOVE_TEXT_SIZE, NULL));
  SAME(text, "a2-e4");
  halma_game_free(game);
  OK(halma_game_state(copy, &state));
  CHECK(state.turn == 1 && state.plies == 1 && state.players == 2 && !state.is_over);
  OK(halma_game_fen(copy, text, sizeof text, NULL));
  SAME(text, "4BBBB/5BBB/6BB/7B/A2AA3/AA6/1AA5/AAA5 B 1");
  halma_game_free(copy);
}

static void test_the_end(void) {
  halma_game* game = played("halma,size=4,pieces=1", "4/2A1/4/3B A 1", "");
  halma_outcome outcome;
  OK(halma_game_outcome(game, &outcome));
  SAME(outcome.reason, "");
  OK(halma_game_push_text(game, "c3-d4"));
  OK(halma_game_outcome(game, &outcome));
  CHECK(outcome.winners == 1 && outcome.places[0] == 1 && outcome.places[1] == 2);
  SAME(outcome.reason, "goal");
  REFUSED(halma_game_push_text(game, "d1-c1"), HALMA_BAD_STATE, "over");
  halma_game_free(game);
}

static void test_setting_up(void) {
  static const char kVariant[] = "halma,size=4,pieces=1,forced_jump=true";
  int32_t pieces[16] = {0, -1, -1, -1, -1, 1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
  halma_game* game = NULL;
  halma_state state;
  OK(halma_game_from_pieces(kVariant, pieces, 16, 0, 7, &game));
  OK(halma_game_state(game, &state));
  CHECK(state.is_jump_forced && state.moves_made[0] == 6);
  halma_game_free(game);
  REFUSED(halma_game_from_pieces(kVariant, pieces, 15, 0, 7, &game), HALMA_BAD_ARGUMENT, "16");
  NO_NULL(halma_game_from_pieces(kVariant, NULL, 16, 0, 7, &game));
  pieces[1] = 0;
  REFUSED(halma_game_from_pieces(kVariant, pieces, 16, 0, 7, &game), HALMA_BAD_FEN, "2");
  pieces[1] = 2;
  REFUSED(halma_game_from_pieces(kVariant, pieces, 16, 0, 7, &game), HALMA_BAD_ARGUMENT, "seat");
}

static int32_t always(void* context) { return ++*(int32_t*)context; }

static void test_perft(void) {
  halma_game* game = played("halma", NULL, "");
  int32_t calls = 0;
  halma_perft_options options = {.threads = 2, .hash_mb = 1};
  uint64_t leaves = 0;
  OK(halma_game_perft(game, 3, &options, &leaves));
  CHECK(leaves == 85440);
  options.should_stop = always;
  options.context = &calls;
  REFUSED(halma_game_perft(game, 20, &options, &leaves), HALMA_STOPPED, "stopped");
  CHECK(calls == 1 && leaves == 85440);
  REFUSED(halma_game_perft(game, -1, NULL, &leaves), HALMA_BAD_ARGUMENT, "depth");
  halma_game_free(game);
}

static void test_bad_text_and_numbers(void) {
  static const halma_move kBad[] = {-2, 0, HALMA_MOVE(0, 200), HALMA_MOVE(63, 62), HALMA_PASS, INT32_MAX, INT32_MIN};
  halma_game* game = NULL;
  REFUSED(halma_game_new("chess", NULL, &game), HALMA_BAD_VARIANT, "chess");
  REFUSED(halma_game_new("halma", "\xff\xfe", &game), HALMA_BAD_FEN, "FEN");
  CHECK(game == NULL);
  game = played("halma-8x8", NULL, "");
  REFUSED(halma_game_push_text(game, "a1-a2"), HALMA_BAD_MOVE, "a2");
  REFUSED(halma_game_push_text(game, ""), HALMA_BAD_MOVE, "move");
  for (size_t index = 0; index < sizeof kBad / sizeof *kBad; ++index) {
    REFUSED(halma_game_push(game, kBad[index]), HALMA_BAD_MOVE, "illegal");
    REFUSED(halma_game_path(game, kBad[index], NULL, 0, NULL), HALMA_BAD_MOVE, "illegal");
  }
  OK(halma_game_moves(game, NULL, 0, NULL));
  halma_game_free(game);
}

static void test_nulls_and_short_buffers(void) {
  typedef halma_status (*text_of_game)(const halma_game*, char*, size_t, size_t*);
  static const text_of_game kTexts[] = {halma_game_variant, halma_game_match_variant, halma_game_options,
                                        halma_game_fen,     halma_game_first_fen,     halma_game_diagram};
  halma_game* game = played("halma", NULL, "b2-d4");
  halma_move moves[2] = {7, 7};
  size_t needed = 0;
  for (size_t index = 0; index < sizeof kTexts / sizeof *kTexts; ++index) {
    REFUSED(kTexts[index](game, NULL, 0, &needed), HALMA_SHORT_BUFFER, "needed");
    text[0] = text[needed - 1] = text[needed] = '#';
    REFUSED(kTexts[index](game, text, needed - 1, NULL), HALMA_SHORT_BUFFER, "needed");
    CHECK(text[0] == '\0' && text[needed - 1] == '#');
    OK(kTexts[index](game, text, needed, NULL));
    CHECK(strlen(text) == needed - 1 && text[needed] == '#');
    NO_NULL(kTexts[index](NULL, text, sizeof text, NULL));
    NO_NULL(kTexts[index](game, NULL, sizeof text, NULL));
  }
  REFUSED(halma_game_legal_moves(game, moves, 1, &needed), HALMA_SHORT_BUFFER, "40");
  CHECK(needed == 40 && moves[0] == 7 && moves[1] == 7);

  halma_game* none = NULL;
  NO_NULL(halma_game_new(NULL, NULL, &none));
  NO_NULL(halma_game_new("halma", NULL, NULL));
  NO_NULL(halma_game_copy(NULL, &none));
  NO_NULL(halma_game_push_text(game, NULL));
  NO_NULL(halma_game_parse_move(game, "o15-m13", NULL));
  NO_NULL(halma_game_state(game, NULL));
  NO_NULL(halma_game_outcome(game, NULL));
  NO_NULL(halma_game_perft(game, 1, NULL, NULL));
  NO_NULL(halma_game_squares(NULL, NULL, 0, NULL));
  NO_NULL(halma_game_legal_moves(NULL, NULL, 0, NULL));
  NO_NULL(halma_game_moves(NULL, NULL, 0, NULL));
  NO_NULL(halma_game_move_text(NULL, 1, NULL, 0, NULL));
  NO_NULL(halma_game_path(NULL, 1, NULL, 0, NULL));
  NO_NULL(halma_game_push(NULL, 1));
  NO_NULL(halma_game_pop(NULL, NULL));
  halma_game_free(NULL);
  halma_game_free(game);
}

void test_games(void) {
  test_boards();
  test_other_boards();
  test_moves();
  test_the_end();
  test_setting_up();
  test_perft();
  test_bad_text_and_numbers();
  test_nulls_and_short_buffers();
}
