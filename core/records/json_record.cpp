#include "core/records/json_record.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/position_line.hpp"
#include "core/records/variations.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kOpeningVersion = 1;
constexpr std::array kKeysOfGames{"game", "position", "moves", "white", "id", "name"};

Json start_and_steps(Json line, const State& state) {
  if (const auto start = given_start(state)) line["position"] = *start;
  line["moves"] = played_step_names(state);
  return line;
}

Json targets_json(const GameRecord& record) {
  Json entries = Json::array();
  State state = record.state;
  state.rewind(0);
  for (const std::optional<SearchTarget>& target : record.targets) {
    Json& entry = entries.emplace_back();
    if (target) {
      const ActionList legal = state.legal_actions();
      for (int i = 0; i < legal.size(); ++i)
        entry["policy"][state.step_name(legal[i])] = json_number(target->policy[i]);
      entry["wdl"] = target->wdl ? wdl_json(*target->wdl) : Json();
      entry["value"] = target->wdl ? Json(json_number(target->wdl->value())) : Json();
    }
    state.play(record.state.action_at(state.steps()));
  }
  return entries;
}

float weight_of(const Json& number) {
  if (number.is_number() && number.get<double>() >= 0 && number.get<double>() < 1e30)
    return number.get<float>();
  throw InputError("a target must be a number from 0 up, not " + quote(json_line(number)));
}

/// Normalising lets a record give visit counts in place of probabilities.
void normalise(std::span<float> weights) {
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  if (total == 0) throw InputError("a target is all zero");
  for (float& weight : weights) weight /= total;
}

SearchTarget read_target(const Json& entry, const State& state) {
  const Json* policy = find_field(entry, "policy");
  if (policy == nullptr || !policy->is_object())
    throw InputError(R"(a target needs a "policy" by step)");
  const ActionList legal = state.legal_actions();
  SearchTarget target{std::vector<float>(legal.size())};
  int next = 0;
  for (const auto& item : policy->items()) {
    // Orbital writes a policy in the order of the legal steps, which spares a search for each.
    const bool is_next = next < legal.size() && state.step_name(legal[next]) == item.key();
    const auto place =
        is_next ? next++ : std::ranges::find(legal, parse_step(state, item.key())) - legal.begin();
    target.policy[place] = weight_of(item.value());
  }
  normalise(target.policy);
  if (const Json* wdl = find_field(entry, "wdl")) {
    if (!wdl->is_array() || wdl->size() != 3) throw InputError(R"("wdl" must be three numbers)");
    std::array shares{weight_of((*wdl)[0]), weight_of((*wdl)[1]), weight_of((*wdl)[2])};
    normalise(shares);
    target.wdl = {shares[0], shares[1], shares[2]};
  }
  return target;
}

void read_targets(const Json& entries, GameRecord& record) {
  const int steps = record.state.steps();
  if (!entries.is_array() || std::ssize(entries) != steps)
    throw InputError(fmt::format(R"("targets" needs an entry for each of the {} steps)", steps));
  State state = record.state;
  record.targets.resize(steps);
  for (state.rewind(0); state.steps() < steps; state.play(record.state.action_at(state.steps()))) {
    const Json& entry = entries[state.steps()];
    try {
      if (!entry.is_null()) record.targets[state.steps()] = read_target(entry, state);
    } catch (const InputError& error) {
      throw InputError(fmt::format("step {}: {}", state.steps() + 1, error.what()));
    }
  }
}

void read_result(const Json& written, GameRecord& record) {
  std::optional<Side> winner;
  if (const auto name = text_field(written, "winner"))
    winner = static_cast<Side>(read_choice("the winner", *name, {"white", "black"}));
  std::optional<double> margin;
  if (const Json* given = find_field(written, "margin"))
    margin = read_number("the margin", json_line(*given), 0, 1e9);
  const std::string given = text_field(written, "reason").value_or("");
  std::string_view reason = "adjudicated";
  for (const char* known : {"forfeit", "resigned"}) reason = given == known ? known : reason;

  if (const std::optional<Result>& on_board = record.state.result(); on_board && given != reason) {
    if (on_board->winner != winner)
      throw InputError("the result disagrees with the steps, by which it is: " +
                       describe(*on_board));
    if (!margin) return;
  }
  record.set_result(winner ? Result::win(*winner, reason) : Result::draw(reason), margin);
}

TournamentFacts read_tournament_facts(const Json& fields, const State& state) {
  const auto text = [&](const char* key) { return text_field(fields, key).value_or(""); };
  TournamentFacts facts{
      {text("white"), text("black")}, text("openings"), text("start"), text("book")};
  if (const Json* steps = find_field(fields, "opening_steps")) {
    facts.opening_steps = read_integer("opening_steps", json_line(*steps), 0,
                                       state.steps() - (state.finished() ? 1 : 0));
  }
  return facts;
}

/// Lists the nodes in preorder. A node names its parent only if that is not the one before it.
Json tree_json(const GameTree& tree) {
  Json nodes = Json::array();
  std::vector<int> numbers(tree.size());
  for (int previous = -1; const int index : tree.preorder()) {
    const GameNode& node = tree[index];
    numbers[index] = static_cast<int>(nodes.size());
    Json& entry = nodes.emplace_back(Json::object());
    if (node.parent != std::exchange(previous, index)) entry["parent"] = numbers[node.parent];
    if (!node.step.empty()) entry["step"] = node.step;
    if (node.mover) entry["side"] = name_of(*node.mover);
    if (!node.comment.empty()) entry["comment"] = node.comment;
    if (!node.properties.empty()) entry["properties"] = node.properties;
  }
  return nodes;
}

GameNode read_node(const Json& entry) {
  GameNode node{.step = text_field(entry, "step").value_or(""),
                .comment = text_field(entry, "comment").value_or("")};
  if (const auto side = text_field(entry, "side")) node.mover = read_side("a node's side", *side);
  const Json* properties = find_field(entry, "properties");
  if (properties == nullptr) return node;
  for (const auto& property : properties->items()) {
    const Json values =
        property.value().is_array() ? property.value() : Json::array({property.value()});
    if (values.empty() || !std::all_of(values.begin(), values.end(), std::mem_fn(&Json::is_string)))
      throw InputError("the property " + quote(property.key()) + " must be a list of texts");
    node.properties[property.key()] = values.get<std::vector<std::string>>();
  }
  return node;
}

GameTree read_tree(const Json& nodes) {
  if (!nodes.is_array() || !std::all_of(nodes.begin(), nodes.end(), std::mem_fn(&Json::is_object)))
    throw InputError(R"("tree" must be a list of nodes)");
  GameTree tree;
  for (const Json& entry : nodes) {
    std::int64_t parent = tree.size() - 1;
    if (const Json* given = find_field(entry, "parent"); given != nullptr && parent >= 0)
      parent = read_integer("a node's parent", json_line(*given), 0, parent);
    tree.add(static_cast<int>(parent), read_node(entry));
  }
  if (!tree.empty() && !tree[0].step.empty())
    throw InputError(R"(the first node of "tree" is its root, and can have no step)");
  return tree;
}

}  // namespace

Json result_json(const GameRecord& record) {
  const std::optional<Result> result = record.result();
  if (!result) return nullptr;
  Json json{{"winner", result->winner ? Json(name_of(*result->winner)) : Json()},
            {"reason", result->reason},
            {"points", result->points}};
  if (const std::optional<double> margin = record.margin()) json["margin"] = *margin;
  return json;
}

Json record_json(const GameRecord& record) {
  Json line = start_and_steps({{"version", record.tree.empty() ? 1 : kRecordVersion},
                               {"game", record.state.game().name()},
                               {"white", record.players[0]},
                               {"black", record.players[1]}},
                              record.state);
  line["result"] = result_json(record);
  if (const std::optional<TournamentFacts>& facts = record.tournament) {
    line["tournament"] = {
        {"white", facts->player_checksums[0]}, {"black", facts->player_checksums[1]},
        {"openings", facts->opening_kind},     {"opening_steps", or_null(facts->opening_steps)},
        {"start", facts->start_checksum},      {"book", facts->book_checksum}};
  }
  if (!record.targets.empty()) line["targets"] = targets_json(record);
  if (!record.tree.empty()) line["tree"] = tree_json(record.tree);
  return line;
}

Json chances_json(const State& state) {
  Json chances = Json::object();
  for (const Action outcome : state.legal_actions())
    chances[state.step_name(outcome)] = state.probability(outcome);
  return chances;
}

Json opening_json(const State& state) {
  Json line = start_and_steps({{"version", kOpeningVersion}, {"game", state.game().name()}}, state);
  line["turns"] = state.turns();
  return line;
}

GameRecord record_from_json(const Json& line, const Game* fallback) {
  if (find_field(line, "turns") != nullptr) expect_version(line, "opening", kOpeningVersion);
  const auto has = [&](const char* key) { return find_field(line, key) != nullptr; };
  if (line.is_object() && !line.empty() && std::ranges::none_of(kKeysOfGames, has))
    throw InputError("unknown key " + quote(line.begin().key()) +
                     R"(; it is no game, which needs "moves" or "position")");
  GameRecord record{
      read_state(line, fallback),
      {text_field(line, "white").value_or(""), text_field(line, "black").value_or("")}};
  if (has("tree")) record.tree = read_tree(*find_field(line, "tree"));
  if (const auto fault = has("moves") ? std::nullopt : play_main_line(record))
    throw InputError(*fault);
  if (const Json* result = find_field(line, "result"); result != nullptr && result->is_object())
    read_result(*result, record);
  if (const Json* facts = find_field(line, "tournament"))
    record.tournament = read_tournament_facts(*facts, record.state);
  if (const Json* targets = find_field(line, "targets")) read_targets(*targets, record);
  return record;
}

}  // namespace orbital
