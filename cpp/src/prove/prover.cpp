#include "prove/prover.hpp"

#include <algorithm>

#include "halma/error.hpp"
#include "prove/format.hpp"
#include "support/workers.hpp"

namespace halma::prove {
namespace {

constexpr FileKind kCheckpointFile{"HALMAPCK", 1, "checkpoint", "prove"};
// The questions' numbers and the root's key follow these.
enum CheckpointField : std::uint8_t { kNodes, kMilliseconds, kCheckpointFields };

// A threshold moves by this at first, and then four times as far each time. After the last step it is gone.
constexpr int kFirstStep = 10;
constexpr int kLastStep = 160;
// Within this of even, the search expects a draw.
constexpr int kDrawish = 15;

// The threads' stacks get a quarter of the memory, up to a gigabyte.
std::uint64_t stack_bytes(const ProveOptions& options) {
  return static_cast<std::uint64_t>(std::min(options.memory_mb, 4096)) << 18;
}

std::uint64_t popularity_bytes(const ProveOptions& options) { return stack_bytes(options) / 256; }

}  // namespace

Prover::Prover(const Game& game, const eval::Tables& tables, const ProveOptions& options)
    : root_(game.position()),
      keys_(game.rules()),
      facts_(keys_,
             (static_cast<std::uint64_t>(options.memory_mb) << 20) - stack_bytes(options) - popularity_bytes(options)),
      popularity_(popularity_bytes(options)) {
  for (int thread = 0; thread < options.threads; ++thread)
    searches_.emplace_back(game, tables, Search::Shared{keys_, facts_, popularity_},
                           stack_bytes(options) / options.threads);
  eval::Evaluator evaluator(tables, game.position());
  for (const Seat seat : {0, 1}) {
    const int lead = evaluator.lead(root_, seat);
    questions_[seat] = {{seat, lead - kFirstStep, lead + kFirstStep}, lead, kFirstStep, kFirstStep};
  }
}

void Prover::Question::learn(int answer) {
  value = answer;
  if (answer >= round.high) {
    round.high = high_step > kLastStep ? kDecided + 1 : std::min(answer + high_step, kDecided + 1);
    high_step = 4 * std::min(high_step, kLastStep);
  } else {
    round.low = low_step > kLastStep ? kGivenUp : std::max(answer - low_step, kGivenUp);
    low_step = 4 * std::min(low_step, kLastStep);
  }
}

std::optional<Seat> Prover::next_question() const {
  const Seat seat = questions_[1].value > questions_[0].value ? 1 : 0;
  return questions_[seat].value > kGivenUp ? std::optional(seat) : std::nullopt;
}

std::optional<Verdict> Prover::verdict() const {
  for (const Seat seat : {0, 1}) {
    if (const int value = questions_[seat].value; is_win(value))
      return Verdict{seat == root_.turn() ? Result::kWin : Result::kLoss, kWin - value};
  }
  if (questions_[0].value == kHeld && questions_[1].value == kHeld) return Verdict{};
  return {};
}

void Prover::advance(const std::function<bool()>& should_pause) {
  for (bool is_first = true; !is_done() && (!should_pause() || is_first); is_first = false) {
    if (!under_way_) {
      under_way_ = next_question();
      for (Search& search : searches_) search.begin(questions_[under_way_.value_or(0)].round);
    }
    if (facts_.is_crowded()) {
      is_full_ = !facts_.make_room({questions_[0].round, questions_[1].round}, [&] { should_pause(); });
      for (Search& search : searches_) search.find_slots_again();
      continue;
    }
    std::atomic<bool> stop = false;
    std::vector<std::optional<int>> answers(searches_.size());
    Workers workers(static_cast<int>(searches_.size()), stop, [&](int thread) {
      answers[thread] = searches_[thread].run(stop);
      stop = true;
    });
    workers.wait([&] { should_pause() ? void(stop = true) : void(); });
    if (const std::optional<int> answer = std::ranges::max(answers); answer && under_way_) {
      questions_[*under_way_].learn(*answer);
      under_way_.reset();
    }
  }
}

bool Prover::has_lacked_memory() const {
  return is_full_ || std::ranges::any_of(searches_, &Search::has_lacked_memory);
}

ProveProgress Prover::progress(ProveStage stage) const {
  ProveProgress progress{
      .stage = stage, .nodes = earlier_nodes_, .stored = facts_.size(), .memory = facts_.share_in_use()};
  for (const Search& search : searches_) progress.nodes += search.nodes();
  const int own = questions_[root_.turn()].value;
  const int opponents = questions_[1 - root_.turn()].value;
  if (std::max(own, opponents) > kDrawish) progress.likely = own > opponents ? Result::kWin : Result::kLoss;
  return progress;
}

std::vector<std::uint64_t> Prover::root_key() const {
  const Key key = keys_.of(root_, 0)[0];
  return {key.begin(), key.begin() + keys_.words()};
}

void Prover::save_checkpoint(const std::filesystem::path& path, double seconds, const Poll& poll) const {
  Words fields{progress(ProveStage::kSaving).nodes, static_cast<std::uint64_t>(1000 * seconds)};
  for (const Question& question : questions_)
    for (const int* number : Question::numbers(question)) fields.push_back(static_cast<std::uint16_t>(*number));
  for (const std::uint64_t word : root_key()) fields.push_back(word);
  write_block_file(path, kCheckpointFile, {root_.rules().text(), fields}, facts_.bytes(), [&](double) { poll(); });
}

double Prover::load_checkpoint(const std::filesystem::path& path, const Poll& poll) {
  const BlockFile file(path, kCheckpointFile);
  const Words& fields = file.header().fields;
  const std::size_t key_start = kCheckpointFields + 2 * Question::numbers(questions_[0]).size();
  if (file.rules() != root_.rules() || fields.size() < key_start ||
      !std::ranges::equal(std::span(fields).subspan(key_start), root_key()))
    throw FileError(path_text(path) + " is the checkpoint of another position; delete it, or choose another name");
  facts_.restore(file, poll);
  earlier_nodes_ = fields[kNodes];
  auto field = fields.begin() + kCheckpointFields;
  for (Question& question : questions_) {
    for (int* number : Question::numbers(question)) *number = static_cast<std::int16_t>(*field++);
    if (question.round.low >= question.round.high || std::min(question.low_step, question.high_step) < 1)
      file.fail_as_damaged("its header makes no sense");
    if (question.value == kGivenUp) question.value = 0;
  }
  return static_cast<double>(fields[kMilliseconds]) / 1000;
}

void Prover::write_proof(const std::filesystem::path& path, const Poll& poll) {
  const FactTable::ProofSlots slots = facts_.as_proof(poll);
  Words fields{slots.homes, facts_.size(), static_cast<std::uint64_t>(root_.move_number())};
  for (const std::uint64_t word : root_key()) fields.push_back(word);
  write_block_file(path, kProofFile, {root_.rules().text(), fields}, slots.bytes, [&](double) { poll(); });
}

}  // namespace halma::prove
