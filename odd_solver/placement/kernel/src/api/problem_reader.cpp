#include "core/problem.hpp"

#include <stdexcept>

namespace odd {
namespace {

class Reader {
  public:
    explicit Reader(std::span<const int64_t> data) : data_(data) {}

    int64_t wide() {
        if (next_ == data_.size()) throw std::invalid_argument("the encoded position is cut short");
        return data_[next_++];
    }
    int number() { return int(wide()); }
    bool flag() { return wide() != 0; }
    int count(int most) {
        const int64_t value = wide();
        if (value < 0 || value > most) throw std::invalid_argument("the position is too large for the kernel");
        return int(value);
    }
    std::vector<int> numbers() {
        std::vector<int> values(size_t(count(1000)));
        for (int& value : values) value = number();
        return values;
    }
    std::vector<Die> dice() {
        std::vector<Die> values(size_t(count(120)));
        for (Die& die : values) die = Die::of_rank(count(71));
        return values;
    }
    Throws throws() {
        Throws values(size_t(count(120)));
        for (Throw& value : values) value = {count(1), count(H), number()};
        return values;
    }

  private:
    std::span<const int64_t> data_;
    size_t next_ = 0;
};

Effect read_effect(Reader& in) {
    Effect effect;
    effect.kind = Effect::Kind(in.count(Effect::REROLL));
    effect.seat = in.count(1);
    if (effect.kind == Effect::GAIN) {
        effect.gains = in.dice();
    } else if (effect.kind == Effect::ROLL) {
        const std::vector<int> colors = in.numbers();
        const int drop = in.number();
        for (int color : colors) effect.throws.push_back({effect.seat, color, drop});
    } else if (effect.kind == Effect::PREVENT) {
        effect.damage = in.number(), effect.time = in.number();
    } else {
        effect.colors = in.number(), effect.faces = in.number(), effect.count = in.number(), effect.least = in.number();
        effect.every = in.flag(), effect.same_face = in.flag();
        effect.value = in.number(), effect.color = in.number(), effect.copies = in.number();
    }
    return effect;
}

Offer read_offer(Reader& in) {
    Offer offer{in.count(1), in.flag(), in.count(MAX_OFFERS - 1), in.count(M), in.number(), {}};
    offer.variants.resize(size_t(in.count(255)));
    for (Variant& variant : offer.variants) {
        variant.number = in.number();
        for (int left = in.count(6); left > 0; --left) variant.effects.push_back(read_effect(in));
        offer.rolls |= variant.rolls();
        offer.monotone &= !variant.any([](const Effect& effect) { return !effect.monotone(); });
    }
    return offer;
}

void read_scene(Reader& in, Problem& p) {
    for (int box = 0, boxes = in.count(MAX_BOXES); box < boxes; ++box) {
        p.boxes.push_back(
            {in.number(), in.flag(), in.flag(), in.number(), in.number(), in.number(), in.flag(), in.flag()});
        p.armor |= Mask{p.boxes.back().armor} << box;
        p.takes_two |= Mask{p.boxes.back().takes_two} << box;
    }
    p.trade_size = in.count(4), p.time_per_skill = in.number(), p.time_if_open = in.number();
    p.armor_guards_loot = in.flag(), p.open_skulls_heal = in.flag();
    p.boss_health = in.number(), p.boss_damage = in.number();
    p.damage_at_time = in.numbers(), p.damage_at_damage = in.numbers();
    for (auto& roll : p.landing)
        for (auto& color : roll)
            for (Landing& face : color) {
                face = {in.count(6), in.number()};
                p.rolling_costs_time |= face.time > 0 && !p.boss_health;
            }
    p.guard = {in.flag(), in.number(), in.number(), in.flag(), in.number()};
    p.bars_prevention = in.flag(), p.life = in.number(), p.seats = in.count(2);
    for (int16_t& total : p.start.room) total = int16_t(in.count(120));
    p.tokens = in.number(), p.repeat_potions = in.flag();
    for (int left = in.count(MAX_OFFERS); left > 0; --left) p.offers.push_back(read_offer(in));
}

void read_progress(Reader& in, Problem& p) {
    State& state = p.start;
    for (Die die : in.dice()) state.pool.add(die);
    for (size_t box = 0; box < p.boxes.size(); ++box) state.need[box] = int16_t(in.count(30000));
    for (Die die : in.dice()) --state.room[color_of(die.suit)];
    state.fed = uint64_t(in.wide()), state.used = uint32_t(in.wide());
    state.tally = {in.number(), in.number(), in.number(), in.number()};
    p.rolling = in.throws(), p.queued = in.throws();
}

void read_goal(Reader& in, Problem& p) {
    const auto weight = [&] { return double(in.wide()); };
    p.weights = {weight(), weight(), weight(), weight(), weight(), weight()};
    p.required = Mask(in.wide());
    for (int left = in.number(); left > 0; --left)
        p.rivals.push_back({Mask(in.wide()), {in.number(), in.number(), in.number(), in.flag(), in.number()}});
}

}  // namespace

Problem::Problem(std::span<const int64_t> data) {
    Reader in(data);
    read_scene(in, *this);
    read_progress(in, *this);
    read_goal(in, *this);
}

}  // namespace odd
