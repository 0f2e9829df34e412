#pragma once

// Each target takes any bytes. It may refuse them with an InputError; anything else is a find.

#include <map>
#include <stdexcept>
#include <string>

#include "core/notation.hpp"
#include "core/position_line.hpp"
#include "core/records/json_record.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/safetensors.hpp"
#include "tools/protocols/gtp_engine.hpp"
#include "tools/protocols/ugi_engine.hpp"
#include "training/config/config_file.hpp"
#include "training/players/player_name.hpp"
#include "training/study/experiment_file.hpp"

namespace orbital::fuzz {

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

/// Whether `read` took its input.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const InputError&) {
    return false;
  }
}

inline void exercise(State state) {
  state.drawing();
  require(accepts([&] { read_state(record_json({state}), nullptr); }),
          "a state's record reads back");
  require(state.finished() == state.legal_actions().empty(), "an open game has a step");
  if (!state.finished()) state.encoding();
  for (const Action action : state.legal_actions()) {
    require(parse_step(state, state.step_name(action)) == action, "a step's name reads back");
    state.result_after(action);
  }
}

/// Three lines: a game (or any text, which picks one), a position or nothing, and steps.
inline void notation(const std::string& input) {
  static const std::vector<std::string> games = [] {
    std::vector<std::string> names;
    for (const GameInfo& info : registered_games()) {
      std::ranges::copy(variants_of(info), std::back_inserter(names));
    }
    return names;
  }();
  const std::vector<std::string> lines = split(input + "\n\n", '\n');
  const bool is_named = std::ranges::count(games, lines[0]) > 0;
  const Game& game = find_game(is_named ? lines[0] : games[checksum(lines[0]) % games.size()]);
  std::optional<State> state;
  if (!accepts([&] { state = lines[1].empty() ? State(game) : State(game, lines[1]); })) return;
  accepts([&] { play_steps(*state, split_words(lines[2], ",")); });
  exercise(*state);
}

/// A game's name and a player's. Paths are left out, so that no file of the machine is read.
inline void names(const std::string& input) {
  const Game* game = nullptr;
  if (accepts([&] { game = &find_game(input); })) {
    require(&find_game(game->name()) == game, "a game's name reads back");
    exercise(State(*game));
  }
  if (input.find('/') == std::string::npos) accepts([&] { check_player_name(input); });
}

inline void run_checkpoint(const std::string& bytes) {
  std::optional<Model> model;
  if (!accepts([&] { model = parse_checkpoint(bytes, "input"); })) return;
  Logits logits;
  for (const BackendKind kind : {BackendKind::Int8, BackendKind::Eigen}) {
    make_backends(*model, kind, "cpu")()->forward_one(State(*model->game).encoding(), logits);
  }
}

/// A whole file; and, to get past the checksum, lines of `KEY=VALUE` for a sound file's metadata.
inline void checkpoint(const std::string& input) {
  constexpr const char* kFormat = "orbital-checkpoint";
  static const TensorFile sound =
      from_safetensors(checkpoint_bytes(calibrated_random_model(
                           find_game("connect4:width=4,height=4"), {NetworkKind::Conv, 1, 2}, 1)),
                       kFormat, kCheckpointVersion);
  run_checkpoint(input);
  if (input.find('\0') != std::string::npos) return;
  TensorFile changed = sound;
  for (const std::string& line : split(input, '\n')) {
    const std::size_t equals = line.find('=');
    if (equals != std::string::npos)
      changed.metadata[line.substr(0, equals)] = line.substr(equals + 1);
  }
  run_checkpoint(to_safetensors(changed, kFormat, kCheckpointVersion));
}

/// Lines for an engine. Each search is stopped at once, and threads stay few.
inline void ugi(const std::string& input) {
  Compute compute;
  compute.threads = 1;
  compute.memory_mb = 1;
  std::string lines;
  for (const std::string& line : split(input, '\n')) {
    const std::vector<std::string> words = split_words(line);
    const bool names_threads = lower_case(line).find("threads") != std::string::npos;
    if (names_threads && parse_integer(words.back()).value_or(0) > 2) continue;
    lines += replace_all(line, "\r", " ") + "\nstop\n";
  }
  speak_ugi("mcts:sims=4", &find_game("neutron"), compute, LineReader("input", lines));
}

/// Paths are left out, as in `names`.
inline void config(const std::string& input) {
  if (input.find_first_of("/\\") != std::string::npos) return;
  std::optional<Config> read;
  if (accepts([&] { read = parse_config(input, "input"); }) && !read->game.empty()) {
    const std::string yaml = config_yaml(*read);
    require(config_yaml(parse_config(yaml, "written")) == yaml, "a config reads back");
  }
  Config overridden;
  accepts([&] { apply_override(overridden, input); });
}

inline void experiment(const std::string& input) {
  if (input.find_first_of("/\\") != std::string::npos) return;
  accepts([&] { parse_experiment(input, "./input"); });
}

inline void sgf(const std::string& input) {
  accepts([&] {
    read_records(LineReader("input.sgf", input),
                 {nullptr, [](const GameRecord& record) {
                    require(accepts([&] { record_line("output.sgf", record); }),
                            "a game from SGF can be written again");
                    return true;
                  }});
  });
}

inline void gtp(const std::string& input) {
  GtpEngine engine("random", find_game(input.size() % 2 == 0 ? "go" : "othello"), {});
  for (const std::string& line : split(input, '\n')) {
    const std::string answer = engine.answer(line);
    require(answer.empty() || answer.find("\n\n") == answer.size() - 2,
            "one empty line ends a response");
  }
}

inline const std::map<std::string, void (*)(const std::string&)>& targets() {
  static const std::map<std::string, void (*)(const std::string&)> all{
      {"notation", notation}, {"names", names},   {"checkpoint", checkpoint},
      {"ugi", ugi},           {"config", config}, {"experiment", experiment},
      {"sgf", sgf},           {"gtp", gtp}};
  return all;
}

}  // namespace orbital::fuzz
