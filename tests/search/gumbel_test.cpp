// The numbers here were worked out apart from the code, by the formulae of Danihelka et al. 2022.

#include <fmt/format.h>

#include "search/mcts/ranking.hpp"
#include "search/mcts/selection.hpp"
#include "search/players/searcher.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

WhiteWdl worth(float value) { return {(1 + value) / 2, 0, (1 - value) / 2}; }

Node& root_with(Tree& tree, const std::vector<float>& priors, Side mover = Side::White) {
  ActionList actions;
  while (actions.size() < std::ssize(priors)) actions.add(actions.size());
  tree.set_root(tree.add(mover, actions), actions);
  Node& root = tree.node(tree.root());
  for (std::size_t i = 0; i < priors.size(); ++i) root.edges()[i].prior = priors[i];
  return root;
}

/// The visits of 17 steps whose priors fall, and of which only `good` has a value above 0.
std::vector<int> halving_visits(int considered, int budget, int good = 0) {
  std::vector<float> priors(17);
  for (int i = 0; i < 17; ++i) priors[i] = static_cast<float>(17 - i) / 153;
  Tree tree(0);
  Node& root = root_with(tree, priors);
  const SearchSettings settings{.considered = considered};
  SequentialHalving halving;
  halving.begin(root, settings, budget, Random());
  std::vector<int> visits(17);
  for (int i = 0; i < budget; ++i) {
    const int edge = halving.select(root, settings);
    root.edges()[edge].visits = ++visits[edge];
    root.edges()[edge].estimate.wdl = worth(edge == good ? 0.5F : 0);
  }
  EXPECT_EQ(halving.winner(root, settings), good);
  return visits;
}

TEST(Gumbel, HalvingGivesEachRoundAnEqualPart) {
  // 64 / (4 rounds x 16, 8, 4 and 2 steps) is 1, 2, 4 and 8 visits each.
  EXPECT_THAT(halving_visits(16, 64),
              ElementsAre(15, 15, 7, 7, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1, 1, 1, 0));
  // What rounding leaves goes to later rounds: 200 / 4 / 16, 152 / 3 / 8, 104 / 2 / 4 and 52 / 2.
  EXPECT_THAT(halving_visits(16, 200),
              ElementsAre(48, 48, 22, 22, 9, 9, 9, 9, 3, 3, 3, 3, 3, 3, 3, 3, 0));
  // 5, 3 and 2 steps get 29 / 3 / 5, 24 / 2 / 3 and 12 / 2. Its value keeps the last one in.
  EXPECT_THAT(halving_visits(5, 29, 4),
              ElementsAre(11, 5, 1, 1, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
}

TEST(Gumbel, CompletedValuesGiveTheImprovedPolicy) {
  Tree tree(0);
  Node& node = root_with(tree, {0.4F, 0.3F, 0.2F, 0.1F}, Side::Black);
  node.evaluation = worth(0.1F);
  node.edges()[0].visits = 3;
  node.edges()[0].estimate.wdl = worth(-0.2F);
  node.edges()[1].visits = 1;
  node.edges()[1].estimate.wdl = worth(-0.5F);
  const SearchSettings settings{.value_scale = 0.1F};

  // For Black, v_mix = (-0.1 + 4 (0.4 x 0.2 + 0.3 x 0.5) / 0.7) / 5, and sigma(q) = 53 x 0.1 q.
  const QTransform sigma(node, settings);
  EXPECT_NEAR(sigma(node.edges()[0]), -0.227143, 1e-5);
  EXPECT_NEAR(sigma(node.edges()[1]), 1.362857, 1e-5);
  EXPECT_EQ(sigma(node.edges()[2]), 0);

  std::array<float, 4> policy{};
  improved_policy(node, settings, policy);
  EXPECT_THAT(policy, Pointwise(FloatNear(1e-5F), {0.177965F, 0.654523F, 0.111674F, 0.055837F}));
}

/// With k the sum of (place + 2) x column over the steps so far, the prior of column c + 1 is
/// (1 + (c + k) mod 4) / 10, and the mover's value is (7 k mod 11 - 5) / 10.
class FormulaEvaluator final : public Evaluator {
 public:
  void evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      int k = 0;
      for (int i = 0; i < query->state->steps(); ++i)
        k += (i + 2) * (query->state->action_at(i) % 4 + 1);
      for (int i = 0; i < query->legal.size(); ++i)
        query->priors[i] = static_cast<float>(1 + (query->legal[i] % 4 + k) % 4) / 10;
      query->wdl = for_mover(worth(static_cast<float>(7 * k % 11 - 5) / 10), Side::White);
    }
  }
};

void describe_tree(const Tree& tree, NodeId id, const std::string& path,
                   std::set<std::string>& lines) {
  const Node& node = tree.node(id);
  for (const Edge& edge : node.edges()) {
    if (edge.visits == 0) continue;
    const std::string columns = path + std::to_string(edge.action % 4 + 1);
    lines.insert(
        fmt::format("{} {} {}", columns, edge.visits, std::lround(1000 * edge.value(node.mover))));
    describe_tree(tree, edge.child, columns, lines);
  }
}

TEST(Gumbel, GrowsTheTreeOfThePapersAlgorithm) {
  Searcher searcher({[] { return std::make_unique<FormulaEvaluator>(); },
                     {.selection = Selection::Gumbel, .value_scale = 0.05F},
                     {16}});
  const State start = state_of("connect4:width=4,height=4");
  EXPECT_EQ(start.step_name(searcher.choose(start)), "4");

  // The columns played, the visits, and the mean value in thousandths for the one who played last.
  std::set<std::string> lines;
  describe_tree(searcher.search().tree(), searcher.search().tree().root(), "", lines);
  EXPECT_THAT(lines,
              ElementsAre("1 2 -100", "12 1 400", "2 2 -200", "24 1 300", "3 6 -33", "31 1 -300",
                          "32 2 100", "324 1 -400", "33 1 -100", "34 1 0", "4 6 200", "42 1 -500",
                          "43 1 -400", "44 3 33", "443 1 100", "444 1 -500"));
  EXPECT_THAT(search_policy(searcher.search().root(), searcher.search().settings()),
              Pointwise(FloatNear(1e-5F), {0.064966F, 0.098200F, 0.234895F, 0.601939F}));
}

}  // namespace
}  // namespace orbital
