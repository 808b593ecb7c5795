#include "check.h"

typedef struct {
  halma_engine* engine;
  halma_game* game;
  int32_t calls;
} Watcher;

static int32_t stop_at_depth_3(void* context, const halma_result* result) {
  Watcher* watcher = context;
  halma_result other;
  CHECK(result->depth == ++watcher->calls && result->lines[0].pv[0] == result->move);
  REFUSED(halma_engine_search(watcher->engine, watcher->game, NULL, &other), HALMA_BAD_STATE, "already");
  return result->depth == 3;
}

static int32_t call_stop(void* context) { return halma_engine_stop(((Watcher*)context)->engine); }

static int32_t stop_after_two(void* context, const halma_reviewed_move* move) {
  CHECK(move->seat == ((Watcher*)context)->calls % 2);
  return ++((Watcher*)context)->calls == 2;
}

static void test_searching(halma_engine* engine) {
  halma_game* game = played("halma-8x8", NULL, "");
  Watcher watcher = {engine, game, 0};
  const halma_move choices[] = {HALMA_MOVE(3, 4), HALMA_MOVE(1, 19)};
  halma_result result;
  OK(halma_engine_search(engine, game, &(halma_search){.depth = 3, .lines = 2, .moves = choices, .move_count = 2},
                         &result));
  CHECK(result.depth == 3 && result.line_count == 2 && result.move + result.lines[1].pv[0] == choices[0] + choices[1]);
  CHECK(result.lines[0].score.lead >= result.lines[1].score.lead);

  OK(halma_engine_search(
      engine, game, &(halma_search){.is_infinite = 1, .on_progress = stop_at_depth_3, .context = &watcher}, &result));
  CHECK(result.depth == 3);
  OK(halma_engine_search(engine, game, &(halma_search){.is_infinite = 1, .should_stop = call_stop, .context = &watcher},
                         &result));
  OK(halma_game_push(game, result.move));
  OK(halma_engine_search(engine, game, &(halma_search){.has_clock = 1, .clock = 0.1}, &result));
  OK(halma_game_push(game, result.move));

  REFUSED(halma_engine_search(engine, game, &(halma_search){.seconds = -1}, &result), HALMA_BAD_ARGUMENT, "time");
  REFUSED(halma_engine_search(engine, game, &(halma_search){.clock = 5}, &result), HALMA_BAD_ARGUMENT, "has_clock");
  NO_NULL(halma_engine_search(engine, game, &(halma_search){.move_count = 1}, &result));
  NO_NULL(halma_engine_search(NULL, game, NULL, &result));
  NO_NULL(halma_engine_search(engine, NULL, NULL, &result));
  NO_NULL(halma_engine_search(engine, game, NULL, NULL));
  halma_game_free(game);
}

static void test_reviewing(halma_engine* engine) {
  halma_game* game = played("halma,size=4,pieces=1", "4/2A1/4/3B A 1", "c3-b4 d1-c1 b4-c4 c1-b1");
  Watcher watcher = {engine, game, 0};
  halma_report report;
  halma_score score;
  halma_performance performance;
  double severity = 0;
  OK(halma_engine_review(engine, game, &(halma_review){.depth = 8}, &report));
  CHECK(report.move_count == 4 && report.accuracy[2] == -1);
  CHECK(report.moves[0].best.score.plies_to_end == 1 && report.moves[0].loss == 200);
  OK(halma_game_push_text(game, "c4-b4"));
  OK(halma_engine_review(engine, game, &(halma_review){.depth = 8}, &report));
  CHECK(report.moves[4].mark == HALMA_BLUNDER && report.accuracy[0] < report.accuracy[1]);
  OK(halma_report_performance(&report, game, 0, &performance));
  CHECK(performance.accuracy == report.accuracy[0] && performance.error_rate > 0.5 && performance.level == 1);
  CHECK(halma_report_performance(&report, game, 2, &performance) == HALMA_BAD_ARGUMENT);
  OK(halma_reviewed_move_severity(&report.moves[4], &severity));
  CHECK(severity >= 4);
  NO_NULL(halma_report_performance(NULL, game, 0, &performance));
  NO_NULL(halma_reviewed_move_severity(NULL, &severity));
  OK(halma_engine_review(engine, game, &(halma_review){.depth = 2, .on_progress = stop_after_two, .context = &watcher},
                         &report));
  CHECK(report.move_count == 2);
  halma_game_free(game);
  game = played("halma-8x8", "4AAAA/5AAA/6AA/5A2/8/8/1BBBBB2/3BBBBB A 30", "");
  OK(halma_engine_evaluate(engine, game, &score));
  CHECK(score.lead > 0 && score.expectation > 0.5);
  NO_NULL(halma_engine_review(NULL, game, NULL, &report));
  NO_NULL(halma_engine_review(engine, game, NULL, NULL));
  NO_NULL(halma_engine_evaluate(engine, NULL, &score));
  halma_game_free(game);
}

void test_engines(void) {
  halma_engine* engine = NULL;
  REFUSED(halma_engine_new(&(halma_engine_options){.level = 11}, &engine), HALMA_BAD_ARGUMENT, "level");
  REFUSED(halma_engine_new(&(halma_engine_options){.weights = "junk", .weights_size = 4}, &engine), HALMA_BAD_FILE,
          "weights");
  REFUSED(halma_engine_new(&(halma_engine_options){.table_path = "absent \xc3\xa9"}, &engine), HALMA_BAD_FILE,
          "absent \xc3\xa9");
  NO_NULL(halma_engine_new(NULL, NULL));
  NO_NULL(halma_engine_stop(NULL));
  NO_NULL(halma_engine_reset(NULL));
  halma_engine_free(NULL);

  OK(halma_engine_new(&(halma_engine_options){.hash_mb = 1, .threads = 2}, &engine));
  test_searching(engine);
  OK(halma_engine_reset(engine));
  test_reviewing(engine);
  halma_engine_free(engine);
}
