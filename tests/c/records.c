#include "check.h"

static char text[4096];

static halma_record* first_record(const char* source) {
  halma_reader* reader = NULL;
  halma_record* record = NULL;
  OK(halma_reader_new(source, strlen(source), NULL, &reader));
  OK(halma_reader_next(reader, &record));
  halma_reader_free(reader);
  return record;
}

static halma_record* written(void) {
  halma_game* game = played("halma-8x8", NULL, "b1-d3 g8-e6");
  halma_record* record = NULL;
  halma_node node = 0;
  OK(halma_record_new(game, &record));
  halma_game_free(game);
  OK(halma_record_add(record, HALMA_ROOT, HALMA_MOVE(3, 4), &node));
  OK(halma_record_set_comment(record, node, "a } and \0 stay", 14));
  OK(halma_record_set_marks(record, node, "?!"));
  OK(halma_record_set_tag(record, "A", -1, "Zo\xc3\xab \"]", -1));
  OK(halma_record_set_ending(record, &(halma_ending){.seat = 0, .reason = "resignation"}, "tired", -1));
  return record;
}

static void test_a_tree_survives_its_text(void) {
  halma_record* record = written();
  halma_node children[2];
  halma_ending ending;
  halma_game* game = NULL;
  size_t count = 0;
  OK(halma_record_text(record, text, sizeof text, NULL));
  halma_record_free(record);
  record = first_record(text);
  OK(halma_record_children(record, HALMA_ROOT, children, 2, &count));
  OK(halma_record_comment(record, children[1], text, sizeof text, &count));
  CHECK(count == 15 && memcmp(text, "a } and \0 stay", 15) == 0);
  OK(halma_record_comment(record, children[0], text, sizeof text, &count));
  CHECK(count == 0);
  OK(halma_record_marks(record, children[1], text, sizeof text, NULL));
  SAME(text, "?!");
  OK(halma_record_tag_value(record, 0, text, sizeof text, NULL));
  SAME(text, "Zo\xc3\xab \"]");
  OK(halma_record_ending(record, &ending));
  CHECK(ending.winners == 2 && ending.seat == 0);

  OK(halma_record_promote(record, children[1]));
  OK(halma_record_remove(record, children[0]));
  OK(halma_record_game(record, HALMA_NONE, &game));
  OK(halma_game_moves(game, children, 2, &count));
  CHECK(count == 1 && children[0] == HALMA_MOVE(3, 4));
  halma_game_free(game);
  halma_record_free(record);
}

static void test_reading(void) {
  static const char kLists[] = "b2-d4 *\nb2-d4 b2-d4 *";
  halma_reader* reader = NULL;
  halma_record* record = NULL;
  OK(halma_reader_new(kLists, strlen(kLists), NULL, &reader));
  OK(halma_reader_next(reader, &record));
  OK(halma_record_assumptions(record, text, sizeof text, NULL));
  SAME(text, "the variant is halma");
  halma_record_free(record);
  REFUSED(halma_reader_next(reader, &record), HALMA_BAD_FILE, "line 2");
  CHECK(record == NULL);
  halma_reader_free(reader);
  CHECK(first_record("") == NULL);
  NO_NULL(halma_reader_new(NULL, 5, NULL, &reader));
  NO_NULL(halma_reader_next(NULL, &record));
}

static void test_bad_nodes_and_nulls(void) {
  static const halma_node kBad[] = {-2, 99, INT32_MAX, INT32_MIN};
  halma_record* record = written();
  halma_game* game = NULL;
  int32_t number = 0;
  for (size_t index = 0; index <= sizeof kBad / sizeof *kBad; ++index) {
    halma_record* subject = index == 0 ? NULL : record;
    const halma_node node = index == 0 ? HALMA_ROOT : kBad[index - 1];
    CHECK(halma_record_game(subject, node, &game) != HALMA_OK);
    CHECK(halma_record_move(subject, node, &number) != HALMA_OK);
    CHECK(halma_record_parent(subject, node, &number) != HALMA_OK);
    CHECK(halma_record_children(subject, node, &number, 1, NULL) != HALMA_OK);
    CHECK(halma_record_add(subject, node, HALMA_MOVE(3, 4), &number) != HALMA_OK);
    CHECK(halma_record_promote(subject, node) != HALMA_OK);
    CHECK(halma_record_remove(subject, node) != HALMA_OK);
    CHECK(halma_record_comment(subject, node, text, sizeof text, NULL) != HALMA_OK);
    CHECK(halma_record_set_comment(subject, node, "", 0) != HALMA_OK);
    CHECK(halma_record_marks(subject, node, text, sizeof text, NULL) != HALMA_OK);
    CHECK(halma_record_set_marks(subject, node, "!") != HALMA_OK);
    CHECK(halma_record_tag_name(subject, node, text, sizeof text, NULL) != HALMA_OK);
  }
  REFUSED(halma_record_add(record, HALMA_ROOT, HALMA_MOVE(0, 1), &number), HALMA_BAD_MOVE, "illegal");
  REFUSED(halma_record_set_tag(record, "FEN", -1, "", 0), HALMA_BAD_ARGUMENT, "cannot be set");
  REFUSED(halma_record_set_ending(record, &(halma_ending){.reason = "boredom"}, NULL, 0), HALMA_BAD_ARGUMENT,
          "boredom");
  NO_NULL(halma_record_tag_count(NULL, &number));
  NO_NULL(halma_record_text(NULL, text, sizeof text, NULL));
  NO_NULL(halma_record_ending(record, NULL));
  NO_NULL(halma_record_ending_detail(NULL, text, sizeof text, NULL));
  NO_NULL(halma_record_set_ending(NULL, NULL, NULL, 0));
  halma_record_free(record);
}

static void test_a_review_and_a_clock_survive_their_text(void) {
  const double left = 61.5;
  double seconds = 0;
  halma_game* game = NULL;
  halma_engine* engine = NULL;
  halma_report report;
  halma_node node = 0;
  halma_record* record = first_record("[Variant \"halma,size=6,pieces=1\"] [FEN \"6/4A1/6/6/1B4/6 A 1\"] e5-d5");
  OK(halma_record_play(record, HALMA_ROOT, "E5 D5", &node));
  OK(halma_record_set_clock(record, node, &left));
  OK(halma_record_game(record, HALMA_NONE, &game));
  OK(halma_engine_new(NULL, &engine));
  OK(halma_engine_review(engine, game, &(halma_review){.nodes = 1000}, &report));
  OK(halma_record_set_review(record, &report));
  OK(halma_record_text(record, text, sizeof text, NULL));
  CHECK(strstr(text, "e5-d5??") != NULL && strstr(text, "[%clk 0:01:01.5]") != NULL);
  halma_engine_free(engine);
  halma_game_free(game);
  halma_record_free(record);

  record = first_record(text);
  OK(halma_record_play(record, HALMA_ROOT, "e5-d5", &node));
  OK(halma_record_clock(record, node, &seconds));
  OK(halma_record_review(record, &report));
  CHECK(seconds == left && report.move_count == 1 && report.moves[0].mark == HALMA_BLUNDER);
  OK(halma_record_set_review(record, NULL));
  OK(halma_record_set_clock(record, node, NULL));
  OK(halma_record_text(record, text, sizeof text, NULL));
  CHECK(strstr(text, "\n1. e5-d5 *") != NULL);
  report.moves = NULL;
  NO_NULL(halma_record_set_review(record, &report));
  NO_NULL(halma_record_review(record, NULL));
  NO_NULL(halma_record_clock(record, node, NULL));
  NO_NULL(halma_record_play(record, node, NULL, &node));
  halma_record_free(record);
}

static void test_descriptions(void) {
  static char json[65536];
  halma_game* game = played("halma-8x8", NULL, "b1-d3");
  halma_record* record = NULL;
  halma_node node = HALMA_ROOT;
  OK(halma_describe(json, sizeof json, NULL));
  CHECK(strstr(json, "\"blunder\":\"??\"") != NULL);
  OK(halma_game_describe_rules(game, json, sizeof json, NULL));
  CHECK(strstr(json, "\"d3\":[3,2]") != NULL);
  OK(halma_game_describe(game, json, sizeof json, NULL));
  CHECK(strstr(json, "\"turn\":1,") != NULL);
  OK(halma_game_describe_picture(game, 1, 0, json, sizeof json, NULL));
  CHECK(strstr(json, "\"a1\":[326,46]") != NULL && strstr(json, "<text") == NULL);
  OK(halma_record_new(game, &record));
  OK(halma_record_play(record, HALMA_ROOT, "d1-e1", &node));
  OK(halma_record_describe(record, json, sizeof json, NULL));
  CHECK(strstr(json, "\"moves\":[\"b1-d3\"]") != NULL && strstr(json, "{\"parent\":0,\"move\":\"d1-e1\"") != NULL);
  OK(halma_record_describe_node(record, node, json, sizeof json, NULL));
  SAME(json, "{\"move\":\"d1-e1\",\"path\":[\"d1\",\"e1\"],\"seat\":0,\"number\":1}");
  CHECK(halma_record_describe_node(record, 99, json, sizeof json, NULL) != HALMA_OK);
  NO_NULL(halma_game_describe(NULL, json, sizeof json, NULL));
  NO_NULL(halma_record_describe(NULL, json, sizeof json, NULL));
  halma_record_free(record);
  halma_game_free(game);
}

void test_records(void) {
  test_descriptions();
  test_a_review_and_a_clock_survive_their_text();
  test_a_tree_survives_its_text();
  test_reading();
  test_bad_nodes_and_nulls();
}
