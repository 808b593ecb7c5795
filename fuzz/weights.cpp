// The input is a weights file. It is read as it is, and again with its checksum made right.
#include "eval/network.hpp"
#include "oracles.hpp"

namespace halma::fuzz {
namespace {

using eval::Network;

// The last eight bytes are the FNV-1a of the rest.
std::string resealed(std::string_view file) {
  std::string bytes(file.substr(0, file.size() - std::min<std::size_t>(file.size(), 8)));
  std::uint64_t sum = 0xCBF29CE484222325;
  for (const unsigned char byte : bytes) sum = (sum ^ byte) * 0x100000001B3;
  return bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

void check_weights(const std::string& file) {
  const auto network = unless_refused<FileError>([&] { return Network::read(file); });
  if (!network) return;
  const std::string written = network->write();
  require(written == resealed(written), "this target knows the checksum");
  const Network again = Network::read(written);
  require(again.options == network->options && again.is_general == network->is_general &&
              Network::read(again.write()).rows == again.rows,
          "weights read back");
  check_search(Game(Variant{{}, network->options}.canonical_text()), {.weights = file});
}

}  // namespace

void test(std::string_view input) {
  check_weights(std::string(input));
  if (const std::string mended = resealed(input); mended != input) check_weights(mended);
}

}  // namespace halma::fuzz
