// Writes the proof of a draw, for the checker: a defence for each side.
#pragma once

#include <iostream>

#include "defence.hpp"
#include "prove/format.hpp"
#include "support/large_buffer.hpp"
#include "support/workers.hpp"

namespace halma::sweep {

// Each layer's claims are kept in a file beside the proof until that is written, so that a run can go on from them.
class DrawProof {
 public:
  DrawProof(const Referee& referee, const Position& root, std::filesystem::path path)
      : referee_(referee), root_(root), path_(std::move(path)), folder_(path_.string() + ".layers") {
    if (root.is_over() || referee.can_win(root, 0) || referee.can_win(root, 1))
      throw std::invalid_argument("that position is no draw");
  }

  void write(int threads) const {
    std::filesystem::create_directories(folder_);
    std::atomic<Seat> next = 0;
    std::atomic<std::uint64_t> claims = 1;
    std::atomic<bool> stop = false;
    Workers(std::min(threads, 2), stop, [&](int /*thread*/) {
      for (Seat attacker = 0; (attacker = next++) < 2;) claims += defend(attacker);
    }).wait({});
    gather(claims);
    std::filesystem::remove_all(folder_);
  }

 private:
  int layers() const { return referee_.armies.groups.front().progress; }

  std::filesystem::path layer_path(Seat attacker, int layer) const {
    return folder_ / (std::to_string(root_.key()) + "-" + seat_letter(attacker) + std::to_string(layer));
  }

  static std::vector<Pair> read_layer(const std::filesystem::path& path) {
    std::vector<Pair> claims(std::filesystem::file_size(path) / sizeof(Pair));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(claims.data()), std::ssize(std::as_bytes(std::span(claims))));
    return claims;
  }

  std::uint64_t defend(Seat attacker) const {
    Defence defence(referee_);
    const Pair start = referee_.pair_of(root_, attacker);
    root_.turn() == attacker ? defence.add_claim(start) : defence.add_question(start);
    std::uint64_t count = 0;
    for (int layer = 0; layer < layers(); ++layer) {
      const std::filesystem::path path = layer_path(attacker, layer);
      const bool is_known = std::filesystem::exists(path);
      const std::vector<Pair> claims = is_known ? read_layer(path) : defence.answer_layer(layer);
      if (is_known) {
        for (const Pair claim : claims) defence.add_claim(claim);
      } else {
        replace_file(path, std::as_bytes(std::span(claims)));
      }
      defence.close_layer(layer);
      count += claims.size();
      if (count == 0) continue;
      std::cerr << std::string("against ") + seat_letter(attacker) + ": " + std::to_string(count) +
                       " claims up to layer " + std::to_string(layer) + " of " + std::to_string(layers() - 1) + "\n";
    }
    return count;
  }

  void gather(std::uint64_t count) const {
    constexpr std::uint64_t kSpareSlots = 10'000;
    const prove::Keys keys(root_.rules());
    const std::uint64_t homes = count + count / 3 + 1;
    const LargeBuffer memory(16 * (homes + kSpareSlots));
    memory.will_fill(memory.bytes().size());
    const auto slots = memory.as<std::array<std::uint64_t, 2>>();
    std::uint64_t used = homes;
    std::uint64_t distinct = 0;
    const auto put = [&](const Position& position) {
      const prove::Key key = keys.key_of(position, position.turn());
      std::uint64_t slot = keys.home_slot(key, homes);
      while (slots[slot][0] != 0 && slots[slot][1] != key[0])
        if (++slot == slots.size()) throw std::runtime_error("the proof's table has overflowed");
      distinct += slots[slot][0] == 0 ? 1 : 0;
      slots[slot] = {prove::kCannotWin, key[0]};
      used = std::max(used, slot + 1);
    };
    put(root_);
    for (const Seat attacker : {0, 1})
      for (int layer = 0; layer < layers(); ++layer)
        for (const Pair claim : read_layer(layer_path(attacker, layer)))
          put(referee_.position(attacker, referee_.army(claim.attacker), referee_.army(claim.defender)));
    const Words fields{homes, distinct, static_cast<std::uint64_t>(root_.move_number()), keys.of(root_, 0)[0][0]};
    write_block_file(path_, prove::kProofFile, {root_.rules().text(), fields}, memory.bytes().first(16 * used),
                     [](double /*fraction*/) {});
  }

  const Referee& referee_;
  Position root_;
  std::filesystem::path path_;
  std::filesystem::path folder_;
};

}  // namespace halma::sweep
