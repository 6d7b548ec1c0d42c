#pragma once

#include "bench/profiles/profile.hpp"
#include "results/run.hpp"

// Each result is built anew from the members that are named here, so a new member of the model is not shared
// until someone adds it. Cleaning twice changes nothing.
namespace flopsmith::sharing {

/// What may be shared of a run, but for its findings.
Run cleaned(const Run& run);

/// The parameters of the profile's tuned kernels, and what each was tuned on.
Profile cleaned(const Profile& profile);

}  // namespace flopsmith::sharing
