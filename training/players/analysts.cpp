#include "training/players/analysts.hpp"

#include <algorithm>
#include <numeric>

#include "core/notation.hpp"
#include "core/records/json_record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "nn/inference/ownership.hpp"

namespace orbital {
namespace {

Json proven_json(std::optional<int> proven) {
  return proven ? Json(outcome_name(*proven)) : Json();
}

/// The top row comes first, as in a position's text.
Json ownership_json(const State& state, const std::vector<float>& owners) {
  const Layout& layout = state.game().layout();
  Json rows = Json::array();
  for (int row = layout.rows - 1; row >= 0; --row) {
    rows.push_back(Json::array());
    for (const float owner : std::span(owners).subspan(row * layout.columns, layout.columns))
      rows.back().push_back(std::round(1000.0 * owner) / 1000 + 0.0);
  }
  return rows;
}

Json branch_json(State& state, const Branch& branch) {
  Json children = Json::object();
  for (const Branch& child : branch.children) {
    // A graph's lines may go on where repetition or the turn limit ends them.
    if (!state.legal_actions().contains(child.action)) continue;
    const std::string name = state.step_name(child.action);
    state.play(child.action);
    children[name] = branch_json(state, child);
    state.undo();
  }
  return {{"visits", branch.visits},
          {"prior", json_number(branch.prior)},
          {"wdl", wdl_json(branch.wdl)},
          {"proven", proven_json(branch.proven)},
          {"children", std::move(children)}};
}

}  // namespace

AnalystFactory analyst_factory(const PlayerSpec& spec, const Game& game, const Resources& resources,
                               std::uint64_t seed, const AnalysisOptions& options) {
  if ((options.lines > 1 || !options.only.empty()) && !spec.is<TreeSearch>()) {
    throw InputError(quote(spec.name) +
                     " cannot search several lines, or only some steps; name a model or mcts");
  }
  if (options.tree_depth > 0 && !spec.is<TreeSearch>())
    throw InputError(quote(spec.name) + " has no tree to show; name a model or mcts");
  if (const auto* perfect = spec.as<PerfectPlay>()) {
    return [play = *perfect, &game, bytes = resources.memory_each(),
            seed](int /*threads*/) -> Analyst {
      return [solver = std::shared_ptr<Solver>(play.solver(game, bytes)),
              seed](const State& state) { return exact_analysis(*solver, state, Random(seed)); };
    };
  }
  if (!spec.is<TreeSearch>()) {
    return [create = player_factory(spec, game, resources), seed](int /*threads*/) -> Analyst {
      return [player = std::shared_ptr<Player>(create()), seed](const State& state) {
        player->new_game(seed);
        return choice_analysis(*player, state);
      };
    };
  }
  SearchSetup setup = search_setup(spec, game, resources);
  if (setup.temperature > 0) warn("temperature= has no effect on an analysis");
  setup.settings.exhaustive = true;
  return [setup, seed, options, model = spec.model()](int threads) -> Analyst {
    return
        [searcher = std::make_shared<Searcher>(setup, threads), limits = setup.limits, seed,
         options, ownership = model ? network_ownership(*model) : Ownership()](const State& state) {
          searcher->new_game(seed);
          Analysis analysis = analyse(*searcher, state, limits, options);
          if (ownership) analysis.ownership = ownership(state);
          return analysis;
        };
  };
}

void set_limits(PlayerSpec& spec, std::optional<std::int64_t> simulations,
                std::optional<std::int64_t> milliseconds) {
  if (!simulations && !milliseconds) return;
  if (!spec.is<TreeSearch>() || (simulations == 0 && spec.is<Rollouts>())) {
    throw InputError(fmt::format("{} cannot take {}: that needs a model, or mcts with at least 1",
                                 quote(spec.name),
                                 simulations ? fmt::format("--sims {}", *simulations)
                                             : fmt::format("--ms {}", *milliseconds)));
  }
  if (milliseconds) spec.search().milliseconds = milliseconds;
  spec.search().simulations = simulations;
}

std::string outcome_name(int outcome) { return std::array{"loss", "draw", "win"}[outcome + 1]; }

Json analysis_json(const State& state, const Analysis& analysis) {
  const auto if_known = [&](Json value) { return analysis.has_values ? std::move(value) : Json(); };
  Json steps = Json::array();
  for (const StepAnalysis& step : analysis.steps) {
    steps.push_back({{"step", state.step_name(step.action)},
                     {"visits", step.visits},
                     {"prior", if_known(json_number(step.prior))},
                     {"wdl", if_known(wdl_json(step.wdl))},
                     {"proven", proven_json(step.proven)},
                     {"steps_to_end", step.steps_to_end > 0 ? Json(step.steps_to_end) : Json()},
                     {"few_visits", step.has_few_visits},
                     {"pv", line_names(state, step.line)}});
    if (step.margin) steps.back()["margin"] = *step.margin;
  }
  Json json{{"game", state.game().name()},
            {"position", state.text()},
            {"to_move", name_of(state.to_move())},
            {"best", steps.empty() || state.is_chance() ? Json() : steps[0]["step"]},
            {"wdl", if_known(wdl_json(analysis.wdl))},
            {"proven", proven_json(analysis.proven)},
            {"simulations", analysis.simulations},
            {"out_of_memory", analysis.out_of_memory},
            {"prunings", analysis.prunings},
            {"steps", steps}};
  if (state.is_chance()) json["chances"] = chances_json(state);
  if (!analysis.ownership.empty()) json["ownership"] = ownership_json(state, analysis.ownership);
  if (analysis.margin) json["margin"] = *analysis.margin;
  if (State scratch = state; analysis.tree) json["tree"] = branch_json(scratch, *analysis.tree);
  return json;
}

std::vector<std::size_t> worst_steps(const std::vector<StepReview>& reviews) {
  constexpr std::size_t kMost = 3;
  std::vector<std::size_t> numbers(reviews.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  std::erase_if(numbers, [&](std::size_t number) { return reviews[number - 1].mark().empty(); });
  std::ranges::stable_sort(numbers, std::greater(),
                           [&](std::size_t number) { return reviews[number - 1].loss(); });
  numbers.resize(std::min(numbers.size(), kMost));
  return numbers;
}

std::pair<float, float> luck_and_loss(const std::vector<StepReview>& reviews, Side side) {
  std::pair<float, float> sums;
  for (const StepReview& review : reviews) {
    if (review.mover == side) sums = {sums.first + review.luck(), sums.second + review.loss()};
  }
  return sums;
}

Json review_json(State game, const std::vector<StepReview>& reviews) {
  Json steps = Json::array();
  game.rewind(0);
  for (const StepReview& review : reviews) {
    steps.push_back({{"number", game.steps() + 1},
                     {"side", name_of(review.mover)},
                     {"step", game.step_name(review.played)},
                     {"best", review.is_chance ? Json() : Json(game.step_name(review.best))},
                     {"wdl_best", wdl_json(review.before)},
                     {"wdl", wdl_json(review.after)},
                     {"loss", json_number(review.loss())},
                     {"mark", review.mark()},
                     {"out_of_memory", review.out_of_memory}});
    if (review.is_chance) steps.back()["luck"] = json_number(review.luck());
    game.play(review.played);
  }
  Json json{{"review", steps},
            {"worst", worst_steps(reviews)},
            {"out_of_memory", std::ranges::any_of(reviews, &StepReview::out_of_memory)}};
  for (const Side side : {Side::White, Side::Black}) {
    if (!game.game().has_chance()) break;
    const auto [luck, loss] = luck_and_loss(reviews, side);
    json["totals"][name_of(side)] = {{"luck", json_number(luck)}, {"loss", json_number(loss)}};
  }
  return json;
}

}  // namespace orbital
