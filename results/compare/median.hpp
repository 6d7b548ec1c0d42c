#pragma once

#include <boost/math/statistics/univariate_statistics.hpp>
#include <vector>

namespace flopsmith::compare {

/// There is at least one value. Boost reorders what it is given, so it gets a copy.
inline double median(std::vector<double> values) { return boost::math::statistics::median(values); }

}  // namespace flopsmith::compare
