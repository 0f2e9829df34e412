#include "tools/program.hpp"

int main(int argc, char** argv) { return orbital::run_program(argc, argv); }
