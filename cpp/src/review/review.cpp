#include "halma/review.hpp"

#include <algorithm>
#include <limits>

#include "halma/error.hpp"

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

// Scores from different searches do not compare, so one search of just these two moves gives both.
void weigh(const Game& game, Engine& engine, SearchRequest search, ReviewedMove& one) {
  const Move played = one.played.pv.front();
  search.moves = {one.best.pv.front(), played};
  search.lines = 2;
  const std::vector<Line> lines = engine.search(game, search).lines;
  one.played = lines.front().pv.front() == played ? lines.front() : lines.back();
  one.judgement = judge(game.rules(), lines.front().score, one.played.score);
  one.best = one.judgement.loss > 0 || one.judgement.cost > 0 ? lines.front() : one.played;
}

ReviewedMove review_move(const Game& game, Move move, Engine& engine, const ReviewRequest& request) {
  const Line best = engine.search(game, search_request(request, 1)).lines.front();
  ReviewedMove one{game.position().turn(), game.position().move_number(), best, best, {}};
  if (best.pv.front() == move) return one;
  one.played.pv = {move};
  weigh(game, engine, search_request(request, 1), one);
  if (one.judgement.mark) weigh(game, engine, search_request(request, kSecondOpinion), one);
  return one;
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
