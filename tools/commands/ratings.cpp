#include "tools/cli/common_options.hpp"
#include "tools/commands/table_options.hpp"
#include "training/rate_records.hpp"

namespace orbital {
namespace {

class RatingsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Rate players by their recorded games",
                       "ratings games.jsonl more.jsonl --anchor random");
    arguments.positional("FILE", Arguments::Count::Any,
                         "Records, as JSON Lines or SGF; - is standard input",
                         Arguments::append_to(request_.files));
    arguments.flag("--pool", request_.pools,
                   "Rate games together that had other kinds of openings, or other starts");
    table_.declare(arguments);
  }

  ExitStatus run() override {
    request_.table = table_.request();
    const RatingTable table = rate_records(request_);
    table_.print_table(table, table.json());
    return Done;
  }

 private:
  RatingsRequest request_;
  TableOptions table_;
};

}  // namespace

CommandPointer ratings_command() { return std::make_unique<RatingsCommand>(); }

}  // namespace orbital
