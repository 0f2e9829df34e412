#include "training/arena/go_ending.hpp"

#include "core/notation.hpp"
#include "core/support/call.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {
namespace {

/// A point is settled if its owner's expected ownership is above this.
constexpr float kSettled = 0.5F;
constexpr float kSurelyAlive = 0.8F;
constexpr std::size_t kLargestSekiRegion = 2;
/// A board on which more than one cell in so many is neutral has not been played to its end.
constexpr int kCellsEachNeutral = 8;

float sign_of_owner(char owner) {
  if (owner == '.') return 0;
  return owner == 'b' ? 1 : -1;
}

/// Averages how surely each stone's point stays with its side, from -1 to 1.
float life_of(const Cells& cells, const std::string& stones, const std::vector<float>& for_black) {
  float sum = 0;
  for (const int cell : cells) sum += sign_of_owner(stones[cell]) * for_black[cell];
  return cells.empty() ? 1 : sum / static_cast<float>(cells.size());
}

Cells judged_dead(const State& state, const std::vector<float>& for_black) {
  const std::string stones = stones_of(state);
  Cells dead;
  for (Cells& chain : chains_of(state)) {
    if (life_of(chain, stones, for_black) < 0) dead.merge(chain);
  }
  return dead;
}

Ownership shipped_ownership(const Game& game) {
  // The model does not play here, so the warning about its board would mislead.
  Call quiet(Call::Warnings::Kept);
  const Call::Scope scope(&quiet);
  return network_ownership(*shipped_model(game)->load(game).model());
}

}  // namespace

GoEnding::GoEnding(const Game& game, const PlayerSpec& player)
    : ownership_(player.model() ? network_ownership(*player.model()) : Ownership()) {
  if (!ownership_) ownership_ = shipped_ownership(game);
}

std::vector<float> GoEnding::owners(const State& state) const {
  const int size = state.game().layout().rows;
  std::vector<float> for_black(state.game().layout().cells());
  for (const Side mover : {Side::White, Side::Black}) {
    const std::vector<float> for_mover =
        ownership_({state.game(), PositionText{state.position_text().rows, mover, "play"}.str()});
    for (int point = 0; point < size * size; ++point)
      for_black[(size - 1 - point / size) * size + point % size] -=
          signed_for(mover, for_mover[point]) / 2;
  }
  return for_black;
}

// People pass when no large region is neutral. One that seems so is a side's area, with stones of
// the other side in it that the network has taken to be alive.
Cells GoEnding::dead_stones(const State& state) const {
  const std::vector<float> for_black = owners(state);
  const Cells judged = judged_dead(state, for_black);
  Cells dead = judged;
  for (const Cells& region : regions_of(without_stones(state, judged), ".")) {
    const State board = without_stones(state, dead);
    if (region.size() <= kLargestSekiRegion || area_owners(board)[*region.begin()] != '.') continue;
    const std::string stones = stones_of(board);
    Cells weakest;
    float least_life = kSurelyAlive;
    for (const char* passable : {".w", ".b"}) {
      Cells inside = region_at(board, *region.begin(), passable);
      std::erase_if(inside, [&](int cell) { return stones[cell] == '.'; });
      if (const float life = life_of(inside, stones, for_black); life < least_life) {
        least_life = life;
        weakest = std::move(inside);
      }
    }
    dead.merge(weakest);
  }
  const std::string areas = area_owners(without_stones(state, dead));
  const bool is_settled = std::ranges::count(areas, '.') * kCellsEachNeutral <= std::ssize(areas);
  return is_settled ? dead : judged;
}

Action GoEnding::reply_to_pass(const State& state, const Choose& choose) const {
  const std::vector<float> for_black = owners(state);
  const Cells dead = judged_dead(state, for_black);
  const State counted = without_stones(state, dead);
  const std::string areas = area_owners(counted);
  const Action pass = parse_step(state, "pass");
  std::set<Action> open;
  for (const Action action : state.legal_actions()) {
    const int size = state.game().layout().rows;
    const int cell = (size - 1 - action / size) * size + action % size;
    if (action != pass && sign_of_owner(areas[cell]) * for_black[cell] < kSettled)
      open.insert(action);
  }
  if (open.empty()) return pass;
  // Without the dead stones, the rules count as people would.
  if (const Action step = choose(without_stones(state, dead, "play")); open.contains(step))
    return step;
  if (counted.result()->winner == state.to_move()) return pass;
  const Action step = choose(without_stones(state, dead, "passed"));
  return open.contains(step) ? step : pass;
}

bool follows_pass(const State& state) {
  return !state.finished() && is_go(state.game()) && state.position_text().phase == "passed";
}

}  // namespace orbital
