#include <cmath>
#include <limits>
#include <utility>

#include "book/graph.hpp"
#include "eval/value.hpp"
#include "halma/error.hpp"
#include "support/checksum.hpp"
#include "support/text.hpp"

namespace halma::book {
namespace {

constexpr std::uint64_t kBookFormat = 1;
constexpr int kKeyBytes = 8;
constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
constexpr int kMostGames = 1'000'000'000;
constexpr int kLongestProof = 100'000;

// What follows a move.
enum Has : std::uint8_t { kScore = 1, kProof = 2, kGames = 4 };

// Numbers take seven bits a byte, the lowest first (LEB128), and signed ones alternate: 0, -1, 1, -2...
struct Writer {
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }
  void signed_number(int value) { number(value < 0 ? -2 * value - 1 : 2 * value); }

  std::string bytes;
};

class Reader {
 public:
  Reader(std::string_view bytes, std::string_view name) : rest_(bytes), name_(name) {}

  bool is_at_end() const { return rest_.empty(); }
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(name_ + " is damaged: " + cause); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) fail("it is cut short");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  std::uint64_t byte() { return static_cast<std::uint8_t>(take(1).front()); }
  std::uint64_t number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t part = byte();
      value |= (part & 0x7f) << shift;
      if (part < 0x80 && value <= most) return value;
      if (part < 0x80) break;
    }
    fail("a number is out of range");
  }
  int signed_number(int most) {
    const auto value = static_cast<int>(number(2 * static_cast<std::uint64_t>(most)));
    return value % 2 == 0 ? value / 2 : -value / 2 - 1;
  }

 private:
  std::string_view rest_;
  std::string name_;
};

void write_edge(Writer& out, const Geometry& geometry, const Edge& edge) {
  for (const Square end : {edge.move.from, edge.move.to})
    out.bytes += static_cast<char>(edge.move.is_pass() ? 0 : geometry.index(end));
  const std::optional<Score>& score = edge.searched;
  const Tally& tally = edge.tally;
  out.number((score ? kScore : 0) | (score && score->plies_to_end ? kProof : 0) | (tally.games > 0 ? kGames : 0));
  if (score) {
    out.signed_number(score->lead);
    out.number(std::lround(score->expectation * kExpectationUnits));
    if (score->plies_to_end) out.signed_number(*score->plies_to_end);
  }
  if (tally.games > 0)
    for (const int count : {tally.games, tally.wins, tally.draws, tally.losses}) out.number(count);
}

Edge read_edge(Reader& in, const Geometry& geometry) {
  const std::uint64_t from = in.byte();
  const std::uint64_t to = in.byte();
  if (std::max(from, to) >= geometry.squares().size()) in.fail("a move is off the board");
  Edge edge{from == to ? Move{} : Move{geometry.squares()[from], geometry.squares()[to]}};
  const std::uint64_t has = in.number(kScore | kProof | kGames);
  if ((has & kScore) != 0) {
    Score& score = edge.searched.emplace(Score{.lead = in.signed_number(eval::kInfinite), .plies_to_end = {}});
    score.expectation = static_cast<double>(in.number(kExpectationUnits)) / kExpectationUnits;
    if ((has & kProof) != 0) score.plies_to_end = in.signed_number(kLongestProof);
    if (score.plies_to_end == 0) in.fail("a move ends the game in no plies");
  }
  if ((has & kGames) != 0) {
    Tally& tally = edge.tally;
    tally.games = static_cast<int>(in.number(kMostGames));
    for (int left = tally.games; int* count : {&tally.wins, &tally.draws, &tally.losses})
      left -= * count = static_cast<int>(in.number(left));
  }
  return edge;
}

Graph empty_graph(std::string_view variant, const std::string& name) {
  try {
    return Graph(std::make_shared<const Rules>(variant));
  } catch (const Error&) {
    throw FileError(name + " is for " + text::quote(variant) + ", for which this release of halma has no books");
  }
}

}  // namespace

std::string write_graph(const Graph& graph) {
  Writer out{std::string(kBookMagic)};
  const std::string variant = graph.rules->text();
  out.number(kBookFormat);
  out.number(variant.size());
  out.bytes += variant;
  for (const std::uint64_t count : {graph.growth.nodes, static_cast<std::uint64_t>(graph.growth.weight), graph.searches,
                                    graph.nodes, graph.games, static_cast<std::uint64_t>(graph.by_key.size())})
    out.number(count);
  for (const auto& [key, node] : graph.by_key) {
    for (int i = 0; i < kKeyBytes; ++i) out.bytes += static_cast<char>(key >> 8 * i);
    out.number(node.edges.size());
    for (const Edge& edge : node.edges) write_edge(out, graph.rules->geometry(), edge);
  }
  if (out.bytes.size() + kChecksumBytes > kLargestBook) throw FileError("the book would be larger than 256 MiB");
  return out.bytes + fnv_checksum(out.bytes);
}

Graph read_graph(std::string_view bytes, std::string_view name) {
  const std::string called(name);
  if (!bytes.starts_with(kBookMagic))
    throw FileError(called + " is not a halma book" + (bytes.empty() ? ": it is empty" : ""));
  const std::string_view content = bytes.substr(0, bytes.size() - kChecksumBytes);
  Reader in(content, name);
  in.take(kBookMagic.size());
  if (const std::uint64_t format = in.number(kAny); format > kBookFormat) {
    throw FileError(called + " is in book format " + std::to_string(format) +
                    ", but this release of halma reads format " + std::to_string(kBookFormat) +
                    "; upgrade halma to use it");
  }
  if (!bytes.ends_with(fnv_checksum(content))) in.fail("it is cut short or changed, and does not match its checksum");

  Graph graph = empty_graph(in.take(in.number(kAny)), called);
  graph.growth.nodes = in.number(kAny);
  graph.growth.weight = static_cast<int>(in.number(kMaxWeight));
  for (std::uint64_t* count : {&graph.searches, &graph.nodes, &graph.games}) *count = in.number(kAny / 2);
  for (std::uint64_t left = in.number(kAny); left > 0; --left) {
    std::uint64_t key = 0;
    for (int i = 0; i < kKeyBytes; ++i) key |= in.byte() << 8 * i;
    if (!graph.by_key.empty() && key <= graph.by_key.rbegin()->first) in.fail("its positions are out of order");
    std::vector<Edge>& edges = graph.by_key.emplace_hint(graph.by_key.end(), key, Node{})->second.edges;
    for (std::uint64_t moves = in.number(kMaxMoves); moves > 0; --moves)
      edges.push_back(read_edge(in, graph.rules->geometry()));
  }
  if (!in.is_at_end()) in.fail("it goes on after its last position");
  graph.back_up();
  return graph;
}

}  // namespace halma::book
