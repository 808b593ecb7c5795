/* Times each call of the C API. bench/test_calls.py describes the protocol. */
#define _POSIX_C_SOURCE 200809L
#include <halma/halma.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef HALMA_BITBOARD_HAS
#define HAS_TOOLS_FOR_BOTS
#endif

static char text[1 << 20];
static double numbers[1 << 15];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static void require(halma_status status) {
  if (status == HALMA_OK) return;
  fprintf(stderr, "%s\n", halma_message());
  exit(1);
}

/* The best of some batches, each of about 2 ms. */
#define TIME(name, call, afterwards)               \
  do {                                             \
    double best = 1e18;                            \
    for (int batch = 0; batch <= 6; ++batch) {     \
      const int count = 1 + (int)(2e6 / best);     \
      const double began = now();                  \
      for (int done = 0; done < count; ++done) {   \
        require(call);                             \
        afterwards;                                \
      }                                            \
      const double each = (now() - began) / count; \
      if (each < best) best = each;                \
    }                                              \
    printf("%s\t%.1f\n", name, best);              \
  } while (0)
#define CALL(name, call) TIME(name, call, (void)0)
#define LIST(name, function, ...) CALL(name, function(__VA_ARGS__, (void*)numbers, 4096, NULL))
#define TEXT(name, function, ...) CALL(name, function(__VA_ARGS__, text, sizeof text, NULL))
#define NEW_GAME(name, function, ...)                                \
  do {                                                               \
    halma_game* made = NULL;                                         \
    TIME(name, function(__VA_ARGS__, &made), halma_game_free(made)); \
  } while (0)

static halma_status write_record(const halma_game* game) {
  halma_record* record = NULL;
  require(halma_record_new(game, &record));
  const halma_status status = halma_record_text(record, text, sizeof text, NULL);
  halma_record_free(record);
  return status;
}

static halma_status read_record(void) {
  halma_reader* reader = NULL;
  halma_record* record = NULL;
  require(halma_reader_new(text, strlen(text), NULL, &reader));
  const halma_status status = halma_reader_next(reader, &record);
  halma_record_free(record);
  halma_reader_free(reader);
  return status;
}

static void time_records(const halma_game* game) {
  halma_record* record = NULL;
  halma_node parent = HALMA_ROOT, node = HALMA_ROOT;
  halma_move move = 0;
  size_t children = 1;
  CALL("write a record", write_record(game));
  CALL("read a record", read_record());
  require(halma_record_new(game, &record));
  for (halma_node next = node; children > 0; require(halma_record_children(record, node, &next, 1, &children)))
    parent = node, node = next;
  CALL("node.move", halma_record_move(record, node, &move));
  LIST("node.children", halma_record_children, record, parent);
  TEXT("node.comment", halma_record_comment, record, node);
#ifdef HAS_TOOLS_FOR_BOTS
  require(halma_game_move_text(game, move, text, sizeof text, NULL));
  CALL("node.add", halma_record_play(record, parent, text, &node));
#endif
  NEW_GAME("node.game", halma_record_game, record, node);
  CALL("record.result", halma_record_ending(record, (void*)numbers));
  halma_record_free(record);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const char* variant = argv[1];
  halma_game* game = NULL;
  halma_engine* engine = NULL;
  require(halma_game_new(variant, NULL, &game));
  require(halma_engine_new(&(halma_engine_options){.hash_mb = 1}, &engine));
  for (char* word = strtok(argv[2], " "); word; word = strtok(NULL, " ")) require(halma_game_push_text(game, word));

  halma_move moves[HALMA_MAX_MOVES];
  halma_square squares[HALMA_MAX_SQUARES];
  int32_t pieces[HALMA_MAX_SQUARES];
  char fen[1024], typed[HALMA_MOVE_TEXT_SIZE];
  size_t move_count = 0, square_count = 0;
  require(halma_game_legal_moves(game, moves, HALMA_MAX_MOVES, &move_count));
  require(halma_game_squares(game, squares, HALMA_MAX_SQUARES, &square_count));
  for (size_t index = 0; index < square_count; ++index) pieces[index] = squares[index].piece;
  const halma_move move = moves[move_count / 2];
  require(halma_game_fen(game, fen, sizeof fen, NULL));
  require(halma_game_move_text(game, move, typed, sizeof typed, NULL));
  void* const out = numbers;

  NEW_GAME("Game(text)", halma_game_new, variant, NULL);
  NEW_GAME("Game(text, fen)", halma_game_new, variant, fen);
  NEW_GAME("from_array", halma_game_from_pieces, variant, pieces, square_count, 0, 1);
  NEW_GAME("copy", halma_game_copy, game);
  CALL("turn", halma_game_state(game, out));
  LIST("moves", halma_game_moves, game);
  LIST("legal_moves", halma_game_legal_moves, game);
  CALL("parse_move", halma_game_parse_move(game, typed, out));
  TIME("push, pop", halma_game_push(game, move), halma_game_pop(game, NULL));
  TIME("push(text), pop", halma_game_push_text(game, typed), halma_game_pop(game, NULL));
  LIST("path", halma_game_path, game, move);
  LIST("squares", halma_game_squares, game);
  TEXT("fen", halma_game_fen, game);
  TEXT("first_fen", halma_game_first_fen, game);
  CALL("outcome", halma_game_outcome(game, out));
  TEXT("str(game)", halma_game_diagram, game);
  TEXT("str(move)", halma_game_move_text, game, move);
  TEXT("str(rules)", halma_game_variant, game);
  TEXT("rules.options", halma_game_options, game);
  CALL("perft(2)", halma_game_perft(game, 2, NULL, out));
  CALL("evaluate", halma_engine_evaluate(engine, game, out));
  CALL("search(depth=1)", halma_engine_search(engine, game, &(halma_search){.depth = 1}, out));
  time_records(game);
#ifdef HAS_TOOLS_FOR_BOTS
  const int32_t start = HALMA_MOVE_START(move);
  LIST("forward_moves", halma_game_forward_moves, game);
  LIST("moves_from", halma_game_moves_from, game, start);
  LIST("onward_hops", halma_game_onward_hops, game, &start, 1);
  CALL("is_legal", halma_game_is_legal(game, move, out));
  CALL("piece_at", halma_game_piece_at(game, start, out));
  CALL("bitboard", halma_game_bitboard(game, 0, out));
  LIST("to_array", halma_game_pieces, game);
  CALL("key(canonical)", halma_game_canonical_key(game, out));
  NEW_GAME("mirrored", halma_game_mirrored, game);
  LIST("playouts(10)", halma_game_playouts, game, 10, NULL);
  LIST("rules.centres", halma_game_centres, game);
  LIST("rules.neighbours", halma_game_neighbours, game);
  LIST("rules.steps_to_goal", halma_game_steps_to_goal, game, 0);
  LIST("evaluate_moves", halma_engine_evaluate_moves, engine, game);
  TEXT("describe(game)", halma_game_describe, game);
  halma_book* book = NULL;
  halma_game* first = NULL;
  require(halma_book_open("halma", &book));
  require(halma_game_new(variant, NULL, &first));
  LIST("book.moves", halma_book_moves, book, first);
  LIST("book.main_line", halma_book_main_line, book, first);
  halma_game_free(first);
  halma_book_free(book);
#endif
  halma_engine_free(engine);
  halma_game_free(game);
  return 0;
}
