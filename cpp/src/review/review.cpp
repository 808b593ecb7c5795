#include "halma/review.hpp"

#include <limits>

#include "halma/error.hpp"
#include "review/sides.hpp"

namespace halma {
namespace {

// A move is marked only if a search that is this much longer still finds fault with it.
constexpr int kSecondOpinion = 4;

SearchRequest search_request(const ReviewRequest& request, int effort) {
  SearchRequest search;
  search.seconds = request.seconds;
  search.nodes = request.nodes;
  search.depth = request.depth;
  search.poll = request.poll;
  if (search.seconds && *search.seconds * effort <= kMaxSeconds) *search.seconds *= effort;
  if (search.nodes && *search.nodes <= std::numeric_limits<std::uint64_t>::max() / effort) *search.nodes *= effort;
  return search;
}

// `one` with the two lines of a search.
ReviewedMove compared(const Rules& rules, const std::vector<Line>& lines, bool is_solved, ReviewedMove one) {
  one.played = lines.front().pv.front() == one.played.pv.front() ? lines.front() : lines.back();
  one.judgement = judge(rules, lines.front().score, one.played.score, is_solved);
  one.best = one.judgement.loss > 0 || one.judgement.cost > 0 ? lines.front() : one.played;
  return one;
}

// Scores from different searches do not compare, so one search of just these two moves gives both.
ReviewedMove weighed(const Game& game, Engine& engine, const ReviewRequest& request, int effort,
                     const ReviewedMove& one) {
  SearchRequest search = search_request(request, effort);
  search.moves = {one.best.pv.front(), one.played.pv.front()};
  search.lines = 2;
  // What several opponents will do is a guess, and it changes from depth to depth. A real loss shows at all of them.
  std::optional<ReviewedMove> excused;
  search.on_progress = [&](const SearchResult& depth) {
    if (count_sides(game.rules()) < 3) return;
    const ReviewedMove seen = compared(game.rules(), depth.lines, request.is_solved, one);
    if (seen.best.pv == seen.played.pv) excused = seen;
  };
  const ReviewedMove deepest = compared(game.rules(), engine.search(game, search).lines, request.is_solved, one);
  return excused.value_or(deepest);
}

ReviewedMove review_move(const Game& game, Move move, Engine& engine, const ReviewRequest& request) {
  const Line best = engine.search(game, search_request(request, 1)).lines.front();
  ReviewedMove one{game.position().turn(), game.position().move_number(), best, best, {}};
  if (best.pv.front() == move) return one;
  one.played.pv = {move};
  one = weighed(game, engine, request, 1, one);
  return one.judgement.mark ? weighed(game, engine, request, kSecondOpinion, one) : one;
}

}  // namespace

std::vector<ReviewedMove> review(const Game& game, Engine& engine, const ReviewRequest& request) {
  if (!request.seconds && !request.depth && !request.nodes)
    throw ArgumentError("a review needs a limit for its searches");
  Game replay = game;
  while (!replay.moves().empty()) replay.pop();
  engine.reset();
  std::vector<ReviewedMove> reviewed;
  for (const Move move : game.moves()) {
    if (request.poll) request.poll();  // a very short search does not
    reviewed.push_back(review_move(replay, move, engine, request));
    if (request.on_progress) request.on_progress(reviewed.back());
    replay.push(move);
  }
  return reviewed;
}

}  // namespace halma
