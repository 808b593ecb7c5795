// The baseline for long hops: two-player perft on a padded mailbox board, with breadth-first chains and a bulk count at
// the last ply. It trusts its input, which is
//
//   DEPTH DIRECTIONS FILLED TURN SIZE   and then, for each of the SIZE x SIZE squares, what stands there and whose
//                                       goal it is: a seat's number, -1 for nobody, or -2 outside the board
//
// and prints the leaf count and the seconds taken.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

constexpr int kStride = 19;
constexpr int kCells = kStride * kStride;
constexpr int kMaxMoves = 2000;
constexpr std::int8_t kEmpty = -1;
constexpr std::int8_t kWall = -2;
// The first six are those of the star.
constexpr std::array kSteps{1, -1, kStride, -kStride, kStride - 1, 1 - kStride, kStride + 1, -kStride - 1};

struct Move {
  std::uint16_t piece;
  std::uint16_t to;
};

struct Board {
  std::array<std::int8_t, kCells> at{};
  std::array<std::vector<int>, 2> pieces;
  std::array<std::vector<int>, 2> goals;
  int directions = 8;
  bool filled_wins = false;

  // Where the hop from this square lands, or 0.
  int landing(int from, int step) const {
    int hurdle = from + step;
    while (at[hurdle] == kEmpty) hurdle += step;
    if (at[hurdle] == kWall) return 0;
    const int to = 2 * hurdle - from;
    for (int square = hurdle + step; at[square] == kEmpty; square += step)
      if (square == to) return to;
    return 0;
  }

  int generate(int seat, Move* moves) {
    int count = 0;
    std::array<std::uint8_t, kCells> seen_by{};
    for (std::uint16_t piece = 0; piece < pieces[seat].size(); ++piece) {
      const int start = pieces[seat][piece];
      for (int way = 0; way < directions; ++way)
        if (at[start + kSteps[way]] == kEmpty) moves[count++] = {piece, std::uint16_t(start + kSteps[way])};
      at[start] = kEmpty;
      seen_by[start] = piece + 1;
      // The moves themselves are the queue.
      for (int from = start, next = count;; from = moves[next++].to) {
        for (int way = 0; way < directions; ++way) {
          const int to = landing(from, kSteps[way]);
          if (to == 0 || seen_by[to] == piece + 1) continue;
          seen_by[to] = piece + 1;
          moves[count++] = {piece, std::uint16_t(to)};
        }
        if (next == count) break;
      }
      at[start] = seat;
    }
    return count;
  }

  bool has_arrived(int seat) const {
    const auto is_own = [&](int square) { return at[square] == seat; };
    if (!filled_wins) return std::ranges::all_of(goals[seat], is_own);
    return std::ranges::none_of(goals[seat], [&](int square) { return at[square] == kEmpty; }) &&
           std::ranges::any_of(goals[seat], is_own);
  }

  std::uint64_t perft(int seat, int depth) {
    if (has_arrived(0) || has_arrived(1)) return 0;
    std::array<Move, kMaxMoves> moves;
    const int count = generate(seat, moves.data());
    if (depth == 1) return std::max(count, 1);
    if (count == 0) return perft(1 - seat, depth - 1);
    std::uint64_t leaves = 0;
    for (int i = 0; i < count; ++i) {
      int& square = pieces[seat][moves[i].piece];
      const int from = square;
      square = moves[i].to;
      std::swap(at[from], at[square]);
      leaves += perft(1 - seat, depth - 1);
      std::swap(at[from], at[square]);
      square = from;
    }
    return leaves;
  }
};

}  // namespace

int main() {
  Board board;
  board.at.fill(kWall);
  int depth = 0;
  int turn = 0;
  int size = 0;
  std::cin >> depth >> board.directions >> board.filled_wins >> turn >> size;
  for (int i = 0, owner = 0, goal_of = 0; i < size * size && std::cin >> owner >> goal_of; ++i) {
    const int square = (i / size + 1) * kStride + i % size + 1;
    board.at[square] = owner;
    if (owner >= 0) board.pieces[owner].push_back(square);
    if (goal_of >= 0) board.goals[goal_of].push_back(square);
  }
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t leaves = board.perft(turn, depth);
  std::cout << leaves << ' ' << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
}
