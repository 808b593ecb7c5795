/* The calls for boards and bots, held against the plain lists of squares and moves. */
#include "check.h"

static const char kChain[] = "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1";

static void test_geometry(void) {
  static int32_t neighbours[6 * HALMA_MAX_SQUARES];
  halma_point centres[HALMA_MAX_SQUARES];
  int32_t steps[HALMA_MAX_SQUARES];
  int32_t images[HALMA_MAX_SQUARES];
  size_t count = 0;
  halma_game* game = played("chinese-checkers", NULL, "");
  OK(halma_game_centres(game, centres, HALMA_MAX_SQUARES, NULL));
  OK(halma_game_neighbours(game, neighbours, 6 * HALMA_MAX_SQUARES, &count));
  CHECK(count == 6 * 121 && neighbours[0] == HALMA_NONE && neighbours[1] == 2 && neighbours[2] == 1);
  for (size_t index = 0; index < count; ++index) {
    if (neighbours[index] == HALMA_NONE) continue;
    const halma_point from = centres[index / 6];
    const halma_point to = centres[neighbours[index]];
    const double squared = (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
    CHECK(squared > 0.999 && squared < 1.001);
  }
  OK(halma_game_steps_to_goal(game, 0, steps, HALMA_MAX_SQUARES, NULL));
  OK(halma_game_mirror_squares(game, images, HALMA_MAX_SQUARES, NULL));
  CHECK(steps[0] == 13 && steps[120] == 0 && images[0] == 0 && images[1] == 2);
  REFUSED(halma_game_steps_to_goal(game, 2, steps, HALMA_MAX_SQUARES, NULL), HALMA_BAD_ARGUMENT, "seat");
  halma_game_free(game);
}

static void test_pieces(void) {
  halma_square squares[HALMA_MAX_SQUARES];
  int32_t pieces[HALMA_MAX_SQUARES];
  int32_t seat = 0;
  halma_bitboard second;
  halma_game* game = played("halma", NULL, "b2-d4 o15-m13");
  OK(halma_game_squares(game, squares, HALMA_MAX_SQUARES, NULL));
  OK(halma_game_pieces(game, pieces, HALMA_MAX_SQUARES, NULL));
  OK(halma_game_bitboard(game, 1, &second));
  for (int32_t square = 0; square < 256; ++square) {
    OK(halma_game_piece_at(game, square, &seat));
    CHECK(seat == squares[square].piece && seat == pieces[square] && HALMA_BITBOARD_HAS(second, square) == (seat == 1));
  }
  REFUSED(halma_game_piece_at(game, 256, &seat), HALMA_BAD_ARGUMENT, "square");
  REFUSED(halma_game_bitboard(game, -1, &second), HALMA_BAD_ARGUMENT, "seat");
  halma_game_free(game);
}

static void test_picking(void) {
  static const int32_t kHops[] = {8, 26, 28};
  halma_move moves[HALMA_MAX_MOVES];
  int32_t onward[8];
  int32_t is_legal = 0;
  size_t all = 0;
  size_t count = 0;
  halma_game* game = played("halma-8x8", kChain, "");
  OK(halma_game_legal_moves(game, moves, HALMA_MAX_MOVES, &all));
  for (int32_t square = 0; square < 64; ++square, all -= count) {
    OK(halma_game_moves_from(game, square, moves, HALMA_MAX_MOVES, &count));
    CHECK(count == 0 || HALMA_MOVE_START(moves[count - 1]) == square);
  }
  CHECK(all == 0);
  OK(halma_game_onward_hops(game, kHops, 2, onward, 8, &count));
  CHECK(count == 1 && onward[0] == 28);
  OK(halma_game_onward_hops(game, kHops + 1, 2, onward, 8, &count));
  CHECK(count == 0);
  OK(halma_game_is_legal(game, HALMA_MOVE(8, 28), &is_legal));
  CHECK(is_legal);
  OK(halma_game_is_legal(game, INT32_MAX, &is_legal));
  CHECK(!is_legal);
  REFUSED(halma_game_onward_hops(game, &(int32_t){64}, 1, onward, 8, NULL), HALMA_BAD_ARGUMENT, "square");
  NO_NULL(halma_game_onward_hops(game, NULL, 1, onward, 8, NULL));
  halma_game_free(game);
}

static void test_mirror_images(void) {
  halma_game* game = played("halma", NULL, "b5-b6");
  halma_game* image = NULL;
  uint64_t key = 0;
  uint64_t key_of_image = 1;
  halma_move move = 0;
  OK(halma_game_mirrored(game, &image));
  OK(halma_game_canonical_key(game, &key));
  OK(halma_game_canonical_key(image, &key_of_image));
  OK(halma_game_pop(image, &move));
  CHECK(key == key_of_image && move == HALMA_MOVE(20, 21));
  halma_game_free(image);
  halma_game_free(game);
  game = played("halma,size=5x12,camp=5-5", NULL, "");
  REFUSED(halma_game_mirrored(game, &image), HALMA_BAD_VARIANT, "mirror");
  CHECK(image == NULL);
  halma_game_free(game);
}

static int32_t at_once(void* context) { return context == NULL; }

static void test_tools_for_bots(void) {
  halma_game* game = played("halma,size=6,pieces=1", "6/3A2/6/6/6/5B A 1", "");
  halma_engine* engine = NULL;
  halma_move moves[8];
  int32_t leads[8];
  double shares[2];
  size_t count = 0;
  OK(halma_game_forward_moves(game, moves, 8, &count));
  CHECK(count > 0 && count < 8 && moves[count - 1] == HALMA_MOVE(27, 34));
  OK(halma_engine_new(&(halma_engine_options){.hash_mb = 1, .is_classic = 1}, &engine));
  OK(halma_engine_evaluate_moves(engine, game, leads, 8, &count));
  CHECK(count == 8 && leads[7] > leads[0]);
  OK(halma_game_playouts(game, 100, NULL, shares, 2, &count));
  CHECK(count == 2 && shares[0] > 0.9 && shares[0] + shares[1] > 0.999);
  REFUSED(halma_game_playouts(game, 1000000000, &(halma_playout_options){.should_stop = at_once}, shares, 2, NULL),
          HALMA_STOPPED, "stopped");
  REFUSED(halma_game_playouts(game, 1000000000, NULL, shares, 1, NULL), HALMA_SHORT_BUFFER, "2");
  REFUSED(halma_game_playouts(game, 0, NULL, shares, 2, NULL), HALMA_BAD_ARGUMENT, "count");
  NO_NULL(halma_engine_evaluate_moves(NULL, game, leads, 8, NULL));
  NO_NULL(halma_game_bitboard(game, 0, NULL));
  NO_NULL(halma_game_forward_moves(NULL, moves, 8, NULL));
  NO_NULL(halma_game_pieces(NULL, leads, 8, NULL));
  halma_engine_free(engine);
  halma_game_free(game);
}

void test_squares(void) {
  test_geometry();
  test_pieces();
  test_picking();
  test_mirror_images();
  test_tools_for_bots();
}
