#include "tools/cli/common_options.hpp"
#include "tools/commands/table_options.hpp"
#include "training/rate_records.hpp"

namespace orbital {

ExitStatus ratings_command(Arguments& arguments) {
  RatingsRequest request;
  TableOptions table;
  arguments.describe("ratings games.jsonl more.jsonl --anchor random");
  arguments.list("FILE", request.files, "Files of games; - is standard input");
  arguments.flag("--pool", request.pools,
                 "Rate games together that had other kinds of openings, starts or options");

  table.parse(arguments);

  request.table = table.request();
  const RatingTable rated = rate_records(request);
  table.print_table(rated, rated.json());
  return Done;
}

}  // namespace orbital
