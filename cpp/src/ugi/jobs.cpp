#include "ugi/jobs.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "search/bench.hpp"

namespace halma::ugi {
namespace {

// As in chess, `mate` counts the mover's own moves.
std::string score_text(const Score& score, int players) {
  if (!score.plies_to_end) return "cp " + std::to_string(score.lead);
  const int moves = (std::abs(*score.plies_to_end) + players - 1) / players;
  return "mate " + std::to_string(*score.plies_to_end < 0 ? -moves : moves);
}

std::string effort_text(std::uint64_t nodes, double seconds) {
  const double per_second = std::min(static_cast<double>(nodes) / std::max(seconds, 1e-6), 1e18);
  return "nodes " + std::to_string(nodes) + " time " + std::to_string(static_cast<std::int64_t>(1000 * seconds)) +
         " nps " + std::to_string(static_cast<std::int64_t>(per_second));
}

void report(const Search& search, const SearchResult& result, const Ugi::Output& say) {
  const Rules& rules = search.game.rules();
  int rank = 0;
  for (const Line& line : result.lines) {
    std::string text = "info depth " + std::to_string(result.depth) + " multipv " + std::to_string(++rank) + " score " +
                       score_text(line.score, rules.players());
    if (search.shows_expectation) text += " expectation " + std::to_string(std::lround(1000 * line.score.expectation));
    text += ' ' + effort_text(result.nodes, result.seconds) + " pv";
    for (const Move move : line.pv) text.append(" ").append(move_text(rules.geometry(), move));
    say(text);
  }
}

std::string run(const Search& search, const Signals& signals, const Ugi::Output& say) {
  if (search.go.complaint) say("info string error: " + *search.go.complaint);
  if (const auto outcome = search.game.outcome()) {
    say("info string the game is over (" + std::string(reason_name(outcome->reason)) + ")");
    return "bestmove none";
  }
  std::optional<std::uint64_t> reported_nodes;
  SearchRequest request = search.go.request;
  request.stop = &signals.stop;
  request.pondering = &signals.pondering;
  request.on_progress = [&](const SearchResult& so_far) {
    report(search, so_far, say);
    reported_nodes = so_far.nodes;
  };
  if (search.forget_first) (*search.engine).reset();
  const SearchResult result = search.engine->search(search.game, request);
  if (reported_nodes != result.nodes) report(search, result, say);
  // Never with UCI's "ponder MOVE": cutegames waits for a line of two words. The expected reply is in the pv.
  return "bestmove " + move_text(search.game.rules().geometry(), result.move());
}

// A part of a count would pass for the whole.
Poll abandon_on_stop(const Signals& signals) {
  return [&signals] {
    if (signals.stop) throw StateError("stopped before the end");
  };
}

}  // namespace

Job search_job(Search search) {
  const bool is_live = !search.game.is_over();
  Job job{
      .last_line = "bestmove none", .infinite = is_live && search.go.infinite, .ponder = is_live && search.go.ponder};
  job.work = [search = std::move(search)](const Signals& signals, const Ugi::Output& say) {
    return run(search, signals, say);
  };
  return job;
}

Job perft_job(Game game, int depth, int threads) {
  return {[game = std::move(game), depth, threads](const Signals& signals, const Ugi::Output& say) {
            const auto start = std::chrono::steady_clock::now();
            const auto counts = divide(game.position(), depth, {.threads = threads, .poll = abandon_on_stop(signals)});
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            std::uint64_t leaves = 0;
            for (const auto& [move, count] : counts) {
              say("info currmove " + move_text(game.rules().geometry(), move) + " nodes " + std::to_string(count));
              leaves += count;
            }
            say("info depth " + std::to_string(depth) + ' ' + effort_text(leaves, taken.count()));
            return "response " + std::to_string(leaves);
          },
          "response none"};
}

Job bench_job(int depth) {
  return {[depth](const Signals& signals, const Ugi::Output& say) {
            std::uint64_t nodes = 0;
            double seconds = 0;
            for (const search::BenchPosition& position : search::kBenchPositions) {
              const Game game(position.variant, position.fen);
              SearchRequest request;
              request.depth = depth == 0 ? position.depth : depth;
              request.poll = abandon_on_stop(signals);
              const SearchResult result = Engine({.hash_mb = search::kBenchHashMb}).search(game, request);
              say("info string " + std::string(position.variant) + " move " +
                  move_text(game.rules().geometry(), result.move()) + ' ' + effort_text(result.nodes, result.seconds));
              nodes += result.nodes;
              seconds += result.seconds;
            }
            say("info " + effort_text(nodes, seconds));
            return "response " + std::to_string(nodes);
          },
          "response none"};
}

}  // namespace halma::ugi
