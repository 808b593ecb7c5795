// Writes the proof of a draw, for the checker: a defence for each side.
#pragma once

#include <iostream>

#include "clock.hpp"
#include "defence.hpp"
#include "prove/format.hpp"
#include "support/large_buffer.hpp"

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
    const Shelters shelters(referee_);
    std::uint64_t claims = 1;
    for (const Seat attacker : {1, 0}) claims += defend(attacker, shelters, threads);
    gather(claims);
    std::filesystem::remove_all(folder_);
  }

 private:
  int first_layer(Seat attacker) const { return referee_.progress(referee_.pair_of(root_, attacker).attacker); }
  int layers() const { return referee_.armies.groups.front().progress; }

  std::filesystem::path layer_path(Seat attacker, int layer) const {
    return folder_ / (std::to_string(root_.key()) + "-" + seat_letter(attacker) + std::to_string(layer));
  }

  static Claims read_layer(const std::filesystem::path& path) {
    Claims claims{std::vector<Id>(std::filesystem::file_size(path) / sizeof(Id))};
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(claims.words.data()), std::ssize(std::as_bytes(std::span(claims.words))));
    return claims;
  }

  std::uint64_t defend(Seat attacker, const Shelters& shelters, int threads) const {
    Defence defence(referee_, shelters);
    const Pair start = referee_.pair_of(root_, attacker);
    root_.turn() == attacker ? defence.add_claims(start.attacker, {&start.defender, 1}) : defence.add_question(start);
    const bool is_finished = std::filesystem::exists(layer_path(attacker, layers() - 1));
    std::uint64_t count = 0;
    for (int layer = first_layer(attacker); layer < layers(); ++layer) {
      const std::filesystem::path path = layer_path(attacker, layer);
      const bool is_known = std::filesystem::exists(path);
      const Claims claims = is_known ? read_layer(path) : defence.answer_layer(layer, threads);
      if (!is_known) replace_file(path, std::as_bytes(std::span(claims.words)));
      claims.for_each([&](Id army, std::span<const Id> defenders) {
        if (is_known && !is_finished) defence.add_claims(army, defenders);
        count += defenders.size();
      });
      if (!is_finished) defence.close_layer(layer);
      std::cerr << seconds() << " s: " << count << " claims against " << seat_letter(attacker) << ", up to layer "
                << layer << " of " << layers() - 1 << '\n';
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
    for (const Seat attacker : {0, 1}) {
      for (int layer = first_layer(attacker); layer < layers(); ++layer) {
        read_layer(layer_path(attacker, layer)).for_each([&](Id army, std::span<const Id> defenders) {
          for (const Id defender : defenders)
            put(referee_.position(attacker, referee_.army(army), referee_.army(defender)));
        });
      }
    }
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
