#include "ugi/settings.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <tuple>

#include "eval/network.hpp"
#include "eval/params.hpp"
#include "halma/book.hpp"
#include "support/files.hpp"
#include "ugi/words.hpp"

namespace halma::ugi {
namespace {

constexpr std::string_view kEmpty = "<empty>";  // UCI's word for no text
constexpr std::uint64_t kLargestWeights = 1 << 21;

struct Spin {
  std::string_view name;
  int Settings::* value;
  int low;
  int high;
};

constexpr std::array<Spin, 6> kSpins{{
    {"Threads", &Settings::threads, 1, kMaxThreads},
    {"Hash", &Settings::hash_mb, 1, kMaxHashMb},
    {"MultiPV", &Settings::lines, 1, kMaxMoves},
    {"Level", &Settings::level, 1, kMaxLevel},
    {"MoveOverhead", &Settings::overhead_ms, 0, 10'000},
    {"Variety", &Settings::variety, 0, kMaxVariety},
}};

// What follows the word "value", without the quotes in which a file manager copies a path.
std::string_view typed_value(std::string_view line) {
  constexpr std::string_view kValue = "value";
  constexpr std::string_view kSpace = " \t\r\n";
  std::string lowered(line);
  for (char& c : lowered) c = static_cast<char>(c | ('a' ^ 'A'));
  line.remove_prefix(lowered.find(kValue) + kValue.size());
  line = line.substr(line.find_first_not_of(kSpace));
  line = line.substr(0, line.find_last_not_of(kSpace) + 1);
  if (line.size() > 1 && line.starts_with('"') && line.ends_with('"')) line = line.substr(1, line.size() - 2);
  return line;
}

std::filesystem::path path_in(std::string_view line) { return utf8_path(typed_value(line)); }

std::string read_weights(const std::filesystem::path& path) {
  const InputFile file(path);
  std::string weights(std::min(file.size(), kLargestWeights), '\0');
  file.read(0, std::as_writable_bytes(std::span(weights)));
  try {
    eval::Network::read(weights);
  } catch (const FileError& error) {
    throw FileError(path_text(path) + ": " + error.what());
  }
  return weights;
}

}  // namespace

std::vector<std::string> Settings::option_lines() const {
  std::vector<std::string> options;
  const auto add = [&](std::string_view name, const std::string& type) {
    options.push_back("option name " + std::string(name) + " type " + type);
  };
  const auto add_spin = [&](std::string_view name, int value, int low, int high) {
    add(name, "spin default " + std::to_string(value) + " min " + std::to_string(low) + " max " + std::to_string(high));
  };
  for (const Spin& spin : kSpins) add_spin(spin.name, this->*spin.value, spin.low, spin.high);
  add("ShowExpectation", "check default false");
  add("Weights", learned ? "string default learned" : "string default classic");
  add("Table", "string default " + (table ? path_text(table->path()) : std::string(kEmpty)));
  add("Proof", "string default " + (proof_file ? path_text(proof_file->path()) : std::string(kEmpty)));
  add("Book", "string default " + std::string(kEmpty));
  for (const params::Option& param : params::options) add_spin(param.name, *param.value, param.low, param.high);
  return options;
}

void Settings::set(std::string_view name, std::string_view value, std::string_view line) {
  const auto plain_name = [](const auto& option) { return text::plain(option.name); };
  const bool is_empty = value.empty() || value == kEmpty;
  if (const auto spin = std::ranges::find(kSpins, name, plain_name); spin != kSpins.end()) {
    this->*spin->value = static_cast<int>(number(spin->name, value, spin->low, spin->high));
    is_overhead_chosen = is_overhead_chosen || spin->value == &Settings::overhead_ms;
  } else if (name == "showexpectation") {
    if (value != "true" && value != "false")
      throw ArgumentError("ShowExpectation takes true or false, not " + text::quote(value));
    shows_expectation = value == "true";
  } else if (name == "weights") {
    learned = value != "classic";
    weights = is_empty || value == "learned" || value == "classic" ? "" : read_weights(path_in(line));
  } else if (name == "table") {
    table = is_empty ? nullptr : std::make_shared<const Table>(path_in(line));
  } else if (name == "proof") {
    proof_file = is_empty ? nullptr : std::make_shared<const Proof>(path_in(line));
    proof = judge_of(proof_file);
  } else if (name == "book") {
    book = is_empty ? nullptr : std::make_shared<const Book>(Book::open(typed_value(line)));
  } else if (const auto param = std::ranges::find(params::options, name, plain_name); param != params::options.end()) {
    *param->value = static_cast<int>(number(param->name, value, param->low, param->high));
  } else {
    throw ArgumentError("unknown option " + text::quote(name) + "; ugi lists the options");
  }
}

bool Settings::has_same_engine(const Settings& other) const {
  const auto engine = [](const Settings& one) {
    return std::tie(one.threads, one.hash_mb, one.level, one.learned, one.weights, one.table, one.proof_file, one.book,
                    one.variety);
  };
  return engine(*this) == engine(other);
}

// The default is only a guess at the controller's delay, and would leave nothing of the short times of engine tests.
double Settings::usable_movetime(double seconds) const {
  return seconds - (is_overhead_chosen ? overhead() : std::min(overhead(), seconds / 10));
}

}  // namespace halma::ugi
