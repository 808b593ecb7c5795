// The input is a table's file. It is opened as it is, and again with its checksums made right.
#include <unistd.h>

#include <fstream>

#include "oracles.hpp"
#include "table/format.hpp"

namespace halma::fuzz {
namespace {

constexpr std::size_t kWord = 8;
constexpr std::size_t kBlock = 1024;
constexpr std::size_t kLargestPayload = 1 << 16;

// Nothing beyond the end.
std::string_view part(std::string_view bytes, std::size_t start, std::size_t size) {
  return bytes.substr(std::min(start, bytes.size()), size);
}

std::uint64_t word(std::string_view bytes, std::size_t index) {
  std::uint64_t value = 0;
  part(bytes, kWord * index, kWord).copy(reinterpret_cast<char*>(&value), kWord);
  return value;
}

// docs/solving.md gives the layout.
void write_resealed(const std::filesystem::path& path, std::string_view file) {
  FileHeader header{std::string(part(file, 5 * kWord, word(file, 3) % kBlock)), {}};
  std::size_t next = 5 + (header.variant.size() + kWord - 1) / kWord;
  for (std::uint64_t left = word(file, 4) % kBlock; left > 0; --left) header.fields.push_back(word(file, next++));
  std::vector<std::uint8_t> payload;
  for (std::size_t start = (next * kWord / kBlock + 1) * kBlock; start < file.size(); start += kBlock) {
    const std::string_view block = part(file, start, kBlock - kWord);
    payload.insert(payload.end(), block.begin(), block.end());
  }
  payload.resize(1 + (word(file, 2) - 1) % kLargestPayload);
  write_block_file(path, kTableFile, header, payload, [](double /*fraction*/) {});
}

void check_table(const std::filesystem::path& path) {
  const auto opened = unless_refused<FileError>([&] { return std::make_shared<const Table>(path); });
  if (!opened) return;
  const Table& table = **opened;
  const Counts counts = table.counts();
  // An entry stands for a position, and at most for its mirror image as well.
  require(std::max({counts.wins, counts.losses, counts.draws, counts.already_won}) <= 2 * kLargestPayload,
          "no count exceeds the number of positions");
  const Game game(table.rules().text());
  unless_refused<FileError>([&] {
    require(table.probe(game.position()).plies <= table.longest(), "no verdict is longer than the longest");
    require(std::ssize(table.judge_moves(game.position())) == game.position().count_legal_moves(),
            "every move has a verdict");
    check_search(game, {.table = *opened});
    table.verify(4, 0);
    return true;
  });
}

}  // namespace

void test(std::string_view input) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("halma-fuzz-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << input;
  check_table(path);
  write_resealed(path, input);
  check_table(path);
  std::filesystem::remove(path);
}

}  // namespace halma::fuzz
