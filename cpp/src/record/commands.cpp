#include "record/commands.hpp"

#include <algorithm>
#include <cmath>

#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "review/sides.hpp"
#include "support/text.hpp"

namespace halma::record {
namespace {

constexpr std::string_view kClock = "[%clk ";
constexpr std::string_view kReview = "[%review ";
constexpr std::int64_t kHundredths = 100;
constexpr std::int64_t kThousandths = 1000;
constexpr std::int64_t kLargestInt = 0x7FFFFFFF;

// What is not understood is no fault of the file, but text.
void understand(bool condition) {
  if (!condition) throw ArgumentError("not a command");
}

std::string padded(std::int64_t number, std::int64_t unit) { return std::to_string(unit + number % unit).substr(1); }

// `unit` is a power of ten, and stands for 1.
std::string decimal_text(std::int64_t number, std::int64_t unit) {
  return std::string(number < 0 ? "-" : "") + std::to_string(std::abs(number) / unit) + '.' +
         padded(std::abs(number), unit);
}

std::int64_t read_decimal(std::string_view word, std::int64_t unit, std::int64_t least, std::int64_t most) {
  const std::size_t point = std::min(word.find('.'), word.size());
  std::string fraction(word.substr(std::min(point + 1, word.size())));
  understand(point > 0 && std::ranges::all_of(fraction, text::is_digit));
  fraction.resize(padded(0, unit).size(), '0');
  const std::int64_t number = text::whole_number(std::string(word.substr(0, point)) + fraction).value_or(most + 1);
  understand(number >= least && number <= most);
  return number;
}

std::string clock_command(std::chrono::milliseconds left) {
  const std::int64_t seconds = left.count() / kThousandths;
  std::string fraction = '.' + padded(left.count(), kThousandths);
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return std::string(kClock) + std::to_string(seconds / 3600) + ':' + padded(seconds / 60 % 60, 100) + ':' +
         padded(seconds % 60, 100) + fraction + ']';
}

std::chrono::milliseconds read_clock(std::string_view value) {
  const std::vector<std::string_view> parts = text::split(text::trim(value), ':');
  understand(parts.size() == 3 && (std::string(parts[0]) += parts[1]).find('.') == std::string::npos);
  const std::int64_t minutes = 60 * read_decimal(parts[0], 1, 0, kLargestInt) + read_decimal(parts[1], 1, 0, 59);
  const std::int64_t left = 60 * kThousandths * minutes + read_decimal(parts[2], kThousandths, 0, 59'999);
  understand(static_cast<double>(left) <= kThousandths * kLongestClock);
  return std::chrono::milliseconds(left);
}

// As chess programs have it: for the first of two sides, and a proved end in moves. Other games give the mover's.
std::string eval_command(const Rules& rules, const ReviewedMove& found) {
  const int sign = count_sides(rules) == 2 && found.seat % 2 == 1 ? -1 : 1;
  const Score& score = found.played.score;
  if (!score.plies_to_end) return "[%eval " + decimal_text(std::int64_t{sign} * score.lead, kHundredths) + "] ";
  const std::int64_t plies = *score.plies_to_end;
  const std::int64_t moves = (std::abs(plies) - 2 + rules.players()) / rules.players();  // after this one
  return std::string("[%eval #") + (sign * plies < 0 ? "-" : "") + std::to_string(moves) + "] ";
}

std::string share_text(double share) { return decimal_text(std::llround(share * kShareUnits), kShareUnits); }

double read_share(std::string_view word) {
  return static_cast<double>(read_decimal(word, kShareUnits, 0, kShareUnits)) / kShareUnits;
}

int read_int(std::string_view word, std::int64_t unit, std::int64_t least = -kLargestInt - 1) {
  return static_cast<int>(read_decimal(word, unit, least, kLargestInt));
}

std::string score_text(const Score& score) {
  return decimal_text(score.lead, kHundredths) + ',' + share_text(score.expectation) +
         (score.plies_to_end ? ',' + std::to_string(*score.plies_to_end) : "");
}

Score read_score(std::string_view value) {
  const std::vector<std::string_view> parts = text::split(value, ',');
  understand(parts.size() == 2 || parts.size() == 3);
  Score score{read_int(parts[0], kHundredths), {}, read_share(parts[1])};
  if (parts.size() == 3) score.plies_to_end = read_int(parts[2], 1);
  understand(score.plies_to_end != 0);
  return score;
}

std::string review_command(const Geometry& geometry, const Annotation& annotation) {
  const auto& [found, added_mark, added_line] = annotation;
  const auto& [loss, cost, mark] = found.judgement;
  std::vector<std::string> line;
  line.reserve(kLongestLine);
  for (const Move move : found.best.pv) line.push_back(move_text(geometry, move));
  std::string command = std::string(kReview) + "score=" + score_text(found.played.score);
  if (score_text(found.best.score) != score_text(found.played.score))
    command += " best=" + score_text(found.best.score);
  if (found.best.pv != found.played.pv) command += " line=" + text::join(line, ",");
  if (loss > 0) command += " loss=" + decimal_text(loss, kHundredths);
  if (cost > 0) command += " cost=" + share_text(cost);
  if (mark) command.append(" mark=").append(mark_name(*mark));
  if (added_mark || added_line)
    command.append(" added=")
        .append(added_mark ? "mark" : "")
        .append(added_mark && added_line ? "," : "")
        .append(added_line ? "line" : "");
  return command + ']';
}

std::vector<Move> read_line(std::string_view value, Position position) {
  std::vector<Move> line;
  for (const std::string_view move : text::split(value, ',')) {
    understand(line.size() < kLongestLine && !position.is_over());
    position.play(line.emplace_back(parse_move(position, move)));
  }
  return line;
}

Annotation read_review(std::string_view value, const Position& before, Move played) {
  Annotation annotation{{before.turn(), before.move_number(), {{}, {played}}, {{}, {played}}, {}}};
  ReviewedMove& found = annotation.found;
  understand(value.starts_with("score="));
  for (const std::string_view field : text::words(value)) {
    const std::string_view key = field.substr(0, field.find('=') + 1);
    const std::string_view word = field.substr(key.size());
    if (key == "score=") {
      found.played.score = found.best.score = read_score(word);
    } else if (key == "best=") {
      found.best.score = read_score(word);
    } else if (key == "line=") {
      found.best.pv = read_line(word, before);
    } else if (key == "loss=") {
      found.judgement.loss = read_int(word, kHundredths, 0);
    } else if (key == "cost=") {
      found.judgement.cost = read_share(word);
    } else if (key == "mark=") {
      found.judgement.mark = parse_mark(word);
    } else {
      annotation.added_mark = word == "mark" || word == "mark,line";
      annotation.added_line = word == "line" || word == "mark,line";
      understand(key == "added=" && (annotation.added_mark || annotation.added_line));
    }
  }
  return annotation;
}

// Cuts out the first command that opens so, if `read` understands its value. `read` returns what may go with it.
template <typename Read>
bool take(std::string& comment, std::string_view opening, Read read) {
  std::size_t start = comment.find(opening);
  std::size_t end = comment.find(']', start);
  if (end == std::string::npos) return false;
  try {
    const std::string lead_in = read(std::string_view(comment).substr(0, end).substr(start + opening.size()));
    if (std::string_view(comment).substr(0, start).ends_with(lead_in)) start -= lead_in.size();
  } catch (const Error&) {
    return false;
  }
  if (comment[++end] == ' ' && (start == 0 || comment[start - 1] == ' ')) ++end;
  comment.erase(start, end - start);
  return true;
}

}  // namespace

std::optional<std::string> take_commands(std::string_view comment, const Position& before, Move played, Notes& notes) {
  std::string rest(comment);
  const bool had_review = !notes.annotation && take(rest, kReview, [&](std::string_view value) {
    notes.annotation = shared(read_review(value, before, played));
    return eval_command(before.rules(), notes.annotation->found);  // any other is the user's
  });
  const bool had_clock = !notes.clock && take(rest, kClock, [&](std::string_view value) {
    notes.clock = read_clock(value);
    return std::string();
  });
  if (!had_review && !had_clock) return rest;
  rest = std::string(text::trim(rest));
  return rest.empty() ? std::nullopt : std::optional(rest);
}

std::string shielded(std::string comment) {
  if (comment.find("[%") == std::string::npos) return comment;
  std::string result;
  for (std::string_view rest = comment; !rest.empty(); rest.remove_prefix(1))
    result += rest.starts_with(kClock) || rest.starts_with(kReview) ? "\\u005b" : rest.substr(0, 1);
  return result;
}

}  // namespace halma::record

std::string halma::commands_text(const GameTree& tree, GameTree::Node node) {
  using namespace record;
  const Notes& notes = tree.notes(node);
  std::vector<std::string> commands;
  if (const auto& annotation = notes.annotation)
    commands.push_back(eval_command(tree.rules(), annotation->found) +
                       review_command(tree.rules().geometry(), *annotation));
  if (notes.clock) commands.push_back(clock_command(*notes.clock));
  return text::join(commands, " ");
}
