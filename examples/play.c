/* The engine plays a game against itself, through the C API, and prints its record. It takes a variant, if you like.
 *
 *   cc play.c $(pkg-config --cflags --libs halma)
 */
#include <halma/halma.h>
#include <stdio.h>
#include <stdlib.h>

static void must(halma_status status) {
  if (status == HALMA_OK) return;
  fprintf(stderr, "%s\n", halma_message());
  exit(1);
}

static void print_record(const halma_game* game) {
  halma_record* record = NULL;
  size_t size = 0;
  must(halma_record_new(game, &record));
  halma_record_text(record, NULL, 0, &size); /* asks for the size */
  char* text = malloc(size);
  must(halma_record_text(record, text, size, NULL));
  fputs(text, stdout);
  free(text);
  halma_record_free(record);
}

int main(int argc, char** argv) {
  halma_game* game = NULL;
  halma_engine* engine = NULL;
  must(halma_game_new(argc > 1 ? argv[1] : "halma,win=filled", NULL, &game));
  must(halma_engine_new(NULL, &engine));

  const halma_search limits = {.nodes = 20000}; /* or .seconds; with nodes, every run plays the same game */
  halma_state state;
  for (must(halma_game_state(game, &state)); !state.is_over; must(halma_game_state(game, &state))) {
    halma_result best;
    must(halma_engine_search(engine, game, &limits, &best));
    must(halma_game_push(game, best.move));
  }
  print_record(game);
  halma_engine_free(engine);
  halma_game_free(game);
  return 0;
}
