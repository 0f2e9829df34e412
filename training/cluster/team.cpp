#include "training/cluster/team.hpp"

#include "core/registry.hpp"
#include "nn/checkpoint.hpp"
#include "training/config/config_file.hpp"

namespace orbital {
namespace {

constexpr int kLeader = 0;
constexpr std::string_view kDismissal = "-";

std::string packed(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

Json task_json(const Task& task) {
  Json models = Json::array();
  for (const auto& model : task.models) models.push_back(bytes_json(checkpoint_bytes(*model)));
  return {{"work", task.work},
          {"rules", rules_checksum(find_game(task.config.game))},
          {"config", config_yaml(task.config)},
          {"models", std::move(models)},
          {"seed", task.seed},
          {"details", task.details},
          {"seconds", task.seconds ? Json(*task.seconds) : Json()}};
}

Task read_task(const Json& json) {
  Task task{
      json.at("work"), parse_config(json.at("config"), "rank 0's config"), {}, json.at("seed")};
  if (json.at("rules") != rules_checksum(find_game(task.config.game)))
    throw InputError("this rank has other code for " + task.config.game + " than rank 0");
  for (const Json& bytes : json.at("models")) {
    task.models.push_back(
        std::make_shared<Model>(parse_checkpoint(json_bytes(bytes), "from rank 0")));
  }
  if (!json.at("seconds").is_null()) task.seconds = json.at("seconds").get<double>();
  task.details = json.at("details");
  return task;
}

}  // namespace

Team::~Team() {
  if (!link_ || is_busy_) return;
  if (leads()) broadcast(std::string(kDismissal));
  link_->close();
}

void Team::assign(const Task& task) {
  if (share().ranks == 1) return;
  std::string message = packed(task_json(task));
  is_busy_ = true;
  broadcast(std::move(message));
}

std::vector<Json> Team::collect() {
  std::vector<Json> answers;
  for (int rank = 1; rank < share().ranks; ++rank) {
    answers.push_back(Json::from_cbor(link_->receive(rank)));
  }
  is_busy_ = false;
  return answers;
}

void Team::follow(const std::function<Json(const Task&)>& answer) {
  is_busy_ = true;
  for (std::string message; (message = broadcast()) != kDismissal;) {
    link_->send(kLeader, packed(answer(read_task(Json::from_cbor(message)))));
  }
  is_busy_ = false;
}

Json bytes_json(std::string_view bytes) {
  return Json::binary(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
}

std::string_view json_bytes(const Json& json) {
  const auto& bytes = json.get_binary();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace orbital
