#include "training/arena/suite.hpp"

#include <algorithm>

#include "core/position_line.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/parallel.hpp"
#include "core/support/shipped.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

SuitePosition read_position(const std::string& text, const Game* fallback) {
  const Json line = parse_json_line(text);
  expect_version(line, "suite", kSuiteVersion);
  const State state = read_state(line, fallback);
  expect_decision(state);
  const Json* outcomes = find_field(line, "outcomes");
  if (outcomes == nullptr || !outcomes->is_object()) {
    throw InputError(R"(a suite's line needs "outcomes": {STEP: 1, 0 or -1})");
  }
  SuitePosition position{&state.game(), Opening::of(state), {}};
  for (const auto& [step, outcome] : outcomes->items()) {
    const std::string written =
        outcome.is_string() ? outcome.get<std::string>() : json_line(outcome);
    const std::string what = "the outcome of " + quote(step);
    const double value = state.game().has_chance()
                             ? read_number(what, written, -1, 1)
                             : static_cast<double>(read_integer(what, written, -1, 1));
    if (!position.outcomes.emplace(parse_step(state, step), value).second) {
      throw InputError("step " + quote(step) + " has two outcomes");
    }
  }
  for (const Action action : state.legal_actions()) {
    if (!position.outcomes.contains(action)) {
      throw InputError("legal step " + state.step_name(action) + " has no outcome");
    }
  }
  return position;
}

}  // namespace

double SuitePosition::best_outcome() const {
  double best = -1;
  for (const auto& [action, outcome] : outcomes) best = std::max(best, outcome);
  return best;
}

Suite read_suite(const std::string& file, const Game* fallback) {
  Suite suite;
  for_each_line(
      file, [&](const std::string& line) { suite.push_back(read_position(line, fallback)); },
      InputEncoding::current());
  if (suite.empty()) throw InputError(quote(file) + " holds no position");
  return suite;
}

Suite read_suite_of(const Game& game, const std::string& file) {
  Suite suite = read_suite(file, &game);
  for (const SuitePosition& position : suite) {
    if (position.game != &game)
      throw InputError("the suite is of " + position.game->name() + ", not " + game.name());
  }
  return suite;
}

std::optional<Suite> shipped_suite(const Game& game) {
  const auto text = shipped_file("suites/" + game.name() + ".jsonl");
  if (!text) return std::nullopt;
  Suite suite;
  for (const std::string& line : split(trim(*text), '\n'))
    suite.push_back(read_position(line, &game));
  return suite;
}

SuiteScore score_suite(const Suite& suite, const std::function<PlayerFactory(const Game&)>& players,
                       std::uint64_t seed, int threads, const std::function<void()>& on_position) {
  std::map<const Game*, PlayerFactory> factories;
  for (const SuitePosition& position : suite) {
    if (!factories.contains(position.game)) factories[position.game] = players(*position.game);
  }
  std::vector<std::map<const Game*, std::unique_ptr<Player>>> seated(threads);
  std::vector<Action> chosen(suite.size());
  run_jobs(std::ssize(suite), threads, [&](std::int64_t index, int worker) {
    const SuitePosition& position = suite[index];
    std::unique_ptr<Player>& player = seated[worker][position.game];
    if (!player) player = factories.at(position.game)();
    player->new_game(derive_seed(seed, index));
    chosen[index] = player->choose(position.opening.state(*position.game));
    on_position();
  });

  SuiteScore score{std::ssize(suite), {}};
  for (std::size_t i = 0; i < suite.size(); ++i) {
    const SuiteError error{i, chosen[i], suite[i].best_outcome(), suite[i].outcomes.at(chosen[i])};
    if (suite[i].is_error(chosen[i])) score.errors.push_back(error);
    score.mean_loss += suite[i].loss(chosen[i]) / static_cast<double>(suite.size());
  }
  std::ranges::stable_sort(score.errors, {}, [](const SuiteError& error) {
    return error.chosen_outcome - error.best_outcome;
  });
  return score;
}

}  // namespace orbital
