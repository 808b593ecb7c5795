// The input is a weights file. It is read as it is, and again with its checksum made right.
#include "eval/network.hpp"
#include "oracles.hpp"

namespace halma::fuzz {
namespace {

using eval::Network;

void check_weights(const std::string& file) {
  const auto network = unless_refused<FileError>([&] { return Network::read(file); });
  if (!network) return;
  const std::string written = network->write();
  const Network again = Network::read(written);
  require(again.options == network->options && again.is_general == network->is_general &&
              Network::read(again.write()).rows == again.rows,
          "weights read back");
  check_search(Game(Variant{{}, network->options}.canonical_text()), {.weights = file});
}

}  // namespace

void test(std::string_view input) {
  check_weights(std::string(input));
  if (const std::string mended = with_right_checksum(input); mended != input) check_weights(mended);
}

}  // namespace halma::fuzz
