#include "training/arena/ratings.hpp"

#include <numbers>

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace orbital {
namespace {

constexpr double kEloPerLogit = 400 / std::numbers::ln10;
/// As a prior, any two who met get imagined pairs of games: both lost, both drawn and both won.
/// They keep a perfect score's rating finite, and the interval of all draws open.
constexpr std::array kImaginedPairs{0.25, 0.125, 0.25};

/// Models a game with the draws of Davidson 1970, "On extending the Bradley-Terry model": the mean
/// score is logistic in White's lead, and draws^2 = drawishness^2 x wins x losses. The two
/// parameters are orthogonal, so each has its own score and information.
class GameModel {
 public:
  GameModel(double lead, double drawishness)
      : mean_(1 / (1 + std::exp(-std::clamp(lead, -15.0, 15.0)))) {
    spread_ = mean_ * (1 - mean_);
    const double half = drawishness / 2;
    draws_ = 2 * drawishness * spread_ /
             (half + std::sqrt(half * half * (1 - 4 * spread_) + 4 * spread_));
    variance_ = spread_ - draws_ / 4;
    draw_slope_ = draws_ * (0.5 - mean_) / variance_;
  }

  double lead_score(int outcome) const { return (outcome / 2.0 - mean_) * spread_ / variance_; }
  double lead_information() const { return spread_ * spread_ / variance_; }
  double draw_score(int outcome) const {
    return (outcome == 1 ? 1 : 0) - draws_ - draw_slope_ * (outcome / 2.0 - mean_);
  }
  double draw_information() const {
    return draws_ * (1 - draws_) - draw_slope_ * draw_slope_ * variance_;
  }

 private:
  double mean_;
  double spread_;
  double draws_;
  double variance_;
  double draw_slope_;
};

/// The sums run over all games, and are indexed by the ratings and then the first-move term.
struct Sums {
  Eigen::VectorXd score;
  Eigen::MatrixXd information;
  /// Sums the outer product of each pair's score with itself. It measures the noise without
  /// assuming that the two games of an opening are independent.
  Eigen::MatrixXd scatter;
  double draw_score = 0;
  double draw_information = 0;

  explicit Sums(Eigen::Index size)
      : score(Eigen::VectorXd::Zero(size)),
        information(Eigen::MatrixXd::Zero(size, size)),
        scatter(Eigen::MatrixXd::Zero(size, size)) {}

  void add(const Tally& tally, const Eigen::VectorXd& logits, double drawishness) {
    const std::array<Eigen::Index, 3> places{tally.first, tally.second, logits.size() - 1};
    const Eigen::Vector3d own(logits[places[0]], logits[places[1]], logits[places[2]]);
    for (int as_white = 0; as_white < 3; ++as_white) {
      for (int as_black = 0; as_black <= Tally::kUnplayed; ++as_black) {
        const double weight = tally.evidence(as_white, as_black) +
                              (as_white == as_black ? kImaginedPairs[as_white] : 0);
        Eigen::Vector3d pair_score = Eigen::Vector3d::Zero();
        const auto add_game = [&](const Eigen::Vector3d& terms, int outcome) {
          const GameModel game(terms.dot(own), drawishness);
          pair_score += game.lead_score(outcome) * terms;
          add_block(information, places, weight * game.lead_information(), terms);
          draw_score += weight * game.draw_score(outcome);
          draw_information += weight * game.draw_information();
        };
        add_game({1, -1, 1}, as_white);
        if (as_black != Tally::kUnplayed) add_game({1, -1, -1}, as_black);
        for (int i = 0; i < 3; ++i) score[places[i]] += weight * pair_score[i];
        add_block(scatter, places, weight, pair_score);
      }
    }
  }

  static void add_block(Eigen::MatrixXd& matrix, const std::array<Eigen::Index, 3>& places,
                        double weight, const Eigen::Vector3d& terms) {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) matrix(places[i], places[j]) += weight * terms[i] * terms[j];
    }
  }
};

Sums sum_games(const std::vector<Tally>& tallies, const Eigen::VectorXd& logits,
               double drawishness) {
  Sums sums(logits.size());
  for (const Tally& tally : tallies) sums.add(tally, logits, drawishness);
  // Games determine only differences. This term holds the mean at 0, and changes nothing else.
  sums.information.topLeftCorner(logits.size() - 1, logits.size() - 1).array() += 1;
  sums.information.diagonal().array() += 1e-9;
  return sums;
}

}  // namespace

double expected_score(double elo) { return 1 / (1 + std::exp(-elo / kEloPerLogit)); }

Ratings fit_ratings(int players, const std::vector<Tally>& tallies, std::optional<int> anchor) {
  Eigen::VectorXd logits = Eigen::VectorXd::Zero(players + 1);
  double log_drawishness = 0;
  // Fisher scoring takes ever smaller updates here, so that it cannot oscillate for ever.
  for (int round = 0; round < 500; ++round) {
    const Sums sums = sum_games(tallies, logits, std::exp(log_drawishness));
    const Eigen::VectorXd step = sums.information.ldlt().solve(sums.score);
    const double draw_step = sums.draw_score / std::max(sums.draw_information, 1e-12);
    const double longest = std::max(step.cwiseAbs().maxCoeff(), std::abs(draw_step));
    if (longest < 1e-9) break;
    const double damping = 1 / std::max(1.0, longest) / (1 + round / 20.0);
    logits += damping * step;
    log_drawishness += damping * draw_step;
  }

  const Sums sums = sum_games(tallies, logits, std::exp(log_drawishness));
  const auto solver = sums.information.ldlt();
  const auto estimate = [&](int index, std::optional<int> minus) {
    Eigen::VectorXd contrast = Eigen::VectorXd::Unit(players + 1, index);
    if (minus) contrast[*minus] -= 1;
    const Eigen::VectorXd influence = solver.solve(contrast);
    const double elo = kEloPerLogit * contrast.dot(logits);
    double variance = std::max(0.0, influence.dot(sums.scatter * influence));
    // Pairs that one player wins twice show no scatter between the colours, and prove nothing.
    if (index == players) variance = std::max(variance, influence[index]);
    const double reach = kZ95 * kEloPerLogit * std::sqrt(variance);
    return Interval{elo, elo - reach, elo + reach};
  };
  Ratings ratings{{}, estimate(players, std::nullopt)};
  for (int player = 0; player < players; ++player) ratings.elo.push_back(estimate(player, anchor));
  return ratings;
}

}  // namespace orbital
