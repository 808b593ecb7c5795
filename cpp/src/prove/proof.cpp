#include <algorithm>
#include <atomic>
#include <tuple>

#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "halma/prove.hpp"
#include "prove/checker.hpp"
#include "prove/format.hpp"
#include "support/large_buffer.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"
#include "table/format.hpp"

namespace halma {
namespace {

using namespace prove;

constexpr std::uint64_t kWord = sizeof(std::uint64_t);
constexpr race::LostRace::Budget kRaceBudget{50'000, 500};

Rules two_player_rules_in(const BlockFile& file) {
  Rules rules = file.rules();
  if (rules.players() != 2) file.fail_as_damaged("its header makes no sense");
  return rules;
}

Position root_in(const BlockFile& file, const Rules& rules, const Keys& keys) {
  const Words& fields = file.header().fields;
  const std::uint64_t slot_size = kWord * (keys.words() + 1);
  if (std::ssize(fields) != kProofFields + keys.words() || file.payload_size() % slot_size != 0 ||
      fields[kHomeSlots] - 1 >= std::min(file.payload_size() / slot_size, Keys::kMostHomeSlots) ||
      fields[kRootMoveNumber] - 1 >= kMaxMoveNumber)
    file.fail_as_damaged("its header makes no sense");
  Key key{};
  std::copy(fields.begin() + kProofFields, fields.end(), key.begin());
  try {
    const Position root = keys.position(key);
    return {rules, root.armies(), root.turn(), static_cast<int>(fields[kRootMoveNumber])};
  } catch (const FenError&) {
    file.fail_as_damaged("its header makes no sense");
  }
}

Options options_that_matter(const Options& options) {
  return options.vacate != 0 || options.count_at_limit || options.equal_moves ? options : essential_options(options);
}

int merit(Bounds bounds) { return Verdict{bounds.least, bounds.plies}.merit(); }

}  // namespace

struct Proof::Contents {
  explicit Contents(const std::filesystem::path& path)
      : file(path, kProofFile), rules(two_player_rules_in(file)), keys(rules), root(root_in(file, rules, keys)) {}

  std::uint64_t claim(const Position& position, Seat attacker) const {
    const Key key = keys.key_of(position, attacker);
    return look_up(keys, key, keys.home_slot(key, file.header().fields[kHomeSlots]), file.payload_size() / kWord,
                   [&](std::uint64_t index) { return file.word(index); });
  }

  // The file has only the positions in which the losing side is to move, so the others take a look ahead.
  Bounds bounds(const Position& position, int lookahead, race::LostRace& lost_race) const {
    const Seat seat = position.turn();
    if (const std::optional<Result> result = final_result(position, seat)) return {*result, *result};
    const auto stored = static_cast<int>(std::min(claim(position, 1 - seat), kCannotWin));
    if (stored != 0) return {Result::kLoss, Result::kLoss, stored};
    if (const std::optional<int> plies = lookahead > 0 ? lost_race.plies(position) : std::nullopt)
      return {Result::kLoss, Result::kLoss, *plies};
    const Result most = claim(position, seat) != 0 ? Result::kDraw : Result::kWin;
    if (lookahead == 0) return {Result::kLoss, most};
    Bounds best{Result::kLoss, Result::kLoss};
    for (const auto& [move, after] : moves(position, lookahead - 1, lost_race)) {
      best.most = std::max(best.most, std::min(after.most, most));
      if (merit(after) > merit(best)) best.least = after.least, best.plies = after.plies;
    }
    return best;
  }

  std::vector<BoundedMove> moves(const Position& position, int lookahead, race::LostRace& lost_race) const {
    std::vector<BoundedMove> judged;
    for (const Move move : position.legal_moves()) {
      Position next = position;
      next.play(move);
      Bounds after = bounds(next, lookahead, lost_race).before_move();
      if (after.least == Result::kWin && may_repeat(position, move) && !final_result(next, 0))
        after.least = Result::kDraw;
      judged.push_back({move, after});
    }
    return judged;
  }

  BlockFile file;
  Rules rules;
  Keys keys;
  Position root;
};

Proof::Proof(const std::filesystem::path& path) : contents_(std::make_unique<const Contents>(path)) {}

Proof::~Proof() = default;

const std::filesystem::path& Proof::path() const { return contents_->file.path(); }

const Position& Proof::root() const { return contents_->root; }

std::uint64_t Proof::positions() const { return contents_->file.header().fields[kPositions]; }

void Proof::require_fit(const Rules& rules) const {
  if (options_that_matter(rules.options()) != options_that_matter(contents_->rules.options()))
    throw ArgumentError(path_text(path()) + " is a proof for " + contents_->rules.text() + ", not for " + rules.text());
}

Bounds Proof::probe(const Position& position) const {
  require_fit(position.rules());
  race::LostRace lost_race(contents_->rules, kRaceBudget);
  return contents_->bounds(position, 2, lost_race);
}

std::vector<BoundedMove> Proof::judge_moves(const Position& position) const {
  require_fit(position.rules());
  race::LostRace lost_race(contents_->rules, kRaceBudget);
  if (final_result(position, 0)) return {};
  std::vector<BoundedMove> judged = contents_->moves(position, 1, lost_race);
  std::ranges::sort(judged, {}, [&](const BoundedMove& one) {
    const Geometry& geometry = position.rules().geometry();
    const bool is_lost = one.bounds.most == Result::kLoss;
    return std::tuple(is_lost, one.bounds.least == Result::kLoss && !is_lost, -merit(one.bounds),
                      geometry.index(one.move.from), geometry.index(one.move.to));
  });
  return judged;
}

Verdict Proof::check(int threads, const std::function<void(double)>& on_fraction) const {
  require_range("threads", threads, 1, kMaxThreads);
  const BlockFile& file = contents_->file;
  const auto report = [&](double fraction) { on_fraction ? on_fraction(fraction) : void(); };
  const LargeBuffer memory(file.payload_size());
  memory.will_fill(file.payload_size());
  file.read_all(memory.bytes(), [&](double /*fraction*/) { report(0); });

  constexpr std::uint64_t kSlotsAtOnce = 64;
  const std::uint64_t slots = file.payload_size() / kWord / (contents_->keys.words() + 1);
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> stop = false;
  struct Stopped : std::exception {};
  const Poll give_up = [&] { stop ? throw Stopped{} : void(); };
  Workers workers(threads, stop, [&](int /*index*/) {
    Checker checker(contents_->rules, memory.as<std::uint64_t>(), file.header().fields[kHomeSlots], give_up);
    try {
      for (std::uint64_t first = 0; !stop && (first = next.fetch_add(kSlotsAtOnce)) < slots;)
        for (std::uint64_t slot = first; slot < std::min(first + kSlotsAtOnce, slots); ++slot) checker.check_slot(slot);
    } catch (const FenError& fault) {
      throw FileError("the proof " + path_text(path()) + " does not hold: " + fault.what());
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): whoever has set `stop` has the reason
    }
  });
  workers.wait([&] { report(static_cast<double>(std::min(next.load(), slots)) / static_cast<double>(slots)); });
  const std::optional<Verdict> verdict = probe(root()).verdict();
  if (!verdict)
    throw FileError("the proof " + path_text(path()) + " does not hold: it leaves " + fen(root()) + " open");
  return *verdict;
}

}  // namespace halma
