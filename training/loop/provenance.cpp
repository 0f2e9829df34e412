#include "training/loop/provenance.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/character_sets.hpp"
#include "core/support/json.hpp"
#include "core/support/log.hpp"
#include "core/support/machine.hpp"
#include "core/support/output_file.hpp"
#include "core/support/text.hpp"
#include "nn/inference/int8/backend.hpp"
#include "training/loop/learner_settings.hpp"
#include "training/run/build_stamp.hpp"

namespace orbital {
namespace {

constexpr int kProvenanceVersion = 1;
constexpr std::size_t kLargestProvenance = 256 * kMegabyte;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json plugins_of(const Game& game) {
  Json plugins = Json::array();
  if (const std::optional<GameCode> code = code_of(game)) {
    plugins.push_back({{"game", game.name()},
                       {"source", code->source},
                       {"checksum", fmt::format("{:016x}", rules_checksum(game))}});
  }
  return plugins;
}

/// A file that is no list of entries is kept under another name.
Json earlier_starts(const Path& file) {
  if (!exists(file)) return Json::array();
  try {
    Json starts = parse_json(decode_text(read_file(file, kLargestProvenance)));
    if (starts.is_array()) return starts;
  } catch (const InputError& error) {
    note(quote(file.string()) + " cannot be read: " + error.what());
  }
  keep_earlier_file(file);
  return Json::array();
}

}  // namespace

void record_start(const RunPaths& paths, const Config& config, const Compute& compute, int ranks,
                  std::vector<std::string> command, const UserLearner* learner) {
  std::ranges::transform(command, command.begin(), shell_word);
  const Precision precision =
      learner != nullptr
          ? config.learner.precision
          : torch_precision(learner_options(config.learner, compute), config.network);
  Json starts = earlier_starts(paths.provenance());
  starts.push_back({{"format_version", kProvenanceVersion},
                    {"version", build_stamp().version},
                    {"commit", text_or_null(build_stamp().commit)},
                    {"command", text_or_null(join(command, " "))},
                    {"cpu", text_or_null(cpu_name())},
                    {"kernel", int8::chosen_kernel().name},
                    {"threads", compute.threads},
                    {"ranks", ranks},
                    {"libtorch", torch_inference().version},
                    {"precision", precision == Precision::BFloat16 ? "bfloat16" : "float32"},
                    {"device", learner != nullptr ? learner->device() : compute.device},
                    {"plugins", plugins_of(find_game(config.game))}});
  if (learner != nullptr) starts.back()["learner"] = learner->parts();
  write_file_atomically(paths.provenance(),
                        starts.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace orbital
