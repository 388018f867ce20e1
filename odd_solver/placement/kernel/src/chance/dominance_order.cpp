#include "chance/dominance_order.hpp"

#include <numeric>

namespace odd {

DominanceOrder::DominanceOrder(const RollResults& results) : worse(results.size()), better(results.size()) {
    const size_t size = results.size();
    std::vector<State> landed(size);
    std::vector<int> pips(size), by_pips(size);
    for (size_t index = 0; index < size; ++index) {
        chances.push_back(results.apply(index, landed[index]));
        for (FaceCounts dice : landed[index].pool.merge_seats()) pips[index] += sum_pips(dice);
    }
    std::iota(by_pips.begin(), by_pips.end(), 0);
    std::ranges::stable_sort(by_pips, std::greater<>{}, [&](int index) { return pips[index]; });
    search_order = {by_pips[0]};
    for (size_t stride = std::bit_ceil(size) / 2; stride > 0; stride /= 2)
        for (size_t place = stride; place < size; place += 2 * stride) search_order.push_back(by_pips[place]);

    const auto dominates = [&](int a, int b) {
        return landed[a].tally.spent_time <= landed[b].tally.spent_time && landed[a].pool.dominates(landed[b].pool);
    };
    for (size_t place = 0; place < size; ++place) {
        const int result = search_order[place];
        for (int later : std::span(search_order).subspan(place + 1)) {
            if (dominates(result, later))
                worse[result].push_back(later);
            else if (dominates(later, result))
                better[result].push_back(later);
        }
    }
}

}  // namespace odd
