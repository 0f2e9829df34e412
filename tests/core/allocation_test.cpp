#include <cstdlib>

#include "core/support/random.hpp"
#include "tests/support/helpers.hpp"

namespace {
thread_local std::int64_t allocations = 0;
}

// A sanitizer brings its own operator new.
#ifndef __SANITIZE_ADDRESS__
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
#endif

namespace orbital {
namespace {

TEST(Allocation, NoneInLegalActionsPlayOrEncode) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "allocations are not counted under AddressSanitizer";
#endif
  for (const GameInfo& info : registered_games()) {
    for (const std::string& name : variants_of(info)) {
      const Game& game = find_game(name);
      const std::int64_t at_first = allocations;
      State state(game);
      ASSERT_GT(allocations, at_first) << "the library's allocations are not being counted";
      const auto play_games = [&] {
        Random random(1);
        ActionList legal;
        Encoding encoding;
        for (int round = 0; round < 25; ++round) {
          for (state.rewind(0); !state.finished(); state.play(random.pick(legal))) {
            state.legal_actions(legal);
            state.encode(encoding);
          }
        }
      };
      play_games();  // The history grows to the longest game.
      const std::int64_t before = allocations;
      play_games();
      EXPECT_EQ(allocations, before) << name;
    }
  }
}

}  // namespace
}  // namespace orbital
