/* Answers the lines of tests/support/probes.py. */
#include <halma/halma.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void must(halma_status status) {
  if (status == HALMA_OK) return;
  puts(halma_message());
  exit(1);
}

static void search(const halma_game* game, uint64_t nodes) {
  halma_engine* engine = NULL;
  halma_result result;
  char move[HALMA_MOVE_TEXT_SIZE];
  must(halma_engine_new(&(halma_engine_options){.hash_mb = 1}, &engine));
  must(halma_engine_search(engine, game, &(halma_search){.nodes = nodes}, &result));
  must(halma_game_move_text(game, result.move, move, sizeof move, NULL));
  printf("%s %" PRIu64 " %" PRId32 " %" PRId32 "\n", move, result.nodes, result.depth, result.lines[0].score.lead);
  halma_engine_free(engine);
}

int main(void) {
  char verb[8];
  char amount[16];
  char variant[256];
  char fen[512];
  while (scanf("%7s %15s %255s %511[^\n]", verb, amount, variant, fen) == 4) {
    halma_game* game = NULL;
    uint64_t number = strtoull(amount, NULL, 10);
    must(halma_game_new(variant, fen, &game));
    if (strcmp(verb, "search") == 0) {
      search(game, number);
    } else {
      must(halma_game_perft(game, (int32_t)number, NULL, &number));
      printf("%" PRIu64 "\n", number);
    }
    halma_game_free(game);
  }
  return 0;
}
