// The kernel's one entry point: a request in JSON goes in, and a reply in JSON comes out. A binding has only to pass
// the two texts and the two callbacks. `docs/internals/kernel.md` lists the fields.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/outcome.hpp"

namespace odd {

// The `objective` may be empty, and then the request's weights count. `is_cancelled` is called about every 20 ms. What
// either throws passes through. A request that cannot be read throws std::invalid_argument.
std::string answer(std::string_view request, std::function<double(const Outcome&)> objective,
                   std::function<bool()> is_cancelled);

}  // namespace odd
