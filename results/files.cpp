#include "results/files.hpp"
