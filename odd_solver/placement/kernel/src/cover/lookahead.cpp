#include "cover/lookahead.hpp"

#include "core/digest.hpp"

namespace odd {

namespace {

// The colours of which the pool has, or could trade for, more dice than the supply lets end on boxes.
int find_short_colors(const Piles& piles, const Ledger& ledger) {
    int colors = (ledger.count_whole_trades(Ledger::read(ledger.slack).count(1)) > ledger.count_placeable(H)) << H;
    for (int color = 0; color < H; ++color)
        colors |= (piles.merge_by_suit()[color].size() > ledger.count_placeable(color)) << color;
    return colors;
}

// Whether a demand that claims an H die could swap it for the die of their colour that the next one takes.
bool outranks(const Demand& demand, const Demand& next, int short_colors) {
    const bool on_box = demand.role == Demand::BOX;
    const int more_on_boxes = on_box == (next.role == Demand::BOX) ? 0 : on_box ? demand.colors : 1 << H;
    return !demand.wide && !next.wide && next.takes_heroic && next.need <= demand.need &&
           next.colors == demand.colors && next.seat == demand.seat && !(more_on_boxes & short_colors);
}

}  // namespace

void look_ahead(std::span<const Demand> demands, const Means& means, const Piles& piles, const Ledger& ledger,
                std::vector<Lookahead>& lookaheads) {
    const int short_colors = find_short_colors(piles, ledger);
    const auto raises_only_some = [&](int seat) { return means.raisable_colors[seat] % ALL_COLORS != 0; };
    // Colours are all alike to grey demands, unless the supply or the pip budgets tell them apart.
    Traits valued_traits = short_colors & PLAIN_COLORS || raises_only_some(0) || raises_only_some(1) ? PLAIN_COLORS : 0;
    int colors_without_heroic = 0, colors_on_boxes = 0;

    if (lookaheads.size() <= demands.size()) lookaheads.resize(demands.size() + 1);
    lookaheads[demands.size()] = {};
    for (size_t index = demands.size(); index-- > 0;) {
        const Demand& demand = demands[index];
        const Lookahead& next = lookaheads[index + 1];
        Lookahead& own = lookaheads[index];
        const bool on_box = demand.role == Demand::BOX, grey = demand.colors == PLAIN_COLORS;
        const int suits = demand.accepted_suits();

        own.prepays = means.prepayment && demand.is_payment_for(means.prepayment->use);
        own.piles = piles.filled() & Piles::of_suits(suits) & Piles::of_seat(demand.seat);
        if (own.prepays) own.piles &= Piles::NOT_MADE;
        own.last_for = own.piles & ~next.later_piles & Piles::of_suits(1 << ARMOR | 1 << SPELL);
        own.valued_traits = valued_traits;
        // A later demand that wanted the die must be able to take the H die in its place.
        const int unsafe_colors =
            short_colors | colors_without_heroic | (!on_box && short_colors >> H ? colors_on_boxes : 0);
        own.prefers_own_color = !(demand.colors & unsafe_colors);
        own.outranks_next = index + 1 < demands.size() && own.prepays == next.prepays &&
                            outranks(demand, demands[index + 1], short_colors);

        own.later_piles = next.later_piles | own.piles;
        own.needs = next.needs;
        if (!grey) own.needs[demand.colors ? demand.colors >> 1 : H] += demand.need;
        own.dice_off_boxes = next.dice_off_boxes + (on_box ? 0 : demand.wide ? demand.need : 1);
        own.hash = chain(next.hash,
                         uint64_t(demand.need) << 10 | suits << 4 | on_box << 3 | demand.wide << 2 | (demand.seat + 1));

        valued_traits |= (grey ? 0 : demand.colors) | trait_of_owner(demand.seat);
        if (!demand.takes_heroic) colors_without_heroic |= demand.colors;
        if (on_box) colors_on_boxes |= demand.colors;
    }
}

}  // namespace odd
