#include "training/data/tally.hpp"

namespace orbital {

std::int64_t Tally::count(int outcome) const {
  std::int64_t total = 0;
  for (const std::int64_t with_white : pairs[outcome]) total += with_white;
  for (const auto& row : pairs) total += row[outcome];
  return total;
}

double Tally::score() const {
  return static_cast<double>(2 * count(2) + count(1)) /
         static_cast<double>(std::max<std::int64_t>(1, 2 * games()));
}

Moments Tally::pair_scores() const {
  Moments scores;
  for (int as_white = 0; as_white < 3; ++as_white) {
    for (int as_black = 0; as_black < 3; ++as_black) {
      scores.add((as_white + as_black) / 4.0, evidence(as_white, as_black));
    }
  }
  return scores;
}

void to_json(Json& json, const Tally& tally) {
  json = {tally.first, tally.second, tally.pairs, tally.copies};
}

void from_json(const Json& json, Tally& tally) {
  tally = {json.at(0), json.at(1), json.at(2)};
  if (json.size() > 3) json[3].get_to(tally.copies);
}

void Results::add(int for_white, const std::string& reason) {
  if (for_white > 0) ++white_wins;
  if (for_white == 0) ++draws;
  if (for_white < 0) ++black_wins;
  ++reasons[reason];
}

Json Results::json() const {
  return {{"games", games()},
          {"white_wins", white_wins},
          {"draws", draws},
          {"black_wins", black_wins},
          {"reasons", reasons}};
}

}  // namespace orbital
