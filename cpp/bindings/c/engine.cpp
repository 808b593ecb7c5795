#include "halma/engine.hpp"

#include <atomic>

#include "boundary.hpp"
#include "halma/review.hpp"
#include "results.hpp"
#include "support/files.hpp"
#include "support/range.hpp"

using namespace halma;
using namespace halma::c;

namespace {

constexpr double kSearchSeconds = 1;
constexpr double kReviewSeconds = 0.2;

template <typename Request, typename Limits>
Request with_limits(const Limits& limits) {
  Request request;
  if (limits.seconds != 0) request.seconds = limits.seconds;
  if (limits.depth != 0) request.depth = limits.depth;
  if (limits.nodes != 0) request.nodes = limits.nodes;
  return request;
}

SearchRequest search_request(const Game& game, const halma_search& search) {
  auto request = with_limits<SearchRequest>(search);
  if (search.has_clock != 0) {
    request.clock = Clock{search.clock, search.increment, {}, search.overhead};
    if (search.moves_to_go != 0) request.clock->moves_to_go = search.moves_to_go;
  } else if (search.clock != 0 || search.increment != 0 || search.moves_to_go != 0) {
    throw ArgumentError("a clock is given, but has_clock is 0");
  }
  if (!request.seconds && !request.depth && !request.nodes && !request.clock && search.is_infinite == 0)
    request.seconds = kSearchSeconds;
  if (search.lines != 0) request.lines = search.lines;
  require_range("move_count", search.move_count, 0, kMaxMoves);
  for (const halma_move move : given_list(search.moves, search.move_count, "moves"))
    request.moves.push_back(decode(game, move));
  return request;
}

EngineOptions engine_options(const halma_engine_options& wanted) {
  EngineOptions options{.seed = wanted.seed, .learned = wanted.is_classic == 0};
  if (wanted.threads != 0) options.threads = wanted.threads;
  if (wanted.hash_mb != 0) options.hash_mb = wanted.hash_mb;
  if (wanted.level != 0) options.level = wanted.level;
  if (wanted.weights != nullptr && wanted.weights_size == 0) throw FileError("the weights are empty");
  if (wanted.weights_size > 0)
    options.weights.assign(&given(static_cast<const char*>(wanted.weights), "weights"), wanted.weights_size);
#ifndef __EMSCRIPTEN__  // which has no files
  if (wanted.table_path != nullptr) options.table = std::make_shared<const Table>(utf8_path(wanted.table_path));
#endif
  return options;
}

}  // namespace

struct halma_engine {  // NOLINT(readability-identifier-naming)
  explicit halma_engine(const EngineOptions& options) : core(options), has_table(options.table != nullptr) {}

  // Runs a search or review. A second one is refused before it can touch the first one's stop or results.
  template <typename Work>
  void run(Work work) {
    if (is_busy.exchange(true)) throw StateError("this engine is already searching");
    const std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> release(
        &is_busy, [](std::atomic<bool>* busy) { *busy = false; });
    stop = false;
    auto found = std::make_unique<ResultStorage>();
    work(*found);
    results = std::move(found);
  }

  Engine core;
  bool has_table;
  std::atomic<bool> is_busy = false;
  std::atomic<bool> stop = false;
  std::unique_ptr<ResultStorage> results;
};

halma_status halma_engine_new(const halma_engine_options* options, halma_engine** engine) {
  return give_new(engine, "engine", [&] { return new halma_engine(engine_options(or_defaults(options))); });
}

halma_status halma_engine_new_with_book(const halma_engine_options* options, const halma_book* book, int32_t variety,
                                        halma_engine** engine) {
  return give_new(engine, "engine", [&] {
    EngineOptions wanted = engine_options(or_defaults(options));
    wanted.book = std::make_shared<const Book>(given(book, "book"));
    wanted.variety = variety;
    return new halma_engine(wanted);
  });
}

void halma_engine_free(halma_engine* engine) { delete engine; }  // NOLINT(misc-const-correctness)

halma_status halma_engine_search(halma_engine* engine, const halma_game* game, const halma_search* search,
                                 halma_result* result) {
  return guarded([&] {
    const halma_search wanted = or_defaults(search);
    std::optional<halma_game> copy;  // which callbacks cannot change
    if (wanted.on_progress != nullptr || wanted.should_stop != nullptr) copy = given(game, "game");
    const Game& position = copy ? *copy : given(game, "game");
    halma_result& out = given(result, "result");
    SearchRequest request = search_request(position, wanted);
    request.stop = &given(engine, "engine").stop;
    request.poll = [&] {
      if (wants_stop(wanted.should_stop, wanted.context)) engine->core.stop();
    };
    request.on_progress = [&](const SearchResult& so_far) {
      if (wanted.on_progress == nullptr) return;
      ResultStorage passing;
      const halma_result converted = passing.keep(position, so_far);
      if (wanted.on_progress(wanted.context, &converted) != 0 || engine->stop) engine->core.stop();
    };
    engine->run([&](ResultStorage& found) { out = found.keep(position, engine->core.search(position, request)); });
  });
}

halma_status halma_engine_evaluate(halma_engine* engine, const halma_game* game, halma_score* score) {
  return guarded([&] {
    halma_score& out = given(score, "score");
    out = convert(given(engine, "engine").core.evaluate(given(game, "game")));
  });
}

halma_status halma_engine_evaluate_moves(halma_engine* engine, const halma_game* game, int32_t* leads, size_t capacity,
                                         size_t* needed) {
  return guarded([&] {
    const MoveList legal = listed_moves(game);
    give_list(leads, capacity, needed, given(engine, "engine").core.evaluate_moves(*game, legal));
  });
}

halma_status halma_engine_stop(halma_engine* engine) {
  return guarded([&] { given(engine, "engine").stop = true; });
}

halma_status halma_engine_reset(halma_engine* engine) {
  return guarded([&] { given(engine, "engine").core.reset(); });
}

halma_status halma_engine_review(halma_engine* engine, const halma_game* game, const halma_review* review,
                                 halma_report* report) {
  return guarded([&] {
    const Game played = given(game, "game");
    halma_report& out = given(report, "report");
    const halma_review wanted = or_defaults(review);
    auto request = with_limits<ReviewRequest>(wanted);
    if (!request.seconds && !request.depth && !request.nodes) request.seconds = kReviewSeconds;
    request.poll = [&] {
      if (engine->stop || wants_stop(wanted.should_stop, wanted.context)) throw Stopped();
    };
    request.is_solved = given(engine, "engine").has_table;
    engine->run([&](ResultStorage& found) {
      request.on_progress = [&](const ReviewedMove& move) {
        const halma_reviewed_move& converted = found.keep(played, move);
        if (wanted.on_progress != nullptr && wanted.on_progress(wanted.context, &converted) != 0) throw Stopped();
      };
      try {
        halma::review(played, engine->core, request);
      } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the moves so far are the report
      }
      out = found.report(played.rules());
    });
  });
}

halma_status halma_report_performance(const halma_report* report, const halma_game* game, int32_t seat,
                                      halma_performance* performance) {
  return guarded([&] {
    given_seat(game, seat);
    given(performance, "performance") = performance_in(given(report, "report"), game->rules(), seat);
  });
}

halma_status halma_reviewed_move_severity(const halma_reviewed_move* move, double* severity) {
  return guarded([&] {
    const halma_reviewed_move& judged = given(move, "move");
    given(severity, "severity") = halma::severity({judged.loss, judged.cost});
  });
}
